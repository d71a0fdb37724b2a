//! A fix as plain replacements of text, for a program that applies or shows it by itself.

use std::ops::Range;

use super::change::Change;
use super::fixes;
use crate::core::index::issue::{Issue, Place, of_file};
use crate::core::schema::diagnostic::{Fix, FixAction};
use crate::core::snapshot::Snapshot;

/// New text for a part of one file.
#[derive(Debug, Clone, PartialEq)]
pub struct TextEdit {
    pub(crate) place: Place,
    text: String,
}

impl TextEdit {
    /// The file, relative to the catalog folder and with `/` between its parts.
    pub fn file(&self) -> &str {
        &self.place.file
    }

    /// The bytes to replace, counted as [`Issue::span`] is. An empty span inserts.
    pub fn span(&self) -> Range<usize> {
        self.place.span.range()
    }

    /// What takes their place.
    pub fn text(&self) -> &str {
        &self.text
    }
}

impl Snapshot {
    /// The edits that make one of an issue's fixes, in order of file and position. They do not overlap, so apply the
    /// last one first. This needs the feature `authoring`.
    ///
    /// `None` if the issue is not of this snapshot, or the fix not of the issue. It is `None` too for a fix that may
    /// touch any number of definitions or a file's encoding, which the window and the editor can make.
    pub fn edits_of(&self, issue: &Issue, fix: &Fix) -> Option<Vec<TextEdit>> {
        if !self.has_issue(issue) || !issue.fixes().contains(fix) || !is_local(&fix.action) {
            return None;
        }
        let mut change = Change::default();
        fixes::plan(self, issue, fix, &mut change).ok()?;
        let mut edits = Vec::new();
        for (file, mut file_change) in change.files {
            let document = self.sources.document(&file)?;
            file_change.splices.sort_by_key(|splice| splice.span);
            for splice in file_change.splices {
                edits.push(TextEdit { place: Place::new(&file, document, splice.span), text: splice.text });
            }
        }
        Some(edits)
    }

    fn has_issue(&self, issue: &Issue) -> bool {
        let of_its_file = of_file(self.issues(), issue.file());
        let first = of_its_file.partition_point(|other| other.in_order(issue).is_lt());
        let mut at_its_place = of_its_file[first..].iter().take_while(|other| other.in_order(issue).is_eq());
        at_its_place.any(|other| other == issue)
    }
}

/// Whether it changes one definition or one setting. The edits of all issues then grow only with their number.
fn is_local(action: &FixAction) -> bool {
    match action {
        FixAction::Splice(_) | FixAction::Set(_) | FixAction::TakeNextId | FixAction::Renumber(_) => true,
        FixAction::RecordRename(_) | FixAction::Declare(_) | FixAction::AddChoice(_) | FixAction::ConvertToUtf8 => {
            false
        }
    }
}
