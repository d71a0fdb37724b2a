//! Which phase of a substance is stable at each temperature, and where it melts or boils.
//!
//! The stable phase is the one of least G, and [`crossings`] finds where that changes.

use serde::Serialize;

use super::json::{phase_as_name, phase_as_name_if_any, range_as_pair};
use super::phases::{WIDEST_BRIDGE, least_gibbs, span_of};
use super::scan::{Crossing, crossings};
use super::shomate::State;
use super::substance::{Phase, Substance};
use super::units::{Kelvin, TemperatureRange};

/// How close two phases' G must be, in kJ/mol, for a change between them to be a transition and not the data's end.
const EQUAL_GIBBS: f64 = 0.5;
/// The factor that takes a crossing's temperature to its cold side. It reaches further than bisection's last bracket.
const JUST_BELOW: f64 = 1.0 - 1e-9;

/// The phase that a substance takes at one temperature and 1 bar.
pub(super) struct StablePhase<'a> {
    pub record: &'a Substance,
    pub state: State,
}

pub(super) fn stable_phase(phases: &[Substance], temperature: Kelvin) -> Option<StablePhase<'_>> {
    // A gas's data alone does not make it stable below where the solid's or the liquid's begins.
    let condensed = span_of(phases, Phase::is_condensed);
    if condensed.is_some_and(|condensed| temperature < condensed.low()) {
        return None;
    }
    let (record, state) = least_gibbs(phases, temperature, Phase::is_pure)?;
    Some(StablePhase { record, state })
}

/// The curve of `record`, one of `phases`, without the points at which another phase is the stable one.
pub(crate) fn stable_curve(record: &Substance, phases: &[Substance]) -> impl Iterator<Item = (Kelvin, State)> {
    record.shomate().curve().filter(move |&(temperature, _)| {
        let is_displaced = stable_phase(phases, temperature).is_some_and(|stable| stable.record != record);
        // The last point stays, so that the line reaches the transition.
        !is_displaced || temperature == record.valid_range().high()
    })
}

/// A change from one stable phase to another, on heating.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Transition {
    Melting,
    Boiling,
    Sublimation,
    Other,
}

/// A stretch of temperature in which one phase is stable.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub(crate) struct PhaseSpan {
    #[serde(serialize_with = "phase_as_name")]
    pub phase: Phase,
    #[serde(serialize_with = "range_as_pair")]
    pub span: TemperatureRange,
    /// The phase that it turns into at its upper end. `None` where only its data ends.
    #[serde(serialize_with = "phase_as_name_if_any")]
    pub turns_into: Option<Phase>,
}

impl PhaseSpan {
    /// What happens at the upper end. `None` where only the data ends.
    pub fn transition(&self) -> Option<Transition> {
        Some(match (self.phase, self.turns_into?) {
            (Phase::Solid, Phase::Liquid) => Transition::Melting,
            (Phase::Liquid, Phase::Gas) => Transition::Boiling,
            (Phase::Solid, Phase::Gas) => Transition::Sublimation,
            _ => Transition::Other,
        })
    }
}

/// The stable phases of a substance, from cold to hot.
pub(crate) fn phase_spans(phases: &[Substance]) -> Vec<PhaseSpan> {
    let Some(whole) = span_of(phases, Phase::is_pure) else { return Vec::new() };
    let phase_at = |temperature| Some(stable_phase(phases, temperature)?.record.phase());
    let mut ends = crossings(whole, phase_at);
    ends.push(Crossing { at: whole.high(), before: phase_at(whole.high()), after: None });

    let mut spans = Vec::new();
    let mut start = whole.low();
    for end in ends {
        if let Some(phase) = end.before {
            let span = TemperatureRange { low: start.get(), high: end.at.get() };
            let turns_into = if is_transition(phases, end.at) { end.after } else { None };
            spans.push(PhaseSpan { phase, span, turns_into });
        }
        start = end.at;
    }
    spans
}

/// Whether the stable phase changes here because two phases meet, and not because the data of one ends.
fn is_transition(phases: &[Substance], crossing: Kelvin) -> bool {
    let Some(colder) = stable_phase(phases, Kelvin(crossing.get() * JUST_BELOW)) else { return false };
    let Some(hotter) = stable_phase(phases, crossing) else { return false };
    let gap = colder.record.valid_range().high - hotter.record.valid_range().low;
    let gibbs_jump = colder.state.g - hotter.state.g;
    gap.abs() <= WIDEST_BRIDGE || gibbs_jump.abs() <= EQUAL_GIBBS
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::fixture::{STARTER, assert_near};

    fn spans_of(key: &str) -> Vec<PhaseSpan> {
        phase_spans(STARTER.substances().unwrap().phases_by_key(key))
    }

    /// Chase (1998), table Cu-004.
    #[test]
    fn copper_melts_at_its_published_temperature() {
        let solid = spans_of("copper")[0];
        assert_eq!(solid.turns_into, Some(Phase::Liquid));
        assert_near(solid.span.high().get(), 1358.0, 0.01);
    }

    /// The records of halite leave a gap of 1 K.
    #[test]
    fn a_small_gap_between_records_is_no_second_change() {
        assert_eq!(spans_of("halite").len(), STARTER.phases("halite").unwrap().len());
    }
}
