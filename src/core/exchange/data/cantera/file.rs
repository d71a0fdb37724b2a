//! Finds the species in a Cantera file.

use std::collections::HashSet;

use serde_json::Value as Yaml;

use super::phases::{PHASES, PhaseLists, SPECIES};
use super::units::UnitScope;
use super::yaml::{self, items_of, text_of};
use super::{exported, thermo};
use crate::core::exchange::data::account::PassedOverPart;
use crate::core::exchange::data::error::{CanteraError, SpeciesError};
use crate::core::exchange::data::species::composition::{AtomCount, ChargedFormula};
use crate::core::exchange::data::species::file::{ListedSpecies, Species, SpeciesFile, SpeciesFormat, note_from};

/// Text with at least two of these keys is taken for a Cantera file.
const TELLING_KEYS: [&str; 3] = ["composition", "thermo", SPECIES];

/// `None` if the text is no such file.
pub(in crate::core::exchange::data) fn read(text: &str) -> Result<Option<SpeciesFile>, CanteraError> {
    let telling_key_count = TELLING_KEYS.into_iter().filter(|key| has_key(text, key)).count();
    if telling_key_count < 2 {
        return Ok(None);
    }
    let mut root = yaml::parse(text)?;
    // Entries that were copied out of their section are a bare list.
    if root.is_array() {
        root = serde_json::json!({ SPECIES: root });
    }
    let phases = PhaseLists::read(&root);
    let species = list_species(&root, &phases);

    // YAML that is cut short often still parses. The phases come first, so they show what is missing.
    let defined: HashSet<_> = species.iter().map(|listed| listed.name.as_str()).collect();
    if let Some(name) = phases.named_species().find(|name| !defined.contains(name)) {
        return Err(CanteraError::UndefinedSpecies { name: name.to_owned() });
    }
    if species.is_empty() {
        return Err(CanteraError::NoSpecies { other_files: phases.other_files.into_iter().collect() });
    }
    let passed_over = passed_over(&root, phases);
    Ok(Some(SpeciesFile { format: SpeciesFormat::Cantera, species, passed_over }))
}

fn has_key(text: &str, key: &str) -> bool {
    text.match_indices(key).any(|(start, _)| {
        let after_key = &text[start + key.len()..];
        after_key.trim_start_matches(['"', ' ']).starts_with(':')
    })
}

fn passed_over(root: &Yaml, phases: PhaseLists<'_>) -> Vec<PassedOverPart> {
    let mut parts = Vec::new();
    for file in phases.other_files {
        parts.push(PassedOverPart::SpeciesElsewhere { file });
    }
    let entries = root.as_object().into_iter().flat_map(|sections| sections.values().flat_map(items_of));
    let count = entries.filter(|entry| entry.get("equation").is_some()).count();
    if count > 0 {
        parts.push(PassedOverPart::Reactions { count });
    }
    parts
}

fn list_species(root: &Yaml, phases: &PhaseLists<'_>) -> Vec<ListedSpecies> {
    let Yaml::Object(sections) = root else { return Vec::new() };
    let mut listed = Vec::new();
    for (section, entries) in sections {
        if section == PHASES {
            continue;
        }
        let mut units = UnitScope::default().within(root);
        for (number, entry) in (1..).zip(items_of(entries)) {
            if is_statement_of_units(entry) {
                units = units.within(entry);
                continue;
            }
            // Other sections hold elements and reactions too.
            if section != SPECIES && entry.get("composition").is_none() && entry.get("thermo").is_none() {
                continue;
            }
            let Some(name) = entry.get("name").map(text_of) else {
                let name = format!("entry {number} of {section}");
                listed.push(ListedSpecies { name, data: Err(SpeciesError::NoName) });
                continue;
            };
            let data = read_species(entry, &name, section, phases, units.within(entry));
            listed.push(ListedSpecies { name, data });
        }
    }
    listed
}

/// A list may open with an item that only sets the units of the others.
fn is_statement_of_units(entry: &Yaml) -> bool {
    entry.as_object().is_some_and(|fields| fields.len() == 1 && fields.contains_key("units"))
}

fn read_species(
    entry: &Yaml,
    name: &str,
    section: &str,
    phases: &PhaseLists<'_>,
    units: UnitScope<'_>,
) -> Result<Species, SpeciesError> {
    let listing = phases.listing_of(section, name)?;
    let mut composition = read_composition(&entry["composition"], name)?;
    let (phase, phase_basis) = listing.phase_of(name, &composition);
    let thermo = &entry["thermo"];
    let model = thermo::read_model(thermo)?;
    let pieces = thermo::read_pieces(thermo, model, phase, units.within(thermo))?;
    let note = thermo.get("note").or(entry.get("note")).map(text_of).unwrap_or_default();
    let exported = exported::read(entry, name, phase, &note, &mut composition);
    let note = note_from(&note);
    Ok(Species { name: name.to_owned(), composition, phase, phase_basis, model, note, pieces, exported })
}

fn read_composition(composition: &Yaml, name: &str) -> Result<ChargedFormula, SpeciesError> {
    let mut counts = Vec::new();
    for (symbol, count) in composition.as_object().ok_or(SpeciesError::NoComposition)? {
        counts.push(AtomCount { symbol, count: count.as_f64().ok_or(SpeciesError::BadCount)? });
    }
    ChargedFormula::from_counts(&counts, name)
}
