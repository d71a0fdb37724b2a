//! The new keys that sheets give. They are applied last, and until then the sheets may call a definition by either key.

use std::collections::{BTreeMap, HashMap};

use super::error::{RowError, SheetError, SheetPlace};
use crate::core::edit::EditError;
use crate::core::edit::change::Change;
use crate::core::edit::rename::{Renaming, rename_all};
use crate::core::edit::staged::StagedChanges;
use crate::core::exchange::error::ImportError;
use crate::core::exchange::options::Renames;
use crate::core::schema::common::NAME;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;

pub(super) struct PendingRename {
    pub kind: Kind,
    pub id: u32,
    pub old_key: String,
    pub new_key: String,
    /// Whether another definition has the new key for now.
    pub is_key_in_use: bool,
    pub place: SheetPlace,
}

#[derive(Default)]
struct RenamesOfKind {
    /// In the order of their rows.
    all: Vec<PendingRename>,
    /// Both give indices into `all`.
    by_old_key: HashMap<String, usize>,
    by_new_key: HashMap<String, usize>,
}

#[derive(Default)]
pub(super) struct PendingRenames {
    by_kind: BTreeMap<Kind, RenamesOfKind>,
}

impl PendingRenames {
    pub fn add(&mut self, rename: PendingRename) -> Result<(), SheetError> {
        let renames = self.by_kind.entry(rename.kind).or_default();
        if let Some(&index) = renames.by_old_key.get(&rename.old_key) {
            let earlier = renames.all[index].new_key.clone();
            // Each phase of a substance has a row of its own.
            if earlier == rename.new_key {
                return Ok(());
            }
            return Err(rename.place.error(RowError::RenamedTwice { old_key: rename.old_key, earlier }));
        }
        if renames.by_new_key.contains_key(&rename.new_key) {
            return Err(rename.place.error(RowError::RepeatedDefinition { key: rename.new_key }));
        }
        renames.by_old_key.insert(rename.old_key.clone(), renames.all.len());
        renames.by_new_key.insert(rename.new_key.clone(), renames.all.len());
        renames.all.push(rename);
        Ok(())
    }

    /// The key under which the catalogs have, for now, the definition that a sheet calls `key`.
    pub fn key_for_now<'a>(&'a self, kind: Kind, key: &'a str) -> Result<&'a str, RowError> {
        let Some(renames) = self.by_kind.get(&kind) else { return Ok(key) };
        let Some(&index) = renames.by_new_key.get(key) else { return Ok(key) };
        let rename = &renames.all[index];
        if rename.is_key_in_use {
            return Err(RowError::KeyChangesHands { kind, key: key.to_owned() });
        }
        Ok(&rename.old_key)
    }

    /// Refuses what looks like a row with a wrong id. `edited` has all that the definitions' rows change but the keys.
    pub fn check(&self, before: &Snapshot, edited: &Snapshot, permission: Renames) -> Result<(), SheetError> {
        for renames in self.by_kind.values() {
            for rename in &renames.all {
                let is_given_up = renames.by_old_key.contains_key(&rename.new_key);
                let is_kept = !is_given_up && edited.definitions(rename.kind).find(&rename.new_key, None).is_some();
                let objection =
                    if is_kept { Some(rename.names_another()) } else { rename.objection(before, edited, permission) };
                if let Some(cause) = objection {
                    return Err(rename.place.clone().error(cause));
                }
            }
        }
        Ok(())
    }

    pub fn apply(&self, staged: &mut StagedChanges<'_>) -> Result<(), ImportError> {
        for (&kind, renames) in &self.by_kind {
            let change = renames.plan(kind, staged.snapshot())?;
            staged.add(&change)?;
        }
        Ok(())
    }
}

impl RenamesOfKind {
    fn plan(&self, kind: Kind, snapshot: &Snapshot) -> Result<Change, ImportError> {
        let mut renamings = Vec::new();
        for rename in &self.all {
            let own = snapshot.find(kind, &rename.old_key).map_err(|cause| rename.place.clone().error(cause))?;
            renamings.push(Renaming { own, new_key: &rename.new_key });
        }
        let mut change = Change::default();
        rename_all(snapshot, kind, &renamings, &mut change)
            .map_err(|error| self.placed(&error.old_key, error.cause))?;
        Ok(change)
    }

    fn placed(&self, old_key: &str, cause: EditError) -> ImportError {
        match self.by_old_key.get(old_key) {
            Some(&index) => self.all[index].place.clone().error(cause).into(),
            None => cause.into(),
        }
    }
}

impl PendingRename {
    fn names_another(&self) -> RowError {
        let Self { kind, id, .. } = *self;
        RowError::IdOfAnother { kind, id, key_of_id: self.old_key.clone(), named: self.new_key.clone() }
    }

    /// Why it needs the permission, if that was not given.
    fn objection(&self, before: &Snapshot, edited: &Snapshot, permission: Renames) -> Option<RowError> {
        let Self { kind, id, .. } = *self;
        let old_key = self.old_key.clone();
        let new_key = self.new_key.clone();
        if permission == Renames::Allowed {
            return None;
        }
        // Keys that change hands are also what a sheet looks like whose ids were not sorted with the rest.
        if self.is_key_in_use {
            return Some(RowError::TakesKeyOfAnother { kind, old_key, new_key });
        }
        if before.index.id_lock.reserves(kind, id) && self.loses_a_name(before, edited) {
            return Some(RowError::ReplacesReleased { kind, id, old_key, new_key });
        }
        None
    }

    fn loses_a_name(&self, before: &Snapshot, edited: &Snapshot) -> bool {
        let names_in = |snapshot: &Snapshot| -> Vec<String> {
            let records = snapshot.definitions(self.kind).first_with_key(&self.old_key);
            records.map(|record| record.value().get(NAME).to_plain()).collect()
        };
        let new_names = names_in(edited);
        names_in(before).iter().any(|name| !new_names.contains(name))
    }
}
