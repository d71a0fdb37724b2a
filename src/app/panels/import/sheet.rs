//! What a spreadsheet would change, for approval.

use eframe::egui::Ui;

use super::account;
use crate::app::kit;
use crate::app::widgets::diff_rows;
use crate::core::diff::difference::Difference;
use crate::core::diff::{differences, render};
use crate::core::edit::change::Change;
use crate::core::edit::session::unsaved_files;
use crate::core::exchange::sheets::note::SheetNote;
use crate::core::exchange::sheets::passed_over::PassedOver;
use crate::core::exchange::sheets::plan::SheetPlan;
use crate::core::index::issue::Issue;
use crate::core::snapshot::Snapshot;

pub(super) struct SheetPreview {
    pub change: Change,
    summary: String,
    passed_over: Vec<PassedOver>,
    notes: Vec<SheetNote>,
    warnings: Vec<Issue>,
    rows: Vec<DetailRow>,
    diff: Vec<kit::DiffRow>,
}

struct DetailRow {
    /// Empty in all but the first row of a difference.
    heading: String,
    detail: String,
}

impl SheetPreview {
    pub fn new(plan: SheetPlan, before: &Snapshot) -> Self {
        let differences = differences(before, &plan.after);
        let diff = diff_rows::of_files(&unsaved_files(&before.sources, &plan.after.sources));
        Self {
            change: plan.change,
            summary: render::summary(&differences),
            passed_over: plan.passed_over,
            notes: plan.notes,
            warnings: plan.warnings,
            rows: differences.iter().flat_map(rows_of).collect(),
            diff,
        }
    }

    pub fn show(&self, ui: &mut Ui) {
        account::show(ui, &self.notes, &self.passed_over);
        kit::card(ui, &self.summary, |ui| {
            if !self.rows.is_empty() {
                self.table(ui);
            }
            account::show_warnings(ui, &self.warnings);
        });
        if !self.diff.is_empty() {
            kit::card(ui, "In the files", |ui| kit::diff_view(ui, &self.diff));
        }
    }

    fn table(&self, ui: &mut Ui) {
        let columns = [kit::text_column("Definition", 1.0), kit::text_column("Change", 2.2)];
        kit::table(ui, &columns, self.rows.len(), |row| {
            let DetailRow { heading, detail } = &self.rows[row.index];
            row.text(heading);
            row.text(detail);
        });
    }
}

fn rows_of(difference: &Difference) -> Vec<DetailRow> {
    let mut details = difference.details().into_iter();
    // A definition that was added has no details, so its name stands in.
    let first_detail = details.next().unwrap_or_else(|| difference.name.clone());
    let mut rows = vec![DetailRow { heading: difference.heading(), detail: first_detail }];
    for detail in details {
        rows.push(DetailRow { heading: String::new(), detail });
    }
    rows
}
