//! A sheet as it was read: its header, the tables that the header fits, and the rows below it.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::decimals::Decimals;
use super::error::{SheetFileError, SheetPlace};
use super::grid::{GridFormat, SheetRow};
use super::headings::TableFit;
use super::passed_over::PassedOver;

/// All the sheets of one import.
#[derive(Debug, Default)]
pub(crate) struct SheetSet {
    pub sheets: Vec<Sheet>,
    pub passed_over: Vec<PassedOver>,
}

/// The user's word on which table a sheet is, whose headings fit several.
#[cfg(feature = "gui")]
#[derive(Clone, PartialEq)]
pub(crate) struct TableChoice {
    pub sheet: Arc<str>,
    pub table: String,
}

impl SheetSet {
    #[cfg(feature = "gui")]
    pub fn settle(&mut self, choice: &TableChoice) {
        for sheet in self.sheets.iter_mut().filter(|sheet| sheet.name == choice.sheet) {
            let is_chosen = |fit: &TableFit| fit.table.name == choice.table;
            // A page may hold other tables, whose titles have settled them.
            let is_titled = sheet.fits.iter().any(|fit| sheet.title.eq_ignore_ascii_case(&fit.table.name));
            if sheet.fits.iter().any(is_chosen) && !is_titled {
                sheet.fits.retain(is_chosen);
            }
        }
    }

    pub fn extend(&mut self, other: Self) {
        self.sheets.extend(other.sheets);
        self.passed_over.extend(other.passed_over);
    }

    /// Refuses a set with no sheet.
    pub fn unless_empty(self) -> Result<Self, SheetFileError> {
        if self.sheets.is_empty() {
            return Err(SheetFileError::NoTable { passed_over: self.passed_over });
        }
        Ok(self)
    }

    /// Whether something that was passed over was nearly a table.
    pub fn has_near_miss(&self) -> bool {
        self.passed_over.iter().any(|passed| matches!(passed, PassedOver::NoTable { near_miss: Some(_), .. }))
    }
}

/// One header with its rows. A worksheet or a file may have several.
#[derive(Debug)]
pub(crate) struct Sheet {
    pub(super) name: Arc<str>,
    /// What stands above the header. It may be empty.
    pub(super) title: String,
    pub(super) format: GridFormat,
    /// The tables that the headings fit equally well.
    pub(super) fits: Vec<TableFit>,
    pub(super) header_row: u64,
    pub(super) headings: Vec<String>,
    /// The cells of the row above the header, where some people put the units.
    pub(super) above_headings: Vec<String>,
    pub(super) hidden_columns: BTreeSet<usize>,
    /// Those that are neither blank nor hidden.
    pub(super) rows: Vec<SheetRow>,
    /// They change nothing, but a row that takes the place of one may not overwrite it.
    pub(super) hidden_rows: Vec<SheetRow>,
    pub(super) decimals: Decimals,
}

impl Sheet {
    pub(super) fn place_of_row(&self, row: u64) -> SheetPlace {
        SheetPlace { sheet: self.name.clone(), row, column: None }
    }

    /// Whether the row is text that ends before the header does.
    pub(super) fn is_short(&self, row: &SheetRow) -> bool {
        let last_heading = self.headings.iter().rposition(|heading| !heading.is_empty());
        self.format != GridFormat::Workbook && last_heading.is_some_and(|last| row.cells.len() <= last)
    }
}
