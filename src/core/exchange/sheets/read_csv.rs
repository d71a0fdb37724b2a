//! Finds the tables in delimited text, as people really save it.

use std::sync::Arc;

use csv::StringRecord;

use super::cell::{Cell, looks_like_formula};
use super::error::{RowError, SheetError, SheetFileError, SheetPlace};
use super::find::{HEADER_REACH, first_header, nearest_header, sheets_in};
use super::grid::{Grid, GridFormat, MAX_CELLS, MAX_COLUMNS, SheetRow};
use super::headings::NearMiss;
use super::passed_over::PassedOver;
use super::sheet::SheetSet;
use super::table::SheetTable;
use crate::core::exchange::error::ImportError;

const USUAL_DELIMITERS: [u8; 4] = *b",;\t|";
/// The rows on which a delimiter is tried. Blank rows above the header count here, so there is room for them.
const TRIAL_ROWS: usize = 4 * HEADER_REACH;

pub(super) fn read(text: &str, name: &str, tables: &[Arc<SheetTable>]) -> Result<SheetSet, ImportError> {
    let Some(delimiter) = find_delimiter(text, tables) else { return Ok(no_table(text, name, tables)) };
    let cell_count = text.bytes().filter(|&byte| byte == delimiter || is_line_end(byte)).count();
    if cell_count > MAX_CELLS {
        return Err(SheetFileError::TooManyCells { limit: MAX_CELLS }.into());
    }
    let mut rows = Vec::new();
    for Record { row, start } in records(text, delimiter) {
        if has_unclosed_quote(&text.as_bytes()[start..], delimiter) || holds_a_row(&row, delimiter) {
            let place = SheetPlace { sheet: name.into(), row: row.number, column: None };
            return Err(place.error(RowError::UnclosedQuote).into());
        }
        rows.push(row);
    }
    let format = if delimiter == b';' { GridFormat::TextWithSemicolons } else { GridFormat::Text };
    let set = sheets_in(Grid::new(name, format, rows), tables)?;
    check_is_not_cut_short(&set, text)?;
    Ok(set)
}

pub(super) fn has_header(text: &str, tables: &[Arc<SheetTable>]) -> bool {
    find_delimiter(text, tables).is_some()
}

/// The first with which the text has a header.
fn find_delimiter(text: &str, tables: &[Arc<SheetTable>]) -> Option<u8> {
    let gives_header = |&delimiter: &u8| first_header(&first_rows(text, delimiter), tables).is_some();
    possible_delimiters(text).into_iter().find(gives_header)
}

fn no_table(text: &str, name: &str, tables: &[Arc<SheetTable>]) -> SheetSet {
    let mut misses = Vec::new();
    for delimiter in possible_delimiters(text) {
        misses.extend(nearest_header(&first_rows(text, delimiter), tables));
    }
    let near_miss = misses.into_iter().max_by_key(NearMiss::likeness);
    let passed = PassedOver::NoTable { sheet: name.into(), first_row: None, near_miss };
    SheetSet { sheets: Vec::new(), passed_over: vec![passed] }
}

fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\r' | b'\n')
}

fn possible_delimiters(text: &str) -> Vec<u8> {
    match stated_delimiter(text) {
        Some(stated) => vec![stated],
        None => USUAL_DELIMITERS.to_vec(),
    }
}

/// The delimiter in a first line such as `sep=;`.
fn stated_delimiter(text: &str) -> Option<u8> {
    let first_line = text.split(['\r', '\n']).next()?;
    let statement = first_line.trim_start_matches('"').to_ascii_lowercase();
    statement.strip_prefix("sep=")?.bytes().next()
}

fn first_rows(text: &str, delimiter: u8) -> Grid {
    let rows = records(text, delimiter).take(TRIAL_ROWS).map(|record| record.row);
    Grid::new("", GridFormat::Text, rows.collect())
}

pub(super) struct Record {
    pub row: SheetRow,
    /// The offset at which the reader began to look for it.
    pub start: usize,
}

