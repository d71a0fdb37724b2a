//! What a hover says of a definition. It reads only that one and the substances that it names, so errors elsewhere do
//! not stand in its way.

use std::num::NonZeroU32;

use super::card::Card;
use crate::core::chemistry::units::{GRAMS_PER_KILOGRAM, Kelvin};
use crate::core::index::definition::Definition;
use crate::core::kinds::Body;
use crate::core::kinds::substance::SubstanceDef;
use crate::core::lab::assay::{AssayRequest, AssayResult, DEFAULT_CAPACITY};
use crate::core::lab::meaning::{Meaning, ReactionEnergies, masses, working_temperature};
use crate::core::matter::assay::SampleId;
use crate::core::matter::composition::{Grade, Role};
use crate::core::schema::common::{CUSTOM, ID, KEY, NAME, NOTES};
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::{capitalised, exact, in_words, listed, rounded};
use crate::core::words;

/// Poor, middling and rich.
const SHOWN_GRADES: [f64; 3] = [0.25, 0.5, 0.75];
/// The significant digits of a mass or an energy.
const DIGITS: usize = 3;
const BLOCKED: &str = "Its figures wait for an error to be mended, in it or in one of its substances.";

pub(super) fn definition_card(snapshot: &Snapshot, definition: Definition<'_>) -> Card {
    let mut card = Card::new(definition.title());
    let id = definition.identity.id.map(|id| format!(" {id}")).unwrap_or_default();
    let state = if definition.is_deprecated { ", deprecated" } else { "" };
    card.say(format!("{}{id} in {}{state}", capitalised(definition.at.kind.name()), definition.file.path));
    match &definition.entry.body {
        Body::Broken => card.say("It has a syntax error."),
        Body::Substance(substance) => describe_substance(snapshot, definition, substance, &mut card),
        Body::Block(block) if block.has_role(Role::PrimaryOre) => describe_ore(snapshot, definition, &mut card),
        Body::Block(block) if !block.composition.is_empty() => describe_rock(snapshot, definition, &mut card),
        Body::Reaction(_) => describe_reaction(snapshot, definition, &mut card),
        _ => card.list(written_fields(snapshot, definition)),
    }
    if let Some(notes) = definition.value().get(NOTES).as_text() {
        card.say(format!("Notes: {notes}"));
    }
    card
}

fn written_fields(snapshot: &Snapshot, definition: Definition<'_>) -> Vec<String> {
    let value = definition.value();
    let mut lines = Vec::new();
    for field in &definition.schema().fields {
        let is_told_elsewhere = field.is_upkeep || [ID, KEY, NAME, CUSTOM].contains(&&*field.name);
        if value.has_written(&field.name) && !is_told_elsewhere {
            let written = words::value(snapshot, field, value.get(&field.name));
            lines.push(format!("{}: {written}", capitalised(&field.label)));
        }
    }
    lines
}

fn describe_substance(snapshot: &Snapshot, definition: Definition<'_>, substance: &SubstanceDef, card: &mut Card) {
    let mut lines = Vec::new();
    if let Some(formula) = &substance.formula {
        lines.push(format!("Formula: {}", formula.typeset(substance.charge.unwrap_or_default())));
    }
    if let Some(molar_mass) = substance.molar_mass {
        lines.push(format!("Molar mass: {} g/mol", exact(molar_mass)));
    }
    lines.extend(phase_and_range(substance).map(|range| format!("Data: {range}")));
    let records = snapshot.definitions(Kind::Substance).first_with_key(definition.key());
    let others = records.filter(|record| record.at != definition.at);
    let other_ranges: Vec<_> = others.filter_map(|record| phase_and_range(record.as_substance()?)).collect();
    if !other_ranges.is_empty() {
        lines.push(format!("Other phases: {}", listed(other_ranges, "and")));
    }
    lines.extend(substance.source.as_ref().map(|source| format!("Source: {source}")));
    card.list(lines);
}

fn phase_and_range(substance: &SubstanceDef) -> Option<String> {
    Some(format!("{} from {}", in_words(substance.phase?.name()), substance.shomate.as_ref()?.span()))
}

pub(super) fn kilograms(mass: f64) -> String {
    format!("{} kg", rounded(mass, DIGITS))
}

fn assay_at_half(snapshot: &Snapshot, definition: Definition<'_>) -> Option<AssayResult> {
    let block = snapshot.block_at(definition.at).ok()?;
    let request = AssayRequest {
        block: definition.key().to_owned(),
        grade: Grade::HALF,
        count: NonZeroU32::MIN,
        capacity: DEFAULT_CAPACITY,
        sample: SampleId(1),
    };
    request.answer_for(&block, &snapshot.instruments().ok()?).ok()
}

/// `13.3 kg of Malachite`, for each component.
fn components(assay: &AssayResult) -> Vec<String> {
    let mut lines = Vec::new();
    for component in &assay.components {
        let mass = kilograms(component.grams / GRAMS_PER_KILOGRAM);
        lines.push(format!("{mass} of {}", component.authored.substance.name()));
    }
    lines
}

fn describe_rock(snapshot: &Snapshot, definition: Definition<'_>, card: &mut Card) {
    let Some(assay) = assay_at_half(snapshot, definition) else { return card.say(BLOCKED) };
    card.say(format!("One block weighs {}:", kilograms(assay.total_kilograms)));
    card.list(components(&assay));
}

fn describe_ore(snapshot: &Snapshot, definition: Definition<'_>, card: &mut Card) {
    let Some(assay) = assay_at_half(snapshot, definition) else { return card.say(BLOCKED) };
    card.say("One block yields:");
    card.list(SHOWN_GRADES.into_iter().filter_map(|grade| yield_at(snapshot, definition, grade)).collect());
    card.say(format!(
        "At grade {} it is {}. The player is told:",
        Grade::HALF.get(),
        listed(components(&assay), "and")
    ));
    card.list(assay.readings.into_iter().map(|reading| reading.narrative).collect());
}

fn yield_at(snapshot: &Snapshot, definition: Definition<'_>, grade: f64) -> Option<String> {
    let masses = masses(snapshot, definition.at, Grade::new(grade).ok()?)?;
    let mut line = format!("At grade {grade}: {} in all", kilograms(masses.kilograms));
    for held in &masses.metals {
        line += &format!(", {} of {}", kilograms(held.kilograms), held.metal.name());
    }
    Some(line)
}

fn describe_reaction(snapshot: &Snapshot, definition: Definition<'_>, card: &mut Card) {
    let Some(Meaning::Reaction { equation, energies }) = Meaning::of(snapshot, definition.at) else { return };
    card.say(equation);
    let Some(ReactionEnergies { states, .. }) = energies else { return card.say(BLOCKED) };
    match working_temperature(snapshot, definition.at) {
        Some(Ok(temperature)) => card.say(format!("Its working temperature is {}.", kelvin(temperature))),
        Some(Err(hindrance)) => card.say(format!("It has no working temperature: {hindrance}.")),
        None => {}
    }
    let mut lines = Vec::new();
    for (temperature, state) in states {
        let enthalpy = rounded(state.dh, DIGITS);
        let gibbs_energy = rounded(state.dg, DIGITS);
        lines.push(format!("At {}: ΔH = {enthalpy} kJ/mol, ΔG = {gibbs_energy} kJ/mol", kelvin(temperature)));
    }
    card.list(lines);
}

fn kelvin(temperature: Kelvin) -> String {
    format!("{:.0} K", temperature.get())
}
