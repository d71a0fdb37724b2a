//! The process as a row of stages, each with what it takes in and what it loses.

use eframe::egui::Ui;

use super::inputs::ProcessInputs;
use super::solving::Solved;
use super::wording::{kilograms, solver_name};
use crate::app::kit::{self, StepCard, Tone};
use crate::app::view::View;
use crate::core::chemistry::substance::Phase;
use crate::core::kinds::scenario::stage::{Solver, Stage};
use crate::core::lab::process::stage::StageResult;
use crate::core::schema::kind::Kind;
use crate::core::text::phrase::{capitalised, listed};
use crate::core::vessel::analysis::kilograms_of;
use crate::core::words::name_of;

/// In points.
const LEAST_WIDTH: f32 = 190.0;
/// Less than this, in kg, is not named as lost between two stages.
const LEAST_NAMED_LOSS: f64 = 1e-6;

pub(super) fn show(ui: &mut Ui, view: &View<'_>, inputs: &mut ProcessInputs, solved: &Solved) {
    let Some(process) = inputs.process() else { return };
    let stages: Vec<_> = process.stages().collect();
    let failed_stage = solved.outcome.as_ref().err().map(|error| error.solved.len());
    kit::card(ui, "", |ui| {
        kit::heading_row(ui, "Stages", |ui| inputs.add_button(ui));
        kit::grid(ui, stages.len(), LEAST_WIDTH, |ui, index| {
            let stage = stages[index];
            let result = solved.stage(index);
            let mut lines = vec![conditions(view, stage, result), intake(view, stage, index)];
            if stages.len() > 1 {
                let is_last = index + 1 == stages.len();
                lines.push(outcome(result, is_last));
            }
            let has_warnings = result.is_some_and(|result| !result.warnings().is_empty());
            let warning = if has_warnings { Some(Tone::Warning) } else { None };
            let card = StepCard {
                title: format!("Stage {}: {}", index + 1, solver_name(stage.solver)),
                lines,
                mark: if failed_stage == Some(index) { Some(Tone::Error) } else { warning },
                is_selected: index == inputs.selected_index(),
                follows_another: index > 0,
            };
            if card.show(ui).clicked() {
                inputs.select(index);
            }
            ui.add_space(kit::theme::SMALL_GAP);
        });
    });
}

fn conditions(view: &View<'_>, stage: &Stage, result: Option<&StageResult>) -> String {
    let at = view.scale.shown(stage.schedule.at);
    if let Some(solution) = result.and_then(StageResult::solution) {
        return format!("{at}, pH {}", kit::fixed(solution.ph, 2));
    }
    match stage.solver {
        Solver::Run => format!("{at} for {}", kit::duration(stage.schedule.seconds.get())),
        Solver::Equilibrium | Solver::Vat => at,
    }
}

fn intake(view: &View<'_>, stage: &Stage, index: usize) -> String {
    let mut names = Vec::new();
    if index > 0 {
        let plural = |phase: &Phase| match phase {
            Phase::Solid => "solids",
            Phase::Liquid => "liquids",
            Phase::Gas => "gases",
            Phase::Aqueous => "solutes",
        };
        names.push(format!("the {}", listed(stage.keep.iter().map(plural), "and")));
    }
    let blocks = stage.charge.blocks.iter().map(|mined| name_of(view.snapshot, Kind::Block, &mined.key));
    let substances = stage.charge.substances.iter().map(|added| name_of(view.snapshot, Kind::Substance, &added.key));
    names.extend(blocks.chain(substances).map(str::to_owned));
    if names.is_empty() { "Empty".to_owned() } else { capitalised(&names.join(" + ")) }
}

fn outcome(result: Option<&StageResult>, is_last: bool) -> String {
    let Some(result) = result else { return "No result".to_owned() };
    if is_last {
        return "Holds the result".to_owned();
    }
    let mut parts = Vec::new();
    for (verb, amounts) in [("vents", &result.vented), ("leaves", &result.left_behind)] {
        let mass = kilograms_of(amounts, |_| true);
        if mass >= LEAST_NAMED_LOSS {
            parts.push(format!("{verb} {}", kilograms(mass)));
        }
    }
    if parts.is_empty() { "Hands on everything".to_owned() } else { capitalised(&parts.join(", ")) }
}
