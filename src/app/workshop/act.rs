//! What each named action does, and when it cannot.

use super::Workshop;
use crate::app::actions::Action;
use crate::app::command::Departure;
use crate::app::command::{Command, Declaring};
use crate::app::kit;
use crate::app::manual::{self, Address};
use crate::app::module::Module;
use crate::app::nav_history::NavDirection;
use crate::app::shell::conflicts::ConflictDialog;
use crate::app::shell::dialogs::Dialog;
use crate::app::shell::export::ExportDialog;
use crate::app::shell::new_folder::{Beginning, NewFolderDialog};
use crate::app::shell::open_folder::OpenFolderDialog;
use crate::app::shell::palette::PaletteDialog;
use crate::app::shell::release::ReleaseDialog;
use crate::app::shell::unsaved::UnsavedDialog;
use crate::core::edit::phases::all_records;
use crate::core::edit::session::Direction;
use crate::core::schema::kind::Kind;

impl Workshop {
    /// Why an action is not possible now.
    pub(super) fn obstacle(&self, action: Action) -> Option<&'static str> {
        let session = &self.project.session;
        let snapshot = &self.project.current.snapshot;
        if let Some(table) = self.table_for(action) {
            return table.obstacle(action);
        }
        match action {
            Action::OnCells(_) => Some("Select cells in the Library's table first"),
            Action::Save | Action::ShowUnsaved | Action::DiscardAll if !self.project.has_unsaved() => {
                Some("Nothing is unsaved")
            }
            Action::Resolve if session.conflicts().is_empty() => Some("Nothing is in conflict"),
            Action::Undo if session.next_step(Direction::Undo).is_none() && self.project.draft.is_none() => {
                Some("There is nothing to undo")
            }
            Action::Redo if session.next_step(Direction::Redo).is_none() => Some("There is nothing to redo"),
            Action::Duplicate | Action::Deprecate | Action::Delete if self.selected_definition().is_none() => {
                Some("Select a definition first")
            }
            Action::Discard if !self.is_selection_edited() => Some("Select a definition that has unsaved changes"),
            Action::FixAll if snapshot.safe_fix_count() == 0 => Some("No issue has a safe fix"),
            Action::ToggleIssues | Action::NextIssue if snapshot.issues().is_empty() => Some("There are no issues"),
            Action::Release if !snapshot.is_clean(&Kind::WITH_IDS) => Some("Mend the errors first"),
            Action::Back if !self.nav_history.can_go(NavDirection::Back) => Some("This is where you started"),
            Action::Forward if !self.nav_history.can_go(NavDirection::Forward) => Some("This is the latest place"),
            _ => None,
        }
    }

    fn is_selection_edited(&self) -> bool {
        let Some(selected) = self.selected_definition() else { return false };
        let records = all_records(&self.project.current.snapshot, selected);
        records.iter().any(|record| self.project.unsaved.definitions.contains(&record.at))
    }

    pub(super) fn act(&mut self, action: Action) {
        if self.obstacle(action).is_some() {
            return;
        }
        if self.table_for(action).is_some() {
            return self.preview_in_table(action);
        }
        match action {
            Action::OnCells(_) => {}
            Action::ToggleTable => self.toggle_table(),
            Action::OpenFolder => self.dialog = Some(Dialog::OpenFolder(OpenFolderDialog::default())),
            Action::NewFolder => self.dialog = Some(Dialog::NewFolder(NewFolderDialog::new_game(Beginning::Starter))),
            Action::NewEmptyGame => self.dialog = Some(Dialog::NewFolder(NewFolderDialog::new_game(Beginning::Empty))),
            Action::Save => self.save(None),
            Action::SaveAs => {
                let dialog = match &self.project.folder {
                    Some(folder) => NewFolderDialog::copy_of(folder),
                    None => NewFolderDialog::copy_of_starter(),
                };
                self.dialog = Some(Dialog::NewFolder(dialog));
            }
            Action::ShowUnsaved => self.dialog = Some(Dialog::Unsaved(UnsavedDialog::new(None))),
            Action::Resolve => {
                self.project.has_new_conflict = false;
                self.dialog = Some(Dialog::Conflicts(ConflictDialog::default()));
            }
            Action::ClearUp => self.clear_up(),
            Action::Discard => self.discard_selected(),
            Action::DiscardAll => self.discard_all(),
            Action::Export => {
                let dialog = ExportDialog::new(self.project.folder.as_deref(), self.project.kept_exports());
                self.dialog = Some(Dialog::Export(Box::new(dialog)));
            }
            Action::Undo => self.step(Direction::Undo),
            Action::Redo => self.step(Direction::Redo),
            Action::New(kind) => {
                let kind = kind.unwrap_or(self.kind_in_view());
                self.interrupt_with(Dialog::for_new(kind));
            }
            Action::DeclareField => self.apply(Command::Declare(Declaring::NewField(self.kind_in_view()))),
            Action::Duplicate => self.duplicate_selected(),
            Action::Deprecate => self.deprecate_or_revive_selected(),
            Action::Delete => self.dialog = self.selected.map(Dialog::Delete),
            Action::FixAll => self.fix_all(),
            Action::Release => {
                let unreleased_count = self.project.current.snapshot.unreleased().len();
                self.dialog = Some(Dialog::Release(ReleaseDialog::new(unreleased_count)));
            }
            Action::Palette => self.dialog = Some(Dialog::Palette(PaletteDialog::default())),
            Action::Back => self.retrace(NavDirection::Back),
            Action::Forward => self.retrace(NavDirection::Forward),
            Action::Preferences => self.dialog = Some(Dialog::Preferences),
            Action::Quit => self.ask_to_depart(Departure::Quit),
            Action::GoToInstruments => {
                self.show_module(Module::Assay);
                self.panels.show_instruments();
            }
            Action::Go(module) => self.show_module(module),
            Action::Find => self.wants_search = true,
            Action::ToggleIssues => {
                self.manual.make_way();
                self.panels.issues.toggle();
            }
            Action::NextIssue => {
                self.manual.make_way();
                self.panels.issues.go_to_next();
            }
            Action::Focus(step) => self.regions.wanted_step = Some(step),
            Action::Tab(step) => kit::step_through_tabs(&self.context, step),
            Action::ToggleManual => self.manual.toggle(),
            Action::Tutorial => self.manual.open_at(Address::top_of(manual::TUTORIAL)),
            Action::Glossary => self.manual.open_at(Address::top_of(manual::GLOSSARY)),
            Action::Shortcuts => self.dialog = Some(Dialog::Shortcuts),
            Action::About => self.dialog = Some(Dialog::About),
            Action::ToggleTheme => {
                self.preferences.is_light = !self.preferences.is_light;
                self.apply_theme();
            }
        }
    }
}
