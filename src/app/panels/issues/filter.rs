//! Which issues are listed.

use std::collections::HashSet;

use eframe::egui::Ui;

use super::line::IssueLine;
use crate::app::kit;
use crate::app::widgets::search_box;
use crate::core::index::issue::Issue;
use crate::core::query::search::search;
use crate::core::query::typing::Note;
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

pub(super) struct Passing {
    /// In the snapshot's issues.
    pub indices: Vec<usize>,
    /// Why the text is no filter of definitions, if it is none.
    pub note: Option<Note>,
}

impl IssueFilter {
    /// An issue passes if it mentions the text, or if the text is a filter that picks its definition.
    pub fn passing(&self, snapshot: &Snapshot) -> Passing {
        let issues = snapshot.issues();
        let is_shown = |issue: &Issue| {
            self.severity.is_none_or(|severity| issue.severity() == severity)
                && self.kind.is_none_or(|kind| issue.kind == Some(kind))
        };
        let mut indices: Vec<_> = (0..issues.len()).filter(|&index| is_shown(&issues[index])).collect();
        let query = self.text.trim().to_lowercase();
        if query.is_empty() {
            return Passing { indices, note: None };
        }
        let is_mentioned: Vec<_> =
            issues.iter().map(|issue| is_shown(issue) && mentions(snapshot, issue, &query)).collect();
        let found = search(snapshot, &Kind::ALL, &self.text);
        let is_filter = match found.note {
            None => true,
            Some(Note::Unfinished { .. }) => !is_mentioned.contains(&true),
            Some(Note::Bad(_)) => false,
        };
        let picked: HashSet<_> = found.hits.iter().map(|hit| hit.at).collect();
        let is_picked = |issue: &Issue| is_filter && issue.subject.is_some_and(|at| picked.contains(&at));
        indices.retain(|&index| is_mentioned[index] || is_picked(&issues[index]));
        Passing { indices, note: found.note }
    }

    pub fn controls(&mut self, ui: &mut Ui, snapshot: &Snapshot) {
        let errors = counted(snapshot.error_count(), "error");
        let warnings = counted(snapshot.warning_count(), "warning");
        let severities = [(None, "All"), (Some(Severity::Error), &errors), (Some(Severity::Warning), &warnings)];
        kit::segmented(ui, &mut self.severity, &severities);

        let names = Kind::AS_LISTED.map(|kind| capitalised(kind.plural()));
        let mut kinds = vec![(None, "All catalogs")];
        for (kind, name) in Kind::AS_LISTED.into_iter().zip(&names) {
            kinds.push((Some(kind), name));
        }
        kit::dropdown(ui, "Catalog", KIND_WIDTH, &mut self.kind, &kinds);

        search_box::input(ui, "Filter issues", TEXT_WIDTH, &mut self.text, self.kind);
    }

    /// What stands in place of the list when no issue passes.
    pub fn offer_to_clear(&mut self, ui: &mut Ui, note: Option<&Note>) {
        if let Some(note @ Note::Bad(_)) = note {
            search_box::show_note(ui, note);
        }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::fixture::{STARTER, starter_with, text_of};

    #[test]
    fn the_text_is_looked_for_in_issues_and_is_a_filter_of_their_definitions() {
        let text =
            text_of(&STARTER, "blocks.ron").replace("\"azurite\"", "\"azurit\"").replace("\"halite\"", "\"halit\"");
        let snapshot = starter_with("blocks.ron", &text);
        let keys = |text: &str| -> Vec<_> {
            let passing = IssueFilter { text: text.to_owned(), ..IssueFilter::default() }.passing(&snapshot);
            passing.indices.iter().filter_map(|&index| snapshot.issues()[index].definition()).collect()
        };
        assert_eq!(keys("unknown-reference"), ["azurite_ore", "rock_salt"]);
        assert_eq!(keys("tool.tier=0"), ["rock_salt"]);
        assert_eq!(keys("calcite tool.ti"), ["azurite_ore"]);
        assert_eq!(keys("tool.teir=0"), [""; 0]);
    }
}
