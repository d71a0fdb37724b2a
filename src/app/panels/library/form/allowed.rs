//! The warnings that a definition allows, each with a button that takes that back.

use eframe::egui::Ui;

use super::DefinitionForm;
use crate::app::kit::{self, Icon};
use crate::app::view::View;
use crate::core::check::topics::all_rules;
use crate::core::edit::intent::Intent;
use crate::core::schema::types::Leaf;
use crate::core::schema::value::Value;
use crate::core::text::phrase::{capitalised, in_words};

impl DefinitionForm<'_> {
    pub(super) fn allowed_warnings(&self, ui: &mut Ui, view: &mut View<'_>, list: &Leaf<'_>) {
        let rows = self.value.at(&list.path).rows();
        if rows.is_empty() {
            kit::weak(ui, "None. Any warning on this page comes with a button that allows it.");
            return;
        }
        ui.vertical(|ui| {
            for (index, row) in rows.iter().enumerate() {
                if is_taken_back(ui, row) {
                    // No empty list is left in the file.
                    let path = if rows.len() == 1 { list.path.clone() } else { list.path.at_row(index) };
                    view.edit(Intent::Set { at: self.definition.at, path, value: Value::Absent });
                }
            }
        });
    }
}

fn is_taken_back(ui: &mut Ui, row: &Value) -> bool {
    let name = row.to_plain();
    let words = if name.trim().is_empty() { "unreadable".to_owned() } else { in_words(&name) };
    let line = ui.horizontal(|ui| {
        ui.label(capitalised(&words)).on_hover_ui(|ui| {
            let rule = all_rules().find(|rule| rule.name == name);
            let explanation = rule.map_or("There is no warning of this name.", |rule| rule.explanation);
            kit::prose(ui, explanation, kit::palette(ui).text);
        });
        kit::icon_button(ui, Icon::CLOSE, &format!("Warn again of {words}"))
    });
    line.inner.clicked()
}
