//! The dialog that adds a substance: from the built-in library, from a handbook's figures, or blank.

mod from_handbook;
mod from_library;

use std::collections::BTreeSet;

use eframe::egui::Ui;

use self::from_handbook::HandbookForm;
use self::from_library::LibraryPicker;
use super::new_definition::NewDefinitionDialog;
use crate::app::command::Command;
use crate::app::kit::{self, DialogState, Tone};
use crate::app::view::View;
use crate::core::exchange::data::plan::DataPlan;
use crate::core::schema::kind::Kind;
use crate::core::text::phrase::sentence;

const WIDTH: f32 = 720.0;

#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Library,
    Handbook,
    Blank,
}

pub(in crate::app) struct NewSubstanceDialog {
    origin: Origin,
    library: LibraryPicker,
    handbook: HandbookForm,
    blank: NewDefinitionDialog,
}

impl NewSubstanceDialog {
    pub fn new(search: String) -> Self {
        Self {
            origin: Origin::Library,
            library: LibraryPicker::searching_for(search),
            handbook: HandbookForm::default(),
            blank: NewDefinitionDialog::new(Kind::Substance),
        }
    }

    pub(super) fn show(&mut self, ui: &Ui, view: &mut View<'_>) -> DialogState {
        kit::ask_with_tabs(ui, "New substance", WIDTH, |ui| {
            let origins = [
                (Origin::Library, "From the library"),
                (Origin::Handbook, "From a handbook"),
                (Origin::Blank, "Blank"),
            ];
            kit::tabs(ui, &mut self.origin, &origins);
            match self.origin {
                Origin::Library => self.library.show(ui, view),
                Origin::Handbook => self.handbook.show(ui, view),
                Origin::Blank => self.blank.form(ui, view),
            }
        })
    }
}

/// Adds the plan's records, and shows the first of them.
fn take(plan: &DataPlan, view: &mut View<'_>) {
    let substance = plan.first_key();
    view.send(Command::Import {
        change: plan.change.clone(),
        copies: BTreeSet::new(),
        revision: view.revision,
        substance,
    });
}

fn show_notes(ui: &mut Ui, plan: &DataPlan) {
    for note in &plan.account.notes {
        kit::remark(ui, Tone::Warning, &sentence(&note.to_string()));
    }
}
