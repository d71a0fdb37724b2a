//! The merge as git asks for it: three versions of one file.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::markers::with_markers;
use super::{Conflict, Merge, Renumbered, Side, Versions, WholeFolders, encodable};
use crate::core::check::references::UNKNOWN_REFERENCE;
use crate::core::check::released::DELETED;
use crate::core::index::issue::Issue;
use crate::core::index::sources::FileRole;
use crate::core::index::sources::{SETTINGS_FILE, Sources};
use crate::core::kinds::progression::PROGRESSION;
use crate::core::schema::kind::Kind;
use crate::core::schema::rule::RuleInfo;
use crate::core::snapshot::Snapshot;
use crate::core::text::document::Document;
use crate::core::text::document::Encoding;

/// A file that is read alone lacks all that it refers to, so these rules say nothing about it.
static RULES_ACROSS_FILES: [&RuleInfo; 2] = [&UNKNOWN_REFERENCE, &DELETED];

pub(crate) struct MergedFile {
    /// With conflict markers, if there are conflicts.
    pub document: Arc<Document>,
    pub conflicts: Vec<Conflict>,
    pub renumbered: Vec<Renumbered>,
    /// Errors that neither side has by itself, such as one key on two definitions.
    pub new_errors: Vec<Issue>,
}

/// The settings of `folder` come along, since they declare the own fields that the file may use.
pub(super) fn snapshot_of_one_file(path: &Arc<str>, document: &Arc<Document>, folder: Option<&Snapshot>) -> Snapshot {
    let mut sources = Sources::default();
    sources.set(&SETTINGS_FILE.into(), settings_for(path, folder));
    sources.set(path, Some(document.clone()));
    Snapshot::new(sources, None)
}

/// A file that git hands over as recipes is read as such, whatever the settings at hand say.
fn settings_for(path: &str, folder: Option<&Snapshot>) -> Option<Arc<Document>> {
    let reads_recipes = folder.is_some_and(|folder| folder.settings.reads(Kind::Recipe));
    if FileRole::of(path) == Some(FileRole::Catalog(Kind::Recipe)) && !reads_recipes {
        return Some(Arc::new(Document::new(format!("({PROGRESSION}: ())"), Encoding::Utf8)));
    }
    folder?.sources.document(SETTINGS_FILE).cloned()
}

/// `path` counts from the catalog folder. No id that either folder uses or has released is handed out.
pub(crate) fn merge_file(
    path: &Arc<str>,
    documents: Versions<&Arc<Document>>,
    whole_folders: WholeFolders<'_>,
) -> MergedFile {
    let folder = whole_folders.resident.or(whole_folders.incoming);
    let snapshots = documents.map(|document| snapshot_of_one_file(path, document, folder));
    let merge = Merge { snapshots: snapshots.as_ref(), nearest: Side::Resident, whole_folders };
    let ours = merge.run(&|_| Side::Resident);
    let mut document = ours.snapshot.sources.document(path).cloned().unwrap_or_default();
    if !ours.conflicts.is_empty() {
        let theirs = merge.run(&|_| Side::Incoming);
        let text = with_markers(&ours.snapshot, &theirs.snapshot, path, document.line_end());
        document = encodable(text, document.encoding());
    }
    let new_errors = new_errors(&ours.snapshot, [&snapshots.resident, &snapshots.incoming]);
    MergedFile { document, conflicts: ours.conflicts, renumbered: ours.renumbered, new_errors }
}

fn new_errors(merged: &Snapshot, sides: [&Snapshot; 2]) -> Vec<Issue> {
    let of_sides = sides.into_iter().flat_map(Snapshot::issues);
    let known: FxHashSet<_> = of_sides.map(|issue| (issue.rule(), issue.definition())).collect();
    let is_new = |issue: &&Issue| {
        let depends_on_other_files = RULES_ACROSS_FILES.contains(&issue.rule_info());
        issue.is_error() && !depends_on_other_files && !known.contains(&(issue.rule(), issue.definition()))
    };
    merged.issues().iter().filter(is_new).cloned().collect()
}
