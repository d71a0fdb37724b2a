//! The names of the kinds. Their fields are in `kinds`.

use strum::{EnumCount, IntoStaticStr, VariantArray};

/// One of the catalogs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, EnumCount, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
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
    /// `recipes.ron` and the files below `recipes/`. They are read only where `workshop.ron` has `progression`.
    Recipe,
}

impl Kind {
    pub(crate) const ALL: [Self; Self::COUNT] = *Self::VARIANTS.as_array().unwrap();
    /// The kinds that have permanent ids and go to the game.
    pub(crate) const WITH_IDS: [Self; 5] = [Self::Block, Self::Item, Self::Substance, Self::Reaction, Self::Recipe];
    /// A folder with none of these is no catalog folder.
    pub(crate) const BASIC: [Self; 4] = [Self::Block, Self::Item, Self::Substance, Self::Reaction];
    /// The order in which people are shown the kinds. That of the enum is public, and cannot change.
    pub(crate) const AS_LISTED: [Self; Self::COUNT] =
        [Self::Block, Self::Item, Self::Substance, Self::Reaction, Self::Recipe, Self::Scenario];

    /// The name of one definition: `block`.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The name of the catalog, its file and its folder: `blocks`.
    pub fn plural(self) -> &'static str {
        match self {
            Self::Block => "blocks",
            Self::Item => "items",
            Self::Substance => "substances",
            Self::Reaction => "reactions",
            Self::Scenario => "scenarios",
            Self::Recipe => "recipes",
        }
    }

    /// The name as a declaration writes it: `Block`.
    pub(crate) fn struct_name(self) -> String {
        format!("{self:?}")
    }

    /// The kind with this name or plural, in any letter case.
    pub(crate) fn from_name(name: &str) -> Option<Self> {
        let is_named = |kind: &Self| name.eq_ignore_ascii_case(kind.name()) || name.eq_ignore_ascii_case(kind.plural());
        Self::ALL.into_iter().find(is_named)
    }
}

impl std::fmt::Display for Kind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.name())
    }
}
