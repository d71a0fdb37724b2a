//! The inputs for the parts of one declaration or one column. Only those that its type takes are shown.

use eframe::egui::{Id, Response, Ui};

use crate::app::kit::theme::SMALL_GAP;
use crate::app::kit::{self, Icon, Tone};
use crate::app::view::View;
use crate::app::widgets::{field, picker};
use crate::core::edit::own::draft::{ChoiceDraft, DraftFault, FieldDraft};
use crate::core::kinds::own::syntax::{
    CHOICES, COLUMNS, DECLARATION, DEFAULT, DOC, LIST, MAX, MIN, REQUIRED, TYPE, UNIT,
};
use crate::core::kinds::own::types::OwnType;
use crate::core::schema::common::NAME;
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::text::phrase::{capitalised, in_words, quoted, sentence};
use crate::core::words::{self, declaration::type_name};

const LEAST_INPUT_WIDTH: f32 = 110.0;
const CHOICE_WIDTH: f32 = 104.0;
const BETWEEN_FLAGS: f32 = 16.0;
const NO_DEFAULT: &str = "No default";

pub(super) struct PartsForm<'a> {
    pub draft: &'a mut FieldDraft,
    /// What the labels of its inputs start with: `Column 2`.
    pub subject: &'a str,
    /// Where it stands in the whole declaration, as the fault's path does.
    pub path: FieldPath,
    pub fault: Option<&'a DraftFault>,
    pub inputs: &'a mut Vec<Response>,
}

