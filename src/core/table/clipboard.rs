//! Copying a selection for a spreadsheet, and pasting from one.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::column::{Column, ColumnId};
use super::layout::Position;
use super::plan::{CellEdit, Plan, Planner};
use super::refusal::{Extent, Reason, Refusal};
use super::state::{SelectedRow, Table};
use super::targets::FieldCell;
use crate::core::edit::identity::handles::Handles;
use crate::core::exchange::sheets::clipboard::{PastedCells, PastedPlace, clipboard_text};
use crate::core::exchange::sheets::error::CellError;
use crate::core::query::names::Names;
use crate::core::schema::types::Type;
use crate::core::schema::value::Value;
use crate::core::text::phrase::counted;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Headings {
    With,
    Without,
}

/// Every cell in which one of the rows meets one of the columns. Both are numbers in the layout, in its order.
struct Area {
    rows: Vec<usize>,
    columns: Vec<usize>,
}

impl Area {
    fn around(selected: &[SelectedRow]) -> Self {
        let columns: BTreeSet<_> = selected.iter().flat_map(|row| row.columns.iter().copied()).collect();
        Self { rows: selected.iter().map(|row| row.number).collect(), columns: columns.into_iter().collect() }
    }
}

impl Table {
    /// The selected rows and columns, with no gaps between them.
    pub fn copied_text(&self, headings: Headings) -> Result<String, csv::Error> {
        let area = Area::around(&self.selected());
        let columns: Vec<_> = area.columns.iter().map(|&column| &self.layout().columns[column]).collect();
        let values_in = |&row: &usize| {
            let reader = self.reader(row);
            // One reading of the definition serves all its cells.
            reader.whole();
            let value_in = |column: &&Column| match reader.value(&column.id) {
                Value::Faulty => Value::text(&reader.as_written(&column.id)),
                value => value,
            };
            columns.iter().map(value_in).collect()
        };
        let mut rows: Vec<Vec<Value>> = area.rows.par_iter().map(values_in).collect();
        if headings == Headings::With {
            rows.insert(0, columns.iter().map(|column| Value::text(&column.heading)).collect());
        }
        clipboard_text(&rows)
    }

    /// One value goes into every selected cell. Several fill the selection if they fit it a whole number of times,
    /// and otherwise start at its first cell. What lands on a computed cell is passed over.
    pub fn paste(&self, handles: &Handles, text: &str) -> Result<Plan, Refusal> {
        let selected = self.selected();
        if selected.is_empty() {
            return Err(Reason::Gone.into());
        }
        let mut pasted = PastedCells::read(text)?;
        let landings = self.landings(&mut pasted, &selected)?;
        if self.ignores_a_word() && landings.iter().any(|landing| landing.position.row != landings[0].position.row) {
            return Err(Reason::IgnoredWord.into());
        }
        let columns = &self.layout().columns;
        if landings.iter().all(|landing| columns[landing.position.column].field.is_none()) {
            return Err(Reason::ReadOnly.into());
        }
        self.check_order(&pasted, &landings)?;
        let is_real = |column: &Column| column.field.as_ref().is_some_and(|field| matches!(field.ty, Type::Real(_)));
        let on_reals = landings.iter().filter(|landing| is_real(&columns[landing.position.column]));
        for column in on_reals.map(|landing| landing.source.column).collect::<BTreeSet<_>>() {
            pasted.learn_decimals_from(column);
        }
        let planner = Planner { snapshot: self.snapshot(), handles, subject: &self.subject };
        let names = Names::of(self.snapshot());
        let read: Vec<_> =
            landings.par_iter().map(|landing| self.edit_for(planner, &names, &pasted, landing)).collect();
        let edits: Vec<_> = read.into_iter().filter_map(Result::transpose).collect::<Result<_, _>>()?;
        planner.plan_cells(&format!("pasting {}", counted(edits.len(), "value")), &edits)
    }

    fn landings(&self, pasted: &mut PastedCells, selected: &[SelectedRow]) -> Result<Vec<Landing>, Refusal> {
        let mut area = Area::around(selected);
        let first = Position { row: area.rows[0], column: area.columns[0] };
        let fills_the_columns = area.columns.len().is_multiple_of(pasted.width());
        if !fills_the_columns {
            area.columns = (first.column..self.layout().columns.len()).take(pasted.width()).collect();
        }
        self.take_off_headings(pasted, first.row, &area.columns)?;
        let mut landings = Vec::new();
        if pasted.height() == 1 && pasted.width() == 1 {
            let source = PastedPlace { row: 0, column: 0 };
            for row in selected {
                let positions = row.columns.iter().map(|&column| Position { row: row.number, column });
                landings.extend(positions.map(|position| Landing { position, source }));
            }
            return Ok(landings);
        }
        if !area.rows.len().is_multiple_of(pasted.height()) {
            area.rows = (first.row..self.layout().rows().len()).take(pasted.height()).collect();
        }
        if area.rows.len() < pasted.height() || area.columns.len() < pasted.width() {
            let room = Extent {
                rows: self.layout().rows().len() - first.row,
                columns: self.layout().columns.len() - first.column,
            };
            let reason = Reason::DoesNotFit { pasted: Extent { rows: pasted.height(), columns: pasted.width() }, room };
            return Err(Refusal::at(self.layout().cell(first), reason));
        }
        for (down, &row) in area.rows.iter().enumerate() {
            for (across, &column) in area.columns.iter().enumerate() {
                let source = PastedPlace { row: down % pasted.height(), column: across % pasted.width() };
                landings.push(Landing { position: Position { row, column }, source });
            }
        }
        Ok(landings)
    }

    /// `None` if the cell stays as it is.
    fn edit_for(
        &self,
        planner: Planner<'_>,
        names: &Names<'_>,
        pasted: &PastedCells,
        landing: &Landing,
    ) -> Result<Option<CellEdit<'_>>, Refusal> {
        let column = &self.layout().columns[landing.position.column];
        let (ColumnId::Field(path), Some(field)) = (&column.id, &column.field) else { return Ok(None) };
        let cell = FieldCell { row: self.layout().rows()[landing.position.row].place, field: path };
        let current = planner.value(cell);
        let as_written = || self.reader(landing.position.row).as_written(&column.id);
        if current.is_faulty() && pasted.text(landing.source).is_some_and(|text| text == as_written().trim()) {
            return Ok(None);
        }
        let value = match pasted.new_value(landing.source, field, &current) {
            Ok(value) => value.map(|value| names.with_keys(&field.ty, value)).filter(|value| *value != current),
            Err(CellError::Empty) if planner.stands_for_its_record(cell) => Some(Value::Absent),
            Err(cause) => return Err(planner.refusal(cell, |place| Reason::Pasted { place, cause })),
        };
        Ok(value.map(|value| CellEdit { cell, value }))
    }
}

/// Which pasted cell goes where.
pub(super) struct Landing {
    pub position: Position,
    pub source: PastedPlace,
}
