//! What a charge of blocks yields at a grade, and what the three methods read of that grade.

use std::num::NonZeroU32;

use serde::Serialize;

use super::ore_share::OreShare;
use super::reading::NarratedReading;
use crate::core::chemistry::element::Element;
use crate::core::matter::assay::{Method, SampleId};
use crate::core::matter::audit::{Audit, ComponentYield};
use crate::core::matter::block::Block;
use crate::core::matter::composition::{Component, Grade};
use crate::core::matter::instruments::Instruments;
use crate::core::snapshot::Snapshot;
use crate::core::snapshot::error::LookupError;
use crate::core::vessel::charge::ChargeError;
use crate::core::vessel::elements::ElementAmount;

/// The slots of a vessel, unless the designer says otherwise.
pub(crate) const DEFAULT_CAPACITY: usize = 8;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct AssayRequest {
    /// The block's key.
    pub block: String,
    pub grade: Grade,
    pub count: NonZeroU32,
    /// The vessel's slots.
    pub capacity: usize,
    pub sample: SampleId,
}

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub(crate) enum AssayError {
    #[error(transparent)]
    Lookup(#[from] LookupError),
    #[error(transparent)]
    Charge(#[from] ChargeError),
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct AssayResult {
    #[serde(skip)]
    pub block_name: String,
    pub components: Vec<AssayedComponent>,
    total_grams: f64,
    #[serde(skip)]
    pub total_kilograms: f64,
    pub ore_mass_fraction: f64,
    /// `None` for a block that holds no ore. Its readings then only repeat the grade, and are not shown to people.
    #[serde(skip)]
    pub ore: Option<OreShare>,
    pub elements: Vec<AssayedElement>,
    pub vessel: VesselFit,
    pub readings: Vec<NarratedReading>,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct AssayedComponent {
    pub substance: String,
    phase: &'static str,
    pub role: &'static str,
    /// From all the blocks.
    pub moles: f64,
    pub grams: f64,
    /// As one block has it, before the grade scales it.
    #[serde(skip)]
    pub authored: Component,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct AssayedElement {
    pub symbol: &'static str,
    pub moles: f64,
    pub grams: f64,
    #[serde(skip)]
    #[cfg_attr(not(feature = "gui"), expect(dead_code, reason = "the command line prints the symbol"))]
    pub element: Element,
}

/// Whether an empty vessel takes the charge. One that it refuses is still assayed.
#[derive(Debug, Clone, Serialize)]
pub(crate) struct VesselFit {
    accepted: bool,
    pub slots_needed: usize,
    pub capacity: usize,
    #[serde(skip)]
    pub refusal: Option<ChargeError>,
}

impl AssayRequest {
    pub fn answer(&self, snapshot: &Snapshot) -> Result<AssayResult, AssayError> {
        let block = snapshot.block(&self.block)?;
        let instruments = snapshot.instruments().map_err(LookupError::from)?;
        Ok(self.answer_for(&block, &instruments)?)
    }

    /// For a block that is baked already, such as the last good form of one that has errors now.
    pub fn answer_for(&self, block: &Block, instruments: &Instruments) -> Result<AssayResult, ChargeError> {
        let audit = Audit::new(block.composition(), self.grade, self.count, self.capacity)?;
        let mut readings = Vec::new();
        for method in Method::ALL {
            readings.push(NarratedReading::new(instruments.read_grade(method, self.grade, self.sample)));
        }
        Ok(AssayResult {
            block_name: block.name().to_owned(),
            ore: OreShare::of(&audit, self.grade, instruments.edges),
            components: audit.components.into_iter().map(AssayedComponent::new).collect(),
            total_grams: audit.total.get(),
            total_kilograms: audit.total.kilograms(),
            ore_mass_fraction: audit.ore_mass_fraction.get(),
            elements: audit.elements.iter().map(AssayedElement::new).collect(),
            vessel: VesselFit {
                accepted: audit.refusal.is_none(),
                slots_needed: audit.slots_needed,
                capacity: self.capacity,
                refusal: audit.refusal,
            },
            readings,
        })
    }
}

impl AssayedComponent {
    fn new(ComponentYield { component, amount }: ComponentYield) -> Self {
        Self {
            substance: component.substance.key().to_owned(),
            phase: component.substance.phase().name(),
            role: component.role.name(),
            moles: amount.moles.get(),
            grams: amount.grams(),
            authored: component,
        }
    }
}

impl AssayedElement {
    fn new(total: &ElementAmount) -> Self {
        Self { symbol: total.element.symbol(), moles: total.moles, grams: total.grams(), element: total.element }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::fixture::STARTER;

    #[test]
    fn a_charge_that_the_vessel_refuses_is_still_assayed() {
        let request = AssayRequest {
            block: "malachite_ore".to_owned(),
            grade: Grade::new(0.65).unwrap(),
            count: NonZeroU32::new(4).unwrap(),
            capacity: 1,
            sample: SampleId(1),
        };
        let expected = concat!(
            r#"{"components":["#,
            r#"{"substance":"malachite","phase":"Solid","role":"PrimaryOre","moles":312.0,"grams":68988.0672},"#,
            r#"{"substance":"quartz","phase":"Solid","role":"Gangue","moles":489.99999999999994,"#,
            r#""grams":29441.306999999997}],"#,
            r#""total_grams":98429.3742,"ore_mass_fraction":0.7008890157101091,"#,
            r#""elements":[{"symbol":"H","moles":624.0,"grams":628.992},"#,
            r#"{"symbol":"C","moles":312.0,"grams":3747.432},{"symbol":"O","moles":2540.0,"grams":40637.46},"#,
            r#"{"symbol":"Si","moles":489.99999999999994,"grams":13761.65},"#,
            r#"{"symbol":"Cu","moles":624.0,"grams":39652.704}],"#,
            r#""vessel":{"accepted":false,"slots_needed":2,"capacity":1},"#,
            r#""readings":[{"method":"hand_specimen","band":"middling","#,
            r#""narrative":"By eye and weight, this looks like middling ore."},"#,
            r#"{"method":"density","measured":0.6649763544137632,"uncertainty":0.15,"#,
            r#""narrative":"The balance reads about 66% grade, give or take 15 points."},"#,
            r#"{"method":"fire_assay","measured":0.6529952708827527,"uncertainty":0.03,"#,
            r#""narrative":"The fire assay reads about 65% grade, give or take 3 points."}]}"#,
        );
        let assay = request.answer(&STARTER).unwrap();
        assert_eq!(serde_json::to_string(&assay).unwrap(), expected);
    }
}
