//! The input for one value of a form, chosen by its field's type.

use eframe::egui::{Response, Ui};

use super::image_picker::{self, Choice};
use crate::app::command::Command;
use crate::app::kit::{self, Icon, Tone};
use crate::app::refusal;
use crate::app::view::View;
use crate::app::widgets::field::{self, FieldResponse};
use crate::app::widgets::links::{self, tone_of};
use crate::app::widgets::picker;
use crate::core::chemistry::substance::Phase;
use crate::core::edit::gesture::Gesture;
use crate::core::edit::intent::Intent;
use crate::core::index::definition::Definition;
use crate::core::index::issue::Issue;
use crate::core::schema::common::PHASE;
use crate::core::schema::field::{Field, Presence};
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::schema::types::{TextKind, Type};
use crate::core::schema::value::Value;
use crate::core::text::phrase::{capitalised, in_words};
use crate::core::words;

/// The room that an icon button takes beside an input.
const BUTTON_WIDTH: f32 = 28.0;
const IMAGE_BUTTONS_WIDTH: f32 = 2.0 * (BUTTON_WIDTH + 2.0);
/// The choice that stands for no value. No variant has an empty name.
const NO_VALUE: &str = "";

pub(super) struct FieldInput<'a> {
    pub definition: Definition<'a>,
    /// All the fields of the definition.
    pub definition_value: &'a Value,
    pub field: &'a Field,
    pub path: &'a FieldPath,
    pub issue: Option<&'a Issue>,
    pub width: f32,
}

