//! Edits from intent to text, and the helpers that the tests of this folder share.

#[cfg(feature = "cli")]
mod adjust;
mod deletion;
mod depth;
mod fixes;
mod game_types;
mod layouts;
mod many;
mod options;
mod recipes;
mod release;
mod rename;
#[cfg(feature = "gui")]
mod scenarios;

use std::sync::Arc;

use super::gesture::Gesture;
use super::intent::Intent;
use super::session::Session;
use crate::core::schema::identity::DefinitionRef;
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;
use crate::tests::fixture::{STARTER, put, text_of};

#[track_caller]
pub(super) fn make(session: &mut Session, intent: &Intent) {
    let change = intent.plan(session.snapshot()).unwrap();
    session.apply("", Gesture::begin(), &change).unwrap();
}

#[track_caller]
pub(super) fn place_of(session: &Session, kind: Kind, key: &str) -> DefinitionRef {
    session.snapshot().find(kind, key).unwrap().at
}

#[track_caller]
pub(super) fn set_in_block(session: &mut Session, key: &str, path: FieldPath, value: Value) {
    let at = place_of(session, Kind::Block, key);
    make(session, &Intent::Set { at, path, value });
}

#[track_caller]
pub(super) fn rename(session: &mut Session, kind: Kind, old: &str, new: &str) {
    let at = place_of(session, kind, old);
    make(session, &Intent::Rename { at, new_key: new.to_owned() });
}

#[track_caller]
pub(super) fn duplicate(session: &mut Session, kind: Kind, key: &str) {
    let at = place_of(session, kind, key);
    make(session, &Intent::Duplicate(at));
}

#[track_caller]
pub(super) fn delete(session: &mut Session, kind: Kind, key: &str) {
    let at = place_of(session, kind, key);
    make(session, &Intent::Delete(at));
}

/// The starter catalogs as another program leaves them.
pub(super) fn elsewhere(work: impl FnOnce(&mut Session)) -> Arc<Snapshot> {
    let mut other = Session::new(STARTER.clone());
    work(&mut other);
    other.snapshot().clone()
}

/// `snapshot` with two blocks in each other's place.
pub(super) fn with_blocks_swapped(snapshot: &Snapshot, first_key: &str, second_key: &str) -> Arc<Snapshot> {
    const PLACEHOLDER: &str = "\0";
    let first = snapshot.find(Kind::Block, first_key).unwrap().text();
    let second = snapshot.find(Kind::Block, second_key).unwrap().text();
    let without_first = text_of(snapshot, "blocks.ron").replace(first, PLACEHOLDER);
    let text = without_first.replace(second, first).replace(PLACEHOLDER, second);
    let mut sources = snapshot.sources.clone();
    put(&mut sources, "blocks.ron", &text);
    Arc::new(Snapshot::new(sources, None))
}

/// The amount of the quartz in `malachite_ore`.
pub(super) fn quartz_moles() -> FieldPath {
    FieldPath::cell("composition", 1, "moles")
}
