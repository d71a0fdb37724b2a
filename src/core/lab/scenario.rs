//! Runs the scenarios, and turns what they miss into issues.

use super::vessel::error::VesselError;
use super::vessel::run::RunRequest;
use crate::core::cancellation::IsCancelled;
use crate::core::chemistry::substance::Substance;
use crate::core::index::definition::Definition;
use crate::core::index::issue::Issue;
use crate::core::kinds::baking::BakeError;
use crate::core::kinds::scenario::typed::{Expectation, Scenario, Solver};
use crate::core::kinds::scenario::{SCENARIO_FAILED, at_least_path, at_most_path};
use crate::core::schema::diagnostic::Diagnostics;
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::{exact, quoted, rounded};
use crate::core::vessel::analysis::kilograms_of;
use crate::core::vessel::charge::Amount;
use crate::core::vessel::twins::CountedTwin;

/// How far a result may miss its bound, as a share of that.
const TOLERANCE: f64 = 1e-9;
/// The significant digits of the mass that a message says a scenario gives.
const DIGITS: usize = 5;

#[derive(Debug, thiserror::Error)]
enum ScenarioError {
    #[error(transparent)]
    Unusable(#[from] BakeError),
    #[error(transparent)]
    Vessel(#[from] VesselError),
}

struct Products {
    amounts: Vec<Amount>,
    notes: Vec<String>,
    twins: Vec<CountedTwin>,
}

/// A bound of an expectation that the products do not keep.
struct MissedBound {
    path: FieldPath,
    words: &'static str,
    kilograms: f64,
}

/// Runs every live scenario that has no errors, and gives an issue for each expectation that is not met.
///
/// They run on the caller's thread alone, so that a slow one never holds up the pool that reloads use.
pub(crate) fn run_scenarios(snapshot: &Snapshot, is_cancelled: IsCancelled<'_>) -> Vec<Issue> {
    let mut issues = Vec::new();
    for definition in snapshot.definitions(Kind::Scenario).iter() {
        if is_cancelled() {
            break;
        }
        if definition.is_deprecated || snapshot.issues_of(definition.at).iter().any(Issue::is_error) {
            continue;
        }
        let mut diagnostics = Diagnostics::default();
        match judge(definition, snapshot, is_cancelled, &mut diagnostics) {
            Ok(()) => {}
            // What the scenario reads has errors, which are issues already.
            Err(ScenarioError::Vessel(VesselError::Blocked(_))) => {}
            Err(reason) => {
                let message = format!("{} cannot be solved: {reason}", quoted(definition.key()));
                diagnostics.add(&SCENARIO_FAILED, FieldPath::root(), message);
            }
        }
        definition.with_tree(|root| diagnostics.locate_in(root));
        for diagnostic in diagnostics.into_shared() {
            issues.push(Issue::in_definition(diagnostic, definition));
        }
    }
    issues
}

fn judge(
    definition: Definition<'_>,
    snapshot: &Snapshot,
    is_cancelled: IsCancelled<'_>,
    diagnostics: &mut Diagnostics,
) -> Result<(), ScenarioError> {
    let scenario = Scenario::read(&definition.value())?;
    let products = solve(&scenario, snapshot, is_cancelled)?;
    for (row, expectation) in scenario.expectations.iter().enumerate() {
        let kilograms = kilograms_of(&products.amounts, |record| is_expected(record, expectation, &products.twins));
        for missed in missed_bounds(expectation, row, kilograms) {
            let message = format!(
                "{} expects {} {} kg of {}, and gives {} kg",
                quoted(definition.key()),
                missed.words,
                exact(missed.kilograms),
                quoted(&expectation.substance),
                rounded(kilograms, DIGITS)
            );
            let diagnostic = diagnostics.add(&SCENARIO_FAILED, missed.path, message);
            if let Some(note) = products.notes.first() {
                diagnostic.help(note);
            }
        }
    }
    Ok(())
}

fn solve(scenario: &Scenario, snapshot: &Snapshot, is_cancelled: IsCancelled<'_>) -> Result<Products, VesselError> {
    let request = RunRequest { charge: scenario.charge.clone(), schedule: scenario.schedule };
    match scenario.solver {
        Solver::Equilibrium => {
            let found = request.at_equilibrium().answer(snapshot)?;
            Ok(Products { amounts: found.amounts, notes: Vec::new(), twins: found.twins })
        }
        Solver::Run => {
            let done = request.answer(snapshot, is_cancelled)?;
            Ok(Products { amounts: done.run.amounts, notes: done.notes, twins: done.twins })
        }
    }
}

fn is_expected(record: &Substance, expectation: &Expectation, twins: &[CountedTwin]) -> bool {
    let is_in_phase = expectation.phase.is_none_or(|phase| phase == record.phase());
    let is_expected_twin =
        |twin: &CountedTwin| twin.record.key() == expectation.substance && twin.counted_as.slot() == record.slot();
    is_in_phase && (record.key() == expectation.substance || twins.iter().any(is_expected_twin))
}

fn missed_bounds(expectation: &Expectation, row: usize, kilograms: f64) -> Vec<MissedBound> {
    let mut missed = Vec::new();
    if let Some(least) = expectation.at_least_kg
        && least - kilograms > TOLERANCE * least
    {
        missed.push(MissedBound { path: at_least_path(row), words: "at least", kilograms: least });
    }
    if let Some(most) = expectation.at_most_kg
        && kilograms - most > TOLERANCE * most
    {
        missed.push(MissedBound { path: at_most_path(row), words: "at most", kilograms: most });
    }
    missed
}

#[cfg(all(test, feature = "authoring"))]
mod tests {
    use super::*;
    use crate::core::cancellation::NEVER_CANCELLED;
    use crate::tests::fixture::{STARTER, starter_with};

    /// The messages of a scenario that has these fields.
    fn failures_of(fields: &str) -> Vec<String> {
        let snapshot = starter_with("scenarios.ron", &format!(r#"[Scenario(key: "demo", name: "Demo", {fields})]"#));
        run_scenarios(&snapshot, NEVER_CANCELLED).iter().map(|issue| issue.message().to_owned()).collect()
    }

    #[test]
    fn the_starter_s_scenarios_pass() {
        assert_eq!(STARTER.count(Kind::Scenario), 5);
        assert_eq!(run_scenarios(&STARTER, NEVER_CANCELLED), Vec::new());
    }

    #[test]
    fn each_missed_bound_is_an_issue() {
        let failures = failures_of(
            r#"add: [(substance: "calcite", moles: 1)], at: 1000,
            expect: [(substance: "lime", at_least_kg: 0.05), (substance: "calcite", at_most_kg: 0.01)]"#,
        );
        assert_eq!(failures.len(), 2);
        assert_eq!(failures[0], "`demo` expects at least 0.05 kg of `lime`, and gives 0 kg");
        assert!(failures[1].starts_with("`demo` expects at most 0.01 kg of `calcite`, and gives 0.1"));
    }

    #[test]
    fn a_scenario_that_cannot_be_solved_says_why() {
        let failures = failures_of(
            r#"add: [(substance: "gold", moles: 1)], at: 1500, expect: [(substance: "gold", at_least_kg: 0.1)]"#,
        );
        assert!(failures[0].starts_with("`demo` cannot be solved: the records that have data at 1500 K"));
    }
}
