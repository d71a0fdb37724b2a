//! Following a reaction through the melting of its substances, and finding where it turns favourable.

use serde::Serialize;

use super::json::kelvin_as_number;
use super::phases::{bridged_state, least_gibbs, span_of};
use super::reaction::{Reaction, ReactionState};
use super::scan::crossings;
use super::shomate::State;
use super::substance::{Phase, StateError, Substance, SubstanceTable};
use super::units::{Kelvin, TemperatureRange};

/// The steps of a reaction's plotted curve.
const CURVE_STEPS: usize = 200;

/// A temperature at which ΔG changes sign.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub(crate) struct Turning {
    #[serde(serialize_with = "kelvin_as_number")]
    pub at: Kelvin,
    is_favourable_above: bool,
}

impl Turning {
    /// The word for the side on which the reaction is favourable.
    pub fn favourable_side(self) -> &'static str {
        if self.is_favourable_above { "above" } else { "below" }
    }
}

/// Where a reaction's ΔG is below zero, as far as there is data.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Favourability {
    /// There is at least one turning. They run from cold to hot.
    Turns(Vec<Turning>),
    Throughout,
    Nowhere,
    /// The reaction has a state at no temperature.
    NoData,
}

impl Favourability {
    pub fn turnings(&self) -> &[Turning] {
        match self {
            Self::Turns(turnings) => turnings,
            Self::Throughout | Self::Nowhere | Self::NoData => &[],
        }
    }
}

/// A reaction whose solid and liquid terms follow their substances through melting.
#[derive(Clone, Copy)]
pub(crate) struct Followed<'a> {
    pub reaction: &'a Reaction,
    pub substances: &'a SubstanceTable,
}

impl<'a> Followed<'a> {
    fn phases_of(self, named: &Substance) -> &'a [Substance] {
        self.substances.phases(named.id())
    }

    pub fn state_at(self, temperature: Kelvin) -> Option<ReactionState> {
        self.reaction.state_from(temperature, |named| self.state_of_term(named, temperature)).ok()
    }

    fn state_of_term(self, named: &Substance, temperature: Kelvin) -> Result<State, StateError> {
        let phases = self.phases_of(named);
        let followed = if named.phase().is_condensed() {
            least_gibbs(phases, temperature, Phase::is_condensed).map(|(_, state)| state)
        } else {
            bridged_state(named, phases, temperature)
        };
        match followed {
            Some(state) => Ok(state),
            None => named.state_at(temperature),
        }
    }

    /// The temperatures at which every term has data in some phase that it may take.
    pub fn span(self) -> Option<TemperatureRange> {
        TemperatureRange::shared_by(self.reaction.terms().iter().map(|term| self.span_of_term(&term.substance)))
    }

    fn span_of_term(self, named: &Substance) -> TemperatureRange {
        if !named.phase().is_condensed() {
            return named.valid_range();
        }
        span_of(self.phases_of(named), Phase::is_condensed).unwrap_or(named.valid_range())
    }

    /// States along the whole span, for plots.
    pub fn curve(self) -> impl Iterator<Item = (Kelvin, ReactionState)> {
        let temperatures = self.span().into_iter().flat_map(|span| span.samples(CURVE_STEPS));
        temperatures.filter_map(move |temperature| Some((temperature, self.state_at(temperature)?)))
    }

    pub fn favourability(self) -> Favourability {
        let turnings = self.turnings();
        if !turnings.is_empty() {
            return Favourability::Turns(turnings);
        }
        match self.curve().next() {
            Some((_, coldest)) if coldest.is_favourable() => Favourability::Throughout,
            Some(_) => Favourability::Nowhere,
            None => Favourability::NoData,
        }
    }

    pub(super) fn turnings(self) -> Vec<Turning> {
        let Some(span) = self.span() else { return Vec::new() };
        let is_favourable_at = |temperature| Some(self.state_at(temperature)?.is_favourable());
        let mut turnings = Vec::new();
        for crossing in crossings(span, is_favourable_at) {
            // The edge of a gap in the data is no change of sign.
            if crossing.before.is_some()
                && let Some(is_favourable_above) = crossing.after
            {
                turnings.push(Turning { at: crossing.at, is_favourable_above });
            }
        }
        turnings
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::fixture::{STARTER, assert_near};

    #[test]
    fn lime_burning_turns_favourable_once() {
        let reaction = STARTER.reaction("lime_burning").unwrap();
        let turnings = Followed { reaction, substances: STARTER.substances().unwrap() }.turnings();
        assert_eq!(turnings.len(), 1);
        assert!(turnings[0].is_favourable_above);
        assert_near(turnings[0].at.get(), 1156.0, 1.0);
    }
}
