//! Finds the tables in an .xlsx workbook, within limits that a small but hostile file cannot get around.

use std::io::{self, Cursor, Read};

use calamine::{DataRef, Reader, SheetType, Xlsx};
use zip::ZipArchive;

use super::cell::Cell;
use super::error::{SheetFileError, UnusableCell};
use super::passed_over::PassedOver;
use super::sheet::{MAX_CELLS, Sheet, SheetRow, SheetSet};
use super::table::all_tables;

const MAX_UNPACKED_MEBIBYTES: u64 = 256;
const MAX_UNPACKED_BYTES: u64 = MAX_UNPACKED_MEBIBYTES << 20;

/// The sheets that have the headings of a table. There is at least one.
pub(in crate::core::exchange) fn read(bytes: &[u8]) -> Result<SheetSet, SheetFileError> {
    check_unpacked_size(bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let worksheets = workbook.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let names: Vec<_> = worksheets.map(|sheet| sheet.name.clone()).collect();

    let tables = all_tables();
    let mut budget = CellBudget::default();
    let mut set = SheetSet::default();
    for name in names {
        let rows = read_rows(&mut workbook, &name, &mut budget)?;
        match Sheet::find(&name, rows, &tables) {
            Some(sheet) => set.sheets.push(sheet),
            None => set.passed_over.push(PassedOver::NoTable { sheet: name.into() }),
        }
    }
    if set.sheets.is_empty() {
        return Err(SheetFileError::NoTable);
    }
    Ok(set)
}

fn damaged(error: impl std::error::Error + Send + Sync + 'static) -> SheetFileError {
    SheetFileError::DamagedWorkbook(Box::new(error))
}

/// The sizes that an archive declares can lie, so they are measured.
fn check_unpacked_size(bytes: &[u8]) -> Result<(), SheetFileError> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut room = MAX_UNPACKED_BYTES;
    for index in 0..archive.len() {
        let member = archive.by_index(index).map_err(damaged)?;
        let size = io::copy(&mut member.take(room + 1), &mut io::sink()).map_err(damaged)?;
        if size > room {
            return Err(SheetFileError::UnpacksTooLarge { mebibytes: MAX_UNPACKED_MEBIBYTES });
        }
        room -= size;
    }
    Ok(())
}

/// What the cells of all sheets have taken so far.
#[derive(Default)]
struct CellBudget {
    cell_count: usize,
    /// One shared string can stand in every cell, so text is counted as it is used.
    text_bytes: u64,
}

impl CellBudget {
    /// `new_slots` counts the blank cells that must be made to the left of `cell` too.
    fn spend(&mut self, cell: &Cell, new_slots: usize) -> Result<(), SheetFileError> {
        self.cell_count += new_slots;
        if let Cell::Text(text) = cell {
            self.text_bytes += text.len() as u64;
        }
        if self.cell_count > MAX_CELLS || self.text_bytes > MAX_UNPACKED_BYTES {
            return Err(SheetFileError::TooManyCells { limit: MAX_CELLS });
        }
        Ok(())
    }
}

fn read_rows(
    workbook: &mut Xlsx<Cursor<&[u8]>>,
    name: &str,
    budget: &mut CellBudget,
) -> Result<Vec<SheetRow>, SheetFileError> {
    let mut reader = workbook.worksheet_cells_reader(name).map_err(damaged)?;
    let mut rows: Vec<SheetRow> = Vec::new();
    while let Some(stored) = reader.next_cell().map_err(damaged)? {
        let Some(cell) = cell_of(stored.get_value()) else { continue };
        let (row_index, column) = stored.get_position();
        let number = u64::from(row_index) + 1;
        let column = column as usize;

        let row_so_far = rows.pop_if(|last| last.number == number);
        let mut row = row_so_far.unwrap_or(SheetRow { number, cells: Vec::new() });
        let width = row.cells.len().max(column + 1);
        budget.spend(&cell, width - row.cells.len())?;
        row.cells.resize(width, Cell::BLANK.clone());
        row.cells[column] = cell;
        rows.push(row);
    }
    Ok(rows)
}

fn cell_of(data: &DataRef<'_>) -> Option<Cell> {
    Some(match data {
        DataRef::Empty => return None,
        DataRef::Int(number) => Cell::Number(*number as f64),
        DataRef::Float(number) => Cell::Number(*number),
        DataRef::String(text) => Cell::Text(text.clone()),
        DataRef::SharedString(text) => Cell::Text((*text).to_owned()),
        DataRef::Bool(flag) => Cell::Text(flag.to_string()),
        DataRef::Error(error) => Cell::Unusable(UnusableCell::FormulaError { code: error.to_string() }),
        _ => Cell::Unusable(UnusableCell::Date),
    })
}
