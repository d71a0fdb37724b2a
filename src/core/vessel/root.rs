//! A root between two bounds, by the Illinois method.
//!
//! It is regula falsi in which an end that is kept twice running has its value halved. A bisection now and then
//! guards it against kinks and jumps.
//!
//! Source, without the bisection: "Illinois Algorithm", <http://mymathlib.com/roots/illinois_algorithm.html>.

/// The steps after which the bracket is given as it stands.
const MOST_STEPS: usize = 60;
/// After this many steps the method is taken to be slow, and one step in `BISECTION_PERIOD` bisects.
const UNGUARDED_STEPS: usize = 5;
const BISECTION_PERIOD: usize = 3;
/// A new point keeps this share of the bracket away from either end, so that the bracket always shrinks.
const END_MARGIN: f64 = 1e-4;

/// A value of the function.
#[derive(Clone, Copy)]
pub(super) struct Probe {
    pub at: f64,
    pub value: f64,
}

/// The function is positive at `low`, and negative at `high`.
#[derive(Clone, Copy)]
pub(super) struct RootBracket {
    pub low: Probe,
    pub high: Probe,
}

pub(super) enum RootFound {
    At(f64),
    Between { low: f64, high: f64 },
}

#[derive(Clone, Copy, PartialEq)]
enum BracketEnd {
    Low,
    High,
}

/// Narrows the bracket until it `is_narrow`, or until a probe `is_root`.
pub(super) fn find_root(
    mut bracket: RootBracket,
    mut function: impl FnMut(f64) -> f64,
    is_narrow: impl Fn(&RootBracket) -> bool,
    is_root: impl Fn(Probe) -> bool,
) -> RootFound {
    let mut last_moved = None;
    for step in 0..MOST_STEPS {
        if is_narrow(&bracket) {
            break;
        }
        let RootBracket { low, high } = bracket;
        let is_bisection_due = step > UNGUARDED_STEPS && step.is_multiple_of(BISECTION_PERIOD);
        let chord_crossing = low.value / (low.value - high.value);
        let share = if is_bisection_due { 0.5 } else { chord_crossing.clamp(END_MARGIN, 1.0 - END_MARGIN) };
        let at = low.at + share * (high.at - low.at);
        let probe = Probe { at, value: function(at) };
        if is_root(probe) {
            return RootFound::At(at);
        }
        if probe.value > 0.0 {
            bracket.low = probe;
            if last_moved == Some(BracketEnd::Low) {
                bracket.high.value *= 0.5;
            }
            last_moved = Some(BracketEnd::Low);
        } else {
            bracket.high = probe;
            if last_moved == Some(BracketEnd::High) {
                bracket.low.value *= 0.5;
            }
            last_moved = Some(BracketEnd::High);
        }
    }
    RootFound::Between { low: bracket.low.at, high: bracket.high.at }
}
