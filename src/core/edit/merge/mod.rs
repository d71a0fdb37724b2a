//! The one three-way merge, by definition and field. It takes in outside changes, undoes steps across them, and
//! serves git.
//!
//! Each version is cut into members (definitions, then fields, then rows), which are lined up by their identity.
//! Every piece of text comes from the side that changed it, so layout and comments survive.

mod catalog;
mod conflict;
mod field_renames;
pub(crate) mod fit;
mod id_lock;
mod markers;
mod meaning;
mod member;
mod new_ids;
mod new_keys;
pub(crate) mod one_file;
mod order;
mod record;
mod sequence;
mod settings;
#[cfg(test)]
mod tests;
mod trivia;
mod twins;
mod versions;

use std::collections::BTreeSet;
use std::sync::Arc;

use self::conflict::Arbiter;
pub(crate) use self::conflict::{Cause, Choices, Conflict, Site};
pub(crate) use self::new_ids::{Renumbered, WholeFolders};
use self::record::RecordMerger;
pub(crate) use self::versions::{Side, Versions};
use super::change::{Change, fits_its_encoding};
use super::identity::renames::Renames;
use super::staged::StagedChanges;
use crate::core::index::sources::{FileRole, Sources};
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::core::text::document::{Document, Encoding};

pub(crate) struct Merge<'a> {
    pub snapshots: Versions<&'a Snapshot>,
    /// The side that the result should differ from least. That only saves work.
    pub nearest: Side,
    pub whole_folders: WholeFolders<'a>,
}

pub(crate) struct Merged {
    pub snapshot: Snapshot,
    /// Every conflict that was met. The snapshot has the side that was chosen for each.
    pub conflicts: Vec<Conflict>,
    pub renumbered: Vec<Renumbered>,
}

impl<'a> Merge<'a> {
    pub fn new(snapshots: Versions<&'a Snapshot>, nearest: Side) -> Self {
        Self { snapshots, nearest, whole_folders: WholeFolders::default() }
    }

    pub fn run(&self, choose: &dyn Fn(&Conflict) -> Side) -> Merged {
        let staged = field_renames::with_field_renames(self.snapshots);
        let snapshots = staged.as_ref().map(StagedChanges::snapshot);
        Merge { snapshots, nearest: self.nearest, whole_folders: self.whole_folders }.run_as_it_is(choose)
    }

    fn run_as_it_is(&self, choose: &dyn Fn(&Conflict) -> Side) -> Merged {
        let renames = self.snapshots.map_in_parallel(|version| Renames::between(self.snapshots.base, version));
        let mut merger = RecordMerger { renames: renames.as_ref(), arbiter: Arbiter { choose, conflicts: Vec::new() } };
        let merged = Snapshot::new(self.merge_files(&mut merger), Some(self.snapshots.of(self.nearest)));

        let new_keys = new_keys::follow_renames(self.snapshots, renames.as_ref(), &merged);
        let merged = amended(merged, &new_keys);
        let new_ids = new_ids::renumber_doubled_ids(self.snapshots, renames.as_ref(), &merged, self.whole_folders);
        let snapshot = amended(merged, &new_ids.change);
        Merged { snapshot, conflicts: merger.arbiter.conflicts, renumbered: new_ids.renumbered }
    }

    fn merge_files(&self, merger: &mut RecordMerger<'_>) -> Sources {
        let mut sources = self.snapshots.resident.sources.clone();
        let mut paths = BTreeSet::new();
        for snapshot in self.snapshots.into_array() {
            paths.extend(snapshot.sources.texts.keys());
        }
        let mut catalogs: [Vec<Arc<str>>; Kind::ALL.len()] = Default::default();
        for path in paths {
            let contents = self.snapshots.map(|snapshot| snapshot.sources.texts.get(path));
            if contents.resident == contents.base && contents.incoming == contents.base {
                continue;
            }
            match FileRole::of(path) {
                _ if !self.can_be_taken_apart(path) => self.merge_whole(path, &mut sources, &mut merger.arbiter),
                Some(FileRole::Catalog(kind)) => catalogs[kind as usize].push(path.clone()),
                Some(FileRole::Settings) if contents.prevailing_side().is_none() => {
                    let text = settings::merge_settings(self.texts(path), Site::of_file(path), merger);
                    self.put(&mut sources, path, text);
                }
                Some(FileRole::IdLock) if contents.prevailing_side().is_none() => {
                    let id_locks = self.snapshots.map(|snapshot| &*snapshot.index.id_lock);
                    self.put(&mut sources, path, id_lock::merge_id_lock(id_locks));
                }
                _ => self.merge_whole(path, &mut sources, &mut merger.arbiter),
            }
        }
        for (kind, paths) in Kind::ALL.into_iter().zip(catalogs) {
            self.merge_catalog_files(kind, paths, &mut sources, merger);
        }
        sources
    }

