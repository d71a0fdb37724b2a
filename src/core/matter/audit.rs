//! The account of one charge of blocks, as the Assay Lab and `assay` show it.

use std::num::NonZeroU32;

use super::composition::{Component, Composition, Grade, MassFraction, Role};
use crate::core::chemistry::element::Element;
use crate::core::chemistry::units::Grams;
use crate::core::vessel::charge::{Amount, ChargeError, ElementAmount, Vessel, element_totals};

#[derive(Debug, Clone)]
pub(crate) struct Audit {
    pub components: Vec<(Component, Amount)>,
    pub elements: Vec<ElementAmount>,
    pub total: Grams,
    pub ore_mass_fraction: MassFraction,
    pub slots_needed: usize,
    pub capacity: usize,
    /// Why an empty vessel of that capacity refuses the charge.
    pub refusal: Option<ChargeError>,
}

impl Audit {
    pub fn new(
        composition: &Composition,
        grade: Grade,
        count: NonZeroU32,
        capacity: usize,
    ) -> Result<Self, ChargeError> {
        let mut roomy = Vessel::new(usize::MAX);
        composition.charge(grade, count, &mut roomy)?;
        let components: Vec<_> =
            composition.components().iter().cloned().zip(composition.yields(grade, count)?).collect();
        let total = Grams::new(components.iter().map(|(_, amount)| amount.grams()).sum())?;
        let ore = components
            .iter()
            .filter(|(component, _)| component.role == Role::PrimaryOre)
            .map(|(_, amount)| amount.grams());
        Ok(Self {
            elements: roomy.elements(),
            total,
            ore_mass_fraction: MassFraction::of(ore.sum(), total.get()),
            slots_needed: roomy.contents().len(),
            capacity,
            refusal: composition.charge(grade, count, &mut Vessel::new(capacity)).err(),
            components,
        })
    }
}

/// The moles of each component, in order, against the grade. Yields are linear, so two points give each line.
pub(crate) fn yield_lines(composition: &Composition, count: NonZeroU32) -> Result<Vec<[[f64; 2]; 2]>, ChargeError> {
    let (lean, rich) = (composition.yields(Grade(0.0), count)?, composition.yields(Grade(1.0), count)?);
    Ok(lean.iter().zip(&rich).map(|(lean, rich)| [[0.0, lean.moles.get()], [1.0, rich.moles.get()]]).collect())
}

/// What one block of an ore holds at a grade, in kilograms.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct OreYield {
    pub mass: f64,
    /// The metals of its ore and its fixed components. One that only its gangue holds is not mined for.
    pub metals: Vec<(Element, f64)>,
}

impl OreYield {
    /// `None` for a block that is no ore.
    pub fn new(composition: &Composition, grade: Grade) -> Option<Self> {
        let yields = composition.yields(grade, NonZeroU32::MIN).ok().filter(|_| composition.is_ore())?;
        let wanted = composition.components().iter().filter(|component| component.role != Role::Gangue);
        let metals = element_totals(wanted.map(|component| (&component.substance, 1.0)))
            .into_iter()
            .map(|total| total.element)
            .filter(|element| element.is_metal());
        let kilograms = |metal: Element| {
            yields.iter().map(|amount| amount.moles.get() * amount.substance.formula().count(metal)).sum::<f64>()
                * metal.atomic_weight()
                / 1000.0
        };
        Some(Self {
            mass: yields.iter().map(Amount::grams).sum::<f64>() / 1000.0,
            metals: metals.map(|metal| (metal, kilograms(metal))).collect(),
        })
    }

    pub fn metal(&self, metal: Element) -> Option<f64> {
        self.metals.iter().find(|(own, _)| *own == metal).map(|(_, kilograms)| *kilograms)
    }
}
