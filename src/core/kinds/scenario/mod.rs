//! Scenarios: a charge, its conditions, and what it must give. `lab` runs them.

#[cfg(feature = "authoring")]
pub(crate) mod charge_spec;
#[cfg(feature = "authoring")]
pub(crate) mod typed;
#[cfg(feature = "gui")]
mod writing;

use std::sync::{Arc, LazyLock};

use super::rows;
use crate::core::chemistry::substance::Phase;
use crate::core::matter::composition::Grade;
use crate::core::schema::common::{self, PHASE};
use crate::core::schema::diagnostic::Diagnostics;
use crate::core::schema::field::Field;
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::schema::range::Limit;
use crate::core::schema::rule::{RuleInfo, error};
use crate::core::schema::types::{Schema, Type};
use crate::core::schema::value::Value;

const BLOCKS: &str = "blocks";
const ADDITIONS: &str = "add";

pub(super) static SCHEMA: LazyLock<Arc<Schema>> = LazyLock::new(|| {
    let positive = || Type::real(Limit::Above(0.0));
    let fields = vec![
        common::key(),
        common::name(),
        Field::optional(BLOCKS, Type::table(MINED.clone()), "The mined blocks that go into the vessel."),
        Field::optional(ADDITIONS, Type::table(ADDITION.clone()), "The pure substances that go in with them.")
            .labelled("added substances"),
        Field::required("at", positive(), "The temperature that the vessel is held at.")
            .labelled("temperature")
            .measured_in("K")
            .starting_as(Value::Real(1200.0)),
        Field::optional("pressure", positive(), "The pressure in the vessel.")
            .measured_in("bar")
            .defaulting_to(Value::Real(1.0)),
        Field::optional(
            "seconds",
            Type::real(Limit::AtLeast(0.0)),
            "How long it runs. With no time given, it runs until nothing changes.",
        )
        .labelled("run time")
        .measured_in("s")
        .absent_meaning("until equilibrium"),
        Field::optional("from", positive(), "The temperature to start at, if the vessel is heated gradually.")
            .labelled("heat up from")
            .absent_meaning("no ramp")
            .measured_in("K"),
        Field::optional("ramp", positive(), "How fast the temperature moves from there.")
            .labelled("rising by")
            .absent_meaning("no ramp")
            .measured_in("K/s"),
        Field::required("expect", Type::table(EXPECTATION.clone()), "What must come out, or the scenario fails.")
            .labelled("expected results")
            .starting_as(Value::List(Vec::new())),
        common::deprecated(),
        common::notes(),
        common::allow(),
    ];
    Schema::new("Scenario", fields)
});

static MINED: LazyLock<Arc<Schema>> = LazyLock::new(|| {
    let fields = vec![
        Field::required("block", Type::reference(Kind::Block), "The block that is mined.")
            .identifying()
            .starting_as(Value::text("")),
        Field::required(
            "grade",
            Type::real(Limit::Between(0.0, 1.0)),
            "How rich the blocks are, from 0 for waste rock alone to 1 for ore alone.",
        )
        .starting_as(Value::Real(Grade::HALF.get())),
        Field::optional("count", Type::whole(1, u32::MAX.into()), "How many blocks go in.")
            .defaulting_to(Value::Whole(1)),
    ];
    Schema::new("Mined", fields)
});

static ADDITION: LazyLock<Arc<Schema>> = LazyLock::new(|| {
    let moles = Field::required("moles", Type::real(Limit::Above(0.0)), "How much goes in.")
        .in_moles_of(rows::SUBSTANCE)
        .starting_as(Value::Real(100.0));
    Schema::new("Addition", vec![rows::substance_field(), rows::phase_field(), moles])
});

static EXPECTATION: LazyLock<Arc<Schema>> = LazyLock::new(|| {
    let mass = || Type::real(Limit::AtLeast(0.0));
    let fields = vec![
        rows::substance_field(),
        Field::optional(PHASE, Type::variant_of::<Phase>(), "The one phase that counts, if not all do.")
            .absent_meaning("any phase")
            .identifying(),
        Field::optional("at_least_kg", mass(), "The least mass that passes.")
            .labelled("at least")
            .measured_in("kg")
            .absent_meaning("no limit")
            .starting_as(Value::Real(1.0)),
        Field::optional("at_most_kg", mass(), "The greatest mass that passes.")
            .labelled("at most")
            .measured_in("kg")
            .absent_meaning("no limit"),
    ];
    Schema::new("Expectation", fields)
});

/// Where an expectation's lower bound is written.
pub(crate) fn at_least_path(expectation: usize) -> FieldPath {
    FieldPath::cell("expect", expectation, "at_least_kg")
}

/// Where an expectation's upper bound is written.
#[cfg(feature = "authoring")]
pub(crate) fn at_most_path(expectation: usize) -> FieldPath {
    FieldPath::cell("expect", expectation, "at_most_kg")
}

pub(super) static RULES: &[&RuleInfo] = &[&BAD_SCENARIO, &SCENARIO_FAILED];

pub(crate) static SCENARIO_FAILED: RuleInfo = error(
    "scenario-failed",
    "The scenario no longer gives the amounts that it expects, or its result cannot be worked out. Either an edit has \
     broken this route, or the expected amounts are out of date. Load it in the Vessel Lab to see which, and mend \
     that. This error makes the `check` command fail, but blocks nothing else.",
);

static BAD_SCENARIO: RuleInfo = error(
    "bad-scenario",
    "The scenario cannot be run as it stands. It needs something to put in the vessel, and at least one expected \
     result. Each result needs a least mass, a greatest mass or both, and the least must not be above the greatest. A \
     ramp needs its starting temperature, its speed and a run time. Add or correct what the message names.",
)
.shown_by(
    Kind::Scenario,
    r#"Scenario(key: "demo", name: "Demo", add: [(substance: "calcite", moles: 1)], at: 1300,
    expect: [(substance: "lime"«¦, at_least_kg: 0.05»)]),"#,
);

pub(super) fn check(scenario: &Value, diagnostics: &mut Diagnostics) {
    let is_empty = |field: &str| scenario.get(field).rows().is_empty() && !scenario.get(field).is_faulty();
    let is_given = |field: &str| !scenario.get(field).is_absent();
    let mut report = |field: &str, message: &str| {
        diagnostics.add(&BAD_SCENARIO, FieldPath::of(field), message);
    };
    if is_empty(BLOCKS) && is_empty(ADDITIONS) {
        report(ADDITIONS, "this scenario charges nothing: give it `blocks` or `add`");
    }
    if is_empty("expect") {
        report("expect", "this scenario expects nothing");
    }
    match (is_given("from"), is_given("ramp")) {
        (true, false) => report("from", "`from` and `ramp` go together"),
        (false, true) => report("ramp", "`from` and `ramp` go together"),
        (true, true) if !is_given("seconds") => {
            report("ramp", "a ramp needs `seconds`; without it, this is an equilibrium");
        }
        _ => {}
    }
    check_bounds(scenario.get("expect").rows(), diagnostics);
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
