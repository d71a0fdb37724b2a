//! What products come to: their masses, and how much of each metal they free.

use super::charge::Amount;
use super::elements::elements_of;
use crate::core::chemistry::element::Element;
use crate::core::chemistry::substance::{Phase, Substance, SubstanceId};
use crate::core::chemistry::units::GRAMS_PER_KILOGRAM;

/// How much of one of the charge's metals the products hold as the pure element.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct MetalRecovery {
    pub metal: Element,
    /// Of all that was charged.
    pub percent: f64,
    pub kilograms: f64,
    /// `None` if no liquor holds any.
    pub dissolved_percent: Option<f64>,
}

/// A metal's ion has the same formula, but is no metal.
pub(crate) fn is_metal(record: &Substance) -> bool {
    record.phase() != Phase::Aqueous && matches!(record.formula().atoms(), [(element, _)] if element.is_metal())
}

/// One for each metal in the charge, in order of atomic number.
pub(crate) fn recoveries(charge: &[Amount], products: &[Amount]) -> Vec<MetalRecovery> {
    let pure_products: Vec<_> = products.iter().filter(|amount| is_metal(&amount.substance)).cloned().collect();
    let solutes: Vec<_> =
        products.iter().filter(|amount| amount.substance.phase() == Phase::Aqueous).cloned().collect();
    let dissolved_elements = elements_of(&solutes);
    let pure_elements = elements_of(&pure_products);
    let mut recoveries = Vec::new();
    for charged in elements_of(charge) {
        let metal = charged.element;
        if !metal.is_metal() {
            continue;
        }
        let mut recovery = MetalRecovery { metal, percent: 0.0, kilograms: 0.0, dissolved_percent: None };
        if let Some(freed) = pure_elements.iter().find(|freed| freed.element == metal) {
            recovery.percent = freed.moles / charged.moles * 100.0;
            recovery.kilograms = freed.grams() / GRAMS_PER_KILOGRAM;
        }
        if let Some(dissolved) = dissolved_elements.iter().find(|dissolved| dissolved.element == metal) {
            recovery.dissolved_percent = Some(dissolved.moles / charged.moles * 100.0);
        }
        recoveries.push(recovery);
    }
    recoveries
}

/// The moles of a substance in all its phases.
pub(crate) fn moles_of(amounts: &[Amount], id: SubstanceId) -> f64 {
    amounts.iter().filter(|amount| amount.substance.id() == id).map(|amount| amount.moles.get()).sum()
}

/// The mass of the records that `counts` accepts.
pub(crate) fn kilograms_of(amounts: &[Amount], counts: impl Fn(&Substance) -> bool) -> f64 {
    let mut grams = 0.0;
    for amount in amounts {
        if counts(&amount.substance) {
            grams += amount.grams();
        }
    }
    grams / GRAMS_PER_KILOGRAM
}
