//! Sends a folder's issues to the editor, for each file in which they have changed.

use std::collections::BTreeMap;
use std::sync::Arc;

use lsp_types::{
    Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, PublishDiagnosticsNotification,
    PublishDiagnosticsParams, Uri,
};

use super::client::SERVER_NAME;
use super::outbox::Outbox;
use super::view::FolderView;
use crate::core::check::folder::WHOLE_FOLDER;
use crate::core::index::issue::{Issue, errors_first};
use crate::core::text::phrase::counted;

/// More would slow an editor down at each keystroke, and tell no one anything.
const MOST_PER_FILE: usize = 1000;

const OUTDATED: &str = "this file has been changed or deleted on disk, and the issues are those of the editor's older text: reload or close it";

/// What the editor has been told of one folder.
#[derive(Default)]
pub(super) struct Published {
    files: BTreeMap<Arc<str>, Shown>,
}

#[derive(PartialEq)]
struct Shown {
    uri: Uri,
    /// Of the buffer, if the file is open.
    version: Option<i32>,
    issues: Vec<Issue>,
    left_out: usize,
    is_outdated: bool,
}

impl Published {
    pub fn update(&mut self, view: FolderView<'_>, outbox: &mut Outbox) {
        let folder = view.folder;
        let with_issues = folder.issues().chunk_by(|one, other| one.file() == other.file());
        let paths = with_issues.map(|issues| &issues[0].place.file).chain(folder.files.buffer_paths());
        let mut files = BTreeMap::new();
        for path in paths {
            files.entry(path.clone()).or_insert_with(|| Shown::of(view, path));
        }
        for (path, before) in &self.files {
            if files.get(path).is_none_or(|now| now.uri != before.uri) {
                before.withdraw(path, outbox);
            }
        }
        for (path, now) in &files {
            if self.files.get(path) != Some(now) {
                now.publish(view, path, outbox);
            }
        }
        self.files = files;
    }

    pub fn withdraw(&self, outbox: &mut Outbox) {
        for (path, shown) in &self.files {
            shown.withdraw(path, outbox);
        }
    }
}

impl Shown {
    fn of(view: FolderView<'_>, path: &str) -> Self {
        let all = view.folder.issues_in(path);
        Self {
            uri: view.folder.files.uri_of(path),
            version: view.folder.files.buffer(path).map(|buffer| buffer.version),
            issues: errors_first(all, MOST_PER_FILE).into_iter().cloned().collect(),
            is_outdated: view.folder.files.buffer(path).is_some_and(|buffer| buffer.is_outdated),
            left_out: all.len().saturating_sub(MOST_PER_FILE),
        }
    }

    fn publish(&self, view: FolderView<'_>, path: &str, outbox: &mut Outbox) {
        if path == WHOLE_FOLDER {
            for issue in &self.issues {
                outbox.show_error(issue.message());
            }
            return;
        }
        let mut diagnostics: Vec<_> = self.issues.iter().map(|issue| diagnostic(view, issue)).collect();
        if self.left_out > 0 {
            let more = counted(self.left_out, "more issue");
            diagnostics
                .push(note(format!("this file has {more}: `voxel-workshop check --format json` lists them all")));
        }
        if self.is_outdated {
            diagnostics.push(note(OUTDATED.to_owned()));
        }
        let params = PublishDiagnosticsParams { uri: self.uri.clone(), version: self.version, diagnostics };
        outbox.notify::<PublishDiagnosticsNotification>(params);
    }

    fn withdraw(&self, path: &str, outbox: &mut Outbox) {
        if path != WHOLE_FOLDER && (self.is_outdated || !self.issues.is_empty()) {
            let params = PublishDiagnosticsParams { uri: self.uri.clone(), version: None, diagnostics: Vec::new() };
            outbox.notify::<PublishDiagnosticsNotification>(params);
        }
    }
}

/// At the start of a file, and of no rule.
fn note(message: String) -> Diagnostic {
    Diagnostic {
        severity: Some(DiagnosticSeverity::Information),
        source: Some(SERVER_NAME.to_owned()),
        message: message.into(),
        ..Diagnostic::default()
    }
}

pub(super) fn diagnostic(view: FolderView<'_>, issue: &Issue) -> Diagnostic {
    let message = match issue.help() {
        Some(help) => format!("{}\nhelp: {help}", issue.message()),
        None => issue.message().to_owned(),
    };
    let related = issue.related().map(|(place, note)| DiagnosticRelatedInformation {
        location: view.location(&place.file, place.span),
        message: note.to_owned(),
    });
    Diagnostic {
        range: view.range(issue.file(), issue.place.span),
        severity: Some(if issue.is_error() { DiagnosticSeverity::Error } else { DiagnosticSeverity::Warning }),
        code: Some(issue.rule().to_owned().into()),
        source: Some(SERVER_NAME.to_owned()),
        message: message.into(),
        related_information: related.map(|related| vec![related]),
        ..Diagnostic::default()
    }
}
