//! The Shomate equation in the NIST Chemistry WebBook's convention, with t = T / 1000:
//!
//! ```text
//! Cp = A + B·t + C·t² + D·t³ + E/t²                  J/(mol·K)
//! H  = A·t + B·t²/2 + C·t³/3 + D·t⁴/4 − E/t + F      kJ/mol, on the formation scale
//! S  = A·ln t + B·t + C·t²/2 + D·t³/3 − E/(2t²) + G  J/(mol·K)
//! ```

use std::sync::Arc;

use super::bernstein::first_non_positive;
use super::units::{Kelvin, TemperatureRange};

/// The unit of the equations' t, in K.
pub(in crate::core) const KILOKELVIN: f64 = 1000.0;
/// The steps of a plotted curve, which its ranges share.
#[cfg(feature = "gui")]
const CURVE_STEPS: usize = 96;

/// A substance's standard state at one temperature and 1 bar.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct State {
    /// Heat capacity, J/(mol·K).
    pub cp: f64,
    /// Enthalpy on the formation scale, kJ/mol.
    pub h: f64,
    /// H − H₂₉₈, kJ/mol.
    pub h_above_298: f64,
    /// Entropy, J/(mol·K).
    pub s: f64,
    /// Gibbs energy, H − T·S, kJ/mol.
    pub g: f64,
}

impl State {
    pub(crate) fn is_finite(&self) -> bool {
        self.cp.is_finite()
            && self.h.is_finite()
            && self.h_above_298.is_finite()
            && self.s.is_finite()
            && self.g.is_finite()
    }
}

/// The coefficients A to H, and the temperatures between which they hold.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct ShomateRange {
    pub t_min: f64,
    pub t_max: f64,
    pub coefficients: [f64; 8],
}

impl ShomateRange {
    pub fn span(&self) -> TemperatureRange {
        TemperatureRange { low: self.t_min, high: self.t_max }
    }

    /// The equations' value at any temperature. Callers see to the range.
    pub fn evaluate(&self, kelvin: f64) -> State {
        let [a, b, c, d, e, f, g, h_298] = self.coefficients;
        let t = kelvin / KILOKELVIN;
        let cp = a + t * (b + t * (c + t * d)) + e / (t * t);
        let h = t * (a + t * (b / 2.0 + t * (c / 3.0 + t * d / 4.0))) - e / t + f;
        let s = a * t.ln() + t * (b + t * (c / 2.0 + t * d / 3.0)) - e / (2.0 * t * t) + g;
        State { cp, h, h_above_298: h - h_298, s, g: h - t * s }
    }

    /// A temperature in the range at which Cp ≤ 0, if there is one.
    pub fn non_positive_cp_at(&self) -> Option<f64> {
        let [a, b, c, d, e, ..] = self.coefficients;
        // t²·Cp has the sign of Cp, and is a polynomial.
        let quintic = [e, 0.0, a, b, c, d];
        let t = first_non_positive(&quintic, self.t_min / KILOKELVIN, self.t_max / KILOKELVIN)?;
        Some(t * KILOKELVIN)
    }

    fn is_sound(&self) -> bool {
        let is_finite = self.t_max.is_finite() && self.coefficients.iter().all(|value| value.is_finite());
        is_finite && 0.0 < self.t_min && self.t_min < self.t_max
    }
}

/// One or more finite ranges above 0 K, each starting where the one before it ends.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Shomate(Arc<[ShomateRange]>);

impl Shomate {
    pub fn new(ranges: Arc<[ShomateRange]>) -> Option<Self> {
        let all_meet = ranges.array_windows().all(|[earlier, later]| earlier.t_max == later.t_min);
        if ranges.is_empty() || !all_meet || !ranges.iter().all(ShomateRange::is_sound) {
            return None;
        }
        Some(Self(ranges))
    }

    pub fn ranges(&self) -> &[ShomateRange] {
        &self.0
    }

