//! The records that are added: each with its id, and with its references and images as they are named here.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::choice::Named;
use super::report::{IdChoice, Taken};
use super::verdicts::{Verdict, Verdicts};
use crate::core::edit::EditError;
use crate::core::edit::append::{append, default_file};
use crate::core::edit::change::Change;
use crate::core::edit::transplant::Transplant;
use crate::core::index::definition::Definition;
use crate::core::kinds::max_id;
use crate::core::schema::common::ID;
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;
use crate::core::snapshot::error::NextIdError;

pub(super) struct Addition<'a> {
    /// What it is part of in the other game.
    pub named: Named,
    pub original: Definition<'a>,
    pub taken: Taken,
    changed_fields: Vec<(FieldPath, Value)>,
}

/// What `wanted` adds, by kind and then in its own order.
pub(super) fn additions<'a>(verdicts: &Verdicts<'a>, wanted: &[Named]) -> Result<Vec<Addition<'a>>, NextIdError> {
    let mut additions = Vec::new();
    for kind in Kind::ALL {
        let of_kind = || wanted.iter().filter(move |named| named.kind == kind);
        let new: Vec<_> = of_kind().filter(|named| verdicts.of(named) == Some(&Verdict::New)).collect();
        for (named, id) in new.iter().zip(choose_ids(verdicts, kind, &new)?) {
            for record in verdicts.other.records(named) {
                additions.push(Addition::new(verdicts, named, record, id));
            }
        }
        // Two of their substances may be the same one of ours.
        let mut phases_given = FxHashSet::default();
        for named in of_kind() {
            let Some(Verdict::OurSubstance(our_key)) = verdicts.of(named) else { continue };
            for record in verdicts.other.records(named) {
                let phase = record.identity.phase;
                if verdicts.here.definitions(kind).find(our_key, phase).is_none()
                    && phases_given.insert((our_key, phase))
                {
                    additions.extend(Addition::as_phase_of(our_key, verdicts, named, record));
                }
            }
        }
    }
    Ok(additions)
}

/// Those who can keep their ids do, before any free id is handed out.
fn choose_ids(verdicts: &Verdicts<'_>, kind: Kind, new: &[&Named]) -> Result<Vec<IdChoice>, NextIdError> {
    if new.is_empty() || max_id(kind) == 0 {
        return Ok(vec![IdChoice::None; new.len()]);
    }
    let id_of = |named: &&Named| verdicts.other.records(named).first()?.identity.id;
    let their_ids: Vec<_> = new.iter().map(|named| id_of(named).unwrap_or_default()).collect();
    let claimed: FxHashSet<_> = their_ids.iter().copied().collect();
    let mut free_ids = verdicts.here.free_ids(kind)?.filter(|id| !claimed.contains(id));
    let mut choices = Vec::new();
    for theirs in their_ids {
        choices.push(if verdicts.here.is_id_free(kind, theirs) {
            IdChoice::Kept(theirs)
        } else {
            IdChoice::NextFree { theirs, ours: free_ids.next().ok_or(NextIdError::Exhausted(kind))? }
        });
    }
    Ok(choices)
}

impl<'a> Addition<'a> {
    fn new(verdicts: &Verdicts<'_>, named: &Named, original: Definition<'a>, id: IdChoice) -> Self {
        let mut changed_fields = verdicts.redirected_links(original);
        changed_fields.extend(defaults_to_write_out(verdicts, original));
        if let IdChoice::NextFree { ours, .. } = id {
            changed_fields.push((FieldPath::of(ID), Value::Whole(ours.into())));
        }
        let phase = original.identity.phase;
        let taken = Taken { kind: named.kind, key: named.key.clone(), phase, name: original.title().to_owned(), id };
        Self { named: named.clone(), original, taken, changed_fields }
    }

    /// The record takes all that the phases of our substance share.
    fn as_phase_of(
        our_key: &Arc<str>,
        verdicts: &Verdicts<'_>,
        named: &Named,
        original: Definition<'a>,
    ) -> Option<Self> {
        let ours = verdicts.here.definitions(named.kind).find(our_key, None)?;
        let mut addition = Self::new(verdicts, named, original, IdChoice::OfOurSubstance(ours.identity.id?));
        addition.taken.key = our_key.clone();
        let our_value = ours.value();
        let their_value = original.value();
        for field in ours.schema().fields.iter().filter(|field| field.is_shared_by_phases) {
            if our_value.get(&field.name) != their_value.get(&field.name) {
                addition.changed_fields.push((FieldPath::of(&field.name), our_value.get(&field.name).clone()));
            }
        }
        Some(addition)
    }
}

/// A value that their definition takes by default must not turn into our default for the same field.
fn defaults_to_write_out(verdicts: &Verdicts<'_>, original: Definition<'_>) -> Vec<(FieldPath, Value)> {
    let our_schema = verdicts.here.schema(original.at.kind);
    let mut written_out = Vec::new();
    for theirs in verdicts.other.defaults_taken_by(original) {
        if our_schema.field_at(&theirs.path).is_some_and(|ours| ours.default() != Some(&theirs.value)) {
            written_out.push((theirs.path, theirs.value));
        }
    }
    written_out
}

pub(super) fn change_for(additions: &[Addition<'_>], here: &Snapshot) -> Result<Change, EditError> {
    let mut change = Change::default();
    for of_kind in additions.chunk_by(|one, next| one.named.kind == next.named.kind) {
        let kind = of_kind[0].named.kind;
        let mut entries = Vec::new();
        for addition in of_kind {
            entries.push(Transplant::new(addition.original, &addition.changed_fields)?);
        }
        append(here, kind, &default_file(here, kind), &entries, &mut change)?;
    }
    Ok(change)
}
