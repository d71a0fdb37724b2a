//! Why a request about a vessel has no answer.

use crate::core::snapshot::error::{Blocked, LookupError};
use crate::core::vessel::adiabatic::AdiabaticError;
use crate::core::vessel::charge::ChargeError;
use crate::core::vessel::error::SolveError;
use crate::core::vessel::fuel::FuelError;
use crate::core::vessel::heating::SettleError;

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub(crate) enum VesselError {
    /// What the calculation reads has errors.
    #[error(transparent)]
    Blocked(#[from] Blocked),
    /// The charge names a key or a phase that the catalogs lack.
    #[error(transparent)]
    Lookup(LookupError),
    #[error(transparent)]
    Charge(#[from] ChargeError),
    #[error(transparent)]
    Solve(#[from] SolveError),
    #[error(transparent)]
    Adiabatic(#[from] AdiabaticError),
    #[error(transparent)]
    Fuel(#[from] FuelError),
}

impl From<SettleError> for VesselError {
    fn from(error: SettleError) -> Self {
        match error {
            SettleError::Solve(error) => Self::Solve(error),
            SettleError::Adiabatic(error) => Self::Adiabatic(error),
        }
    }
}

impl From<LookupError> for VesselError {
    fn from(error: LookupError) -> Self {
        match error {
            LookupError::Blocked(blocked) => Self::Blocked(blocked),
            other => Self::Lookup(other),
        }
    }
}
