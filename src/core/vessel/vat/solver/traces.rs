//! Makes the amounts hold all of each trace element, and no more.
//!
//! A liquor that was poured off several solids is just saturated with them all. Its rows then mix trace elements with
//! abundant ones, and the rounding of the abundant is a large share of a trace. The potentials are right all the same, so
//! the species of such an element are only scaled.

use crate::core::vessel::potentials::problem::Problem;

/// An element that is off by less than this share of itself is left alone.
const EXACT_ENOUGH: f64 = 1e-12;
/// An element that is off by more than this share of all the atoms was not solved, and must fail the last check.
const MOST_ROUNDING: f64 = 1e-10;
/// A species may hold two trace elements, and scaling it for one disturbs the other.
const MOST_PASSES: usize = 50;

pub(super) fn restore_traces(problem: &Problem<'_>, moles: &mut [f64]) {
    let width = problem.column_count();
    let element_rows = &problem.matrix[..problem.matrix.len() - width];
    for _ in 0..MOST_PASSES {
        let mut is_exact = true;
        for (element, counts) in element_rows.chunks(width).enumerate() {
            let total = problem.total(element);
            let held: f64 = counts.iter().zip(&*moles).map(|(count, moles)| count * moles).sum();
            let error = (held - total).abs();
            if error <= EXACT_ENOUGH * total || error > MOST_ROUNDING * problem.all_elements {
                continue;
            }
            is_exact = false;
            for (moles, &count) in moles.iter_mut().zip(counts) {
                if count > 0.0 {
                    *moles *= total / held;
                }
            }
        }
        if is_exact {
            return;
        }
    }
}
