//! From a typed equation to a new reaction.

use eframe::egui::{Response, RichText, Ui};

use crate::app::actions::Action;
use crate::app::command::Command;
use crate::app::kit::{self, Memo, Tone};
use crate::app::revision::Revision;
use crate::app::view::View;
use crate::core::chemistry::balance::BalanceError;
use crate::core::chemistry::substance::{Phase, Substance, SubstanceId};
use crate::core::edit::EditError;
use crate::core::edit::append::default_file;
use crate::core::edit::intent::Intent;
use crate::core::edit::keys::check_new_key;
use crate::core::edit::templates::new_definition;
use crate::core::kinds::reaction::{term_value, terms_path};
use crate::core::lab::balancing::{BalanceRequest, BalanceResult, BalancedTerm};
use crate::core::schema::identity::key_from;
use crate::core::schema::kind::Kind;
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::sentence;
use crate::core::words::with_phase;

/// Room for the offer of a substance that the game lacks.
const LEAST_PICKER_COLUMN: f32 = 400.0;

#[derive(Default)]
pub(super) struct Balancer {
    equation: String,
    balanced: Memo<BalancerInputs, Result<BalanceResult, BalanceError>>,
    new_reaction: NewReaction,
}

#[derive(PartialEq)]
struct BalancerInputs {
    revision: u64,
    request: BalanceRequest,
}

impl Balancer {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View<'_>, good: &Revision) {
        kit::title(ui, "Balance an equation");
        let input = kit::card(ui, "", |ui| equation_input(ui, &mut self.equation));

        let request = BalanceRequest { equation: self.equation.clone() };
        self.question_hydrates(ui, &request);
        let inputs = BalancerInputs { revision: good.number, request: request.clone() };
        let balanced = match self.balanced.get(inputs, || request.answer(&good.snapshot)) {
            Ok(balanced) => balanced,
            Err(_) if self.equation.trim().is_empty() => return,
            Err(error) => {
                kit::banner(ui, Tone::Warning, &sentence(&error.to_string()));
                return;
            }
        };

        if input.changed() {
            self.new_reaction.chosen.clear();
        }
        self.new_reaction.chosen.resize(balanced.terms.len(), None);
        kit::card(ui, "", |ui| {
            ui.label(RichText::new(&balanced.equation).size(19.0));
            self.new_reaction.term_table(ui, view, &balanced.terms);
            self.new_reaction.name_and_button(ui, view, &balanced.terms);
        });
    }

    fn question_hydrates(&mut self, ui: &mut Ui, request: &BalanceRequest) {
        for possible in request.possible_hydrates() {
            kit::card(ui, "", |ui| {
                kit::remark(ui, Tone::Warning, &sentence(&possible.to_string()));
                if ui.button(format!("Write {}", possible.hydrate)).clicked() {
                    self.equation = self.equation.replace(&possible.written, &possible.hydrate);
                    self.new_reaction.chosen.clear();
                }
            });
        }
    }
}

fn equation_input(ui: &mut Ui, equation: &mut String) -> Response {
    let input = kit::input(ui, "Equation", ui.available_width(), equation);
    let hint = "Type an equation, such as `PbS + O2 -> PbO + SO2`. \
        Write charges as `Cu+2` or `Cu^2+`, and phases, if you like, as `H2O(g)`.";
    kit::prose(ui, hint, kit::palette(ui).weak);
    input
}

/// What the user adds to a balanced equation to make it a reaction.
#[derive(Default)]
struct NewReaction {
    name: String,
    /// For each term, the candidate that the user has picked.
    chosen: Vec<Option<Choice>>,
}

#[derive(Clone, Copy, PartialEq)]
struct Choice {
    id: SubstanceId,
    phase: Phase,
}

impl Choice {
    fn of(record: &Substance) -> Self {
        Self { id: record.id(), phase: record.phase() }
    }
}

