//! A reaction's working temperature: the lowest whole kelvin from 300 at which every term has data, K is at least 0.01,
//! and the rate constant is at least 1 / patience.
//!
//! The rate constant only rises with the temperature, so the search starts where it is enough. From there it takes steps
//! within which ΔG cannot fall far enough, and stops at each edge of a term's data, where ΔG may jump.

use super::GAS_CONSTANT;
use super::reaction::ReactionState;
use super::transitions::Followed;
use super::units::{JOULES_PER_KILOJOULE, Kelvin};

/// The heat that a player has with no apparatus.
pub(crate) const ROOM_HEAT: Kelvin = Kelvin(300.0);

const LEAST_EQUILIBRIUM_CONSTANT: f64 = 0.01;

/// The most that a mole of one term is taken to add to ΔS within one step, in J/K.
const DRIFT_OF_ENTROPY: f64 = 15.0;

/// Why a reaction works at no temperature.
#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
pub(crate) enum Hindrance {
    #[error("its terms have data at no temperature from 300 K on")]
    NoData,
    #[error("it is slower than the player's patience up to {:.0} K, where its data ends", .0.get())]
    TooSlow(Kelvin),
    #[error(
        "it is too unfavourable from {:.0} K, where it is fast enough, to {:.0} K, where its data ends",
        .from.get(),
        .to.get()
    )]
    Unfavourable { from: Kelvin, to: Kelvin },
}

impl Followed<'_> {
    /// No temperature above `hottest` is tried.
    pub fn working_temperature(self, patience_seconds: f64, hottest: f64) -> Result<Kelvin, Hindrance> {
        let span = self.span().ok_or(Hindrance::NoData)?;
        // A phase is followed for up to half a kelvin beyond its data.
        let coldest = span.low.floor().max(ROOM_HEAT.get());
        let last = span.high.ceil().min(hottest);
        if coldest > last {
            return Err(Hindrance::NoData);
        }
        let end_of_data = Kelvin(span.high.min(hottest));
        let first = self.first_fast_enough(patience_seconds, coldest, last).ok_or(Hindrance::TooSlow(end_of_data))?;
        let mut kelvin = first;
        while kelvin <= last {
            let step = match self.state_at(Kelvin(kelvin)) {
                Some(state) if state.ln_k >= LEAST_EQUILIBRIUM_CONSTANT.ln() => return Ok(Kelvin(kelvin)),
                Some(state) => self.safe_step(&state, kelvin),
                None => f64::INFINITY,
            };
            let stop = (kelvin + step).min(self.next_edge(kelvin));
            kelvin = stop.floor().max(kelvin + 1.0);
        }
        Err(Hindrance::Unfavourable { from: Kelvin(first.min(end_of_data.get())), to: end_of_data })
    }

    fn first_fast_enough(self, patience_seconds: f64, coldest: f64, last: f64) -> Option<f64> {
        let arrhenius = self.reaction.arrhenius();
        let is_fast_enough = |kelvin: f64| arrhenius.rate_constant(Kelvin(kelvin)) >= 1.0 / patience_seconds;
        if !is_fast_enough(last) {
            return None;
        }
        let mut too_cold = coldest - 1.0;
        let mut hot_enough = last;
        while hot_enough - too_cold > 1.0 {
            let middle = too_cold.midpoint(hot_enough).floor();
            if is_fast_enough(middle) {
                hot_enough = middle;
            } else {
                too_cold = middle;
            }
        }
        Some(hot_enough)
    }

    /// In K. The reaction works where ΔG + RT·ln 0.01 is 0 or less, and that falls by ΔS − R·ln 0.01 for each kelvin.
    fn safe_step(self, state: &ReactionState, kelvin: f64) -> f64 {
        let allowance = -GAS_CONSTANT * LEAST_EQUILIBRIUM_CONSTANT.ln();
        let excess = state.dg * JOULES_PER_KILOJOULE - allowance * kelvin;
        let moles: f64 = self.reaction.terms().iter().map(|term| term.coefficient.abs()).sum();
        let steepest_fall = (state.ds + allowance).max(0.0) + DRIFT_OF_ENTROPY * moles;
        // ΔS follows the logarithm of the temperature, so its drift is small only while that is.
        (excess / steepest_fall).min(kelvin / 4.0)
    }

    /// The lowest temperature from `kelvin` on at which a range of some phase of a term starts or ends.
    fn next_edge(self, kelvin: f64) -> f64 {
        let records = self.reaction.terms().iter().flat_map(|term| self.substances.phases(term.substance.id()));
        let edges = records.flat_map(|record| record.shomate().ranges()).flat_map(|range| [range.t_min, range.t_max]);
        edges.filter(|&edge| edge >= kelvin).fold(f64::INFINITY, f64::min)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::chemistry::reaction::{Arrhenius, Reaction, ReactionParts, Term};
    use crate::tests::fixture::STARTER;

    const HOTTEST: f64 = 7000.0;

    fn by_trying_each_kelvin(followed: Followed<'_>, patience_seconds: f64) -> Option<f64> {
        let works = |state: ReactionState| state.ln_k >= 0.01_f64.ln() && state.rate_constant >= 1.0 / patience_seconds;
        (300..=HOTTEST as u32).map(f64::from).find(|&kelvin| followed.state_at(Kelvin(kelvin)).is_some_and(works))
    }

    /// It is fast at any heat, so that ΔG alone decides. A negative `factor` turns it round.
    fn scaled(reaction: &Reaction, factor: f64) -> Reaction {
        let scaled_term = |term: &Term| Term { coefficient: term.coefficient * factor, ..term.clone() };
        let parts = ReactionParts {
            id: 1,
            key: reaction.key().into(),
            name: reaction.name().into(),
            terms: reaction.terms().iter().map(scaled_term).collect(),
            arrhenius: Arrhenius { a: 1.0, ea_kj_per_mol: 0.0 },
            source: None,
            custom: reaction.custom().clone(),
            deprecated: false,
        };
        Reaction::new(parts).unwrap()
    }

    #[test]
    fn the_steps_find_what_trying_each_kelvin_finds() {
        let substances = STARTER.substances().unwrap();
        for authored in STARTER.reactions().unwrap() {
            let variants = [1.0, -1.0, 6.0, -0.25].map(|factor| scaled(authored, factor));
            for reaction in variants.iter().chain([authored]) {
                let followed = Followed { reaction, substances };
                let found = followed.working_temperature(3600.0, HOTTEST).ok().map(Kelvin::get);
                assert_eq!(found, by_trying_each_kelvin(followed, 3600.0), "{}", reaction.equation());
            }
        }
    }

    #[test]
    fn a_reaction_that_never_works_says_why() {
        let substances = STARTER.substances().unwrap();
        let calcination = Followed { reaction: STARTER.reaction("malachite_calcination").unwrap(), substances };
        assert_eq!(calcination.working_temperature(1e-6, HOTTEST), Err(Hindrance::TooSlow(Kelvin(780.0))));
        let unburning = scaled(STARTER.reaction("charcoal_burning").unwrap(), -1.0);
        let hindrance = Followed { reaction: &unburning, substances }.working_temperature(3600.0, 2000.0);
        assert_eq!(hindrance, Err(Hindrance::Unfavourable { from: ROOM_HEAT, to: Kelvin(2000.0) }));
    }
}
