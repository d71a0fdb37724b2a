//! Carries one side's renames into what the other side wrote in the meantime.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::versions::{Side, Versions};
use crate::core::edit::change::Change;
use crate::core::edit::entry_editor::edit;
use crate::core::edit::identity::renames::Renames;
use crate::core::edit::settings::set_setting;
use crate::core::index::id_lock::IdLock;
use crate::core::index::sources::ID_LOCK_FILE;
use crate::core::kinds::progression::given;
use crate::core::schema::common::KEY;
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;
use crate::core::text::document::line_end;
use crate::core::text::span::{Span, Splice};

/// For each kind, the key that takes the place of each outdated one.
type NewKeys<'a> = [BTreeMap<&'a str, &'a Arc<str>>; Kind::ALL.len()];

/// The keys that a snapshot's definitions refer to.
struct UsedKeys<'a> {
    snapshot: &'a Snapshot,
    referred_to: FxHashSet<(Kind, String)>,
}

impl<'a> UsedKeys<'a> {
    /// Only keys that no definition has are collected, which keeps the set small.
    fn new(snapshot: &'a Snapshot) -> Self {
        let mut referred_to = FxHashSet::default();
        for user in Kind::ALL.into_iter().flat_map(|kind| snapshot.definitions(kind).iter()) {
            for used in user.references() {
                if snapshot.definitions(used.kind).find(&used.key, None).is_none() {
                    referred_to.insert((used.kind, used.key.to_string()));
                }
            }
        }
        Self { snapshot, referred_to }
    }

    fn mentions(&self, kind: Kind, key: &str) -> bool {
        self.referred_to.contains(&(kind, key.to_owned()))
            || self.snapshot.definitions(kind).find(key, None).is_some()
            || self.snapshot.index.id_lock.with_key(kind, key).is_some()
    }
}

/// The change that puts a renamed definition's new key wherever the merged catalogs still have an earlier one.
pub(super) fn follow_renames(snapshots: Versions<&Snapshot>, renames: Versions<&Renames>, merged: &Snapshot) -> Change {
    let mut change = Change::default();
    // An outdated key always makes an error.
    if merged.error_count() == 0 {
        return change;
    }
    let new_keys = new_keys(snapshots, renames, merged);
    if new_keys.iter().all(BTreeMap::is_empty) {
        return change;
    }
    let new_key = |kind: Kind, key: &str| new_keys[kind as usize].get(key).map(|&new| Value::Text(new.clone()));
    for definition in Kind::ALL.into_iter().flat_map(|kind| merged.definitions(kind).iter()) {
        let mut fields = Vec::new();
        // A phase that was added under the old key.
        if let Some(own_key) = new_key(definition.at.kind, definition.key()) {
            fields.push((FieldPath::of(KEY), own_key));
        }
        fields.extend(definition.renamed_references(|used| new_key(used.kind, &used.key)));
        if !fields.is_empty() {
            // A definition that cannot be edited keeps the old key, and its issue.
            let _ = edit(definition, &mut change, |editor| editor.set_all(&fields));
        }
    }
    for used in given(&merged.settings.value) {
        if let Some(key) = new_key(used.kind, &used.key) {
            // Settings that cannot be edited keep the old key too.
            let _ = set_setting(merged, &used.path, &key, &mut change);
        }
    }
    change.splice(&ID_LOCK_FILE.into(), splices_of_id_lock(&merged.index.id_lock, &new_keys));
    change
}

/// A key that was changed by hand, and not in its uses, is left alone: the issues about it are the designer's to mend.
fn new_keys<'a>(snapshots: Versions<&Snapshot>, renames: Versions<&'a Renames>, merged: &Snapshot) -> NewKeys<'a> {
    let mut finished = Vec::new();
    for side in Side::BOTH {
        if renames.of(side).is_empty() {
            continue;
        }
        let used = UsedKeys::new(snapshots.of(side));
        finished.extend(renames.of(side).iter().filter(|rename| !used.mentions(rename.kind, &rename.old)));
    }
    // Where both sides renamed a definition, one of the new keys has lost.
    let (kept, lost): (Vec<_>, Vec<_>) =
        finished.into_iter().partition(|rename| merged.definitions(rename.kind).find(&rename.new, None).is_some());
    let mut new_keys = NewKeys::default();
    for rename in kept {
        let mut holders = merged.definitions(rename.kind).first_with_key(&rename.old);
        // If another definition has the old key now, its uses are its own.
        if holders.all(|holder| rename.id.is_some() && holder.identity.id == rename.id) {
            new_keys[rename.kind as usize].insert(&rename.old, &rename.new);
        }
    }
    for rename in lost {
        let of_kind = &mut new_keys[rename.kind as usize];
        if let Some(&winner) = of_kind.get(&*rename.old) {
            of_kind.insert(&rename.new, winner);
        }
    }
    new_keys
}

/// Where `ids.lock` already has a record under the new key, its line under the old one goes.
fn splices_of_id_lock(id_lock: &IdLock, new_keys: &NewKeys<'_>) -> Vec<Splice> {
    let text = id_lock.document.text();
    let mut splices = Vec::new();
    for old in &id_lock.lines {
        let Some(&new) = new_keys[old.kind as usize].get(&*old.key) else { continue };
        if id_lock.with_id(old.kind, old.id).any(|line| line.key == *new && line.phase == old.phase) {
            let end = text.len().min(line_end(text, old.line.end()) + 1);
            splices.push(Splice::new(Span::new(old.line.start(), end), ""));
        } else {
            splices.push(Splice::new(old.key_span, &**new));
        }
    }
    splices
}
