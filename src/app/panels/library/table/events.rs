//! What the keys and the mouse do to a table.

use eframe::egui::{Ui, ViewportCommand};

use super::content::{place_of, position_of};
use super::editor::Editor;
use super::page::{CellMessage, TablePage};
use crate::app::actions::Action;
use crate::app::command::Command;
use crate::app::kit::{CellTyping, GridEvent, GridTarget, Tone};
use crate::app::refusal;
use crate::app::view::View;
use crate::core::schema::value::Value;
use crate::core::table::clipboard::Headings;
use crate::core::table::operation::Operation;
use crate::core::table::plan::Plan;
use crate::core::table::refusal::Refusal;
use crate::core::table::selection::{Reach, Selecting};

fn reach_of(target: GridTarget) -> Reach {
    match target {
        GridTarget::Cell(place) => Reach::Cell(position_of(place)),
        GridTarget::Row(row) => Reach::Row(row),
        GridTarget::Column(column) => Reach::Column(column),
    }
}

impl TablePage {
    pub fn handle(&mut self, ui: &Ui, view: &mut View<'_>, event: GridEvent) {
        self.message = None;
        match event {
            GridEvent::Select(target) => self.table.select(Selecting::Only(reach_of(target))),
            GridEvent::Extend(target) => self.table.select(Selecting::UpTo(reach_of(target))),
            GridEvent::Toggle(target) => self.table.select(Selecting::Toggle(reach_of(target))),
            GridEvent::SelectAll => self.table.select(Selecting::All),
            GridEvent::SelectRows => self.table.select(Selecting::WholeRows),
            GridEvent::SelectColumns => self.table.select(Selecting::WholeColumns),
            GridEvent::Edit => self.edit(ui, view, CellTyping::Within),
            GridEvent::TypeOver => self.edit(ui, view, CellTyping::Over),
            GridEvent::Clear if self.summary.are_whole_rows => view.send(Command::Do(Action::Delete)),
            GridEvent::Clear => self.clear(view),
            GridEvent::Copy => {
                self.copy(ui, view, Headings::Without);
            }
            GridEvent::Cut => self.cut(ui, view),
            GridEvent::Paste(text) => self.carry_out(view, self.table.paste(view.handles, &text)),
            GridEvent::Sort { column } => {
                let column = self.table.layout().columns[column].id.clone();
                self.table.sort_by(&column);
            }
            GridEvent::Menu { corner } => self.menu_wanted_at = Some(corner),
        }
        self.follow_table();
        ui.ctx().request_repaint();
    }

    fn edit(&mut self, ui: &Ui, view: &mut View<'_>, typing: CellTyping) {
        let Some(cursor) = self.table.cursor() else { return };
        self.grid.reveal(place_of(cursor));
        self.editor = Editor::open(ui, view, &self.table, cursor, typing);
    }

    /// Says whether it did.
    pub fn copy(&self, ui: &Ui, view: &mut View<'_>, headings: Headings) -> bool {
        let copied = self.table.copied_text(headings);
        let is_copied = copied.is_ok();
        match copied {
            Ok(text) => ui.ctx().copy_text(text),
            Err(error) => view.send(Command::Tell(Tone::Error, format!("Nothing was copied: {error}."))),
        }
        is_copied
    }

    /// It never deletes rows, since no paste could bring them back.
    pub fn cut(&mut self, ui: &Ui, view: &mut View<'_>) {
        if self.copy(ui, view, Headings::Without) {
            self.clear(view);
        }
    }

    /// The text arrives in a later frame, as if by Ctrl+V.
    pub fn ask_for_paste(&self, ui: &Ui) {
        self.grid.take_focus(ui);
        ui.ctx().send_viewport_cmd(ViewportCommand::RequestPaste);
    }

    pub fn clear(&mut self, view: &mut View<'_>) {
        let Some(targets) = self.table.targets() else { return };
        self.carry_out(view, targets.plan(view.snapshot, view.handles, &Operation::Set(Value::Absent)));
    }

    fn carry_out(&mut self, view: &mut View<'_>, planned: Result<Plan, Refusal>) {
        match planned {
            Ok(plan) if plan.change.is_empty() => {
                view.send(Command::Tell(Tone::Note, "Nothing changed, since the cells hold that already.".to_owned()));
            }
            Ok(Plan { label, change, sequel, .. }) => {
                view.send(Command::EditTable { label, change, sequel, revision: view.revision });
            }
            Err(refused) => self.refuse(view, &refused),
        }
    }

    fn refuse(&mut self, view: &View<'_>, refused: &Refusal) {
        let layout = self.table.layout();
        let blamed = refused.cell.as_ref().and_then(|cell| layout.position(cell));
        let Some(position) = blamed.or(self.table.cursor()) else { return };
        let text = format!("Nothing was changed. {}", refusal::of_table(view.snapshot, refused));
        self.message = Some(CellMessage { cell: layout.cell(position), text });
        self.grid.reveal(place_of(position));
    }
}
