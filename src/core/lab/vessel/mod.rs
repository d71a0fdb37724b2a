//! What a charge becomes: at equilibrium, by a run of the authored reactions, and at equilibrium over a sweep of
//! temperatures.

pub(super) mod charge;
pub(crate) mod equilibrium;
pub(crate) mod error;
pub(super) mod json;
pub(crate) mod run;
#[cfg(feature = "gui")]
pub(crate) mod side_by_side;
#[cfg(feature = "gui")]
pub(crate) mod sweep;
#[cfg(all(test, feature = "gui"))]
mod tests;
