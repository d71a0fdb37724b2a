//! An input for one value of a definition.
//!
//! It holds no text of its own. It shows the value, or the draft if there is one for its spot, and reports each
//! keystroke. A field that is only looked at sends nothing.

use eframe::egui::{Align2, Response, Stroke, StrokeKind, Ui};

use crate::app::command::Command;
use crate::app::draft::{DraftError, input_id, intent_for_field};
use crate::app::kit::theme::{HAIRLINE, RADIUS};
use crate::app::kit::{self, Tone};
use crate::app::typed_values::{NumberProblem, is_number, typing_advice};
use crate::app::view::View;
use crate::core::edit::intent::Intent;
use crate::core::index::definition::Definition;
use crate::core::schema::field::{Field, Presence};
use crate::core::schema::path::FieldPath;
use crate::core::schema::types::{Schema, TextKind, Type};
use crate::core::schema::value::Value;
use crate::core::text::phrase::{capitalised, sentence};

/// The field's name for people, after the rows that it is in: `Max stack`, `Composition 1 moles`.
pub(in crate::app) fn label(schema: &Schema, path: &FieldPath) -> String {
    if path.is_root() {
        return String::new();
    }
    let parent = path.parent();
    if let Some(row) = path.row() {
        let step = schema.field_at(&parent).and_then(|list| list.ty.row_schema()?.step_name(row));
        return step.map_or_else(|| format!("{} {}", label(schema, &parent), row + 1), |step| capitalised(&step));
    }
    let own = schema.field_at(path).map_or(path.name(), |field| &field.label);
    if parent.is_row() { format!("{} {own}", label(schema, &parent)) } else { capitalised(own) }
}

/// Draws a border around an input that has an issue of this tone.
pub(in crate::app) fn outline(ui: &Ui, response: &Response, tone: Option<Tone>) {
    let Some(tone) = tone else { return };
    let stroke = Stroke::new(HAIRLINE, kit::palette(ui).tone(tone));
    ui.painter().rect_stroke(response.rect, RADIUS, stroke, StrokeKind::Inside);
}

pub(in crate::app) struct FieldResponse {
    pub input: Response,
    /// What is wrong with typed text that makes no value yet. A number's input says that itself.
    pub problem: Option<DraftError>,
}

impl From<Response> for FieldResponse {
    fn from(input: Response) -> Self {
        Self { input, problem: None }
    }
}

/// Shows `shown` until the user types.
pub(in crate::app) fn typed(
    ui: &mut Ui,
    view: &mut View<'_>,
    definition: Definition<'_>,
    path: &FieldPath,
    shown: String,
    width: f32,
) -> FieldResponse {
    let spot = view.handles.spot(definition.at, path);
    let draft = view.draft_at(&spot);
    let mut text = draft.map_or(shown, str::to_owned);

    let field = definition.schema().field_at(path);
    let field_type = field.map(|field| &field.ty);
    let width = if field.is_some_and(is_number) { width.max(kit::text_box_width(ui, &text)) } else { width };
    let is_prose = matches!(field_type, Some(Type::Text(TextKind::Prose)));
    let is_number_in_table = matches!(field_type, Some(Type::Whole(_) | Type::Real(_))) && path.parent().is_row();
    let align = if is_number_in_table { Align2::RIGHT_TOP } else { Align2::LEFT_TOP };
    let input = if is_prose { kit::text_area(&mut text, 1) } else { kit::text_box(&mut text) };
    let input = input.id(input_id(&spot)).desired_width(width).align(align);
    let input = input.hint_text(field.map(hint).unwrap_or_default());
    let response = ui.add(input).accessible_name(label(definition.schema(), path));
    if let Some(field) = field {
        show_help(&response, field);
    }
    if response.changed() {
        view.send(Command::Type(spot, text));
    }

    let Some(draft) = draft else { return response.into() };
    let problem = foretell(ui, &response, field, draft, intent_for_field(view.snapshot, definition, path, draft));
    FieldResponse { input: response, problem }
}

/// Says under a number's input what its text comes to, or why it makes no value. Gives any other problem.
pub(in crate::app) fn foretell(
    ui: &Ui,
    input: &Response,
    field: Option<&Field>,
    text: &str,
    outcome: Result<Intent, DraftError>,
) -> Option<DraftError> {
    match outcome {
        Ok(Intent::Set { value, .. } | Intent::SetSetting { value, .. }) => {
            if matches!(value, Value::Whole(_) | Value::Real(_)) && !kit::is_plain_number(text) {
                let unit = field.and_then(|field| field.unit.as_deref()).unwrap_or_default();
                kit::bubble(input, format!("= {} {unit}", value.to_plain()).trim_end());
            }
        }
        Ok(_) => {}
        Err(DraftError::Number(problem)) => tell_of(ui, input, &problem),
        Err(problem) => return Some(problem),
    }
    None
}

/// What an empty input stands for.
pub(in crate::app) fn hint(field: &Field) -> String {
    match &field.implied {
        Some(implied) if !is_at_an_end_of_its_range(field, implied) => implied.to_plain(),
        _ if (is_number(field) || matches!(field.ty, Type::List(_)))
            && matches!(field.presence, Presence::Optional) =>
        {
            capitalised(&field.absence)
        }
        _ => String::new(),
    }
}

/// Such a value stands for no limit, and is better said in words.
fn is_at_an_end_of_its_range(field: &Field, value: &Value) -> bool {
    matches!((&field.ty, value), (Type::Whole(range), &Value::Whole(number)) if number == range.min || number == range.max)
}

/// Says under a number's input why its text makes no value.
pub(in crate::app) fn tell_of(ui: &Ui, input: &Response, problem: &NumberProblem) {
    if let NumberProblem::Unread(error) = problem {
        kit::number_error_bubble(input, error);
        if error.is_unfinished() {
            return;
        }
    } else {
        kit::problem_bubble(input, &sentence(&problem.to_string()));
    }
    outline(ui, input, Some(Tone::Error));
}

/// Shows the field's help while the pointer rests on `response`, unless that would hide what is being typed.
pub(in crate::app) fn show_help(response: &Response, field: &Field) {
    if response.has_focus() && response.ctx.text_edit_focused() {
        return;
    }
    response.clone().on_hover_ui(|ui| {
        kit::prose(ui, &field.help, kit::palette(ui).text);
        if let Some(advice) = typing_advice(field) {
            kit::caption(ui, advice);
        }
    });
}
