//! Cantera's YAML files.

mod exported;
pub(super) mod file;
mod phases;
mod thermo;
mod units;
mod yaml;
