//! Decides which substance each candidate is: one that the catalog has, or a new one with a key and an id.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::account::{DataAccount, DataNote, SkipReason};
use super::candidate::{Candidate, Naming, PhaseData};
use super::error::DataChoiceError;
use super::known::{KnownSubstances, PlannedSubstance};
use crate::core::chemistry::formula::Formula;
use crate::core::chemistry::shomate::Shomate;
use crate::core::chemistry::twins::{TwinIndex, TwinRecord};
use crate::core::edit::EditError;
use crate::core::edit::keys::check_new_key;
use crate::core::exchange::error::ImportError;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::core::snapshot::error::NextIdError;

#[derive(Debug)]
pub(crate) struct PlannedRecord {
    pub substance: PlannedSubstance,
    pub data: PhaseData,
}

impl PlannedRecord {
    pub fn name(&self) -> &str {
        self.data.name.as_deref().unwrap_or(&self.substance.name)
    }
}

/// The records to add. Whatever the catalog has already goes into `account`.
pub(super) fn place(
    candidates: Vec<Candidate>,
    snapshot: &Snapshot,
    account: &mut DataAccount,
) -> Result<Vec<PlannedRecord>, ImportError> {
    let free_ids = snapshot.free_ids(Kind::Substance).map_err(EditError::from)?;
    let wished_ids = candidates.iter().filter_map(Candidate::wished_id);
    let reserved_ids: HashSet<_> = wished_ids.filter(|&id| snapshot.is_id_free(Kind::Substance, id)).collect();
    let mut placer = Placer {
        snapshot,
        known: KnownSubstances::of(snapshot),
        added_twins: TwinIndex::default(),
        other_ids: &mut free_ids.filter(|id| !reserved_ids.contains(id)),
        reserved_ids: reserved_ids.clone(),
        substances: HashMap::new(),
        last_suffixes: HashMap::new(),
        records: Vec::new(),
        account,
    };
    for candidate in candidates {
        placer.add(candidate)?;
    }
    Ok(placer.records)
}

struct Placer<'a> {
    snapshot: &'a Snapshot,
    known: KnownSubstances,
    /// The records that this import adds, each with its key.
    added_twins: TwinIndex<Arc<str>>,
    /// The free ids that some candidate wishes for, and has not yet taken.
    reserved_ids: HashSet<u32>,
    other_ids: &'a mut dyn Iterator<Item = u32>,
    /// The substances that the import has reached so far, by key.
    substances: HashMap<String, PlannedSubstance>,
    /// For each key that was taken, the last number that was tried after it.
    last_suffixes: HashMap<String, u32>,
    records: Vec<PlannedRecord>,
    account: &'a mut DataAccount,
}

/// The substance that a candidate belongs to.
struct Home {
    substance: PlannedSubstance,
    /// Whether only the formula speaks for it.
    is_by_formula: bool,
}

