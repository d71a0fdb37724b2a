//! Fits Shomate coefficients to Cp, S and H together, with as few ranges as the tolerances allow.
//!
//! One range is a linear least-squares fit, with each value weighted by its tolerance, and is solved by singular
//! value decomposition. Ranges are taken from cold to hot, each as long as bisection finds that it can be.

use nalgebra::{DMatrix, DVector};

use crate::core::chemistry::shomate::{KILOKELVIN, ShomateRange};
use crate::core::chemistry::units::JOULES_PER_KILOJOULE;
use crate::core::text::phrase::significant;

/// How far Cp may be off, as a share of it.
const CP_TOLERANCE: f64 = 0.02;
/// In J/(mol·K).
const LEAST_CP_TOLERANCE: f64 = 0.5;
/// In J/(mol·K).
const S_TOLERANCE: f64 = 0.1;
/// In kJ/mol.
const H_TOLERANCE: f64 = 0.1;
/// In kJ/mol.
const G_TOLERANCE: f64 = 0.2;
/// The share of each tolerance that a fit may use.
const MARGIN: f64 = 0.9;

/// The indices of the coefficients A to G.
const ALL_TERMS: &[usize] = &[0, 1, 2, 3, 4, 5, 6];
/// Which terms are fitted. The later sets do without E, then D, then C, for ranges too short to pin those down.
const TERM_SETS: [&[usize]; 4] = [ALL_TERMS, &[0, 1, 2, 3, 5, 6], &[0, 1, 2, 5, 6], &[0, 1, 5, 6]];
/// From this many points on, every term is pinned down.
const POINTS_FOR_ALL_TERMS: usize = 6;

const MAX_SVD_ITERATIONS: usize = 500;
/// A smaller singular value counts as zero. The columns are of unit length.
const LEAST_SINGULAR_VALUE: f64 = 1e-10;

/// A smaller coefficient is written as zero.
const NEGLIGIBLE_COEFFICIENT: f64 = 1e-9;
const FEWEST_DIGITS: usize = 8;
const MOST_DIGITS: usize = 15;
const CONSTANT_CP_DIGITS: usize = 10;
/// The share of a tolerance by which rounding the coefficients may move a value.
const ROUNDING_MARGIN: f64 = 0.01;

/// The state of a substance at one temperature, as a source gives it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct ThermoPoint {
    pub kelvin: f64,
    /// In J/(mol·K).
    pub cp: f64,
    /// In J/(mol·K).
    pub s: f64,
    /// In kJ/mol, on the formation scale.
    pub h: f64,
}

/// One number for each quantity that a fit must meet. G is among them, or the errors in H and T·S could add up to a
/// jump between ranges.
#[derive(Debug, Clone, Copy)]
pub(crate) struct FitQuantities {
    pub cp: f64,
    pub s: f64,
    pub h: f64,
    pub g: f64,
}

impl FitQuantities {
    const COUNT: usize = 4;

    fn of_range(range: &ShomateRange, kelvin: f64) -> Self {
        let state = range.evaluate(kelvin);
        Self { cp: state.cp, s: state.s, h: state.h, g: state.g }
    }

    fn minus(self, other: Self) -> Self {
        Self { cp: self.cp - other.cp, s: self.s - other.s, h: self.h - other.h, g: self.g - other.g }
    }

    fn to_array(self) -> [f64; Self::COUNT] {
        [self.cp, self.s, self.h, self.g]
    }
}

impl ThermoPoint {
    pub fn on_range(range: &ShomateRange, kelvin: f64) -> Self {
        let state = range.evaluate(kelvin);
        Self { kelvin, cp: state.cp, s: state.s, h: state.h }
    }

    /// The Shomate coefficients that pass through this point with its heat capacity at every temperature.
    pub fn at_constant_heat_capacity(self) -> [f64; 8] {
        let t = self.kelvin / KILOKELVIN;
        let f = self.h - self.cp * t;
        let g = self.s - self.cp * t.ln();
        let [a, f, g] = [self.cp, f, g].map(|value| significant(value, CONSTANT_CP_DIGITS));
        [a, 0.0, 0.0, 0.0, 0.0, f, g, 0.0]
    }

