//! A vessel in a save game. Its form is stored by players, so fields may only be added, each with a default.

use serde::{Deserialize, Serialize};

use super::charge::{Amount, ChargeError, Vessel};
use crate::core::chemistry::substance::{Phase, SubstanceId, SubstanceTable};
use crate::core::chemistry::units::Moles;

/// A [`Vessel`] by the ids of its contents, for any serde format.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SavedVessel {
    capacity: u64,
    contents: Vec<SavedAmount>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct SavedAmount {
    substance: u32,
    phase: Phase,
    moles: f64,
}

/// A count of slots from a save game. One that is beyond this machine's numbers, as on wasm32, is as good as endless.
pub(crate) fn slot_count(saved: u64) -> usize {
    usize::try_from(saved).unwrap_or(usize::MAX)
}

impl Vessel {
    /// What a save game stores of it.
    pub fn save(&self) -> SavedVessel {
        let mut contents = Vec::new();
        for Amount { substance, moles } in self.contents() {
            contents.push(SavedAmount { substance: substance.id().0, phase: substance.phase(), moles: moles.get() });
        }
        SavedVessel { capacity: self.capacity() as u64, contents }
    }

    /// The vessel that was saved, with the records that `substances` has for its contents today.
    pub fn restore(saved: &SavedVessel, substances: &SubstanceTable) -> Result<Self, ChargeError> {
        let mut amounts = Vec::with_capacity(saved.contents.len());
        for amount in &saved.contents {
            let id = SubstanceId(amount.substance);
            let record = substances.get(id, amount.phase).ok_or(ChargeError::UnknownRecord(id, amount.phase))?;
            amounts.push(Amount::new(record, Moles::new(amount.moles)?));
        }
        let mut vessel = Self::new(slot_count(saved.capacity));
        vessel.add(amounts)?;
        Ok(vessel)
    }
}
