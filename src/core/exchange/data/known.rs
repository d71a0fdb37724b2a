//! The substances that an import finds in the catalog, or has planned so far.

use std::collections::HashMap;
use std::sync::Arc;

use super::candidate::Candidate;
use super::species::composition::composition_key;
use crate::core::check::twins::{is_declared_isomer, twin_record};
use crate::core::chemistry::formula::Formula;
use crate::core::chemistry::substance::Phase;
use crate::core::chemistry::twins::{TwinIndex, TwinRecord};
use crate::core::kinds::substance::molar_mass_of;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::printable;

/// What the records of one key have in common.
#[derive(Debug, Clone)]
pub(crate) struct PlannedSubstance {
    pub key: String,
    pub id: u32,
    pub name: String,
    pub formula: Formula,
    pub charge: i32,
    pub(super) molar_mass: f64,
    pub phases_in_catalog: Vec<Phase>,
    pub(super) phases_added: Vec<Phase>,
}

impl PlannedSubstance {
    pub(super) fn new(key: String, id: u32, candidate: &Candidate, formula: &Formula) -> Self {
        let name = printable(candidate.name.trim());
        let name = if name.is_empty() { key.clone() } else { name.into_owned() };
        let molar_mass = candidate.details().map_or_else(|| molar_mass_of(formula), |details| details.molar_mass);
        Self {
            key,
            id,
            name,
            formula: formula.clone(),
            charge: candidate.charge,
            molar_mass,
            phases_in_catalog: Vec::new(),
            phases_added: Vec::new(),
        }
    }

    /// `None` if the catalog has no such key, or if what its records share cannot be read.
    pub(super) fn in_catalog(snapshot: &Snapshot, key: &str) -> Option<Self> {
        let records = snapshot.definitions(Kind::Substance).first_with_key(key);
        let first = records.clone().next()?;
        let phases: Option<Vec<_>> = records.map(|record| record.identity.phase).collect();
        let authored = first.as_substance()?;
        Some(Self {
            key: key.to_owned(),
            id: first.identity.id?,
            name: first.title().to_owned(),
            formula: authored.formula.clone()?,
            charge: authored.charge?,
            molar_mass: authored.molar_mass?,
            phases_in_catalog: phases?,
            phases_added: Vec::new(),
        })
    }

    /// A key is shared with the same substance, unless this very import has given it one of the candidate's phases.
    pub(super) fn can_take(&self, candidate: &Candidate, formula: &Formula) -> bool {
        let is_same_substance = self.formula.has_atoms_of(formula) && self.charge == candidate.charge;
        let repeats_a_phase = candidate.phases.iter().any(|data| self.phases_added.contains(&data.phase));
        is_same_substance && !repeats_a_phase
    }

    pub(super) fn has_phase(&self, phase: Phase) -> bool {
        self.phases_in_catalog.contains(&phase) || self.phases_added.contains(&phase)
    }
}

/// The catalog's live substances, as an import looks for them.
#[derive(Default)]
pub(super) struct KnownSubstances {
    /// Each record that is not declared to be an isomer, with its key.
    pub twins: TwinIndex<Arc<str>>,
    by_composition: HashMap<String, Holders>,
}

enum Holders {
    One(Arc<str>),
    Several,
}

impl KnownSubstances {
    pub fn of(snapshot: &Snapshot) -> Self {
        let mut known = Self::default();
        for definition in snapshot.definitions(Kind::Substance).iter() {
            if let Some(key) = &definition.identity.key
                && let Some(record) = twin_record(definition)
                && !definition.is_deprecated
            {
                // An ion pair has the formula of its salt, and is not that salt.
                if record.phase != Phase::Aqueous {
                    known.add_composition(key, record);
                }
                if !is_declared_isomer(definition) {
                    known.twins.add(record, key.clone());
                }
            }
        }
        known
    }

    fn add_composition(&mut self, key: &Arc<str>, record: TwinRecord<'_>) {
        let composition = composition_key(record.formula, record.charge);
        let holders = self.by_composition.entry(composition).or_insert_with(|| Holders::One(key.clone()));
        if matches!(holders, Holders::One(holder) if holder != key) {
            *holders = Holders::Several;
        }
    }

    /// The key of the substance with these atoms, if there is exactly one that is more than a solute.
    pub fn only_one_with(&self, formula: &Formula, charge: i32) -> Option<&str> {
        match self.by_composition.get(&composition_key(formula, charge))? {
            Holders::One(key) => Some(key),
            Holders::Several => None,
        }
    }
}
