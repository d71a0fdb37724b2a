//! Rows of cells as a file has them, before any is known to be a header.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::cell::Cell;

pub(super) const MAX_CELLS: usize = 5_000_000;
pub(super) const MAX_COLUMNS: usize = 1000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum GridFormat {
    /// A row has a cell in every column, though the file stores only those that are filled.
    Workbook,
    /// A row has the cells that are written, which may be too few or too many.
    Text,
    /// Text with semicolons between its cells, as it is saved where the comma is the decimal mark.
    TextWithSemicolons,
}

#[derive(Debug, Clone)]
pub(super) struct SheetRow {
    /// From 1, as the spreadsheet shows it. In Markdown it is the line.
    pub number: u64,
    pub cells: Vec<Cell>,
    pub is_hidden: bool,
}

impl SheetRow {
    pub fn new(number: u64, cells: Vec<Cell>) -> Self {
        Self { number, cells, is_hidden: false }
    }

    pub fn filled_cells(&self) -> impl Iterator<Item = &Cell> {
        self.cells.iter().filter(|cell| !cell.is_blank())
    }

    pub fn is_blank(&self) -> bool {
        self.filled_cells().next().is_none()
    }

    pub fn has_content_from(&self, column: usize) -> bool {
        !self.cells.iter().skip(column).all(Cell::is_blank)
    }

    /// The cells' texts, as they would be read if this were a header.
    pub fn headings(&self) -> Vec<String> {
        self.cells.iter().take(MAX_COLUMNS).map(Cell::text).collect()
    }
}

#[derive(Debug)]
pub(super) struct Grid {
    /// The worksheet's or the file's.
    pub name: Arc<str>,
    /// The heading above a Markdown table, or else empty.
    pub title: String,
    pub format: GridFormat,
    pub rows: Vec<SheetRow>,
    /// Their indices, from 0.
    pub hidden_columns: BTreeSet<usize>,
}

impl Grid {
    pub fn new(name: &str, format: GridFormat, mut rows: Vec<SheetRow>) -> Self {
        rows.retain(|row| !row.is_blank());
        Self { name: name.into(), title: String::new(), format, rows, hidden_columns: BTreeSet::new() }
    }
}

/// What a spreadsheet calls the column with this index: `A` for 0, and `AA` for 26.
pub(super) fn column_letters(index: usize) -> String {
    const LETTERS: usize = 26;
    let mut letters = if index < LETTERS { String::new() } else { column_letters(index / LETTERS - 1) };
    letters.push(char::from(b'A' + (index % LETTERS) as u8));
    letters
}
