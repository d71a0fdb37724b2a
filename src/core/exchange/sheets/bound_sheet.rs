//! A sheet, once it is known which table it is.

use std::collections::{BTreeSet, HashSet};

use super::cell::Cell;
use super::error::{RowError, SheetError, SheetFileError, SheetPlace, UnclearTable};
use super::grid::{GridFormat, SheetRow, column_letters};
use super::headings::TableFit;
use super::note::SheetNote;
use super::passed_over::{PassedOver, RowNumbers};
use super::sheet::Sheet;
use super::table::{ColumnRole, SheetColumn, SheetTable};
use super::units::{foreign_unit, is_foreign_measure};
use crate::core::exchange::error::ImportError;
use crate::core::schema::common::{ID, KEY};
use crate::core::snapshot::Snapshot;

pub(super) struct BoundSheet<'a> {
    pub sheet: &'a Sheet,
    pub table: &'a SheetTable,
    fit: &'a TableFit,
    /// The column that each heading means, if it is read.
    columns: Vec<Option<&'a SheetColumn>>,
}

impl<'a> BoundSheet<'a> {
    pub fn bind(sheet: &'a Sheet, snapshot: &Snapshot) -> Result<Self, ImportError> {
        let bound = Self::new(sheet, choose_fit(sheet, snapshot)?);
        bound.check_no_column_repeats()?;
        bound.check_no_needed_heading_is_misspelt()?;
        bound.check_units()?;
        Ok(bound)
    }

