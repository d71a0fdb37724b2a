//! Elements, formulas, Shomate states and reactions. Nothing here knows how they were authored.

mod atomic_weights;
#[cfg(feature = "authoring")]
pub(crate) mod balance;
mod bernstein;
pub(crate) mod conservation;
pub(crate) mod element;
#[cfg(feature = "gui")]
pub(crate) mod ellingham;
pub(crate) mod equation;
pub(crate) mod formula;
#[cfg(feature = "gui")]
pub(crate) mod half_time;
#[cfg(feature = "authoring")]
pub(crate) mod json;
#[cfg(feature = "gui")]
pub(crate) mod oxide_line;
pub(crate) mod phases;
pub(crate) mod rate_law;
pub(crate) mod reaction;
#[cfg(feature = "authoring")]
mod scan;
pub(crate) mod shomate;
#[cfg(feature = "gui")]
pub(crate) mod stable_phases;
pub(crate) mod substance;
#[cfg(all(test, feature = "authoring"))]
mod tests;
#[cfg(feature = "authoring")]
pub(crate) mod transitions;
pub(crate) mod twins;
pub(crate) mod units;
#[cfg(feature = "authoring")]
pub(crate) mod working;

/// The molar gas constant, J/(mol·K).
pub(crate) const GAS_CONSTANT: f64 = 8.314_462_618;
