//! The records that a data file would add, and what of it would be skipped.

use eframe::egui::{ScrollArea, Ui};

use super::account;
use super::fit_charts;
use super::worded::WordedAccount;
use crate::app::kit;
use crate::app::view::View;
use crate::core::exchange::data::known::PlannedSubstance;
use crate::core::exchange::data::placing::PlannedRecord;
use crate::core::exchange::data::plan::DataPlan;
use crate::core::text::phrase::counted;

const RECORDS_HEIGHT: f32 = 200.0;

/// `selected` is the index of the record whose fit is plotted.
pub(super) fn show(ui: &mut Ui, view: &View<'_>, plan: &DataPlan, worded: &WordedAccount, selected: &mut usize) {
    account::show(ui, &plan.account.notes, &plan.account.passed_over);
    kit::card(ui, &format!("{} to add", counted(plan.records.len(), "record")), |ui| {
        if plan.records.is_empty() {
            kit::weak(ui, "The reasons are below. To add a substance beside one that is here already, give it a key.");
            return;
        }
        let scroll = ScrollArea::vertical().id_salt("records").max_height(RECORDS_HEIGHT);
        scroll.show(ui, |ui| record_table(ui, &plan.records, selected));
        account::show_warnings(ui, &worded.warnings);
    });
    account::show_skipped(ui, &worded.skipped);
    if let Some(record) = plan.records.get(*selected).or(plan.records.first()) {
        fit_charts::show(ui, view, record);
    }
}

fn record_table(ui: &mut Ui, records: &[PlannedRecord], selected: &mut usize) {
    let columns = [
        kit::text_column("Name", 1.4),
        kit::text_column("Key", 1.4),
        kit::text_column("Formula", 1.2),
        kit::text_column("Data", 2.0),
        kit::text_column("In the catalog", 1.4),
    ];
    kit::table(ui, &columns, records.len(), |row| {
        let PlannedRecord { substance, data } = &records[row.index];
        if row.index == *selected {
            row.fill(kit::palette(row.ui).selected);
        }
        let name = records[row.index].name();
        if row.cell(|ui| kit::link(ui, name)).clicked() {
            *selected = row.index;
        }
        row.weak(&substance.key);
        row.text(substance.formula.typeset(substance.charge) + data.phase.tag());
        row.text(data.coverage());
        row.weak(place_in_catalog(substance));
    });
}

fn place_in_catalog(substance: &PlannedSubstance) -> String {
    if substance.phases_in_catalog.is_empty() {
        format!("New, with id {}", substance.id)
    } else {
        format!("A new phase of id {}", substance.id)
    }
}
