//! What the window keeps of one table.

use std::sync::Arc;

use eframe::egui::{Id, Pos2};

use super::content::{KnownRows, grid_columns, place_of};
use super::controls::Summary;
use super::editor::Editor;
use crate::app::kit::{CellGrid, ContextMenu, GridColumn};
use crate::app::view::View;
use crate::core::edit::identity::handles::Handle;
use crate::core::schema::identity::DefinitionRef;
use crate::core::snapshot::Snapshot;
use crate::core::table::column::CellId;
use crate::core::table::state::{Table, TableInputs, TableVersion};
use crate::core::table::subject::Subject;

/// Why nothing was changed. It is shown at its cell until the table or the selection changes.
pub(super) struct CellMessage {
    pub cell: CellId,
    pub text: String,
}

pub(super) struct TablePage {
    pub table: Table,
    pub grid: CellGrid,
    pub summary: Summary,
    pub editor: Option<Editor>,
    pub message: Option<CellMessage>,
    pub menu: ContextMenu,
    pub menu_wanted_at: Option<Pos2>,
    /// Whether the keys are still to be given to the grid, so that a new row can be filled in at once.
    pub wants_focus: bool,
    pub columns: Arc<[GridColumn]>,
    pub known_rows: KnownRows,
    /// What the summary, the columns and the known rows were made for.
    version: Option<TableVersion>,
}

impl TablePage {
    pub fn new(subject: Subject, snapshot: &Arc<Snapshot>) -> Self {
        Self {
            grid: CellGrid::new(Id::unique(("table", &subject))),
            table: Table::new(subject, snapshot),
            summary: Summary::default(),
            editor: None,
            message: None,
            menu: ContextMenu::default(),
            menu_wanted_at: None,
            wants_focus: false,
            columns: Arc::default(),
            known_rows: KnownRows::default(),
            version: None,
        }
    }

    pub fn update(&mut self, inputs: TableInputs<'_>) {
        let cursor_before = self.table.cursor();
        let selection_before = self.table.version().selection;
        let is_arranged_afresh = self.table.update(inputs);
        if is_arranged_afresh {
            self.grid.scroll_to_top();
        } else if let (Some(before), Some(now)) = (cursor_before, self.table.cursor()) {
            self.grid.follow_row(before.row, now.row);
        }
        let is_cursor_back = cursor_before.is_none() && !is_arranged_afresh;
        if (is_cursor_back || self.table.version().selection != selection_before)
            && let Some(cursor) = self.table.cursor()
        {
            self.grid.jump_to(place_of(cursor));
        }
        self.follow_table();
    }

    /// Brings all that is kept about the table in step with it.
    pub fn follow_table(&mut self) {
        let version = self.table.version();
        let before = self.version.replace(version);
        if before == Some(version) {
            return;
        }
        self.summary = Summary::of(&self.table);
        self.message = None;
        if before.is_none_or(|before| before.layout != version.layout) {
            self.columns = grid_columns(&self.table).into();
            self.known_rows.clear();
        }
    }

    pub fn go_to(&mut self, definition: Handle) {
        if self.table.go_to(definition)
            && let Some(cursor) = self.table.cursor()
        {
            self.grid.jump_to(place_of(cursor));
        }
    }

    /// As in the form, the row is written at once, and marked until it is filled in.
    pub fn add_row_to(&mut self, view: &mut View<'_>, at: DefinitionRef) {
        if let Some(intent) = self.table.add_row_to(view.handles, at) {
            view.edit(intent);
            self.wants_focus = true;
        }
    }

    pub fn add_row_at_cursor(&mut self, view: &mut View<'_>) {
        if let Some(cursor) = self.table.cursor() {
            self.add_row_to(view, self.table.layout().rows()[cursor.row].place.at);
        }
    }

    pub fn open_in_form(&self, view: &mut View<'_>) {
        if let Some(cursor) = self.table.cursor() {
            view.reveal(self.table.layout().rows()[cursor.row].place.at);
        }
    }
}
