//! How a solver ends without a result.

use crate::core::chemistry::element::Element;
use crate::core::chemistry::units::Kelvin;

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub(crate) enum SolveError {
    #[error("the charge is empty")]
    Empty,
    #[error("`{key}` is aqueous, and the vessel cannot hold solutions yet")]
    Aqueous { key: String },
    #[error("the records that have data at {} K cannot hold the charge's {left_over}", .at.get())]
    NoHome { left_over: LeftOver, at: Kelvin },
    #[error("the solver did not converge, so there is no result")]
    NoConvergence,
    #[error("the run needs more work than the limit allows; it reached {seconds_reached:.3e} s")]
    TooMuchWork { seconds_reached: f64 },
    #[error("the calculation was cancelled")]
    Cancelled,
}

impl SolveError {
    /// Whether the same charge might have an equilibrium at another temperature.
    pub fn is_of_the_temperature(&self) -> bool {
        matches!(self, Self::NoHome { .. })
    }
}

/// The part of a charge that no products can hold.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum LeftOver {
    Element(Element),
    ElectricCharge,
}

impl std::fmt::Display for LeftOver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Element(element) => write!(f, "{} ({element})", element.name()),
            Self::ElectricCharge => f.write_str("electric charge"),
        }
    }
}
