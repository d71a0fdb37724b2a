//! NASA's polynomials of nine coefficients, and their exact conversion from and to Shomate form.
//!
//! The equations are those of McBride, Zehe and Gordon (2002), NASA/TP-2002-211556. They give Cp/R, H/R and S/R.

use super::data::fit::ThermoPoint;
use crate::core::chemistry::GAS_CONSTANT;
use crate::core::chemistry::units::JOULES_PER_KILOJOULE;
use crate::core::text::phrase::significant;

pub(super) const NASA9_WIDTH: usize = 9;
/// Where each Shomate coefficient has its counterpart among the nine.
const PLACES_OF_A_TO_G: [usize; 7] = [2, 3, 4, 5, 0, 7, 8];
/// The most digits of a converted coefficient. NASA's own files have ten.
const CONVERTED_DIGITS: usize = 12;

/// The heat capacity's terms in T⁻² to T⁴, and then the constants of the enthalpy and of the entropy.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Nasa9(pub [f64; NASA9_WIDTH]);

impl Nasa9 {
    /// NASA9 has every term of the Shomate form, in K and in units of R, so nothing is lost.
    pub fn from_shomate(coefficients: [f64; 8]) -> Self {
        let [a, b, c, d, e, f, g, _] = coefficients;
        let enthalpy_constant = f * JOULES_PER_KILOJOULE;
        let entropy_constant = g - a * 1000f64.ln();
        let in_joules = [e * 1e6, 0.0, a, b / 1e3, c / 1e6, d / 1e9, 0.0, enthalpy_constant, entropy_constant];
        Self(in_joules.map(|value| value / GAS_CONSTANT))
    }

    /// `None` if there is a term in T⁻¹ or T⁴, which the Shomate form lacks. The coefficient H is left at zero.
    ///
    /// What [`Self::from_shomate`] made comes back digit for digit, up to twelve digits.
    pub fn to_shomate(self) -> Option<[f64; 8]> {
        let [e, in_inverse_t, a, b, c, d, in_fourth_power, f, g] = self.0.map(|value| value * GAS_CONSTANT);
        if in_inverse_t != 0.0 || in_fourth_power != 0.0 {
            return None;
        }
        let mut shomate = [a, b * 1e3, c * 1e6, d * 1e9, e / 1e6, f / JOULES_PER_KILOJOULE, g + a * 1000f64.ln(), 0.0];
        // A comes first, since G depends on it.
        for (index, own_index) in PLACES_OF_A_TO_G.into_iter().enumerate() {
            shomate[index] = shortest_near(shomate[index], |tried| {
                let mut coefficients = shomate;
                coefficients[index] = tried;
                Self::from_shomate(coefficients).0[own_index] == self.0[own_index]
            });
        }
        Some(shomate)
    }

    pub fn point_at(self, t: f64) -> ThermoPoint {
        let [a, b, c, d, e, f, g, h_0, s_0] = self.0;
        let cp = a / (t * t) + b / t + c + t * (d + t * (e + t * (f + t * g)));
        let h = -a / t + b * t.ln() + t * (c + t * (d / 2.0 + t * (e / 3.0 + t * (f / 4.0 + t * g / 5.0)))) + h_0;
        let s = -a / (2.0 * t * t) - b / t + c * t.ln() + t * (d + t * (e / 2.0 + t * (f / 3.0 + t * g / 4.0))) + s_0;
        let h = GAS_CONSTANT * h / JOULES_PER_KILOJOULE;
        ThermoPoint { kelvin: t, cp: GAS_CONSTANT * cp, s: GAS_CONSTANT * s, h }
    }
}

/// The rounding of `estimate` with the fewest digits that `is_exact`.
fn shortest_near(estimate: f64, is_exact: impl Fn(f64) -> bool) -> f64 {
    if is_exact(0.0) {
        return 0.0;
    }
    let mut roundings = (1..=CONVERTED_DIGITS).map(|digits| significant(estimate, digits));
    roundings.find(|&rounded| is_exact(rounded)).unwrap_or_else(|| significant(estimate, CONVERTED_DIGITS))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::tests::fixture::seeded;

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn a_shomate_set_comes_back_digit_for_digit(millionths in prop::array::uniform7(-999_999_999..999_999_999i64)) {
            let mut coefficients = [0.0; 8];
            for (coefficient, count) in coefficients.iter_mut().zip(millionths) {
                *coefficient = count as f64 / 1e6;
            }
            prop_assert_eq!(Nasa9::from_shomate(coefficients).to_shomate(), Some(coefficients));
        }
    }
}
