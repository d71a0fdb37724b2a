//! A substance from the figures that a handbook gives for 298.15 K. Its heat capacity is held constant, so it is an
//! estimate, and the worse the hotter it gets.

use super::account::{DataAccount, DataNote};
use super::candidate::{Candidate, Naming, PhaseData, key_for_either};
use super::choices::{give_key, parse_formula};
use super::error::HandbookError;
use super::fit::{ThermoPoint, with_h_298};
use super::plan::DataPlan;
use crate::core::chemistry::shomate::ShomateRange;
use crate::core::chemistry::substance::Phase;
use crate::core::chemistry::units::Kelvin;
use crate::core::exchange::error::ImportError;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::exact;

// The limits are for each atom of the formula. Every record of the built-in library is within them.
/// In kJ/mol. A figure in J/mol is a thousand times too large.
const MOST_ENTHALPY_PER_ATOM: f64 = 5000.0;
/// In J/(mol·K). A figure in kJ is far below this, and many a figure in calories is.
const LEAST_HEAT_CAPACITY_PER_ATOM: f64 = 5.0;
/// In J/(mol·K). A figure in J/(kg·K) is above this.
const MOST_HEAT_CAPACITY_PER_ATOM: f64 = 100.0;
/// In J/(mol·K). Few solids are below this, and most of their figures in calories are.
const LOW_HEAT_CAPACITY_OF_A_SOLID: f64 = 8.0;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct HandbookEntry {
    pub formula: String,
    pub charge: i32,
    pub phase: Phase,
    /// ΔfH, in kJ/mol.
    pub formation_enthalpy: f64,
    /// In J/(mol·K).
    pub entropy: f64,
    /// In J/(mol·K).
    pub heat_capacity: f64,
    /// Where the record ends.
    pub up_to: Kelvin,
    pub name: Option<String>,
    pub key: Option<String>,
    pub citation: Option<String>,
}

/// Where a record ends unless the user says. Few liquids and no solutions last in a furnace.
pub(crate) fn usual_end(phase: Phase) -> Kelvin {
    match phase {
        Phase::Solid | Phase::Gas => Kelvin(1000.0),
        Phase::Liquid | Phase::Aqueous => Kelvin(400.0),
    }
}

impl HandbookEntry {
    pub fn plan(&self, snapshot: &Snapshot) -> Result<DataPlan, ImportError> {
        let formula = parse_formula(&self.formula)?;
        let atom_count: f64 = formula.atoms().iter().map(|(_, count)| count).sum();
        self.check(atom_count)?;
        let mut account = DataAccount::default();
        if self.phase == Phase::Solid && self.heat_capacity / atom_count < LOW_HEAT_CAPACITY_OF_A_SOLID {
            account.notes.push(DataNote::MayBeCalories);
        }
        let name = self.name.clone().unwrap_or_else(|| formula.as_str().to_owned());
        let mut candidate = Candidate {
            key: key_for_either(&name, formula.as_str(), self.charge),
            phases: vec![PhaseData::new(&name, self.phase, self.source(), vec![self.range()])],
            name,
            naming: Naming::Deliberate,
            formula: Some(formula),
            charge: self.charge,
        };
        if let Some(key) = &self.key {
            give_key(&mut candidate, key)?;
        }
        DataPlan::new(vec![candidate], snapshot, account)
    }

    /// Refuses the slips of unit that a handbook invites.
    fn check(&self, atom_count: f64) -> Result<(), HandbookError> {
        if self.up_to <= Kelvin::STANDARD {
            return Err(HandbookError::EmptyRange);
        }
        if (self.formation_enthalpy / atom_count).abs() > MOST_ENTHALPY_PER_ATOM {
            return Err(HandbookError::Enthalpy(self.formation_enthalpy));
        }
        if self.charge != 0 && self.phase.is_condensed() {
            return Err(HandbookError::ChargedBulk);
        }
        // A solute's figures are counted from those of H⁺, so they can be zero or negative.
        if self.phase == Phase::Aqueous {
            return Ok(());
        }
        if self.entropy <= 0.0 {
            return Err(HandbookError::Entropy);
        }
        if !(LEAST_HEAT_CAPACITY_PER_ATOM..=MOST_HEAT_CAPACITY_PER_ATOM).contains(&(self.heat_capacity / atom_count)) {
            return Err(HandbookError::HeatCapacity(self.heat_capacity));
        }
        Ok(())
    }

    fn range(&self) -> ShomateRange {
        let kelvin = Kelvin::STANDARD.get();
        let standard = ThermoPoint { kelvin, cp: self.heat_capacity, s: self.entropy, h: self.formation_enthalpy };
        let coefficients = standard.at_constant_heat_capacity();
        with_h_298(ShomateRange { t_min: kelvin, t_max: self.up_to.get(), coefficients }, self.formation_enthalpy)
    }

    fn source(&self) -> String {
        let citation = self.citation.as_deref().unwrap_or("a source that was not named");
        format!(
            "Estimate: Cp is held constant from 298.15 to {} K. At 298.15 K, ΔfH = {} kJ/mol, S = {} J/(mol·K) and \
             Cp = {} J/(mol·K), from {citation}",
            exact(self.up_to.get()),
            exact(self.formation_enthalpy),
            exact(self.entropy),
            exact(self.heat_capacity)
        )
    }
}
