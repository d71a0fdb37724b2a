//! Scenarios, from their text to their issues.

use super::verdict::Bound;
use super::*;
use crate::core::cancellation::NEVER_CANCELLED;
use crate::tests::fixture::starter_with;

/// The messages of a scenario that has these fields.
fn failures_of(fields: &str) -> Vec<String> {
    let snapshot = starter_with("scenarios.ron", &format!(r#"[Scenario(key: "demo", name: "Demo", {fields})]"#));
    run_scenarios(&snapshot, NEVER_CANCELLED).iter().map(|issue| issue.message().to_owned()).collect()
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
        r#"add: [(substance: "gold", moles: 1)], at: 3500, expect: [(substance: "gold", at_least_kg: 0.1)]"#,
    );
    assert!(failures[0].starts_with("`demo` cannot be solved: the records that have data at 3500 K"));
}

#[test]
fn a_later_stage_that_cannot_be_solved_is_named() {
    let failures = failures_of(
        r#"add: [(substance: "calcite", moles: 1)], at: 500, then: [(keep: [Gas], at: 600)],
        expect: [(substance: "lime", at_least_kg: 1)]"#,
    );
    assert_eq!(failures, ["`demo` cannot be solved: in stage 2, the charge is empty"]);
}

#[test]
fn the_bound_that_is_offered_is_round_and_passes() {
    assert_eq!(Bound::AtLeast(50.0).moved_to(39.6523), Bound::AtLeast(39.6));
    assert_eq!(Bound::AtLeast(50.0).moved_to(9.9987), Bound::AtLeast(9.99));
    assert_eq!(Bound::AtLeast(50.0).moved_to(0.0), Bound::AtLeast(0.0));
    assert_eq!(Bound::AtMost(1.0).moved_to(39.6123), Bound::AtMost(39.7));
    assert_eq!(Bound::AtMost(1.0).moved_to(39.6823), Bound::AtMost(39.7));
}

#[test]
fn a_failure_offers_the_new_value_only_as_a_guess() {
    let text = r#"[Scenario(key: "demo", name: "Demo", add: [(substance: "calcite", moles: 10)], at: 1200,
        expect: [(substance: "lime", at_least_kg: 5)])]"#;
    let failures = run_scenarios(&starter_with("scenarios.ron", text), NEVER_CANCELLED);
    let [fix] = failures[0].fixes() else { panic!("there is one fix") };
    assert_eq!(&*fix.title, "Expect at least 0.56 kg");
    assert!(!fix.is_safe);
}

#[test]
fn a_stage_that_makes_no_sense_is_reported_at_its_field() {
    let message_for = |stage: &str| {
        let first = r#"add: [(substance: "calcite", moles: 1)], at: 500, expect: [(substance: "lime", at_most_kg: 1)]"#;
        let text = format!(r#"[Scenario(key: "demo", name: "Demo", {first}, then: [({stage})])]"#);
        let snapshot = starter_with("scenarios.ron", &text);
        snapshot.issues().iter().map(|issue| issue.message().to_owned()).collect::<Vec<_>>().join("; ")
    };
    assert_eq!(message_for("at: 600"), "");
    assert_eq!(message_for("keep: [], at: 600"), "this stage keeps nothing of the one before");
    assert_eq!(message_for("keep: [Aqueous], at: 600"), "only a vat can keep what is dissolved");
    assert_eq!(message_for("at: 600, from: 300"), "`from` and `ramp` go together");
    assert!(message_for("vat: true, at: 300, seconds: 5").starts_with("a vat is always at equilibrium"));
}

/// Cinnabar's data end at 618 K.
const DOUBTFUL: &str = r#"add: [(substance: "cinnabar", moles: 10)], at: 619"#;

#[test]
fn a_doubtful_pass_is_a_warning_that_can_be_allowed() {
    let fields = format!(r#"{DOUBTFUL}, expect: [(substance: "cinnabar", at_most_kg: 1)]"#);
    assert_eq!(failures_of(&fields), ["`demo` passes, but its result is doubtful"]);
    assert_eq!(failures_of(&format!(r#"{fields}, allow: ["scenario-doubtful"]"#)), [""; 0]);
}

#[test]
fn a_doubtful_or_an_empty_result_offers_no_new_value() {
    let doubtful = format!(r#"{DOUBTFUL}, expect: [(substance: "metacinnabar", at_most_kg: 1)]"#);
    let empty = r#"add: [(substance: "calcite", moles: 1)], at: 500, expect: [(substance: "lime", at_least_kg: 1)]"#;
    for fields in [&doubtful, empty] {
        let snapshot = starter_with("scenarios.ron", &format!(r#"[Scenario(key: "demo", name: "Demo", {fields})]"#));
        assert!(run_scenarios(&snapshot, NEVER_CANCELLED)[0].fixes().is_empty());
    }
}
