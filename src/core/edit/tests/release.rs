//! Released ids are permanent.

use super::{elsewhere, make};
use crate::core::edit::intent::Intent;
use crate::core::edit::session::Session;
use crate::core::index::issue::Issue;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::tests::fixture::{put, rules_broken, text_of};

/// The starter catalogs, released, and then with the first `old` in a file replaced by hand.
fn changed_after_release(path: &str, old: &str, new: &str) -> Snapshot {
    let released = elsewhere(|session| make(session, &Intent::Release));
    let mut sources = released.sources.clone();
    put(&mut sources, path, &text_of(&released, path).replacen(old, new, 1));
    Snapshot::new(sources, Some(&released))
}

#[test]
fn a_released_id_cannot_be_renumbered() {
    let renumbered = changed_after_release("items.ron", "id: 22", "id: 900");
    assert_eq!(rules_broken(&renumbered), ["released-id-renumbered"]);
}

#[test]
fn a_released_id_cannot_be_deleted_and_is_never_handed_out_again() {
    let deleted = changed_after_release("items.ron", "Item(id: 28", "// Item(id: 28");
    assert_eq!(rules_broken(&deleted), ["released-id-deleted", "unknown-reference"]);
    assert_eq!(deleted.next_id(Kind::Item), Ok(29));
}

#[test]
fn every_line_of_the_id_lock_is_checked() {
    let more_lines = "item 22 flask\nsubstance 1 malachite Gas\nitem x";
    let snapshot = changed_after_release("ids.lock", "item 22 flask", more_lines);
    assert_eq!(rules_broken(&snapshot), ["released-id-deleted", "bad-ledger-line"]);
}

#[test]
fn an_id_that_two_branches_released_is_reported_with_both_keys() {
    let conflict = "<<<<<<< a\nitem 22 flask\n=======\nitem 22 retort\n>>>>>>> b\n";
    let snapshot = changed_after_release("ids.lock", "item 22 flask\n", conflict);
    let names_both = |issue: &Issue| issue.message().contains("`flask`") && issue.message().contains("`retort`");
    assert!(snapshot.issues().iter().any(names_both));
}

#[test]
fn a_key_that_was_changed_by_hand_can_be_recorded_as_a_rename() {
    let renamed = changed_after_release("blocks.ron", "key: \"glass\"", "key: \"pane\"");
    let issue = renamed.issues()[0].clone();
    assert_eq!(issue.rule(), "released-id-reused");
    assert_eq!(issue.safe_fix(), None);
    let mut session = Session::new(renamed.into());
    make(&mut session, &Intent::Fix { issue: issue.into(), fix_index: 0 });
    assert_eq!(session.snapshot().issues(), []);
}
