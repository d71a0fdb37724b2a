use std::collections::BTreeMap;

use crate::core::chemistry::element::Element;
use crate::core::chemistry::substance::{Phase, Substance, SubstanceId};
use crate::core::chemistry::units::{Grams, Moles, QuantityError};

/// Why a vessel was left as it was.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ChargeError {
    /// The charge brings more new (substance, phase) pairs than there are free slots.
    #[error("the vessel is too small: the charge needs {needed} free slot{}, and it has {free}", if *.needed == 1 { "" } else { "s" })]
    #[non_exhaustive]
    Full {
        /// Slots that the charge would newly take.
        needed: usize,
        /// Slots that are free.
        free: usize,
    },
    /// More was asked for than is there.
    #[error("cannot take {} mol from the {} mol present", .asked.get(), .present.get())]
    #[non_exhaustive]
    NotEnough {
        /// What was asked for.
        asked: Moles,
        /// What the vessel holds.
        present: Moles,
    },
    /// The block with this key has no composition.
    #[error("`{0}` has no composition, so it cannot be charged")]
    NoComposition(String),
    /// The substance with this key has no record in this phase.
    #[error("`{0}` has no {1} phase, so nothing was charged")]
    MissingPhase(String, Phase),
    /// An amount grew too large to hold.
    #[error(transparent)]
    Overflow(#[from] QuantityError),
}

/// An amount of one record.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Amount {
    /// The substance and its phase.
    pub substance: Substance,
    /// How much of it.
    pub moles: Moles,
}

impl Amount {
    /// `moles` of `substance`.
    pub fn new(substance: &Substance, moles: Moles) -> Self {
        Self { substance: substance.clone(), moles }
    }

    pub(crate) fn grams(&self) -> f64 {
        self.moles.get() * self.substance.molar_mass()
    }
}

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
    for (substance, moles) in amounts.into_iter().filter(|(_, moles)| *moles > 0.0) {
        for &(element, count) in substance.formula().atoms() {
            *totals.entry(element).or_insert(0.0) += count * moles;
        }
    }
    totals.into_iter().map(|(element, moles)| ElementAmount { element, moles }).collect()
}

pub(crate) fn elements_of(amounts: &[Amount]) -> Vec<ElementAmount> {
    element_totals(amounts.iter().map(|amount| (&amount.substance, amount.moles.get())))
}

/// Moles by (substance, phase), in a limited number of slots. Every change is all-or-nothing.
#[derive(Debug, Clone, PartialEq)]
pub struct Vessel {
    capacity: usize,
    contents: BTreeMap<(SubstanceId, Phase), Amount>,
}

impl Vessel {
    /// An empty vessel with room for `capacity` distinct (substance, phase) pairs.
    pub fn new(capacity: usize) -> Self {
        Self { capacity, contents: BTreeMap::new() }
    }

    /// The number of slots.
    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// What is inside, sorted by id and phase. No amount is zero.
    pub fn contents(&self) -> impl ExactSizeIterator<Item = &Amount> {
        self.contents.values()
    }

    /// The amount of one record.
    pub fn moles(&self, id: SubstanceId, phase: Phase) -> Moles {
        self.contents.get(&(id, phase)).map_or(Moles::ZERO, |amount| amount.moles)
    }

    pub(crate) fn elements(&self) -> Vec<ElementAmount> {
        element_totals(self.contents().map(|amount| (&amount.substance, amount.moles.get())))
    }

    /// Adds all of `amounts`, or none. A zero amount takes no slot.
    pub fn add(&mut self, amounts: impl IntoIterator<Item = Amount>) -> Result<(), ChargeError> {
        let mut contents = self.contents.clone();
        for amount in amounts.into_iter().filter(|amount| amount.moles > Moles::ZERO) {
            let held =
                contents.entry(amount.substance.slot()).or_insert_with(|| Amount::new(&amount.substance, Moles::ZERO));
            held.moles = Moles::new(held.moles.get() + amount.moles.get())?;
        }
        Grams::new(contents.values().map(Amount::grams).sum())?;
        if contents.len() > self.capacity {
            let used = self.contents.len();
            return Err(ChargeError::Full { needed: contents.len() - used, free: self.capacity - used });
        }
        self.contents = contents;
        Ok(())
    }

    /// Takes `moles` out. Taking all of a record frees its slot.
    pub fn remove(&mut self, id: SubstanceId, phase: Phase, moles: Moles) -> Result<(), ChargeError> {
        let present = self.moles(id, phase);
        if moles > present {
            return Err(ChargeError::NotEnough { asked: moles, present });
        }
        if moles == present {
            self.contents.remove(&(id, phase));
        } else if let Some(held) = self.contents.get_mut(&(id, phase)) {
            held.moles = Moles(present.get() - moles.get());
        }
        Ok(())
    }
}
