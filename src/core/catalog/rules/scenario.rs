//! Rules about scenarios, and the running of them.

use std::sync::Arc;

use super::{RuleInfo, error};
use crate::core::catalog::bake::LookupError;
use crate::core::catalog::definitions::phase_of;
use crate::core::catalog::finding::Report;
use crate::core::catalog::issue::Issue;
use crate::core::catalog::kind::Kind::{self, Scenario};
use crate::core::catalog::path::FieldPath;
use crate::core::catalog::recipe::{Recipe, RecipeError};
use crate::core::catalog::shelf::Definition;
use crate::core::catalog::snapshot::Snapshot;
use crate::core::catalog::value::Value;
use crate::core::text::phrase::{exact, quoted, rounded};
use crate::core::vessel::charge::Amount;
use crate::core::vessel::equilibrium::System;
use crate::core::vessel::{IsCancelled, run};

pub(super) static RULES: &[&RuleInfo] = &[&BAD_SCENARIO, &SCENARIO_FAILED];

static BAD_SCENARIO: RuleInfo = error(
    "bad-scenario",
    "A scenario needs something to charge and something to expect. Each expectation has a bound, and its lower bound is \
     not above its upper. `from` and `ramp` go together, and only with `seconds`.",
)
.shown_by(Scenario, r#"Scenario(key: "demo", name: "Demo", add: [(substance: "calcite", moles: 1)], at: 1300,
    expect: [(substance: "lime"«¦, at_least_kg: 0.05»)]),"#);

static SCENARIO_FAILED: RuleInfo = error(
    "scenario-failed",
    "The charge no longer gives what the scenario expects, or cannot be solved. Either an edit has broken the route, or \
     the expectation is out of date. It fails `check`, and blocks nothing else.",
);

pub(super) fn check(scenario: &Value, report: &mut Report) {
    let is_empty = |field: &str| scenario.get(field).rows().is_empty() && *scenario.get(field) != Value::Faulty;
    let is_given = |field: &str| !scenario.get(field).is_absent();
    let faults = [
        (is_empty("blocks") && is_empty("add"), "add", "this scenario charges nothing: give it `blocks` or `add`"),
        (is_empty("expect"), "expect", "this scenario expects nothing"),
        (
            is_given("from") != is_given("ramp"),
            if is_given("from") { "from" } else { "ramp" },
            "`from` and `ramp` go together",
        ),
        (
            is_given("from") && is_given("ramp") && !is_given("seconds"),
            "ramp",
            "a ramp needs `seconds`; without it, this is an equilibrium",
        ),
    ];
    faults
        .into_iter()
        .filter(|(applies, ..)| *applies)
        .for_each(|(_, field, message)| _ = report.add(&BAD_SCENARIO, FieldPath::of(field), message));
    for (row, expected) in scenario.get("expect").rows().iter().enumerate() {
        let message = match ["at_least_kg", "at_most_kg"].map(|bound| expected.get(bound)) {
            [Value::Absent, Value::Absent] => "this expectation needs `at_least_kg` or `at_most_kg`".to_owned(),
            [Value::Real(least), Value::Real(most)] if least > most => {
                format!("`at_least_kg` is {least}, which is above `at_most_kg`, {most}")
            }
            _ => continue,
        };
        report.add(&BAD_SCENARIO, FieldPath::cell("expect", row, "at_least_kg"), message);
    }
}

/// The products, and any notes on them.
type Products = (Vec<Amount>, Vec<String>);

/// `None` while something that the scenario reads has errors, which are then
/// issues already.
fn outcome(scenario: &Value, snapshot: &Snapshot, is_cancelled: IsCancelled<'_>) -> Option<Result<Products, String>> {
    let ((recipe, schedule), table) = (Recipe::from_scenario(scenario)?, snapshot.substances().ok()?);
    let solved = match recipe.charge(snapshot) {
        Err(RecipeError::Lookup(LookupError::Blocked(_))) => return None,
        Err(error) => return Some(Err(error.to_string())),
        Ok(charge) if scenario.get("seconds").is_absent() => System::new(table, &charge)
            .and_then(|system| system.solve(schedule.at, schedule.pressure))
            .map(|found| (found.amounts, Vec::new())),
        Ok(charge) => run::run(table, snapshot.reactions().ok()?, &charge, schedule, is_cancelled)
            .map(|run| (run.amounts.clone(), run.notes())),
    };
    Some(solved.map_err(|error| error.to_string()))
}

fn judge(definition: Definition<'_>, snapshot: &Snapshot, is_cancelled: IsCancelled<'_>) -> Report {
    let (scenario, mut report) = (definition.value(), Report::default());
    match outcome(&scenario, snapshot, is_cancelled) {
        None => {}
        Some(Err(reason)) => {
            _ = report.add(
                &SCENARIO_FAILED,
                FieldPath::ROOT,
                format!("{} cannot be solved: {reason}", quoted(definition.key())),
            )
        }
        Some(Ok((amounts, notes))) => {
            for (row, expected) in scenario.get("expect").rows().iter().enumerate() {
                let (key, phase) = (expected.get("substance").to_plain(), phase_of(expected));
                let counted = amounts.iter().filter(|amount| {
                    amount.substance.key() == key && phase.is_none_or(|phase| phase == amount.substance.phase())
                });
                let kilograms = counted.map(Amount::grams).sum::<f64>() / 1000.0 + 0.0;
                for (field, words, sign) in [("at_least_kg", "at least", 1.0), ("at_most_kg", "at most", -1.0)] {
                    let Some(bound) =
                        expected.get(field).as_real().filter(|bound| sign * (bound - kilograms) > 1e-9 * bound)
                    else {
                        continue;
                    };
                    let message = format!(
                        "{} expects {words} {} kg of {}, and gives {} kg",
                        quoted(definition.key()),
                        exact(bound),
                        quoted(&key),
                        rounded(kilograms, 5)
                    );
                    report.add(&SCENARIO_FAILED, FieldPath::cell("expect", row, field), message).help =
                        notes.first().cloned();
                }
            }
        }
    }
    definition.with_tree(|root| report.locate_in(root));
    report
}

impl Snapshot {
    /// Runs every live scenario that has no errors, and gives an issue for each expectation that is not met.
    pub(crate) fn run_scenarios(&self, is_cancelled: IsCancelled<'_>) -> Vec<Issue> {
        let runnable = self
            .shelf(Kind::Scenario)
            .iter()
            .filter(|one| !one.is_deprecated && !self.issues_of(one.at).iter().any(Issue::is_error));
        // They run on the caller's thread alone, so that a slow one never holds up the pool that reloads use.
        runnable
            .take_while(|_| !is_cancelled())
            .flat_map(|one| {
                judge(one, self, is_cancelled)
                    .findings
                    .into_iter()
                    .map(move |finding| Issue::in_definition(Arc::new(finding), one))
            })
            .collect()
    }
}
