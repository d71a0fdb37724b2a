//! Reads an equation, and finds its smallest whole coefficients in exact arithmetic.

mod charge;
mod error;
mod parse;
mod solve;
mod species;
#[cfg(test)]
mod tests;

pub(crate) use self::error::BalanceError;
pub(crate) use self::parse::{parse_equation, with_minus_before_arrow};
pub(crate) use self::solve::balance;
pub(crate) use self::species::{Species, typeset};
