//! Newton's method on all the rows that no pure phase holds.
//!
//! With ν a species' shares in those rows and n its moles, the dual's Hessian is the sum of three terms:
//!
//! - Σ n·ν·νᵀ over the gases and the solutes.
//! - p·pᵀ over the moles of water, where p = Σ n·ν over the water and the solutes. The liquor swells as a whole.
//! - v·vᵀ times the liquor's response over the kg of water, taken away, where v = Σ n·ν·z²/2. Each γ follows I.

use super::point::Point;

/// The most that a log activity of the basis changes in one step. Up to here an exponential is close enough to its
/// tangent for the step to climb.
const LONGEST_STEP: f64 = 1.0;
/// A pivot keeps this share of its diagonal entry, so that rounding cannot turn a step downhill.
const LEAST_PIVOT_SHARE: f64 = 1e-13;

struct FreeRow {
    row: usize,
    /// Its entry of p.
    in_liquor: f64,
    /// Its entry of v.
    in_strength: f64,
}

/// It holds the room that a step works in.
#[derive(Default)]
pub(super) struct Newton {
    free: Vec<FreeRow>,
    /// The lower triangle, in a square that is stored row by row.
    hessian: Vec<f64>,
    /// Of each free row: first its surplus, and then the change in its log activity.
    changes: Vec<f64>,
    rises: Vec<f64>,
}

impl Newton {
    /// Takes a step, and another along each pure phase that blocks it. It gives the sum of their wanted lengths.
    pub fn step(&mut self, point: &mut Point<'_>) -> f64 {
        let mut all_lengths = 0.0;
        for _ in 0..point.basis.rows.len() {
            self.find_free_rows(point);
            self.fill_hessian(point);
            solve_in_place(&mut self.hessian, &mut self.changes);
            self.fill_rises(point);
            let length = self.changes.iter().map(|change| change.abs()).fold(0.0, f64::max);
            all_lengths += length;

            let allowed = point.allowed_step(&self.rises, (LONGEST_STEP / length).min(1.0));
            point.advance(&self.rises, allowed.length);
            let Some(phase) = allowed.blocked_by else { break };
            let Some(row) = self.row_that_raised(point, phase) else { break };
            point.admit(row, phase);
            for other in self.free.iter().filter(|other| other.row != row) {
                point.rebase(other.row);
            }
        }
        all_lengths
    }

    fn find_free_rows(&mut self, point: &Point<'_>) {
        self.free.clear();
        self.changes.clear();
        let water = point.vat.water();
        for (row, shares) in point.basis.rows.iter().enumerate() {
            if point.basis.species[row] >= point.vat.mixed_count() {
                continue;
            }
            let balance = point.balance(row);
            if point.is_negligible(&balance) {
                continue;
            }
            let mut free = FreeRow { row, in_liquor: shares[water] * point.moles[water], in_strength: 0.0 };
            for (solute, weight) in point.vat.solutes().zip(point.liquor.weights()) {
                let held = shares[solute] * point.moles[solute];
                free.in_liquor += held;
                free.in_strength += weight * held;
            }
            self.free.push(free);
            self.changes.push(balance.surplus());
        }
    }

    fn fill_hessian(&mut self, point: &Point<'_>) {
        let count = self.free.len();
        self.hessian.clear();
        self.hessian.resize(count * count, 0.0);
        let water_moles = point.moles[point.vat.water()];
        let kilograms = point.water_kilograms();
        let response = point.liquor.response();
        for (down, one) in self.free.iter().enumerate() {
            for (across, other) in self.free[..=down].iter().enumerate() {
                let own_shares = &point.basis.rows[one.row];
                let other_shares = &point.basis.rows[other.row];
                let term = |species: usize| own_shares[species] * other_shares[species] * point.moles[species];
                let ideal: f64 = point.vat.problem.gases().chain(point.vat.solutes()).map(term).sum();
                let swelling = one.in_liquor * (other.in_liquor / water_moles);
                let shielding = response * one.in_strength * (other.in_strength / kilograms);
                self.hessian[down * count + across] = ideal + swelling - shielding;
            }
        }
    }

    fn fill_rises(&mut self, point: &Point<'_>) {
        self.rises.clear();
        self.rises.resize(point.log_activities.len(), 0.0);
        for (free, change) in self.free.iter().zip(&self.changes) {
            for (rise, share) in self.rises.iter_mut().zip(&point.basis.rows[free.row]) {
                *rise += share * change;
            }
        }
    }

    /// The free row whose change did most to raise the activity of `phase`.
    fn row_that_raised(&self, point: &Point<'_>, phase: usize) -> Option<usize> {
        let rise = |position: usize| point.basis.rows[self.free[position].row][phase] * self.changes[position];
        let position = (0..self.free.len()).max_by(|&one, &other| rise(one).total_cmp(&rise(other)))?;
        Some(self.free[position].row)
    }
}

/// Solves a positive definite system by Cholesky's method, which rows of very different sizes do not disturb.
fn solve_in_place(lower: &mut [f64], values: &mut [f64]) {
    let count = values.len();
    for down in 0..count {
        for across in 0..=down {
            let entry = lower[down * count + across];
            let known: f64 = (0..across).map(|inner| lower[down * count + inner] * lower[across * count + inner]).sum();
            lower[down * count + across] = if across == down {
                (entry - known).max(LEAST_PIVOT_SHARE * entry.abs()).sqrt()
            } else {
                (entry - known) / lower[across * count + across]
            };
        }
        let known: f64 = (0..down).map(|inner| lower[down * count + inner] * values[inner]).sum();
        values[down] = (values[down] - known) / lower[down * count + down];
    }
    for down in (0..count).rev() {
        let known: f64 = (down + 1..count).map(|inner| lower[inner * count + down] * values[inner]).sum();
        values[down] = (values[down] - known) / lower[down * count + down];
    }
}
