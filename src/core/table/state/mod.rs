//! One table as the designer has set it up: its filter, its order, its columns and its selection.

mod awaited_row;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use self::awaited_row::AwaitedRow;
use super::cell::RowReader;
use super::column::{Column, ColumnId, columns_of};
use super::layout::{Layout, Position, Row, with_arrivals};
use super::selection::{Reach, Selecting, Selection};
use super::sorting::{Sort, sorted};
use super::subject::{RowPlace, Subject};
use crate::core::edit::identity::handles::{Handle, Handles};
use crate::core::index::sources::Sources;
use crate::core::matter::composition::Grade;
use crate::core::query::filter::Filter;
use crate::core::snapshot::Snapshot;

/// What a table is brought up to date with.
#[derive(Clone, Copy)]
pub(crate) struct TableInputs<'a> {
    pub snapshot: &'a Arc<Snapshot>,
    pub handles: &'a Handles,
    pub filter: &'a Filter,
    /// The filter as it is typed. It is applied afresh when this changes.
    pub filter_text: &'a str,
    /// Whether `filter` lacks a word of that text, which is bad or unfinished.
    pub ignores_a_word: bool,
    /// While a cell is typed in, no row is looked for that has newly come to match.
    pub is_typing: bool,
}

/// What is still to be done about the rows, the least first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Due {
    Nothing,
    Arrivals,
    Arrangement,
}

/// An edit never moves a row or hides it. The filter and the order are applied when the designer asks for them.
pub(crate) struct Table {
    pub subject: Subject,
    snapshot: Arc<Snapshot>,
    all_columns: Vec<Column>,
    /// The columns that the designer has shown or hidden.
    choices: FxHashMap<ColumnId, bool>,
    filter_text: String,
    ignores_a_word: bool,
    sort: Option<Sort>,
    grade: Grade,
    layout: Layout,
    selection: Selection,
    due: Due,
    /// Whether it has let go of its snapshot, so that its rows stand for nothing until it is updated.
    is_resting: bool,
    /// A row that is being added to a list.
    awaited_row: Option<AwaitedRow>,
    is_out_of_order: bool,
    /// It changes whenever what a cell at some position holds may have.
    layout_version: u64,
    selection_version: u64,
}

/// Tells whether anything that follows from the selection must be worked out again.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct TableVersion {
    pub layout: u64,
    pub selection: u64,
}

impl Table {
    /// It has no rows until it is updated.
    pub fn new(subject: Subject, snapshot: &Arc<Snapshot>) -> Self {
        let mut table = Self {
            all_columns: columns_of(snapshot, &subject),
            subject,
            snapshot: snapshot.clone(),
            choices: FxHashMap::default(),
            filter_text: String::new(),
            ignores_a_word: false,
            sort: None,
            grade: Grade::HALF,
            layout: Layout::default(),
            selection: Selection::default(),
            due: Due::Arrangement,
            is_resting: false,
            awaited_row: None,
            is_out_of_order: false,
            layout_version: 0,
            selection_version: 0,
        };
        table.lay_out_columns();
        table
    }

    /// Says whether the rows were arranged afresh. It costs nothing while nothing has changed.
    pub fn update(&mut self, inputs: TableInputs<'_>) -> bool {
        let cursor_before = self.cursor();
        let version_before = self.layout_version;
        let mut added_row = None;
        if !Arc::ptr_eq(&self.snapshot, inputs.snapshot) {
            self.is_resting = false;
            self.snapshot = inputs.snapshot.clone();
            self.all_columns = columns_of(&self.snapshot, &self.subject);
            self.lay_out_columns();
            self.layout.set_rows(self.layout.rows_found_again(self.subject.locator(inputs.handles)));
            added_row = self.take_in_awaited_row(inputs.handles);
            self.due = self.due.max(Due::Arrivals);
        }
        if self.filter_text != inputs.filter_text || self.ignores_a_word != inputs.ignores_a_word {
            self.ignores_a_word = inputs.ignores_a_word;
            inputs.filter_text.clone_into(&mut self.filter_text);
            self.due = Due::Arrangement;
        }
        let is_arranged_afresh = self.due == Due::Arrangement;
        if is_arranged_afresh || (self.due == Due::Arrivals && !inputs.is_typing) {
            self.arrange(inputs);
        }
        if self.layout_version != version_before || self.selection.cursor.is_none() {
            self.keep_cursor_in_sight(cursor_before, is_arranged_afresh);
        }
        if let Some(row) = added_row.and_then(|spot| self.layout.row_number(&spot)) {
            // The first column only names the row's definition.
            let column = 1.min(self.layout.columns.len() - 1);
            self.select(Selecting::Only(Reach::Cell(Position { row, column })));
        }
        is_arranged_afresh
    }

