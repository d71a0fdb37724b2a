//! Which definitions have unsaved changes, and the way back for one of them.

use super::change::Change;
use super::entry_editor::edit;
use super::error::EditError;
use super::identity::definitions::{Lineage, Rewritten};
use super::merge::{Merge, Side, Versions};
use super::phases::{all_records, one_record_per_phase};
use crate::core::index::definition::Definition;
use crate::core::kinds::has_phases;
use crate::core::schema::identity::DefinitionRef;
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::snapshot::Snapshot;

/// A definition that differs from what is saved.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Edited {
    Added { working: DefinitionRef },
    Changed { saved: DefinitionRef, working: DefinitionRef },
    Removed { saved: DefinitionRef },
}

impl Edited {
    /// Where it is in the saved catalogs.
    pub(super) fn saved(self) -> Option<DefinitionRef> {
        match self {
            Self::Changed { saved, .. } | Self::Removed { saved } => Some(saved),
            Self::Added { .. } => None,
        }
    }

    /// Where it is in the working copy.
    pub fn working(self) -> Option<DefinitionRef> {
        match self {
            Self::Added { working } | Self::Changed { working, .. } => Some(working),
            Self::Removed { .. } => None,
        }
    }
}

pub(super) fn edited_definitions(saved: &Snapshot, working: &Snapshot) -> Vec<Edited> {
    let mut edited = Vec::new();
    for kind in Kind::ALL {
        let Some(mut lineage) = Lineage::between(saved, working, kind) else { continue };
        // Discarding a definition that was rewritten from top to bottom must bring the saved one back.
        lineage.pair_the_rest_by_id();
        edited.extend(
            lineage.rewritten().map(|Rewritten { old, new }| Edited::Changed { saved: old.at, working: new.at }),
        );
        edited.extend(lineage.added().map(|new| Edited::Added { working: new.at }));
        edited.extend(lineage.removed().map(|old| Edited::Removed { saved: old.at }));
    }
    edited
}

/// The unsaved changes of the definition at `at` and of its other phases, among them a phase that was removed.
pub(super) fn edits_of_phases(saved: &Snapshot, working: &Snapshot, at: DefinitionRef) -> Vec<Edited> {
    let own = working.definition(at);
    let records = all_records(working, own);
    let mut edits = edited_definitions(saved, working);
    edits.retain(|edited| match *edited {
        Edited::Added { working } | Edited::Changed { working, .. } => {
            records.iter().any(|record| record.at == working)
        }
        Edited::Removed { saved: gone } => {
            let was_its_phase = gone.kind == at.kind && saved.definition(gone).identity.id == own.identity.id;
            has_phases(at.kind) && was_its_phase
        }
    });
    edits
}

fn removal_of(definition: Definition<'_>) -> Change {
    let mut change = Change::default();
    change.remove(definition);
    change
}

/// The change that puts one definition back as it is saved. If its key goes back, so do the uses of that key.
pub(super) fn discard(saved: &Snapshot, working: &Snapshot, edited: Edited) -> Result<Change, EditError> {
    let only_this_edit = match edited {
        Edited::Added { working: at } => return Ok(removal_of(working.definition(at))),
        Edited::Removed { saved: at } => removal_of(saved.definition(at)),
        Edited::Changed { saved: old, working: new } => {
            rewriting(saved, saved.definition(old), working.definition(new))?
        }
    };
    // Taking that one edit back is a change like any other, and is merged with the rest of the work.
    let base = Snapshot::unchecked(only_this_edit.apply(&saved.sources)?, Some(saved));
    let snapshots = Versions { base: &base, resident: working, incoming: saved };
    let merged = Merge::new(snapshots, Side::Resident).run(&|_| Side::Incoming);
    Ok(Change::between(&working.sources, &merged.snapshot.sources))
}

/// Gives `old` the text of `new`, and its other phases the fields that they must share with it.
fn rewriting(saved: &Snapshot, old: Definition<'_>, new: Definition<'_>) -> Result<Change, EditError> {
    let mut change = Change::default();
    change.rewrite(old, new.text());
    if new.is_broken() {
        return Ok(change);
    }
    let old_value = old.value();
    let new_value = new.value();
    let mut shared_changes = Vec::new();
    for field in &old.schema().fields {
        let value = new_value.get(&field.name);
        if field.is_shared_by_phases && value != old_value.get(&field.name) {
            shared_changes.push((FieldPath::of(&field.name), value.clone()));
        }
    }
    for record in one_record_per_phase(saved, old) {
        if record.at != old.at && !record.is_broken() {
            edit(record, &mut change, |editor| editor.set_all(&shared_changes))?;
        }
    }
    Ok(change)
}
