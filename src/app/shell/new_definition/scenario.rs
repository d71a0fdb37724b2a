//! What a new scenario is asked for: a charge and a temperature. What it expects follows from their equilibrium.

use std::num::NonZeroU32;

use eframe::egui::Ui;

use super::answers::Answers;
use super::choice::{Choice, Need, Portion, offer_another_substance, offer_first};
use crate::app::kit::{self, Job, Tone};
use crate::app::view::View;
use crate::app::widgets::browser::has_composition;
use crate::app::widgets::temperature;
use crate::core::chemistry::units::{Kelvin, Moles, TemperatureRange};
use crate::core::kinds::scenario::charge_spec::{Addition, ChargeSpec, MinedBlocks};
use crate::core::lab::first_scenario::{FirstScenario, FirstScenarioError, FirstScenarioRequest};
use crate::core::matter::composition::Grade;
use crate::core::schema::kind::Kind;
use crate::core::text::phrase::{exact, sentence};

/// In K.
const FIRST_TEMPERATURE: f64 = 1400.0;
const PURPOSE: &str = "A scenario heats a charge in the vessel, and checks what comes out whenever the game changes.";

pub(super) struct ScenarioQuestions {
    block: Choice,
    addition: Portion,
    at: Kelvin,
    solved: Job<SolverInputs, Result<FirstScenario, FirstScenarioError>>,
}

#[derive(Clone, PartialEq)]
struct SolverInputs {
    revision: u64,
    request: FirstScenarioRequest,
}

impl Default for ScenarioQuestions {
    fn default() -> Self {
        Self {
            block: Choice::new("Mined block", Need::Optional, Kind::Block, has_composition),
            addition: Portion::new("Added substance", Need::Optional),
            at: Kelvin::new(FIRST_TEMPERATURE).unwrap_or(Kelvin::STANDARD),
            solved: Job::default(),
        }
    }
}

impl ScenarioQuestions {
    pub fn ask(&mut self, ui: &mut Ui, view: &mut View<'_>, answers: &mut Answers) {
        if view.snapshot.count(Kind::Substance) == 0 {
            answers.missing = Some("Add a substance first.");
            return offer_first(
                ui,
                view,
                Kind::Substance,
                &format!("{PURPOSE} The game has no substance to heat yet."),
            );
        }
        kit::weak(ui, PURPOSE);
        let charge = self.ask_for_charge(ui, view);
        temperature::control(ui, view, &mut self.at, TemperatureRange::FURNACE);
        if charge == ChargeSpec::default() {
            answers.missing = Some("Choose a block or a substance to heat, or both.");
            return;
        }

        answers.missing = Some("It needs a charge that can be worked out.");
        let Some(sound) = view.last_good.sound_parts.current() else { return };
        let inputs = SolverInputs { revision: sound.number, request: FirstScenarioRequest { charge, at: self.at } };
        let snapshot = sound.snapshot.clone();
        let scenario = match self.solved.get(ui.ctx(), inputs, move |inputs, _| inputs.request.answer(&snapshot)) {
            Some(Ok(first)) => {
                kit::remark(ui, Tone::Good, &what_it_expects(first));
                first.scenario.to_value("", "")
            }
            Some(Err(error)) => return kit::remark(ui, Tone::Error, &sentence(&error.to_string())),
            None => return,
        };
        // While it runs, the result on show is that of earlier answers.
        if !self.solved.is_running() {
            answers.value = scenario;
            answers.missing = None;
        }
    }

    fn ask_for_charge(&mut self, ui: &mut Ui, view: &mut View<'_>) -> ChargeSpec {
        let mut charge = ChargeSpec::default();
        if !self.block.has_any_to_offer(view) {
            offer_first(ui, view, Kind::Block, "To smelt an ore, the game needs a block that is one.");
        } else if let Some(block) = self.block.ask(ui, view, "One mined block, at grade 0.5", ui.available_width()) {
            charge.blocks.push(MinedBlocks { key: block.key().to_owned(), grade: Grade::HALF, count: NonZeroU32::MIN });
        }
        if let Some(record) = self.addition.ask(ui, view, "A substance that goes in, such as a fuel", "Moles")
            && let Ok(moles) = Moles::new(self.addition.moles)
        {
            charge.substances.push(Addition::new(record.key(), record.identity.phase, moles));
        }
        offer_another_substance(ui, view);
        charge
    }
}

fn what_it_expects(first: &FirstScenario) -> String {
    let found = kit::amount(first.kilograms, 2);
    let least = exact(first.least_kilograms);
    format!(
        "This gives {found} kg of {} at equilibrium. The scenario will expect at least {least} kg.",
        first.product_name
    )
}
