use super::schema::{self, Schema};

/// One of the catalogs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// `blocks.ron` and the files below `blocks/`.
    Block,
    /// `items.ron` and the files below `items/`.
    Item,
    /// `substances.ron` and the files below `substances/`.
    Substance,
    /// `reactions.ron` and the files below `reactions/`.
    Reaction,
    /// `scenarios.ron` and the files below `scenarios/`. They test the catalogs, have no ids, and are never baked.
    Scenario,
}

impl Kind {
    /// The kinds that have permanent ids and go to the game.
    pub(crate) const CATALOGS: [Self; 4] = [Self::Block, Self::Item, Self::Substance, Self::Reaction];
    pub(crate) const ALL: [Self; 5] = [Self::Block, Self::Item, Self::Substance, Self::Reaction, Self::Scenario];

    /// The name of one definition: `block`.
    pub fn name(self) -> &'static str {
        let plural = self.plural();
        &plural[..plural.len() - 1]
    }

    /// The name of the catalog, its file and its folder: `blocks`.
    pub fn plural(self) -> &'static str {
        ["blocks", "items", "substances", "reactions", "scenarios"][self as usize]
    }

    pub(crate) fn from_name(name: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|kind| name.eq_ignore_ascii_case(kind.name()) || name.eq_ignore_ascii_case(kind.plural()))
    }

    pub(crate) fn schema(self) -> &'static Schema {
        [&schema::BLOCK, &schema::ITEM, &schema::SUBSTANCE, &schema::REACTION, &schema::SCENARIO][self as usize]
    }

    pub(crate) fn max_id(self) -> u32 {
        match self {
            Self::Block => u16::MAX.into(),
            Self::Scenario => 0,
            _ => u32::MAX,
        }
    }

    /// The catalogs whose keys this one's definitions may name.
    pub(crate) fn refers_to(self) -> &'static [Self] {
        match self {
            Self::Block | Self::Reaction => &[Self::Substance],
            Self::Item => &[Self::Block],
            Self::Substance => &[],
            Self::Scenario => &[Self::Block, Self::Substance],
        }
    }
}

impl std::fmt::Display for Kind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.name())
    }
}