    /// Lets go of a snapshot that is no longer the `current` one. The rows and the selection are found again later.
    pub fn rest_if_behind(&mut self, current: &Arc<Snapshot>) {
        if !self.is_resting && !Arc::ptr_eq(&self.snapshot, current) {
            self.snapshot = Arc::new(Snapshot::unchecked(Sources::default(), None));
            self.is_resting = true;
        }
    }

    pub(super) fn is_resting(&self) -> bool {
        self.is_resting
    }

    pub(super) fn ignores_a_word(&self) -> bool {
        self.ignores_a_word
    }

    fn arrange(&mut self, inputs: TableInputs<'_>) {
        let mut fresh = self.matching(inputs.filter);
        if let Some(sort) = &self.sort
            && let Some(column) = self.all_columns.iter().find(|column| column.id == sort.column)
        {
            fresh = sorted(fresh, column, sort.is_descending, |place| self.reader_at(place));
        }
        let is_plain = self.sort.is_none() && self.filter_text.trim().is_empty();
        let places = match self.due {
            Due::Arrivals if !is_plain => {
                with_arrivals(self.layout.rows().iter().map(|row| row.place).collect(), &fresh)
            }
            _ => fresh.clone(),
        };
        self.is_out_of_order = places != fresh;
        let row = |place| Row { spot: self.subject.spot(inputs.handles, place), place };
        self.layout.set_rows(places.into_iter().map(row).collect());
        self.layout_version += 1;
        self.due = Due::Nothing;
    }

    /// In the order of the files.
    fn matching(&self, filter: &Filter) -> Vec<RowPlace> {
        match &self.subject.list {
            Some(list) => {
                let rows = filter.rows(&self.snapshot, list).into_iter();
                rows.map(|(at, row)| RowPlace { at, list_row: Some(row) }).collect()
            }
            None => filter.definitions(&self.snapshot).into_iter().map(|at| RowPlace { at, list_row: None }).collect(),
        }
    }

    /// A cursor whose row has gone moves to another selected row, or else to a neighbour. The selection does not
    /// follow it there, and rows that come back are selected still.
    fn keep_cursor_in_sight(&mut self, before: Option<Position>, is_arranged_afresh: bool) {
        let Some(last_row) = self.layout.rows().len().checked_sub(1) else { return };
        let Some(cursor) = &self.selection.cursor else {
            return self.select(Selecting::Only(Reach::Cell(Position { row: 0, column: 0 })));
        };
        let before = before.unwrap_or(Position { row: 0, column: 0 });
        let neighbour = if is_arranged_afresh { 0 } else { before.row.min(last_row) };
        let first_selected =
            || self.layout.rows().iter().position(|row| self.selection.holds(&row.spot, &cursor.column));
        let row = self.layout.row_number(&cursor.row).or_else(first_selected).unwrap_or(neighbour);
        let column = self.layout.column_number(&cursor.column).unwrap_or(0);
        self.selection.cursor = Some(self.layout.cell(Position { row, column }));
    }

    fn lay_out_columns(&mut self) {
        let is_shown = |(number, column): &(usize, &Column)| {
            *number == 0 || self.choices.get(&column.id).copied().unwrap_or(column.is_usual)
        };
        self.layout.columns =
            self.all_columns.iter().enumerate().filter(is_shown).map(|(_, shown)| shown.clone()).collect();
        self.layout_version += 1;
    }

