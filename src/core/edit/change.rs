//! Byte-range edits across files.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::error::EditError;
use super::layout::removal;
use super::splicing::{difference, spliced};
use crate::core::index::definition::Definition;
use crate::core::index::issue::Issue;
use crate::core::index::sources::Sources;
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::snapshot::Snapshot;
use crate::core::snapshot::error::Blocked;
use crate::core::text::document::{Document, Encoding};
use crate::core::text::span::Splice;

/// A file's text, or `None` where there is no such file.
pub(crate) type Version = Option<Arc<Document>>;

pub(crate) fn text_of(version: &Version) -> &str {
    version.as_deref().map_or("", Document::text)
}

fn encoding_of(version: &Version) -> Option<Encoding> {
    version.as_deref().map(Document::encoding)
}

fn version_in(sources: &Sources, path: &Arc<str>) -> Result<Version, EditError> {
    match sources.texts.get(path) {
        Some(Ok(document)) => Ok(Some(document.clone())),
        Some(Err(_)) => Err(EditError::Unreadable { file: path.clone() }),
        None => Ok(None),
    }
}

/// The files whose text differs. One that cannot be read counts as absent.
pub(super) fn differing_paths<'a>(old: &'a Sources, new: &'a Sources) -> BTreeSet<&'a Arc<str>> {
    let changed_or_gone = old.texts.keys().filter(|path| old.document(path) != new.document(path));
    let added = new.texts.keys().filter(|path| !old.texts.contains_key(*path) && new.document(path).is_some());
    changed_or_gone.chain(added).collect()
}

/// Every other encoding holds all of Unicode, so only a text in Windows-1252 needs to be tried.
pub(super) fn fits_its_encoding(document: &Document) -> bool {
    document.encoding() != Encoding::Windows1252 || document.encode().is_ok()
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct FileChange {
    pub splices: Vec<Splice>,
    /// The encoding from now on, if that changes.
    pub encoding: Option<Encoding>,
    /// Whether the file ceases to exist.
    pub removes: bool,
}

struct ChangedFile {
    version: Version,
    inverse: FileChange,
}

impl FileChange {
    fn between(old: &Version, new: &Version) -> Self {
        let splice = difference(text_of(old), text_of(new));
        Self { splices: Vec::from_iter(splice), encoding: encoding_of(new), removes: new.is_none() }
    }

    /// `None` if two splices overlap.
    fn apply(&self, old: &Version) -> Option<ChangedFile> {
        let spliced = spliced(text_of(old), &self.splices)?;
        let inverse = Self { splices: spliced.inverse, encoding: encoding_of(old), removes: old.is_none() };
        if self.removes {
            return Some(ChangedFile { version: None, inverse });
        }
        let encoding = self.encoding.or(encoding_of(old)).unwrap_or_default();
        let document = match old {
            Some(old) if old.encoding() == encoding => old.revised(spliced.text, spliced.changed),
            _ => Document::new(spliced.text, encoding),
        };
        Some(ChangedFile { version: Some(Arc::new(document)), inverse })
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Change {
    pub files: BTreeMap<Arc<str>, FileChange>,
}

/// The sources after a change, and the change that leads back.
pub(super) struct Applied {
    pub sources: Sources,
    pub inverse: Change,
}

impl Change {
    pub fn between(old: &Sources, new: &Sources) -> Self {
        let mut change = Self::default();
        for path in differing_paths(old, new) {
            let old_version = old.document(path).cloned();
            let new_version = new.document(path).cloned();
            change.files.insert(path.clone(), FileChange::between(&old_version, &new_version));
        }
        change
    }

    pub fn splice(&mut self, path: &Arc<str>, splices: impl IntoIterator<Item = Splice>) {
        // A file with no splices gets no entry, so that a change that does nothing is empty.
        for splice in splices {
            self.files.entry(path.clone()).or_default().splices.push(splice);
        }
    }

    /// Gives a definition a new text, and touches only the stretch that differs.
    pub(super) fn rewrite(&mut self, definition: Definition<'_>, text: &str) {
        if let Some(splice) = difference(definition.text(), text) {
            self.splice(&definition.file.path, [splice.shifted(definition.span.start)]);
        }
    }

    pub(super) fn remove(&mut self, definition: Definition<'_>) {
        let splices = removal(definition.file.document.text(), definition.span);
        self.splice(&definition.file.path, splices);
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    /// The sources after the change.
    pub fn apply(&self, sources: &Sources) -> Result<Sources, EditError> {
        Ok(self.apply_with_inverse(sources)?.sources)
    }

    /// One file after the change.
    pub(super) fn apply_to_file(&self, path: &Arc<str>, sources: &Sources) -> Result<Version, EditError> {
        let old = version_in(sources, path)?;
        let Some(change) = self.files.get(path) else { return Ok(old) };
        let changed = change.apply(&old).ok_or_else(|| EditError::Overlap { file: path.clone() })?;
        Ok(changed.version)
    }

    pub(super) fn apply_with_inverse(&self, sources: &Sources) -> Result<Applied, EditError> {
        let mut applied = Applied { sources: sources.clone(), inverse: Self::default() };
        for (path, change) in &self.files {
            let old = version_in(sources, path)?;
            let Some(changed) = change.apply(&old) else {
                return Err(EditError::Overlap { file: path.clone() });
            };
            if let Some(document) = &changed.version
                && !fits_its_encoding(document)
            {
                return Err(EditError::Unencodable { file: path.clone() });
            }
            applied.sources.set(path, changed.version);
            applied.inverse.files.insert(path.clone(), changed.inverse);
        }
        Ok(applied)
    }

    /// The snapshot after the change, whatever errors that has.
    pub fn outcome(&self, before: &Snapshot) -> Result<Snapshot, EditError> {
        Ok(Snapshot::new(self.apply(&before.sources)?, Some(before)))
    }

    /// The snapshot after the change, unless that has errors which `before` has not.
    pub fn preview(&self, before: &Snapshot) -> Result<Snapshot, EditError> {
        let after = self.outcome(before)?;
        Blocked::unless_clean(new_issues(before, &after)).map_err(EditError::AddsErrors)?;
        Ok(after)
    }
}

/// What an issue is known by, wherever its text has moved.
#[derive(PartialEq, Eq, Hash)]
struct IssueSignature<'a> {
    rule: &'static str,
    kind: Option<Kind>,
    key: Option<&'a str>,
    path: &'a FieldPath,
}

impl<'a> IssueSignature<'a> {
    fn of(issue: &'a Issue) -> Self {
        Self { rule: issue.rule(), kind: issue.kind, key: issue.definition(), path: issue.path() }
    }
}

/// Each issue of `before` accounts for one issue of `after` with the same signature. These are the rest.
pub(crate) fn new_issues<'a>(before: &'a Snapshot, after: &'a Snapshot) -> Vec<&'a Issue> {
    let mut unmatched = FxHashMap::<IssueSignature<'_>, usize>::default();
    for issue in before.issues() {
        *unmatched.entry(IssueSignature::of(issue)).or_default() += 1;
    }
    let mut new = Vec::new();
    for issue in after.issues() {
        match unmatched.get_mut(&IssueSignature::of(issue)) {
            Some(count) if *count > 0 => *count -= 1,
            _ => new.push(issue),
        }
    }
    new
}
