//! A substance has one record for each phase, and some edits must reach them all.

#[cfg(feature = "gui")]
use std::borrow::Cow;

use crate::core::index::definition::Definition;
use crate::core::kinds::has_phases;
#[cfg(feature = "gui")]
use crate::core::schema::identity::DefinitionRef;
use crate::core::schema::path::FieldPath;
use crate::core::schema::types::Schema;
use crate::core::snapshot::Snapshot;

/// Whether all phases of a substance must agree on this field.
pub(super) fn is_shared_by_phases(schema: &Schema, path: &FieldPath) -> bool {
    let field = path.top_field().and_then(|name| schema.field(name));
    field.is_some_and(|field| field.is_shared_by_phases)
}

/// The definition, and for a substance its other phases too. A pasted copy goes with the other phases' copies, if they
/// have any, and never with their originals.
pub(super) fn one_record_per_phase<'a>(snapshot: &'a Snapshot, own: Definition<'a>) -> Vec<Definition<'a>> {
    let namesakes = snapshot.definitions(own.at.kind).first_with_key(own.key());
    let with_own_id: Vec<_> = namesakes.filter(|other| other.identity.id == own.identity.id).collect();
    let earlier_copies_of = |record: &Definition<'_>| {
        with_own_id.iter().filter(|other| other.at < record.at && other.identity.phase == record.identity.phase).count()
    };
    let mut records = vec![own];
    for other in &with_own_id {
        if other.identity.phase != own.identity.phase && earlier_copies_of(other) == earlier_copies_of(&own) {
            records.push(*other);
        }
    }
    records
}

/// All the records that have the key and the id of `own`, in order of phase. For any other kind that is `own` alone.
///
/// Two records of one phase are both among them, so that the window can show both.
pub(crate) fn all_records<'a>(snapshot: &'a Snapshot, own: Definition<'a>) -> Vec<Definition<'a>> {
    if !has_phases(own.at.kind) {
        return vec![own];
    }
    let namesakes = snapshot.definitions(own.at.kind).first_with_key(own.key());
    let mut records: Vec<_> = namesakes.filter(|other| other.identity.id == own.identity.id).collect();
    // It may have no key, or one that too many others have.
    if !records.iter().any(|record| record.at == own.at) {
        return vec![own];
    }
    records.sort_by_key(|record| record.identity.phase);
    records
}

/// The records that bear the name of `own`. A phase with a name of its own, such as Steam, is not among them.
pub(super) fn records_of_one_name<'a>(snapshot: &'a Snapshot, own: Definition<'a>) -> Vec<Definition<'a>> {
    let mut records = all_records(snapshot, own);
    records.retain(|record| record.at == own.at || (record.name == own.name && !record.is_broken()));
    records
}

/// The definitions that name any record of the one at `at`, each once.
#[cfg(feature = "gui")]
pub(crate) fn users_of_all_phases(snapshot: &Snapshot, at: DefinitionRef) -> Cow<'_, [DefinitionRef]> {
    let records = all_records(snapshot, snapshot.definition(at));
    if records.len() == 1 {
        return Cow::Borrowed(snapshot.used_by(at));
    }
    let mut users: Vec<_> = records.iter().flat_map(|record| snapshot.used_by(record.at)).copied().collect();
    users.sort();
    users.dedup();
    Cow::Owned(users)
}
