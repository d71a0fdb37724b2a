//! What a spreadsheet would change, for approval.

use eframe::egui::Ui;

use super::account;
use super::worded::warnings_in_words;
use crate::app::kit;
use crate::app::widgets::change_list::{ChangeList, ChangeView};
use crate::core::diff::difference::OldAndNew;
use crate::core::diff::{differences, render};
use crate::core::edit::change::Change;
use crate::core::exchange::sheets::note::SheetNote;
use crate::core::exchange::sheets::passed_over::PassedOver;
use crate::core::exchange::sheets::plan::SheetPlan;
use crate::core::snapshot::Snapshot;

pub(super) struct SheetPreview {
    pub change: Change,
    summary: String,
    passed_over: Vec<PassedOver>,
    notes: Vec<SheetNote>,
    harms: Vec<String>,
    consequences: Vec<String>,
    warnings: Vec<String>,
    changes: ChangeList,
}

impl SheetPreview {
    pub fn new(plan: SheetPlan, before: &Snapshot) -> Self {
        let differences = differences(before, &plan.after);
        let mut harms = Vec::new();
        let mut consequences = Vec::new();
        for difference in &differences {
            if let Some(harm) = &difference.breaks_saves {
                harms.push(format!("{}: {harm}", difference.title()));
            }
            consequences.extend_from_slice(&difference.consequences);
        }
        Self {
            changes: ChangeList::new(&differences, OldAndNew { old: before, new: &plan.after }),
            warnings: warnings_in_words(&plan.after, &plan.warnings),
            change: plan.change,
            summary: render::summary(&differences),
            passed_over: plan.passed_over,
            notes: plan.notes,
            harms,
            consequences,
        }
    }

    pub fn show(&self, ui: &mut Ui, shown: &mut ChangeView) {
        account::show(ui, &self.notes, &self.passed_over);
        account::show_harms(ui, &self.harms);
        kit::card(ui, &self.summary, |ui| {
            self.changes.show(ui, shown);
            account::show_warnings(ui, &self.warnings);
        });
        account::show_list(ui, "What this does in the game", &self.consequences);
    }
}
