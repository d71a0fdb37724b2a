//! The solvers, as a game calls them.

use super::charge::{Amount, ChargeError, Vessel};
use super::doubt::doubt_about;
use super::heat::{Inflow, Kilojoules, duty};
use super::heating::{Heating, Medium, SettleError, Treatment};
use super::run::run;
use super::schedule::{Bar, KelvinPerSecond, Ramp, Schedule, Seconds};
use crate::core::cancellation::NEVER_CANCELLED;
use crate::core::chemistry::rate_law::RateLaw;
use crate::core::chemistry::reaction::Reaction;
use crate::core::chemistry::substance::SubstanceTable;
use crate::core::chemistry::units::Kelvin;

/// Works out what a vessel's contents become, with the same numbers as the Vessel Lab.
///
/// [`GameTables::solver`](crate::GameTables::solver) and [`Snapshot::solver`](crate::Snapshot::solver) give one. It
/// never changes the vessel, and it knows the contents by id and phase, so they may have been charged before a reload.
/// An empty vessel gives no products, and takes no heat.
///
/// ```
/// use voxel_workshop::{Amount, Kelvin, Moles, Phase, Seconds, Vessel};
///
/// let catalogs = voxel_workshop::load("catalogs")?;
/// let mut kiln = Vessel::new(8);
/// kiln.add([Amount::new(catalogs.substance("calcite", None)?, Moles::new(10.0)?)])?;
///
/// let outcome = catalogs.solver()?.run(&kiln, Kelvin::new(1200.0)?, Seconds::new(3600.0)?)?;
/// kiln.replace(outcome.amounts)?;
/// let lime = catalogs.substance("lime", Some(Phase::Solid))?;
/// assert!(kiln.moles(lime.id(), Phase::Solid).get() > 9.9);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Solver<'a> {
    substances: &'a SubstanceTable,
    reactions: &'a [Reaction],
    law: RateLaw,
    pressure: Bar,
    inlet: Kelvin,
}

/// What a vessel's contents have become.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// The products, sorted by id and phase. They include the gases, and traces.
    pub amounts: Vec<Amount>,
    /// The temperature at the end.
    pub temperature: Kelvin,
    /// The heat that was put in, which is negative if heat was given off. `None` if a record has no data at the
    /// temperature at which it came in or went out.
    pub heat: Option<Kilojoules>,
    /// The liquor's pH, in a vat.
    pub ph: Option<f64>,
    /// The liquor's ionic strength in mol/kg, in a vat. Above 0.5 the amounts show only a trend.
    pub ionic_strength: Option<f64>,
    /// Whether an equilibrium left out a record that has no data at its temperature, but would have formed.
    pub is_doubtful: bool,
    /// A sentence for each place where data were lacking. They are for a log, and not for players.
    pub notes: Vec<String>,
}

impl Outcome {
    fn of_nothing(temperature: Kelvin) -> Self {
        Self {
            amounts: Vec::new(),
            temperature,
            heat: Some(Kilojoules::ZERO),
            ph: None,
            ionic_strength: None,
            is_doubtful: false,
            notes: Vec::new(),
        }
    }
}

/// Why a solver has no outcome. Its message gives the cause.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error(transparent)]
pub struct SolverError(Cause);

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
enum Cause {
    #[error(transparent)]
    Charge(ChargeError),
    #[error(transparent)]
    Settle(SettleError),
}

impl SolverError {
    fn of(error: impl Into<SettleError>) -> Self {
        Self(Cause::Settle(error.into()))
    }
}

impl<'a> Solver<'a> {
    pub(crate) fn new(substances: &'a SubstanceTable, reactions: &'a [Reaction], law: RateLaw) -> Self {
        Self { substances, reactions, law, pressure: Bar::STANDARD, inlet: Kelvin::STANDARD }
    }

    /// The same solver at another pressure than 1 bar.
    #[must_use]
    pub fn at_pressure(self, pressure: Bar) -> Self {
        Self { pressure, ..self }
    }

