//! One state of the working copy, and the latest states that had no errors.

pub(super) mod sound_parts;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use self::sound_parts::SoundParts;
use crate::core::edit::identity::handles::{Author, Handle, Handles};
use crate::core::index::definition::Definition;
use crate::core::index::sources::Sources;
use crate::core::matter::grade_field::GradeField;
use crate::core::matter::instruments::Instruments;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;

#[derive(Clone)]
pub(super) struct Revision {
    /// No other state of the files has it, so caches can be keyed by it. A sound part has that of its whole.
    pub number: u64,
    pub snapshot: Arc<Snapshot>,
    pub handles: Arc<Handles>,
}

impl Revision {
    fn new(snapshot: Arc<Snapshot>, handles: Handles) -> Self {
        static NEXT_NUMBER: AtomicU64 = AtomicU64::new(1);
        let number = NEXT_NUMBER.fetch_add(1, Ordering::Relaxed);
        Self { number, snapshot, handles: Arc::new(handles) }
    }

    pub fn empty() -> Self {
        Self::new(Arc::new(Snapshot::new(Sources::default(), None)), Handles::default())
    }

    /// The revision that follows this one.
    pub fn next(&self, snapshot: Arc<Snapshot>, author: Author) -> Self {
        let handles = self.handles.carried_over(&self.snapshot, &snapshot, author);
        Self::new(snapshot, handles)
    }

    pub fn definition(&self, handle: Handle) -> Option<Definition<'_>> {
        self.handles.find(handle).map(|at| self.snapshot.definition(at))
    }
}

/// For each kind, the latest revision in which its catalog could be baked.
#[derive(Default)]
pub(super) struct LastGood {
    revisions: [Option<Revision>; Kind::ALL.len()],
    /// What was saved until another program changed the folder, for showing what that did. A save here forgets it.
    pub before_outside_change: Option<Arc<Snapshot>>,
    pub grade_field: Option<GradeField>,
    pub instruments: Option<Instruments>,
    pub sound_parts: SoundParts,
    /// The latest in which it was known what a player can reach.
    pub played: Option<Revision>,
}

impl LastGood {
    pub fn note(&mut self, revision: &Revision) {
        self.sound_parts.note(revision);
        if revision.snapshot.can_be_played() {
            self.played = Some(revision.clone());
        } else if !revision.snapshot.settings.asks_for_progression && !revision.snapshot.is_unread() {
            self.played = None;
        }
        for kind in Kind::ALL {
            if revision.snapshot.can_bake(kind) {
                self.revisions[kind as usize] = Some(revision.clone());
            }
        }
    }

    /// It is not told of keystrokes, or the `0` on the way to `0.8` would be the last good setting.
    pub fn note_settings(&mut self, snapshot: &Snapshot) {
        if let Ok(grade_field) = snapshot.grade_field() {
            self.grade_field = Some(grade_field);
        }
        if let Ok(instruments) = snapshot.instruments() {
            self.instruments = Some(instruments);
        }
    }

    /// Call it with what was saved, when another program has changed that.
    pub fn note_outside_change(&mut self, before: Arc<Snapshot>) {
        if before.require_sound_ores().is_ok() {
            self.before_outside_change = Some(before);
        }
    }

    pub fn get(&self, kind: Kind) -> Option<&Revision> {
        self.revisions[kind as usize].as_ref()
    }
}
