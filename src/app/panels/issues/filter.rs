//! Which issues are listed.

use eframe::egui::Ui;

use super::line::IssueLine;
use crate::app::kit;
use crate::core::index::issue::Issue;
use crate::core::schema::kind::Kind;
use crate::core::schema::rule::Severity;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::{capitalised, counted};

const KIND_WIDTH: f32 = 116.0;
const TEXT_WIDTH: f32 = 160.0;

/// The default lets every issue pass.
#[derive(Clone, Default, PartialEq)]
pub(super) struct IssueFilter {
    severity: Option<Severity>,
    kind: Option<Kind>,
    text: String,
}

impl IssueFilter {
    /// The indices of the issues that pass.
    pub fn passing(&self, snapshot: &Snapshot) -> Vec<usize> {
        let issues = snapshot.issues();
        let query = self.text.trim().to_lowercase();
        let passes = |issue: &Issue| {
            self.severity.is_none_or(|severity| issue.severity() == severity)
                && self.kind.is_none_or(|kind| issue.kind == Some(kind))
                && (query.is_empty() || mentions(snapshot, issue, &query))
        };
        (0..issues.len()).filter(|&index| passes(&issues[index])).collect()
    }

    pub fn controls(&mut self, ui: &mut Ui, snapshot: &Snapshot) {
        let errors = counted(snapshot.error_count(), "error");
        let warnings = counted(snapshot.warning_count(), "warning");
        let severities = [(None, "All"), (Some(Severity::Error), &errors), (Some(Severity::Warning), &warnings)];
        kit::segmented(ui, &mut self.severity, &severities);

        let names = Kind::ALL.map(|kind| capitalised(kind.plural()));
        let mut kinds = vec![(None, "All catalogs")];
        for (kind, name) in Kind::ALL.into_iter().zip(&names) {
            kinds.push((Some(kind), name));
        }
        kit::dropdown(ui, "Catalog", KIND_WIDTH, &mut self.kind, &kinds);

        kit::input(ui, "Filter issues", TEXT_WIDTH, &mut self.text);
    }

    /// What stands in place of the list when no issue passes.
    pub fn offer_to_clear(&mut self, ui: &mut Ui) {
        ui.horizontal_centered(|ui| {
            kit::weak(ui, "No issue matches the filters.");
            if ui.button("Clear the filters").clicked() {
                *self = Self::default();
            }
        });
    }
}

/// `query` is in lower case.
fn mentions(snapshot: &Snapshot, issue: &Issue, query: &str) -> bool {
    let line = IssueLine::of(snapshot, issue);
    let texts = [&line.name, &line.fault, issue.rule(), issue.file(), issue.definition().unwrap_or_default()];
    texts.iter().any(|text| text.to_lowercase().contains(query))
}