/// The first candidate stands in while the user has picked none, or one that is gone.
fn candidate(term: &BalancedTerm, chosen: Option<Choice>) -> Option<&Substance> {
    let picked = term.candidates.iter().find(|record| Some(Choice::of(record)) == chosen);
    picked.or(term.candidates.first())
}

impl NewReaction {
    fn term_table(&mut self, ui: &mut Ui, view: &mut View<'_>, terms: &[BalancedTerm]) {
        let columns = [
            kit::number_column("Coefficient", 0.6).explained("The moles that are made, or below zero used up."),
            kit::text_column("Formula", 1.0),
            kit::text_column("Substance of the game", 3.0).at_least(LEAST_PICKER_COLUMN),
        ];
        kit::table(ui, &columns, terms.len(), |row| {
            let term = &terms[row.index];
            let chosen = &mut self.chosen[row.index];
            row.text(term.coefficient.to_string().replace('-', "−"));
            row.text(term.species.symbol());
            row.cell(|ui| candidate_picker(ui, view, term, chosen));
        });
    }

    fn name_and_button(&mut self, ui: &mut Ui, view: &mut View<'_>, terms: &[BalancedTerm]) {
        let key = key_from(&self.name);
        let rows = self.term_rows(terms);
        let obstacle = match rows {
            Some(_) => self.obstacle_in_name(view.snapshot, &key),
            None => Some("Every formula needs a substance of the game.".to_owned()),
        };
        ui.horizontal(|ui| {
            let input = kit::input(ui, "Reaction name", 260.0, &mut self.name);
            let is_entered = kit::submitted(&input) && obstacle.is_none();
            let is_clicked = kit::primary_button_unless(ui, "Make the reaction", obstacle.as_deref()).clicked();
            if (is_clicked || is_entered)
                && let Some(rows) = rows
            {
                let mut reaction = new_definition(view.snapshot.schema(Kind::Reaction), &key, self.name.trim());
                reaction.put_at(&terms_path(), Value::List(rows));
                let file = default_file(view.snapshot, Kind::Reaction);
                view.edit(Intent::Create { kind: Kind::Reaction, file, value: reaction });
            }
        });
    }

    /// The reaction's terms as they would be written. `None` while a species has no record.
    fn term_rows(&self, terms: &[BalancedTerm]) -> Option<Vec<Value>> {
        let mut rows = Vec::new();
        for (term, &chosen) in terms.iter().zip(&self.chosen) {
            let record = candidate(term, chosen)?;
            rows.push(term_value(record, term.coefficient as f64));
        }
        Some(rows)
    }

    fn obstacle_in_name(&self, snapshot: &Snapshot, key: &str) -> Option<String> {
        if self.name.trim().is_empty() {
            return Some("Give the reaction a name first.".to_owned());
        }
        Some(match check_new_key(snapshot, Kind::Reaction, key).err()? {
            EditError::KeyTaken { .. } => "Another reaction has this name, or once had it.".to_owned(),
            error => sentence(&error.to_string()),
        })
    }
}

fn candidate_picker(ui: &mut Ui, view: &mut View<'_>, term: &BalancedTerm, chosen: &mut Option<Choice>) {
    let Some(current) = candidate(term, *chosen) else {
        kit::weak(ui, "None has this formula.");
        if kit::link(ui, "Add it from the library or a handbook").clicked() {
            view.send(Command::Do(Action::New(Some(Kind::Substance))));
        }
        return;
    };
    let names: Vec<_> = term.candidates.iter().map(|record| with_phase(record.name(), Some(record.phase()))).collect();
    let choices: Vec<_> = term.candidates.iter().map(Choice::of).zip(names.iter().map(String::as_str)).collect();
    let label = format!("Substance for {}", term.species.symbol());
    let mut choice = Choice::of(current);
    if kit::dropdown(ui, &label, 240.0, &mut choice, &choices) {
        *chosen = Some(choice);
    }
}
