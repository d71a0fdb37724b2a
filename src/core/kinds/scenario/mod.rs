//! Scenarios: a process of one or more stages, and what it must give. `lab` runs them.

#[cfg(feature = "authoring")]
pub(crate) mod charge_spec;
mod rules;
#[cfg(feature = "authoring")]
pub(crate) mod stage;
#[cfg(feature = "authoring")]
pub(crate) mod typed;
#[cfg(feature = "gui")]
mod writing;

use std::sync::{Arc, LazyLock};

pub(super) use self::rules::{RULES, check};
#[cfg(feature = "authoring")]
pub(crate) use self::rules::{SCENARIO_DOUBTFUL, SCENARIO_FAILED};
use super::rows;
use crate::core::chemistry::substance::Phase;
use crate::core::matter::composition::Grade;
use crate::core::schema::common::{self, PHASE};
use crate::core::schema::field::Field;
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::schema::range::Limit;
use crate::core::schema::types::{Schema, Type};
use crate::core::schema::value::Value;

const BLOCKS: &str = "blocks";
const ADDITIONS: &str = "add";
const INLET: &str = "inlet";
const VAT: &str = "vat";
const LATER_STAGES: &str = "then";
const KEEP: &str = "keep";

/// With the first.
pub(crate) const MOST_STAGES: usize = 20;

pub(super) static SCHEMA: LazyLock<Arc<Schema>> = LazyLock::new(|| {
    let mut fields = vec![common::key(), common::name()];
    fields.extend(stage_fields());
    fields.extend([
        Field::optional(LATER_STAGES, Type::table(LATER_STAGE.clone()), "The stages that follow the first, in order.")
            .labelled("later stages"),
        Field::required(
            "expect",
            Type::table(EXPECTATION.clone()),
            "What the last stage must give, or the scenario fails.",
        )
        .labelled("expected results")
        .starting_as(Value::List(Vec::new())),
        common::deprecated(),
        common::notes(),
        common::allow(),
    ]);
    Schema::new("Scenario", fields)
});

static LATER_STAGE: LazyLock<Arc<Schema>> = LazyLock::new(|| {
    let phases = Type::List(Box::new(Type::variant_of::<Phase>()));
    let keep = Field::optional(KEEP, phases, "The phases that it takes over from the stage before.")
        .labelled("kept phases")
        .absent_meaning("solids and liquids");
    let mut fields = vec![keep];
    fields.extend(stage_fields());
    // The scenario's own fields are those of stage 1.
    Schema::of_steps("Stage", 2, fields)
});

/// What goes into a stage, and its conditions. A scenario has these for its first stage.
fn stage_fields() -> Vec<Field> {
    let positive = || Type::real(Limit::Above(0.0));
    vec![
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
        Field::optional(VAT, Type::Bool, "Whether the vessel is a vat of water, in which things dissolve.")
            .labelled("in a vat")
            .defaulting_to(Value::Bool(false)),
    ]
}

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
    let inlet = Field::optional(INLET, Type::real(Limit::Above(0.0)), "How hot it is when it goes in.")
        .labelled("comes in at")
        .measured_in("K")
        .absent_meaning("room temperature");
    Schema::new("Addition", vec![rows::substance_field(), rows::phase_field(), moles, inlet])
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
