//! How a reaction's rate follows from the amounts of its reactants.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

#[cfg(feature = "authoring")]
use crate::core::text::phrase::rounded;

/// Orders such as 0.7, 0.2 and 0.1 do not add up to exactly 1.
#[cfg(feature = "authoring")]
pub(crate) const ORDER_TOLERANCE: f64 = 1e-9;

/// What a rate constant is multiplied by. It is the `kinetics` of `workshop.ron`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, IntoStaticStr, VariantArray, Serialize, Deserialize)]
#[non_exhaustive]
pub enum RateLaw {
    /// The rate is k × Π (reactant moles ^ order), so the share that reacts depends on the size of the charge.
    #[default]
    Moles,
    /// The rate is N × k × Π ((reactant moles / N) ^ order), where N is all the moles that were charged. So k is in
    /// 1/s at any order, and a sample reacts as a furnace load does.
    Fractions,
}

impl RateLaw {
    /// The name as `workshop.ron` spells it.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl RateLaw {
    /// The moles that each reactant's are divided by, and that the rate is multiplied by.
    pub(crate) fn basis(self, moles_charged: f64) -> f64 {
        match self {
            Self::Moles => 1.0,
            Self::Fractions => moles_charged,
        }
    }

    /// The unit of k, for a reaction whose orders add up to `total_order`.
    #[cfg(feature = "authoring")]
    pub(crate) fn unit_of_constant(self, total_order: f64) -> String {
        const POWER_DIGITS: usize = 6;

        let is_of_order = |order: f64| (total_order - order).abs() <= ORDER_TOLERANCE;
        if self == Self::Fractions || is_of_order(1.0) {
            "1/s".to_owned()
        } else if is_of_order(0.0) {
            "mol/s".to_owned()
        } else if is_of_order(2.0) {
            "1/(mol·s)".to_owned()
        } else if total_order < 1.0 {
            format!("mol^{}/s", rounded(1.0 - total_order, POWER_DIGITS))
        } else {
            format!("1/(mol^{}·s)", rounded(total_order - 1.0, POWER_DIGITS))
        }
    }
}

#[cfg(all(test, feature = "authoring"))]
mod tests {
    use super::*;

    #[test]
    fn the_unit_of_k_follows_the_order_only_by_moles() {
        let orders = [0.0, 0.5, 0.7 + 0.2 + 0.1, 2.0, 2.5];
        let by_moles = orders.map(|order| RateLaw::Moles.unit_of_constant(order));
        assert_eq!(by_moles, ["mol/s", "mol^0.5/s", "1/s", "1/(mol·s)", "1/(mol^1.5·s)"]);
        assert_eq!(orders.map(|order| RateLaw::Fractions.unit_of_constant(order)), ["1/s"; 5]);
    }
}
