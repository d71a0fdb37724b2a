//! Readers for the values that several commands take.

use crate::core::chemistry::substance::Phase;
use crate::core::chemistry::units::{Kelvin, QuantityError};
use crate::core::matter::composition::Grade;
use crate::core::schema::kind::Kind;
use crate::core::text::literal::MINUS_SIGNS;
use crate::core::text::phrase::listed;

/// Why a word is not the value that its flag takes. Clap prints it after the word and the flag.
#[derive(Debug, thiserror::Error)]
pub(super) enum ArgumentError {
    #[error("it is not a finite number")]
    NotANumber,
    #[error("it is not a finite number (a number takes a full stop, and no comma)")]
    DecimalComma,
    #[error(transparent)]
    Quantity(#[from] QuantityError),
    #[error("{0}; write 0.65 or 65%")]
    Grade(QuantityError),
    #[error("write {form}, as in {example}")]
    Malformed { form: &'static str, example: &'static str },
    #[error("{subject} is {}", listed(.choices, "or"))]
    NotAChoice { subject: &'static str, choices: Vec<String> },
}

pub(super) fn number(word: &str) -> Result<f64, ArgumentError> {
    let with_plain_minus = word.trim().replace(MINUS_SIGNS, "-");
    match with_plain_minus.parse::<f64>() {
        Ok(number) if number.is_finite() => Ok(number),
        _ if word.contains(',') => Err(ArgumentError::DecimalComma),
        _ => Err(ArgumentError::NotANumber),
    }
}

/// Kelvin, or degrees Celsius with a closing `C`.
pub(super) fn temperature(word: &str) -> Result<Kelvin, ArgumentError> {
    let kelvin = match word.strip_suffix(['C', 'c']) {
        Some(celsius) => number(celsius.trim_end_matches('°'))? + Kelvin::CELSIUS_ZERO,
        None => number(word.trim_end_matches(['K', 'k']))?,
    };
    Ok(Kelvin::new(kelvin)?)
}

/// A share of 1, or a percentage with a closing `%`.
pub(super) fn grade(word: &str) -> Result<Grade, ArgumentError> {
    let share = match word.strip_suffix('%') {
        Some(percent) => number(percent)? / 100.0,
        None => number(word)?,
    };
    Grade::new(share).map_err(ArgumentError::Grade)
}

pub(super) fn phase(word: &str) -> Result<Phase, ArgumentError> {
    Phase::from_name(word).ok_or_else(|| {
        let choices = Phase::ALL.map(|phase| phase.name().to_lowercase());
        ArgumentError::NotAChoice { subject: "a phase", choices: choices.into() }
    })
}

pub(super) fn kind(word: &str) -> Result<Kind, ArgumentError> {
    Kind::from_name(word).ok_or_else(|| {
        let choices = Kind::AS_LISTED.map(|kind| kind.name().to_owned());
        ArgumentError::NotAChoice { subject: "a kind", choices: choices.into() }
    })
}