impl PartsForm<'_> {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View<'_>) {
        kit::grid(ui, 2, LEAST_INPUT_WIDTH, |ui, cell| match cell {
            0 => self.text(ui, NAME, |draft| &mut draft.name),
            _ => self.type_choice(ui),
        });
        ui.add_space(SMALL_GAP);
        let written_name = self.draft.written_name();
        if written_name != self.draft.name.trim() {
            let remark = format!("The files and the game will know it as {}.", quoted(&written_name));
            kit::prose(ui, &remark, kit::palette(ui).weak);
        }
        if self.draft.ty == OwnType::Choice {
            self.choices(ui);
        }
        ui.push_id("limits", |ui| self.limits_and_default(ui, view));
        ui.add_space(SMALL_GAP);
        self.text(ui, DOC, |draft| &mut draft.doc);
        ui.add_space(SMALL_GAP);
        ui.horizontal(|ui| {
            if self.draft.ty != OwnType::Rows {
                self.flag(ui, LIST, "Takes a list of these", |draft| &mut draft.is_list);
                ui.add_space(BETWEEN_FLAGS);
            }
            self.flag(ui, REQUIRED, "Must be given", |draft| &mut draft.is_required);
        });
        if let Some(fault) = self.own_fault() {
            kit::remark(ui, Tone::Error, &sentence(&fault.message));
        }
    }

    /// A name that is yet to be typed is no fault to point at, and a column's fault is shown with the column.
    fn own_fault(&self) -> Option<&DraftFault> {
        let fault = self.fault.filter(|fault| fault.path.starts_with(&self.path))?;
        let is_unnamed = fault.path.name() == NAME && self.draft.name.is_empty();
        let is_in_a_column = self.path.is_root() && fault.path.top_field() == Some(COLUMNS);
        if is_unnamed || is_in_a_column { None } else { Some(fault) }
    }

    fn mark_if_at_fault(&self, ui: &Ui, input: &Response, path: &FieldPath) {
        if self.own_fault().is_some_and(|fault| fault.path.starts_with(path)) {
            field::outline(ui, input, Some(Tone::Error));
        }
    }

    /// A control under the label of its part, with that part's help.
    fn captioned(&self, ui: &mut Ui, part: &str, control: impl FnOnce(&mut Ui, &str) -> Response) -> Response {
        let described = DECLARATION.field(part);
        let label = described.map_or(part, |field| &field.label);
        let name = format!("{} {label}", self.subject);
        let response = kit::captioned(ui, &capitalised(label), ui.available_width(), |ui| control(ui, &name));
        if let Some(field) = described {
            field::show_help(&response, field);
        }
        self.mark_if_at_fault(ui, &response, &self.path.join(part));
        response
    }

    fn text(&mut self, ui: &mut Ui, part: &str, text_of: fn(&mut FieldDraft) -> &mut String) {
        let mut text = std::mem::take(text_of(self.draft));
        let input = self.captioned(ui, part, |ui, name| {
            let input = kit::text_box(&mut text).id_salt(name).desired_width(ui.available_width());
            ui.add(input).accessible_name(name)
        });
        *text_of(self.draft) = text;
        self.inputs.push(input);
    }

    fn flag(&mut self, ui: &mut Ui, part: &str, words: &str, flag_of: fn(&mut FieldDraft) -> &mut bool) {
        let checkbox = kit::checkbox(ui, flag_of(self.draft), words);
        let checkbox = checkbox.accessible_name(format!("{} {}", self.subject, words.to_lowercase()));
        self.mark_if_at_fault(ui, &checkbox, &self.path.join(part));
    }

    fn type_choice(&mut self, ui: &mut Ui) {
        let mut types = OwnType::all();
        types.retain(|&ty| ty != OwnType::Rows || self.path.is_root());
        let labels: Vec<_> = types.iter().map(|&ty| capitalised(type_name(ty))).collect();
        let choices: Vec<_> = types.into_iter().zip(labels.iter().map(String::as_str)).collect();
        let mut chosen = self.draft.ty;
        self.captioned(ui, TYPE, |ui, name| {
            kit::dropdown_known_as(ui, name, name, ui.available_width(), &mut chosen, &choices)
        });
        self.draft.ty = chosen;
    }

    fn limits_and_default(&mut self, ui: &mut Ui, view: &mut View<'_>) {
        let cell_count = match self.draft.ty {
            OwnType::Rows => return,
            ty if ty.is_number() => 4,
            _ => 1,
        };
        kit::grid(ui, cell_count, LEAST_INPUT_WIDTH, |ui, cell| match cell {
            0 => self.default(ui, view),
            1 => self.text(ui, MIN, |draft| &mut draft.min),
            2 => self.text(ui, MAX, |draft| &mut draft.max),
            _ => self.text(ui, UNIT, |draft| &mut draft.unit),
        });
    }

    fn default(&mut self, ui: &mut Ui, view: &mut View<'_>) {
        match self.draft.ty {
            _ if self.draft.is_list => self.text(ui, DEFAULT, |draft| &mut draft.default),
            OwnType::Bool => self.default_among(ui, vec![("true".into(), "Yes".into()), ("false".into(), "No".into())]),
            OwnType::Choice => {
                let named = self.draft.choices.iter().filter(|choice| !choice.word().is_empty());
                let with_words = |choice: &ChoiceDraft| (choice.as_default(), capitalised(&in_words(&choice.word())));
                self.default_among(ui, named.map(with_words).collect());
            }
            OwnType::Reference(kind) => self.default_definition(ui, view, kind),
            _ => self.text(ui, DEFAULT, |draft| &mut draft.default),
        }
    }

    /// Each of `values` is a default as it would be typed, with the words for it.
    fn default_among(&mut self, ui: &mut Ui, values: Vec<(String, String)>) {
        let mut choices = vec![(String::new(), NO_DEFAULT)];
        choices.extend(values.iter().map(|(typed, words)| (typed.clone(), words.as_str())));
        let mut chosen = self.draft.default.clone();
        self.captioned(ui, DEFAULT, |ui, name| {
            kit::dropdown_known_as(ui, name, name, ui.available_width(), &mut chosen, &choices)
        });
        self.draft.default = chosen;
    }

    fn default_definition(&mut self, ui: &mut Ui, view: &mut View<'_>, kind: Kind) {
        let key = self.draft.default.clone();
        let shown = if key.is_empty() { NO_DEFAULT } else { words::name_of(view.snapshot, kind, &key) };
        let button = self.captioned(ui, DEFAULT, |ui, name| picker::button(ui, name, ui.available_width(), shown));
        if let Some(picked) = picker::definition(&button, view, kind, |_| true) {
            self.draft.default = picked.key().to_owned();
        }
        if !key.is_empty() && kit::link(ui, "Have no default").clicked() {
            self.draft.default.clear();
        }
    }

    fn choices(&mut self, ui: &mut Ui) {
        kit::caption(ui, "Choices");
        let mut removed = None;
        ui.horizontal_wrapped(|ui| {
            let mut wants_another = false;
            for row in 0..self.draft.choices.len() {
                let name = format!("{} choice {}", self.subject, row + 1);
                kit::wrap_unless_room_for(ui, CHOICE_WIDTH + 2.0 * kit::ICON_BUTTON_SIDE);
                // Enter leads on to another choice, as in any list that is being typed.
                wants_another |= kit::submitted(&self.choice(ui, row, &name));
                if kit::icon_button(ui, Icon::CLOSE, &format!("Remove {}", name.to_lowercase())).clicked() {
                    removed = Some(row);
                }
            }
            let add = ui.button("Add a choice");
            if add.accessible_name(format!("Add a choice to {}", self.subject.to_lowercase())).clicked()
                || wants_another
            {
                self.go_to_blank_choice(ui);
            }
        });
        if let Some(row) = removed {
            self.draft.choices.remove(row);
        }
    }

    fn go_to_blank_choice(&mut self, ui: &Ui) {
        if self.draft.choices.last().is_none_or(|last| !last.text.is_empty()) {
            self.draft.choices.push(ChoiceDraft::default());
        }
        let id = self.choice_id(ui, self.draft.choices.len() - 1);
        ui.memory_mut(|memory| memory.request_focus(id));
    }

    fn choice_id(&self, ui: &Ui, row: usize) -> Id {
        ui.make_persistent_id((self.subject, "choice", row))
    }

    fn choice(&mut self, ui: &mut Ui, row: usize, name: &str) -> Response {
        let id = self.choice_id(ui, row);
        let input = kit::text_box(&mut self.draft.choices[row].text).id(id).desired_width(CHOICE_WIDTH);
        let input = ui.add(input).accessible_name(name);
        self.mark_if_at_fault(ui, &input, &self.path.join(CHOICES).at_row(row));
        input
    }
}