    pub fn span(&self) -> TemperatureRange {
        self.coldest_range().span().hull(self.hottest_range().span())
    }

    pub fn coldest_range(&self) -> &ShomateRange {
        &self.0[0]
    }

    pub fn hottest_range(&self) -> &ShomateRange {
        &self.0[self.0.len() - 1]
    }

    /// The index of the range in force. Where two meet, that is the lower one.
    pub fn range_at(&self, temperature: Kelvin) -> Option<usize> {
        self.0.iter().position(|range| range.span().contains(temperature))
    }
}

impl Shomate {
    /// These ranges, with those of `other` below and above them. Data that do not touch these add nothing.
    pub fn continued_by(&self, other: &Self) -> Self {
        let own = self.span();
        let mut ranges = Vec::new();
        for range in other.ranges().iter().filter(|range| range.t_min < own.low) {
            ranges.push(ShomateRange { t_max: range.t_max.min(own.low), ..*range });
        }
        ranges.extend_from_slice(self.ranges());
        for range in other.ranges().iter().filter(|range| range.t_max > own.high) {
            ranges.push(ShomateRange { t_min: range.t_min.max(own.high), ..*range });
        }
        Self::new(ranges.into()).unwrap_or_else(|| self.clone())
    }
}

#[cfg(feature = "gui")]
impl Shomate {
    /// Both ends of each range.
    pub fn edges(&self) -> impl Iterator<Item = Kelvin> {
        self.0.iter().flat_map(|range| [range.span().low(), range.span().high()])
    }

    /// States along the whole span, for plots. Each edge comes twice, so that a jump shows as one.
    pub fn curve(&self) -> impl Iterator<Item = (Kelvin, State)> {
        let steps_per_range = (CURVE_STEPS / self.0.len()).max(1);
        self.0.iter().flat_map(move |range| {
            let temperatures = range.span().samples(steps_per_range);
            temperatures.map(|temperature| (temperature, range.evaluate(temperature.get())))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn range(t_min: f64, t_max: f64, a: f64, b: f64, c: f64) -> ShomateRange {
        ShomateRange { t_min, t_max, coefficients: [a, b, c, 0.0, 0.0, 0.0, 0.0, 0.0] }
    }

    #[test]
    fn the_lower_range_applies_where_two_meet() {
        let lower = range(300.0, 500.0, 1.0, 0.0, 0.0);
        let upper = range(500.0, 900.0, 2.0, 0.0, 0.0);
        let shomate = Shomate::new([lower, upper].into()).unwrap();
        assert_eq!(shomate.range_at(Kelvin(299.9)), None);
        assert_eq!(shomate.range_at(Kelvin(300.0)), Some(0));
        assert_eq!(shomate.range_at(Kelvin(500.0)), Some(0));
        assert_eq!(shomate.range_at(Kelvin(900.0)), Some(1));
        assert_eq!(shomate.range_at(Kelvin(900.1)), None);
    }

    #[test]
    fn gaps_and_empty_sets_cannot_be_built() {
        assert!(Shomate::new([].into()).is_none());
        let lower = range(300.0, 500.0, 1.0, 0.0, 0.0);
        let upper = range(501.0, 900.0, 2.0, 0.0, 0.0);
        assert!(Shomate::new([lower, upper].into()).is_none());
    }

    #[test]
    fn finds_a_narrow_dip_in_heat_capacity() {
        // Cp = (t − 1.234)² − 0.002² is negative only from 1232 to 1236 K.
        let dip = range(300.0, 3000.0, 1.234 * 1.234 - 4e-6, -2.468, 1.0);
        assert!((1232.0..=1236.0).contains(&dip.non_positive_cp_at().unwrap()));
        let near_miss = range(300.0, 3000.0, 1.234 * 1.234 + 4e-6, -2.468, 1.0);
        assert_eq!(near_miss.non_positive_cp_at(), None);
    }
}
