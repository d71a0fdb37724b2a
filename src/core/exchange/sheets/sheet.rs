//! A sheet as it was read: its header, the tables that the header fits, and the rows below it.

use std::sync::Arc;

use super::cell::Cell;
use super::decimals::Decimals;
use super::passed_over::PassedOver;
use super::table::{SheetColumn, SheetTable};
use crate::core::schema::types::Type;

pub(super) const MAX_CELLS: usize = 5_000_000;
/// Cells further to the right are passed over.
pub(super) const MAX_COLUMNS: usize = 1000;
/// How many rows of titles and notes may stand above the header.
pub(super) const HEADER_REACH: usize = 30;

#[derive(Debug, Clone)]
pub(super) struct SheetRow {
    /// From 1, as the spreadsheet shows it.
    pub number: u64,
    pub cells: Vec<Cell>,
}

/// One way to read a header.
#[derive(Debug)]
pub(super) struct TableFit {
    pub table: Arc<SheetTable>,
    /// For each heading, the index of the table's column that it means.
    meanings: Vec<Option<usize>>,
}

impl TableFit {
    /// The column that each heading means, from left to right.
    pub fn columns(&self) -> impl Iterator<Item = Option<&SheetColumn>> {
        self.meanings.iter().map(|meaning| meaning.map(|index| &self.table.columns[index]))
    }

    fn known_heading_count(&self) -> usize {
        self.meanings.iter().flatten().count()
    }
}

/// All the sheets of one import.
#[derive(Debug, Default)]
pub(crate) struct SheetSet {
    pub sheets: Vec<Sheet>,
    pub passed_over: Vec<PassedOver>,
}

#[derive(Debug)]
pub(crate) struct Sheet {
    pub(super) name: Arc<str>,
    /// The tables that the headings fit equally well.
    pub(super) fits: Vec<TableFit>,
    pub(super) headings: Vec<String>,
    pub(super) rows: Vec<SheetRow>,
    pub(super) decimals: Decimals,
}

impl Sheet {
    /// `None` if no row near the top is the header of one of `tables`.
    pub(super) fn find(name: &str, mut rows: Vec<SheetRow>, tables: &[Arc<SheetTable>]) -> Option<Self> {
        rows.retain(|row| !row.cells.iter().all(Cell::is_blank));
        for header in 0..rows.len().min(HEADER_REACH) {
            let headings: Vec<_> = rows[header].cells.iter().take(MAX_COLUMNS).map(Cell::text).collect();
            let fits = best_fits(&headings, tables);
            let Some(first_fit) = fits.first() else { continue };
            let rows = rows.split_off(header + 1);
            let decimals = decimals_in(&rows, first_fit);
            return Some(Self { name: name.into(), fits, headings, rows, decimals });
        }
        None
    }
}

/// The tables that know the most of these headings.
fn best_fits(headings: &[String], tables: &[Arc<SheetTable>]) -> Vec<TableFit> {
    let mut fits = Vec::new();
    for table in tables {
        if let Some(meanings) = table.recognise(headings) {
            fits.push(TableFit { table: table.clone(), meanings });
        }
    }
    let most_known = fits.iter().map(TableFit::known_heading_count).max().unwrap_or(0);
    fits.retain(|fit| fit.known_heading_count() == most_known);
    fits
}

fn decimals_in(rows: &[SheetRow], fit: &TableFit) -> Decimals {
    let mut decimals = Decimals::default();
    for row in rows {
        for (cell, column) in row.cells.iter().zip(fit.columns()) {
            let Some(SheetColumn { field: Some(field), .. }) = column else { continue };
            if matches!(field.ty, Type::Real(_)) && matches!(cell, Cell::Text(_)) {
                decimals.learn_from(&cell.text());
            }
        }
    }
    decimals
}
