//! `scenario`: the board of all scenarios, or one of them stage by stage.

mod board;
mod stages;

use std::process::ExitCode;

use serde::Serialize;

use super::context::Context;
use super::failure::Outcome;
use crate::core::cancellation::NEVER_CANCELLED;
use crate::core::lab::scenario::live_scenarios;
use crate::core::lab::scenario::report::ScenarioReport;
use crate::core::lab::vessel::error::VesselError;
use crate::core::schema::kind::Kind;
use crate::core::vessel::fuel::Burner;

#[derive(clap::Args)]
pub(super) struct ScenarioCommand {
    /// The one scenario to run, and to show stage by stage [default: all that are not deprecated]
    key: Option<String>,
    /// The substance that is burnt to give the heat [default: the first solid of pure carbon]
    #[arg(long, value_name = "KEY")]
    fuel: Option<String>,
}

#[derive(Serialize)]
struct ScenariosJson<'a> {
    scenarios: &'a [ScenarioReport],
}

impl ScenarioCommand {
    pub fn run(self, context: &mut Context) -> Outcome {
        let snapshot = context.load()?;
        snapshot.require_none_lost(Kind::Scenario)?;
        if let Some(fuel) = &self.fuel {
            Burner::new(snapshot.substances()?, snapshot.phases(fuel)?).map_err(VesselError::from)?;
        }
        let definitions = match &self.key {
            Some(key) => vec![snapshot.find(Kind::Scenario, key)?],
            None => live_scenarios(snapshot).collect(),
        };
        let mut reports = Vec::new();
        for definition in definitions {
            reports.push(ScenarioReport::of(definition, self.fuel.as_deref(), snapshot, NEVER_CANCELLED)?);
        }

        context.out.either(&ScenariosJson { scenarios: &reports }, |out| {
            if self.key.is_some() {
                reports.iter().for_each(|report| stages::print(report, out));
            }
            board::print(&reports, out);
        });
        if reports.iter().all(ScenarioReport::has_passed) { Ok(ExitCode::SUCCESS) } else { Ok(ExitCode::FAILURE) }
    }
}
