//! A working copy over what is saved: edits, undo, and changes that come from outside.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;

use super::change::{Change, FileChange, Version, text_of};
use super::history::{History, Step, merged, merged_cleanly};
use super::merge::{Choice, Merge, differences};
use super::{EditError, fixes};
use crate::core::catalog::issue::Issue;
use crate::core::catalog::shelf::DefinitionRef;
use crate::core::catalog::snapshot::Snapshot;
use crate::core::catalog::sources::{FileRole, Sources};

/// Mending one fault can uncover another, but not for ever.
const MOST_FIX_ROUNDS: usize = 16;

/// A file that differs from what is saved.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Unsaved {
    pub path: Arc<str>,
    pub saved: Version,
    pub current: Version,
}

/// A file that changed on disk in a place that has unsaved edits too.
#[derive(Debug, Clone)]
pub(crate) struct Conflict {
    pub file: Unsaved,
    pub on_disk: Version,
    pub merge: Merge,
}

#[derive(Debug)]
pub(crate) struct Session {
    snapshot: Arc<Snapshot>,
    /// What each edited file held when it was last the same as on disk.
    saved: BTreeMap<Arc<str>, Version>,
    /// What is on disk now, for the files in conflict.
    conflicts: BTreeMap<Arc<str>, Version>,
    undo: History,
    redo: History,
}

fn version(sources: &Sources, path: &str) -> Version {
    sources.document(path).cloned()
}

impl Session {
    pub fn new(snapshot: Arc<Snapshot>) -> Self {
        Self {
            snapshot,
            saved: BTreeMap::new(),
            conflicts: BTreeMap::new(),
            undo: History::default(),
            redo: History::default(),
        }
    }

    pub fn snapshot(&self) -> &Arc<Snapshot> {
        &self.snapshot
    }

    pub fn has_unsaved(&self) -> bool {
        !self.saved.is_empty()
    }

    pub fn unsaved(&self) -> Vec<Unsaved> {
        self.saved
            .iter()
            .map(|(path, saved)| Unsaved {
                path: path.clone(),
                saved: saved.clone(),
                current: version(&self.snapshot.sources, path),
            })
            .collect()
    }

    /// All that is unsaved, as one change.
    pub fn net_change(&self) -> Change {
        Change {
            files: self
                .unsaved()
                .into_iter()
                .map(|file| (file.path, FileChange::between(&file.saved, &file.current)))
                .collect(),
        }
    }

    pub fn mark_saved(&mut self) {
        self.saved.clear();
    }

