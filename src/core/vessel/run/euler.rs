//! One step of the backward Euler method, which stays stable however fast a reaction is.
//!
//! Each reaction's extent in the step, in mol, must be the step's length times its rate at the step's end. Those
//! equations are solved by nonlinear Gauss–Seidel: each reaction in turn is corrected with the others held, in sweeps,
//! until the corrections are small. No correction goes past a reactant's end, so no total is ever negative.
//!
//! Source for the method and its stability: "Euler Backward Method", in Wolfram MathWorld,
//! <https://mathworld.wolfram.com/EulerBackwardMethod.html>.

use super::kinetics::Kinetics;
use super::network::NetworkTerm;
use crate::core::vessel::root::{Probe, RootBracket, RootFound, find_root};

/// The sweeps after which a step counts as too long.
const MOST_SWEEPS: usize = 12;
/// A correction is small when it is below this share of its reaction's extent,
const SHARE_OF_EXTENT: f64 = 1e-3;
/// or below this share of the most that there could be of each of its terms,
const SHARE_OF_SCALE: f64 = 1e-11;
/// or, after the sweep numbered `LAST_STRICT_SWEEP`, below this share of what there is of each of them.
const SHARE_OF_TOTAL: f64 = 1e-2;
const LAST_STRICT_SWEEP: usize = 2;

/// The rate drops to 0 where a reactant runs out, so the far end is tried this share of the room short of that.
const SHORT_OF_THE_END: f64 = 1e-12;
/// The first trial is kept as the correction when it falls short by less than this share of itself.
const FIRST_TRIAL_TOLERANCE: f64 = 1e-6;
/// How exact a correction is, as a share of what has reacted or of what is left, whichever is less.
const ROOT_TOLERANCE: f64 = 1e-7;
/// Either of those counts as at least this share of the room, so that the search ends where it is 0.
const LEAST_SHARE_OF_ROOM: f64 = 1e-6;

/// Moves `totals` on by `seconds`. It gives each reaction's extent, or `None` if the step is too long to be solved.
pub(super) fn step(kinetics: &Kinetics<'_>, totals: &mut [f64], seconds: f64) -> Option<Vec<f64>> {
    let network = kinetics.network;
    let mut extents = vec![0.0; network.reactions.len()];
    let mut scratch = totals.to_vec();
    for sweep in 0..MOST_SWEEPS {
        let mut is_settled = true;
        for (reaction, extent) in extents.iter_mut().enumerate() {
            let equation = ExtentEquation { kinetics, reaction, totals, extent: *extent, seconds };
            let correction = equation.solve(&mut scratch);
            if !correction.is_finite() {
                return None;
            }
            network.advance(reaction, totals, correction);
            *extent += correction;

            let terms = &network.reactions[reaction].terms;
            let mut small = (SHARE_OF_EXTENT * *extent).max(SHARE_OF_SCALE * least_extent(terms, &network.scales));
            // Stopping at a correction that is small beside what is there leaves only an error that step doubling
            // sees. One that uses up an intermediate must go on, or the cycle that feeds it would stall unseen.
            if sweep > LAST_STRICT_SWEEP {
                small = small.max(SHARE_OF_TOTAL * least_extent(terms, totals));
            }
            if correction.abs() > small {
                is_settled = false;
            }
        }
        // A lone reaction has no other to disturb it.
        if is_settled || extents.len() == 1 {
            return Some(extents);
        }
    }
    None
}

/// The least extent that makes or uses all the `moles` of one of the terms.
fn least_extent(terms: &[NetworkTerm], moles: &[f64]) -> f64 {
    terms.iter().map(|term| moles[term.substance] / term.coefficient.abs()).fold(f64::INFINITY, f64::min)
}

/// One reaction's equation, with the other reactions held.
struct ExtentEquation<'a> {
    kinetics: &'a Kinetics<'a>,
    reaction: usize,
    totals: &'a [f64],
    /// What the earlier sweeps have found, which `totals` includes.
    extent: f64,
    seconds: f64,
}

impl ExtentEquation<'_> {
    /// The correction that the rate at `totals` asks for.
    fn demand_at(&self, totals: &[f64]) -> f64 {
        self.seconds * self.kinetics.signed_rate(self.reaction, totals) - self.extent
    }

    /// The correction to the extent.
    fn solve(&self, scratch: &mut [f64]) -> f64 {
        let demand = self.demand_at(self.totals);
        let direction = demand.signum();
        let mut room = self.kinetics.network.room(self.reaction, self.totals, direction);
        if direction < 0.0 {
            // A reaction only goes forward, so it can take back no more than it has done in this step.
            room = room.min(self.extent);
        }
        if demand == 0.0 || room == 0.0 {
            return 0.0;
        }
        // What is still asked for after going `distance`. It is positive until the root.
        let mut shortfall = |distance: f64| {
            scratch.copy_from_slice(self.totals);
            self.kinetics.network.advance(self.reaction, scratch, direction * distance);
            direction * self.demand_at(scratch) - distance
        };

        // A rate mostly falls as its reaction goes on, so the root is mostly short of the first demand.
        let far_end = room * (1.0 - SHORT_OF_THE_END);
        let first_trial = demand.abs().min(far_end);
        let mut low = Probe { at: 0.0, value: demand.abs() };
        let mut high = Probe { at: first_trial, value: shortfall(first_trial) };
        if high.value > FIRST_TRIAL_TOLERANCE * first_trial && first_trial < far_end {
            low = high;
            high = Probe { at: far_end, value: shortfall(far_end) };
        }
        if high.value >= 0.0 {
            let distance = if high.at == far_end { room } else { high.at };
            return direction * distance;
        }

        let is_narrow = |bracket: &RootBracket| {
            let reacted = self.extent + bracket.high.at;
            let left = room - bracket.low.at;
            let size = reacted.min(left).max(LEAST_SHARE_OF_ROOM * room);
            bracket.high.at - bracket.low.at <= ROOT_TOLERANCE * size
        };
        let is_root = |probe: Probe| probe.value.abs() <= ROOT_TOLERANCE * probe.at.min(room - probe.at);
        match find_root(RootBracket { low, high }, shortfall, is_narrow, is_root) {
            RootFound::At(distance) => direction * distance,
            // Of the two ends, take the one that is not past equilibrium.
            RootFound::Between { low, .. } if direction > 0.0 => low,
            RootFound::Between { high, .. } => -high,
        }
    }
}