impl Placer<'_> {
    fn add(&mut self, mut candidate: Candidate) -> Result<(), ImportError> {
        let formula = candidate.formula.clone().ok_or(DataChoiceError::FormulaMissing)?;
        let twin_key = self.skip_twins(&mut candidate, &formula);
        if candidate.phases.is_empty() {
            return Ok(());
        }
        let Home { mut substance, is_by_formula } = self.home_of(&candidate, &formula, twin_key.as_deref())?;
        let key = substance.key.clone();
        for data in candidate.phases {
            let phase = data.phase;
            if !substance.has_phase(phase) {
                substance.phases_added.push(phase);
                self.add_record(PlannedRecord { substance: substance.clone(), data });
            } else if is_by_formula {
                self.account.skip(&data.label, SkipReason::SameFormula { key: key.clone(), phase });
            } else {
                self.account.skip(&data.label, SkipReason::AlreadyThere { key: key.clone(), phase });
            }
        }
        if is_by_formula && !substance.phases_added.is_empty() {
            self.account.notes.push(DataNote::TakenFor { name: candidate.name, key: key.clone() });
        }
        self.substances.insert(key, substance);
        Ok(())
    }

    fn add_record(&mut self, record: PlannedRecord) {
        let PlannedRecord { substance, data } = &record;
        if let Some(shomate) = &Shomate::new(data.ranges.as_slice().into()) {
            let twin = TwinRecord { formula: &substance.formula, charge: substance.charge, phase: data.phase, shomate };
            self.added_twins.add(twin, substance.key.as_str().into());
        }
        self.records.push(record);
    }

    /// Takes the phases that have a twin out of the candidate, and gives the key of the first such twin.
    fn skip_twins(&mut self, candidate: &mut Candidate, formula: &Formula) -> Option<Arc<str>> {
        let mut first_key = None;
        for data in std::mem::take(&mut candidate.phases) {
            let Some(key) = self.twin_of(&data, candidate, formula) else {
                candidate.phases.push(data);
                continue;
            };
            self.account.skip(&data.label, SkipReason::Twin { key: key.to_string(), phase: data.phase });
            first_key.get_or_insert(key);
        }
        first_key
    }

    fn twin_of(&mut self, data: &PhaseData, candidate: &Candidate, formula: &Formula) -> Option<Arc<str>> {
        if data.is_declared_isomer() {
            return None;
        }
        let shomate = &Shomate::new(data.ranges.as_slice().into())?;
        let record = TwinRecord { formula, charge: candidate.charge, phase: data.phase, shomate };
        match candidate.naming {
            Naming::KeyGiven => None,
            Naming::Deliberate => self.known.twins.earliest_twin(record),
            Naming::FromSource => {
                let in_catalog = self.known.twins.earliest_twin(record);
                in_catalog.or_else(|| self.added_twins.earliest_twin(record))
            }
        }
    }

    /// The substance of its twin comes first, then the one with its key, and then the only one with its formula.
    fn home_of(&mut self, candidate: &Candidate, formula: &Formula, twin: Option<&str>) -> Result<Home, ImportError> {
        if let Some(substance) = twin.and_then(|key| self.holder_of(key)) {
            return Ok(Home { substance, is_by_formula: false });
        }
        let taker = |key: &str| self.holder_of(key).filter(|holder| holder.can_take(candidate, formula));
        if let Some(substance) = taker(&candidate.key) {
            return Ok(Home { substance, is_by_formula: false });
        }
        if let Some(substance) = self.known.only_one_with(formula, candidate.charge).and_then(taker)
            && may_go_by_formula(candidate, &substance)
        {
            return Ok(Home { substance, is_by_formula: true });
        }
        let key = self.new_key_for(candidate)?;
        let id = self.new_id_for(candidate)?;
        Ok(Home { substance: PlannedSubstance::new(key, id, candidate, formula), is_by_formula: false })
    }

    fn holder_of(&self, key: &str) -> Option<PlannedSubstance> {
        self.substances.get(key).cloned().or_else(|| PlannedSubstance::in_catalog(self.snapshot, key))
    }

    /// The first of `key`, `key_2`, … that is free.
    fn new_key_for(&mut self, candidate: &Candidate) -> Result<String, DataChoiceError> {
        let mut key = candidate.key.clone();
        while self.substances.contains_key(&key) || check_new_key(self.snapshot, Kind::Substance, &key).is_err() {
            if candidate.naming == Naming::KeyGiven {
                return Err(DataChoiceError::KeyTaken { key });
            }
            let suffix = self.last_suffixes.entry(candidate.key.clone()).or_insert(1);
            *suffix += 1;
            key = format!("{}_{suffix}", candidate.key);
        }
        Ok(key)
    }

    fn new_id_for(&mut self, candidate: &Candidate) -> Result<u32, EditError> {
        if let Some(wished) = candidate.wished_id()
            && self.reserved_ids.remove(&wished)
        {
            return Ok(wished);
        }
        self.other_ids.next().ok_or(EditError::NoId(NextIdError::Exhausted(Kind::Substance)))
    }
}

fn may_go_by_formula(candidate: &Candidate, holder: &PlannedSubstance) -> bool {
    // Gases and solutes of one formula are more often isomers.
    if !candidate.phases.iter().any(|data| data.phase.is_condensed()) {
        return false;
    }
    match candidate.naming {
        Naming::FromSource => true,
        // A solid for a substance that has only its vapour completes it. Beside a solid, it is another mineral.
        Naming::Deliberate => !holder.phases_in_catalog.iter().any(|phase| phase.is_condensed()),
        Naming::KeyGiven => false,
    }
}
