//! The rule about a gas or a solute that is in the catalog twice.

use rustc_hash::FxHashMap;

use super::phases::has_sound_formula_and_mass;
use crate::core::chemistry::twins::{TwinIndex, TwinRecord};
use crate::core::index::definition::Definition;
use crate::core::index::kind_index::KindIndex;
use crate::core::schema::common::KEY;
use crate::core::schema::diagnostic::Diagnostics;
use crate::core::schema::kind::Kind::Substance;
use crate::core::schema::path::FieldPath;
use crate::core::schema::rule::{RuleInfo, warning};
use crate::core::text::phrase::quoted;

pub(super) static RULES: &[&RuleInfo] = &[&DUPLICATE_SUBSTANCE];

pub(crate) static DUPLICATE_SUBSTANCE: RuleInfo = warning(
    "duplicate-substance",
    "Two gases or dissolved substances are twins: they seem to be one substance entered twice. They have the same \
     elements, charge and phase, and at the lowest temperature that they share they agree within 1 kJ/mol in enthalpy \
     and 1 J/(mol·K) in entropy. Counting both would shift every equilibrium, so the Workshop counts twin gases once. \
     Delete or deprecate one. If they really are different substances, allow this warning on either, and both will \
     count.",
)
.shown_by(
    Substance,
    r#"Substance(id: 900, key: "left", name: "Left", formula: "CHBrClF", phase: Gas, molar_mass: 147.37, source: "Made up",
    shomate: [(t_min: 300, t_max: 400, a: 60, b: 0, c: 0, d: 0, e: 0, f: 0, g: 0, h: 0)]),
Substance(id: 901, key: "right", name: "Right", formula: "CHBrClF", phase: Gas, molar_mass: 147.37, source: "Made up",
    shomate: [(t_min: 300, t_max: 400, a: 60, b: 0, c: 0, d: 0, e: 0, f: 0, g: 0, h: 0)]«¦, allow: ["duplicate-substance"]»),"#,
);

/// Whether a record is declared to be a substance of its own, whatever it agrees with.
pub(crate) fn is_declared_isomer(record: Definition<'_>) -> bool {
    record.silences(&DUPLICATE_SUBSTANCE)
}

/// None for a record whose formula, charge, phase or data has a fault.
pub(crate) fn twin_record(record: Definition<'_>) -> Option<TwinRecord<'_>> {
    let substance = record.entry.as_substance()?;
    if !has_sound_formula_and_mass(&record) {
        return None;
    }
    Some(TwinRecord {
        formula: substance.formula.as_ref()?,
        charge: substance.charge?,
        phase: substance.phase?,
        shomate: substance.shomate.as_ref()?,
    })
}

/// The index of the earliest twin of each live gas and solute that has one, by its own index.
pub(super) type EarlierTwins = FxHashMap<u32, u32>;

pub(super) fn earlier_twins<'a>(substances: impl Iterator<Item = Definition<'a>>) -> EarlierTwins {
    let mut index = TwinIndex::default();
    let mut twins = EarlierTwins::default();
    for definition in substances {
        let mixes = definition.identity.phase.is_some_and(|phase| !phase.is_condensed());
        if !mixes || definition.is_deprecated || is_declared_isomer(definition) {
            continue;
        }
        if let Some(record) = twin_record(definition)
            && let Some(first) = index.add(record, definition.at.index)
        {
            twins.insert(definition.at.index, first);
        }
    }
    twins
}

pub(super) fn check(own: Definition<'_>, substances: &KindIndex, twins: &EarlierTwins, diagnostics: &mut Diagnostics) {
    let Some(&first) = twins.get(&own.at.index) else { return };
    let first = substances.get(first);
    // A record that was pasted twice has its error already.
    if first.identity.id == own.identity.id || first.identity.key == own.identity.key {
        return;
    }
    let Some(record) = twin_record(own) else { return };
    let message = format!(
        "{} is a twin of {}: both are {}{}, and they agree in H and S",
        quoted(own.key()),
        quoted(first.key()),
        record.formula.typeset(record.charge),
        record.phase.tag()
    );
    diagnostics
        .add(&DUPLICATE_SUBSTANCE, FieldPath::of(KEY), message)
        .related(first.at, FieldPath::of(KEY), "its twin is here")
        .help("twins must count as one; delete or deprecate one, or allow this warning for a true isomer");
}
