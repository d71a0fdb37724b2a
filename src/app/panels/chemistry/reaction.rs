//! One reaction: its changes at the chosen temperature, its terms and its balance.

use eframe::egui::{Label, RichText, Ui};

use super::{no_state, routes};
use crate::app::kit::{self, Figure, Memo, Tone};
use crate::app::preferences::TemperatureScale;
use crate::app::revision::Revision;
use crate::app::view::View;
use crate::app::widgets::{lab_heading, links, temperature};
use crate::core::chemistry::conservation::Conserved;
use crate::core::chemistry::reaction::Reaction;
use crate::core::chemistry::units::Kelvin;
use crate::core::lab::reaction_curve::{ReactionCurveRequest, ReactionCurveResult};
use crate::core::lab::reaction_states::{ReactionStateRow, ReactionStatesRequest, TermPhases};
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::core::snapshot::error::LookupError;
use crate::core::text::phrase::{capitalised, exact, rounded, sentence};

const LEAST_CARD_WIDTH: f32 = 380.0;
/// The significant digits of a total. More would show the rounding of sums that count as equal.
const TALLY_DIGITS: usize = 9;

#[derive(Default)]
pub(super) struct ReactionPage {
    curve: Memo<CurveInputs, Result<ReactionCurveResult, LookupError>>,
}

#[derive(PartialEq)]
struct CurveInputs {
    revision: u64,
    request: ReactionCurveRequest,
}

impl ReactionPage {
    /// `reaction` belongs to `good`.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        view: &mut View<'_>,
        good: &Revision,
        reaction: &Reaction,
        at: &mut Kelvin,
    ) -> Result<(), LookupError> {
        let request = ReactionCurveRequest { key: reaction.key().to_owned() };
        let inputs = CurveInputs { revision: good.number, request: request.clone() };
        let curve = self.curve.get(inputs, || request.answer(&good.snapshot)).as_ref().map_err(LookupError::clone)?;

        header(ui, view, reaction);
        if let Some(verdict) = routes::verdict(curve, view.scale) {
            kit::banner(ui, Tone::Note, &verdict);
        }
        kit::card(ui, "", |ui| {
            let Some(span) = curve.span else {
                kit::remark(ui, Tone::Warning, "There is no temperature at which all of its substances have data.");
                return;
            };
            temperature::control(ui, view, at, span);
            ui.add_space(4.0);
            state_figures(ui, &good.snapshot, view.scale, reaction, at);
        });
        routes::show(ui, view.scale, reaction, good.snapshot.rate_law().ok(), curve, at);
        kit::grid(ui, 2, LEAST_CARD_WIDTH, |ui, column| match column {
            0 => terms(ui, view, reaction),
            _ => balance(ui, reaction),
        });
        Ok(())
    }
}

fn header(ui: &mut Ui, view: &mut View<'_>, reaction: &Reaction) {
    let definition = view.snapshot.definitions(Kind::Reaction).find(reaction.key(), None);
    lab_heading::show(ui, view, reaction.name(), definition, |_, _| {});
    ui.add(Label::new(RichText::new(reaction.equation()).size(15.0)).wrap().selectable(true));
    ui.add_space(4.0);
}

fn state_figures(ui: &mut Ui, snapshot: &Snapshot, scale: TemperatureScale, reaction: &Reaction, at: &mut Kelvin) {
    let request = ReactionStatesRequest {
        key: reaction.key().to_owned(),
        term_phases: TermPhases::ThroughMelting,
        temperatures: vec![*at],
    };
    match request.answer(snapshot) {
        Ok(result) => {
            ui.label(kit::strong(summary(&result.states[0], scale)));
            figures(ui, &result.states[0], result.rate_constant_unit.as_deref());
        }
        Err(error) => no_state::show(ui, snapshot, scale, &error, at),
    }
}

fn summary(row: &ReactionStateRow, scale: TemperatureScale) -> String {
    let verdict = if row.state.is_favourable() { "favourable" } else { "not favourable" };
    let heat = if row.state.dh < 0.0 { "gives off" } else { "takes in" };
    format!("At {} it is {verdict}, and it {heat} heat.", scale.shown(row.temperature))
}

fn figures(ui: &mut Ui, row: &ReactionStateRow, rate_constant_unit: Option<&str>) {
    let state = &row.state;
    let mut rate_constant = Figure::new("Rate constant", kit::scientific(state.rate_constant))
        .explained("k: how fast the reaction goes at this temperature.");
    if let Some(unit) = rate_constant_unit {
        rate_constant = rate_constant.measured_in(unit);
    }
    let figures = [
        Figure::new("Gibbs energy", kit::fixed(state.dg, 2))
            .measured_in("kJ/mol")
            .explained("ΔG: below zero the reaction is favourable, and goes mostly to its products."),
        Figure::new("Heat taken in", kit::fixed(state.dh, 2))
            .measured_in("kJ/mol")
            .explained("ΔH: below zero the reaction gives off heat."),
        Figure::new("Entropy", kit::fixed(state.ds, 2))
            .measured_in("J/mol·K")
            .explained("ΔS: above zero, more heat makes the reaction more favourable."),
        Figure::new("Equilibrium constant", kit::power_of_ten(state.log10_k()))
            .explained("K: how far the reaction goes in the end. Above 1, the products win."),
        rate_constant,
    ];
    kit::figures(ui, &figures);
    if row.is_in_other_phase {
        let note =
            "At this temperature a substance is in another phase than the equation names. The figures follow it.";
        kit::caption(ui, note);
    }
}

fn terms(ui: &mut Ui, view: &mut View<'_>, reaction: &Reaction) {
    kit::card(ui, "Reactants and products", |ui| {
        let columns = [
            kit::text_column("Substance", 2.2),
            kit::text_column("Formula", 1.8),
            kit::number_column("Coefficient", 1.1).explained("The moles that are made, or below zero used up."),
            kit::number_column("Order", 0.7).explained("How strongly the rate follows the amount of this reactant."),
        ];
        kit::table(ui, &columns, reaction.terms().len(), |row| {
            let term = &reaction.terms()[row.index];
            row.cell(|ui| links::to_substance(ui, view, &term.substance));
            row.text(term.substance.symbol());
            row.text(exact(term.coefficient).replace('-', "−"));
            row.text(if term.is_reactant() { exact(term.order) } else { String::new() });
        });
        kit::weak(ui, rate_law(reaction));
    });
}

fn rate_law(reaction: &Reaction) -> String {
    let factor = kit::scientific(reaction.arrhenius().a);
    let activation = exact(reaction.arrhenius().ea_kj_per_mol);
    let law = format!("Its rate constant is {factor} · exp(−{activation} kJ/mol / RT).");
    match reaction.source() {
        Some(source) => format!("{law} Source: {}", sentence(source)),
        None => law,
    }
}

fn balance(ui: &mut Ui, reaction: &Reaction) {
    kit::card(ui, "Balance", |ui| {
        let tallies = reaction.tallies();
        let columns = [
            kit::text_column("Conserved", 2.0),
            kit::number_column("Reactants", 1.0),
            kit::number_column("Products", 1.0),
        ];
        kit::table(ui, &columns, tallies.len(), |row| {
            let tally = &tallies[row.index];
            row.text(match tally.of {
                Conserved::Atoms(element) => format!("{} ({element})", capitalised(element.name())),
                Conserved::Charge => "Charge".to_owned(),
            });
            row.text(rounded(tally.reactants, TALLY_DIGITS));
            row.text(rounded(tally.products, TALLY_DIGITS));
        });
        kit::remark(ui, Tone::Good, "Atoms and charge balance.");
    });
}
