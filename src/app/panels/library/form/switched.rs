//! The card of a record that is either there or not, as a block's `occurs` is.

use eframe::egui::Ui;

use super::{DefinitionForm, LEAST_HALF_WIDTH};
use crate::app::kit;
use crate::app::view::View;
use crate::app::widgets::field;
use crate::core::edit::intent::Intent;
use crate::core::schema::field::Field;
use crate::core::schema::path::FieldPath;
use crate::core::schema::value::Value;
use crate::core::text::phrase::capitalised;

impl DefinitionForm<'_> {
    pub(super) fn switched_card(&self, ui: &mut Ui, view: &mut View<'_>, record: &Field) {
        let Some(schema) = record.ty.inner_schema() else { return };
        let path = FieldPath::of(&record.name);
        let mut is_there = !self.value.at(&path).is_absent();
        kit::with_id(ui, view.handles.spot(self.definition.at, &path), |ui| {
            kit::card(ui, "", |ui| {
                let checkbox = kit::checkbox(ui, &mut is_there, &capitalised(&record.label));
                field::show_help(&checkbox, record);
                if checkbox.changed() {
                    let value = if is_there { Value::record(schema, []) } else { Value::Absent };
                    view.edit(Intent::Set { at: self.definition.at, path: path.clone(), value });
                } else if is_there {
                    let (own, nested): (Vec<_>, Vec<_>) =
                        schema.leaves_below(&path).into_iter().partition(|leaf| leaf.path.parent() == path);
                    let halves = [own, nested];
                    kit::grid(ui, halves.len(), LEAST_HALF_WIDTH, |ui, half| {
                        halves[half].iter().for_each(|leaf| self.line(ui, view, leaf));
                    });
                }
                self.issues_where(ui, view, |issue| issue.starts_with(&path));
            });
        });
    }
}
