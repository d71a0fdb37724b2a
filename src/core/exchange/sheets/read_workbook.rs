//! Finds the tables in an .xlsx workbook, within limits that a small but hostile file cannot get around.

use std::collections::HashMap;
use std::io::{self, Cursor, Read};
use std::sync::Arc;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Style, Xlsx};
use zip::ZipArchive;

use super::cell::Cell;
use super::error::{SheetFileError, UnusableCell};
use super::find::sheets_in;
use super::grid::{Grid, GridFormat, MAX_CELLS, MAX_COLUMNS, SheetRow};
use super::passed_over::PassedOver;
use super::sheet::SheetSet;
use super::table::SheetTable;
use super::units::is_measure;
use super::workbook_layout::{MergedRange, WorkbookLayout};
use crate::core::exchange::error::ImportError;

const MAX_UNPACKED_MEBIBYTES: u64 = 256;
const MAX_UNPACKED_BYTES: u64 = MAX_UNPACKED_MEBIBYTES << 20;

/// The set has at least one sheet.
pub(in crate::core::exchange) fn read(bytes: &[u8], tables: &[Arc<SheetTable>]) -> Result<SheetSet, ImportError> {
    check_unpacked_size(bytes)?;
    let workbook = Xlsx::new(Cursor::new(bytes)).map_err(SheetFileError::damaged)?;
    let mut worksheets = workbook.sheets_metadata().to_vec();
    worksheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
    let mut reader = WorkbookReader { workbook, layout: WorkbookLayout::read(bytes)?, budget: CellBudget::default() };

    let mut set = SheetSet::default();
    for worksheet in worksheets {
        if worksheet.visible != SheetVisible::Visible {
            set.passed_over.push(PassedOver::HiddenSheet { sheet: worksheet.name.into() });
            continue;
        }
        let grid = reader.read_grid(&worksheet.name)?;
        if !grid.rows.is_empty() {
            set.extend(sheets_in(grid, tables)?);
        }
    }
    Ok(set.unless_empty()?)
}

/// The sizes that an archive declares can lie, so they are measured.
fn check_unpacked_size(bytes: &[u8]) -> Result<(), SheetFileError> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(SheetFileError::damaged)?;
    let mut room = MAX_UNPACKED_BYTES;
    for index in 0..archive.len() {
        let member = archive.by_index(index).map_err(SheetFileError::damaged)?;
        let size = io::copy(&mut member.take(room + 1), &mut io::sink()).map_err(SheetFileError::damaged)?;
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
    /// The blank cells that must be made to the left of `cell` count too.
    fn put(&mut self, cell: Cell, row: &mut SheetRow, column: usize) -> Result<(), SheetFileError> {
        let width = row.cells.len().max(column + 1);
        self.spend(&cell, width - row.cells.len())?;
        row.cells.resize(width, Cell::BLANK.clone());
        row.cells[column] = cell;
        Ok(())
    }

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

struct WorkbookReader<'a> {
    workbook: Xlsx<Cursor<&'a [u8]>>,
    layout: WorkbookLayout<'a>,
    budget: CellBudget,
}

