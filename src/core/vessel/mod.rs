//! What goes into a vessel, and two reference solvers for what comes out.
//!
//! The vessel is closed and at constant pressure. Gases form one ideal mixture; solids and liquids are pure.

#[cfg(feature = "authoring")]
pub(crate) mod analysis;
pub(crate) mod charge;
#[cfg(feature = "authoring")]
mod checks;
#[cfg(feature = "authoring")]
pub(crate) mod elements;
#[cfg(feature = "authoring")]
mod energy;
#[cfg(feature = "authoring")]
pub(crate) mod equilibrium;
#[cfg(feature = "authoring")]
pub(crate) mod error;
#[cfg(feature = "gui")]
pub(crate) mod notable;
#[cfg(feature = "authoring")]
mod potentials;
#[cfg(feature = "authoring")]
pub(crate) mod run;
#[cfg(feature = "authoring")]
pub(crate) mod schedule;
#[cfg(feature = "gui")]
pub(crate) mod shortfall;
#[cfg(all(test, feature = "authoring"))]
mod tests;
#[cfg(feature = "authoring")]
pub(crate) mod twins;
