//! A working copy over what is saved: edits, undo, and changes that come from outside.

mod outside;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::sync::Arc;

use self::outside::Unmerged;
use super::change::{Applied, Change, Version, differing_paths};
use super::discard::{Edited, discard, edited_definitions, edits_of_phases};
use super::error::EditError;
use super::fixes::{FixRound, MOST_FIX_ROUNDS};
use super::gesture::Gesture;
use super::history::{Done, History};
use super::merge::{Conflict, Renumbered};
use crate::core::index::issue::Issue;
use crate::core::index::sources::Sources;
use crate::core::schema::identity::DefinitionRef;
use crate::core::snapshot::Snapshot;

/// A file that differs from what is saved.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Unsaved {
    pub path: Arc<str>,
    pub saved: Version,
    pub current: Version,
}

/// The files in which `current` differs from `saved`.
pub(crate) fn unsaved_files(saved: &Sources, current: &Sources) -> Vec<Unsaved> {
    let file = |path: &Arc<str>| Unsaved {
        path: path.clone(),
        saved: saved.document(path).cloned(),
        current: current.document(path).cloned(),
    };
    differing_paths(saved, current).into_iter().map(file).collect()
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    Undo,
    Redo,
}

impl Direction {
    fn opposite(self) -> Self {
        match self {
            Self::Undo => Self::Redo,
            Self::Redo => Self::Undo,
        }
    }
}

/// What an undo or a redo did.
#[derive(Debug)]
pub(crate) struct Stepped {
    pub has_changed_anything: bool,
    /// The places that it did not touch, because they have changed on disk since.
    pub left_alone: Vec<Conflict>,
}

/// The working copy as it is without a step.
struct TakenBack {
    working: Arc<Snapshot>,
    left_alone: Vec<Conflict>,
}

#[derive(Debug)]
pub(crate) struct Session {
    /// The folder as it was when the working copy last took it in.
    saved: Arc<Snapshot>,
    working: Arc<Snapshot>,
    unsaved: Vec<Unsaved>,
    unmerged: Option<Unmerged>,
    undo: History,
    redo: History,
    /// What there was to redo before the latest gesture. It comes back if that is abandoned.
    redo_before: Option<(Gesture, History)>,
    /// Ids that merges have changed, and that no one has been told of yet.
    renumbered: Vec<Renumbered>,
}

impl Session {
    pub fn new(snapshot: Arc<Snapshot>) -> Self {
        Self {
            saved: snapshot.clone(),
            working: snapshot,
            unsaved: Vec::new(),
            unmerged: None,
            undo: History::default(),
            redo: History::default(),
            redo_before: None,
            renumbered: Vec::new(),
        }
    }

    /// The working copy.
    pub fn snapshot(&self) -> &Arc<Snapshot> {
        &self.working
    }

    pub fn saved(&self) -> &Arc<Snapshot> {
        &self.saved
    }

    pub fn has_unsaved(&self) -> bool {
        !self.unsaved.is_empty()
    }

    pub fn unsaved(&self) -> Vec<Unsaved> {
        self.unsaved.clone()
    }

    pub fn edited(&self) -> Vec<Edited> {
        if self.has_unsaved() { edited_definitions(&self.saved, &self.working) } else { Vec::new() }
    }

    pub fn mark_saved(&mut self) {
        self.set_state(self.working.clone(), self.working.clone());
    }

    fn set_state(&mut self, saved: Arc<Snapshot>, working: Arc<Snapshot>) {
        self.unsaved = unsaved_files(&saved.sources, &working.sources);
        self.saved = saved;
        self.working = working;
    }

    /// Takes an edit as the working copy. It may have ended a conflict.
    fn advance(&mut self, working: Arc<Snapshot>) {
        self.set_state(self.saved.clone(), working);
        if let Some(unmerged) = self.unmerged.take() {
            self.merge_disk_state(&unmerged.disk);
        }
    }

    /// Changes that give the same `gesture` one after another are undone together.
    pub fn apply(&mut self, label: &str, gesture: Gesture, change: &Change) -> Result<(), EditError> {
        if change.is_empty() {
            return Ok(());
        }
        let Applied { sources, inverse } = change.apply_with_inverse(&self.working.sources)?;
        self.undo.record(Done { label, gesture, before: &self.working.sources, after: &sources, inverse });
        let could_be_redone = std::mem::take(&mut self.redo);
        if self.redo_before.as_ref().is_none_or(|(earlier, _)| *earlier != gesture) {
            self.redo_before = Some((gesture, could_be_redone));
        }
        let working = Snapshot::new(sources, Some(&self.working)).into_working_copy_of(&self.saved);
        self.advance(Arc::new(working));
        Ok(())
    }

