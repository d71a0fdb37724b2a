//! The input for a reaction's equation, which balances it and finds a substance of the game for each formula.

use eframe::egui::{Response, Ui};

use crate::app::command::Command;
use crate::app::kit::{self, Memo, Tone};
use crate::app::view::View;
use crate::core::chemistry::balance::BalanceError;
use crate::core::chemistry::substance::Substance;
use crate::core::kinds::reaction::term_value;
use crate::core::lab::balancing::{BalanceRequest, BalanceResult, BalancedTerm};
use crate::core::schema::value::Value;
use crate::core::text::phrase::sentence;
use crate::core::words::with_phase;

const SYMBOL_WIDTH: f32 = 130.0;
const MOST_PICKER_WIDTH: f32 = 360.0;
const HINT: &str = "Type an equation such as `SnO2 + C -> Sn + CO`, and it is balanced for you. \
    Write a charge as `Cu+2`, and a phase, if you like, as `H2O(g)`.";

#[derive(Default)]
pub(in crate::app) struct EquationInput {
    text: String,
    balanced: Memo<BalancerInputs, Result<BalanceResult, BalanceError>>,
    /// The records that the designer has preferred to the first that fits, the latest last.
    preferred: Vec<Substance>,
}

#[derive(PartialEq)]
struct BalancerInputs {
    revision: u64,
    request: BalanceRequest,
}

pub(in crate::app) struct EquationResponse {
    pub input: Response,
    /// `None` until the text can be balanced.
    pub balanced: Option<BalancedEquation>,
}

pub(in crate::app) struct BalancedEquation {
    pub typeset: String,
    /// The reaction's terms as they would be written. `None` while a formula has no substance.
    pub terms: Option<Value>,
}

impl EquationInput {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View<'_>, label: &str) -> EquationResponse {
        let width = ui.available_width();
        let input = kit::captioned(ui, "Equation", width, |ui| kit::input(ui, label, width, &mut self.text));
        self.question_hydrates(ui);
        EquationResponse { input, balanced: self.balance(ui, view) }
    }

    fn request(&self) -> BalanceRequest {
        BalanceRequest { equation: self.text.clone() }
    }

    fn question_hydrates(&mut self, ui: &mut Ui) {
        for possible in self.request().possible_hydrates() {
            kit::remark(ui, Tone::Warning, &sentence(&possible.to_string()));
            if ui.button(format!("Write {}", possible.hydrate)).clicked() {
                self.text = self.text.replace(&possible.written, &possible.hydrate);
            }
        }
    }

    fn balance(&mut self, ui: &mut Ui, view: &mut View<'_>) -> Option<BalancedEquation> {
        let sound = view.last_good.sound_parts.current()?;
        let request = self.request();
        let inputs = BalancerInputs { revision: sound.number, request: request.clone() };
        let balanced = match self.balanced.get(inputs, || request.answer(&sound.snapshot)) {
            Ok(balanced) => balanced,
            Err(error) => {
                kit::prose(ui, HINT, kit::palette(ui).weak);
                if !self.text.trim().is_empty() {
                    kit::remark(ui, Tone::Warning, &sentence(&error.to_string()));
                }
                return None;
            }
        };

        let mut rows = Vec::new();
        for (index, term) in balanced.terms.iter().enumerate() {
            let line = ui.push_id(index, |ui| ui.horizontal(|ui| term_line(ui, view, term, &mut self.preferred)).inner);
            rows.extend(line.inner.map(|record| term_value(record, term.coefficient as f64)));
        }
        let terms = if rows.len() == balanced.terms.len() { Some(Value::List(rows)) } else { None };
        Some(BalancedEquation { typeset: balanced.equation.clone(), terms })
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
            let width = ui.available_width().min(MOST_PICKER_WIDTH);
            if kit::dropdown(ui, &format!("Substance for {symbol}"), width, &mut chosen, &choices) {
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