    /// `paths` are the files of one catalog that either side changed.
    fn merge_catalog_files(
        &self,
        kind: Kind,
        paths: Vec<Arc<str>>,
        sources: &mut Sources,
        merger: &mut RecordMerger<'_>,
    ) {
        let documents: Vec<_> = paths.iter().map(|path| self.documents(path)).collect();
        let is_unchanged_by = |side: Side| documents.iter().all(|file| file.of(side) == file.base);
        if Side::BOTH.into_iter().any(is_unchanged_by) {
            for path in &paths {
                self.merge_whole(path, sources, &mut merger.arbiter);
            }
            return;
        }
        let paths = twins::with_files_of_twins(self.snapshots.base, kind, paths);
        let texts = catalog::merge_catalog(self.snapshots, kind, &paths, merger);
        for (path, text) in paths.iter().zip(texts) {
            self.put(sources, path, text);
        }
    }

    fn texts(&self, path: &str) -> Versions<Option<&str>> {
        self.documents(path).map_present(|document| document.text())
    }

    fn documents(&self, path: &str) -> Versions<Option<&Arc<Document>>> {
        self.snapshots.map(|snapshot| snapshot.sources.document(path))
    }

    /// Whether every version of a file was read to its end, with no side of an earlier conflict hidden in it.
    fn can_be_taken_apart(&self, path: &str) -> bool {
        let is_fully_read = |snapshot: &Snapshot| {
            let Some(content) = snapshot.sources.texts.get(path) else { return true };
            let is_read_to_its_end = match FileRole::of(path) {
                Some(FileRole::Catalog(kind)) => {
                    snapshot.definitions(kind).file(path).is_some_and(|file| !file.is_incomplete)
                }
                _ => content.is_ok() && !snapshot.is_unread(),
            };
            is_read_to_its_end && !snapshot.has_conflict_markers(path)
        };
        self.snapshots.into_array().into_iter().all(is_fully_read)
    }

    /// Takes one side's file as it is. `sources` has the resident's so far.
    fn merge_whole(&self, path: &Arc<str>, sources: &mut Sources, arbiter: &mut Arbiter<'_>) {
        let contents = self.snapshots.map(|snapshot| snapshot.sources.texts.get(path));
        let side = match contents.prevailing_side() {
            Some(side) => side,
            None => arbiter.decide(Site::of_file(path), Cause::Unreadable, self.texts(path)),
        };
        match contents.of(side) {
            Some(content) => sources.texts.insert(path.clone(), content.clone()),
            None => sources.texts.remove(path),
        };
    }

    /// Puts a merged text into `sources`, with the encoding and the line ends that the sides agree on.
    fn put(&self, sources: &mut Sources, path: &Arc<str>, text: Option<String>) {
        let Some(mut text) = text else {
            sources.set(path, None);
            return;
        };
        let documents = self.documents(path);
        let encoding = documents.part(|document| document.encoding(), Encoding::Utf8).merged_or_resident();
        let line_end = documents.part(|document| document.line_end(), "\n").merged_or_resident();
        // A file that comes out as one side has it stays that side's, whatever its line ends are.
        for side in Side::BOTH {
            let Some(own) = documents.of(side) else { continue };
            if own.text() == text && own.encoding() == encoding && own.line_end() == line_end {
                sources.set(path, Some(own.clone()));
                return;
            }
        }
        if line_end == "\r\n" || text.contains('\r') {
            text = text.replace("\r\n", "\n").replace('\n', line_end);
        }
        sources.set(path, Some(encodable(text, encoding)));
    }
}

/// A document in `encoding`, or in UTF-8 if the other side brought letters that it cannot hold.
fn encodable(text: String, encoding: Encoding) -> Arc<Document> {
    let document = Document::new(text, encoding);
    if !fits_its_encoding(&document) {
        return Arc::new(Document::new(document.text(), Encoding::Utf8));
    }
    Arc::new(document)
}

/// The snapshot after `change`. If that cannot be made, the fault that it would have mended shows as an issue.
fn amended(snapshot: Snapshot, change: &Change) -> Snapshot {
    if change.is_empty() {
        return snapshot;
    }
    match change.apply(&snapshot.sources) {
        Ok(sources) => Snapshot::new(sources, Some(&snapshot)),
        Err(_) => snapshot,
    }
}
