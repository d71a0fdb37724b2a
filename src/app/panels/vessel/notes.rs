//! What the numbers do not say: where a solver failed, or lacked data.

use eframe::egui::Ui;

use super::inputs::{COLD, VesselInputs};
use super::solving::VesselAnswers;
use crate::app::kit::{self, Tone};
use crate::app::preferences::TemperatureScale;
use crate::core::chemistry::substance::Substance;
use crate::core::lab::vessel::error::VesselError;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::listed_up_to;
use crate::core::text::phrase::{counted, sentence};
use crate::core::vessel::charge::ChargeError;
use crate::core::vessel::run::Run;
use crate::core::words::{name_of, with_names, with_phase};

/// The most sentences in one banner.
pub(super) const MOST_SENTENCES: usize = 6;
/// The most records that are named as left out.
const MOST_NAMES: usize = 40;

pub(super) fn fault_of_charge(ui: &mut Ui, snapshot: &Snapshot, fault: &VesselError) {
    kit::banner(ui, Tone::Error, &sentence(&reason(snapshot, fault)));
}

fn reason(snapshot: &Snapshot, error: &VesselError) -> String {
    match error {
        VesselError::Blocked(_) | VesselError::Lookup(_) => error.to_string(),
        VesselError::Charge(ChargeError::NoComposition(_)) => with_names(snapshot, Kind::Block, &error.to_string()),
        VesselError::Charge(_)
        | VesselError::Solve(_)
        | VesselError::Adiabatic(_)
        | VesselError::Fuel(_)
        | VesselError::NoVats => with_names(snapshot, Kind::Substance, &error.to_string()),
    }
}

pub(super) fn failures(ui: &mut Ui, snapshot: &Snapshot, answers: &VesselAnswers) {
    // A fault of the charge has a banner of its own, and the errors of the catalogs are under Issues.
    if let Some(Err(error @ VesselError::Solve(_))) = &answers.run {
        kit::banner(ui, Tone::Error, &format!("There is no run: {}.", reason(snapshot, error)));
    }
    if let Err(error) = &answers.equilibria.held {
        kit::banner(ui, Tone::Error, &format!("There is no equilibrium: {}.", reason(snapshot, error)));
    }
}

/// Without this, such a gap in the chart would pass for the end of the data.
pub(super) fn sweep_failures(ui: &mut Ui, scale: TemperatureScale, answers: &VesselAnswers) {
    let failures = &answers.equilibria.sweep.failures;
    if failures.is_empty() {
        return;
    }
    let temperatures = counted(failures.len(), "temperature");
    let message = format!("The chart of the equilibrium lacks {temperatures} at which the solver failed.");
    kit::banner_with(ui, Tone::Warning, &message, |ui| {
        for failure in failures.iter().take(MOST_SENTENCES) {
            kit::prose(ui, &format!("At {}, {}.", scale.shown(failure.at), failure.error), kit::palette(ui).weak);
        }
    });
}

pub(super) fn lack_of_data(
    ui: &mut Ui,
    scale: TemperatureScale,
    snapshot: &Snapshot,
    run: &Run,
    inputs: &mut VesselInputs,
) {
    let gaps = gaps_in_data(scale, snapshot, run);
    if gaps.is_empty() {
        return;
    }
    kit::banner_with(ui, Tone::Warning, "Some of the run lacks data.", |ui| {
        for gap in gaps.iter().take(MOST_SENTENCES) {
            kit::weak(ui, gap);
        }
        let may_ramp_help = run.was_too_hot_for_data() && !inputs.starts_cold();
        if may_ramp_help && ui.button(format!("Heat up gradually from {COLD} K")).clicked() {
            inputs.start_cold();
        }
    });
}

fn gaps_in_data(scale: TemperatureScale, snapshot: &Snapshot, run: &Run) -> Vec<String> {
    let mut gaps = Vec::new();
    for pause in &run.pauses {
        let reaction = name_of(snapshot, Kind::Reaction, &pause.reaction);
        let at = scale.shown(pause.at);
        let side = if pause.is_too_hot { "above" } else { "below" };
        gaps.push(format!("“{reaction}” was paused at {at}, which is {side} the data of {}.", pause.record.name()));
    }
    for record in &run.frozen {
        gaps.push(format!("{} has no data at the final temperature, so it keeps its phase and amount.", record.name()));
    }
    gaps
}

pub(super) fn twins(ui: &mut Ui, answers: &VesselAnswers) {
    let twins = match (&answers.equilibria.held, answers.finished_run()) {
        (Ok(found), _) => &found.twins,
        (Err(_), Some(done)) => &done.twins,
        (Err(_), None) => return,
    };
    if twins.is_empty() {
        return;
    }
    kit::card(ui, "Twins are counted once", |ui| {
        for twin in twins.iter().take(MOST_SENTENCES) {
            kit::weak(ui, format!("{} is counted as its twin {}.", record_name(&twin.record), twin.counted_as.name()));
        }
    });
}

pub(super) fn left_out(ui: &mut Ui, answers: &VesselAnswers) {
    let Ok(found) = &answers.equilibria.held else { return };
    if found.left_out.is_empty() {
        return;
    }
    kit::card(ui, "Left out of the equilibrium, for lack of data at this temperature", |ui| {
        kit::weak(ui, listed_up_to(MOST_NAMES, found.left_out.iter().map(record_name)));
    });
}

fn record_name(record: &Substance) -> String {
    with_phase(record.name(), Some(record.phase()))
}
