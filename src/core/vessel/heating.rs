//! The equilibrium of a charge, dry or in a vat, at a given temperature or at the one that it finds by itself.

use super::adiabatic::{AdiabaticError, HeatBalance};
use super::charge::Amount;
use super::doubt::doubtful_records;
use super::equilibrium::System;
use super::error::SolveError;
use super::heat::{HeatError, Inflow, Kilojoules, duty, enthalpy_in};
use super::schedule::Bar;
use super::settling::{Equilibrium, Settling};
use super::twins::CountedTwin;
use super::vat::Vat;
use crate::core::chemistry::substance::{Substance, SubstanceTable};
use crate::core::chemistry::units::Kelvin;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Heating {
    /// Whatever heat it takes.
    HeldAt(Kelvin),
    /// Whatever temperature it reaches.
    Adiabatic { heat_in: Kilojoules },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Medium {
    Dry,
    Vat,
}

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub(crate) enum SettleError {
    #[error(transparent)]
    Solve(#[from] SolveError),
    #[error(transparent)]
    Adiabatic(#[from] AdiabaticError),
}

/// How a charge is treated.
pub(crate) struct Treatment<'a> {
    pub table: &'a SubstanceTable,
    pub medium: Medium,
    pub heating: Heating,
    pub pressure: Bar,
}

/// An equilibrium, with its temperature and its heat.
pub(crate) struct Settled {
    pub equilibrium: Equilibrium,
    pub at: Kelvin,
    pub duty: Result<Kilojoules, HeatError>,
    /// The records that were left out, but would have formed.
    pub doubtful: Vec<Substance>,
    pub twins: Vec<CountedTwin>,
}

impl Treatment<'_> {
    /// `inflows` are the same matter as `charge`, part by part as it comes in.
    pub fn settle(&self, charge: &[Amount], inflows: &[Inflow]) -> Result<Settled, SettleError> {
        let system = self.system(charge)?;
        let mut settled = self.heat(&*system, inflows)?;
        settled.doubtful = doubtful_records(&*system, &settled.equilibrium.left_out, settled.at, self.pressure)?;
        Ok(settled)
    }

    fn system(&self, charge: &[Amount]) -> Result<Box<dyn Settling>, SolveError> {
        match self.medium {
            Medium::Dry => Ok(Box::new(System::new(self.table, charge)?)),
            Medium::Vat => Ok(Box::new(Vat::new(self.table, charge)?)),
        }
    }

    fn heat(&self, system: &dyn Settling, inflows: &[Inflow]) -> Result<Settled, SettleError> {
        let table = self.table;
        let settled = |equilibrium, at, duty| Settled {
            equilibrium,
            at,
            duty,
            doubtful: Vec::new(),
            twins: system.twins().to_vec(),
        };
        match self.heating {
            Heating::HeldAt(at) => {
                let equilibrium = system.solve(at, self.pressure)?;
                let duty = duty(table, inflows, &equilibrium.amounts, at);
                Ok(settled(equilibrium, at, duty))
            }
            Heating::Adiabatic { heat_in } => {
                let of_the_charge = enthalpy_in(table, inflows).map_err(AdiabaticError::from)?;
                let enthalpy = of_the_charge.plus(heat_in).map_err(AdiabaticError::from)?;
                let found = HeatBalance { table, system, enthalpy, pressure: self.pressure }.solve()?;
                Ok(settled(found.equilibrium, found.at, Ok(heat_in)))
            }
        }
    }
}
