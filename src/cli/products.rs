//! What comes out of a vessel, for people.

use super::output::Output;
use crate::core::chemistry::substance::Substance;
use crate::core::vessel::analysis::{MetalRecovery, recoveries};
use crate::core::vessel::charge::Amount;
use crate::core::vessel::heat::{HeatError, Kilojoules};
use crate::core::vessel::vat::solution::{MOST_TRUSTED_STRENGTH, Solution};

/// Three decimals would show a smaller amount as nothing, so it is given with a power of ten.
const LEAST_IN_DECIMALS: f64 = 1e-3;

pub(super) const REFERENCE_NOTICE: &str = "A reference calculation: the game's own solver may differ.\n";

/// They come before anything that they put in doubt.
pub(super) fn print_doubts(doubts: &[String], out: &mut Output) {
    if !doubts.is_empty() {
        out.capped(doubts.iter().map(|doubt| format!("Doubtful: {doubt}")));
        out.line("");
    }
}

pub(super) fn print_with_recoveries(charge: &[Amount], products: &[Amount], out: &mut Output) {
    out.line(REFERENCE_NOTICE);
    print_table(products, out);
    out.line("");
    out.capped(recoveries(charge, products).iter().map(recovery_line));
}

pub(super) fn print_table(products: &[Amount], out: &mut Output) {
    let rows = products.iter().map(|amount| {
        let record = &amount.substance;
        [record.key().to_owned(), record.symbol(), shown(amount.moles.get()), shown(amount.grams())]
    });
    out.table(2, ["Substance", "Formula", "mol", "g"], rows);
}

pub(super) fn print_solution(solution: Option<Solution>, out: &mut Output) {
    let Some(solution) = solution else { return };
    let strength = shown(solution.ionic_strength);
    let water = shown(solution.water_kilograms);
    out.line(format!("Solution: pH {:.2}, ionic strength {strength} mol/kg, in {water} kg of water", solution.ph));
    if solution.is_indicative() {
        out.line(format!(
            "This is indicative only: the model holds up to an ionic strength of {MOST_TRUSTED_STRENGTH} mol/kg"
        ));
    }
}

pub(super) fn heat_line(duty: &Result<Kilojoules, HeatError>) -> String {
    match duty {
        Ok(heat) if heat.get() < 0.0 => format!("Heat: {} kJ is given off", shown(-heat.get())),
        Ok(heat) => format!("Heat: {} kJ is put in", shown(heat.get())),
        Err(reason) => format!("Heat: not known, since {reason}"),
    }
}

pub(super) fn shown(value: f64) -> String {
    if value == 0.0 || value.abs() >= LEAST_IN_DECIMALS { format!("{value:.3}") } else { format!("{value:.2e}") }
}

fn recovery_line(recovery: &MetalRecovery) -> String {
    let freed = format!("{}: {:.1}% recovered, {:.3} kg", recovery.metal, recovery.percent, recovery.kilograms);
    match recovery.dissolved_percent {
        Some(percent) => format!("{freed}, and {percent:.1}% dissolved"),
        None => freed,
    }
}

pub(super) fn left_out_line(record: &Substance) -> String {
    format!("Left out: {} ({}), which has data from {}", record.key(), record.phase(), record.valid_range())
}
