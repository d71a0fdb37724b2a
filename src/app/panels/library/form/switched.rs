//! The card of a block's `occurs`, which is either there or not.

use eframe::egui::Ui;

use super::{DefinitionForm, LEAST_HALF_WIDTH};
use crate::app::kit;
use crate::app::view::View;
use crate::app::widgets::{field, record_switch};
use crate::core::edit::intent::Intent;
use crate::core::schema::field::Field;
use crate::core::schema::path::FieldPath;
use crate::core::schema::value::Value;
use crate::core::text::phrase::capitalised;

const HEADINGS: [&str; 2] = ["Where it is found", "Its own grade field"];

impl DefinitionForm<'_> {
    pub(super) fn switched_card(&self, ui: &mut Ui, view: &mut View<'_>, record: &Field) {
        let Some(schema) = record.ty.inner_schema() else { return };
        let path = FieldPath::of(&record.name);
        let current = self.value.at(&path);
        kit::with_id(ui, view.handles.spot(self.definition.at, &path), |ui| {
            kit::card(ui, "", |ui| {
                let switched =
                    record_switch::show(ui, view, &capitalised(&record.label), current, Value::record(schema, []));
                field::show_help(&switched.checkbox, record);
                if let Some(value) = switched.new_value {
                    view.edit(Intent::Set { at: self.definition.at, path: path.clone(), value });
                } else if !current.is_absent() {
                    let (own, nested): (Vec<_>, Vec<_>) =
                        schema.leaves_below(&path).into_iter().partition(|leaf| leaf.path.parent() == path);
                    let halves = [own, nested];
                    kit::grid(ui, halves.len(), LEAST_HALF_WIDTH, |ui, half| {
                        kit::caption(ui, HEADINGS[half]);
                        halves[half].iter().for_each(|leaf| self.line(ui, view, leaf));
                    });
                }
                self.issues_where(ui, view, |issue| issue.starts_with(&path));
            });
        });
    }
}
