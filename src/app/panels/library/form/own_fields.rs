//! The card of a form that has the game's own fields. Those that hold rows follow it as tables.

use eframe::egui::Ui;

use super::{DefinitionForm, is_table};
use crate::app::command::{Command, Declaring};
use crate::app::kit;
use crate::app::view::View;
use crate::core::schema::common::CUSTOM;
use crate::core::schema::path::FieldPath;

const DECLARATIONS_UNREAD: &str = "They come back when their declarations can be read. The Game tab has the issue.";

impl DefinitionForm<'_> {
    pub(super) fn own_fields(&self, ui: &mut Ui, view: &mut View<'_>) {
        let Some(custom) = self.definition.schema().field(CUSTOM) else { return };
        let path = FieldPath::of(CUSTOM);
        kit::card(ui, "", |ui| {
            if kit::heading_row(ui, "Own fields", |ui| kit::link(ui, "Declare a field…")).clicked() {
                view.send(Command::Declare(Declaring::NewField(self.definition.at.kind)));
            }
            self.issues_where(ui, view, |at_fault| *at_fault == path);
            let Some(declared) = custom.ty.inner_schema() else {
                kit::weak(ui, DECLARATIONS_UNREAD);
                return;
            };
            for leaf in declared.leaves_below(&path).iter().filter(|leaf| !is_table(leaf.field)) {
                ui.push_id(&leaf.path, |ui| {
                    self.line(ui, view, leaf);
                    self.issues_where(ui, view, |at_fault| at_fault.starts_with(&leaf.path));
                });
            }
        });
    }
}
