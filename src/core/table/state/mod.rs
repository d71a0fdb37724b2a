//! One table as the designer has set it up: its filter, its order, its columns and its selection.

mod awaited_row;
mod cursor;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use self::awaited_row::AwaitedRow;
use self::cursor::AwaitedSequel;
pub(super) use self::cursor::SelectedRow;
use super::cell::RowReader;
use super::column::{Column, ColumnId, columns_of};
use super::layout::{Layout, Position, Row, with_arrivals};
use super::selection::{Reach, Selecting, Selection};
use super::sorting::{Sort, sorted};
use super::subject::{RowPlace, Subject};
use crate::core::edit::identity::handles::Handles;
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
    /// One that the designer has asked for. Only that may take the cursor out of a row that it hides.
    ArrangementByHand,
}

/// How much of a filter's text counts. That can change with the catalogs, as when a field is renamed.
#[derive(Default, PartialEq)]
struct FilterReading {
    word_count: usize,
    ignores_a_word: bool,
}

/// An edit never moves a row or hides it. The filter and the order are applied when the designer asks for them.
pub(crate) struct Table {
    pub subject: Subject,
    snapshot: Arc<Snapshot>,
    all_columns: Vec<Column>,
    /// The columns that the designer has shown or hidden.
    choices: FxHashMap<ColumnId, bool>,
    filter_text: String,
    filter_reading: FilterReading,
    sort: Option<Sort>,
    grade: Grade,
    layout: Layout,
    selection: Selection,
    due: Due,
    /// Whether it has let go of its snapshot, so that its rows stand for nothing until it is updated.
    is_resting: bool,
    /// A row that is being added to a list.
    awaited_row: Option<AwaitedRow>,
    sequel: Option<AwaitedSequel>,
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
            filter_reading: FilterReading::default(),
            sort: None,
            grade: Grade::HALF,
            layout: Layout::default(),
            selection: Selection::default(),
            due: Due::Arrangement,
            is_resting: false,
            awaited_row: None,
            sequel: None,
            is_out_of_order: false,
            layout_version: 0,
            selection_version: 0,
        };
        table.lay_out_columns();
        table
    }

    /// Says whether the designer had the rows arranged afresh. It costs nothing while nothing has changed.
    pub fn update(&mut self, inputs: TableInputs<'_>) -> bool {
        let cursor_before = self.cursor();
        let is_new_snapshot = !Arc::ptr_eq(&self.snapshot, inputs.snapshot);
        let reading = FilterReading { word_count: inputs.filter.word_count(), ignores_a_word: inputs.ignores_a_word };
        if self.filter_text != inputs.filter_text {
            inputs.filter_text.clone_into(&mut self.filter_text);
            self.due = Due::ArrangementByHand;
        } else if self.filter_reading != reading {
            // In the same catalogs, only entering or leaving its box changes what a filter means.
            self.due = self.due.max(if is_new_snapshot { Due::Arrangement } else { Due::ArrangementByHand });
        }
        self.filter_reading = reading;
        let mut added_row = None;
        if is_new_snapshot {
            self.take_snapshot(inputs);
            added_row = self.take_in_awaited_row(inputs.handles);
        }
        let is_by_hand = self.due == Due::ArrangementByHand;
        if self.due > Due::Arrivals || (self.due == Due::Arrivals && !inputs.is_typing) {
            self.arrange(inputs);
        }
        if self.selection.cursor.is_none() {
            self.select(Selecting::Only(Reach::Cell(Position { row: 0, column: 0 })));
        } else if is_by_hand {
            self.bring_cursor_to_a_row();
        }
        self.carry_out_sequel(inputs.handles, cursor_before);
        if let Some(row) = added_row.and_then(|spot| self.layout.row_number(&spot)) {
            // The first column only names the row's definition.
            let column = 1.min(self.layout.columns.len() - 1);
            self.select(Selecting::Only(Reach::Cell(Position { row, column })));
        }
        is_by_hand
    }

    fn take_snapshot(&mut self, inputs: TableInputs<'_>) {
        let could_sort = self.sorting_column().is_some();
        self.is_resting = false;
        self.snapshot = inputs.snapshot.clone();
        self.all_columns = columns_of(&self.snapshot, &self.subject);
        self.lay_out_columns();
        let rows = self.layout.rows_found_again(self.subject.locator(inputs.handles));
        self.layout.set_rows(if self.is_declared() { rows } else { Vec::new() });
        let is_sort_back = !could_sort && self.sorting_column().is_some();
        self.due = self.due.max(if is_sort_back { Due::Arrangement } else { Due::Arrivals });
    }

    /// The table of an own list has no rows while that list is not declared, but it keeps how it is set up.
    pub fn is_declared(&self) -> bool {
        self.subject.schema(&self.snapshot).is_some()
    }

    fn sorting_column(&self) -> Option<&Column> {
        let sort = self.sort.as_ref()?;
        self.all_columns.iter().find(|column| column.id == sort.column)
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
        self.filter_reading.ignores_a_word
    }

    fn arrange(&mut self, inputs: TableInputs<'_>) {
        let mut fresh = self.matching(inputs.filter);
        if let Some(sort) = &self.sort
            && let Some(column) = self.sorting_column()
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
            Some(_) if !self.is_declared() => Vec::new(),
            Some(list) => {
                let rows = filter.rows(&self.snapshot, list).into_iter();
                rows.map(|(at, row)| RowPlace { at, list_row: Some(row) }).collect()
            }
            None => filter.definitions(&self.snapshot).into_iter().map(|at| RowPlace { at, list_row: None }).collect(),
        }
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
        self.choices.insert(column.clone(), is_shown);
        self.lay_out_columns();
        if let Some(cursor) = &mut self.selection.cursor
            && cursor.column == *column
            && !is_shown
        {
            cursor.column = self.layout.columns[0].id.clone();
        }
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
        self.due = Due::ArrangementByHand;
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
}
