//! The elements that amounts of substances hold.

use std::collections::BTreeMap;

use super::charge::{Amount, Vessel};
use crate::core::chemistry::element::Element;
use crate::core::chemistry::substance::Substance;

/// An amount of one element.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct ElementAmount {
    pub element: Element,
    pub moles: f64,
}

impl ElementAmount {
    pub fn grams(&self) -> f64 {
        self.moles * self.element.atomic_weight()
    }
}

/// The elements that the amounts hold, in order of atomic number.
pub(crate) fn element_totals<'a>(amounts: impl IntoIterator<Item = (&'a Substance, f64)>) -> Vec<ElementAmount> {
    let mut totals = BTreeMap::new();
    for (substance, moles) in amounts {
        if moles > 0.0 {
            for &(element, count) in substance.formula().atoms() {
                *totals.entry(element).or_insert(0.0) += count * moles;
            }
        }
    }
    totals.into_iter().map(|(element, moles)| ElementAmount { element, moles }).collect()
}

pub(crate) fn elements_of(amounts: &[Amount]) -> Vec<ElementAmount> {
    element_totals(amounts.iter().map(|amount| (&amount.substance, amount.moles.get())))
}

pub(super) fn is_made_of(record: &Substance, elements: &[ElementAmount]) -> bool {
    let atoms = record.formula().atoms();
    atoms.iter().all(|(element, _)| elements.iter().any(|total| total.element == *element))
}

impl Vessel {
    pub(crate) fn elements(&self) -> Vec<ElementAmount> {
        element_totals(self.contents().map(|amount| (&amount.substance, amount.moles.get())))
    }
}

impl Amount {
    pub(super) fn moles_of_atoms(&self) -> f64 {
        let atoms: f64 = self.substance.formula().atoms().iter().map(|&(_, count)| count).sum();
        atoms * self.moles.get()
    }

    /// The greatest share that it holds of any of these totals.
    pub(super) fn largest_share_of(&self, elements: &[ElementAmount]) -> f64 {
        let formula = self.substance.formula();
        let shares = elements.iter().map(|total| self.moles.get() * formula.count(total.element) / total.moles);
        shares.fold(0.0, f64::max)
    }
}

/// The moles of `record` that the scarcest of its elements would be enough for.
pub(crate) fn most_moles(record: &Substance, elements: &[ElementAmount]) -> f64 {
    let mut most = f64::INFINITY;
    for &(element, count) in record.formula().atoms() {
        let total = elements.iter().find(|total| total.element == element);
        most = most.min(total.map_or(0.0, |total| total.moles / count));
    }
    most
}
