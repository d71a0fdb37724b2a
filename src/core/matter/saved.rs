//! A batch and an inventory in a save game. Players store these forms, so fields may only be added, each with a default,
//! and variants only at the end. What is read is checked as it would be when it is made.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::assay::{Band, Measurement, Method};
use super::batch::{Batch, BatchError, Origin};
use super::composition::MassFraction;
use super::instruments::Uncertainty;
use super::inventory::Inventory;
use super::narrator::Knowledge;
use super::stacks::ItemId;
use crate::core::chemistry::substance::SubstanceId;
use crate::core::chemistry::units::{Grams, QuantityError};
use crate::core::vessel::saved::slot_count;

#[derive(Debug, thiserror::Error)]
enum DamagedSave {
    #[error("no instrument has an uncertainty of {0} points")]
    Uncertainty(u32),
    #[error("a hand specimen gives no number")]
    MeasuredByHand,
    #[error("an inventory has more stacks than slots, or an empty stack")]
    Stacks,
    #[error(transparent)]
    Quantity(#[from] QuantityError),
}

#[derive(Serialize, Deserialize)]
struct SavedBatch {
    components: Vec<SavedMass>,
    origin: u64,
}

#[derive(Serialize, Deserialize)]
struct SavedMass {
    substance: u32,
    grams: f64,
}

impl SavedBatch {
    fn restore(self) -> Result<Batch, BatchError> {
        let mut components = Vec::with_capacity(self.components.len());
        for mass in self.components {
            components.push((SubstanceId(mass.substance), Grams::new(mass.grams)?));
        }
        Batch::new(components, Origin(self.origin))
    }
}

impl Serialize for Batch {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let masses = self.components().iter().map(|&(id, mass)| SavedMass { substance: id.0, grams: mass.get() });
        SavedBatch { components: masses.collect(), origin: self.origin().0 }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Batch {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        SavedBatch::deserialize(deserializer)?.restore().map_err(de::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
enum SavedKnowledge {
    Unassayed,
    OutOfDate,
    Band(Band),
    Measured { name: String, method: Method, value: f64, points: u32 },
}

impl SavedKnowledge {
    fn of(knowledge: &Knowledge) -> Self {
        match knowledge {
            Knowledge::Unassayed => Self::Unassayed,
            Knowledge::OutOfDate => Self::OutOfDate,
            Knowledge::Band(band) => Self::Band(*band),
            Knowledge::Measured(name, measured) => Self::Measured {
                name: name.clone(),
                method: measured.method,
                value: measured.value,
                points: measured.points(),
            },
        }
    }

    fn restore(self) -> Result<Knowledge, DamagedSave> {
        match self {
            Self::Unassayed => Ok(Knowledge::Unassayed),
            Self::OutOfDate => Ok(Knowledge::OutOfDate),
            Self::Band(band) => Ok(Knowledge::Band(band)),
            Self::Measured { method: Method::HandSpecimen, .. } => Err(DamagedSave::MeasuredByHand),
            Self::Measured { name, method, value, points } => {
                let value = MassFraction::new(value)?.get();
                let uncertainty = Uncertainty::of_points(points).ok_or(DamagedSave::Uncertainty(points))?;
                Ok(Knowledge::Measured(name, Measurement { method, value, uncertainty }))
            }
        }
    }
}

impl Serialize for Knowledge {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        SavedKnowledge::of(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Knowledge {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        SavedKnowledge::deserialize(deserializer)?.restore().map_err(de::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
struct SavedInventory {
    slots: u64,
    stacks: Vec<SavedStack>,
    bulk: Batch,
    knowledge: Knowledge,
}

#[derive(Serialize, Deserialize)]
struct SavedStack {
    item: u32,
    count: u32,
}

impl SavedInventory {
    fn restore(self) -> Result<Inventory, DamagedSave> {
        let stacks = self.stacks.iter().map(|stack| (ItemId(stack.item), stack.count)).collect();
        Inventory::holding(slot_count(self.slots), stacks, self.bulk, self.knowledge).ok_or(DamagedSave::Stacks)
    }
}

impl Serialize for Inventory {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let saved = SavedInventory {
            slots: self.slots() as u64,
            stacks: self.stacks().iter().map(|&(item, count)| SavedStack { item: item.0, count }).collect(),
            bulk: self.bulk().clone(),
            knowledge: self.knowledge().clone(),
        };
        saved.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Inventory {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        SavedInventory::deserialize(deserializer)?.restore().map_err(de::Error::custom)
    }
}
