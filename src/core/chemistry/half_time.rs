//! A reaction's rate as the time in which it is half done.
//!
//! Far from equilibrium, a run's rate is k × Π (reactant moles ^ order). Take a vessel that starts with the moles ν
//! that the equation names. When a share x is used up, each reactant has ν(1 − x) left, and so
//!
//! ```text
//! dx/dt = k × Π (ν ^ order) × (1 − x) ^ n
//! ```
//!
//! where n is the sum of the orders. The half time is the integral of dt from x = 0 to ½.
//!
//! By fractions that vessel holds N = Σ ν moles and nothing else, and dx/dt is N ^ (1 − n) times as much.

use std::f64::consts::LN_2;

use super::rate_law::{ORDER_TOLERANCE, RateLaw};
use super::reaction::{Arrhenius, Reaction, boltzmann_exponent};
use super::units::Kelvin;
use crate::core::text::phrase::significant;

/// Enough for the time to read as it was typed, and few enough to read well in a file.
const FACTOR_DIGITS: usize = 6;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Reactant {
    /// What the equation uses up. It is above 0.
    pub moles: f64,
    pub order: f64,
}

/// All that decides how fast a reaction goes while nothing holds it back.
#[derive(Debug, Clone)]
pub(crate) struct Pace {
    pub law: RateLaw,
    pub arrhenius: Arrhenius,
    pub reactants: Vec<Reactant>,
}

/// What a change to the charge does to the half time.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ChangeOfPace {
    IsSlower,
    TakesAsLong,
    IsFaster,
}

impl ChangeOfPace {
    /// Where the speed goes as this power of what is added.
    fn at_power(power: f64) -> Self {
        if power > ORDER_TOLERANCE {
            Self::IsFaster
        } else if power < -ORDER_TOLERANCE {
            Self::IsSlower
        } else {
            Self::TakesAsLong
        }
    }
}

impl Pace {
    pub fn of(reaction: &Reaction, law: RateLaw) -> Self {
        let used_up = reaction.terms().iter().filter(|term| term.coefficient < 0.0);
        let reactants = used_up.map(|term| Reactant { moles: -term.coefficient, order: term.order }).collect();
        Self { law, arrhenius: reaction.arrhenius(), reactants }
    }

    fn total_order(&self) -> f64 {
        self.reactants.iter().map(|reactant| reactant.order).sum()
    }

    /// With more of every reactant, in the same ratio.
    pub fn larger_charge(&self) -> ChangeOfPace {
        match self.law {
            RateLaw::Moles => ChangeOfPace::at_power(self.total_order() - 1.0),
            RateLaw::Fractions => ChangeOfPace::TakesAsLong,
        }
    }

    /// With other matter beside the reactants, such as gangue.
    pub fn diluted_charge(&self) -> ChangeOfPace {
        match self.law {
            RateLaw::Moles => ChangeOfPace::TakesAsLong,
            RateLaw::Fractions => ChangeOfPace::at_power(1.0 - self.total_order()),
        }
    }

    /// ln(half time × factor). In logarithms, nothing overflows on the way in the cold.
    fn log_of_time_by_factor(&self, temperature: Kelvin) -> f64 {
        let excess = self.total_order() - 1.0;
        let integral = if excess == 0.0 { LN_2 } else { (excess * LN_2).exp_m1() / excess };
        let log_of_amounts: f64 = self.reactants.iter().map(|reactant| reactant.order * reactant.moles.ln()).sum();
        let basis = self.law.basis(self.reactants.iter().map(|reactant| reactant.moles).sum());
        let exponent = boltzmann_exponent(self.arrhenius.ea_kj_per_mol, temperature);
        integral.ln() - log_of_amounts + excess * basis.ln() - exponent
    }

    /// In seconds. It is infinite where it is too long for an `f64`.
    pub fn half_time(&self, temperature: Kelvin) -> f64 {
        (self.log_of_time_by_factor(temperature) - self.arrhenius.a.ln()).exp()
    }

    /// The pre-exponential factor that gives this half time with the same activation energy, if an `f64` holds it.
    pub fn factor_for(&self, seconds: f64, temperature: Kelvin) -> Option<f64> {
        let exact = (self.log_of_time_by_factor(temperature) - seconds.ln()).exp();
        let factor = significant(exact, FACTOR_DIGITS);
        if factor.is_normal() { Some(factor) } else { None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::fixture::{assert_near, kelvin};

    fn pace_of(reactants: &[Reactant]) -> Pace {
        Pace {
            law: RateLaw::Moles,
            arrhenius: Arrhenius { a: 1e3, ea_kj_per_mol: 110.0 },
            reactants: reactants.to_vec(),
        }
    }

    #[test]
    fn one_mole_at_first_order_has_the_usual_half_life() {
        let pace = pace_of(&[Reactant { moles: 1.0, order: 1.0 }]);
        assert_near(pace.half_time(kelvin(1000.0)), LN_2 / pace.arrhenius.rate_constant(kelvin(1000.0)), 1e-9);
        assert_eq!(pace.larger_charge(), ChangeOfPace::TakesAsLong);
    }

    #[test]
    fn at_second_order_size_matters_by_moles_and_gangue_by_fractions() {
        let by_moles = pace_of(&[Reactant { moles: 1.0, order: 1.0 }; 2]);
        let by_fractions = Pace { law: RateLaw::Fractions, ..by_moles.clone() };
        assert_eq!(by_moles.larger_charge(), ChangeOfPace::IsFaster);
        assert_eq!(by_moles.diluted_charge(), ChangeOfPace::TakesAsLong);
        assert_eq!(by_fractions.larger_charge(), ChangeOfPace::TakesAsLong);
        assert_eq!(by_fractions.diluted_charge(), ChangeOfPace::IsSlower);
    }

    #[test]
    fn the_factor_for_a_time_gives_that_time_back() {
        for order in [0.0, 0.5, 1.0, 2.0] {
            let mut pace = pace_of(&[Reactant { moles: 2.0, order }, Reactant { moles: 0.5, order }]);
            pace.arrhenius.a = pace.factor_for(60.0, kelvin(1173.15)).unwrap();
            assert_near(pace.half_time(kelvin(1173.15)), 60.0, 1e-3);
        }
    }

    #[test]
    fn a_time_that_no_factor_gives_has_none() {
        let pace = pace_of(&[Reactant { moles: 1.0, order: 1.0 }]);
        assert_eq!(pace.factor_for(60.0, kelvin(1.0)), None);
        assert_eq!(pace.factor_for(0.0, kelvin(1000.0)), None);
        assert_eq!(pace.half_time(kelvin(1.0)), f64::INFINITY);
    }
}
