//! Going to a definition: in a module, by Back and Forward, or in the user's text editor.

use super::Workshop;
use crate::app::actions::Action;
use crate::app::module::Module;
use crate::app::nav_history::NavDirection;
use crate::core::index::definition::Definition;
use crate::core::index::issue::Place;
use crate::core::schema::identity::DefinitionRef;
use crate::core::schema::kind::Kind;

impl Workshop {
    pub(super) fn selected_definition(&self) -> Option<Definition<'_>> {
        self.project.current.definition(self.selected?)
    }

    /// The kind that New makes, if none is named.
    pub(super) fn kind_in_view(&self) -> Kind {
        match self.selected_definition() {
            Some(selected) if self.preferences.module == Module::Chemistry => selected.at.kind,
            _ => self.panels.library_kind(),
        }
    }

    pub(super) fn show_module(&mut self, module: Module) {
        self.preferences.module = module;
        self.manual.make_way();
    }

    pub fn go_to(&mut self, module: Module, at: DefinitionRef) {
        self.show_module(module);
        let current = &self.project.current;
        self.panels.select(module, current.snapshot.definition(at), current.handles.of(at));
    }

    pub(super) fn retrace(&mut self, direction: NavDirection) {
        let Some(stop) = self.nav_history.go(direction) else { return };
        self.show_module(stop.module);
        if stop.is_in_table {
            self.panels.library.switch_view(true);
        }
        if let Some(handle) = stop.definition
            && let Some(at) = self.project.current.handles.find(handle)
        {
            self.go_to(stop.module, at);
        }
    }

    pub(super) fn open_in_editor(&mut self, place: &Place) {
        // The built-in starter has no files to open until it is copied.
        let Some(folder) = &self.project.folder else { return self.act(Action::SaveAs) };
        // Joined name by name, so that on Windows the editor is given no `/`.
        let mut file = folder.clone();
        file.extend(place.file.split('/'));
        self.editors.open(&self.context, &self.preferences.editor, file, place.position);
    }
}