    /// The same solver for contents that start at another temperature than 298.15 K. The heat is counted from there.
    /// A game that solves a firing in steps passes the temperature of the last outcome.
    #[must_use]
    pub fn starting_at(self, temperature: Kelvin) -> Self {
        Self { inlet: temperature, ..self }
    }

    /// What the game's reactions make of the contents in this time, with the vessel held at one temperature.
    pub fn run(&self, vessel: &Vessel, at: Kelvin, time: Seconds) -> Result<Outcome, SolverError> {
        self.follow(vessel, Schedule { at, ramp: None, seconds: time, pressure: self.pressure })
    }

    /// The same, while the vessel goes from its [starting](Self::starting_at) temperature to `to`, and then holds.
    pub fn ramp(
        &self,
        vessel: &Vessel,
        to: Kelvin,
        rate: KelvinPerSecond,
        time: Seconds,
    ) -> Result<Outcome, SolverError> {
        let ramp = Some(Ramp { from: self.inlet, rate });
        self.follow(vessel, Schedule { at: to, ramp, seconds: time, pressure: self.pressure })
    }

    /// What the contents would become with endless time, if every reaction were possible. A liquor leaves its salts.
    pub fn equilibrium(&self, vessel: &Vessel, at: Kelvin) -> Result<Outcome, SolverError> {
        self.settle(vessel, Medium::Dry, Heating::HeldAt(at))
    }

    /// The equilibrium at the temperature that the contents reach with this heat put in, and none lost.
    pub fn adiabatic(&self, vessel: &Vessel, heat_in: Kilojoules) -> Result<Outcome, SolverError> {
        self.settle(vessel, Medium::Dry, Heating::Adiabatic { heat_in })
    }

    /// The equilibrium in water, of which the vessel must hold some.
    pub fn vat(&self, vessel: &Vessel, at: Kelvin) -> Result<Outcome, SolverError> {
        self.settle(vessel, Medium::Vat, Heating::HeldAt(at))
    }

    fn follow(&self, vessel: &Vessel, schedule: Schedule) -> Result<Outcome, SolverError> {
        let charge = self.charge_of(vessel)?;
        let temperature = schedule.final_temperature();
        if charge.is_empty() {
            return Ok(Outcome::of_nothing(temperature));
        }
        let run = run(self.substances, self.reactions, self.law, &charge, schedule, NEVER_CANCELLED);
        let run = run.map_err(SolverError::of)?;
        let heat = duty(self.substances, &Inflow::all_at(&charge, self.inlet), &run.amounts, temperature);
        Ok(Outcome { notes: run.notes(), amounts: run.amounts, heat: heat.ok(), ..Outcome::of_nothing(temperature) })
    }

    fn settle(&self, vessel: &Vessel, medium: Medium, heating: Heating) -> Result<Outcome, SolverError> {
        let charge = self.charge_of(vessel)?;
        if charge.is_empty() {
            let temperature = if let Heating::HeldAt(at) = heating { at } else { self.inlet };
            return Ok(Outcome::of_nothing(temperature));
        }
        let treatment = Treatment { table: self.substances, medium, heating, pressure: self.pressure };
        let settled = treatment.settle(&charge, &Inflow::all_at(&charge, self.inlet)).map_err(SolverError::of)?;
        let solution = settled.equilibrium.solution;
        Ok(Outcome {
            amounts: settled.equilibrium.amounts,
            temperature: settled.at,
            heat: settled.duty.ok(),
            ph: solution.map(|liquor| liquor.ph),
            ionic_strength: solution.map(|liquor| liquor.ionic_strength),
            is_doubtful: !settled.doubtful.is_empty(),
            notes: settled.doubtful.iter().map(doubt_about).collect(),
        })
    }

    /// The contents, with this solver's records for them.
    fn charge_of(&self, vessel: &Vessel) -> Result<Vec<Amount>, SolverError> {
        let current = Vessel::restore(&vessel.save(), self.substances);
        let current = current.map_err(|error| SolverError(Cause::Charge(error)))?;
        Ok(current.contents().cloned().collect())
    }
}
