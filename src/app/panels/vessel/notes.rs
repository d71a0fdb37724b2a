//! What the numbers do not say: where a solver failed, or lacked data.

use eframe::egui::Ui;

use super::inputs::ProcessInputs;
use super::missing::shortfall_sentences;
use super::solving::{Solved, StageAnswers};
use super::stage_inputs::COLD;
use super::wording::{MOST_SENTENCES, in_stage, named, reason, record_name};
use crate::app::kit::{self, Tone};
use crate::app::preferences::TemperatureScale;
use crate::core::chemistry::substance::Substance;
use crate::core::lab::process::ProcessError;
use crate::core::lab::process::study::Study;
use crate::core::lab::vessel::sweep::SweepFailure;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::{capitalised, counted, listed_up_to, sentence};
use crate::core::vessel::run::Run;
use crate::core::vessel::twins::CountedTwin;
use crate::core::vessel::vat::solution::{MOST_TRUSTED_STRENGTH, Solution};
use crate::core::words::name_of;

/// The most records that are named as left out.
const MOST_NAMES: usize = 40;

pub(super) fn failure(ui: &mut Ui, snapshot: &Snapshot, error: &ProcessError) {
    kit::banner(ui, Tone::Error, &sentence(&named(snapshot, &error.reason, &format!("there is no result: {error}"))));
}

/// It comes before the answer that it puts in doubt.
pub(super) fn doubts(ui: &mut Ui, scale: TemperatureScale, study: &Study) {
    let stage_count = study.result.stages().count();
    let mut sentences = Vec::new();
    for (index, stage) in study.result.stages().enumerate() {
        let place = in_stage(index, stage_count);
        sentences.extend(stage.doubtful().iter().map(|record| format!("{place}{}", doubt_about(scale, record))));
    }
    if sentences.is_empty() {
        return;
    }
    kit::banner_with(ui, Tone::Error, "This result is doubtful, and cannot be trusted.", |ui| {
        for doubt in sentences.iter().take(MOST_SENTENCES) {
            kit::weak(ui, sentence(doubt));
        }
    });
}

pub(super) fn strong_liquors(ui: &mut Ui, study: &Study) {
    let stage_count = study.result.stages().count();
    for (index, stage) in study.result.stages().enumerate() {
        let Some(solution) = stage.solution().filter(Solution::is_indicative) else { continue };
        let message = sentence(&format!("{}the vat's result is only indicative", in_stage(index, stage_count)));
        kit::banner_with(ui, Tone::Warning, &message, |ui| {
            let strength = kit::amount(solution.ionic_strength, 2);
            let limit = format!("the model holds up to {MOST_TRUSTED_STRENGTH}");
            kit::weak(ui, format!("Its ionic strength is {strength} mol/kg, and {limit}. More water lowers it."));
        });
    }
}

fn doubt_about(scale: TemperatureScale, record: &Substance) -> String {
    let low = scale.shown(record.valid_range().low());
    let high = scale.shown(record.valid_range().high());
    format!("{} would form, but is left out, since it has data only from {low} to {high}", record_name(record))
}

pub(super) fn lack_of_data(
    ui: &mut Ui,
    scale: TemperatureScale,
    solved: &Solved,
    study: &Study,
    inputs: &mut ProcessInputs,
) {
    let snapshot = &solved.snapshot;
    let stage_count = study.result.stages().count();
    for (index, stage) in study.result.stages().enumerate() {
        let Some(run) = stage.run() else { continue };
        let gaps = gaps_in_data(scale, snapshot, run);
        if gaps.is_empty() {
            continue;
        }
        let message = sentence(&format!("{}some of the run lacks data", in_stage(index, stage_count)));
        kit::banner_with(ui, Tone::Warning, &message, |ui| {
            for gap in gaps.iter().take(MOST_SENTENCES) {
                kit::weak(ui, gap);
            }
            if !inputs.is_asked_by(&solved.request) {
                return;
            }
            let Some(stage_inputs) = inputs.stage_mut(index) else { return };
            let may_ramp_help = run.was_too_hot_for_data() && !stage_inputs.starts_cold();
            if may_ramp_help && ui.button(format!("Heat up gradually from {COLD} K")).clicked() {
                stage_inputs.start_cold();
            }
        });
    }
}

