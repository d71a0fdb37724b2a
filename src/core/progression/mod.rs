//! What a player can get, in which age, and why the rest cannot be had.
//!
//! It reads only catalogs that have no errors. `docs/progression.md` has the rules.

pub(crate) mod ages;
mod build;
pub(crate) mod causes;
mod circles;
pub(crate) mod graph;
pub(crate) mod issues;
pub(crate) mod knots;
pub(crate) mod reach;
pub(crate) mod reasons;
pub(crate) mod search;