pub(super) fn records(text: &str, delimiter: u8) -> impl Iterator<Item = Record> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true);
    // A record fails only if a stated delimiter is a byte of a longer character, and cuts that in two.
    let records = builder.from_reader(text.as_bytes()).into_records().flatten();
    let mut number = 0;
    records.map(move |record| {
        let start = record.position().map_or(0, |position| position.byte() as usize);
        // The reader passes over empty lines, which a spreadsheet shows as rows.
        number += 1 + empty_lines_at(text, start);
        Record { row: SheetRow::new(number, cells_of(&record)), start }
    })
}

/// Past the limit, one filled cell is kept, which is enough to refuse the row.
fn cells_of(record: &StringRecord) -> Vec<Cell> {
    let past_the_limit = record.iter().skip(MAX_COLUMNS).find(|written| !written.trim().is_empty());
    record.iter().take(MAX_COLUMNS).chain(past_the_limit).map(unguarded_cell).collect()
}

fn empty_lines_at(text: &str, start: usize) -> u64 {
    let Some((before, mut rest)) = text.split_at_checked(start) else { return 0 };
    // The reader ends a record between the two bytes of a CRLF.
    if before.ends_with('\r') {
        rest = rest.strip_prefix('\n').unwrap_or(rest);
    }
    let line_ends = rest.bytes().take_while(|&byte| is_line_end(byte));
    line_ends.filter(|&byte| byte == b'\n').count() as u64
}

/// The cell without the apostrophe that keeps it from being run as a formula.
fn unguarded_cell(written: &str) -> Cell {
    match written.strip_prefix('\'') {
        Some(guarded) if looks_like_formula(guarded) => Cell::Text(guarded.to_owned()),
        _ => Cell::Text(written.to_owned()),
    }
}

/// Whether a cell of the first record in `text` opens a quote and does not close it. The reader lets such a cell run on
/// to the end of the file, or to the next quote, which was meant to open another cell.
pub(super) fn has_unclosed_quote(text: &[u8], delimiter: u8) -> bool {
    let ends_cell = |byte: u8| byte == delimiter || is_line_end(byte);
    let empty_lines = text.iter().take_while(|&&byte| is_line_end(byte)).count();
    let mut rest = &text[empty_lines..];
    loop {
        let mut spans_lines = false;
        // A doubled quote reads here as one stretch that closes and another that opens.
        while let Some(quoted) = rest.strip_prefix(b"\"") {
            let Some(length) = quoted.iter().position(|&byte| byte == b'"') else { return true };
            spans_lines |= quoted[..length].iter().any(|&byte| is_line_end(byte));
            rest = &quoted[length + 1..];
        }
        let length = rest.iter().position(|&byte| ends_cell(byte)).unwrap_or(rest.len());
        if spans_lines && !rest[..length].trim_ascii().is_empty() {
            return true;
        }
        if rest.get(length) != Some(&delimiter) {
            return false;
        }
        rest = &rest[length + 1..];
    }
}

/// Whether a stray quote was closed by another in the same column of a later row, as by an inch mark. That is sound
/// CSV, but the cell's last line then has a row's cells up to that column, with no space after its delimiters.
fn holds_a_row(row: &SheetRow, delimiter: u8) -> bool {
    let delimiter = char::from(delimiter);
    for (column, cell) in row.cells.iter().enumerate().skip(1) {
        let Cell::Text(text) = cell else { continue };
        let Some((_, last_line)) = text.rsplit_once('\n') else { continue };
        let would_be_cells: Vec<_> = last_line.split(delimiter).collect();
        let is_prose = would_be_cells.iter().any(|cell| cell.starts_with(' '));
        if would_be_cells.len() == column + 1 && !is_prose {
            return true;
        }
    }
    false
}

fn check_is_not_cut_short(set: &SheetSet, text: &str) -> Result<(), SheetError> {
    if let Some(sheet) = set.sheets.last()
        && let Some(last) = sheet.rows.last()
        && sheet.is_short(last)
        && !text.ends_with(['\n', '\r'])
    {
        return Err(sheet.place_of_row(last.number).error(RowError::CutShort));
    }
    Ok(())
}
