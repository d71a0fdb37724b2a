//! Steps to undo or redo. They hold only the stretches of text that differ.
//!
//! A change on disk does not rewrite the history. Each step keeps the offsets of the text that it was made in, and
//! is merged into the present text only when it is taken back.

use std::collections::VecDeque;

use super::change::Change;
use super::error::EditError;
use super::gesture::Gesture;
use super::merge::{Cause, Conflict, Merge, Merged, Side, Versions};
use crate::core::index::sources::Sources;
use crate::core::snapshot::Snapshot;

/// Older steps are forgotten, which bounds the memory of a long day's work.
const MOST_STEPS: usize = 2000;

#[derive(Debug)]
struct HistoryStep {
    label: String,
    gesture: Gesture,
    /// The inverse of each of the step's changes. Applied from the last to the first, they take the step back.
    inverses: Vec<Change>,
    /// Leads from the text that this step began with to the text that the step before it left. It is empty unless
    /// the files changed on disk between the two: after step 1, a save in an editor and step 2, the bridge of step 2
    /// takes that save back, so that the inverses of step 1 fit their text again.
    bridge: Change,
}

#[derive(Debug, Default)]
pub(super) struct History {
    steps: VecDeque<HistoryStep>,
    /// The text that the last step left.
    anchor: Sources,
}

/// A change that was just made.
pub(super) struct Done<'a> {
    pub label: &'a str,
    pub gesture: Gesture,
    pub before: &'a Sources,
    pub after: &'a Sources,
    pub inverse: Change,
}

/// Only text is ever edited, so a file that cannot be read has no part in a step.
fn readable(sources: &Sources) -> Sources {
    let mut sources = sources.clone();
    sources.texts.retain(|_, content| content.is_ok());
    sources
}

impl History {
    pub fn last_label(&self) -> Option<&str> {
        self.steps.back().map(|step| step.label.as_str())
    }

    pub fn last_gesture(&self) -> Option<Gesture> {
        self.steps.back().map(|step| step.gesture)
    }

    pub fn record(&mut self, done: Done<'_>) {
        let Done { label, gesture, before, after, inverse } = done;
        let bridge = if self.steps.is_empty() { Change::default() } else { Change::between(before, &self.anchor) };
        match self.steps.back_mut() {
            Some(last) if last.gesture == gesture && bridge.is_empty() => {
                last.inverses.push(inverse);
            }
            _ => {
                self.steps.push_back(HistoryStep { label: label.to_owned(), gesture, inverses: vec![inverse], bridge })
            }
        }
        if self.steps.len() > MOST_STEPS {
            self.steps.pop_front();
        }
        self.anchor = readable(after);
    }

    /// Takes the last step back in `present`. What has been changed from outside since then stays as it is now, and
    /// is listed as a conflict. On an error the step stays.
    pub fn take_back(&mut self, present: &Snapshot) -> Result<Option<Merged>, EditError> {
        let Some(step) = self.steps.back() else { return Ok(None) };
        present.require_read()?;
        for path in step.inverses.iter().flat_map(|inverse| inverse.files.keys()) {
            if let Some(Err(_)) = present.sources.texts.get(path) {
                return Err(EditError::Unreadable { file: path.clone() });
            }
        }
        let mut earlier = self.anchor.clone();
        for inverse in step.inverses.iter().rev() {
            earlier = inverse.apply(&earlier)?;
        }
        let next_anchor = step.bridge.apply(&earlier)?;
        let left = std::mem::replace(&mut self.anchor, next_anchor);
        self.steps.pop_back();
        Ok(Some(carry_into(present, left, earlier)))
    }
}

/// Makes in `present` the change that leads from `left` to `earlier`.
fn carry_into(present: &Snapshot, left: Sources, earlier: Sources) -> Merged {
    if left.texts == present.sources.texts {
        let sources = Sources { texts: earlier.texts, ..present.sources.clone() };
        return Merged {
            snapshot: Snapshot::new(sources, Some(present)),
            conflicts: Vec::new(),
            renumbered: Vec::new(),
        };
    }
    let base = Snapshot::unchecked(left, Some(present));
    let incoming = Snapshot::unchecked(earlier, Some(&base));
    let snapshots = Versions { base: &base, resident: present, incoming: &incoming };
    // A new definition that a merge has renumbered is still the step's own to remove.
    let is_own =
        |conflict: &Conflict| conflict.cause == Cause::RenumberedAndRemoved && conflict.texts.incoming.is_none();
    let merge = Merge::new(snapshots, Side::Resident);
    let choose = |conflict: &Conflict| if is_own(conflict) { Side::Incoming } else { Side::Resident };
    let mut merged = merge.run(&choose);
    merged.conflicts.retain(|conflict| !is_own(conflict));
    merged
}
