//! The Shomate equation in the NIST Chemistry WebBook's convention, with t = T / 1000:
//!
//! ```text
//! Cp = A + B·t + C·t² + D·t³ + E/t²                  J/(mol·K)
//! H  = A·t + B·t²/2 + C·t³/3 + D·t⁴/4 − E/t + F      kJ/mol, on the formation scale
//! S  = A·ln t + B·t + C·t²/2 + D·t³/3 − E/(2t²) + G  J/(mol·K)
//! ```

use std::sync::Arc;

use super::units::{Kelvin, TemperatureRange};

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
        [self.cp, self.h, self.h_above_298, self.s, self.g].iter().all(|value| value.is_finite())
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
        let t = kelvin / 1000.0;
        let h = t * (a + t * (b / 2.0 + t * (c / 3.0 + t * d / 4.0))) - e / t + f;
        let s = a * t.ln() + t * (b + t * (c / 2.0 + t * d / 3.0)) - e / (2.0 * t * t) + g;
        State { cp: a + t * (b + t * (c + t * d)) + e / (t * t), h, h_above_298: h - h_298, s, g: h - t * s }
    }

    /// A temperature in the range at which Cp ≤ 0, if there is one.
    ///
    /// t²·Cp is a quintic, which is positive wherever all its Bernstein coefficients are. Halving the doubtful
    /// intervals finds a narrow dip that sampling would step over.
    pub fn non_positive_cp_at(&self) -> Option<f64> {
        let [a, b, c, d, e, ..] = self.coefficients;
        let quintic = [e, 0.0, a, b, c, d];
        first_non_positive(&quintic, self.t_min / 1000.0, self.t_max / 1000.0, 12).map(|t| t * 1000.0)
    }
}

fn first_non_positive(quintic: &[f64; 6], low: f64, high: f64, halvings: u32) -> Option<f64> {
    const BINOMIALS: [f64; 6] = [1.0, 5.0, 10.0, 10.0, 5.0, 1.0];
    let mut control = *quintic;
    for done in 0..5 {
        for power in (done..5).rev() {
            control[power] += low * control[power + 1];
        }
    }
    let mut scale = 1.0;
    for (value, binomial) in control.iter_mut().zip(BINOMIALS) {
        *value *= scale / binomial;
        scale *= high - low;
    }
    for done in 1..6 {
        for index in (done..6).rev() {
            control[index] += control[index - 1];
        }
    }
    if control[0] <= 0.0 {
        return Some(low);
    }
    if halvings == 0 || !control.iter().any(|&value| value <= 0.0) {
        return (control[5] <= 0.0).then_some(high);
    }
    let middle = low.midpoint(high);
    first_non_positive(quintic, low, middle, halvings - 1)
        .or_else(|| first_non_positive(quintic, middle, high, halvings - 1))
}

/// One or more finite ranges above 0 K, each starting where the one before it ends.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Shomate(Arc<[ShomateRange]>);

impl Shomate {
    pub fn new(ranges: Arc<[ShomateRange]>) -> Option<Self> {
        let is_sound = |range: &ShomateRange| {
            let finite = range.t_max.is_finite() && range.coefficients.iter().all(|value| value.is_finite());
            finite && 0.0 < range.t_min && range.t_min < range.t_max
        };
        let adjoin = ranges.windows(2).all(|pair| pair[0].t_max == pair[1].t_min);
        (!ranges.is_empty() && adjoin && ranges.iter().all(is_sound)).then_some(Self(ranges))
    }

    pub fn ranges(&self) -> &[ShomateRange] {
        &self.0
    }

    pub fn span(&self) -> TemperatureRange {
        self.0[0].span().hull(self.0[self.0.len() - 1].span())
    }

    /// States along the whole span, for plots. Each edge comes twice, so that a jump shows as one.
    pub fn curve(&self) -> impl Iterator<Item = (Kelvin, State)> {
        let steps = (96 / self.0.len()).max(1);
        self.0.iter().flat_map(move |range| range.span().samples(steps).map(|at| (at, range.evaluate(at.get()))))
    }

    /// The index of the range in force. Where two meet, that is the lower one.
    pub fn range_at(&self, temperature: Kelvin) -> Option<usize> {
        self.0.iter().position(|range| range.span().contains(temperature))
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
        let shomate =
            Shomate::new([range(300.0, 500.0, 1.0, 0.0, 0.0), range(500.0, 900.0, 2.0, 0.0, 0.0)].into()).unwrap();
        let found = [299.9, 300.0, 500.0, 900.0, 900.1].map(|kelvin| shomate.range_at(Kelvin(kelvin)));
        assert_eq!(found, [None, Some(0), Some(0), Some(1), None]);
    }

    #[test]
    fn gaps_and_empty_sets_cannot_be_built() {
        assert!(Shomate::new([].into()).is_none());
        assert!(
            Shomate::new([range(300.0, 500.0, 1.0, 0.0, 0.0), range(501.0, 900.0, 2.0, 0.0, 0.0)].into()).is_none()
        );
    }

    #[test]
    fn finds_a_narrow_dip_in_heat_capacity() {
        // Cp = (t − 1.234)² − 0.002² is negative only from 1232 to 1236 K.
        let dip = range(300.0, 3000.0, 1.234 * 1.234 - 4e-6, -2.468, 1.0);
        assert!((1232.0..=1236.0).contains(&dip.non_positive_cp_at().unwrap()));
        assert_eq!(range(300.0, 3000.0, 1.234 * 1.234 + 4e-6, -2.468, 1.0).non_positive_cp_at(), None);
    }
}
