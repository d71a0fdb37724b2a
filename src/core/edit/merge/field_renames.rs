//! An own field that one side has renamed is the same field still.
//!
//! So the rename is first made in the base and on the other side too, and the merge then finds one name everywhere.

use std::sync::Arc;

use super::versions::{Side, Versions};
use crate::core::edit::change::Change;
use crate::core::edit::own::redeclare::FieldChange;
use crate::core::edit::own::revised::Revised;
use crate::core::edit::staged::StagedChanges;
use crate::core::index::definition::Definition;
use crate::core::kinds::own::field::OwnField;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;

struct FieldRename {
    kind: Kind,
    old: Arc<str>,
    new: Arc<str>,
}

/// Each version, with the renames that either side has made.
pub(super) fn with_field_renames(snapshots: Versions<&Snapshot>) -> Versions<StagedChanges<'_>> {
    let mut staged = snapshots.map(StagedChanges::on);
    for side in Side::BOTH {
        for rename in renames_between(snapshots.base, snapshots.of(side)) {
            if rename.change_for(staged.base.snapshot()).is_none() {
                continue;
            }
            // One that the other side cannot follow stays a removal and an addition, which may conflict.
            let other = staged.of_mut(side.other());
            if rename.is_made_in(other.snapshot()) || rename.make_in(other) {
                rename.make_in(&mut staged.base);
            }
        }
    }
    staged
}

fn renames_between(base: &Snapshot, side: &Snapshot) -> Vec<FieldRename> {
    let mut renames = Vec::new();
    for kind in Kind::WITH_IDS {
        let added = names_only_in(side, base, kind);
        for old in names_only_in(base, side, kind) {
            let mut candidates = added.iter().map(|new| FieldRename { kind, old: old.clone(), new: new.clone() });
            renames.extend(candidates.find(|rename| rename.explains(base, side)));
        }
    }
    renames
}

fn names_only_in(one: &Snapshot, other: &Snapshot, kind: Kind) -> Vec<Arc<str>> {
    let names = one.settings.declarations.of(kind).iter().map(|declared| declared.own.name.clone());
    names.filter(|name| other.settings.declarations.find(kind, name).is_none()).collect()
}

impl FieldRename {
    /// Two declarations may be alike by chance, so it is the values that tell: most must have gone to the new name.
    fn explains(&self, base: &Snapshot, side: &Snapshot) -> bool {
        let mut value_count = 0;
        let mut moved_count = 0;
        for before in base.definitions(self.kind).iter() {
            let Some(value) = written_value(before, &self.old) else { continue };
            let after = side.definitions(self.kind).find(before.key(), before.identity.phase);
            value_count += 1;
            if after.and_then(|after| written_value(after, &self.new)) == Some(value) {
                moved_count += 1;
            }
        }
        2 * moved_count > value_count
    }

    fn is_made_in(&self, snapshot: &Snapshot) -> bool {
        let declarations = &snapshot.settings.declarations;
        declarations.find(self.kind, &self.old).is_none() && declarations.find(self.kind, &self.new).is_some()
    }

    fn make_in(&self, staged: &mut StagedChanges<'_>) -> bool {
        self.change_for(staged.snapshot()).is_some_and(|change| staged.add(&change).is_ok())
    }

    /// `None` unless the field is there under its old name, and the rename would lose nothing.
    fn change_for(&self, snapshot: &Snapshot) -> Option<Change> {
        let declared =
            snapshot.settings.declarations.find(self.kind, &self.old).filter(|declared| declared.is_sound)?;
        let renamed = Revised::with_same_parts(OwnField { name: self.new.clone(), ..declared.own.clone() });
        let rename = FieldChange { kind: self.kind, old: Some(declared.own.clone()), new: Some(renamed) };
        let mut change = Change::default();
        let effects = rename.plan(snapshot, &mut change).ok()?;
        if effects.losses.is_empty() { Some(change) } else { None }
    }
}

fn written_value(definition: Definition<'_>, name: &str) -> Option<String> {
    let values = definition.entry.custom.as_deref()?;
    if values.has_written(name) { Some(values.get(name).to_ron()) } else { None }
}