    pub fn snapshot(&self) -> &Arc<Snapshot> {
        &self.snapshot
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub fn version(&self) -> TableVersion {
        TableVersion { layout: self.layout_version, selection: self.selection_version }
    }

    fn reader_at(&self, place: RowPlace) -> RowReader<'_> {
        RowReader::new(&self.snapshot, &self.subject, place, self.grade)
    }

    pub fn reader(&self, row: usize) -> RowReader<'_> {
        self.reader_at(self.layout.rows()[row].place)
    }

    pub fn all_columns(&self) -> &[Column] {
        &self.all_columns
    }

    /// The first column is always shown.
    pub fn show_column(&mut self, column: &ColumnId, is_shown: bool) {
        let cursor_before = self.cursor();
        self.choices.insert(column.clone(), is_shown);
        self.lay_out_columns();
        self.keep_cursor_in_sight(cursor_before, false);
    }

    pub fn sort(&self) -> Option<&Sort> {
        self.sort.as_ref()
    }

    /// Sorts upwards, then downwards, and then goes back to the order of the files.
    pub fn sort_by(&mut self, column: &ColumnId) {
        self.sort = match &self.sort {
            Some(sort) if sort.column == *column && sort.is_descending => None,
            Some(sort) if sort.column == *column => Some(Sort { column: column.clone(), is_descending: true }),
            _ => Some(Sort { column: column.clone(), is_descending: false }),
        };
        self.arrange_again();
    }

    /// Whether edits have left a row out of order, or on show although it no longer matches.
    pub fn is_out_of_order(&self) -> bool {
        self.is_out_of_order
    }

    pub fn arrange_again(&mut self) {
        self.due = Due::Arrangement;
    }

    pub fn grade(&self) -> Grade {
        self.grade
    }

    pub fn set_grade(&mut self, grade: Grade) {
        self.grade = grade;
        self.layout_version += 1;
        if self.sort.as_ref().is_some_and(|sort| matches!(sort.column, ColumnId::OfBlock(_))) {
            self.arrange_again();
        }
    }

    /// `None` while there are no rows.
    pub fn cursor(&self) -> Option<Position> {
        self.layout.position(self.selection.cursor.as_ref()?)
    }

    pub fn far_corner(&self) -> Option<Position> {
        self.layout.position(self.selection.far_corner.as_ref()?)
    }

    pub fn select(&mut self, selecting: Selecting) {
        if !self.layout.rows().is_empty() {
            self.selection.change(&self.layout, selecting);
            self.selection_version += 1;
        }
    }

    /// Puts the cursor in the first row of a definition, and says whether it has one on show.
    pub fn go_to(&mut self, definition: Handle) -> bool {
        let Some(row) = self.layout.rows().iter().position(|row| row.spot.definition == definition) else {
            return false;
        };
        let column = self.cursor().map_or(0, |cursor| cursor.column);
        self.select(Selecting::Only(Reach::Cell(Position { row, column })));
        true
    }

    pub fn is_selected(&self, position: Position) -> bool {
        self.selection.holds(&self.layout.rows()[position.row].spot, &self.layout.columns[position.column].id)
    }

    /// The selected cells that are on show, row by row. If there are none, the cursor's cell stands in for them.
    pub(super) fn selected(&self) -> Vec<SelectedRow> {
        let mut selected = Vec::new();
        for number in self.selection.rows_in(&self.layout) {
            let row = &self.layout.rows()[number];
            let columns = self.selection.columns_in(&self.layout, &row.spot);
            if !columns.is_empty() {
                selected.push(SelectedRow { number, columns, is_whole: self.selection.holds_as_a_whole(&row.spot) });
            }
        }
        if selected.is_empty()
            && let Some(cursor) = self.cursor()
        {
            selected.push(SelectedRow { number: cursor.row, columns: vec![cursor.column], is_whole: false });
        }
        selected
    }
}

pub(super) struct SelectedRow {
    pub number: usize,
    /// Their numbers, from left to right.
    pub columns: Vec<usize>,
    pub is_whole: bool,
}
