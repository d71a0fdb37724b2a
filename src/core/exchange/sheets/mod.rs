//! The catalogs as spreadsheets, and back.

mod cell;
mod child_rows;
pub(crate) mod plan;
pub(crate) mod read;
pub(super) mod table;
pub(super) mod write;
