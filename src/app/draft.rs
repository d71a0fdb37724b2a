//! Text that is being typed. It belongs to a spot in the catalogs, and never to whatever is drawn in its place.

use eframe::egui::Id;

use super::revision::Revision;
use super::typed_values::{NumberProblem, factor_for, is_number, number_in_its_units, number_value, pace_at};
use crate::core::edit::EditError;
use crate::core::edit::change::Change;
use crate::core::edit::gesture::Gesture;
use crate::core::edit::identity::handles::Spot;
use crate::core::edit::intent::Intent;
use crate::core::edit::keys::check_new_key;
use crate::core::edit::phases::all_records;
use crate::core::edit::typed::{TypedError, plain_value};
use crate::core::index::definition::Definition;
use crate::core::kinds::reaction::factor_path;
use crate::core::kinds::settings;
use crate::core::query::names::Names;
use crate::core::schema::common::NAME;
use crate::core::schema::path::FieldPath;
use crate::core::schema::types::{TextKind, Type};
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;

/// The input that edits a spot. Since the id is the spot's, the focus and the cursor follow it too.
pub(super) fn input_id(spot: &Spot) -> Id {
    Id::unique(spot)
}

/// What a draft is typed in.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Target {
    Spot(Spot),
    /// A field of `workshop.ron`. It has no rows, so a path there stays true.
    Setting(FieldPath),
}

impl Target {
    pub fn input_id(&self) -> Id {
        match self {
            Self::Spot(spot) => input_id(spot),
            Self::Setting(path) => Id::unique(("setting", path.to_string())),
        }
    }

    pub fn spot(&self) -> Option<&Spot> {
        match self {
            Self::Spot(spot) => Some(spot),
            Self::Setting(_) => None,
        }
    }
}

/// Why typed text makes no edit.
#[derive(Debug, thiserror::Error)]
pub(super) enum DraftError {
    #[error("what you were typing in has been removed")]
    Gone,
    #[error("the definition changed while you were typing")]
    Overtaken,
    #[error(transparent)]
    Value(#[from] TypedError),
    #[error(transparent)]
    Number(#[from] NumberProblem),
    #[error(transparent)]
    Edit(#[from] EditError),
}

#[derive(Debug, Clone)]
pub(super) struct Draft {
    pub target: Target,
    pub text: String,
    /// The edits of all its keystrokes share this gesture, and so are one undo step.
    pub gesture: Gesture,
    /// What it is typed in, for messages: `Malachite Ore › Key`.
    pub place: String,
    /// The definition's text when typing began, if the draft is of that whole text.
    pub original_source: Option<String>,
    /// Whether the working copy already has what the text says.
    pub is_applied: bool,
}

impl Draft {
    /// Whether it is the text of one field, and not the source of a whole definition.
    pub fn is_of_field(&self) -> bool {
        self.original_source.is_none()
    }

    pub fn intent(&self, now: &Revision) -> Result<Intent, DraftError> {
        let spot = match &self.target {
            Target::Spot(spot) => spot,
            Target::Setting(path) => return intent_for_setting(path, &self.text),
        };
        let (at, path) = now.handles.locate(spot).ok_or(DraftError::Gone)?;
        let definition = now.snapshot.definition(at);
        if let Some(original) = &self.original_source {
            if original != definition.text() {
                return Err(DraftError::Overtaken);
            }
            return Ok(Intent::Rewrite { at, text: self.text.clone() });
        }
        if definition.is_broken() {
            return Err(DraftError::Overtaken);
        }
        intent_for_field(&now.snapshot, definition, &path, &self.text)
    }

    /// What settling the draft would change.
    pub fn change(&self, now: &Revision) -> Result<Change, DraftError> {
        let intent = self.intent(now)?;
        Ok(intent.plan(&now.snapshot)?)
    }
}

/// Most keystrokes take effect at once. But a half-typed key must not rename anything, half-typed source could run
/// into the next definition, and a field that is empty for a moment must keep its place. The half-typed name of one
/// phase could be that of another, which would be carried along from then on.
pub(super) fn waits_until_left(intent: &Intent) -> bool {
    match intent {
        Intent::Rename { .. } | Intent::Rewrite { .. } | Intent::NamePhases { .. } => true,
        Intent::Set { value, .. } | Intent::SetSetting { value, .. } => value.is_absent(),
        _ => false,
    }
}

/// The edit that `text` stands for in a field. In the key it is a rename.
pub(super) fn intent_for_field(
    snapshot: &Snapshot,
    definition: Definition<'_>,
    path: &FieldPath,
    text: &str,
) -> Result<Intent, DraftError> {
    let at = definition.at;
    let field = definition.schema().field_at(path).ok_or(DraftError::Gone)?;
    if matches!(field.ty, Type::Text(TextKind::Key)) {
        if text != definition.key() {
            check_new_key(snapshot, at.kind, text)?;
        }
        return Ok(Intent::Rename { at, new_key: text.to_owned() });
    }
    if let Some(pace) = pace_at(snapshot, definition, path) {
        return Ok(Intent::Set { at, path: factor_path(), value: factor_for(&pace, text)? });
    }
    if path.is(NAME) && all_records(snapshot, definition).len() > 1 {
        return Ok(Intent::NamePhases { at, name: text.to_owned() });
    }
    let is_cleared = text.trim().is_empty() && !field.is_required();
    let value = match plain_value(&field.ty, text) {
        _ if is_cleared => Value::Absent,
        Err(_) if is_number(field) => number_value(snapshot, definition, field, path, text)?,
        plain => Names::of(snapshot).with_keys(&field.ty, plain?),
    };
    Ok(Intent::Set { at, path: path.clone(), value })
}

/// The edit that `text` stands for in a field of `workshop.ron`, all of which may be left out.
pub(super) fn intent_for_setting(path: &FieldPath, text: &str) -> Result<Intent, DraftError> {
    let field = settings::SCHEMA.field_at(path).ok_or(DraftError::Gone)?;
    let value = match plain_value(&field.ty, text) {
        _ if text.trim().is_empty() => Value::Absent,
        Err(_) if is_number(field) => number_in_its_units(field, text)?,
        plain => plain?,
    };
    Ok(Intent::SetSetting { path: path.clone(), value })
}
