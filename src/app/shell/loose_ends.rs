//! How the Export and Release dialogs mention failing scenarios and placeholder rates.

use eframe::egui::Ui;

use crate::app::kit::{self, Memo, Tone};
use crate::app::view::View;
use crate::core::lab::loose_ends::LooseEnds;
use crate::core::schema::kind::Kind;

#[derive(Default)]
pub(super) struct LooseEndRemarks {
    /// For a revision. The scenarios' failures make a new one when they arrive.
    loose_ends: Memo<u64, LooseEnds>,
}

impl LooseEndRemarks {
    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>) {
        let loose_ends = self.loose_ends.get(view.revision, || LooseEnds::of(view.snapshot, &[]));
        // This line stays when the run ends, so that the buttons below it do not move from under the pointer.
        if view.snapshot.count(Kind::Scenario) > 0 && loose_ends.failing_scenarios.is_empty() {
            if view.awaits_slow_checks {
                kit::remark(ui, Tone::Note, "The scenarios are still running.");
            } else if view.snapshot.is_clean(&Kind::WITH_IDS) {
                kit::remark(ui, Tone::Good, "No scenario fails.");
            } else {
                kit::remark(ui, Tone::Note, "The catalogs have errors, so some scenarios may not have run.");
            }
        }
        for sentence in loose_ends.sentences(|found| found.name.clone()) {
            kit::remark(ui, Tone::Warning, &sentence);
        }
    }
}
