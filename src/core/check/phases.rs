//! Rules about the records of one substance, which share an id and a key.

use super::duplicates::{Rivals, report_id, report_key};
use crate::core::index::definition::Definition;
use crate::core::index::entry::Entry;
use crate::core::kinds::substance::{CHARGE, FORMULA, MOLAR_MASS};
use crate::core::schema::common::{ID, KEY, PHASE};
use crate::core::schema::diagnostic::Diagnostics;
use crate::core::schema::kind::Kind::Substance;
use crate::core::schema::path::FieldPath;
use crate::core::schema::rule::{RuleInfo, error};
use crate::core::text::phrase::{exact, quoted};

pub(super) static RULES: &[&RuleInfo] = &[&DUPLICATE_PHASE, &PHASES_DISAGREE];

static DUPLICATE_PHASE: RuleInfo = error(
    "duplicate-phase",
    "The substance has two records for the same phase, and only one can apply. Delete one, or correct its phase. If \
     they are two crystal forms, make them two temperature ranges of one record, or two separate substances.",
)
.shown_by(Substance, r#"Substance(id: 900, key: "demo", name: "Demo", formula: "Ar", phase: Solid, molar_mass: 39.95, source: "Made up",
    shomate: [(t_min: 50, t_max: 80, a: 30, b: 0, c: 0, d: 0, e: 0, f: 0, g: 0, h: 0)]),
Substance(id: 900, key: "demo", name: "Demo", formula: "Ar", phase: «Solid¦Liquid», molar_mass: 39.95, source: "Made up",
    shomate: [(t_min: 80, t_max: 90, a: 40, b: 0, c: 0, d: 0, e: 0, f: 0, g: 0, h: 0)]),"#);

static PHASES_DISAGREE: RuleInfo = error(
    "phases-disagree",
    "The phases of this substance differ in their key, formula, electric charge or molar mass. Melting or boiling \
     would then change what it is, or what it weighs. Give all its phases the same value.",
)
.shown_by(
    Substance,
    r#"Substance(id: 900, key: "demo", name: "Demo", formula: "Ar", phase: Solid, molar_mass: 39.95, source: "Made up",
    shomate: [(t_min: 50, t_max: 80, a: 30, b: 0, c: 0, d: 0, e: 0, f: 0, g: 0, h: 0)]),
Substance(id: 900, key: "demo", name: "Demo", formula: "Ar", phase: Liquid, molar_mass: «40¦39.95», source: "Made up",
    shomate: [(t_min: 80, t_max: 90, a: 40, b: 0, c: 0, d: 0, e: 0, f: 0, g: 0, h: 0)]),"#,
);

pub(super) fn check(own: Definition<'_>, rivals: &Rivals<'_>, diagnostics: &mut Diagnostics) {
    let has_own_key = |other: &Definition<'_>| other.identity.key == own.identity.key;
    let siblings: Vec<_> = rivals.with_id.iter().copied().filter(has_own_key).collect();
    if siblings.is_empty() {
        check_strangers(own, rivals, diagnostics);
        return;
    }
    if let Some(phase) = own.identity.phase
        && let Some(first) = siblings.iter().find(|other| other.identity.phase == Some(phase))
    {
        let message = format!("{} has two {phase} records", quoted(own.key()));
        let diagnostic = diagnostics.add(&DUPLICATE_PHASE, FieldPath::of(PHASE), message);
        diagnostic.related(first.at, FieldPath::of(PHASE), "the first is here");
        return;
    }
    // With another formula the other differences follow, and are no faults of their own.
    if let Some(other) = first_opponent(own, &siblings, agree_on_formula) {
        report_disagreement(FORMULA, own, other, diagnostics);
        return;
    }
    if let Some(other) = first_opponent(own, &siblings, agree_on_charge) {
        report_disagreement(CHARGE, own, other, diagnostics);
    }
    if let Some(other) = first_opponent(own, &siblings, agree_on_molar_mass) {
        report_disagreement(MOLAR_MASS, own, other, diagnostics);
    }
    for field in &own.schema().fields {
        if field.is_shared_by_phases && !COMPARED_ABOVE.contains(&&*field.name) {
            check_shared_field(&field.name, own, &siblings, diagnostics);
        }
    }
}

/// These are compared without parsing the records again, and some only where the others are sound.
const COMPARED_ABOVE: [&str; 5] = [ID, KEY, FORMULA, CHARGE, MOLAR_MASS];

fn check_shared_field(field: &str, own: Definition<'_>, siblings: &[Definition<'_>], diagnostics: &mut Diagnostics) {
    let agree = |own: Definition<'_>, other: Definition<'_>| {
        if other.is_broken() || own.has_error_at(field) || other.has_error_at(field) {
            return None;
        }
        Some(own.value().get(field) == other.value().get(field))
    };
    if let Some(other) = first_opponent(own, siblings, agree) {
        report_disagreement(field, own, other, diagnostics);
    }
}

