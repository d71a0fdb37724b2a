//! An input for one value of a definition.
//!
//! Each keystroke that makes a value is applied at once, so that issues and previews follow the typing, and all of
//! them are one undo step. A field that is only looked at sends nothing.

use eframe::egui::{Align, Id, Key, Response, Stroke, StrokeKind, Ui};

use crate::app::command::Command;
use crate::app::kit::theme::RADIUS;
use crate::app::kit::{self, Tone};
use crate::app::view::View;
use crate::core::catalog::path::FieldPath;
use crate::core::catalog::schema::{TextKind, Type};
use crate::core::catalog::shelf::Definition;
use crate::core::catalog::value::Value;
use crate::core::edit::intent::{Intent, check_new_key};
use crate::core::edit::typed::plain_value;

#[derive(Clone)]
struct Draft {
    text: String,
    gesture: u64,
}

/// The field's name for people: `Max stack`, `Composition 1 moles`.
pub(in crate::app) fn label(path: FieldPath) -> String {
    let words =
        [path.field.map(str::to_owned), path.row.map(|row| (row + 1).to_string()), path.part.map(str::to_owned)];
    crate::core::text::phrase::capitalised(&words.into_iter().flatten().collect::<Vec<_>>().join(" ").replace('_', " "))
}

pub(in crate::app) fn outline(ui: &Ui, response: &Response, tone: Option<Tone>) {
    if let Some(tone) = tone {
        ui.painter().rect_stroke(
            response.rect,
            RADIUS,
            Stroke::new(1.0, kit::palette(ui).tone(tone)),
            StrokeKind::Inside,
        );
    }
}

fn intent_for(view: &View<'_>, definition: Definition<'_>, path: FieldPath, text: &str) -> Result<Intent, String> {
    let field = definition.at.kind.schema().field_at(path).ok_or("there is no such field")?;
    if matches!(field.ty, Type::Text(TextKind::Key)) {
        let is_free =
            if text == definition.key() { Ok(()) } else { check_new_key(view.snapshot, definition.at.kind, text) };
        return is_free.map(|()| Intent::Rename(definition.at, text.to_owned())).map_err(|error| error.to_string());
    }
    let is_cleared = text.trim().is_empty() && !field.is_required();
    let value =
        if is_cleared { Value::Absent } else { plain_value(&field.ty, text).map_err(|error| error.to_string())? };
    Ok(Intent::Set(definition.at, path, value))
}

/// Shows `shown` until the user types. It gives the input, and what is wrong with text that makes no value yet.
pub(in crate::app) fn typed(
    ui: &mut Ui,
    view: &mut View<'_>,
    definition: Definition<'_>,
    path: FieldPath,
    shown: String,
    width: f32,
) -> (Response, Option<String>) {
    let id = Id::unique((definition.at, path));
    let mut draft: Option<Draft> = ui.data(|data| data.get_temp(id));
    let mut text = draft.as_ref().map_or(shown, |draft| draft.text.clone());
    let ty = definition.at.kind.schema().field_at(path).map(|field| &field.ty);
    let is_prose = matches!(ty, Some(Type::Text(TextKind::Prose)));
    let input = if is_prose { kit::text_area(&mut text, 1) } else { kit::text_box(&mut text) };
    let align = if matches!(ty, Some(Type::Real(_))) && path.row.is_some() { Align::Max } else { Align::Min };
    let response = ui
        .add(input.id(id).desired_width(width).align(eframe::egui::Align2([align, Align::Min])))
        .accessible_name(label(path));
    if response.changed() {
        draft = Some(Draft { text, gesture: draft.map_or(ui.ctx().cumulative_pass_nr(), |draft| draft.gesture) });
    }
    let Some(draft) = draft else { return (response, None) };
    let (intent, is_over) = (intent_for(view, definition, path, &draft.text), !response.has_focus());
    let problem = intent.as_ref().err().cloned();
    // A half-typed key must not rename anything, and a field that is empty for a moment must keep its place.
    let waits = matches!(intent, Ok(Intent::Rename(..) | Intent::Set(_, _, Value::Absent)));
    match intent {
        _ if is_over && ui.input(|input| input.key_pressed(Key::Escape)) => view.send(Command::Abandon(draft.gesture)),
        Ok(intent) if if waits { is_over } else { response.changed() } => {
            view.send(Command::Edit(intent, Some(draft.gesture)))
        }
        Err(reason) if is_over => {
            view.send(Command::Abandon(draft.gesture));
            view.send(Command::Tell(Tone::Error, format!("{} is as it was: {reason}.", label(path))));
        }
        _ => {}
    }
    ui.data_mut(|data| if is_over { data.remove::<Draft>(id) } else { _ = data.insert_temp(id, draft) });
    (response, problem)
}
