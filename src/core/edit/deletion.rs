//! Deletes any number of definitions in one pass.

use super::change::Change;
use super::error::EditError;
use crate::core::schema::identity::DefinitionRef;
use crate::core::snapshot::Snapshot;
use crate::core::text::span::{Span, Splice};

/// Of a substance, each place stands for one phase. Nothing is deleted if any of them has been released.
pub(crate) fn deletion_of(snapshot: &Snapshot, places: &[DefinitionRef]) -> Result<Change, EditError> {
    let mut change = Change::default();
    for &at in places {
        let definition = snapshot.definition(at);
        if snapshot.index.id_lock.holds(at.kind, &definition.identity) {
            return Err(EditError::Released { key: definition.key().into() });
        }
        change.remove(definition);
    }
    for file in change.files.values_mut() {
        file.splices = joined(&file.splices);
    }
    Ok(change)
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
