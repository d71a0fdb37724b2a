//! Fits Shomate coefficients to Cp, S and H together, with as few ranges as the tolerances allow.

use nalgebra::{DMatrix, DVector};

use crate::core::chemistry::shomate::ShomateRange;
use crate::core::text::phrase::significant;

/// The share of each tolerance that a fit may use.
const MARGIN: f64 = 0.9;
/// Which of A to G are fitted. The later, simpler sets serve ranges too short to pin the others down.
const TERM_SETS: [&[usize]; 4] = [&[0, 1, 2, 3, 4, 5, 6], &[0, 1, 2, 3, 5, 6], &[0, 1, 2, 5, 6], &[0, 1, 5, 6]];

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Point {
    pub kelvin: f64,
    pub cp: f64,
    pub s: f64,
    /// On the formation scale.
    pub h: f64,
}

impl Point {
    /// Cp, S, H and G. G is held too, or the errors in H and T·S could add up to a jump between ranges.
    fn values(self) -> [f64; 4] {
        [self.cp, self.s, self.h, self.h - self.kelvin * self.s / 1000.0]
    }

    fn tolerances(self) -> [f64; 4] {
        [(0.02 * self.cp.abs()).max(0.5), 0.1, 0.1, 0.2]
    }

    /// How far `range` is from this point in Cp, S, H and G, as shares of their tolerances.
    pub fn residuals(self, range: &ShomateRange) -> [f64; 4] {
        let fitted = values_of(range, self.kelvin);
        std::array::from_fn(|index| (fitted[index] - self.values()[index]) / self.tolerances()[index])
    }
}

fn values_of(range: &ShomateRange, kelvin: f64) -> [f64; 4] {
    let state = range.evaluate(kelvin);
    [state.cp, state.s, state.h, state.g]
}

fn least_squares(points: &[Point], terms: &[usize], h_298: f64) -> Option<ShomateRange> {
    let range_of =
        |coefficients| ShomateRange { t_min: points[0].kelvin, t_max: points[points.len() - 1].kelvin, coefficients };
    // The equations are linear, so a term's column is the value of a set with that coefficient alone.
    let column = |&term: &usize| {
        let alone = range_of(std::array::from_fn(|index| f64::from(index == term)));
        DVector::from_iterator(
            4 * points.len(),
            points.iter().flat_map(|point| {
                values_of(&alone, point.kelvin)
                    .into_iter()
                    .zip(point.tolerances())
                    .map(|(value, tolerance)| value / tolerance)
            }),
        )
    };
    let columns: Vec<_> = terms.iter().map(column).collect();
    let targets = points.iter().flat_map(|point| {
        point.values().into_iter().zip(point.tolerances()).map(|(value, tolerance)| value / tolerance)
    });
    let matrix = DMatrix::from_columns(&columns.iter().map(DVector::normalize).collect::<Vec<_>>());
    if !matrix.iter().all(|value| value.is_finite()) {
        return None;
    }
    let solution = matrix
        .try_svd(true, true, f64::EPSILON, 500)?
        .solve(&DVector::from_iterator(4 * points.len(), targets), 1e-10)
        .ok()?;
    let mut coefficients = [0.0; 8];
    coefficients[7] = h_298;
    terms
        .iter()
        .zip(&solution)
        .zip(&columns)
        .for_each(|((&term, value), column)| coefficients[term] = value / column.norm());
    Some(range_of(coefficients))
}

fn holds(range: &ShomateRange, points: &[Point]) -> bool {
    let is_close = points.iter().all(|point| point.residuals(range).iter().all(|residual| residual.abs() <= MARGIN));
    is_close && (range.non_positive_cp_at().is_none() || points.iter().any(|point| point.cp <= 0.0))
}

fn one_range(points: &[Point], h_298: f64) -> Option<ShomateRange> {
    let mut sets = TERM_SETS.to_vec();
    match points.len() {
        2 => sets.reverse(),
        3..6 => {}
        _ => sets.truncate(1),
    }
    sets.into_iter().find_map(|terms| least_squares(points, terms, h_298).filter(|range| holds(range, points)))
}

/// The coefficients with as few digits as keep the fit.
fn tidied(range: ShomateRange, points: &[Point]) -> ShomateRange {
    let rounded = |digits| ShomateRange {
        coefficients: range.coefficients.map(|value| if value.abs() < 1e-9 { 0.0 } else { significant(value, digits) }),
        ..range
    };
    let is_faithful = |tidy: &ShomateRange| {
        points
            .iter()
            .all(|point| point.residuals(tidy).iter().zip(point.residuals(&range)).all(|(a, b)| (a - b).abs() < 0.01))
    };
    (8..16).map(rounded).find(is_faithful).unwrap_or(range)
}

/// Fits points that rise in temperature and hold no jump, and adds the ranges and points to `fitted`. It fails with
/// the temperature from which not even two points can be met.
pub(crate) fn fit(
    mut points: &[Point],
    h_298: f64,
    fitted: &mut (Vec<ShomateRange>, Vec<(usize, Point)>),
) -> Result<(), f64> {
    while points.len() > 1 {
        let (mut best, mut too_many, mut count) = (None, points.len() + 1, points.len());
        while count > best.map_or(1, |(_, known)| known) {
            match one_range(&points[..count], h_298) {
                Some(range) => best = Some((range, count)),
                None => too_many = count,
            }
            count = best.map_or(1, |(_, known)| known).midpoint(too_many);
        }
        let (range, count) = best.ok_or(points[0].kelvin)?;
        fitted.1.extend(points[..count].iter().map(|&point| (fitted.0.len(), point)));
        fitted.0.push(tidied(range, &points[..count]));
        points = &points[count - 1..];
    }
    Ok(())
}
