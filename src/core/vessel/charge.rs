//! Amounts of substances, and the vessel that holds them.

use std::collections::BTreeMap;

use crate::core::chemistry::substance::{Phase, Substance, SubstanceId};
#[cfg(feature = "authoring")]
use crate::core::chemistry::units::GRAMS_PER_KILOGRAM;
use crate::core::chemistry::units::{Grams, Moles, QuantityError};

/// Why a vessel was left as it was.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ChargeError {
    /// The charge brings more new (substance, phase) pairs than there are free slots.
    #[error("the vessel is too small: the charge needs {needed} free slot{}, and it has {free}", plural_ending(*.needed))]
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
    /// The table has no record with this id and phase, as after a reload that removed it.
    #[error("there is no {} record of a substance with id {}", .1, .0.0)]
    UnknownRecord(SubstanceId, Phase),
}

fn plural_ending(count: usize) -> &'static str {
    if count == 1 { "" } else { "s" }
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

    #[cfg(feature = "authoring")]
    pub(crate) fn kilograms(&self) -> f64 {
        self.grams() / GRAMS_PER_KILOGRAM
    }

    pub(super) fn is_present(&self) -> bool {
        self.moles > Moles::ZERO
    }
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

    /// Adds all of `amounts`, or none. A zero amount takes no slot.
    pub fn add(&mut self, amounts: impl IntoIterator<Item = Amount>) -> Result<(), ChargeError> {
        let mut contents = self.contents.clone();
        for amount in amounts.into_iter().filter(Amount::is_present) {
            let slot = amount.substance.slot();
            let held = contents.entry(slot).or_insert_with(|| Amount::new(&amount.substance, Moles::ZERO));
            held.moles = Moles::new(held.moles.get() + amount.moles.get())?;
        }
        // The whole mass must fit in a number too.
        Grams::new(contents.values().map(Amount::grams).sum())?;
        if contents.len() > self.capacity {
            let used = self.contents.len();
            return Err(ChargeError::Full { needed: contents.len() - used, free: self.capacity - used });
        }
        self.contents = contents;
        Ok(())
    }

    /// Holds `amounts` in place of its contents, such as a solver's products. If they do not fit, it stays as it was.
    pub fn replace(&mut self, amounts: impl IntoIterator<Item = Amount>) -> Result<(), ChargeError> {
        let mut refilled = Self::new(self.capacity);
        refilled.add(amounts)?;
        *self = refilled;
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

#[cfg(all(test, feature = "authoring"))]
mod tests {
    use super::*;
    use crate::tests::fixture::record;

    #[test]
    fn no_more_can_be_removed_from_a_vessel_than_was_charged() {
        let quartz = record("quartz", Phase::Solid);
        let mut vessel = Vessel::new(1);
        vessel.add([Amount::new(quartz, Moles(2.0)), Amount::new(quartz, Moles(1.0))]).unwrap();
        let too_much = vessel.remove(quartz.id(), Phase::Solid, Moles(3.5));
        assert!(matches!(too_much, Err(ChargeError::NotEnough { .. })));
        vessel.remove(quartz.id(), Phase::Solid, Moles(3.0)).unwrap();
        assert_eq!(vessel, Vessel::new(1));
    }
}
