//! The mass and the metals of blocks of an ore, and of all ores side by side.

#[cfg(feature = "gui")]
pub(crate) mod comparison;

use std::collections::BTreeSet;
use std::num::NonZeroU32;

use serde::{Serialize, Serializer};

use crate::core::chemistry::element::Element;
use crate::core::chemistry::units::GRAMS_PER_KILOGRAM;
use crate::core::matter::block::Block;
use crate::core::matter::composition::{Composition, Grade, Role};
use crate::core::vessel::charge::Amount;

/// Masses that differ by less than this share were only summed in another order.
const ROUNDING_NOISE: f64 = 1e-12;

/// What blocks of an ore hold at a grade.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct OreYieldRequest {
    pub grade: Grade,
    pub count: NonZeroU32,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct OreYield {
    kilograms: f64,
    /// In order of atomic number.
    pub metals: Vec<MetalYield>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub(crate) struct MetalYield {
    #[serde(serialize_with = "as_symbol")]
    pub metal: Element,
    pub kilograms: f64,
}

fn as_symbol<S: Serializer>(element: &Element, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(element.symbol())
}

/// One of the masses by which ores are compared.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum OreMeasure {
    WholeBlock,
    Metal(Element),
}

impl OreYieldRequest {
    /// `None` for a block that is no ore, and for amounts too large to hold.
    pub fn answer_for(self, block: &Block) -> Option<OreYield> {
        let composition = block.composition();
        if !composition.has_role(Role::PrimaryOre) {
            return None;
        }
        let yields = composition.yields(self.grade, self.count).ok()?;
        let mut metals = Vec::new();
        for metal in metals_mined_for(composition) {
            let moles_in = |amount: &Amount| amount.moles.get() * amount.substance.formula().count(metal);
            let moles: f64 = yields.iter().map(moles_in).sum();
            metals.push(MetalYield { metal, kilograms: moles * metal.atomic_weight() / GRAMS_PER_KILOGRAM });
        }
        let grams: f64 = yields.iter().map(Amount::grams).sum();
        Some(OreYield { kilograms: grams / GRAMS_PER_KILOGRAM, metals })
    }
}

impl OreYield {
    fn is_same_as(&self, other: &Self) -> bool {
        let is_near = |one: f64, other: f64| (one - other).abs() <= ROUNDING_NOISE * one.max(other);
        let is_same_metal = |(one, other): (&MetalYield, &MetalYield)| {
            one.metal == other.metal && is_near(one.kilograms, other.kilograms)
        };
        is_near(self.kilograms, other.kilograms)
            && self.metals.len() == other.metals.len()
            && self.metals.iter().zip(&other.metals).all(is_same_metal)
    }

    /// `None` for a metal that this ore is not mined for.
    pub fn kilograms(&self, measure: OreMeasure) -> Option<f64> {
        match measure {
            OreMeasure::WholeBlock => Some(self.kilograms),
            OreMeasure::Metal(metal) => {
                let found = self.metals.iter().find(|held| held.metal == metal)?;
                Some(found.kilograms)
            }
        }
    }
}

/// The metals of the ore and of the fixed components. One that only the gangue holds is not mined for.
fn metals_mined_for(composition: &Composition) -> BTreeSet<Element> {
    let mut metals = BTreeSet::new();
    for component in composition.components() {
        if component.role == Role::Gangue {
            continue;
        }
        for &(element, _) in component.substance.formula().atoms() {
            if element.is_metal() {
                metals.insert(element);
            }
        }
    }
    metals
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::fixture::{STARTER, assert_near};

    #[test]
    fn a_metal_is_weighed_at_the_grade() {
        let ore = STARTER.block("malachite_ore").unwrap();
        let json =
            serde_json::to_value(OreYieldRequest { grade: Grade::HALF, count: NonZeroU32::MIN }.answer_for(&ore))
                .unwrap();
        assert_eq!(json["metals"][0]["metal"], "Cu");
        // Half of 120 mol of malachite, with two atoms of copper in each.
        let copper = Element::from_symbol("Cu").unwrap();
        assert_near(json["metals"][0]["kilograms"].as_f64().unwrap(), 0.120 * copper.atomic_weight(), 1e-9);
    }
}
