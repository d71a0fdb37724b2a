//! The order of one frame of a table: the keys, the grid, what lies over it, and then the mouse.

use std::mem;

use eframe::egui::{Sense, Ui};

use super::choices::Outcome;
use super::content::{Content, place_of};
use super::controls;
use super::page::TablePage;
use crate::app::kit::{self, GridColumn, GridEvent, GridShape, GridTarget, Tone};
use crate::app::view::View;
use crate::app::widgets::field;

impl TablePage {
    /// The table has at least one row.
    pub fn show(&mut self, ui: &mut Ui, view: &mut View<'_>) {
        self.follow_table();
        let label = format!("Table of {}", self.table.subject.title(view.snapshot).to_lowercase());
        let columns = self.columns.clone();
        if let Some(event) = self.take_key(ui, &self.shape(&label, &columns)) {
            self.handle_key(ui, view, event);
        }

        let shape = self.shape(&label, &columns);
        let mut content = Content { table: &self.table, known: &mut self.known_rows, edited: view.edited };
        let by_mouse = self.grid.show(ui, &shape, &mut content);
        self.show_editor(ui, view, &shape);
        self.show_message(ui);
        // An input that a click opens is first drawn in the next frame, or the click would take its focus away.
        for event in by_mouse {
            self.handle(ui, view, event);
        }

        let mut menu = mem::take(&mut self.menu);
        menu.show(ui, |ui| controls::context_menu(ui, view, self));
        if let Some(corner) = self.menu_wanted_at.take() {
            self.grid.take_focus(ui);
            menu.open_at(ui, corner);
        }
        if mem::take(&mut self.wants_focus) {
            self.grid.take_focus(ui);
        }
        if self.editor.is_none() && !menu.is_open() {
            self.grid.take_free_focus(ui);
        }
        self.menu = menu;
    }

    fn handle_key(&mut self, ui: &Ui, view: &mut View<'_>, event: GridEvent) {
        if let GridEvent::Select(GridTarget::Cell(place)) | GridEvent::Extend(GridTarget::Cell(place)) = event {
            self.grid.follow_key(self.table.far_corner().map(place_of), place);
        }
        self.handle(ui, view, event);
    }

    fn show_editor(&mut self, ui: &mut Ui, view: &mut View<'_>, shape: &GridShape<'_>) {
        let Some(mut editor) = self.editor.take() else { return };
        match editor.show(ui, view, &self.table, &self.grid) {
            Some(Outcome::Open) => self.editor = Some(editor),
            Some(Outcome::Left(exit)) => {
                self.grid.take_focus(ui);
                if let Some(next) = self.grid.leave(shape, exit) {
                    self.handle_key(ui, view, GridEvent::Select(GridTarget::Cell(next)));
                }
            }
            Some(Outcome::Closed) | None => {}
        }
    }

    fn shape<'a>(&self, label: &'a str, columns: &'a [GridColumn]) -> GridShape<'a> {
        GridShape {
            label,
            columns,
            row_count: self.table.layout().rows().len(),
            cursor: self.table.cursor().map(place_of),
            far_corner: self.table.far_corner().map(place_of),
        }
    }

    fn take_key(&mut self, ui: &Ui, shape: &GridShape<'_>) -> Option<GridEvent> {
        let Some(editor) = &self.editor else {
            return if self.menu.is_open() { None } else { self.grid.take_key(ui, shape) };
        };
        let next = self.grid.take_way_out(ui, shape, editor.typing(ui)?)?;
        // The draft settles at the end of the frame, since its input has lost the focus.
        self.editor = None;
        self.grid.take_focus(ui);
        Some(GridEvent::Select(GridTarget::Cell(next)))
    }

    fn show_message(&self, ui: &Ui) {
        let Some(message) = &self.message else { return };
        let Some(position) = self.table.layout().position(&message.cell) else { return };
        let Some(rect) = self.grid.cell_rect(place_of(position)) else { return };
        if ui.clip_rect().contains(rect.left_center()) {
            let cell = ui.interact(rect, ui.scope_id().with("refused cell"), Sense::hover());
            field::outline(ui, &cell, Some(Tone::Error));
            kit::problem_bubble(&cell, &message.text);
        }
    }
}
