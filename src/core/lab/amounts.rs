//! The mass of an amount that a definition gives in moles. It needs no bake, so it serves while there are errors.

use crate::core::chemistry::substance::Phase;
use crate::core::chemistry::units::Grams;
use crate::core::schema::common::PHASE;
use crate::core::schema::field::Field;
use crate::core::schema::kind::Kind;
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;

/// A substance's authored molar mass, in g/mol.
pub(crate) fn molar_mass(snapshot: &Snapshot, key: &str, phase: Option<Phase>) -> Option<f64> {
    let substance = snapshot.definitions(Kind::Substance).closest(key, phase)?;
    substance.entry.as_substance()?.molar_mass
}

/// The molar mass of the substance that `row` names beside its `amount`.
pub(crate) fn molar_mass_beside(snapshot: &Snapshot, amount: &Field, row: &Value) -> Option<f64> {
    let substance_field = amount.amount_of.as_deref()?;
    let key = row.get(substance_field).as_text()?;
    let has_phase = row.schema()?.field(substance_field)?.has_phase_beside;
    let phase = if has_phase { row.get(PHASE).as_variant() } else { None };
    molar_mass(snapshot, key, phase)
}

/// What the `amount` in `row` weighs.
pub(crate) fn kilograms(snapshot: &Snapshot, amount: &Field, row: &Value) -> Option<f64> {
    let moles = row.get(&amount.name).as_real()?;
    kilograms_of_moles(moles, molar_mass_beside(snapshot, amount, row)?)
}

/// `molar_mass` is in g/mol.
pub(crate) fn kilograms_of_moles(moles: f64, molar_mass: f64) -> Option<f64> {
    let mass = Grams::new(moles * molar_mass).ok()?;
    Some(mass.kilograms())
}
