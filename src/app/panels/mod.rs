//! The panels. None uses another.
//!
//! A new one takes a variant of [`Module`], a field of [`Panels`], and an arm in each of the matches below.

mod assay;
mod bulk;
mod changes;
mod chemistry;
mod import;
mod issues;
mod library;
mod progression;
mod vessel;

use eframe::egui::Ui;

pub(super) use self::issues::Circumstances;
pub(super) use self::library::Tables;
use super::module::Module;
use super::preferences::Preferences;
use super::view::View;
use crate::core::edit::identity::handles::Handle;
use crate::core::index::definition::Definition;
use crate::core::schema::kind::Kind;

#[derive(Default)]
pub(super) struct Panels {
    pub library: library::Library,
    chemistry: chemistry::ChemistryLab,
    assay: assay::AssayLab,
    bulk: bulk::BulkMatter,
    pub import: import::Import,
    changes: changes::Changes,
    pub vessel: vessel::VesselLab,
    progression: progression::ProgressionPanel,
    pub issues: issues::Issues,
}

impl Panels {
    pub fn show_instruments(&mut self) {
        self.assay.show_instruments();
    }

    /// Shows the issues, and the module that the preferences name.
    pub fn show(&mut self, ui: &mut Ui, view: &mut View<'_>, preferences: &Preferences) {
        self.issues.show(ui, view);
        let module = preferences.module;
        ui.push_id(module.name(), |ui| match module {
            Module::Library => self.library.show(ui, view),
            Module::Chemistry => self.chemistry.show(ui, view),
            Module::Assay => self.assay.show(ui, view),
            Module::Bulk => self.bulk.show(ui, view),
            Module::Vessel => self.vessel.show(ui, view),
            Module::Progression => self.progression.show(ui, view),
            Module::Changes => self.changes.show(ui, view),
            Module::Import => self.import.show(ui, view),
        });
        self.library.rest_hidden_tables(view);
    }

    pub fn library_kind(&self) -> Kind {
        self.library.kind
    }

    /// The definition that a module shows, for Back, Forward and the actions on a selection.
    pub fn selected<'a>(&mut self, module: Module, view: &View<'a>) -> Option<Definition<'a>> {
        match module {
            Module::Library => self.library.selected(view),
            Module::Chemistry => self.chemistry.selected(view),
            Module::Assay => self.assay.browser.selected(view),
            Module::Progression => self.progression.selected(view),
            Module::Bulk | Module::Vessel | Module::Import | Module::Changes => None,
        }
    }

    pub fn select(&mut self, module: Module, definition: Definition<'_>, handle: Handle) {
        match module {
            Module::Library => self.library.select(definition, handle),
            Module::Chemistry => self.chemistry.select(definition, handle),
            Module::Assay => self.assay.select(definition, handle),
            Module::Vessel => self.vessel.select(definition, handle),
            Module::Progression => self.progression.select(handle),
            Module::Bulk | Module::Import | Module::Changes => {}
        }
    }
}
