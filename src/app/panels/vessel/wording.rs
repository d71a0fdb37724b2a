//! The words and numbers that the lab's cards share.

use crate::app::kit;
use crate::core::chemistry::substance::Substance;
use crate::core::kinds::scenario::stage::Solver;
use crate::core::kinds::scenario::typed::Expectation;
use crate::core::lab::process::yields::Yield;
use crate::core::lab::vessel::error::VesselError;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::core::vessel::charge::ChargeError;
use crate::core::words::{name_of, with_names, with_phase};

/// The most sentences in one banner.
pub(super) const MOST_SENTENCES: usize = 6;

pub(super) fn kilograms(value: f64) -> String {
    format!("{} kg", kit::amount(value, 2))
}

/// It is 100% only when less than a twentieth of a percent is lost.
pub(super) fn percent(value: f64) -> String {
    let is_near_an_end = (99.5..99.95).contains(&value) || (0.05..0.5).contains(&value);
    let decimals = if is_near_an_end { 1 } else { 0 };
    format!("{}%", kit::fixed(value, decimals))
}

/// `39.65 kg of copper`.
pub(super) fn mass_of(found: &Yield) -> String {
    format!("{} of {}", kilograms(found.kilograms), found.goal.name())
}

pub(super) fn record_name(record: &Substance) -> String {
    with_phase(record.name(), Some(record.phase()))
}

pub(super) fn expected_name(snapshot: &Snapshot, expected: &Expectation) -> String {
    with_phase(name_of(snapshot, Kind::Substance, &expected.substance), expected.phase)
}

pub(super) fn solver_name(solver: Solver) -> &'static str {
    match solver {
        Solver::Run => "timed run",
        Solver::Equilibrium => "equilibrium",
        Solver::Vat => "vat",
    }
}

/// What starts a sentence about one stage, such as `in stage 2, `. It is empty where there is no other.
pub(super) fn in_stage(index: usize, stage_count: usize) -> String {
    if stage_count > 1 { format!("in stage {}, ", index + 1) } else { String::new() }
}

/// `message` is that of `error`, or holds it. Its keys become names.
pub(super) fn named(snapshot: &Snapshot, error: &VesselError, message: &str) -> String {
    match error {
        VesselError::Blocked(_) | VesselError::Lookup(_) => message.to_owned(),
        VesselError::Charge(ChargeError::NoComposition(_)) => with_names(snapshot, Kind::Block, message),
        _ => with_names(snapshot, Kind::Substance, message),
    }
}

pub(super) fn reason(snapshot: &Snapshot, error: &VesselError) -> String {
    named(snapshot, error, &error.to_string())
}
