//! `state`, `reaction` and `balance`.

use std::process::ExitCode;

use serde_json::json;

use super::failure::Outcome;
use super::{Context, arguments};
use crate::core::chemistry::balance::{balance, parse_equation, typeset};
use crate::core::chemistry::substance::{Phase, StateError};
use crate::core::chemistry::units::Kelvin;

#[derive(clap::Args)]
struct Temperatures {
    /// A temperature in K, or in °C as 500C; repeat it for a table
    #[arg(long, value_name = "T", required = true, value_parser = arguments::temperature, allow_hyphen_values = true)]
    at: Vec<Kelvin>,
}

impl Temperatures {
    fn states<T>(&self, state_at: impl Fn(Kelvin) -> Result<T, StateError>) -> Result<Vec<(f64, T)>, StateError> {
        self.at.iter().map(|&temperature| Ok((temperature.get(), state_at(temperature)?))).collect()
    }
}

#[derive(clap::Args)]
pub(super) struct State {
    /// The substance's key
    key: String,
    /// Needed when the substance has several phases
    #[arg(long, value_parser = arguments::phase)]
    phase: Option<Phase>,
    #[command(flatten)]
    temperatures: Temperatures,
}

impl State {
    pub fn run(self, context: &mut Context) -> Outcome {
        let substance = context.load()?.substance(&self.key, self.phase)?;
        let states = self.temperatures.states(|temperature| substance.state_at(temperature))?;
        let rows = states.iter().map(|(t, s)| json!({"temperature_k": t, "cp": s.cp, "h": s.h, "h_above_298": s.h_above_298, "s": s.s, "g": s.g}));
        let json = json!({"substance": substance.key(), "phase": substance.phase().name(), "states": rows.collect::<Vec<_>>()});
        context.out.either(&json, |out| {
            out.line(format!("{}, {}\n{}\n", substance.name(), substance.symbol(), substance.source()));
            let rows =
                states.iter().map(|(t, s)| [*t, s.cp, s.h, s.h_above_298, s.s, s.g].map(|value| format!("{value:.3}")));
            out.table(
                0,
                ["T (K)", "Cp (J/mol·K)", "H (kJ/mol)", "H − H₂₉₈ (kJ/mol)", "S (J/mol·K)", "G (kJ/mol)"],
                rows,
            );
        });
        Ok(ExitCode::SUCCESS)
    }
}

#[derive(clap::Args)]
pub(super) struct Reaction {
    /// The reaction's key
    key: String,
    #[command(flatten)]
    temperatures: Temperatures,
}

impl Reaction {
    pub fn run(self, context: &mut Context) -> Outcome {
        let reaction = context.load()?.reaction(&self.key)?;
        let states = self.temperatures.states(|temperature| reaction.state_at(temperature))?;
        let rows = states.iter().map(|(t, s)| json!({"temperature_k": t, "dh": s.dh, "ds": s.ds, "dg": s.dg, "ln_k": s.ln_k, "rate_constant": s.rate_constant}));
        let json =
            json!({"reaction": reaction.key(), "equation": reaction.equation(), "states": rows.collect::<Vec<_>>()});
        context.out.either(&json, |out| {
            out.line(format!("{}: {}\n", reaction.name(), reaction.equation()));
            let rows = states.iter().map(|(t, s)| {
                let [t, dh, ds, dg, ln_k] = [*t, s.dh, s.ds, s.dg, s.ln_k].map(|value| format!("{value:.3}"));
                [t, dh, ds, dg, ln_k, format!("{:.3e}", s.rate_constant)]
            });
            out.table(0, ["T (K)", "ΔH (kJ/mol)", "ΔS (J/mol·K)", "ΔG (kJ/mol)", "ln K", "k"], rows);
        });
        Ok(ExitCode::SUCCESS)
    }
}

#[derive(clap::Args)]
pub(super) struct Balance {
    /// Such as "PbS + O2 -> PbO + SO2", with charges as in Cu^2+
    equation: String,
}

impl Balance {
    pub fn run(self, context: &mut Context) -> Outcome {
        let species = parse_equation(&self.equation)?;
        let coefficients = balance(&species)?;
        let equation = typeset(&species, &coefficients);
        context.out.either(&json!({"coefficients": coefficients, "equation": equation}), |out| out.line(&equation));
        Ok(ExitCode::SUCCESS)
    }
}
