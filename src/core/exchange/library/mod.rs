//! The built-in library of substances. It is the catalog in `library/`, whose README says how that is made.

mod common_names;
mod naming;
mod search;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::sync::{Arc, LazyLock};

use self::naming::{LibraryName, names_for};
pub(crate) use self::search::{find, nearest_name, search};
use super::data::account::{DataAccount, DataNote};
use super::data::candidate::{Candidate, CatalogDetails, Naming, PhaseData};
use super::data::plan::DataPlan;
use super::error::ImportError;
use crate::core::chemistry::formula::Formula;
use crate::core::chemistry::substance::{Phase, Substance};
use crate::core::index::sources::Sources;
use crate::core::snapshot::Snapshot;
use crate::core::text::document::Document;

pub(crate) const CREDIT: &str = "The library holds the starter's substances, and the neutral species of the NASA Glenn \
    database (McBride, Zehe and Gordon, 2002).";

static PACKED: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/library.deflate"));

/// It is unpacked when it is first looked into, so it costs the program's start nothing.
static ENTRIES: LazyLock<Vec<LibraryEntry>> = LazyLock::new(unpack);

/// One substance, in all its phases.
pub(crate) struct LibraryEntry {
    naming: LibraryName,
    /// There is at least one.
    pub records: Vec<Substance>,
}

/// The text is built in, and the tests unpack it, so nothing here depends on a user's input.
fn unpack() -> Vec<LibraryEntry> {
    let bytes = miniz_oxide::inflate::decompress_to_vec(PACKED).expect("the build script packed it");
    let document = Document::decode(bytes).expect("the library is UTF-8");
    let mut sources = Sources::default();
    sources.set(&"substances.ron".into(), Some(Arc::new(document)));
    let snapshot = Snapshot::new(sources, None);
    let substances: Vec<_> = snapshot.substances().expect("the library has no errors").substances().collect();

    let mut entries = Vec::new();
    for (naming, records) in names_for(&substances).into_iter().zip(substances) {
        entries.push(LibraryEntry { naming, records: records.to_vec() });
    }
    entries
}

impl LibraryEntry {
    pub fn name(&self) -> &str {
        &self.naming.name
    }

    pub fn formula(&self) -> &Formula {
        self.records[0].formula()
    }

    pub fn charge(&self) -> i32 {
        self.records[0].charge()
    }

    fn is_only_a_gas(&self) -> bool {
        self.records.iter().all(|record| record.phase() == Phase::Gas)
    }

    fn is_only_a_solute(&self) -> bool {
        self.records.iter().all(|record| record.phase() == Phase::Aqueous)
    }

    /// `solid, liquid, gas`.
    pub fn phases(&self) -> String {
        let names: Vec<_> = self.records.iter().map(|record| record.phase().name().to_lowercase()).collect();
        names.join(", ")
    }

    fn candidate(&self) -> Candidate {
        let mut phases = Vec::new();
        for record in &self.records {
            let ranges = record.shomate().ranges().to_vec();
            let mut data = PhaseData::new(self.name(), record.phase(), record.source().to_owned(), ranges);
            data.details = Some(CatalogDetails {
                wished_id: None,
                molar_mass: record.molar_mass(),
                is_vat_inert: record.is_vat_inert(),
                is_deprecated: false,
                allowed_rules: Vec::new(),
            });
            phases.push(data);
        }
        Candidate {
            key: self.naming.key.clone(),
            name: self.name().to_owned(),
            naming: Naming::Deliberate,
            formula: Some(self.formula().clone()),
            charge: self.charge(),
            phases,
        }
    }
}

/// Adds every phase of `entries` that the catalog lacks. An entry that is given twice counts once.
pub(crate) fn plan(entries: &[&LibraryEntry], snapshot: &Snapshot) -> Result<DataPlan, ImportError> {
    let mut names = HashSet::new();
    let mut candidates = Vec::new();
    let mut account = DataAccount::default();
    for entry in entries {
        if !names.insert(entry.name()) {
            continue;
        }
        // Whoever asks for nickel oxide expects a powder.
        let has_metal = entry.formula().atoms().iter().any(|(element, _)| element.is_metal());
        if has_metal && entry.is_only_a_gas() {
            account.notes.push(DataNote::OnlyVapour { name: entry.name().to_owned() });
        }
        if entry.records.iter().any(Substance::is_deprecated) {
            account.notes.push(DataNote::DeprecatedInStarter { name: entry.name().to_owned() });
        }
        candidates.push(entry.candidate());
    }
    DataPlan::new(candidates, snapshot, account)
}
