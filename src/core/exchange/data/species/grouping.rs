//! Which of a file's species are forms of one substance.

use std::collections::HashMap;

use super::file::Species;
use super::name::SpeciesName;
use crate::core::chemistry::substance::Phase;

/// How many names of one composition a gas is compared with. It keeps a file of endless isomers quick.
const MOST_NAMES_TRIED: usize = 64;

/// Solids and liquids of one composition are one substance, unless their names tell isomers apart. A gas belongs to
/// them if it has their name. Other gases and solutes of that composition are isomers.
///
/// The groups are in the order of the file.
pub(super) fn by_substance<'a>(all_species: &[&'a Species]) -> Vec<Vec<&'a Species>> {
    let mut condensed_forms: HashMap<String, Vec<SpeciesName<'_>>> = HashMap::new();
    for species in all_species.iter().filter(|species| species.phase.is_condensed()) {
        let forms = condensed_forms.entry(species.composition.hash_key()).or_default();
        let name = SpeciesName::parse(&species.name);
        if forms.len() < MOST_NAMES_TRIED && !forms.contains(&name) {
            forms.push(name);
        }
    }

    let mut groups: Vec<Vec<&Species>> = Vec::new();
    let mut places: HashMap<GroupKey<'_>, usize> = HashMap::new();
    for &species in all_species {
        let Some(key) = group_key_of(species, &condensed_forms) else {
            groups.push(vec![species]);
            continue;
        };
        let place = *places.entry(key).or_insert(groups.len());
        match groups.get_mut(place) {
            Some(group) => group.push(species),
            None => groups.push(vec![species]),
        }
    }
    groups
}

/// What the species of one substance have in common.
#[derive(PartialEq, Eq, Hash)]
enum GroupKey<'a> {
    Exported { key: &'a str, composition: String },
    Named { isomer: &'a str, composition: String },
}

/// `None` for a species that stands alone.
fn group_key_of<'a>(
    species: &'a Species,
    condensed_forms: &HashMap<String, Vec<SpeciesName<'a>>>,
) -> Option<GroupKey<'a>> {
    let composition = species.composition.hash_key();
    if let Some(exported) = &species.exported {
        return Some(GroupKey::Exported { key: &exported.key, composition });
    }
    let name = SpeciesName::parse(&species.name);
    if species.phase.is_condensed() {
        return Some(GroupKey::Named { isomer: name.isomer, composition });
    }
    // In a gas such as CH2(S), the tag is a part of the name.
    if species.phase != Phase::Gas || name.phase() != Phase::Gas {
        return None;
    }
    let form = condensed_forms.get(&composition)?.iter().find(|form| is_vapour_of(&name, form))?;
    Some(GroupKey::Named { isomer: form.isomer, composition })
}

/// A fixed width may have cut the isomer's name shorter in the liquid, which has a tag as well.
fn is_vapour_of(gas: &SpeciesName<'_>, condensed: &SpeciesName<'_>) -> bool {
    let is_same_isomer = match condensed.isomer {
        "" => gas.isomer.is_empty(),
        start => gas.isomer.starts_with(start),
    };
    is_same_isomer && gas.stem.eq_ignore_ascii_case(condensed.stem)
}
