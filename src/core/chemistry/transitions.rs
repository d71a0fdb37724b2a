//! Following a substance, or a reaction, through melting and boiling.

use super::reaction::{Reaction, ReactionState};
use super::shomate::State;
use super::substance::{Phase, Substance, SubstanceTable};
use super::units::{Kelvin, TemperatureRange};

/// The widest gap between two phases' records that the nearer one bridges, in K.
const BRIDGE: f64 = 1.0;
/// How close two phases' G must be, in kJ/mol, for a change between them to be a transition and not the data's end.
const EQUAL_G: f64 = 0.5;
const SCAN_STEPS: usize = 128;

/// The state of `record`, one of `phases`, inside its data or in its half of a small gap to another phase.
pub(crate) fn bridged_state(record: &Substance, phases: &[Substance], temperature: Kelvin) -> Option<State> {
    let (own, t) = (record.valid_range(), temperature.get());
    if own.contains(temperature) {
        return record.state_at(temperature).ok();
    }
    let ranges = record.shomate().ranges();
    let (edge, range) = if t < own.low { (own.low, ranges.first()?) } else { (own.high, ranges.last()?) };
    let gaps = phases
        .iter()
        .map(Substance::valid_range)
        .map(|other| if t < own.low { edge - other.high } else { other.low - edge });
    gaps.into_iter()
        .any(|gap| gap <= BRIDGE && (t - edge).abs() <= gap / 2.0)
        .then(|| range.evaluate(t))
        .filter(State::is_finite)
}

/// Of the phases that `admits` accepts and that have data, the one of least G.
pub(crate) fn least_gibbs(
    phases: &[Substance],
    temperature: Kelvin,
    admits: fn(Phase) -> bool,
) -> Option<(&Substance, State)> {
    let states = phases
        .iter()
        .filter(|record| admits(record.phase()))
        .filter_map(|record| Some((record, bridged_state(record, phases, temperature)?)));
    states.min_by(|a, b| a.1.g.total_cmp(&b.1.g))
}

/// The stable phase at 1 bar. A gas's data alone does not make it stable below where the solid's or liquid's begins.
pub(crate) fn stable(phases: &[Substance], temperature: Kelvin) -> Option<(&Substance, State)> {
    let is_too_cold = span_of(phases, Phase::is_condensed).is_some_and(|condensed| temperature < condensed.low());
    least_gibbs(phases, temperature, |phase| phase != Phase::Aqueous).filter(|_| !is_too_cold)
}

pub(crate) fn span_of(phases: &[Substance], admits: fn(Phase) -> bool) -> Option<TemperatureRange> {
    phases.iter().filter(|record| admits(record.phase())).map(Substance::valid_range).reduce(TemperatureRange::hull)
}

/// Each temperature in `span` at which `of` changes, with what it changes from and to.
pub(crate) fn changes<T: PartialEq + Copy>(span: TemperatureRange, of: impl Fn(Kelvin) -> T) -> Vec<(Kelvin, T, T)> {
    let (mut found, mut from, mut before) = (Vec::new(), span.low, of(span.low()));
    for sample in span.samples(SCAN_STEPS) {
        // One step may hold several changes, as when a liquid's range is narrow.
        while of(sample) != before && found.len() < SCAN_STEPS {
            let mut to = sample.get();
            while to - from > 1e-10 * to {
                let middle = from.midpoint(to);
                *(if of(Kelvin(middle)) == before { &mut from } else { &mut to }) = middle;
            }
            found.push((Kelvin(to), before, of(Kelvin(to))));
            (from, before) = (to, of(Kelvin(to)));
        }
        from = sample.get();
    }
    found
}

/// A stretch of temperature in which one phase is stable.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct PhaseSpan {
    pub phase: Phase,
    pub span: TemperatureRange,
    /// The phase that it turns into at its upper end. `None` where only its data ends.
    pub turns_into: Option<Phase>,
}

pub(crate) fn phase_spans(phases: &[Substance]) -> Vec<PhaseSpan> {
    let Some(whole) = span_of(phases, |phase| phase != Phase::Aqueous) else { return Vec::new() };
    let phase_at = |temperature| stable(phases, temperature).map(|(record, _)| record.phase());
    let mut low = whole.low;
    let ends = changes(whole, phase_at).into_iter().chain([(whole.high(), phase_at(whole.high()), None)]);
    let spans = ends.filter_map(|(end, phase, next)| {
        let span = TemperatureRange { low: std::mem::replace(&mut low, end.get()), high: end.get() };
        let [below, above] = [1.0 - 1e-9, 1.0].map(|factor| stable(phases, Kelvin(end.get() * factor)));
        let is_transition = below.zip(above).is_some_and(|((old, old_state), (new, new_state))| {
            (old.valid_range().high - new.valid_range().low).abs() <= BRIDGE
                || (old_state.g - new_state.g).abs() <= EQUAL_G
        });
        Some(PhaseSpan { phase: phase?, span, turns_into: next.filter(|_| is_transition) })
    });
    spans.collect()
}

/// A temperature at which ΔG changes sign.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Turning {
    pub at: Kelvin,
    pub is_favourable_above: bool,
}

/// A reaction whose solid and liquid terms follow their substances through melting.
#[derive(Clone, Copy)]
pub(crate) struct Followed<'a>(pub &'a Reaction, pub &'a SubstanceTable);

impl Followed<'_> {
    pub fn state_at(self, temperature: Kelvin) -> Option<ReactionState> {
        let state_of = |named: &Substance| {
            let phases = self.1.phases(named.id());
            let followed = if named.phase().is_condensed() {
                least_gibbs(phases, temperature, Phase::is_condensed).map(|(_, state)| state)
            } else {
                bridged_state(named, phases, temperature)
            };
            followed.map_or_else(|| named.state_at(temperature), Ok)
        };
        self.0.state_from(temperature, state_of).ok()
    }

    pub fn span(self) -> Option<TemperatureRange> {
        let span_of_term = |named: &Substance| {
            span_of(self.1.phases(named.id()), Phase::is_condensed)
                .filter(|_| named.phase().is_condensed())
                .unwrap_or(named.valid_range())
        };
        let mut spans = self.0.terms().iter().map(|term| span_of_term(&term.substance));
        spans.next().and_then(|first| spans.try_fold(first, TemperatureRange::intersection))
    }

    pub fn curve(self) -> Vec<(Kelvin, ReactionState)> {
        self.span()
            .into_iter()
            .flat_map(|span| span.samples(200))
            .filter_map(|at| Some((at, self.state_at(at)?)))
            .collect()
    }

    pub fn turnings(self) -> Vec<Turning> {
        let changed = self
            .span()
            .map(|span| changes(span, |at| self.state_at(at).map(|state| state.dg < 0.0)))
            .unwrap_or_default();
        changed
            .into_iter()
            .filter_map(|(at, before, after)| Some(Turning { at, is_favourable_above: before.and(after)? }))
            .collect()
    }
}
