//! Finds the headers in a grid, and cuts it into one sheet for each.

use std::sync::Arc;

use super::cell::Cell;
use super::decimals::Decimals;
use super::error::{RowError, SheetError, SheetPlace};
use super::grid::{Grid, GridFormat, MAX_COLUMNS, SheetRow};
use super::headings::{NearMiss, TableFit, best_fits, better_but_for_a_heading, near_miss};
use super::passed_over::{PassedOver, RowNumbers};
use super::sheet::{Sheet, SheetSet};
use super::table::{SheetColumn, SheetTable};
use super::units::is_measure;
use crate::core::schema::types::Type;

/// How many rows of titles and notes may stand above the first header.
pub(super) const HEADER_REACH: usize = 30;

/// The index of the first row near the top that is the header of one of `tables`.
pub(super) fn first_header(grid: &Grid, tables: &[Arc<SheetTable>]) -> Option<usize> {
    grid.rows.iter().take(HEADER_REACH).position(|row| !best_fits(&row.headings(), tables).is_empty())
}

pub(super) fn nearest_header(grid: &Grid, tables: &[Arc<SheetTable>]) -> Option<NearMiss> {
    let misses = grid.rows.iter().take(HEADER_REACH).filter_map(|row| near_miss(&row.headings(), tables));
    misses.max_by_key(NearMiss::likeness)
}

pub(super) fn sheets_in(mut grid: Grid, tables: &[Arc<SheetTable>]) -> Result<SheetSet, SheetError> {
    let mut set = SheetSet::default();
    let Some(first) = first_header(&grid, tables) else {
        // A file may have many Markdown tables, which only their lines tell apart.
        let first_row =
            if grid.format == GridFormat::Workbook { None } else { grid.rows.first().map(|row| row.number) };
        let near_miss = nearest_header(&grid, tables);
        set.passed_over.push(PassedOver::NoTable { sheet: grid.name, first_row, near_miss });
        return Ok(set);
    };
    check_width(&grid)?;

    let mut above = std::mem::take(&mut grid.rows);
    let mut below = above.split_off(first).into_iter().peekable();
    // A title such as "All in kmol" is not obeyed, so that must be said.
    let is_mere_title = |row: &SheetRow| is_title(row) && !is_measure(&row.headings().concat());
    if !above.iter().all(is_mere_title) {
        let rows = RowNumbers(above.iter().map(|row| row.number).collect());
        set.passed_over.push(PassedOver::AboveHeader { sheet: grid.name.clone(), rows });
    }
    while let Some(header) = below.next() {
        let mut rows = Vec::new();
        while let Some(row) = below.next_if(|row| !is_another_header(row, tables)) {
            rows.push(row);
        }
        let titles_of_next = if below.peek().is_some() { split_off_titles(&mut rows) } else { Vec::new() };
        let hidden_rows: Vec<_> = rows.extract_if(.., |row| row.is_hidden).collect();
        if !hidden_rows.is_empty() {
            let rows = RowNumbers(hidden_rows.iter().map(|row| row.number).collect());
            set.passed_over.push(PassedOver::HiddenRows { sheet: grid.name.clone(), rows });
        }
        let sheet = Sheet { hidden_rows, ..sheet_of(&grid, above.last(), &header, rows, tables) };
        check_is_not_another_table(&sheet, tables)?;
        check_no_row_is_too_long(&sheet)?;
        set.sheets.push(sheet);
        above = titles_of_next;
    }
    Ok(set)
}

fn is_title(row: &SheetRow) -> bool {
    row.filled_cells().count() == 1
}

/// More is asked of a header below the first, since a row of values may happen to hold two headings.
fn is_another_header(row: &SheetRow, tables: &[Arc<SheetTable>]) -> bool {
    if row.filled_cells().any(Cell::starts_with_digit) {
        return false;
    }
    let fits = best_fits(&row.headings(), tables);
    fits.first().is_some_and(|fit| 2 * fit.known_column_count() >= row.filled_cells().count())
}

/// Takes off the last rows, if each is one cell and an empty row parts them from the rest.
fn split_off_titles(rows: &mut Vec<SheetRow>) -> Vec<SheetRow> {
    let mut first_title = rows.len();
    for index in (1..rows.len()).rev() {
        if !is_title(&rows[index]) {
            break;
        }
        if rows[index].number > rows[index - 1].number + 1 {
            first_title = index;
        }
    }
    rows.split_off(first_title)
}

fn sheet_of(
    grid: &Grid,
    row_above: Option<&SheetRow>,
    header: &SheetRow,
    rows: Vec<SheetRow>,
    tables: &[Arc<SheetTable>],
) -> Sheet {
    let headings = header.headings();
    let fits = best_fits(&headings, tables);
    let mut decimals = fits.first().map(|fit| decimals_in(&rows, fit)).unwrap_or_default();
    decimals.has_semicolons = grid.format == GridFormat::TextWithSemicolons;
    let title = match row_above {
        Some(row) if is_title(row) => row.headings().concat(),
        _ => grid.title.clone(),
    };
    Sheet {
        name: grid.name.clone(),
        title,
        format: grid.format,
        fits,
        header_row: header.number,
        headings,
        above_headings: row_above.map(SheetRow::headings).unwrap_or_default(),
        hidden_columns: grid.hidden_columns.clone(),
        rows,
        hidden_rows: Vec::new(),
        decimals,
    }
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

fn check_width(grid: &Grid) -> Result<(), SheetError> {
    let Some(row) = grid.rows.iter().find(|row| row.has_content_from(MAX_COLUMNS)) else { return Ok(()) };
    let place = SheetPlace { sheet: grid.name.clone(), row: row.number, column: None };
    Err(place.error(RowError::TooWide { limit: MAX_COLUMNS }))
}

fn check_is_not_another_table(sheet: &Sheet, tables: &[Arc<SheetTable>]) -> Result<(), SheetError> {
    for fit in &sheet.fits {
        if let Some(near_miss) = better_but_for_a_heading(fit, &sheet.headings, tables) {
            return Err(sheet.place_of_row(sheet.header_row).error(RowError::LacksHeading(near_miss)));
        }
    }
    Ok(())
}

/// In text, that is how an unquoted decimal comma or a stray separator shows, and either shifts the cells after it.
fn check_no_row_is_too_long(sheet: &Sheet) -> Result<(), SheetError> {
    if sheet.format == GridFormat::Workbook {
        return Ok(());
    }
    match sheet.rows.iter().find(|row| row.has_content_from(sheet.headings.len())) {
        Some(row) => Err(sheet.place_of_row(row.number).error(RowError::TooManyCells)),
        None => Ok(()),
    }
}
