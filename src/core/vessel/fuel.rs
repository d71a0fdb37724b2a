//! The fuel that a duty takes. It is burnt apart in just enough air, which comes in cold and leaves as hot as the
//! vessel. No heat is lost, so the figure is a lower bound.

use super::charge::Amount;
use super::equilibrium::System;
use super::error::SolveError;
use super::heat::{HeatError, Inflow, Kilojoules, duty};
use super::schedule::Bar;
use super::settling::Settling;
use crate::core::chemistry::formula::Formula;
use crate::core::chemistry::phases::least_gibbs;
use crate::core::chemistry::substance::{Phase, Substance, SubstanceTable};
use crate::core::chemistry::units::{Kelvin, Moles};

/// The moles of nitrogen in air, for each mole of oxygen.
const NITROGEN_PER_OXYGEN: f64 = 3.76;

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub(crate) enum FuelError {
    #[error("`{key}` is no fuel: a fuel is made of C, H, O, N and S alone, and takes oxygen from the air")]
    DoesNotBurn { key: String },
    #[error("`{key}` is no fuel: it has no solid, liquid or gas with data at 298.15 K")]
    NoColdPhase { key: String },
    #[error("a fuel burns in air, and the catalog has no {symbol}₂ gas")]
    NoAir { symbol: &'static str },
    #[error("`{key}` cannot heat a vessel to {:.0} K, since its flame in cold air is not that hot", .at.get())]
    TooHot { key: String, at: Kelvin },
    #[error("the fuel cannot be burnt: {0}")]
    Solve(#[from] SolveError),
    #[error("the heat is not known, since {0}")]
    Heat(#[from] HeatError),
}

/// One mole of a fuel, with its air.
pub(crate) struct Burner<'a> {
    table: &'a SubstanceTable,
    pub fuel: Substance,
    inflows: Vec<Inflow>,
    system: System,
}

impl<'a> Burner<'a> {
    /// `phases` are the fuel's records, of which there is at least one. It is burnt in the one that is stable cold.
    pub fn new(table: &'a SubstanceTable, phases: &[Substance]) -> Result<Self, FuelError> {
        let key = phases[0].key().to_owned();
        let Some(oxygen) = oxygen_to_burn(phases[0].formula()) else { return Err(FuelError::DoesNotBurn { key }) };
        let Some((fuel, _)) = least_gibbs(phases, Kelvin::STANDARD, Phase::is_pure) else {
            return Err(FuelError::NoColdPhase { key });
        };
        let charge = [
            Amount::new(fuel, Moles(1.0)),
            Amount::new(gas_of_air(table, "O")?, Moles(oxygen)),
            Amount::new(gas_of_air(table, "N")?, Moles(oxygen * NITROGEN_PER_OXYGEN)),
        ];
        let system = System::new(table, &charge)?;
        Ok(Self { table, fuel: fuel.clone(), inflows: Inflow::all_at(&charge, Kelvin::STANDARD), system })
    }

    /// The fuel that puts `heat` into a vessel at this temperature. A vessel that gives off heat takes none.
    pub fn fuel_for(&self, heat: Kilojoules, at: Kelvin) -> Result<Amount, FuelError> {
        if heat <= Kilojoules::ZERO {
            return Ok(Amount::new(&self.fuel, Moles::ZERO));
        }
        let flue_gas = self.system.solve(at, Bar::STANDARD)?.amounts;
        let heat_of_a_mole = -duty(self.table, &self.inflows, &flue_gas, at)?.get();
        match Moles::new(heat.get() / heat_of_a_mole) {
            Ok(moles) => Ok(Amount::new(&self.fuel, moles)),
            Err(_) => Err(FuelError::TooHot { key: self.fuel.key().to_owned(), at }),
        }
    }
}

/// The catalog's charcoal: its first live solid of pure carbon.
pub(crate) fn charcoal(table: &SubstanceTable) -> Option<&Substance> {
    pure_element(table, "C", 1.0, Phase::Solid)
}

fn gas_of_air<'a>(table: &'a SubstanceTable, symbol: &'static str) -> Result<&'a Substance, FuelError> {
    pure_element(table, symbol, 2.0, Phase::Gas).ok_or(FuelError::NoAir { symbol })
}

fn pure_element<'a>(table: &'a SubstanceTable, symbol: &str, atoms: f64, phase: Phase) -> Option<&'a Substance> {
    table.records().iter().find(|record| {
        let &[(element, count)] = record.formula().atoms() else { return false };
        let is_the_element = element.symbol() == symbol && count == atoms && record.charge() == 0;
        is_the_element && record.phase() == phase && !record.is_deprecated()
    })
}

/// The moles of O₂ that burn a mole to CO₂, H₂O, SO₂ and N₂. `None` for what does not burn so.
pub(crate) fn oxygen_to_burn(formula: &Formula) -> Option<f64> {
    let mut oxygen = 0.0;
    for &(element, count) in formula.atoms() {
        let for_one_atom = match element.symbol() {
            "C" | "S" => 1.0,
            "H" => 0.25,
            "O" => -0.5,
            "N" => 0.0,
            _ => return None,
        };
        oxygen += count * for_one_atom;
    }
    if oxygen > 0.0 { Some(oxygen) } else { None }
}
