//! A table's columns and rows as the grid takes them.

use std::collections::{HashMap, HashSet};

use eframe::egui::Id;

use crate::app::kit::{self, CellControl, GridCell, GridColumn, GridContent, GridPlace, GridRow, SortMark};
use crate::app::widgets::links::tone_of;
use crate::core::index::issue::Issue;
use crate::core::schema::identity::DefinitionRef;
use crate::core::schema::types::{TextKind, Type};
use crate::core::schema::value::Value;
use crate::core::table::cell::{Origin, RowReader};
use crate::core::table::column::{Column, ColumnId};
use crate::core::table::layout::Position;
use crate::core::table::state::Table;
use crate::core::text::phrase::printable;
use crate::core::words::issue::IssueWords;

const MASS_DECIMALS: usize = 2;
const MOST_ISSUES_ON_HOVER: usize = 4;
/// Several screens of them, so that memory does not grow with the scrolling.
const MOST_ROWS_KEPT: usize = 1000;

pub(super) fn place_of(Position { row, column }: Position) -> GridPlace {
    GridPlace { row, column }
}

pub(super) fn position_of(GridPlace { row, column }: GridPlace) -> Position {
    Position { row, column }
}

pub(super) fn grid_columns(table: &Table) -> Vec<GridColumn> {
    let grid_column = |column: &Column| GridColumn {
        id: Id::unique(&column.id),
        heading: printable(&column.heading).into_owned(),
        help: column.help.clone(),
        is_numeric: column.is_numeric,
        sort: match table.sort() {
            Some(sort) if sort.column == column.id && sort.is_descending => Some(SortMark::Descending),
            Some(sort) if sort.column == column.id => Some(SortMark::Ascending),
            _ => None,
        },
    };
    table.layout().columns.iter().map(grid_column).collect()
}

/// The rows that have been in sight since the layout last changed, by their numbers.
pub(super) type KnownRows = HashMap<usize, GridRow>;

pub(super) struct Content<'a> {
    pub table: &'a Table,
    pub known: &'a mut KnownRows,
    pub edited: &'a HashSet<DefinitionRef>,
}

impl GridContent for Content<'_> {
    fn row(&mut self, row: usize) -> &GridRow {
        if self.known.len() > MOST_ROWS_KEPT {
            self.known.clear();
        }
        let known = self.known.entry(row).or_insert_with(|| grid_row(self.table, row));
        // A save changes this, and nothing else.
        known.is_unsaved = self.edited.contains(&self.table.layout().rows()[row].place.at);
        known
    }

    fn is_selected(&self, place: GridPlace) -> bool {
        self.table.is_selected(position_of(place))
    }
}

fn grid_row(table: &Table, row: usize) -> GridRow {
    let reader = table.reader(row);
    let mut cells = Vec::new();
    for (number, column) in table.layout().columns.iter().enumerate() {
        // The frozen cell tells of the whole row, since the others may be out of sight.
        let issues = if number == 0 { reader.issues() } else { reader.issues_in(&column.id) };
        cells.push(grid_cell(table, &reader, column, &issues));
    }
    if reader.definition().is_deprecated {
        cells[0].text.push_str(" · deprecated");
    }
    GridRow { name: reader.name(), cells, is_unsaved: false }
}

fn grid_cell(table: &Table, reader: &RowReader<'_>, column: &Column, issues: &[&Issue]) -> GridCell {
    let origin = reader.origin(&column.id);
    let value = reader.value(&column.id);
    let text = match value {
        Value::Real(kilograms) if origin == Origin::Computed => kit::amount(kilograms, MASS_DECIMALS),
        _ => printable(&reader.words(column, &value).replace(['\n', '\t'], " ")).into_owned(),
    };
    let worded = |issue: &&Issue| IssueWords::new(table.snapshot(), issue).message();
    let mut notes: Vec<_> = issues.iter().take(MOST_ISSUES_ON_HOVER).map(worded).collect();
    let is_default = origin == Origin::Default && !value.is_absent();
    if is_default {
        notes.push("This is the default. The file gives no value here.".to_owned());
    }
    let control = match column.field.as_ref().map(|field| &field.ty) {
        _ if reader.definition().is_broken() => CellControl::Plain,
        Some(Type::Bool) => CellControl::TickBox { is_ticked: value.is_true() },
        Some(Type::Variant(_) | Type::Text(TextKind::Reference(_))) => CellControl::List,
        _ => CellControl::Plain,
    };
    GridCell {
        text,
        control,
        is_faint: is_default,
        is_read_only: origin == Origin::Computed && column.id != ColumnId::Owner,
        tone: issues.iter().max_by_key(|issue| issue.severity()).map(|gravest| tone_of(gravest)),
        notes,
    }
}
