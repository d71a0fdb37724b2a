//! How a solver ends without a result.

use super::schedule::Bar;
use crate::core::chemistry::element::Element;
use crate::core::chemistry::substance::Substance;
use crate::core::chemistry::units::Kelvin;
use crate::core::text::phrase::rounded;

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub(crate) enum SolveError {
    #[error("the charge is empty")]
    Empty,
    #[error("`{key}` is aqueous, and only a vat can be charged with what is dissolved")]
    Aqueous { key: String },
    #[error("`{key}` is aqueous, and a run cannot hold a solution; use a vat, or dry the liquor at equilibrium first")]
    SoluteInARun { key: String },
    #[error(transparent)]
    Vat(#[from] VatError),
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
        matches!(
            self,
            Self::NoHome { .. }
                | Self::Vat(VatError::NoData { .. } | VatError::BoilsDry { .. } | VatError::WaterTakenUp)
        )
    }
}

/// Why a charge makes no vat.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub(crate) enum VatError {
    #[error(
        "a vat needs a liquid with the formula H2O, and the catalogs have none that is neither deprecated nor inert"
    )]
    NoWaterRecord,
    #[error(
        "a vat needs the hydrogen ion (the formula H, a charge of 1, Aqueous), and the catalogs have none that is \
         neither deprecated nor inert"
    )]
    NoHydrogenIonRecord,
    #[error(
        "a vat needs `{}` ({}), which has no data at {} K: its valid range is {}",
        .record.key(), .record.phase(), .at.get(), .record.valid_range()
    )]
    NoData { record: Substance, at: Kelvin },
    #[error(
        "the charge is not neutral: its ions have {} mol more {} charge than the opposite ions balance",
        rounded(.net_moles.abs(), 4), if *.net_moles > 0.0 { "positive" } else { "negative" }
    )]
    NotNeutral { net_moles: f64 },
    #[error("the vat has no liquid water: add water to the charge")]
    NoWaterCharged,
    #[error("the vat boils dry at {} K and {} bar: all its liquid water evaporates", .at.get(), .pressure.get())]
    BoilsDry { at: Kelvin, pressure: Bar },
    #[error("the vat runs dry: hydrates, reactions or solutes take up all its liquid water, so add more water")]
    WaterTakenUp,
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
