//! What a designer would call each substance of the library. The NASA Glenn database knows most by formula alone.

use std::collections::HashMap;

use super::common_names::{ANIONS, COMMON_NAMES};
use crate::core::chemistry::element::Element;
use crate::core::chemistry::formula::Formula;
use crate::core::chemistry::substance::{Phase, Substance};
use crate::core::exchange::data::species::file::SpeciesFormat;
use crate::core::schema::identity::key_from;
use crate::core::text::phrase::capitalised;

pub(super) struct LibraryName {
    pub name: String,
    pub key: String,
    /// What else it answers to.
    pub aliases: Vec<String>,
}

/// One for each of `substances`, which are the records of each key.
pub(super) fn names_for(substances: &[&[Substance]]) -> Vec<LibraryName> {
    let mut salt_counts: HashMap<String, usize> = HashMap::new();
    for salt in substances.iter().filter_map(|records| salt_name(&records[0])) {
        *salt_counts.entry(salt).or_default() += 1;
    }
    substances.iter().map(|records| name_for(records, &salt_counts)).collect()
}

fn name_for(records: &[Substance], salt_counts: &HashMap<String, usize>) -> LibraryName {
    let first = &records[0];
    let listed = COMMON_NAMES.iter().find(|(own_name, _)| *own_name == first.name());
    let mut aliases: Vec<_> = listed.iter().flat_map(|(_, names)| names.split(", ")).map(str::to_owned).collect();
    aliases.extend(element_name(records));
    let common_name = aliases.first().cloned();
    let salt = salt_name(first);
    aliases.extend(salt.clone());

    let of_nasa = SpeciesFormat::NasaGlenn.citation_opening();
    let is_from_starter = records.iter().any(|record| !record.source().starts_with(of_nasa));
    if is_from_starter {
        // `Lead sulfide (galena)` answers to both of its parts.
        aliases.extend(first.name().trim_end_matches(')').split(" (").map(str::to_owned));
        aliases.push(first.key().replace('_', " "));
        return LibraryName { name: first.name().to_owned(), key: first.key().to_owned(), aliases };
    }
    aliases.push(first.name().to_owned());
    let name = match (common_name, salt) {
        (Some(common_name), _) => capitalised(&common_name),
        (None, Some(salt)) if salt_counts[&salt] == 1 => capitalised(&salt),
        (None, Some(salt)) => format!("{} ({})", capitalised(&salt), first.formula().as_str()),
        (None, None) => first.name().to_owned(),
    };
    LibraryName { key: key_from(&name), name, aliases }
}

/// An element's name goes to its solid or liquid. The gases that have a claim to it are among the common names.
fn element_name(records: &[Substance]) -> Option<String> {
    let [(element, _)] = records[0].formula().atoms() else { return None };
    let is_condensed = records.iter().any(|record| record.phase().is_condensed());
    if is_condensed { Some(element.name().to_owned()) } else { None }
}

/// `nickel sulfide`, for a formula that is one metal and then one anion.
fn salt_name(record: &Substance) -> Option<String> {
    let formula = record.formula();
    let metal = leading_element(formula)?;
    let is_named_like_a_metal = metal.is_metal() || ["B", "Si", "Ge"].contains(&metal.symbol());
    let is_an_isomer = record.name().contains(',');
    if !is_named_like_a_metal || is_an_isomer || record.charge() != 0 || record.phase() == Phase::Aqueous {
        return None;
    }
    let rest = formula.as_str()[metal.symbol().len()..].trim_start_matches(|next: char| next.is_ascii_digit());
    let (_, anion) = ANIONS.iter().find(|(spelling, _)| is_multiple_of(rest, spelling))?;
    Some(format!("{} {anion}", metal.name()))
}

fn leading_element(formula: &Formula) -> Option<Element> {
    let starting_with = |length: usize| Element::from_symbol(formula.as_str().get(..length)?);
    starting_with(2).or_else(|| starting_with(1))
}

/// Whether `text` is some of `anion`: `S` and `S2` for `S`, and `SO4` and `(SO4)3` for `SO4`.
fn is_multiple_of(text: &str, anion: &str) -> bool {
    let without_count = text.trim_end_matches(|last: char| last.is_ascii_digit());
    let is_one_element = Element::from_symbol(anion).is_some();
    text == anion || without_count == format!("({anion})") || (is_one_element && without_count == anion)
}
