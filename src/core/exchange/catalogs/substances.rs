//! Finds the substance here that one of another game's is.

use std::sync::Arc;

use crate::core::check::twins::{is_declared_isomer, twin_record};
use crate::core::chemistry::twins::TwinIndex;
use crate::core::index::definition::Definition;
use crate::core::index::kind_index::KindIndex;

pub(super) struct OurSubstances<'a> {
    catalog: &'a KindIndex,
    /// Tagged with their keys.
    records: TwinIndex<Arc<str>>,
}

impl<'a> OurSubstances<'a> {
    pub fn new(catalog: &'a KindIndex) -> Self {
        let mut records = TwinIndex::default();
        for definition in catalog.iter() {
            if !definition.is_deprecated
                && !is_declared_isomer(definition)
                && let Some(record) = twin_record(definition)
                && let Some(key) = &definition.identity.key
            {
                records.add(record, key.clone());
            }
        }
        Self { catalog, records }
    }

    /// The key of our substance that `theirs` are the records of. Their own key is tried first, and then their twins'.
    pub fn same_as(&mut self, theirs: &[Definition<'_>]) -> Option<Arc<str>> {
        let own_key = theirs.first()?.identity.key.clone()?;
        if self.agrees(&own_key, theirs) {
            return Some(own_key);
        }
        if theirs.iter().any(|&record| is_declared_isomer(record)) {
            return None;
        }
        for &record in theirs {
            if let Some(key) = self.records.earliest_twin(twin_record(record)?)
                && self.agrees(&key, theirs)
            {
                return Some(key);
            }
        }
        None
    }

    /// Whether ours has their atoms and charge, and the two are twins in every phase that both have.
    fn agrees(&self, our_key: &str, theirs: &[Definition<'_>]) -> bool {
        theirs.iter().all(|&record| self.admits(our_key, record) == Some(true))
    }

    /// `None` where we have no such substance, or cannot read it.
    fn admits(&self, our_key: &str, theirs: Definition<'_>) -> Option<bool> {
        let theirs = twin_record(theirs)?;
        if let Some(ours) = self.catalog.find(our_key, Some(theirs.phase)) {
            return Some(twin_record(ours)?.is_twin_of(theirs));
        }
        let other_phase = twin_record(self.catalog.find(our_key, None)?)?;
        Some(other_phase.charge == theirs.charge && other_phase.formula.has_atoms_of(theirs.formula))
    }
}
