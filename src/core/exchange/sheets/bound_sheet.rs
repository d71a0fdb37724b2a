//! A sheet, once it is known which table it is.

use std::collections::HashSet;

use super::cell::Cell;
use super::error::{RowError, SheetError, SheetFileError, SheetPlace, UnclearTable};
use super::passed_over::PassedOver;
use super::sheet::{Sheet, SheetRow, TableFit};
use super::table::{ColumnRole, SheetColumn, SheetTable};
use crate::core::exchange::error::ImportError;
use crate::core::schema::common::KEY;
use crate::core::snapshot::Snapshot;

pub(super) struct BoundSheet<'a> {
    pub sheet: &'a Sheet,
    pub table: &'a SheetTable,
    /// The column that each heading means.
    columns: Vec<Option<&'a SheetColumn>>,
}

impl<'a> BoundSheet<'a> {
    pub fn bind(sheet: &'a Sheet, snapshot: &Snapshot) -> Result<Self, ImportError> {
        let bound = Self::new(sheet, choose_fit(sheet, snapshot)?);
        bound.check_no_column_repeats()?;
        Ok(bound)
    }

    fn new(sheet: &'a Sheet, fit: &'a TableFit) -> Self {
        Self { sheet, table: &fit.table, columns: fit.columns().collect() }
    }

    fn check_no_column_repeats(&self) -> Result<(), SheetFileError> {
        let mut seen = HashSet::new();
        for column in self.columns.iter().flatten() {
            if !seen.insert(&column.name) {
                let sheet = self.sheet.name.clone();
                return Err(SheetFileError::RepeatedColumn { sheet, column: column.name.clone() });
            }
        }
        Ok(())
    }

    fn has_only_keys_of(&self, snapshot: &Snapshot) -> bool {
        let key_column = ColumnRole::field(KEY);
        let is_known_key = |cell: &Cell| snapshot.find(self.table.kind, &cell.text()).is_ok();
        self.sheet.rows.iter().all(|row| self.cell(row, &key_column).is_some_and(is_known_key))
    }

    /// The headings that mean nothing in this table.
    pub fn unknown_headings(&self) -> Vec<PassedOver> {
        let mut unknown = Vec::new();
        for (heading, column) in self.sheet.headings.iter().zip(&self.columns) {
            if column.is_none() && !heading.is_empty() {
                unknown.push(PassedOver::Column { sheet: self.sheet.name.clone(), heading: heading.clone() });
            }
        }
        unknown
    }

    /// `None` if the sheet has no such column.
    pub fn cell<'row>(&self, row: &'row SheetRow, role: &ColumnRole) -> Option<&'row Cell> {
        let index = self.columns.iter().position(|column| column.is_some_and(|column| column.role == *role))?;
        Some(row.cells.get(index).unwrap_or(Cell::BLANK))
    }

    /// Empty if the sheet has no such column.
    pub fn text(&self, row: &SheetRow, role: &ColumnRole) -> String {
        self.cell(row, role).map(Cell::text).unwrap_or_default()
    }

    pub fn is_deleted(&self, row: &SheetRow) -> Result<bool, SheetError> {
        let Some(cell) = self.cell(row, &ColumnRole::Delete) else { return Ok(false) };
        cell.flag().map_err(|error| self.error_at(row, &ColumnRole::Delete, error))
    }

    pub fn place(&self, row: &SheetRow, role: &ColumnRole) -> SheetPlace {
        let column = self.table.columns.iter().find(|column| column.role == *role);
        SheetPlace { sheet: self.sheet.name.clone(), row: row.number, column: column.map(|column| column.name.clone()) }
    }

    pub fn error_at(&self, row: &SheetRow, role: &ColumnRole, cause: impl Into<RowError>) -> SheetError {
        self.place(row, role).error(cause)
    }
}

/// Where the headings fit several tables, the sheet's name decides, or else the catalog that has its keys.
fn choose_fit<'a>(sheet: &'a Sheet, snapshot: &Snapshot) -> Result<&'a TableFit, UnclearTable> {
    if let [only] = &sheet.fits[..] {
        return Ok(only);
    }
    let name = sheet.name.to_lowercase();
    let named: Vec<_> = sheet.fits.iter().filter(|fit| name.contains(fit.table.name.trim_end_matches('s'))).collect();
    if let [only] = named[..] {
        return Ok(only);
    }
    let has_the_keys = |fit: &&TableFit| BoundSheet::new(sheet, fit).has_only_keys_of(snapshot);
    let with_the_keys: Vec<_> = sheet.fits.iter().filter(has_the_keys).collect();
    if let [only] = with_the_keys[..] {
        return Ok(only);
    }
    let tables = sheet.fits.iter().map(|fit| fit.table.name.clone()).collect();
    Err(UnclearTable { sheet: sheet.name.clone(), tables })
}