    /// Designers hide the ids to keep them safe, so a hidden column is still read if it tells the rows apart.
    fn new(sheet: &'a Sheet, fit: &'a TableFit) -> Self {
        let table = &*fit.table;
        let mut columns = Vec::new();
        for (index, column) in fit.columns().enumerate() {
            let is_hidden = sheet.hidden_columns.contains(&index);
            columns.push(column.filter(|column| !is_hidden || table.tells_rows_apart(column)));
        }
        Self { sheet, table, fit, columns }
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

    /// Any other column can be passed over, but without these a row would be taken for another, or for an edit.
    fn check_no_needed_heading_is_misspelt(&self) -> Result<(), SheetError> {
        for (heading, column) in self.sheet.headings.iter().zip(self.fit.columns()) {
            if column.is_some() {
                continue;
            }
            let Some(meant) = self.fit.column_near(heading) else { continue };
            // Many short words are one letter from `id`, and the key is there to tell the rows apart.
            let tells_rows_apart = self.table.tells_rows_apart(meant) && meant.role != ColumnRole::field(ID);
            if tells_rows_apart || meant.role == ColumnRole::Delete {
                let cause = RowError::MisspeltHeading { written: heading.clone(), meant: meant.name.clone() };
                return Err(self.sheet.place_of_row(self.sheet.header_row).error(cause));
            }
        }
        Ok(())
    }

    fn check_units(&self) -> Result<(), SheetError> {
        for (index, (heading, column)) in self.sheet.headings.iter().zip(&self.columns).enumerate() {
            let Some(SheetColumn { name, field: Some(field), .. }) = column else { continue };
            // Above the first heading stands the sheet's title.
            let above =
                self.sheet.above_headings.get(index).filter(|text| index > 0 && is_foreign_measure(text, field));
            if let Some(written) = foreign_unit(heading, field).or(above.map(String::as_str)) {
                let place = SheetPlace { column: Some(name.clone()), ..self.sheet.place_of_row(self.sheet.header_row) };
                return Err(place.error(RowError::ForeignUnit { written: written.to_owned(), own: field.unit.clone() }));
            }
        }
        Ok(())
    }

    fn has_only_keys_of(&self, snapshot: &Snapshot) -> bool {
        let key_column = ColumnRole::field(KEY);
        let is_known_key = |cell: &Cell| snapshot.find(self.table.kind, &cell.text()).is_ok();
        self.sheet.rows.iter().all(|row| self.cell(row, &key_column).is_some_and(is_known_key))
    }

    /// The columns that are not read.
    pub fn passed_over(&self) -> Vec<PassedOver> {
        let mut passed_over = Vec::new();
        for (index, (heading, meant)) in self.sheet.headings.iter().zip(self.fit.columns()).enumerate() {
            if heading.is_empty() || self.columns[index].is_some() {
                continue;
            }
            let sheet = self.sheet.name.clone();
            let heading = heading.clone();
            if meant.is_some() {
                passed_over.push(PassedOver::HiddenColumn { sheet, heading });
            } else {
                let nearest = self.fit.column_near(&heading).map(|column| column.name.clone());
                passed_over.push(PassedOver::Column { sheet, heading, nearest });
            }
        }
        for index in self.filled_columns_with_no_heading() {
            let sheet = self.sheet.name.clone();
            passed_over.push(PassedOver::NoHeading { sheet, column_letters: column_letters(index) });
        }
        passed_over
    }

    fn filled_columns_with_no_heading(&self) -> BTreeSet<usize> {
        let mut indices = BTreeSet::new();
        for row in &self.sheet.rows {
            for (index, cell) in row.cells.iter().enumerate() {
                if self.sheet.headings.get(index).is_none_or(String::is_empty) && !cell.is_blank() {
                    indices.insert(index);
                }
            }
        }
        indices
    }

    pub fn notes(&self) -> Vec<SheetNote> {
        let sheet = self.sheet;
        let mut notes = Vec::new();
        for &index in &sheet.hidden_columns {
            if self.columns.get(index).is_some_and(Option::is_some) {
                let heading = sheet.headings[index].clone();
                notes.push(SheetNote::HiddenColumnRead { sheet: sheet.name.clone(), heading });
            }
        }
        let short_rows: Vec<_> = sheet.rows.iter().filter(|row| sheet.is_short(row)).map(|row| row.number).collect();
        if !short_rows.is_empty() {
            notes.push(SheetNote::ShortRows { sheet: sheet.name.clone(), rows: RowNumbers(short_rows) });
        }
        notes
    }

    /// `None` if the sheet has no such column, or the row ends before it.
    pub fn cell<'row>(&self, row: &'row SheetRow, role: &ColumnRole) -> Option<&'row Cell> {
        let index = self.columns.iter().position(|column| column.is_some_and(|column| column.role == *role))?;
        match row.cells.get(..=index) {
            Some(cells_so_far) => cells_so_far.iter().rfind(|cell| **cell != Cell::MergedWithLeft),
            None if self.sheet.format == GridFormat::Workbook => Some(Cell::BLANK),
            None => None,
        }
    }

    pub fn is_filled(&self, row: &SheetRow, role: &ColumnRole) -> bool {
        self.cell(row, role).is_some_and(|cell| !cell.is_blank())
    }

    /// Empty if there is no such cell.
    pub fn text(&self, row: &SheetRow, role: &ColumnRole) -> Result<String, SheetError> {
        let cell = self.cell(row, role).unwrap_or(Cell::BLANK);
        cell.usable_text().map_err(|error| self.error_at(row, role, error))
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

/// Where the headings fit several tables, the sheet's title or its name decides, or else the catalog that has its keys.
fn choose_fit<'a>(sheet: &'a Sheet, snapshot: &Snapshot) -> Result<&'a TableFit, UnclearTable> {
    if let [only] = &sheet.fits[..] {
        return Ok(only);
    }
    // A title that is just a table's name is the surest sign. In a longer one, that name may be any word.
    if let Some(titled) = sheet.fits.iter().find(|fit| sheet.title.eq_ignore_ascii_case(&fit.table.name)) {
        return Ok(titled);
    }
    for name in [&*sheet.name, &*sheet.title] {
        if let Some(named) = fit_named_in(&name.to_lowercase(), &sheet.fits) {
            return Ok(named);
        }
    }
    let has_the_keys = |fit: &&TableFit| BoundSheet::new(sheet, fit).has_only_keys_of(snapshot);
    let with_the_keys: Vec<_> = sheet.fits.iter().filter(has_the_keys).collect();
    if let [only] = with_the_keys[..] {
        return Ok(only);
    }
    let tables = sheet.fits.iter().map(|fit| fit.table.name.clone()).collect();
    Err(UnclearTable { sheet: sheet.name.clone(), tables })
}

/// The one table whose name is in `name`. `block_drops_rare` has `block_drops` in it too, and means the longer.
fn fit_named_in<'a>(name: &str, fits: &'a [TableFit]) -> Option<&'a TableFit> {
    let singular = |fit: &'a TableFit| fit.table.name.trim_end_matches('s');
    let named: Vec<_> = fits.iter().filter(|fit| name.contains(singular(fit))).collect();
    let longest = *named.iter().max_by_key(|fit| fit.table.name.len())?;
    let holds_the_others = named.iter().all(|other| longest.table.name.starts_with(singular(other)));
    if holds_the_others { Some(longest) } else { None }
}
