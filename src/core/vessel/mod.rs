//! What goes into a vessel, the reference solvers for what comes out, and the heat that it takes.
//!
//! The vessel is closed and at constant pressure. Gases form one ideal mixture; solids and liquids are pure.

#[cfg(feature = "authoring")]
pub(crate) mod adiabatic;
#[cfg(feature = "authoring")]
pub(crate) mod analysis;
pub(crate) mod charge;
#[cfg(feature = "authoring")]
pub(crate) mod checks;
#[cfg(feature = "authoring")]
pub(crate) mod doubt;
#[cfg(feature = "authoring")]
pub(crate) mod elements;
#[cfg(feature = "authoring")]
mod energy;
#[cfg(feature = "authoring")]
pub(crate) mod equilibrium;
#[cfg(feature = "authoring")]
pub(crate) mod error;
#[cfg(feature = "authoring")]
pub(crate) mod fuel;
#[cfg(feature = "authoring")]
pub(crate) mod heat;
#[cfg(feature = "gui")]
pub(crate) mod notable;
#[cfg(feature = "authoring")]
mod potentials;
#[cfg(feature = "authoring")]
mod root;
#[cfg(feature = "authoring")]
pub(crate) mod run;
#[cfg(feature = "authoring")]
pub(crate) mod schedule;
#[cfg(feature = "authoring")]
pub(crate) mod settling;
#[cfg(feature = "gui")]
pub(crate) mod shortfall;
#[cfg(all(test, feature = "authoring"))]
mod tests;
#[cfg(feature = "authoring")]
pub(crate) mod twins;
#[cfg(feature = "authoring")]
pub(crate) mod vat;
