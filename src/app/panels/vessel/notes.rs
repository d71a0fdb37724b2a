//! What the numbers do not say: where a solver failed, lacked data or fell short.

use eframe::egui::Ui;

use super::inputs::{COLD, VesselInputs};
use super::solving::VesselAnswers;
use crate::app::kit::{self, Tone};
use crate::app::preferences::TemperatureScale;
use crate::core::lab::vessel::error::VesselError;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::{counted, listed};

/// The most sentences in one banner.
const MOST_SENTENCES: usize = 6;
/// The most records that are named as left out.
const MOST_NAMES: usize = 40;

pub(super) fn failures(ui: &mut Ui, answers: &VesselAnswers) {
    // A fault of the charge has a banner of its own, and the errors of the catalogs are under Issues.
    if let Some(Err(VesselError::Solve(error))) = &answers.run {
        kit::banner(ui, Tone::Error, &format!("There is no run: {error}."));
    }
    if let Err(error) = &answers.equilibria.held {
        kit::banner(ui, Tone::Error, &format!("There is no equilibrium: {error}."));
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

pub(super) fn lack_of_data(ui: &mut Ui, answers: &VesselAnswers, inputs: &mut VesselInputs) {
    let Some(done) = answers.finished_run() else { return };
    if done.notes.is_empty() {
        return;
    }
    kit::banner_with(ui, Tone::Warning, "Some of the run lacks data.", |ui| {
        for note in done.notes.iter().take(MOST_SENTENCES) {
            kit::prose(ui, &format!("{note}."), kit::palette(ui).weak);
        }
        let may_ramp_help = done.run.was_too_hot_for_data() && !inputs.starts_cold();
        if may_ramp_help && ui.button(format!("Ramp up from {COLD} K")).clicked() {
            inputs.start_cold();
        }
    });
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
    kit::banner_with(ui, Tone::Note, "Twins are counted once.", |ui| {
        for twin in twins.iter().take(MOST_SENTENCES) {
            kit::prose(ui, &format!("{twin}."), kit::palette(ui).weak);
        }
    });
}

pub(super) fn shortfalls(ui: &mut Ui, answers: &VesselAnswers, snapshot: &Snapshot) {
    let reactions = snapshot.reactions().unwrap_or_default();
    let shortfalls = answers.side_by_side().shortfalls(reactions);
    if shortfalls.is_empty() {
        return;
    }
    kit::banner_with(ui, Tone::Note, "The run falls short of equilibrium.", |ui| {
        if let Some(reached) = answers.equilibria.schedule.unfinished_ramp() {
            kit::weak(ui, format!("Its time ends with the ramp still at {:.0} K.", reached.get()));
        }
        for shortfall in shortfalls.iter().take(MOST_SENTENCES) {
            let sentence = format!("{}: {}.", shortfall.product.name(), shortfall.reason);
            kit::prose(ui, &sentence, kit::palette(ui).weak);
        }
    });
}

pub(super) fn left_out(ui: &mut Ui, answers: &VesselAnswers) {
    let Ok(found) = &answers.equilibria.held else { return };
    if found.left_out.is_empty() {
        return;
    }
    let mut names = Vec::new();
    for record in found.left_out.iter().take(MOST_NAMES) {
        names.push(format!("{} {}", record.key(), record.phase().tag()));
    }
    if found.left_out.len() > MOST_NAMES {
        names.push(format!("{} more", found.left_out.len() - MOST_NAMES));
    }
    kit::card(ui, "Left out of the equilibrium, for lack of data at this temperature", |ui| {
        kit::weak(ui, listed(names, "and"));
    });
}
