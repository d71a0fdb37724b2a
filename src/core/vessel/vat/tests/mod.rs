//! Vats, against PHREEQC, against the laws, and where they must be refused.

mod laws;
mod records;
mod reference;
mod refusals;

use std::sync::LazyLock;

use super::Vat;
use crate::core::chemistry::substance::Phase;
use crate::core::chemistry::units::Moles;
use crate::core::snapshot::Snapshot;
use crate::core::vessel::charge::Amount;
use crate::core::vessel::error::SolveError;
use crate::core::vessel::schedule::Bar;
use crate::core::vessel::settling::{Equilibrium, Settling};
use crate::tests::fixture::{STARTER, kelvin, starter_with, text_of};

const ROOM: f64 = 298.15;

/// The starter, with the data of its solutes and hydrates carried on past the boiling point.
static HOT: LazyLock<Snapshot> = LazyLock::new(|| {
    starter_with("substances.ron", &text_of(&STARTER, "substances.ron").replace("t_max: 323.15", "t_max: 400"))
});

/// A key stands for the first phase of its substance.
fn charge_of(snapshot: &Snapshot, parts: &[(&str, f64)]) -> Vec<Amount> {
    parts.iter().map(|&(key, moles)| Amount::new(&snapshot.phases(key).unwrap()[0], Moles(moles))).collect()
}

fn solved(snapshot: &Snapshot, charge: &[Amount], at: f64) -> Result<Equilibrium, SolveError> {
    Vat::new(snapshot.substances().unwrap(), charge)?.solve(kelvin(at), Bar::STANDARD)
}

fn at_room_temperature(snapshot: &Snapshot, parts: &[(&str, f64)]) -> Result<Equilibrium, SolveError> {
    solved(snapshot, &charge_of(snapshot, parts), ROOM)
}

fn moles(found: &Equilibrium, key: &str, phase: Phase) -> f64 {
    let is_meant = |amount: &&Amount| amount.substance.key() == key && amount.substance.phase() == phase;
    found.amounts.iter().filter(is_meant).map(|amount| amount.moles.get()).sum()
}

/// The starter with more fields in every phase of one substance.
fn marked(key: &str, fields: &str) -> Snapshot {
    let key_field = format!("key: \"{key}\",");
    let text = text_of(&STARTER, "substances.ron").replace(&key_field, &format!("{key_field} {fields},"));
    starter_with("substances.ron", &text)
}