    /// Makes `sources` the working copy, in which `edited` files may now differ from what is saved.
    fn advance<'a>(&mut self, sources: Sources, edited: impl IntoIterator<Item = &'a Arc<str>>) {
        for path in edited {
            self.saved.entry(path.clone()).or_insert_with(|| version(&self.snapshot.sources, path));
        }
        self.saved.retain(|path, saved| *saved != version(&sources, path) || self.conflicts.contains_key(path));
        self.snapshot = Arc::new(Snapshot::new(sources, Some(&self.snapshot)));
    }

    /// Changes that give the same `gesture` one after another are undone together.
    pub fn apply(&mut self, label: &str, gesture: Option<u64>, change: &Change) -> Result<(), EditError> {
        if !change.is_empty() {
            let (sources, inverse) = change.apply(&self.snapshot.sources)?;
            self.undo.record(label, gesture, inverse);
            self.redo.steps.clear();
            self.advance(sources, change.files.keys());
        }
        Ok(())
    }

    /// Applies every safe fix as one step, and gives the issues that were mended.
    pub fn fix_all(&mut self, gesture: u64) -> Result<Vec<Issue>, EditError> {
        let mut mended = Vec::new();
        for _ in 0..MOST_FIX_ROUNDS {
            let (change, issues) = fixes::safe_round(&self.snapshot);
            if change.is_empty() {
                break;
            }
            self.apply("the safe fixes", Some(gesture), &change)?;
            mended.extend(issues);
        }
        Ok(mended)
    }

    /// What would be undone, and what redone.
    pub fn labels(&self) -> [Option<&str>; 2] {
        [&self.undo, &self.redo].map(|history| history.steps.last().map(|step| step.label.as_str()))
    }

    /// Takes back a gesture that is still the last step, and forgets it.
    pub fn abandon(&mut self, gesture: u64) {
        let step = self.undo.steps.pop_if(|step| step.gesture == Some(gesture));
        // If a file has become unreadable, the gesture's edits simply stay.
        let _ = self.replay(step);
    }

    /// The definitions whose text differs from what is saved.
    pub fn edited(&self) -> HashSet<DefinitionRef> {
        let mut edited = HashSet::new();
        for file in self.unsaved() {
            let Some(FileRole::Catalog(kind)) = FileRole::of(&file.path) else { continue };
            let changed = differences(text_of(&file.current), text_of(&file.saved));
            edited.extend(changed.iter().flat_map(|splice| self.snapshot.shelf(kind).within(&file.path, splice.span)));
        }
        edited
    }

    pub fn undo(&mut self) -> Result<(), EditError> {
        let step = self.undo.steps.pop();
        self.replay(step).map(|back| self.redo.steps.extend(back))
    }

    pub fn redo(&mut self) -> Result<(), EditError> {
        let step = self.redo.steps.pop();
        self.replay(step).map(|back| self.undo.steps.extend(back))
    }

    fn replay(&mut self, step: Option<Step>) -> Result<Option<Step>, EditError> {
        let Some(step) = step else { return Ok(None) };
        let (mut sources, mut changes) = (self.snapshot.sources.clone(), Vec::new());
        for change in step.changes.iter().rev() {
            let inverse;
            (sources, inverse) = change.apply(&sources)?;
            changes.push(inverse);
        }
        self.advance(sources, step.changes.iter().flat_map(|change| change.files.keys()));
        Ok(Some(Step { label: step.label, gesture: None, changes }))
    }

    /// Takes in the folder as it is now. Unsaved edits are merged with it, or kept as they are in a conflict.
    pub fn take_disk(&mut self, disk: &Arc<Snapshot>) {
        if disk.sources.failure.is_some() && self.has_unsaved() {
            return;
        }
        let mut sources = disk.sources.clone();
        self.conflicts.clear();
        for Unsaved { path, saved, current } in self.unsaved() {
            let on_disk = version(&disk.sources, &path);
            // A file that cannot be read for now has not been seen to change.
            let is_unchanged = on_disk == saved || matches!(disk.sources.texts.get(&path), Some(Err(_)));
            match (!is_unchanged).then(|| merged_cleanly(&saved, &current, &on_disk)) {
                Some(Some(both)) => {
                    sources.set(&path, both);
                    self.saved.insert(path, on_disk);
                }
                unmerged => {
                    sources.set(&path, current);
                    self.conflicts.extend(unmerged.map(|_| (path, on_disk)));
                }
            }
        }
        self.rebase_history(&sources);
        if sources == disk.sources && self.conflicts.is_empty() {
            (self.snapshot, self.saved) = (disk.clone(), BTreeMap::new());
        } else {
            self.advance(sources, []);
        }
    }

    fn rebase_history(&mut self, sources: &Sources) {
        let old = &self.snapshot.sources;
        for path in old.texts.keys().chain(sources.texts.keys()).collect::<BTreeSet<_>>() {
            let (before, after) = (version(old, path), version(sources, path));
            if before != after {
                [&mut self.undo, &mut self.redo]
                    .into_iter()
                    .for_each(|history| history.rebase(path, before.clone(), after.clone()));
            }
        }
    }

    pub fn has_conflict(&self) -> bool {
        !self.conflicts.is_empty()
    }

    pub fn first_conflict(&self) -> Option<Conflict> {
        let (path, on_disk) = self.conflicts.first_key_value()?;
        let file = self.unsaved().into_iter().find(|file| file.path == *path)?;
        Some(Conflict {
            merge: Merge::new(text_of(&file.saved), text_of(&file.current), text_of(on_disk)),
            on_disk: on_disk.clone(),
            file,
        })
    }

    /// Settles `conflict`, unless either side has changed since the user saw it.
    pub fn resolve(&mut self, conflict: &Conflict, choices: &[Choice]) {
        let Conflict { file: Unsaved { path, saved, current }, on_disk, merge } = conflict;
        let is_as_seen = self.conflicts.get(path) == Some(on_disk) && version(&self.snapshot.sources, path) == *current;
        let Some(settled) = merged(saved, current, on_disk, merge.text(text_of(saved), choices)).filter(|_| is_as_seen)
        else {
            return;
        };
        let mut sources = self.snapshot.sources.clone();
        sources.set(path, settled);
        self.conflicts.remove(path);
        self.saved.insert(path.clone(), on_disk.clone());
        self.rebase_history(&sources);
        self.advance(sources, []);
    }

    /// Brings back the work of an earlier run, and merges it with what has happened on disk since.
    pub fn restore(&mut self, files: Vec<Unsaved>) {
        let (disk, mut sources) = (self.snapshot.clone(), self.snapshot.sources.clone());
        for Unsaved { path, saved, current } in files {
            sources.set(&path, current);
            self.saved.insert(path, saved);
        }
        self.advance(sources, []);
        self.take_disk(&disk);
    }
}
