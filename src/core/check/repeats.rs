//! Which definitions repeat an earlier one: items that place its block, twins, and copied reactions.
//!
//! Only definitions of one family can repeat each other. So after an edit it is enough to compare the families that it
//! has touched, and those that had repeats before.

use super::copied_reactions::{self, FirstTwins, Originals};
use super::placement::{self, EarlierPlacers};
use super::twins::{self, EarlierTwins};
use crate::core::index::catalog_index::CatalogIndex;
use crate::core::index::definition::Definition;
use crate::core::index::kind_index::KindIndex;
use crate::core::index::marks::{Mark, Marks};
use crate::core::schema::kind::Kind;

/// For the rules of one kind. A table that those never read is empty.
#[derive(Debug, Default)]
pub(super) struct Repeats {
    pub earlier_placers: EarlierPlacers,
    pub earlier_twins: EarlierTwins,
    pub first_twins: FirstTwins,
    pub originals: Originals,
    /// Of all the definitions in those tables.
    families: Marks,
}

impl Repeats {
    pub fn among_all(kind: Kind, index: &CatalogIndex) -> Self {
        Self::among(kind, index, None)
    }

    /// `touched` are the families of the definitions that have been removed or added since `self` was found.
    pub fn after_edit(&self, kind: Kind, index: &CatalogIndex, touched: &Marks) -> Self {
        Self::among(kind, index, Some(&self.families.with(touched)))
    }

    fn among(kind: Kind, index: &CatalogIndex, families: Option<&Marks>) -> Self {
        let items = index.definitions(Kind::Item);
        let substances = index.definitions(Kind::Substance);
        let reactions = index.definitions(Kind::Reaction);
        let mut repeats = Self::default();
        if kind == Kind::Item {
            repeats.earlier_placers = placement::earlier_placers(members(items, families));
        }
        if kind == Kind::Substance || kind == Kind::Reaction {
            repeats.earlier_twins = twins::earlier_twins(members(substances, families));
        }
        if kind == Kind::Reaction {
            repeats.first_twins = copied_reactions::first_twins(substances, &repeats.earlier_twins);
            repeats.originals = copied_reactions::originals(members(reactions, families), &repeats.first_twins);
        }

        let mut repeaters = Vec::new();
        repeaters.extend(repeats.earlier_placers.keys().map(|&index| items.get(index)));
        repeaters.extend(repeats.earlier_twins.keys().map(|&index| substances.get(index)));
        repeaters.extend(repeats.originals.keys().map(|&index| reactions.get(index)));
        repeats.families =
            repeaters.iter().filter_map(|repeater| Mark::of_family(repeater.at.kind, repeater)).collect();
        repeats
    }
}

/// In order, the definitions of these families and perhaps some more. With none given, it is all.
fn members<'a>(catalog: &'a KindIndex, families: Option<&'a Marks>) -> impl Iterator<Item = Definition<'a>> {
    let chunks = catalog.chunks.iter();
    catalog.in_chunks(chunks.filter(move |listed| families.is_none_or(|families| catalog.is_marked(listed, families))))
}
