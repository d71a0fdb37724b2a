//! `state`, `reaction` and `balance`.

use std::process::ExitCode;

use super::arguments;
use super::context::Context;
use super::failure::{MessageLevel, Outcome, tell};
use super::output::Output;

use crate::core::chemistry::substance::Phase;
use crate::core::chemistry::units::Kelvin;
use crate::core::lab::balancing::BalanceRequest;
use crate::core::lab::reaction_states::{ReactionStateRow, ReactionStatesRequest, ReactionStatesResult, TermPhases};
use crate::core::lab::substance_states::{SubstanceStateRow, SubstanceStatesRequest, SubstanceStatesResult};

#[derive(clap::Args)]
struct Temperatures {
    /// A temperature in K, or in °C as 500C; repeat it for a table
    #[arg(long, value_name = "T", required = true, value_parser = arguments::temperature, allow_hyphen_values = true)]
    at: Vec<Kelvin>,
}

#[derive(clap::Args)]
pub(super) struct StateCommand {
    /// The substance's key
    key: String,
    /// Needed when the substance has several phases
    #[arg(long, value_parser = arguments::phase)]
    phase: Option<Phase>,
    #[command(flatten)]
    temperatures: Temperatures,
}

impl StateCommand {
    pub fn run(self, context: &mut Context) -> Outcome {
        let request = SubstanceStatesRequest { key: self.key, phase: self.phase, temperatures: self.temperatures.at };
        let result = request.answer(context.load()?)?;
        context.out.either(&result, |out| print_substance_states(out, &result));
        Ok(ExitCode::SUCCESS)
    }
}

fn print_substance_states(out: &mut Output, result: &SubstanceStatesResult) {
    let record = &result.record;
    out.line(format!("{}, {}\n{}\n", record.name(), record.symbol(), record.source()));
    let header = ["T (K)", "Cp (J/mol·K)", "H (kJ/mol)", "H − H₂₉₈ (kJ/mol)", "S (J/mol·K)", "G (kJ/mol)"];
    let cells = |row: &SubstanceStateRow| {
        [
            figure(row.temperature.get()),
            figure(row.state.cp),
            figure(row.state.h),
            figure(row.state.h_above_298),
            figure(row.state.s),
            figure(row.state.g),
        ]
    };
    out.table(0, header, result.states.iter().map(cells));
}

#[derive(clap::Args)]
pub(super) struct ReactionCommand {
    /// The reaction's key
    key: String,
    #[command(flatten)]
    temperatures: Temperatures,
}

impl ReactionCommand {
    pub fn run(self, context: &mut Context) -> Outcome {
        let request = ReactionStatesRequest {
            key: self.key,
            term_phases: TermPhases::AsWritten,
            temperatures: self.temperatures.at,
        };
        let result = request.answer(context.load()?)?;
        context.out.either(&result, |out| print_reaction_states(out, &result));
        Ok(ExitCode::SUCCESS)
    }
}

fn print_reaction_states(out: &mut Output, result: &ReactionStatesResult) {
    out.line(format!("{}: {}\n", result.name, result.equation));
    let rate_constant = match &result.rate_constant_unit {
        Some(unit) => format!("k ({unit})"),
        None => "k".to_owned(),
    };
    let header = ["T (K)", "ΔH (kJ/mol)", "ΔS (J/mol·K)", "ΔG (kJ/mol)", "ln K", &rate_constant];
    let cells = |row: &ReactionStateRow| {
        [
            figure(row.temperature.get()),
            figure(row.state.dh),
            figure(row.state.ds),
            figure(row.state.dg),
            figure(row.state.ln_k),
            format!("{:.3e}", row.state.rate_constant),
        ]
    };
    out.table(0, header, result.states.iter().map(cells));
}

fn figure(value: f64) -> String {
    let figure = format!("{value:.3}");
    // What rounds to zero has no sign.
    if figure == "-0.000" { "0.000".to_owned() } else { figure }
}

#[derive(clap::Args)]
pub(super) struct BalanceCommand {
    /// Such as "PbS + O2 -> PbO + SO2", with charges as in Cu+2 or Cu^2+
    equation: String,
}

impl BalanceCommand {
    pub fn run(self, context: &mut Context) -> Outcome {
        let request = BalanceRequest { equation: self.equation };
        for possible in request.possible_hydrates() {
            tell(MessageLevel::Warning, &possible.to_string());
        }
        let result = request.answer_without_catalogs()?;
        context.out.either(&result, |out| out.line(&result.equation));
        Ok(ExitCode::SUCCESS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_figure_that_rounds_to_zero_has_no_sign() {
        assert_eq!([-0.0004, -0.0006].map(figure), ["0.000", "-0.001"]);
    }
}
