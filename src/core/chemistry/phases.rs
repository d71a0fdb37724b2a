//! Following a substance through melting and boiling, by the phase of least G.

use super::shomate::State;
use super::substance::{Phase, Substance};
use super::units::{Kelvin, TemperatureRange};

/// The widest gap between two phases' records that the nearer one bridges, in K.
pub(super) const WIDEST_BRIDGE: f64 = 1.0;

/// The state of `record`, one of `phases`, inside its data or in its half of a small gap to another phase.
pub(crate) fn bridged_state(record: &Substance, phases: &[Substance], temperature: Kelvin) -> Option<State> {
    let own = record.valid_range();
    if own.contains(temperature) {
        return record.state_at(temperature).ok();
    }
    let is_below = temperature < own.low();
    let overshoot = (temperature.get() - own.nearest_end(temperature).get()).abs();
    let is_bridged = phases.iter().map(Substance::valid_range).any(|other| {
        let gap = if is_below { own.low - other.high } else { other.low - own.high };
        gap <= WIDEST_BRIDGE && overshoot <= gap / 2.0
    });
    if !is_bridged {
        return None;
    }
    let nearest_range = if is_below { record.shomate().coldest_range() } else { record.shomate().hottest_range() };
    let state = nearest_range.evaluate(temperature.get());
    if state.is_finite() { Some(state) } else { None }
}

/// Of the phases that `admits` accepts and that have data, the one of least G.
pub(crate) fn least_gibbs(
    phases: &[Substance],
    temperature: Kelvin,
    admits: fn(Phase) -> bool,
) -> Option<(&Substance, State)> {
    let admitted = phases.iter().filter(|record| admits(record.phase()));
    let states = admitted.filter_map(|record| Some((record, bridged_state(record, phases, temperature)?)));
    states.min_by(|(_, one), (_, other)| one.g.total_cmp(&other.g))
}

/// From the coldest to the hottest temperature at which a phase that `admits` accepts has data.
pub(crate) fn span_of(phases: &[Substance], admits: fn(Phase) -> bool) -> Option<TemperatureRange> {
    let admitted = phases.iter().filter(|record| admits(record.phase()));
    admitted.map(Substance::valid_range).reduce(TemperatureRange::hull)
}
