//! What a scenario must have before it can be run.

use super::{ADDITIONS, BLOCKS, KEEP, LATER_STAGES, MOST_STAGES, VAT, at_least_path};
use crate::core::chemistry::substance::Phase;
use crate::core::schema::diagnostic::Diagnostics;
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::schema::rule::{RuleInfo, error, warning};
use crate::core::schema::value::Value;

pub(in crate::core::kinds) static RULES: &[&RuleInfo] = &[&BAD_SCENARIO, &SCENARIO_FAILED, &SCENARIO_DOUBTFUL];

pub(crate) static SCENARIO_FAILED: RuleInfo = error(
    "scenario-failed",
    "The scenario no longer gives the amounts that it expects, or its result cannot be worked out. Either an edit has \
     broken this route, or the expected amounts are out of date. Open it in the Vessel Lab to see which. If the \
     new amount is right, the issue offers to expect it. This error makes the `check` command fail, but blocks nothing \
     else.",
);

pub(crate) static SCENARIO_DOUBTFUL: RuleInfo = warning(
    "scenario-doubtful",
    "The scenario passes, but something that would form in it has no data at its temperature and was left out. Its \
     amounts may be far off, so the pass proves little. Choose a temperature within that substance's data, or give it \
     data that reach further.",
);

static BAD_SCENARIO: RuleInfo = error(
    "bad-scenario",
    "The scenario cannot be run as it stands. It needs something to put in the vessel, and at least one expected \
     result. Each result needs a least mass, a greatest mass or both, and the least must not be above the greatest. A \
     ramp needs its starting temperature, its speed and a run time, and a vat takes none of those. A later stage must \
     keep something of the one before, and only a vat can keep what is dissolved. There may be up to 20 stages. \
     Add or correct what the message names.",
)
.shown_by(
    Kind::Scenario,
    r#"Scenario(key: "demo", name: "Demo", add: [(substance: "calcite", moles: 1)], at: 1300,
    expect: [(substance: "lime"«¦, at_least_kg: 0.05»)]),"#,
);

pub(in crate::core::kinds) fn check(scenario: &Value, diagnostics: &mut Diagnostics) {
    let is_empty = |field: &str| scenario.get(field).rows().is_empty() && !scenario.get(field).is_faulty();
    if is_empty(BLOCKS) && is_empty(ADDITIONS) {
        let message = "this scenario charges nothing: give it `blocks` or `add`";
        diagnostics.add(&BAD_SCENARIO, FieldPath::of(ADDITIONS), message);
    }
    if is_empty("expect") {
        diagnostics.add(&BAD_SCENARIO, FieldPath::of("expect"), "this scenario expects nothing");
    }
    check_conditions(scenario, &FieldPath::root(), diagnostics);
    for (row, stage) in scenario.get(LATER_STAGES).rows().iter().enumerate() {
        let path = FieldPath::of(LATER_STAGES).at_row(row);
        check_conditions(stage, &path, diagnostics);
        check_kept_phases(stage, &path, diagnostics);
    }
    let stage_count = 1 + scenario.get(LATER_STAGES).rows().len();
    if stage_count > MOST_STAGES {
        let message = format!("this scenario has {stage_count} stages, and the most is {MOST_STAGES}");
        diagnostics.add(&BAD_SCENARIO, FieldPath::of(LATER_STAGES), message);
    }
    check_bounds(scenario.get("expect").rows(), diagnostics);
}

fn check_conditions(stage: &Value, path: &FieldPath, diagnostics: &mut Diagnostics) {
    let is_given = |field: &str| !stage.get(field).is_absent();
    let mut report = |field: &str, message: &str| {
        diagnostics.add(&BAD_SCENARIO, path.join(field), message);
    };
    if stage.get(VAT).is_true() {
        if let Some(field) = ["seconds", "from", "ramp"].into_iter().find(|field| is_given(field)) {
            report(field, "a vat is always at equilibrium, so it takes no `seconds`, `from` or `ramp`");
        }
        return;
    }
    match (is_given("from"), is_given("ramp")) {
        (true, false) => report("from", "`from` and `ramp` go together"),
        (false, true) => report("ramp", "`from` and `ramp` go together"),
        (true, true) if !is_given("seconds") => {
            report("ramp", "a ramp needs `seconds`; without it, this is an equilibrium");
        }
        _ => {}
    }
}

fn check_kept_phases(stage: &Value, path: &FieldPath, diagnostics: &mut Diagnostics) {
    let Value::List(kept) = stage.get(KEEP) else { return };
    if kept.is_empty() {
        diagnostics
            .add(&BAD_SCENARIO, path.join(KEEP), "this stage keeps nothing of the one before")
            .help("name the phases to keep, or leave `keep` out for solids and liquids");
    }
    let is_dry = !stage.get(VAT).is_true() && !stage.get(VAT).is_faulty();
    let solutes = kept.iter().position(|phase| phase.as_variant() == Some(Phase::Aqueous));
    if is_dry && let Some(row) = solutes {
        diagnostics
            .add(&BAD_SCENARIO, path.join(KEEP).at_row(row), "only a vat can keep what is dissolved")
            .help("give this stage `vat: true`");
    }
}

fn check_bounds(expectations: &[Value], diagnostics: &mut Diagnostics) {
    for (row, expectation) in expectations.iter().enumerate() {
        let message = match (expectation.get("at_least_kg"), expectation.get("at_most_kg")) {
            (Value::Absent, Value::Absent) => "this expectation needs `at_least_kg` or `at_most_kg`".to_owned(),
            (Value::Real(least), Value::Real(most)) if least > most => {
                format!("`at_least_kg` is {least}, which is above `at_most_kg`, {most}")
            }
            _ => continue,
        };
        diagnostics.add(&BAD_SCENARIO, at_least_path(row), message);
    }
}