    /// Applies every safe fix as one step, and gives the issues that were mended.
    pub fn fix_all(&mut self) -> Result<Vec<Issue>, EditError> {
        let gesture = Gesture::begin();
        let mut mended = Vec::new();
        for _ in 0..MOST_FIX_ROUNDS {
            let round = FixRound::plan(&self.working, self.working.issues());
            if round.change.is_empty() {
                break;
            }
            self.apply("the safe fixes", gesture, &round.change)?;
            mended.extend(round.mended);
        }
        Ok(mended)
    }

    /// Puts one definition back as it is saved. That is a step to undo.
    pub fn discard(&mut self, edited: Edited) -> Result<(), EditError> {
        let change = discard(&self.saved, &self.working, edited)?;
        if change.is_empty() {
            return Err(EditError::FollowsRename);
        }
        self.apply("discarding the changes", Gesture::begin(), &change)
    }

    /// Puts a definition back with all its phases, as one step.
    pub fn discard_with_phases(&mut self, at: DefinitionRef) -> Result<(), EditError> {
        let mut edits = edits_of_phases(&self.saved, &self.working, at);
        if let [only] = edits[..] {
            return self.discard(only);
        }
        let mut restored = self.working.clone();
        // What was added goes first and from the end, so that the places of the others stay true.
        edits.sort_by_key(|edited| (edited.saved(), Reverse(edited.working())));
        for edited in edits {
            let now = match edited.saved() {
                None => Some(edited),
                saved => edited_definitions(&self.saved, &restored).into_iter().find(|now| now.saved() == saved),
            };
            let Some(now) = now else { continue };
            let sources = discard(&self.saved, &restored, now)?.apply(&restored.sources)?;
            restored = Arc::new(Snapshot::unchecked(sources, Some(&restored)));
        }
        let change = Change::between(&self.working.sources, &restored.sources);
        self.apply("discarding the changes", Gesture::begin(), &change)
    }

    pub fn discard_all(&mut self) -> Result<(), EditError> {
        let change = Change::between(&self.working.sources, &self.saved.sources);
        self.apply("discarding all changes", Gesture::begin(), &change)
    }

    fn history(&mut self, direction: Direction) -> &mut History {
        match direction {
            Direction::Undo => &mut self.undo,
            Direction::Redo => &mut self.redo,
        }
    }

    /// The words for the step that is next in this direction.
    pub fn next_step(&self, direction: Direction) -> Option<&str> {
        match direction {
            Direction::Undo => self.undo.last_label(),
            Direction::Redo => self.redo.last_label(),
        }
    }

    pub fn step(&mut self, direction: Direction) -> Result<Stepped, EditError> {
        let label = self.next_step(direction).unwrap_or_default().to_owned();
        let before = self.working.clone();
        let TakenBack { working: after, left_alone } = self.take_back(direction)?;
        let inverse = Change::between(&after.sources, &before.sources);
        let has_changed_anything = !inverse.is_empty();
        if has_changed_anything {
            let gesture = Gesture::begin();
            let done = Done { label: &label, gesture, before: &before.sources, after: &after.sources, inverse };
            self.history(direction.opposite()).record(done);
            self.advance(after);
        }
        Ok(Stepped { has_changed_anything, left_alone })
    }

    /// Takes back a gesture that is still the last step, and forgets it.
    pub fn abandon(&mut self, gesture: Gesture) -> Result<(), EditError> {
        if self.undo.last_gesture() == Some(gesture) {
            let taken_back = self.take_back(Direction::Undo)?;
            self.advance(taken_back.working);
            if let Some((_, could_be_redone)) = self.redo_before.take_if(|(earlier, _)| *earlier == gesture) {
                self.redo = could_be_redone;
            }
        }
        Ok(())
    }

    /// An outside change in the middle of a gesture cuts it into several steps. They are all taken back.
    fn take_back(&mut self, direction: Direction) -> Result<TakenBack, EditError> {
        let gesture = self.history(direction).last_gesture();
        let mut present = self.working.clone();
        let mut left_alone = Vec::new();
        while let Some(merged) = self.history(direction).take_back(&present)? {
            present = Arc::new(merged.snapshot.into_working_copy_of(&self.saved));
            left_alone.extend(merged.conflicts);
            self.renumbered.extend(merged.renumbered);
            if self.history(direction).last_gesture() != gesture {
                break;
            }
        }
        Ok(TakenBack { working: present, left_alone })
    }
}
