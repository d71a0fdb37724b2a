//! What goes into a vessel, the reference solvers for what comes out, and the heat that it takes.
//!
//! The vessel is closed and at constant pressure. Gases form one ideal mixture; solids and liquids are pure.

pub(crate) mod adiabatic;
#[cfg(feature = "authoring")]
pub(crate) mod analysis;
pub(crate) mod charge;
pub(crate) mod checks;
pub(crate) mod doubt;
pub(crate) mod elements;
mod energy;
pub(crate) mod equilibrium;
pub(crate) mod error;
#[cfg(feature = "authoring")]
pub(crate) mod fuel;
pub(crate) mod heat;
pub(crate) mod heating;
#[cfg(feature = "gui")]
pub(crate) mod notable;
mod potentials;
mod root;
pub(crate) mod run;
pub(crate) mod saved;
pub(crate) mod schedule;
pub(crate) mod settling;
#[cfg(feature = "gui")]
pub(crate) mod shortfall;
pub(crate) mod solver;
#[cfg(all(test, feature = "authoring"))]
mod tests;
pub(crate) mod twins;
pub(crate) mod vat;
