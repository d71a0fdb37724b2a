//! An issue on one line: what it is in, and what is wrong. The bar and the rows share it.

use eframe::egui::{Align2, Rect, Ui};

use crate::app::kit::theme::{BODY_SIZE, small_font, strong_font};
use crate::app::kit::{self, palette};
use crate::core::index::issue::Issue;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::printable;
use crate::core::words::issue::IssueWords;
use crate::core::words::with_phase;

/// The path that stands for the whole folder in an issue's place.
const WHOLE_FOLDER: &str = ".";
const MOST_SHARE_FOR_NAME: f32 = 0.4;
const SPACE_BEFORE_KIND: f32 = 5.0;
const SPACE_BEFORE_FAULT: f32 = 10.0;

pub(super) struct IssueLine {
    /// The name of the definition at fault, or else of its file.
    pub name: String,
    /// What bears that name: `block`, `file`.
    kind: &'static str,
    /// What is wrong, as a sentence.
    pub fault: String,
    is_error: bool,
}

impl IssueLine {
    pub fn of(snapshot: &Snapshot, issue: &Issue) -> Self {
        let (name, kind) = match issue.subject.map(|at| snapshot.definition(at)) {
            Some(definition) => (with_phase(definition.title(), definition.identity.phase), definition.at.kind.name()),
            None if issue.file() == WHOLE_FOLDER => ("The catalogs".to_owned(), "folder"),
            None => (issue.file().to_owned(), "file"),
        };
        let fault = IssueWords::new(snapshot, issue).message();
        Self { name: printable(&name).into_owned(), kind, fault, is_error: issue.is_error() }
    }

    /// What assistive tools read: `Error in block Malachite Ore: …`.
    pub fn label(&self) -> String {
        let severity = if self.is_error { "Error" } else { "Warning" };
        format!("{severity} in {} {}: {}", self.kind, self.name, self.fault)
    }

    /// Paints the name, the kind and as much of the fault as fits.
    pub fn paint(&self, ui: &Ui, rect: Rect) {
        let colours = palette(ui);
        let for_name = rect.with_max_x(rect.left() + rect.width() * MOST_SHARE_FOR_NAME);
        let name = kit::paint_line(ui, for_name, Align2::LEFT_CENTER, &self.name, strong_font(BODY_SIZE), colours.text);
        let for_kind = rect.with_min_x(name.right() + SPACE_BEFORE_KIND);
        let kind = kit::paint_line(ui, for_kind, Align2::LEFT_CENTER, self.kind, small_font(), colours.weak);
        let for_fault = rect.with_min_x(kind.right() + SPACE_BEFORE_FAULT);
        kit::paint_job(ui, for_fault, Align2::LEFT_CENTER, kit::prose_job(ui, &self.fault, colours.text));
    }
}
