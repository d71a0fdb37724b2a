//! Thermochemical data from public sources, as substance records.

pub(crate) mod account;
pub(crate) mod candidate;
mod cantera;
mod chemkin;
mod choices;
pub(crate) mod error;
mod find_species;
pub(crate) mod fit;
mod fixed_width;
pub(crate) mod handbook;
mod janaf;
pub(crate) mod known;
mod markdown;
mod nasa;
pub(crate) mod options;
pub(crate) mod placing;
pub(crate) mod plan;
pub(crate) mod source;
pub(super) mod species;
mod webbook;
