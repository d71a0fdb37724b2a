//! Gives definitions new keys: in their own records, in `ids.lock` and wherever they are used.

use std::collections::{BTreeMap, HashSet};

use super::change::Change;
use super::entry_editor::edit;
use super::error::EditError;
use super::keys::check_new_key;
use super::phases::one_record_per_phase;
use super::settings::set_setting;
use crate::core::index::definition::Definition;
use crate::core::index::kind_index::KindIndex;
use crate::core::index::sources::{ID_LOCK_FILE, SETTINGS_FILE};
use crate::core::kinds::progression::{PROGRESSION, given};
use crate::core::schema::common::KEY;
use crate::core::schema::identity::DefinitionRef;
use crate::core::schema::kind::Kind;
use crate::core::schema::links::Reference;
use crate::core::schema::path::FieldPath;
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;
use crate::core::text::span::Splice;

#[derive(Clone, Copy)]
pub(crate) struct Renaming<'a> {
    pub own: Definition<'a>,
    pub new_key: &'a str,
}

/// Why the definition with `old_key` cannot be renamed.
#[derive(Debug)]
pub(crate) struct RenameError {
    pub old_key: String,
    pub cause: EditError,
}

impl RenameError {
    fn new(old_key: &str, cause: EditError) -> Self {
        Self { old_key: old_key.to_owned(), cause }
    }
}

/// The new key for each old one.
type NewKeys<'a> = BTreeMap<&'a str, &'a str>;

/// The fields to set in each definition. They are gathered first, since a change can rewrite a definition only once.
type KeyEdits = BTreeMap<DefinitionRef, Vec<(FieldPath, Value)>>;

pub(super) fn rename(
    snapshot: &Snapshot,
    own: Definition<'_>,
    new_key: &str,
    change: &mut Change,
) -> Result<(), EditError> {
    if own.key() == new_key {
        return Ok(());
    }
    rename_all(snapshot, own.at.kind, &[Renaming { own, new_key }], change).map_err(|error| error.cause)
}

