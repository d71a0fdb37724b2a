//! The input for a list of choices or of definitions: a button for each value, which removes it, and one that adds.

use eframe::egui::{Response, Ui};

use super::input::FieldInput;
use crate::app::kit;
use crate::app::view::View;
use crate::app::widgets::field;
use crate::app::widgets::pick_list::{ADD, ADD_WIDTH, definition_adder, removal_button};
use crate::core::edit::intent::Intent;
use crate::core::schema::types::{TextKind, Type};
use crate::core::schema::value::Value;
use crate::core::text::phrase::{capitalised, in_words};
use crate::core::words;

impl FieldInput<'_> {
    /// A list that cannot be read is typed instead, so that its text can be mended.
    pub(super) fn is_list_of_picks(&self) -> bool {
        let Type::List(single) = &self.field.ty else { return false };
        let can_be_picked = matches!(**single, Type::Variant(_) | Type::Text(TextKind::Reference(_)));
        // A cell of a table has no room for them.
        can_be_picked && !self.path.parent().is_row() && !self.definition_value.at(self.path).has_fault()
    }

    pub(super) fn list_of_picks(&self, ui: &mut Ui, view: &mut View<'_>) -> Response {
        let values = self.definition_value.at(self.path).rows();
        let list_name = self.label().to_lowercase();
        let line = ui.horizontal_wrapped(|ui| {
            for (row, value) in values.iter().enumerate() {
                let name = capitalised(&words::value(view.snapshot, self.field, value));
                if removal_button(ui, &name, &list_name) {
                    view.edit(self.removal(values.len(), row));
                }
            }
            kit::wrap_unless_room_for(ui, ADD_WIDTH);
            kit::with_id(ui, ("add", view.handles.spot(self.definition.at, self.path)), |ui| {
                self.adder(ui, view, &format!("Add to {list_name}"))
            })
        });
        field::show_help(&line.inner, self.field);
        line.inner
    }

    fn adder(&self, ui: &mut Ui, view: &mut View<'_>, label: &str) -> Response {
        let mut picked = Value::Absent;
        let response = match &self.field.ty {
            Type::List(single) if let Type::Variant(names) = &**single => {
                let labels: Vec<_> = names.iter().map(|name| capitalised(&in_words(name))).collect();
                let mut choices = vec![(Value::Absent, ADD)];
                choices.extend(names.iter().cloned().map(Value::Variant).zip(labels.iter().map(String::as_str)));
                kit::dropdown_known_as(ui, label, label, ADD_WIDTH, &mut picked, &choices)
            }
            ty => definition_adder(ui, view, ty, label, &mut picked),
        };
        if !picked.is_absent() {
            view.edit(Intent::AddRow { at: self.definition.at, list: self.path.clone(), row: picked });
        }
        response
    }

    fn removal(&self, count: usize, row: usize) -> Intent {
        let means_the_same_left_out = count == 1 && self.field.default().is_none() && !self.field.is_required();
        let path = if means_the_same_left_out { self.path.clone() } else { self.path.at_row(row) };
        Intent::Set { at: self.definition.at, path, value: Value::Absent }
    }
}
