//! Finds how much gas and how much liquid water there is. For each guess at the water, the gas is found anew.
//!
//! A mixture's excess is the log of its size over the size that was assumed. G is convex in the two sizes, so an excess
//! falls as its guess rises, and a bracket holds. The assumed size over the found one is close to linear in the assumed
//! size, so the secant is drawn through that.

use super::ascent::Ascent;
use super::point::Point;
use crate::core::vessel::potentials::problem::{NEGLIGIBLE, Unsolved};
use crate::core::vessel::potentials::size_bracket::{
    Guess, LEAST_SLOPE, MOST_GUESSES, MOST_SLOPE, STEP_GROWTH, SizeBracket,
};

/// The first guess at the gas, as a share of the first guess at the water.
const FIRST_GAS_SHARE: f64 = 1e-3;
/// A vat is dry with less liquid water than this share of what its hydrogen and oxygen could make.
const LEAST_WATER_SHARE: f64 = 1e-9;
/// How many times the moles of atoms a guess may be. Only the loan makes so much.
const HEADROOM: f64 = 150.0;
/// The excess that counts as none.
const EXCESS_TOLERANCE: f64 = 1e-10;
/// What a step may exceed its allowed growth by, in the log of the size.
const STEP_ALLOWANCE: f64 = 4.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Found {
    Size,
    Nothing,
    NoBound,
}

pub(super) struct Sizes {
    pub gas: Found,
    pub liquor: Found,
}

/// It leaves `point` settled at the sizes that it finds.
pub(super) fn find_sizes(point: &mut Point<'_>) -> Result<Sizes, Unsolved> {
    let vat = point.vat;
    let problem = vat.problem;
    let most_water = (problem.total(vat.hydrogen_row) / 2.0).min(problem.total(vat.oxygen_row));
    let most = HEADROOM * (problem.all_elements + vat.inert_gas);
    let mut water_search = Search::new(most_water, LEAST_WATER_SHARE * most_water, most);
    let first_gas = FIRST_GAS_SHARE * most_water + vat.inert_gas;
    let mut gas_search = Search::new(first_gas, NEGLIGIBLE * problem.rarest_element, most);

    let mut ascent = Ascent::default();
    let mut gas = Found::Nothing;
    let liquor = water_search.run(|water_size| {
        point.water_size = water_size;
        gas = gas_search.run(|gas_size| {
            point.gas_size = gas_size;
            ascent.settle(point)?;
            Ok(point.gas_excess())
        })?;
        // Steam without bound means that the water boils, however little is assumed.
        Ok(if gas == Found::NoBound { 0.0 } else { point.water_excess })
    })?;
    Ok(Sizes { gas, liquor })
}

/// It starts each run where the last one ended.
struct Search {
    log_size: f64,
    slope: f64,
    log_least: f64,
    log_most: f64,
}

impl Search {
    fn new(first: f64, least: f64, most: f64) -> Self {
        Self { log_size: first.ln(), slope: MOST_SLOPE, log_least: least.ln(), log_most: most.ln() }
    }

    fn run(&mut self, mut excess_at: impl FnMut(f64) -> Result<f64, Unsolved>) -> Result<Found, Unsolved> {
        let mut bracket = SizeBracket::UNBOUNDED;
        let mut previous = None;
        for _ in 0..MOST_GUESSES {
            let guess = Guess { log_size: self.log_size, excess: excess_at(self.log_size.exp())? };
            if guess.excess < 0.0 && guess.log_size <= self.log_least {
                return Ok(Found::Nothing);
            }
            if guess.excess.abs() <= EXCESS_TOLERANCE || bracket.is_closed() {
                return Ok(Found::Size);
            }
            if guess.excess > 0.0 && guess.log_size >= self.log_most {
                return Ok(Found::NoBound);
            }
            let by_secant = (guess.log_size + self.secant_step(guess, previous)).clamp(self.log_least, self.log_most);
            self.log_size = bracket.next_after(guess, by_secant);
            previous = Some(guess);
        }
        Err(Unsolved::NoConvergence)
    }

    /// The change in the log of the size.
    fn secant_step(&mut self, guess: Guess, previous: Option<Guess>) -> f64 {
        let mut reach = STEP_ALLOWANCE;
        if let Some(previous) = previous {
            let back = previous.log_size - guess.log_size;
            let slope = (guess.excess - previous.excess).exp_m1() / back.exp_m1();
            self.slope = slope.clamp(LEAST_SLOPE, MOST_SLOPE);
            reach += STEP_GROWTH * back.abs();
        }
        let growth = guess.excess.exp_m1() / self.slope;
        if growth <= -1.0 { -reach } else { growth.ln_1p().clamp(-reach, reach) }
    }
}
