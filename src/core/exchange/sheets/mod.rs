//! The catalogs as spreadsheets, and back.

mod bound_sheet;
mod cell;
mod child_rows;
mod cross_sheet;
mod decimals;
mod definitions;
pub(crate) mod error;
mod field_edits;
pub(crate) mod passed_over;
pub(crate) mod plan;
pub(super) mod read_csv;
pub(super) mod read_workbook;
pub(super) mod sheet;
pub(super) mod table;
pub(super) mod write;
