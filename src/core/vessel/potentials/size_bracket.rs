//! Guards the secant method in the search for the size of a mixture: a gas, or the liquor of a vat.
//!
//! The unknown is the log of the size, and the function is an excess that falls as the unknown rises.

/// The bounds on how fast an excess falls. The lower keeps a step finite where the excess is flat.
pub(in crate::core::vessel) const LEAST_SLOPE: f64 = 1e-12;
pub(in crate::core::vessel) const MOST_SLOPE: f64 = 1.0;
/// A step is at most this many times the one before it, plus an allowance, so that a flat stretch is crossed in a few
/// steps and not leapt over.
pub(in crate::core::vessel) const STEP_GROWTH: f64 = 8.0;
/// The guesses after which the solver gives up.
pub(in crate::core::vessel) const MOST_GUESSES: usize = 200;
/// A bracket narrower than this is lost in rounding, so the search ends whatever the excess.
const NARROWEST_BRACKET: f64 = 1e-13;
/// After this many guesses the secant is taken to be slow, and every second guess bisects.
const SECANT_GUESSES: usize = 12;

#[derive(Clone, Copy)]
pub(in crate::core::vessel) struct Guess {
    pub log_size: f64,
    pub excess: f64,
}

/// The logs of the sizes that are known to be too small and too large.
pub(in crate::core::vessel) struct SizeBracket {
    low: f64,
    high: f64,
    guess_count: usize,
}

impl SizeBracket {
    pub const UNBOUNDED: Self = Self { low: f64::NEG_INFINITY, high: f64::INFINITY, guess_count: 0 };

    pub fn is_closed(&self) -> bool {
        self.high - self.low <= NARROWEST_BRACKET
    }

    /// Takes in a guess, and gives the next log size: the secant's, unless that leaves the bracket or is too slow.
    pub fn next_after(&mut self, guess: Guess, by_secant: f64) -> f64 {
        if guess.excess > 0.0 {
            self.low = guess.log_size;
        } else {
            self.high = guess.log_size;
        }
        let is_bracketed = (self.high - self.low).is_finite();
        let leaves_bracket = by_secant <= self.low || by_secant >= self.high;
        let is_bisection_due = self.guess_count > SECANT_GUESSES && self.guess_count.is_multiple_of(2);
        self.guess_count += 1;
        if is_bracketed && (leaves_bracket || is_bisection_due) { self.low.midpoint(self.high) } else { by_secant }
    }
}