/// Renames definitions of one kind in one pass over their users. One may take the key that another gives up.
pub(crate) fn rename_all(
    snapshot: &Snapshot,
    kind: Kind,
    renamings: &[Renaming<'_>],
    change: &mut Change,
) -> Result<(), RenameError> {
    let mut edits = KeyEdits::new();
    let mut given_up = NewKeys::new();
    for Renaming { own, new_key } in renamings {
        let records = one_record_per_phase(snapshot, *own);
        let another_keeps_old_key = snapshot.definitions(kind).with_key(own.key()).count() > records.len();
        if !another_keeps_old_key {
            given_up.insert(own.key(), new_key);
        }
        for record in records {
            edits.entry(record.at).or_default().push((FieldPath::of(KEY), Value::text(new_key)));
        }
    }

    let mut taken = HashSet::new();
    for &Renaming { own, new_key } in renamings {
        let refusal = |cause| RenameError::new(own.key(), cause);
        if !taken.insert(new_key) {
            return Err(refusal(EditError::KeyTaken { key: new_key.into() }));
        }
        if !given_up.contains_key(new_key) && !can_go_back_to(snapshot, own, new_key) {
            check_new_key(snapshot, kind, new_key).map_err(refusal)?;
        }
        if !has_a_copy(snapshot, own) {
            rename_in_id_lock(snapshot, own, own.key(), new_key, change).map_err(refusal)?;
        }
    }
    gather_uses(snapshot, kind, &given_up, &mut edits)?;
    rename_in_defaults(snapshot, kind, &given_up, change)?;
    rename_in_progression(snapshot, kind, &given_up, change)?;
    write(snapshot, &edits, change)
}

/// Whether another definition keeps the id and the key of `own`. What was released is then still there, and its id
/// must not go to a copy that is being made into something else.
fn has_a_copy(snapshot: &Snapshot, own: Definition<'_>) -> bool {
    let namesakes = snapshot.definitions(own.at.kind).first_with_key(own.key());
    namesakes.filter(|other| other.identity.id == own.identity.id).count() > one_record_per_phase(snapshot, own).len()
}

/// Whether `own` was released under `key`, and no definition has it now. Going back to it takes nothing from anyone.
fn can_go_back_to(snapshot: &Snapshot, own: Definition<'_>, key: &str) -> bool {
    let kind = own.at.kind;
    let Some(line) = snapshot.index.id_lock.with_key(kind, key) else { return false };
    own.identity.id == Some(line.id) && snapshot.find(kind, key).is_err()
}

/// Writes `new` in the lines of `ids.lock` that have the id of `own` and the key `old`.
pub(super) fn rename_in_id_lock(
    snapshot: &Snapshot,
    own: Definition<'_>,
    old: &str,
    new: &str,
    change: &mut Change,
) -> Result<(), EditError> {
    let id_lock = &snapshot.index.id_lock;
    if id_lock.is_unreadable() {
        return Err(EditError::Unreadable { file: ID_LOCK_FILE.into() });
    }
    let Some(id) = own.identity.id else { return Ok(()) };
    let lines = id_lock.with_id(own.at.kind, id).filter(|line| *line.key == *old);
    change.splice(&ID_LOCK_FILE.into(), lines.map(|line| Splice::new(line.key_span, new)));
    Ok(())
}

/// Writes `new` in every reference to the definition of `kind` with the key `old`.
pub(super) fn rename_uses(
    snapshot: &Snapshot,
    kind: Kind,
    old: &str,
    new: &str,
    change: &mut Change,
) -> Result<(), EditError> {
    let mut edits = KeyEdits::new();
    let keys = NewKeys::from([(old, new)]);
    gather_uses(snapshot, kind, &keys, &mut edits).map_err(|error| error.cause)?;
    rename_in_defaults(snapshot, kind, &keys, change).map_err(|error| error.cause)?;
    rename_in_progression(snapshot, kind, &keys, change).map_err(|error| error.cause)?;
    write(snapshot, &edits, change).map_err(|error| error.cause)
}

/// A use that could not be seen would be left behind, so text that may hide one is an error.
fn gather_uses(snapshot: &Snapshot, kind: Kind, keys: &NewKeys<'_>, edits: &mut KeyEdits) -> Result<(), RenameError> {
    let new_key = |used: &Reference| match keys.get(&*used.key) {
        Some(new) if used.kind == kind => Some(Value::text(new)),
        _ => None,
    };
    for user_kind in Kind::ALL {
        check_that_no_unchecked_value_hides(snapshot, keys, user_kind)?;
        if !snapshot.schema(user_kind).refers_to(kind) {
            continue;
        }
        let users = snapshot.definitions(user_kind);
        check_that_no_file_hides(keys, users)?;
        for user in users.iter() {
            if user.is_broken()
                && let Some(old) = old_key_in(user.text(), keys)
            {
                return Err(RenameError::new(old, EditError::BrokenDefinition { key: user.key().into() }));
            }
            let renamed = user.renamed_references(new_key);
            if !renamed.is_empty() {
                edits.entry(user.at).or_default().extend(renamed);
            }
        }
    }
    Ok(())
}

fn check_that_no_unchecked_value_hides(snapshot: &Snapshot, keys: &NewKeys<'_>, kind: Kind) -> Result<(), RenameError> {
    if !snapshot.has_unchecked_values(kind) {
        return Ok(());
    }
    let settings = snapshot.sources.document(SETTINGS_FILE).map(|document| document.text().to_owned());
    let own_values = snapshot.definitions(kind).iter().filter_map(|user| Some(user.custom.as_ref()?.to_ron()));
    for text in own_values.chain(settings) {
        if let Some(old) = keys.keys().find(|old| text.contains(&format!("\"{old}\""))) {
            return Err(RenameError::new(old, EditError::FaultyDeclaration));
        }
    }
    Ok(())
}

fn rename_in_defaults(
    snapshot: &Snapshot,
    kind: Kind,
    keys: &NewKeys<'_>,
    change: &mut Change,
) -> Result<(), RenameError> {
    let Some(first_key) = keys.keys().next() else { return Ok(()) };
    let with_new_key = |value: &Value| match value.as_text().and_then(|old| keys.get(&**old)) {
        Some(new) => Value::text(new),
        None => value.clone(),
    };
    for default in snapshot.settings.declarations.defaults(&snapshot.settings.value) {
        let renamed = match &default.value {
            Value::List(values) => Value::List(values.iter().map(with_new_key).collect()),
            value => with_new_key(value),
        };
        if default.ty.refers_to(kind) && renamed != default.value {
            set_setting(snapshot, &default.path, &renamed, change)
                .map_err(|cause| RenameError::new(first_key, cause))?;
        }
    }
    Ok(())
}

fn rename_in_progression(
    snapshot: &Snapshot,
    kind: Kind,
    keys: &NewKeys<'_>,
    change: &mut Change,
) -> Result<(), RenameError> {
    let settings = &snapshot.settings;
    let may_hide_a_use = settings.value.schema().is_none() || settings.value.get(PROGRESSION).has_fault();
    if settings.asks_for_progression
        && may_hide_a_use
        && let Some(document) = snapshot.sources.document(SETTINGS_FILE)
        && let Some(old) = old_key_in(document.text(), keys)
    {
        return Err(RenameError::new(old, EditError::BrokenFile { file: SETTINGS_FILE.into() }));
    }
    for used in given(&settings.value).into_iter().filter(|used| used.kind == kind) {
        if let Some(new) = keys.get(&*used.key) {
            let written = set_setting(snapshot, &used.path, &Value::text(new), change);
            written.map_err(|cause| RenameError::new(&used.key, cause))?;
        }
    }
    Ok(())
}

fn check_that_no_file_hides(keys: &NewKeys<'_>, catalog: &KindIndex) -> Result<(), RenameError> {
    for file in &catalog.files {
        if file.is_incomplete
            && let Some(old) = keys.keys().next()
        {
            return Err(RenameError::new(old, EditError::Unreadable { file: file.path.clone() }));
        }
        if !file.diagnostics.is_empty()
            && let Some(old) = old_key_in(file.document.text(), keys)
        {
            return Err(RenameError::new(old, EditError::BrokenFile { file: file.path.clone() }));
        }
    }
    Ok(())
}

fn old_key_in<'a>(text: &str, keys: &NewKeys<'a>) -> Option<&'a str> {
    keys.keys().copied().find(|old| text.contains(old))
}

fn write(snapshot: &Snapshot, edits: &KeyEdits, change: &mut Change) -> Result<(), RenameError> {
    for (&at, fields) in edits {
        let definition = snapshot.definition(at);
        let written = edit(definition, change, |editor| editor.set_all(fields));
        let cause = match written {
            Ok(()) => continue,
            // A misspelt field is read as the one that was meant, but cannot be found again by that name.
            Err(EditError::NoSuchPlace { .. }) => {
                EditError::MisspeltField { key: definition.key().into(), file: definition.file.path.clone() }
            }
            Err(cause) => cause,
        };
        return Err(RenameError::new(definition.key(), cause));
    }
    Ok(())
}