/// Compares a record with those that share only its id, or only its key. The id and key of a broken record are
/// guesses, since the slip may have cut one of them short.
fn check_strangers(own: Definition<'_>, rivals: &Rivals<'_>, diagnostics: &mut Diagnostics) {
    let has_sound_key =
        |record: &Definition<'_>| record.identity.key.is_some() && !record.has_error_at(KEY) && !record.is_broken();
    if has_sound_key(&own)
        && let Some(other) = rivals.with_id.iter().copied().find(has_sound_key)
    {
        let is_other_phase = other.identity.phase != own.identity.phase && agree_on_formula(own, other) == Some(true);
        if is_other_phase {
            report_disagreement(KEY, own, other, diagnostics);
        } else {
            report_id(own, other, diagnostics);
        }
    }
    let has_sound_id = |record: &Definition<'_>| record.identity.id.is_some() && !record.is_broken();
    if has_sound_id(&own)
        && let Some(other) = rivals.with_key.iter().copied().find(has_sound_id)
    {
        report_key(own, other, diagnostics);
    }
}

/// Agreeing with any earlier phase is enough, so that one slip among three phases makes one issue.
///
/// `agree` gives `None` where one of the two records has an issue about the field already.
fn first_opponent<'a>(
    own: Definition<'_>,
    siblings: &[Definition<'a>],
    agree: impl Fn(Definition<'_>, Definition<'_>) -> Option<bool>,
) -> Option<Definition<'a>> {
    if siblings.iter().any(|&other| agree(own, other) == Some(true)) {
        return None;
    }
    siblings.iter().copied().find(|&other| agree(own, other) == Some(false))
}

/// Where the formula and the molar mass do not fit each other, either may be the mistyped one.
pub(super) fn has_sound_formula_and_mass(record: &Entry) -> bool {
    !record.has_error_at(FORMULA) && !record.has_error_at(MOLAR_MASS)
}

fn agree_on_formula(own: Definition<'_>, other: Definition<'_>) -> Option<bool> {
    if !has_sound_formula_and_mass(&own) || !has_sound_formula_and_mass(&other) {
        return None;
    }
    let own_formula = own.as_substance()?.formula.as_ref()?;
    let other_formula = other.as_substance()?.formula.as_ref()?;
    Some(own_formula.has_atoms_of(other_formula))
}

fn agree_on_charge(own: Definition<'_>, other: Definition<'_>) -> Option<bool> {
    Some(own.as_substance()?.charge? == other.as_substance()?.charge?)
}

fn agree_on_molar_mass(own: Definition<'_>, other: Definition<'_>) -> Option<bool> {
    if !has_sound_formula_and_mass(&own) || !has_sound_formula_and_mass(&other) {
        return None;
    }
    Some(own.as_substance()?.molar_mass? == other.as_substance()?.molar_mass?)
}

fn report_disagreement(field: &str, own: Definition<'_>, other: Definition<'_>, diagnostics: &mut Diagnostics) {
    let message = format!(
        "the phases of {} differ in `{field}`: {}, and {}",
        quoted(other.key()),
        what_it_has(own, field),
        what_it_has(other, field)
    );
    diagnostics
        .add(&PHASES_DISAGREE, FieldPath::of(field), message)
        .related(other.at, FieldPath::of(field), "the other phase is here")
        .offer(other.value().get(field).clone());
}

/// `the Solid record has 39.95`.
fn what_it_has(record: Definition<'_>, field: &str) -> String {
    let phase = record.identity.phase.map_or("other", |phase| phase.name());
    let definition = record.value();
    let value = definition.get(field);
    let shown = match value.as_real() {
        Some(number) => exact(number),
        None => quoted(&value.to_plain()),
    };
    format!("the {phase} record has {shown}")
}

#[cfg(all(test, feature = "authoring"))]
mod tests {
    use super::*;
    use crate::tests::fixture::planted;

    #[test]
    fn any_field_can_be_shared_by_the_phases() {
        let snapshot = planted("substances.ron", r#"key: "copper","#, r#"key: "copper", notes: "Red","#);
        let records: Vec<_> = snapshot.definitions(Substance).with_key("copper").collect();
        let messages_about = |field: &str| {
            let mut diagnostics = Diagnostics::default();
            check_shared_field(field, records[1], &records[..1], &mut diagnostics);
            diagnostics.list.iter().map(|diagnostic| diagnostic.message.to_string()).collect::<Vec<_>>()
        };
        assert_eq!(messages_about("allow"), [""; 0]);
        assert!(messages_about("notes")[0].starts_with("the phases of `copper` differ in `notes`"));
    }
}
