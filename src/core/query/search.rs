//! A search of one or several catalogs, for a box that offers definitions to pick from.

use super::error::{FilterError, Problem};
use super::typing::{MOST_ENDINGS, Note, TypedFilter};
use crate::core::schema::identity::DefinitionRef;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;

#[derive(Debug, Default)]
pub(crate) struct Found {
    /// By kind, and then in the catalog's order.
    pub hits: Vec<Hit>,
    /// Why a word of the text had no part in the search.
    pub note: Option<Note>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Hit {
    pub at: DefinitionRef,
    /// Whether the words are in its own name, key or formula, and not only in what it holds.
    pub is_named: bool,
}

/// A filter need not suit every kind: `max_stack>1` searches the items alone, and is no error.
pub(crate) fn search(snapshot: &Snapshot, kinds: &[Kind], text: &str) -> Found {
    let readings: Vec<_> = kinds.iter().map(|&kind| TypedFilter::read(snapshot, kind, text)).collect();
    let whole: Vec<_> = readings.iter().filter(|typed| typed.note.is_none()).collect();
    let hits = hits_of(snapshot, &whole);
    if !hits.is_empty() {
        return Found { hits, note: None };
    }
    if let Some(found) = without_unfinished_word(snapshot, &readings) {
        return found;
    }
    let suits_a_kind = !whole.is_empty();
    if suits_a_kind { Found::default() } else { without_bad_word(snapshot, &readings).unwrap_or_default() }
}

/// Searches the kinds in which more typing can make the last word good. `None` if there are none.
fn without_unfinished_word(snapshot: &Snapshot, readings: &[TypedFilter]) -> Option<Found> {
    let mut unfinished = Vec::new();
    let mut all_endings = Vec::new();
    for typed in readings {
        if let Some(Note::Unfinished { endings }) = &typed.note {
            unfinished.push(typed);
            all_endings.extend(endings.iter().cloned());
        }
    }
    if unfinished.is_empty() {
        return None;
    }
    let note = Note::Unfinished { endings: each_once(all_endings) };
    Some(Found { hits: hits_of(snapshot, &unfinished), note: Some(note) })
}

/// Searches the one kind that a filter with a mistake was most likely meant for.
fn without_bad_word(snapshot: &Snapshot, readings: &[TypedFilter]) -> Option<Found> {
    let bad = readings.iter().filter_map(|typed| match &typed.note {
        Some(Note::Bad(error)) => Some((typed, error)),
        _ => None,
    });
    // Of equals, `max_by_key` takes the last.
    let (meant, _) = bad.rev().max_by_key(|(_, error)| how_well_it_suits(error))?;
    Some(Found { hits: hits_of(snapshot, &[meant]), note: meant.note.clone() })
}

fn hits_of(snapshot: &Snapshot, readings: &[&TypedFilter]) -> Vec<Hit> {
    let mut hits = Vec::new();
    for TypedFilter { filter, .. } in readings {
        let hit = |at| Hit { at, is_named: filter.names(snapshot.definition(at)) };
        hits.extend(filter.definitions(snapshot).into_iter().map(hit));
    }
    hits
}

fn each_once(endings: Vec<String>) -> Vec<String> {
    let mut distinct = Vec::new();
    for ending in endings {
        if !distinct.contains(&ending) && distinct.len() < MOST_ENDINGS {
            distinct.push(ending);
        }
    }
    distinct
}

/// The kind that was meant is most likely the one that read furthest, or else one that has a field much like it.
fn how_well_it_suits(error: &FilterError) -> (u32, bool) {
    let is_stranger = matches!(error.problem, Problem::UnknownField { nearest: None, .. });
    (error.span.start, !is_stranger)
}
