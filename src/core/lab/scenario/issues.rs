//! What a scenario misses, as issues at its lines.

use super::{ScenarioError, ScenarioResult};
use crate::core::index::definition::Definition;
use crate::core::index::issue::Issue;
use crate::core::kinds::scenario::{SCENARIO_DOUBTFUL, SCENARIO_FAILED};
use crate::core::lab::process::stage::StageResult;
use crate::core::schema::diagnostic::{Diagnostics, Fix, FixAction};
use crate::core::schema::path::FieldPath;
use crate::core::schema::value::Value;
use crate::core::text::phrase::{quoted, rounded};

/// The significant digits of the mass that a message says a scenario gives.
const DIGITS: usize = 5;

pub(super) fn of(definition: Definition<'_>, outcome: &Result<ScenarioResult, ScenarioError>) -> Vec<Issue> {
    let key = quoted(definition.key());
    let mut diagnostics = Diagnostics::default();
    match outcome {
        Ok(result) if result.has_passed() => report_doubt(&key, result, &mut diagnostics),
        Ok(result) => report_missed_bounds(&key, result, &mut diagnostics),
        Err(ScenarioError::Blocked(_)) => return Vec::new(),
        Err(reason) => {
            diagnostics.add(&SCENARIO_FAILED, FieldPath::root(), format!("{key} cannot be solved: {reason}"));
        }
    }
    Issue::all_in(diagnostics, definition)
}

fn report_missed_bounds(key: &str, result: &ScenarioResult, diagnostics: &mut Diagnostics) {
    let first_warning = result.process.stages().flat_map(StageResult::warnings).next();
    for (row, verdict) in result.verdicts.iter().enumerate() {
        let substance = quoted(&verdict.expected.substance);
        let given = rounded(verdict.kilograms, DIGITS);
        for bound in verdict.missed_bounds() {
            let path = bound.path(row);
            let message = format!("{key} expects {bound} of {substance}, and gives {given} kg");
            let diagnostic = diagnostics.add(&SCENARIO_FAILED, path.clone(), message);
            if let Some(warning) = &first_warning {
                diagnostic.help(warning);
            }
            // A failure is as likely to be a broken route as an outdated figure, so this is never applied in bulk.
            if let Some(offered) = verdict.offered_bound() {
                let action = FixAction::Set(vec![(path, Value::Real(offered.kilograms()))]);
                diagnostic.fix(Fix::guess(&format!("Expect {offered}"), action));
            }
        }
    }
}

fn report_doubt(key: &str, result: &ScenarioResult, diagnostics: &mut Diagnostics) {
    let doubted_stage = result.process.stages().find(|stage| !stage.doubtful().is_empty());
    if let Some(doubt) = doubted_stage.and_then(|stage| stage.warnings().into_iter().next()) {
        diagnostics
            .add(&SCENARIO_DOUBTFUL, FieldPath::root(), format!("{key} passes, but its result is doubtful"))
            .help(&doubt);
    }
}
