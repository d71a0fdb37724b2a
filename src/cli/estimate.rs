//! `estimate`.

use std::process::ExitCode;

use super::arguments;
use super::context::Context;
use super::editing::Turn;
use super::failure::Outcome;
use super::import_report::report_records;
use crate::core::chemistry::substance::Phase;
use crate::core::chemistry::units::Kelvin;
use crate::core::exchange::data::handbook::{HandbookEntry, usual_end};
use crate::core::workspace::folder::require_catalogs;

#[derive(clap::Args)]
pub(super) struct EstimateCommand {
    /// The substance's formula, such as NiO or CuSO4·5H2O
    formula: String,
    /// The enthalpy of formation ΔfH at 298.15 K, in kJ/mol
    #[arg(long, value_name = "KJ", value_parser = arguments::number, allow_hyphen_values = true)]
    enthalpy: f64,
    /// The standard entropy S at 298.15 K, in J/(mol·K)
    #[arg(long, value_name = "J", value_parser = arguments::number, allow_hyphen_values = true)]
    entropy: f64,
    /// The heat capacity Cp at 298.15 K, in J/(mol·K)
    #[arg(long, value_name = "J", value_parser = arguments::number, allow_hyphen_values = true)]
    heat_capacity: f64,
    /// The phase that the figures are for
    #[arg(long, value_parser = arguments::phase, default_value = "solid")]
    phase: Phase,
    /// The charge of an ion
    #[arg(long, default_value_t, allow_hyphen_values = true)]
    charge: i32,
    /// Where the record ends [default: 1000 K, or 400 K for a liquid or a solute]
    #[arg(long, value_name = "T", value_parser = arguments::temperature)]
    up_to: Option<Kelvin>,
    /// The substance's name [default: its formula]
    #[arg(long)]
    name: Option<String>,
    /// The substance's key [default: from its name]
    #[arg(long)]
    key: Option<String>,
    /// The handbook that the figures are from
    #[arg(long)]
    source: Option<String>,
    /// Say what would be added, and change nothing
    #[arg(long)]
    dry_run: bool,
}

impl EstimateCommand {
    pub fn run(self, context: &mut Context) -> Outcome {
        require_catalogs(&context.folder)?;
        let entry = HandbookEntry {
            formula: self.formula,
            charge: self.charge,
            phase: self.phase,
            formation_enthalpy: self.enthalpy,
            entropy: self.entropy,
            heat_capacity: self.heat_capacity,
            up_to: self.up_to.unwrap_or(usual_end(self.phase)),
            name: self.name,
            key: self.key,
            citation: self.source,
        };
        let turn = Turn::begin_unless_dry(context, self.dry_run)?;
        let plan = entry.plan(turn.readable_snapshot()?)?;
        turn.commit(&plan.change)?;
        report_records(&plan, Vec::new(), self.dry_run, &mut context.out);
        Ok(ExitCode::SUCCESS)
    }
}
