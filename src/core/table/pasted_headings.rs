//! Tells a pasted line of headings from a line of values. Taken for values, it would shift every row by one.

use super::cell::RowReader;
use super::column::{BlockFigure, Column, ColumnId};
use super::layout::Position;
use super::refusal::{Reason, Refusal};
use super::state::Table;
use crate::core::exchange::sheets::clipboard::{
    PastedCells, PastedPlace, SheetHeading, is_same_heading, sheet_headings,
};
use crate::core::schema::types::{TextKind, Type};
use crate::core::schema::value::Value;

/// A cell of the first pasted line that is not blank.
struct FirstCell<'a> {
    across: usize,
    text: String,
    /// Where it would land as a value.
    position: Position,
    column: &'a Column,
    /// Whether the cell there holds just this, so that it may be a value whatever it looks like.
    is_held_already: bool,
}

/// What a table's columns are called, in the table and in the Workshop's sheets.
struct ColumnNames<'a> {
    table: &'a Table,
    in_sheet: Vec<SheetHeading>,
}

impl Table {
    /// Drops a first line that names the columns that it lands in, and refuses one that names others.
    pub(super) fn take_off_headings(
        &self,
        pasted: &mut PastedCells,
        row: usize,
        columns: &[usize],
    ) -> Result<(), Refusal> {
        if pasted.height() == 1 {
            return Ok(());
        }
        let in_sheet = sheet_headings(self.snapshot(), self.subject.kind, self.subject.list.as_ref());
        let names = ColumnNames { table: self, in_sheet };
        let line = self.first_line(pasted, row, columns);
        if !names.are_headings(&line, pasted) {
            return Ok(());
        }
        for cell in &line {
            let place = || self.layout().cell(cell.position);
            if !names.names_its_column(cell) {
                let reason = Reason::OtherHeading { pasted: cell.text.clone(), own: cell.column.heading.clone() };
                return Err(Refusal::at(place(), reason));
            }
            if let Some(field) = &cell.column.field {
                pasted.check_heading(cell.across, field).map_err(|error| Refusal::at(place(), error))?;
            }
        }
        pasted.drop_headings();
        Ok(())
    }

    fn first_line(&self, pasted: &PastedCells, row: usize, columns: &[usize]) -> Vec<FirstCell<'_>> {
        let reader = self.reader(row);
        let mut line = Vec::new();
        for (across, &number) in columns.iter().enumerate().take(pasted.width()) {
            let text = pasted.text(PastedPlace { row: 0, column: across }).unwrap_or_default();
            if !text.is_empty() {
                let column = &self.layout().columns[number];
                let is_held_already = holds(&reader, column, &text);
                line.push(FirstCell {
                    across,
                    text,
                    position: Position { row, column: number },
                    column,
                    is_held_already,
                });
            }
        }
        line
    }
}

fn holds(reader: &RowReader<'_>, column: &Column, text: &str) -> bool {
    match reader.value(&column.id) {
        Value::Faulty => reader.as_written(&column.id).trim() == text,
        value => value.to_plain().trim() == text,
    }
}

impl ColumnNames<'_> {
    /// One cell that names its own column is enough. Names of other columns count only if the line has nothing else,
    /// since an item may well be called Key.
    fn are_headings(&self, line: &[FirstCell<'_>], pasted: &PastedCells) -> bool {
        let new: Vec<_> = line.iter().filter(|cell| !cell.is_held_already && !self.is_a_choice(cell, pasted)).collect();
        if new.iter().any(|cell| self.names_its_column(cell)) {
            return true;
        }
        !new.is_empty() && line.iter().all(|cell| self.names_any_column(&cell.text))
    }

    /// Whether it is one of the choices of its column, or the key of something that the column can name.
    fn is_a_choice(&self, cell: &FirstCell<'_>, pasted: &PastedCells) -> bool {
        let Some(field) = &cell.column.field else { return false };
        if cell.text == cell.column.heading {
            return false;
        }
        match field.ty {
            Type::Variant(_) => {
                pasted.new_value(PastedPlace { row: 0, column: cell.across }, field, &Value::Absent).is_ok()
            }
            Type::Text(TextKind::Reference(kind)) => {
                self.table.snapshot().definitions(kind).find(&cell.text, None).is_some()
            }
            _ => false,
        }
    }

    /// A field's bare name serves unless it is another column's heading.
    fn names_its_column(&self, cell: &FirstCell<'_>) -> bool {
        let is_taken = || self.table.all_columns().iter().any(|other| self.is_heading_of(other, &cell.text));
        self.is_heading_of(cell.column, &cell.text) || (is_bare_name_of(cell.column, &cell.text) && !is_taken())
    }

    fn names_any_column(&self, text: &str) -> bool {
        let is_named = |column: &Column| match column.id {
            // Without its unit, `Copper` is far more likely a name than a heading.
            ColumnId::OfBlock(BlockFigure::Metal(_)) => column.heading == text,
            _ => is_same_heading(&column.heading, text) || is_bare_name_of(column, text),
        };
        self.table.all_columns().iter().any(is_named)
            || self.in_sheet.iter().any(|own| is_same_heading(&own.name, text))
    }

    fn is_heading_of(&self, column: &Column, text: &str) -> bool {
        let is_of_column = |own: &&SheetHeading| own.field.is_some() && own.field.as_ref() == column.id.field_path();
        let in_sheet = self.in_sheet.iter().find(is_of_column);
        is_same_heading(&column.heading, text) || in_sheet.is_some_and(|own| is_same_heading(&own.name, text))
    }
}

fn is_bare_name_of(column: &Column, text: &str) -> bool {
    column.field.as_ref().is_some_and(|field| is_same_heading(&field.name, text))
}