pub(super) fn barred_reactions(ui: &mut Ui, snapshot: &Snapshot, study: &Study) {
    let stage_count = study.result.stages().count();
    for (index, stage) in study.result.stages().enumerate() {
        for barred in stage.run().into_iter().flat_map(|run| &run.barred).take(MOST_SENTENCES) {
            let place = in_stage(index, stage_count);
            let reaction = name_of(snapshot, Kind::Reaction, &barred.reaction);
            let message = format!("{place}“{reaction}” does not run, since {} is deprecated", barred.product.name());
            kit::banner(ui, Tone::Warning, &sentence(&message));
        }
    }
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

/// The equilibrium that stands beside a run has troubles of its own.
pub(super) fn on_the_equilibrium_beside(ui: &mut Ui, scale: TemperatureScale, answers: &StageAnswers) {
    match answers.equilibria.as_ref().map(|equilibria| &equilibria.held) {
        Some(Ok(found)) => {
            for record in found.doubtful.iter().take(MOST_SENTENCES) {
                kit::remark(
                    ui,
                    Tone::Warning,
                    &format!("The equilibrium is doubtful: {}.", doubt_about(scale, record)),
                );
            }
        }
        Some(Err(error)) => {
            let message = format!("There is no equilibrium: {}.", reason(&answers.solved.snapshot, error));
            kit::remark(ui, Tone::Warning, &message);
        }
        None => {}
    }
}

/// The small print under a stage's charts.
pub(super) fn on_a_stage(ui: &mut Ui, scale: TemperatureScale, answers: &StageAnswers) {
    let equilibria = answers.equilibria.as_deref();
    if let Some(sweep) = equilibria.and_then(|equilibria| equilibria.sweep.as_ref()) {
        sweep_failures(ui, scale, &sweep.failures);
        if sweep.points.iter().any(|point| point.is_doubtful) {
            let remark =
                "The chart of the equilibrium leaves out the temperatures at which it is doubtful, for lack of data.";
            kit::remark(ui, Tone::Warning, remark);
        }
    }
    if let Ok(study) = &answers.solved.outcome
        && let Some(shortfalls) = study.shortfalls.get(answers.index)
    {
        let sentences = shortfalls.iter().map(|shortfall| capitalised(&shortfall_sentences(shortfall)));
        sentences_card(ui, "Where the run differs from equilibrium", sentences.collect());
    }
    if let Some(result) = answers.result() {
        let counted_as = |twin: &CountedTwin| {
            format!("{} is counted as its twin {}.", record_name(&twin.record), twin.counted_as.name())
        };
        sentences_card(ui, "Twins are counted once", result.twins().iter().map(counted_as).collect());
    }
    if let Some(Ok(found)) = equilibria.map(|equilibria| &equilibria.held)
        && !found.left_out.is_empty()
    {
        let names = listed_up_to(MOST_NAMES, found.left_out.iter().map(record_name));
        sentences_card(ui, "Left out of the equilibrium, for lack of data at this temperature", vec![names]);
    }
}

fn sentences_card(ui: &mut Ui, heading: &str, sentences: Vec<String>) {
    if sentences.is_empty() {
        return;
    }
    kit::card(ui, heading, |ui| {
        for sentence in sentences.into_iter().take(MOST_SENTENCES) {
            kit::weak(ui, sentence);
        }
    });
}

/// Without this, such a gap in the chart would pass for the end of the data.
fn sweep_failures(ui: &mut Ui, scale: TemperatureScale, failures: &[SweepFailure]) {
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
