//! Deletes any number of definitions in one pass.

use rustc_hash::FxHashSet;

use super::change::Change;
use super::error::EditError;
use crate::core::index::definition::Definition;
use crate::core::snapshot::Snapshot;
use crate::core::text::span::{Span, Splice};

/// The records are of one kind, and a substance has one for each phase. Nothing is deleted if any has been released.
pub(crate) fn deletion_of(snapshot: &Snapshot, records: &[Definition<'_>]) -> Result<Change, EditError> {
    let mut change = Change::default();
    for &record in records {
        if snapshot.index.id_lock.holds(record.at.kind, &record.identity) {
            return Err(EditError::Released { key: record.key().into() });
        }
        change.remove(record);
    }
    for file in change.files.values_mut() {
        file.splices = joined(&file.splices);
    }
    require_others_kept(snapshot, records, &change)?;
    Ok(change)
}

/// Broken text may be split differently once its neighbour is gone, and swallow a definition that was sound.
fn require_others_kept(snapshot: &Snapshot, deleted: &[Definition<'_>], change: &Change) -> Result<(), EditError> {
    let Some(kind) = deleted.first().map(|record| record.at.kind) else { return Ok(()) };
    let touched = || snapshot.definitions(kind).iter().filter(|other| change.files.contains_key(&other.file.path));
    let Some(broken) = touched().find(|other| other.is_broken()) else { return Ok(()) };

    let after = Snapshot::unchecked(change.apply(&snapshot.sources)?, Some(snapshot));
    let sound_after = after.definitions(kind).iter().filter(|other| !other.is_broken());
    let texts_after: FxHashSet<_> = sound_after.map(|other| other.text()).collect();
    let deleted: FxHashSet<_> = deleted.iter().map(|record| record.at).collect();
    let mut to_keep = touched().filter(|other| !other.is_broken() && !deleted.contains(&other.at));
    if to_keep.all(|other| texts_after.contains(other.text())) {
        Ok(())
    } else {
        Err(EditError::BrokenDefinition { key: broken.key().into() })
    }
}

/// The removals of two neighbours may claim the same comma or blank.
fn joined(removals: &[Splice]) -> Vec<Splice> {
    let mut spans: Vec<_> = removals.iter().map(|removal| removal.span).collect();
    spans.sort_unstable();
    let mut joined: Vec<Splice> = Vec::new();
    for span in spans {
        match joined.last_mut() {
            Some(last) if span.start() <= last.span.end() => {
                last.span = Span::new(last.span.start(), span.end().max(last.span.end()));
            }
            _ => joined.push(Splice::new(span, "")),
        }
    }
    joined
}
