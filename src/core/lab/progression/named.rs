//! How a result names a definition, and an amount of one.

use serde::{Serialize, Serializer};

use crate::core::chemistry::units::GRAMS_PER_KILOGRAM;
use crate::core::index::definition::Definition;
use crate::core::progression::graph::{GameGraph, NodeIndex};
use crate::core::schema::kind::Kind;
use crate::core::text::phrase::rounded;

const DIGITS: usize = 3;

#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct Named {
    #[serde(serialize_with = "kind_as_name")]
    pub kind: Kind,
    pub key: String,
    pub name: String,
}

fn kind_as_name<S: Serializer>(kind: &Kind, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(kind.name())
}

impl Named {
    pub fn of(definition: Definition<'_>) -> Self {
        Self { kind: definition.at.kind, key: definition.key().to_owned(), name: definition.title().to_owned() }
    }

    /// Those of `nodes` that are definitions.
    pub fn all(graph: &GameGraph, nodes: impl IntoIterator<Item = NodeIndex>) -> Vec<Self> {
        nodes.into_iter().filter_map(|node| graph.definition(node)).map(Self::of).collect()
    }
}

/// So much of an item or a substance.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct Quantity {
    #[serde(flatten)]
    pub thing: Named,
    /// A count of an item, or the kilograms of a substance.
    pub amount: f64,
}

impl Quantity {
    /// `units` are a count of an item, or the moles of a substance.
    pub(super) fn of(thing: Definition<'_>, units: f64) -> Self {
        Self { thing: Named::of(thing), amount: units / units_in_one(thing) }
    }

    /// `0.25 kg of Tin`, or `2 × Oak Planks`, with `name` for the thing.
    pub fn in_words_as(&self, name: &str) -> String {
        let amount = shown(self.amount);
        if self.thing.kind == Kind::Substance {
            format!("{amount} kg of {name}")
        } else {
            format!("{amount} × {name}")
        }
    }

    pub fn in_words(&self) -> String {
        self.in_words_as(&self.thing.name)
    }
}

/// To three digits, and a large number to the nearest whole one.
pub(crate) fn shown(amount: f64) -> String {
    if amount >= 100.0 { format!("{amount:.0}") } else { rounded(amount, DIGITS) }
}

/// The moles in a kilogram of a substance, or 1 for an item.
pub(super) fn units_in_one(thing: Definition<'_>) -> f64 {
    let molar_mass = thing.as_substance().and_then(|substance| substance.molar_mass);
    molar_mass.map_or(1.0, |molar_mass| GRAMS_PER_KILOGRAM / molar_mass)
}
