//! The fuel that a whole process takes: what is burnt to heat its stages, and what goes into them.

use serde::Serialize;

use super::ProcessResult;
use super::yields::Yield;
use crate::core::chemistry::substance::Substance;
use crate::core::lab::vessel::error::VesselError;
use crate::core::lab::vessel::json;
use crate::core::snapshot::Snapshot;
use crate::core::vessel::analysis::kilograms_of;
use crate::core::vessel::charge::Amount;
use crate::core::vessel::fuel::{Burner, FuelError, charcoal};

#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct FuelBill {
    #[serde(flatten, serialize_with = "json::record")]
    pub fuel: Substance,
    /// For the duty of each stage. The heat that one stage gives off does not help another.
    #[serde(rename = "burnt_kg")]
    pub burnt_kilograms: Vec<f64>,
    /// What the stages are charged with, as charcoal is to take the oxygen from an ore.
    #[serde(rename = "charged_kg")]
    pub charged_kilograms: f64,
    /// What the stages have not used of that.
    #[serde(rename = "left_over_kg")]
    pub left_over_kilograms: f64,
}

impl FuelBill {
    /// For the fuel with this key, or else for the catalog's charcoal. `None` if it has none.
    pub fn of(process: &ProcessResult, key: Option<&str>, snapshot: &Snapshot) -> Result<Option<Self>, VesselError> {
        let table = snapshot.substances()?;
        let Some(key) = key.or_else(|| charcoal(table).map(Substance::key)) else { return Ok(None) };
        let burner = Burner::new(table, snapshot.phases(key)?)?;
        let mut burnt_kilograms = Vec::new();
        for stage in process.stages() {
            let duty = stage.duty().clone().map_err(FuelError::from)?;
            burnt_kilograms.push(burner.fuel_for(duty, stage.temperature())?.kilograms());
        }
        let fuel_in = |amounts: &[Amount]| kilograms_of(amounts, |record| record.id() == burner.fuel.id());
        let charged_kilograms = fuel_in(&process.added());
        let left_behind: f64 = process.earlier.iter().map(|stage| fuel_in(&stage.left_behind)).sum();
        let left_over_kilograms = (left_behind + fuel_in(process.last.amounts())).min(charged_kilograms);
        Ok(Some(Self { fuel: burner.fuel, burnt_kilograms, charged_kilograms, left_over_kilograms }))
    }

    pub fn all_burnt_kilograms(&self) -> f64 {
        self.burnt_kilograms.iter().sum()
    }

    pub fn kilograms(&self) -> f64 {
        self.all_burnt_kilograms() + self.charged_kilograms
    }

    /// All the fuel, for each kilogram of a product. `None` if there is none of that.
    pub fn kilograms_for_one_of(&self, product: &Yield) -> Option<f64> {
        if product.kilograms > 0.0 { Some(self.kilograms() / product.kilograms) } else { None }
    }
}
