//! Lists the parts of another game that no choice of definitions brings.

use rustc_hash::FxHashSet;

use super::choice::Named;
use super::other_game::{Origin, OtherGame};
use super::report::PassedOverInGame;
use crate::core::index::sources::{ID_LOCK_FILE, SETTINGS_FILE};
use crate::core::schema::kind::Kind;

/// `reported` are the definitions that are taken or skipped.
pub(super) fn passed_over(other: &OtherGame, reported: &FxHashSet<Named>) -> Vec<PassedOverInGame> {
    let mut list = Vec::new();
    let snapshot = &other.snapshot;
    for issue in snapshot.issues() {
        if issue.is_error() && issue.kind.is_some() && issue.definition().is_none() && issue.file() != ID_LOCK_FILE {
            list.push(PassedOverInGame::Unreadable(Box::new(issue.clone())));
        }
    }
    let all = other.all();
    for kind in Kind::ALL {
        let count = all.iter().filter(|named| named.kind == kind && !reported.contains(named)).count();
        if count > 0 {
            list.push(PassedOverInGame::NotChosen { kind, count });
        }
    }
    for path in [SETTINGS_FILE, ID_LOCK_FILE] {
        // An export's declarations are kept as settings, but it has no such file.
        if snapshot.sources.texts.contains_key(path) && matches!(other.origin, Origin::Folder(_)) {
            list.push(PassedOverInGame::File(path.into()));
        }
    }
    list.extend(snapshot.sources.strays.iter().cloned().map(PassedOverInGame::File));
    if let Origin::Export { unknown_fields, .. } = &other.origin {
        list.extend(unknown_fields.iter().cloned().map(PassedOverInGame::UnknownField));
    }
    list
}
