//! An input for one field of `workshop.ron`. Like a definition's, it holds no text of its own.

use std::sync::Arc;

use eframe::egui::Ui;

use super::links::tone_of;
use super::pick_list::{ADD_WIDTH, definition_adder, removal_button};
use super::{field, fixes};
use crate::app::command::Command;
use crate::app::draft::{DraftError, Target, intent_for_setting};
use crate::app::kit::{self, Tone};
use crate::app::view::View;
use crate::core::edit::intent::Intent;
use crate::core::edit::settings::shown_setting;
use crate::core::index::issue::Issue;
use crate::core::schema::field::Field;
use crate::core::schema::path::FieldPath;
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::{capitalised, sentence};
use crate::core::words;

pub(in crate::app) struct SettingInput<'a> {
    pub field: &'a Field,
    pub path: &'a FieldPath,
}

impl SettingInput<'_> {
    /// The input alone. What is wrong with its text goes to [`Self::show_problems`].
    pub fn show(&self, ui: &mut Ui, view: &mut View<'_>, width: f32) -> field::FieldResponse {
        let target = Target::Setting(self.path.clone());
        let draft = view.draft.filter(|draft| draft.target == target);
        let mut text = draft.map_or_else(|| shown_setting(view.snapshot, self.path), |draft| draft.text.clone());
        let text_box = kit::text_box(&mut text).id(target.input_id()).desired_width(width);
        let input = ui.add(text_box).accessible_name(capitalised(&self.field.label));
        if input.changed() {
            view.send(Command::TypeSetting(self.path.clone(), text));
        }
        let problem = draft.and_then(|draft| {
            field::foretell(ui, &input, Some(self.field), &draft.text, intent_for_setting(self.path, &draft.text))
        });
        let tone = if problem.is_some() { Some(Tone::Error) } else { self.issues(view.snapshot).next().map(tone_of) };
        field::outline(ui, &input, tone);
        field::FieldResponse { input, problem }
    }

    /// The input for a field that is one of `names`. None is chosen while its value has an error.
    pub fn show_choice(&self, ui: &mut Ui, view: &mut View<'_>, names: &[Arc<str>]) {
        let shown = shown_setting(view.snapshot, self.path);
        let mut chosen = if self.issues(view.snapshot).any(Issue::is_error) { "" } else { shown.as_str() };
        let choices: Vec<_> = names.iter().map(|name| (&**name, &**name)).collect();
        if kit::segmented(ui, &mut chosen, &choices) {
            view.edit(Intent::SetSetting { path: self.path.clone(), value: Value::variant(chosen) });
        }
    }

    /// The input for a list of definitions. One that is in it already is not added again.
    pub fn show_picks(&self, ui: &mut Ui, view: &mut View<'_>) {
        let snapshot = view.snapshot;
        let values = snapshot.settings.value.at(self.path).rows();
        let list_name = &self.field.label;
        let mut picked = Value::Absent;
        ui.horizontal_wrapped(|ui| {
            for (row, value) in values.iter().enumerate() {
                if removal_button(ui, &words::value(snapshot, self.field, value), list_name) {
                    view.edit(Intent::SetSetting { path: self.path.at_row(row), value: Value::Absent });
                }
            }
            kit::wrap_unless_room_for(ui, ADD_WIDTH);
            let label = format!("Add to {list_name}");
            let adder = kit::with_id(ui, &label, |ui| definition_adder(ui, view, &self.field.ty, &label, &mut picked));
            field::show_help(&adder, self.field);
        });
        if !picked.is_absent() && !values.contains(&picked) {
            view.edit(Intent::AddToSetting { list: self.path.clone(), value: picked });
        }
    }

    /// Why the typed text makes no value, and the field's issues with their fixes.
    pub fn show_problems(&self, ui: &mut Ui, view: &mut View<'_>, problem: Option<DraftError>) {
        if let Some(problem) = problem {
            kit::remark(ui, Tone::Error, &sentence(&problem.to_string()));
        }
        for issue in self.issues(view.snapshot) {
            fixes::inline(ui, view, issue);
        }
    }

    fn issues<'s>(&self, snapshot: &'s Snapshot) -> impl Iterator<Item = &'s Issue> {
        snapshot.settings.issues.iter().filter(|issue| issue.path().starts_with(self.path))
    }
}

/// Whether `workshop.ron` can be read well enough to be edited by its fields.
pub(in crate::app) fn has_form(snapshot: &Snapshot) -> bool {
    snapshot.settings.value.schema().is_some() || snapshot.settings.issues.is_empty()
}