impl FieldInput<'_> {
    /// Says what is wrong with text that makes no value yet.
    pub fn show(&self, ui: &mut Ui, view: &mut View<'_>) -> Option<String> {
        let spot = view.handles.spot(self.definition.at, self.path);
        let FieldResponse { input, problem } = kit::with_id(ui, ("control", spot), |ui| match &self.field.ty {
            Type::Bool => self.checkbox(ui, view).into(),
            Type::Variant(_) => self.dropdown(ui, view).into(),
            Type::Text(TextKind::Reference(kind)) => self.reference(ui, view, *kind).into(),
            Type::Text(TextKind::Image) => self.image(ui, view),
            Type::List(_) if self.is_list_of_picks() => self.list_of_picks(ui, view).into(),
            _ => field::typed(ui, view, self.definition, self.path, self.shown(), self.width),
        });
        let tone = if problem.is_some() { Some(Tone::Error) } else { self.issue.map(tone_of) };
        field::outline(ui, &input, tone);
        problem.map(|problem| refusal::of_draft(view.snapshot, &problem))
    }

    pub(super) fn label(&self) -> String {
        field::label(self.definition.schema(), self.path)
    }

    fn set(&self, value: Value) -> Intent {
        Intent::Set { at: self.definition.at, path: self.path.clone(), value }
    }

    /// A value that cannot be used is shown as it is written.
    pub fn shown(&self) -> String {
        let value = self.definition_value.at(self.path);
        if value.has_fault() { self.definition.as_written(self.path) } else { value.to_plain() }
    }

    fn checkbox(&self, ui: &mut Ui, view: &mut View<'_>) -> Response {
        let mut flag = self.definition_value.at(self.path).is_true();
        let response = kit::checkbox(ui, &mut flag, "").accessible_name(self.label());
        field::show_help(&response, self.field);
        if response.changed() {
            view.edit(self.set(Value::Bool(flag)));
        }
        response
    }

    /// The choices of a field that has some, each with its name in the files and its label.
    pub fn variants(&self) -> Vec<(&str, String)> {
        let mut labels = Vec::new();
        let stands_for_record = self.definition.schema().stands_for_its_record(self.path);
        if stands_for_record || matches!(self.field.presence, Presence::Optional) {
            labels.push((NO_VALUE, capitalised(&self.field.absence)));
        }
        if let Type::Variant(names) = &self.field.ty {
            labels.extend(names.iter().map(|name| (&**name, capitalised(&in_words(name)))));
        }
        labels
    }

    pub fn pick_variant(&self, view: &mut View<'_>, name: &str) {
        view.edit(match name {
            NO_VALUE if self.definition.schema().stands_for_its_record(self.path) => {
                Intent::Set { at: self.definition.at, path: self.path.parent(), value: Value::Absent }
            }
            NO_VALUE => self.set(Value::Absent),
            name => self.set(Value::variant(name)),
        });
    }

    fn dropdown(&self, ui: &mut Ui, view: &mut View<'_>) -> Response {
        let labels = self.variants();
        let choices: Vec<_> = labels.iter().map(|(name, label)| (*name, label.as_str())).collect();
        let shown = self.shown();
        let mut chosen = shown.as_str();
        let dropdown = kit::dropdown_known_as(ui, &self.field.name, &self.label(), self.width, &mut chosen, &choices);
        if dropdown.changed() {
            self.pick_variant(view, chosen);
        }
        field::show_help(&dropdown, self.field);
        dropdown
    }

    fn reference(&self, ui: &mut Ui, view: &mut View<'_>, kind: Kind) -> Response {
        let key = self.shown();
        let can_clear = !key.is_empty() && !self.field.is_required();
        let room_for_buttons = if can_clear { 2.0 * BUTTON_WIDTH } else { BUTTON_WIDTH };
        let name = words::name_of(view.snapshot, kind, &key);
        let button = picker::button(ui, &self.label(), self.width - room_for_buttons, name);
        field::show_help(&button, self.field);
        if let Some(picked) = picker::definition(&button, view, kind, |_| true) {
            self.pick_definition(view, picked);
        }
        if can_clear && kit::icon_button(ui, Icon::CLOSE, &format!("Clear {}", self.label().to_lowercase())).clicked() {
            view.edit(self.set(Value::Absent));
        }
        links::arrow_to_key(ui, view, kind, &key, self.phase());
        button
    }

    /// The key and the phase are one undo step.
    pub fn pick_definition(&self, view: &mut View<'_>, picked: Definition<'_>) {
        let gesture = Gesture::begin();
        view.send(Command::Edit { intent: self.set(Value::text(picked.key())), gesture });
        if let Some(intent) = self.follow_phase_of(picked) {
            view.send(Command::Edit { intent, gesture });
        }
    }

    /// The phase that stands beside a reference.
    pub fn phase(&self) -> Option<Phase> {
        self.definition_value.at(&self.phase_path()?).as_variant()
    }

    fn phase_path(&self) -> Option<FieldPath> {
        if self.field.has_phase_beside { Some(self.path.parent().join(PHASE)) } else { None }
    }

    /// Picking a substance's record sets the row's phase too, where the row always has one.
    fn follow_phase_of(&self, picked: Definition<'_>) -> Option<Intent> {
        let phase = Value::variant(picked.identity.phase?.name());
        let path = self.phase_path()?;
        let always_has_one = self.definition.schema().field_at(&path)?.default().is_some();
        let is_new = *self.definition_value.at(&path) != phase;
        if always_has_one && is_new { Some(Intent::Set { at: self.definition.at, path, value: phase }) } else { None }
    }

    fn image(&self, ui: &mut Ui, view: &mut View<'_>) -> FieldResponse {
        let written = self.shown();
        let typed =
            field::typed(ui, view, self.definition, self.path, written.clone(), self.width - IMAGE_BUTTONS_WIDTH);
        let snapshot = view.snapshot;
        let home = || image_picker::home_folder(snapshot, self.definition.at.kind, self.field, &written);
        let name = self.label().to_lowercase();
        let pick_button = kit::icon_button(ui, Icon::FOLDER, &format!("Pick {name}"));
        let mut choice = image_picker::popup(&pick_button, view, home);
        // The keyboard cannot leave the list's search box, so copying has a button here too.
        if image_picker::obstacle_to_copying(view).is_none()
            && kit::icon_button(ui, Icon::IMPORT, &format!("Copy a file in as the {name}")).clicked()
        {
            choice = Some(Choice::CopyOneIn);
        }
        match choice {
            Some(Choice::Image(image)) => view.edit(self.set(Value::Text(image))),
            Some(Choice::CopyOneIn) => {
                view.send(Command::AskForImage {
                    spot: view.handles.spot(self.definition.at, self.path),
                    home: home(),
                });
            }
            None => {}
        }
        typed
    }
}