    fn quantities(self) -> FitQuantities {
        let g = self.h - self.kelvin * self.s / JOULES_PER_KILOJOULE;
        FitQuantities { cp: self.cp, s: self.s, h: self.h, g }
    }

    /// Each of `values` as a multiple of its tolerance at this point.
    fn in_tolerances(self, values: FitQuantities) -> FitQuantities {
        let cp_tolerance = (CP_TOLERANCE * self.cp.abs()).max(LEAST_CP_TOLERANCE);
        FitQuantities {
            cp: values.cp / cp_tolerance,
            s: values.s / S_TOLERANCE,
            h: values.h / H_TOLERANCE,
            g: values.g / G_TOLERANCE,
        }
    }

    /// How far `range` is from this point, as shares of the tolerances.
    pub fn residuals(self, range: &ShomateRange) -> FitQuantities {
        let fitted = FitQuantities::of_range(range, self.kelvin);
        self.in_tolerances(fitted.minus(self.quantities()))
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct FittedPoint {
    #[cfg_attr(not(feature = "gui"), expect(dead_code, reason = "only the window plots a fit"))]
    pub point: ThermoPoint,
    /// The index of the range that was fitted to it.
    #[cfg_attr(not(feature = "gui"), expect(dead_code, reason = "only the window plots the residuals"))]
    pub range: usize,
}

/// The temperature from which not even two points can be met.
#[derive(Debug)]
pub(super) struct NoFit {
    pub kelvin: f64,
}

/// The ranges of one phase so far, with the points that they were fitted to.
#[derive(Default)]
pub(super) struct ShomateFit {
    pub ranges: Vec<ShomateRange>,
    pub points: Vec<FittedPoint>,
}

impl ShomateFit {
    /// Adds ranges for points that rise in temperature and hold no jump. `h_298` becomes their coefficient H.
    pub fn extend_over(&mut self, points: &[ThermoPoint], h_298: f64) -> Result<(), NoFit> {
        let mut remaining = points;
        while remaining.len() > 1 {
            let longest = longest_range(remaining, h_298).ok_or(NoFit { kelvin: remaining[0].kelvin })?;
            let covered = &remaining[..longest.point_count];
            for &point in covered {
                self.points.push(FittedPoint { point, range: self.ranges.len() });
            }
            self.ranges.push(with_fewest_digits(longest.range, covered));
            // Neighbouring ranges share the point at which they meet.
            remaining = &remaining[longest.point_count - 1..];
        }
        Ok(())
    }
}

struct LongestRange {
    range: ShomateRange,
    point_count: usize,
}

/// The range that meets the most points from the first one on.
fn longest_range(points: &[ThermoPoint], h_298: f64) -> Option<LongestRange> {
    let mut longest = None;
    let mut most_that_fit = 1;
    let mut fewest_that_fail = points.len() + 1;
    let mut point_count = points.len();
    while point_count > most_that_fit {
        match one_range(&points[..point_count], h_298) {
            Some(range) => {
                longest = Some(LongestRange { range, point_count });
                most_that_fit = point_count;
            }
            None => fewest_that_fail = point_count,
        }
        point_count = most_that_fit.midpoint(fewest_that_fail);
    }
    longest
}

fn one_range(points: &[ThermoPoint], h_298: f64) -> Option<ShomateRange> {
    let term_sets = match points.len() {
        // Two points say nothing of a curve between them, so the simplest set is tried first.
        2 => TERM_SETS.into_iter().rev().collect(),
        3..POINTS_FOR_ALL_TERMS => TERM_SETS.to_vec(),
        _ => vec![ALL_TERMS],
    };
    for terms in term_sets {
        if let Some(range) = least_squares(points, terms, h_298)
            && meets(&range, points)
        {
            return Some(range);
        }
    }
    None
}

fn least_squares(points: &[ThermoPoint], terms: &[usize], h_298: f64) -> Option<ShomateRange> {
    let blank = ShomateRange { t_min: points.first()?.kelvin, t_max: points.last()?.kelvin, coefficients: [0.0; 8] };
    // The equations are linear, so a term's column is the value of a range with that coefficient alone.
    let mut columns = Vec::new();
    for &term in terms {
        let mut alone = blank;
        alone.coefficients[term] = 1.0;
        columns.push(weighted(points, |point| FitQuantities::of_range(&alone, point.kelvin)));
    }
    let unit_columns: Vec<_> = columns.iter().map(DVector::normalize).collect();
    let matrix = DMatrix::from_columns(&unit_columns);
    if !matrix.iter().all(|value| value.is_finite()) {
        return None;
    }
    let targets = weighted(points, ThermoPoint::quantities);
    let decomposition = matrix.try_svd(true, true, f64::EPSILON, MAX_SVD_ITERATIONS)?;
    let solution = decomposition.solve(&targets, LEAST_SINGULAR_VALUE).ok()?;

    let mut range = with_h_298(blank, h_298);
    for (index, &term) in terms.iter().enumerate() {
        range.coefficients[term] = solution[index] / columns[index].norm();
    }
    Some(range)
}

/// `range` with the enthalpy at 298.15 K as its coefficient H, which no equation has.
pub(super) fn with_h_298(range: ShomateRange, h_298: f64) -> ShomateRange {
    let [a, b, c, d, e, f, g, _] = range.coefficients;
    ShomateRange { coefficients: [a, b, c, d, e, f, g, h_298], ..range }
}

/// One row for each quantity at each point, in multiples of its tolerance.
fn weighted(points: &[ThermoPoint], values_at: impl Fn(ThermoPoint) -> FitQuantities) -> DVector<f64> {
    let rows = points.iter().flat_map(|&point| point.in_tolerances(values_at(point)).to_array());
    DVector::from_iterator(FitQuantities::COUNT * points.len(), rows)
}

fn meets(range: &ShomateRange, points: &[ThermoPoint]) -> bool {
    let mut residuals = points.iter().flat_map(|point| point.residuals(range).to_array());
    if !residuals.all(|residual| residual.abs() <= MARGIN) {
        return false;
    }
    // Between the points, Cp may reach zero only if the source's does.
    range.non_positive_cp_at().is_none() || points.iter().any(|point| point.cp <= 0.0)
}

/// The range with its coefficients rounded to as few digits as keep the fit.
fn with_fewest_digits(exact: ShomateRange, points: &[ThermoPoint]) -> ShomateRange {
    for digits in FEWEST_DIGITS..=MOST_DIGITS {
        let round = |value: f64| if value.abs() < NEGLIGIBLE_COEFFICIENT { 0.0 } else { significant(value, digits) };
        let rounded = ShomateRange { coefficients: exact.coefficients.map(round), ..exact };
        let shifts_at = |point: &ThermoPoint| point.residuals(&rounded).minus(point.residuals(&exact)).to_array();
        if points.iter().flat_map(shifts_at).all(|shift| shift.abs() < ROUNDING_MARGIN) {
            return rounded;
        }
    }
    exact
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::tests::fixture::seeded;

    proptest! {
        #![proptest_config(seeded(60))]

        #[test]
        fn a_fit_recovers_the_set_that_made_the_table(
            a in 30.0..200.0,
            [b, c, d, e] in prop::array::uniform4(-1.0..1.0f64),
            f in -2000.0..500.0,
            rows in 3..40,
        ) {
            let coefficients = [a, 3.0 * b, c, 0.2 * d, e, f, 100.0, 0.0];
            let truth = ShomateRange { t_min: 300.0, t_max: 300.0 + 50.0 * f64::from(rows), coefficients };
            let temperatures = truth.span().samples(rows as usize);
            let points: Vec<_> = temperatures.map(|at| ThermoPoint::on_range(&truth, at.get())).collect();

            let mut fit = ShomateFit::default();
            fit.extend_over(&points, 0.0).unwrap();

            prop_assert_eq!(fit.ranges.len(), 1);
            for at in truth.span().samples(97) {
                let got = fit.ranges[0].evaluate(at.get());
                let want = truth.evaluate(at.get());
                prop_assert!((got.cp - want.cp).abs() < 0.02);
                prop_assert!((got.s - want.s).abs() < 0.005);
                prop_assert!((got.h - want.h).abs() < 0.005);
            }
        }
    }
}
