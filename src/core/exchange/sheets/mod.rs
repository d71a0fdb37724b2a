//! The catalogs as spreadsheets, and back.
//!
//! A reader makes a [`grid`] of each worksheet, CSV file or Markdown table, and [`find`] cuts that into sheets at its
//! headers. [`plan`] binds each sheet to its [`table`], and turns its rows into edits.

mod bound_sheet;
mod cell;
mod child_rows;
#[cfg(feature = "gui")]
pub(crate) mod clipboard;
mod cross_sheet;
mod decimals;
mod definitions;
pub(crate) mod error;
mod field_edits;
mod find;
mod grid;
mod headings;
mod list_edits;
mod new_definitions;
pub(crate) mod note;
mod origins;
pub(crate) mod passed_over;
pub(crate) mod plan;
mod read_csv;
mod read_markdown;
pub(super) mod read_text;
pub(super) mod read_workbook;
mod renames;
mod row_matching;
pub(crate) mod sheet;
mod statements;
mod subject;
pub(super) mod table;
mod units;
mod workbook_layout;
pub(super) mod write;
