//! The enthalpy of what goes into a vessel and of what comes out, and so the heat that it takes.

use super::charge::Amount;
use crate::core::chemistry::phases::bridged_state;
use crate::core::chemistry::substance::{Substance, SubstanceTable};
use crate::core::chemistry::units::{Kelvin, quantity};

/// A record with no data is passed over below this share of all the moles. A run leaves such traces of what it has
/// used up.
const TRACE: f64 = 1e-7;

quantity!(
    /// An enthalpy, or an amount of heat. Heat that is given off is negative.
    Kilojoules, "a heat", "a finite number of kJ", |_| true
);

impl Kilojoules {
    /// No heat.
    pub const ZERO: Self = Self(0.0);

    pub(crate) fn plus(self, other: Self) -> Result<Self, HeatError> {
        Self::new(self.0 + other.0).map_err(|_| HeatError::Overflow)
    }
}

/// A part of a charge, and the temperature that it comes in at.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Inflow {
    pub amount: Amount,
    pub inlet: Kelvin,
}

impl Inflow {
    pub fn all_at(amounts: &[Amount], inlet: Kelvin) -> Vec<Self> {
        amounts.iter().map(|amount| Self { amount: amount.clone(), inlet }).collect()
    }
}

/// Why there is no heat figure.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub(crate) enum HeatError {
    #[error(
        "`{}` ({}) has no data at {} K: its valid range is {}",
        .record.key(), .record.phase(), .at.get(), .record.valid_range()
    )]
    NoData { record: Substance, at: Kelvin },
    #[error("the heat is too large to calculate with")]
    Overflow,
}

/// The sum of n·H, each part at its own inlet temperature.
pub(crate) fn enthalpy_in(table: &SubstanceTable, inflows: &[Inflow]) -> Result<Kilojoules, HeatError> {
    enthalpy_of(table, inflows.iter().map(|inflow| (&inflow.amount, inflow.inlet)))
}

pub(crate) fn enthalpy_at(table: &SubstanceTable, amounts: &[Amount], at: Kelvin) -> Result<Kilojoules, HeatError> {
    enthalpy_of(table, amounts.iter().map(|amount| (amount, at)))
}

/// The heat that must be put in to turn `inflows` into `products` at this temperature.
pub(crate) fn duty(
    table: &SubstanceTable,
    inflows: &[Inflow],
    products: &[Amount],
    at: Kelvin,
) -> Result<Kilojoules, HeatError> {
    let before = enthalpy_in(table, inflows)?;
    let after = enthalpy_at(table, products, at)?;
    after.plus(Kilojoules(-before.get()))
}

fn enthalpy_of<'a>(
    table: &SubstanceTable,
    parts: impl Iterator<Item = (&'a Amount, Kelvin)> + Clone,
) -> Result<Kilojoules, HeatError> {
    let all_moles: f64 = parts.clone().map(|(amount, _)| amount.moles.get()).sum();
    let mut kilojoules = 0.0;
    for (amount, at) in parts {
        let record = &amount.substance;
        match bridged_state(record, table.phases(record.id()), at) {
            Some(state) => kilojoules += amount.moles.get() * state.h,
            None if amount.moles.get() <= TRACE * all_moles => {}
            None => return Err(HeatError::NoData { record: record.clone(), at }),
        }
    }
    Kilojoules::new(kilojoules).map_err(|_| HeatError::Overflow)
}