impl WorkbookReader<'_> {
    fn read_grid(&mut self, name: &str) -> Result<Grid, SheetFileError> {
        let mut rows = self.read_rows(name)?;
        rows.sort_by_key(|row| row.number);
        let layout = self.layout.of_sheet(name)?;
        for range in &layout.merged {
            self.fill(range, &mut rows)?;
        }
        for row in &mut rows {
            row.is_hidden = layout.hidden_rows.contains(&row.number);
        }
        Ok(Grid { hidden_columns: layout.hidden_columns, ..Grid::new(name, GridFormat::Workbook, rows) })
    }

    fn read_rows(&mut self, name: &str) -> Result<Vec<SheetRow>, SheetFileError> {
        let suffixes = self.find_suffixes(name)?;
        let mut reader = self.workbook.worksheet_cells_reader(name).map_err(SheetFileError::damaged)?;
        let mut rows: Vec<SheetRow> = Vec::new();
        while let Some(stored) = reader.next_cell_with_formula_metadata().map_err(SheetFileError::damaged)? {
            let cell = match cell_of(&stored.value) {
                None if stored.formula.is_some() => Cell::Unusable(UnusableCell::UnsavedFormula),
                None => continue,
                Some(cell) if stored.formula.is_some() && self.layout.awaits_calculation && is_placeholder(&cell) => {
                    Cell::Unusable(UnusableCell::UnsavedFormula)
                }
                Some(Cell::Number(number)) => match suffixes.get(&stored.pos) {
                    Some(Suffix::Percent) => Cell::percentage(number),
                    Some(Suffix::Unit(unit)) => Cell::Measured { number, unit: unit.clone() },
                    None => Cell::Number(number),
                },
                Some(cell) => cell,
            };
            let (row_index, column) = stored.pos;
            let number = u64::from(row_index) + 1;
            let row_so_far = rows.pop_if(|last| last.number == number);
            let mut row = row_so_far.unwrap_or(SheetRow::new(number, Vec::new()));
            self.budget.put(cell, &mut row, column as usize)?;
            rows.push(row);
        }
        Ok(rows)
    }

    /// What the cells' formats show with their numbers, by place. The reader gives formats or formulas, but not both.
    fn find_suffixes(&mut self, name: &str) -> Result<HashMap<(u32, u32), Suffix>, SheetFileError> {
        let mut reader = self.workbook.worksheet_cells_reader(name).map_err(SheetFileError::damaged)?;
        let by_style: Vec<_> = reader.styles().iter().map(Suffix::of).collect();
        let mut by_place = HashMap::new();
        if by_style.iter().all(Option::is_none) {
            return Ok(by_place);
        }
        while let Some((row, column, style)) = reader.next_style_id().map_err(SheetFileError::damaged)? {
            if let Some(Some(suffix)) = by_style.get(style) {
                self.budget.spend(Cell::BLANK, 1)?;
                by_place.insert((row, column), suffix.clone());
            }
        }
        Ok(by_place)
    }

    /// Gives the value of a merged cell to each row that it reaches, unless that row has nothing of its own.
    fn fill(&mut self, range: &MergedRange, rows: &mut [SheetRow]) -> Result<(), SheetFileError> {
        let first_column = *range.columns.start();
        let last_column = (*range.columns.end()).min(MAX_COLUMNS - 1);
        let first = rows.partition_point(|row| row.number < *range.rows.start());
        let top_row = rows.get(first).filter(|row| row.number == *range.rows.start());
        let shown = top_row.and_then(|row| row.cells.get(first_column)).unwrap_or(Cell::BLANK).clone();
        for row in rows[first..].iter_mut().take_while(|row| range.rows.contains(&row.number)) {
            // Ranges that overlap would otherwise be filled again and again, at no cost.
            self.budget.spend(Cell::BLANK, 1 + last_column.saturating_sub(first_column))?;
            for column in first_column..=last_column {
                let cell = if column == first_column { shown.clone() } else { Cell::MergedWithLeft };
                self.budget.put(cell, row, column)?;
            }
        }
        Ok(())
    }
}

/// What a library saves as the value of a formula that it cannot work out.
fn is_placeholder(cell: &Cell) -> bool {
    cell.is_blank() || *cell == Cell::Number(0.0)
}

/// What a format shows with a number, where that changes the number's meaning.
#[derive(Clone)]
enum Suffix {
    Percent,
    Unit(Arc<str>),
}

impl Suffix {
    fn of(style: &Style) -> Option<Self> {
        // A percent sign is mere text if it is in quotes or after a backslash.
        let code = style.number_format.as_ref()?.format_code.replace("\\%", "");
        if code.split('"').step_by(2).any(|unquoted| unquoted.contains('%')) {
            return Some(Self::Percent);
        }
        let mut quoted_texts = code.split('"').skip(1).step_by(2).map(str::trim);
        quoted_texts.find(|text| is_measure(text)).map(|unit| Self::Unit(unit.into()))
    }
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
