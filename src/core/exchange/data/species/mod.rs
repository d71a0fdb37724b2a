//! Files that list species with their polynomials. Cantera, NASA Glenn and CHEMKIN files differ only in how they are
//! written.

pub(in crate::core::exchange) mod composition;
pub(in crate::core::exchange) mod file;
mod grouping;
pub(super) mod name;
pub(super) mod piece;
pub(super) mod substances;
