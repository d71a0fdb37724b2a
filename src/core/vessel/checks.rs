//! What the solvers ask of a charge before they start, and of their products before they give them.

use super::charge::Amount;
use super::elements::elements_of;
use super::error::{SolveError, VatError};
use crate::core::chemistry::substance::{Phase, Substance};

/// How far any element's total may drift, as a share of itself.
const CONSERVATION: f64 = 1e-9;
/// The net electric charge that rounding may leave in a liquor, as a share of all its moles.
const CHARGE_ROUNDING: f64 = 1e-12;

pub(super) fn check_not_empty(charge: &[Amount]) -> Result<(), SolveError> {
    if charge.iter().any(Amount::is_present) { Ok(()) } else { Err(SolveError::Empty) }
}

/// The heaviest solute among some amounts.
pub(crate) fn main_solute(amounts: &[Amount]) -> Option<&Substance> {
    let solutes = amounts.iter().filter(|amount| amount.is_present() && amount.substance.phase() == Phase::Aqueous);
    solutes.max_by(|one, other| one.grams().total_cmp(&other.grams())).map(|amount| &amount.substance)
}

pub(super) fn check_neutral(charge: &[Amount]) -> Result<(), VatError> {
    let mut net = 0.0;
    let mut allowed = 0.0;
    for amount in charge {
        let moles = amount.moles.get();
        let electric = moles * f64::from(amount.substance.charge());
        net += electric;
        allowed += CONSERVATION * electric.abs() + CHARGE_ROUNDING * moles;
    }
    if net.abs() <= allowed { Ok(()) } else { Err(VatError::NotNeutral { net_moles: net }) }
}

pub(super) fn check_conserved(charge: &[Amount], products: &[Amount]) -> Result<(), SolveError> {
    let charged = elements_of(charge);
    let produced = elements_of(products);
    if charged.len() != produced.len() {
        return Err(SolveError::NoConvergence);
    }
    for (before, after) in charged.iter().zip(&produced) {
        let drift = (before.moles - after.moles).abs();
        let is_conserved = before.element == after.element && drift <= CONSERVATION * before.moles;
        if !is_conserved {
            return Err(SolveError::NoConvergence);
        }
    }
    Ok(())
}
