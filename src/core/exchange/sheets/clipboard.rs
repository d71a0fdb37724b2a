//! Cells on their way to and from a spreadsheet by the clipboard: tab-separated, and read as a sheet's are.

use std::sync::Arc;

use super::cell::Cell;
use super::decimals::Decimals;
use super::error::{CellError, RowError};
use super::grid::{MAX_CELLS, MAX_COLUMNS};
use super::read_csv::{Record, has_unclosed_quote, records};
use super::table::{ColumnRole, SheetColumn, all_tables, letters_of};
use super::units::foreign_unit;
use super::write::guarded_text;
use crate::core::schema::field::Field;
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;

const TAB: u8 = b'\t';

/// Numbers are written in full, and no spreadsheet will run any of the text.
pub(crate) fn clipboard_text(rows: &[Vec<Value>]) -> Result<String, csv::Error> {
    let mut writer = csv::WriterBuilder::new().delimiter(TAB).from_writer(Vec::new());
    for row in rows {
        writer.write_record(row.iter().map(guarded_text))?;
    }
    let bytes = writer.into_inner().map_err(|error| error.into_error())?;
    let mut text = String::from_utf8_lossy(&bytes).into_owned();
    // One cell may also be meant for an input.
    if matches!(rows, [only] if only.len() == 1) {
        text.pop();
    }
    Ok(text)
}

/// The name of a column in the sheets that the Workshop writes: `tool_tier`.
pub(crate) struct SheetHeading {
    pub name: Arc<str>,
    /// From the row. `None` for a column such as `position`.
    pub field: Option<FieldPath>,
}

/// Those of a kind's own sheet, or of the sheet of one of its lists.
pub(crate) fn sheet_headings(snapshot: &Snapshot, kind: Kind, list: Option<&FieldPath>) -> Vec<SheetHeading> {
    let heading = |column: &SheetColumn| SheetHeading {
        name: column.name.clone(),
        field: if let ColumnRole::Field(path) = &column.role { Some(path.clone()) } else { None },
    };
    let mut tables = all_tables(snapshot);
    tables.retain(|table| table.kind == kind && table.list.as_ref().map(|own| &own.path) == list);
    tables.iter().flat_map(|table| &table.columns).map(heading).collect()
}

/// Their case, their punctuation and their units do not count.
pub(crate) fn is_same_heading(one: &str, other: &str) -> bool {
    letters_of(one) == letters_of(other)
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ClipboardError {
    #[error("the pasted text has more than {MAX_CELLS} cells, which is the limit")]
    TooManyCells,
    #[error("in line {line} of the pasted text, {cause}")]
    InLine { line: u64, cause: Box<RowError> },
}

/// A cell's place in the pasted text, from 0.
#[derive(Debug, Clone, Copy)]
pub(crate) struct PastedPlace {
    pub row: usize,
    pub column: usize,
}

/// It has at least one cell.
pub(crate) struct PastedCells {
    rows: Vec<Vec<Cell>>,
    width: usize,
    decimals: Decimals,
}

impl PastedCells {
    pub fn read(text: &str) -> Result<Self, ClipboardError> {
        if text.bytes().filter(|&byte| byte == TAB || byte == b'\n').count() > MAX_CELLS {
            return Err(ClipboardError::TooManyCells);
        }
        let mut rows = Vec::new();
        for Record { row, start } in records(text, TAB) {
            let refused = |cause| ClipboardError::InLine { line: row.number, cause: Box::new(cause) };
            if has_unclosed_quote(&text.as_bytes()[start..], TAB) {
                return Err(refused(RowError::UnclosedQuote));
            }
            if row.cells.len() > MAX_COLUMNS {
                return Err(refused(RowError::TooWide { limit: MAX_COLUMNS }));
            }
            rows.resize(row.number as usize - 1, Vec::new());
            rows.push(row.cells);
        }
        let width = rows.iter().map(Vec::len).max().unwrap_or(1);
        // In a single column, a spreadsheet writes an empty cell as an empty line.
        if width == 1 {
            let line_ends = text[text.trim_end_matches(['\r', '\n']).len()..].matches('\n').count();
            let empty_lines = if rows.is_empty() { line_ends.max(1) } else { line_ends.saturating_sub(1) };
            rows.resize(rows.len() + empty_lines, Vec::new());
            for row in &mut rows {
                row.resize(1, Cell::BLANK.clone());
            }
        }
        Ok(Self { rows, width, decimals: Decimals::default() })
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    pub fn width(&self) -> usize {
        self.width
    }

    fn cell(&self, place: PastedPlace) -> Option<&Cell> {
        self.rows.get(place.row)?.get(place.column)
    }

    /// `None` past the end of a short line.
    pub fn text(&self, place: PastedPlace) -> Option<String> {
        self.cell(place).map(Cell::text)
    }

    /// Refuses a heading that gives another unit than its field's.
    pub fn check_heading(&self, column: usize, field: &Field) -> Result<(), Box<RowError>> {
        let heading = self.text(PastedPlace { row: 0, column }).unwrap_or_default();
        match foreign_unit(&heading, field) {
            Some(written) => Err(RowError::ForeignUnit { written: written.to_owned(), own: field.unit.clone() }.into()),
            None => Ok(()),
        }
    }

    /// The only line is kept.
    pub fn drop_headings(&mut self) {
        if self.rows.len() > 1 {
            self.rows.remove(0);
        }
    }

    /// Takes note of the decimal mark in a column that holds real numbers.
    pub fn learn_decimals_from(&mut self, column: usize) {
        for cell in self.rows.iter().filter_map(|row| row.get(column)) {
            self.decimals.learn_from(&cell.text());
        }
    }

    /// A cell's value for `field`, or `None` if it says nothing, or what `current` already does.
    pub fn new_value(&self, place: PastedPlace, field: &Field, current: &Value) -> Result<Option<Value>, CellError> {
        match self.cell(place) {
            Some(cell) => cell.new_value(field, current, self.decimals),
            None => Ok(None),
        }
    }
}
