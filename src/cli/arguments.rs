//! Readers for the values that several commands take.

use crate::core::catalog::kind::Kind;
use crate::core::chemistry::substance::Phase;
use crate::core::chemistry::units::{Kelvin, QuantityError};
use crate::core::matter::composition::Grade;
use crate::core::text::literal::MINUS_SIGNS;
use crate::core::text::phrase::listed;

pub(super) fn number(word: &str) -> Result<f64, String> {
    let hint = if word.contains(',') { " (a number takes a full stop, and no comma)" } else { "" };
    let parsed = word.trim().replace(MINUS_SIGNS, "-").parse().ok().filter(|number: &f64| number.is_finite());
    parsed.ok_or_else(|| format!("it is not a finite number{hint}"))
}

pub(super) fn quantity<T>(value: f64, new: fn(f64) -> Result<T, QuantityError>) -> Result<T, String> {
    new(value).map_err(|error| error.to_string())
}

/// Kelvin, or degrees Celsius with a closing `C`.
pub(super) fn temperature(word: &str) -> Result<Kelvin, String> {
    let kelvin = match word.strip_suffix(['C', 'c']) {
        Some(celsius) => number(celsius.trim_end_matches('°'))? + Kelvin::CELSIUS_ZERO,
        None => number(word.trim_end_matches(['K', 'k']))?,
    };
    quantity(kelvin, Kelvin::new)
}

pub(super) fn grade(word: &str) -> Result<Grade, String> {
    let value = word.strip_suffix('%').map_or_else(|| number(word), |percent| Ok(number(percent)? / 100.0))?;
    quantity(value, Grade::new).map_err(|error| format!("{error}; write 0.65 or 65%"))
}

pub(super) fn phase(word: &str) -> Result<Phase, String> {
    Phase::from_name(word).ok_or_else(|| format!("a phase is {}", listed(Phase::ALL, "or").to_lowercase()))
}

pub(super) fn kind(word: &str) -> Result<Kind, String> {
    Kind::from_name(word).ok_or_else(|| format!("a kind is {}", listed(Kind::ALL, "or")))
}
