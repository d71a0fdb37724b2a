//! What the phases of a Cantera file say of the species that they list.

use std::collections::{BTreeSet, HashMap};

use serde_json::Value as Yaml;

use super::yaml::{items_of, text_of};
use crate::core::chemistry::substance::Phase;
use crate::core::exchange::data::candidate::PhaseBasis;
use crate::core::exchange::data::error::SpeciesError;
use crate::core::exchange::data::species::composition::{ChargedFormula, is_water};
use crate::core::exchange::data::species::name::SpeciesName;

/// The section that a phase's species are in, unless it names another.
pub(super) const SPECIES: &str = "species";
pub(super) const PHASES: &str = "phases";
/// A condensed phase with one of these words in its name is a liquid.
const LIQUID_WORDS: [&str; 4] = ["liquid", "liq", "melt", "molten"];

/// What kind of phase lists a species.
#[derive(Debug, Clone, Copy)]
pub(super) enum Listing {
    Unlisted,
    Gas,
    Electrolyte,
    /// A liquid, unless the species' name says otherwise.
    Liquid,
    /// A solid, unless the species' name says otherwise.
    Condensed,
}

impl Listing {
    /// The models' names are those of Cantera's `ThermoFactory`, in this and earlier versions.
    fn of(phase: &Yaml) -> Result<Self, SpeciesError> {
        let model = phase["thermo"].as_str().unwrap_or_default();
        match model {
            // A real fluid's species have the data of the ideal gas, which its equation of state then corrects.
            "ideal-gas" | "ideal-gas-VPSS" | "plasma" | "Redlich-Kwong" | "Peng-Robinson" | "pure-fluid" => {
                Ok(Self::Gas)
            }
            "Debye-Huckel" | "HMW-electrolyte" | "ideal-molal-solution" => Ok(Self::Electrolyte),
            "fixed-stoichiometry"
            | "ideal-condensed"
            | "ideal-solution-VPSS"
            | "binary-solution-tabulated"
            | "Margules"
            | "Redlich-Kister"
            | "constant-density"
            | "lattice"
            | "compound-lattice"
            | "electron-cloud" => Ok(if is_named_as_liquid(phase) { Self::Liquid } else { Self::Condensed }),
            "ideal-surface" | "coverage-dependent-surface" | "edge" => Err(SpeciesError::OnSurface),
            _ => Err(SpeciesError::UnknownPhaseModel { model: model.to_owned() }),
        }
    }

    pub fn phase_of(self, name: &str, composition: &ChargedFormula) -> (Phase, PhaseBasis) {
        let parsed = SpeciesName::parse(name);
        match self {
            Self::Gas => (Phase::Gas, PhaseBasis::Stated),
            Self::Electrolyte if is_water(&composition.formula, composition.charge) => {
                (Phase::Liquid, PhaseBasis::Stated)
            }
            Self::Electrolyte => (Phase::Aqueous, PhaseBasis::Stated),
            Self::Liquid if parsed.is_tagged_as_solid() => (Phase::Solid, PhaseBasis::Inferred),
            Self::Liquid => (Phase::Liquid, PhaseBasis::Inferred),
            Self::Condensed => (parsed.condensed_phase(), PhaseBasis::Inferred),
            Self::Unlisted if composition.is_spelled_by(name) => (Phase::Gas, PhaseBasis::Inferred),
            Self::Unlisted => (parsed.phase(), PhaseBasis::Inferred),
        }
    }
}

fn is_named_as_liquid(phase: &Yaml) -> bool {
    let name = text_of(&phase["name"]).to_lowercase();
    let mut words = name.split(|character: char| !character.is_alphabetic());
    words.any(|word| LIQUID_WORDS.contains(&word))
}

/// That one phase lists a species.
#[derive(Clone)]
struct Membership {
    /// The phase's place in the file. Of two that list a species, the first decides.
    order: usize,
    listing: Result<Listing, SpeciesError>,
}

#[derive(Default)]
pub(super) struct PhaseLists<'a> {
    whole_sections: HashMap<&'a str, Membership>,
    /// By section, and then by name.
    named: HashMap<&'a str, HashMap<String, Membership>>,
    /// Every name that a phase lists, in the order of the file.
    names: Vec<String>,
    /// The files that the phases take further species from.
    pub other_files: BTreeSet<String>,
}

impl<'a> PhaseLists<'a> {
    pub fn read(root: &'a Yaml) -> Self {
        let mut lists = Self::default();
        for (order, phase) in items_of(&root[PHASES]).iter().enumerate() {
            let membership = Membership { order, listing: Listing::of(phase) };
            lists.add(SPECIES, &phase[SPECIES], &membership);
            for (section, names) in items_of(&phase[SPECIES]).iter().filter_map(Yaml::as_object).flatten() {
                match section.rsplit_once('/') {
                    Some((file, _)) => {
                        lists.other_files.insert(file.to_owned());
                    }
                    None => lists.add(section, names, &membership),
                }
            }
        }
        lists
    }

    /// Anything but a list of names, such as `all`, stands for the whole section.
    fn add(&mut self, section: &'a str, names: &Yaml, membership: &Membership) {
        let Yaml::Array(names) = names else {
            self.whole_sections.entry(section).or_insert_with(|| membership.clone());
            return;
        };
        for name in names.iter().filter(|name| !name.is_object()).map(text_of) {
            self.named.entry(section).or_default().entry(name.clone()).or_insert_with(|| membership.clone());
            self.names.push(name);
        }
    }

    pub fn named_species(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(String::as_str)
    }

    pub fn listing_of(&self, section: &str, name: &str) -> Result<Listing, SpeciesError> {
        let by_name = self.named.get(section).and_then(|names| names.get(name));
        let by_section = self.whole_sections.get(section);
        match by_name.into_iter().chain(by_section).min_by_key(|membership| membership.order) {
            Some(membership) => membership.listing.clone(),
            None => Ok(Listing::Unlisted),
        }
    }
}
