//! Declares a field or a choice that definitions already use.

use std::sync::Arc;

use super::declaring::{add_declaration, add_word, check_declaration, definitions_mentioning};
use super::inference::Inference;
use super::tool_kinds::ToolKindChange;
use crate::core::edit::change::Change;
use crate::core::edit::entry_editor::edit;
use crate::core::edit::error::{DeclarationError, EditError};
use crate::core::index::definition::Definition;
use crate::core::kinds::own::declarations::path_of_declaration;
use crate::core::kinds::own::field::OwnField;
use crate::core::kinds::own::syntax::{CHOICES, COLUMNS};
use crate::core::kinds::tool;
use crate::core::schema::common::CUSTOM;
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::snapshot::Snapshot;

/// Declares `name` unless it is declared, and moves it under `custom` wherever it stands beside the built-in fields.
pub(crate) fn adopt_field(
    snapshot: &Snapshot,
    kind: Kind,
    name: &Arc<str>,
    change: &mut Change,
) -> Result<(), EditError> {
    let users = definitions_mentioning(snapshot, kind, name)?;
    let home = FieldPath::of(CUSTOM).join(name);
    // Beside the built-in fields, the name of one of those means that one.
    let stray = if snapshot.schema(kind).field(name).is_none() { Some(FieldPath::of(name)) } else { None };
    if snapshot.settings.declarations.find(kind, name).is_none() {
        let places: Vec<_> = stray.iter().chain([&home]).collect();
        add_declaration(snapshot, kind, &inferred(snapshot, name, &users, &places)?, change)?;
    }
    let Some(stray) = stray else { return Ok(()) };
    for user in users.into_iter().filter(|user| user.has_written(&stray)) {
        if user.has_written(&home) {
            return Err(DeclarationError::ValueInTheWay { key: user.key().into(), name: name.clone() }.into());
        }
        edit(user, change, |editor| editor.move_field(&stray, &home))?;
    }
    Ok(())
}

fn inferred(
    snapshot: &Snapshot,
    name: &Arc<str>,
    users: &[Definition<'_>],
    places: &[&FieldPath],
) -> Result<OwnField, DeclarationError> {
    let mut inference = Inference::new(snapshot, name);
    for user in users {
        let seen = user.with_tree(|root| {
            let mut values = places.iter().filter_map(|place| place.find(root));
            values.try_for_each(|value| inference.see(value))
        });
        if let Some(Err(_)) = seen {
            return Err(DeclarationError::NoFittingType { key: user.key().into(), name: name.clone() });
        }
    }
    Ok(inference.finish())
}

/// Makes `word` one of the choices of the value at `path`.
pub(crate) fn adopt_choice(
    snapshot: &Snapshot,
    kind: Kind,
    path: &FieldPath,
    word: &Arc<str>,
    change: &mut Change,
) -> Result<(), EditError> {
    if *path == tool::kind_path() {
        return ToolKindChange::Add(word.clone()).plan(snapshot, change).map(drop);
    }
    let no_such_place = || EditError::NoSuchPlace { path: path.clone() };
    let mut names_below_custom = path.fields().skip(1);
    let name = names_below_custom.next().ok_or_else(no_such_place)?;
    let mut own = snapshot.settings.declarations.find(kind, name).ok_or_else(no_such_place)?.own.clone();
    let mut declaration = path_of_declaration(&snapshot.settings.value, kind, name).ok_or_else(no_such_place)?;
    match names_below_custom.next() {
        Some(column) => {
            let row = own.columns.iter().position(|other| *other.name == *column).ok_or_else(no_such_place)?;
            own.columns[row].choices.push(word.clone());
            declaration = declaration.join(COLUMNS).at_row(row);
        }
        None => own.choices.push(word.clone()),
    }
    check_declaration(snapshot, kind, &own, Some(name))?;
    add_word(snapshot, &declaration.join(CHOICES), word, change)
}
