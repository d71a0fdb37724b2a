//! Steps to undo or redo. They hold edits, never copies of files.

use std::sync::Arc;

use super::change::{Change, FileChange, Version, text_of};
use super::merge::Merge;
use crate::core::text::document::Document;

const MOST_STEPS: usize = 500;

#[derive(Debug, Clone)]
pub(super) struct Step {
    pub label: String,
    /// Changes of one gesture join into one step.
    pub gesture: Option<u64>,
    /// To be applied from the last to the first.
    pub changes: Vec<Change>,
}

#[derive(Debug, Default)]
pub(super) struct History {
    pub steps: Vec<Step>,
}

/// The three-way merge of whole versions, given a way to merge their text.
pub(super) fn merged(base: &Version, mine: &Version, theirs: &Version, text: Option<String>) -> Option<Version> {
    let text = text?;
    let encoding = |version: &Version| version.as_ref().map(|document| document.encoding());
    let changed = if encoding(theirs) == encoding(base) { encoding(mine) } else { encoding(theirs) };
    let is_gone = changed.is_none() && text.is_empty();
    Some((!is_gone).then(|| Arc::new(Document::new(text, changed.or(encoding(base)).unwrap_or_default()))))
}

pub(super) fn merged_cleanly(base: &Version, mine: &Version, theirs: &Version) -> Option<Version> {
    merged(base, mine, theirs, Merge::new(text_of(base), text_of(mine), text_of(theirs)).text(text_of(base), &[]))
}

impl History {
    pub fn record(&mut self, label: &str, gesture: Option<u64>, inverse: Change) {
        match self.steps.last_mut() {
            Some(last) if gesture.is_some() && last.gesture == gesture => last.changes.push(inverse),
            _ => self.steps.push(Step { label: label.to_owned(), gesture, changes: vec![inverse] }),
        }
        self.steps.drain(..self.steps.len().saturating_sub(MOST_STEPS));
    }

    /// Makes the steps fit a file that went from `old` to `new` behind their back. The first step that would touch
    /// that change is forgotten, with all beyond it.
    pub fn rebase(&mut self, path: &str, mut old: Version, mut new: Version) {
        let mut rebase = |change: &mut FileChange| {
            let (old_after, _) = change.apply(&old)?;
            let new_after = merged_cleanly(&old, &old_after, &new)?;
            *change = FileChange::between(&new, &new_after);
            (old, new) = (old_after, new_after);
            Some(())
        };
        let is_lost = |step: &mut Step| {
            step.changes
                .iter_mut()
                .rev()
                .filter_map(|change| change.files.get_mut(path))
                .try_for_each(&mut rebase)
                .is_none()
        };
        if let Some(lost) = self.steps.iter_mut().rposition(is_lost) {
            self.steps.drain(..=lost);
        }
    }
}
