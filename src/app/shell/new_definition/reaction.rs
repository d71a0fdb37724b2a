//! What a new reaction is asked for: an equation, which is balanced for the designer.

use eframe::egui::Ui;

use super::answers::Answers;
use crate::app::command::Command;
use crate::app::kit::{self, Memo, Tone};
use crate::app::view::View;
use crate::core::chemistry::balance::BalanceError;
use crate::core::chemistry::substance::Substance;
use crate::core::kinds::reaction::{term_value, terms_path};
use crate::core::lab::balancing::{BalanceRequest, BalanceResult, BalancedTerm};
use crate::core::schema::value::Value;
use crate::core::text::phrase::sentence;
use crate::core::words::with_phase;

const SYMBOL_WIDTH: f32 = 130.0;
const HINT: &str = "Such as `SnO2 + C -> Sn + CO`. It is balanced for you. Write a charge as `Cu+2`.";

#[derive(Default)]
pub(super) struct ReactionQuestions {
    equation: String,
    /// By the revision and the equation.
    balanced: Memo<(u64, String), Result<BalanceResult, BalanceError>>,
    /// The records that the designer has preferred to the first that fits, the latest last.
    preferred: Vec<Substance>,
}

impl ReactionQuestions {
    pub fn ask(&mut self, ui: &mut Ui, view: &mut View<'_>, answers: &mut Answers) {
        let width = ui.available_width();
        let input =
            kit::captioned(ui, "Equation", width, |ui| kit::input(ui, "New equation", width, &mut self.equation));
        answers.inputs.push(input);
        answers.missing = Some("Type an equation that can be balanced.");

        let request = BalanceRequest { equation: self.equation.clone() };
        for possible in request.possible_hydrates() {
            kit::remark(ui, Tone::Warning, &sentence(&possible.to_string()));
        }
        let Some(sound) = view.last_good.sound_parts.current() else { return };
        let balanced = self.balanced.get((sound.number, self.equation.clone()), || request.answer(&sound.snapshot));
        let terms = match balanced {
            Ok(balanced) => &balanced.terms,
            Err(error) => {
                kit::prose(ui, HINT, kit::palette(ui).weak);
                if !self.equation.trim().is_empty() {
                    kit::remark(ui, Tone::Warning, &sentence(&error.to_string()));
                }
                return;
            }
        };

        let mut rows = Vec::new();
        for (index, term) in terms.iter().enumerate() {
            let line = ui.push_id(index, |ui| ui.horizontal(|ui| term_line(ui, view, term, &mut self.preferred)).inner);
            rows.extend(line.inner.map(|record| term_value(record, term.coefficient as f64)));
        }
        if rows.len() < terms.len() {
            answers.missing = Some("Each formula needs a substance in the game. Add those that are missing.");
            return;
        }
        answers.missing = None;
        answers.value.put_at(&terms_path(), Value::List(rows));
    }
}

/// Gives the record that stands for the term.
fn term_line<'a>(
    ui: &mut Ui,
    view: &mut View<'_>,
    term: &'a BalancedTerm,
    preferred: &mut Vec<Substance>,
) -> Option<&'a Substance> {
    let symbol = term.species.symbol();
    kit::fixed_label(ui, &symbol, SYMBOL_WIDTH);
    let candidates = &term.candidates;
    let name_of = |record: &Substance| with_phase(record.name(), Some(record.phase()));
    match &candidates[..] {
        [] => {
            offer_substance(ui, view, term);
            None
        }
        [only] => {
            ui.label(name_of(only));
            Some(only)
        }
        _ => {
            let place_of = |record: &Substance| candidates.iter().position(|one| one.slot() == record.slot());
            let mut chosen = preferred.iter().rev().find_map(place_of).unwrap_or(0);
            let names: Vec<_> = candidates.iter().map(name_of).collect();
            let choices: Vec<_> = names.iter().map(String::as_str).enumerate().collect();
            if kit::dropdown(ui, &format!("Substance for {symbol}"), ui.available_width(), &mut chosen, &choices) {
                preferred.push(candidates[chosen].clone());
            }
            candidates.get(chosen)
        }
    }
}

fn offer_substance(ui: &mut Ui, view: &mut View<'_>, term: &BalancedTerm) {
    let Some(formula) = &term.species.formula else {
        kit::weak(ui, "A reaction has no free electrons. Add its other half.");
        return;
    };
    if ui.button(format!("Add {}…", term.species.symbol())).clicked() {
        view.send(Command::FindSubstance(formula.as_str().to_owned()));
    }
    kit::weak(ui, "The game has no such substance to use.");
}
