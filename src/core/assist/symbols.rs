//! The definitions of a file, or those of a folder that a search finds.

use super::matching::MOST_OFFERED;
use crate::core::index::definition::Definition;
use crate::core::index::sources::FileRole;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::printable;
use crate::core::words::with_phase;

pub(crate) fn in_file<'a>(snapshot: &'a Snapshot, path: &str) -> Vec<Definition<'a>> {
    let Some(FileRole::Catalog(kind)) = FileRole::of(path) else { return Vec::new() };
    snapshot.definitions(kind).in_file(path).filter(has_a_key).collect()
}

/// Those whose key or name holds each word of `query`. Keys that start with the query come first.
pub(crate) fn search<'a>(snapshot: &'a Snapshot, query: &str) -> Vec<Definition<'a>> {
    let is_found = |definition: &Definition<'_>| {
        let holds = |word| find_in_any_case(definition.key(), word).or(find_in_any_case(definition.title(), word));
        query.split_whitespace().all(|word| holds(word).is_some())
    };
    let all = Kind::AS_LISTED.into_iter().flat_map(|kind| snapshot.definitions(kind).iter());
    let mut found: Vec<_> = all.filter(has_a_key).filter(is_found).collect();
    found.sort_by_cached_key(|definition| {
        let starts_with_query = find_in_any_case(definition.key(), query) == Some(0);
        (!starts_with_query, definition.key().len())
    });
    found.truncate(MOST_OFFERED);
    found
}

fn has_a_key(definition: &Definition<'_>) -> bool {
    definition.identity.key.as_ref().is_some_and(|key| !key.trim().is_empty())
}

/// Its key, with the phase of a substance.
pub(crate) fn label(definition: Definition<'_>) -> String {
    with_phase(&printable(definition.key()), definition.identity.phase)
}

/// Only the case of ASCII letters is passed over.
fn find_in_any_case(text: &str, part: &str) -> Option<usize> {
    if part.is_empty() {
        return Some(0);
    }
    text.as_bytes().windows(part.len()).position(|window| window.eq_ignore_ascii_case(part.as_bytes()))
}
