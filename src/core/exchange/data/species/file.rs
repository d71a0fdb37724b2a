//! What a file of species holds, whatever its format.

use super::composition::ChargedFormula;
use super::piece::{ThermoModel, ThermoPiece};
use crate::core::chemistry::substance::Phase;
use crate::core::exchange::data::account::PassedOverPart;
use crate::core::exchange::data::candidate::{CatalogDetails, PhaseBasis};
use crate::core::exchange::data::error::SpeciesError;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum SpeciesFormat {
    Cantera,
    NasaGlenn,
    Chemkin,
}

impl SpeciesFormat {
    /// How the source starts of each record that is imported from such a file.
    pub fn citation_opening(self) -> &'static str {
        match self {
            Self::Cantera => "Cantera species",
            Self::NasaGlenn => "NASA Glenn species",
            Self::Chemkin => "CHEMKIN species",
        }
    }
}

pub(crate) struct SpeciesFile {
    pub format: SpeciesFormat,
    pub(in crate::core::exchange::data) species: Vec<ListedSpecies>,
    /// What the file holds besides species.
    pub(in crate::core::exchange::data) passed_over: Vec<PassedOverPart>,
}

impl SpeciesFile {
    pub fn species_names(&self) -> impl Iterator<Item = &str> {
        self.species.iter().map(|listed| listed.name.as_str())
    }
}

pub(in crate::core::exchange::data) struct ListedSpecies {
    pub name: String,
    pub data: Result<Species, SpeciesError>,
}

pub(in crate::core::exchange::data) struct Species {
    pub name: String,
    pub composition: ChargedFormula,
    pub phase: Phase,
    pub phase_basis: PhaseBasis,
    pub model: ThermoModel,
    pub note: Option<String>,
    /// From cold to hot. There is at least one.
    pub pieces: Vec<ThermoPiece>,
    /// Only the Workshop's own export has this.
    pub exported: Option<ExportedRecord>,
}

/// What the Workshop's export tells of a record, beyond what Cantera reads.
pub(in crate::core::exchange::data) struct ExportedRecord {
    pub key: String,
    pub name: String,
    pub source: String,
    pub details: CatalogDetails,
    /// The coefficient H of each range, which NASA9 has no place for.
    pub enthalpies_at_298: Vec<f64>,
}

impl Species {
    pub fn coldest_piece(&self) -> &ThermoPiece {
        &self.pieces[0]
    }

    /// Whether its data ends just where that of `next` starts.
    pub fn adjoins(&self, next: &Self) -> bool {
        self.pieces.last().is_some_and(|hottest| hottest.t_max == next.coldest_piece().t_min)
    }
}

/// A remark of the file's, on one line. `None` if it is blank.
pub(in crate::core::exchange::data) fn note_from(text: &str) -> Option<String> {
    let words: Vec<_> = text.split_whitespace().collect();
    if words.is_empty() { None } else { Some(words.join(" ")) }
}
