//! Which of the records that an equilibrium left out would have changed it.
//!
//! Each is carried on from the nearest edge of its data at a constant Cp, and the equilibrium is solved again. The
//! potentials of the first solution would not tell, since those of an exact compound are not unique.

use super::charge::Amount;
use super::elements::elements_of;
use super::error::SolveError;
use super::schedule::Bar;
use super::settling::{CarriedRecord, Settling};
use crate::core::chemistry::phases::least_gibbs;
use crate::core::chemistry::shomate::State;
use crate::core::chemistry::substance::{Phase, Substance};
use crate::core::chemistry::units::{JOULES_PER_KILOJOULE, Kelvin};

/// A solid or a liquid has formed when it holds this share of one of the elements. Less is rounding.
const LEAST_PURE_SHARE: f64 = 1e-9;
/// There is a trace of any gas or solute at every equilibrium, so one of those must hold this share.
const LEAST_MIXED_SHARE: f64 = 1e-4;

/// Of the records `left_out` at this temperature, those that would lower G and for which no solid or liquid of their
/// substance stands in. They are sorted by id and phase.
pub(crate) fn doubtful_records(
    system: &dyn Settling,
    left_out: &[Substance],
    at: Kelvin,
    pressure: Bar,
) -> Result<Vec<Substance>, SolveError> {
    let mut suspects = Vec::new();
    for record in left_out {
        let has_stand_in = least_gibbs(&system.phases_of(record), at, Phase::is_condensed).is_some();
        if !has_stand_in && let Some(state) = carried_state(record, at) {
            suspects.push(CarriedRecord { record: record.clone(), state });
        }
    }

    // Trying all at once clears them in one go, which is the usual case. Those that form may hide others.
    let mut doubtful = Vec::new();
    while !suspects.is_empty() {
        let products = system.solve_with(&suspects, at, pressure)?.amounts;
        let formed: Vec<_> = suspects.extract_if(.., |suspect| has_formed(&suspect.record, &products)).collect();
        if formed.is_empty() {
            break;
        }
        for suspect in formed {
            let products = system.solve_with(std::slice::from_ref(&suspect), at, pressure)?.amounts;
            if has_formed(&suspect.record, &products) {
                doubtful.push(suspect.record);
            }
        }
    }
    doubtful.sort_by_key(Substance::slot);
    Ok(doubtful)
}

/// The state at a temperature outside the record's data, if Cp stayed as it is at the nearest edge.
fn carried_state(record: &Substance, at: Kelvin) -> Option<State> {
    let edge = record.valid_range().nearest_end(at);
    let at_edge = record.state_at(edge).ok()?;
    let warming = at_edge.cp * (at.get() - edge.get()) / JOULES_PER_KILOJOULE;
    let h = at_edge.h + warming;
    let s = at_edge.s + at_edge.cp * (at.get() / edge.get()).ln();
    let g = h - at.get() * s / JOULES_PER_KILOJOULE;
    let state = State { cp: at_edge.cp, h, h_above_298: at_edge.h_above_298 + warming, s, g };
    if state.is_finite() { Some(state) } else { None }
}

fn has_formed(record: &Substance, products: &[Amount]) -> bool {
    let Some(amount) = products.iter().find(|amount| amount.substance.slot() == record.slot()) else { return false };
    let least_share = if record.phase().is_condensed() { LEAST_PURE_SHARE } else { LEAST_MIXED_SHARE };
    amount.largest_share_of(&elements_of(products)) >= least_share
}

/// What a result says of one of its doubtful records.
pub(crate) fn doubt_about(record: &Substance) -> String {
    let key = record.key();
    let data = record.valid_range();
    let phase = record.phase();
    format!("the result cannot be trusted: `{key}` ({phase}) would form, but has data only from {data}")
}
