//! Writes declarations into `workshop.ron`, and finds the definitions that they concern.

use std::sync::Arc;

use crate::core::edit::change::Change;
use crate::core::edit::error::{DeclarationError, EditError};
use crate::core::edit::settings::edit_settings;
use crate::core::index::definition::Definition;
use crate::core::kinds::own::field::OwnField;
use crate::core::kinds::own::rules::check_field;
use crate::core::kinds::own::syntax::FIELDS;
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;

/// Refuses a declaration that would get an issue. `replaced` is the name of the one whose place it takes.
/// The fault's path counts from the declaration.
pub(crate) fn check_declaration(
    snapshot: &Snapshot,
    kind: Kind,
    own: &OwnField,
    replaced: Option<&str>,
) -> Result<(), DeclarationError> {
    let names = snapshot.settings.declarations.of(kind).iter().map(|declared| &*declared.own.name);
    let others: Vec<_> = names.filter(|&name| Some(name) != replaced).collect();
    check_field(own, &others, &FieldPath::root()).map_err(DeclarationError::Unusable)
}

pub(crate) fn add_declaration(
    snapshot: &Snapshot,
    kind: Kind,
    own: &OwnField,
    change: &mut Change,
) -> Result<(), EditError> {
    check_declaration(snapshot, kind, own, None)?;
    edit_settings(snapshot, change, |editor| editor.add_row(&FieldPath::of(FIELDS), &own.to_declaration(kind)))
}

/// Adds `word` to a list of words in the settings.
pub(crate) fn add_word(
    snapshot: &Snapshot,
    list: &FieldPath,
    word: &Arc<str>,
    change: &mut Change,
) -> Result<(), EditError> {
    edit_settings(snapshot, change, |editor| editor.add_row(list, &Value::Text(word.clone())))
}

/// Takes a row out of a list in the settings. No empty list is left.
pub(super) fn remove_row(snapshot: &Snapshot, row: &FieldPath, change: &mut Change) -> Result<(), EditError> {
    let list = row.parent();
    let is_last = snapshot.settings.value.at(&list).rows().len() == 1;
    edit_settings(snapshot, change, |editor| editor.set(if is_last { &list } else { row }, &Value::Absent))
}

/// The definitions of a kind whose text has `word` in it, in any letter case. A value that could not be seen would
/// be left behind, so text that may hide one is an error.
pub(super) fn definitions_mentioning<'a>(
    snapshot: &'a Snapshot,
    kind: Kind,
    word: &str,
) -> Result<Vec<Definition<'a>>, EditError> {
    let catalog = snapshot.definitions(kind);
    let word = word.to_lowercase();
    let mentions_it = |text: &str| text.to_lowercase().contains(&word);
    for file in &catalog.files {
        if file.is_incomplete {
            return Err(EditError::Unreadable { file: file.path.clone() });
        }
        if file.diagnostics.iter().any(|diagnostic| diagnostic.is_error()) && mentions_it(file.document.text()) {
            return Err(EditError::BrokenFile { file: file.path.clone() });
        }
    }
    let mentioning: Vec<_> = catalog.iter().filter(|definition| mentions_it(definition.text())).collect();
    match mentioning.iter().find(|definition| definition.is_broken()) {
        Some(broken) => Err(EditError::BrokenDefinition { key: broken.key().into() }),
        None => Ok(mentioning),
    }
}
