//! The actions and the edits of the Library's table.

use super::Workshop;
use crate::app::actions::Action;
use crate::app::kit::Tone;
use crate::app::module::Module;
use crate::app::panels::Tables;
use crate::app::shell::dialogs::Dialog;
use crate::app::shell::table_edit::TableEditDialog;
use crate::core::edit::change::Change;
use crate::core::edit::gesture::Gesture;
use crate::core::table::sequel::Sequel;
use crate::core::table::subject::Subject;

impl Workshop {
    /// `None` unless a table is on show.
    pub(super) fn table(&self) -> Option<&Tables> {
        if self.preferences.module == Module::Library { self.panels.library.table() } else { None }
    }

    /// The table on show, if `action` is one that is done to its selection.
    pub(super) fn table_for(&self, action: Action) -> Option<&Tables> {
        match action {
            Action::OnCells(_) | Action::Duplicate | Action::Deprecate | Action::Delete => self.table(),
            _ => None,
        }
    }

    /// From anywhere but a table, it leads to the table.
    pub(super) fn toggle_table(&mut self) {
        let wants_table = self.table().is_none();
        self.show_module(Module::Library);
        self.panels.library.switch_view(wants_table);
    }

    pub fn show_table(&mut self, subject: Subject) {
        self.show_module(Module::Library);
        self.panels.library.show_table(subject);
    }

    pub(super) fn preview_in_table(&mut self, action: Action) {
        let Some(targets) = self.table().and_then(Tables::targets) else { return };
        self.dialog = TableEditDialog::new(action, targets).map(|dialog| Dialog::TableEdit(Box::new(dialog)));
    }

    pub(super) fn edit_table(&mut self, label: &str, change: &Change, sequel: &Sequel, planned_for: u64) {
        if planned_for != self.project.current.number {
            return self.tell(Tone::Error, "The catalogs changed just then, so nothing was done. Try again.");
        }
        match self.project.edit(|session| session.apply(label, Gesture::begin(), change)) {
            Ok(()) => {
                self.panels.library.tables_mut().expect(sequel, &self.project.current.handles);
                self.tell(Tone::Good, format!("Finished {label}. One undo takes it back."));
            }
            Err(error) => self.refuse(&error),
        }
    }
}
