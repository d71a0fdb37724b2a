//! The equilibrium of a charge, dry or in a vat, at a given temperature or at the one that it finds by itself.

use serde::Serialize;

use super::charge::Feed;
use super::error::VesselError;
use super::json;
use crate::core::chemistry::json::kelvin_as_number;
use crate::core::chemistry::substance::Substance;
use crate::core::chemistry::units::Kelvin;
use crate::core::kinds::scenario::charge_spec::ChargeSpec;
use crate::core::snapshot::Snapshot;
use crate::core::vessel::charge::Amount;
use crate::core::vessel::checks::main_solute;
use crate::core::vessel::doubt::doubt_about;
use crate::core::vessel::error::SolveError;
use crate::core::vessel::fuel::Burner;
use crate::core::vessel::heat::{HeatError, Inflow, Kilojoules};
use crate::core::vessel::heating::{Heating, Medium, Settled, Treatment};
use crate::core::vessel::schedule::Bar;
use crate::core::vessel::twins::CountedTwin;
use crate::core::vessel::vat::solution::Solution;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct EquilibriumRequest {
    pub charge: ChargeSpec,
    /// What the stage before has left in the vessel.
    pub kept: Vec<Inflow>,
    pub heating: Heating,
    pub pressure: Bar,
    pub medium: Medium,
    /// The key of the substance that is burnt for the heat.
    pub fuel: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct EquilibriumResult {
    #[serde(skip)]
    pub charge: Vec<Amount>,
    /// Sorted by id and phase.
    #[serde(serialize_with = "json::amounts")]
    pub amounts: Vec<Amount>,
    /// The records that could have formed, but have no data at this temperature.
    #[serde(serialize_with = "json::records")]
    pub left_out: Vec<Substance>,
    /// Those of them that would have formed. With any, the result cannot be trusted.
    #[serde(serialize_with = "json::records")]
    pub doubtful: Vec<Substance>,
    /// The records that were counted as another.
    #[serde(serialize_with = "json::twins")]
    pub twins: Vec<CountedTwin>,
    #[serde(rename = "temperature_k", serialize_with = "kelvin_as_number")]
    pub temperature: Kelvin,
    #[serde(rename = "heat_kj", serialize_with = "json::heat_if_any")]
    pub duty: Result<Kilojoules, HeatError>,
    /// `None` if none was asked for, or if the duty is not known.
    #[serde(rename = "fuel_moles", serialize_with = "json::moles_if_any")]
    pub fuel: Option<Amount>,
    /// `None` in a dry vessel.
    #[serde(flatten)]
    pub solution: Option<Solution>,
}

impl EquilibriumRequest {
    /// A dry vessel at 1 bar.
    #[cfg(any(feature = "gui", test))]
    pub fn held_at(charge: ChargeSpec, at: Kelvin) -> Self {
        let heating = Heating::HeldAt(at);
        Self { charge, kept: Vec::new(), heating, pressure: Bar::STANDARD, medium: Medium::Dry, fuel: None }
    }

    pub fn answer(&self, snapshot: &Snapshot) -> Result<EquilibriumResult, VesselError> {
        let table = snapshot.substances()?;
        let feed = Feed::new(&self.charge, &self.kept, snapshot)?;
        // A liquor that is kept is dried, but whoever adds a solute means a vat.
        if self.medium == Medium::Dry
            && let Some(solute) = main_solute(&feed.weighed_out)
        {
            return Err(SolveError::Aqueous { key: solute.key().to_owned() }.into());
        }
        let treatment = Treatment { table, medium: self.medium, heating: self.heating, pressure: self.pressure };
        let Settled { equilibrium, at, duty, doubtful, twins } = treatment.settle(&feed.amounts, &feed.inflows)?;

        let mut fuel = None;
        if let Some(key) = &self.fuel {
            let burner = Burner::new(table, snapshot.phases(key)?)?;
            if let Ok(duty) = duty {
                fuel = Some(burner.fuel_for(duty, at)?);
            }
        }
        Ok(EquilibriumResult {
            charge: feed.amounts,
            amounts: equilibrium.amounts,
            left_out: equilibrium.left_out,
            doubtful,
            twins,
            temperature: at,
            duty,
            fuel,
            solution: equilibrium.solution,
        })
    }
}

impl EquilibriumResult {
    /// A sentence for each doubtful record.
    pub fn doubts(&self) -> Vec<String> {
        self.doubtful.iter().map(doubt_about).collect()
    }
}
