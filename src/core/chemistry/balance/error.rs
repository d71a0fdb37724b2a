//! Why an equation cannot be read or balanced.

use crate::core::chemistry::formula::FormulaError;

/// The most species in an equation. It bounds the work of the elimination.
pub(super) const MAX_SPECIES: usize = 32;

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub(crate) enum BalanceError {
    #[error("an equation has one arrow, `->`, `→` or `=`, with species on both sides and `+` between them")]
    Shape,
    #[error("the equation has more than {MAX_SPECIES} species, which is the limit")]
    TooLong,
    #[error("`{written}` is not a formula: {error}{}", suggestion(.meant.as_deref()))]
    Formula { written: String, error: FormulaError, meant: Option<String> },
    #[error(
        "the charge of `{0}` is unclear: write its size after the sign, as in `Cu+2`, `SO4-2` or `I3-1`, or all of it \
         after `^`, as in `Cu^2+`"
    )]
    Charge(String),
    #[error("`-->` could be an arrow, or a charge and an arrow: for a charge, leave a space, as in `Cl- ->`")]
    MinusOrArrow,
    #[error("there is no solution: {0} is on one side only")]
    OneSided(&'static str),
    #[error("there is no solution: no coefficients conserve every element and the charge")]
    NoSolution,
    #[error("there is no solution unless `{0}` is left out or changes sides")]
    Misplaced(String),
    #[error("there is more than one solution: this is {0} independent reactions in one, so leave a species out")]
    Several(usize),
    #[error("the coefficients are too large to write")]
    TooLarge,
}

fn suggestion(meant: Option<&str>) -> String {
    match meant {
        Some(formula) => format!("; did you mean `{formula}`?"),
        None => String::new(),
    }
}
