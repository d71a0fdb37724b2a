//! What differs in meaning between two snapshots, and what follows from it.

#[cfg(feature = "gui")]
pub(crate) mod conflict_in_words;
mod consequences;
mod declarations;
pub(crate) mod difference;
mod fields;
#[cfg(feature = "gui")]
pub(crate) mod in_words;
mod pairing;
mod reach;
pub(crate) mod render;
mod saves;
#[cfg(test)]
mod tests;
mod tuning;

use self::consequences::consequence_of;
use self::difference::ReachChange;
use self::difference::{ChangeKind, Difference, FieldChange, OldAndNew, SubjectKind};
use self::fields::FieldComparer;
use self::pairing::{DefinitionPair, pair_definitions};
use self::reach::reach_changes;
use self::saves::harm_to_saves;
use self::tuning::tuning_difference;
use crate::core::kinds::tuning::Tuning;
use crate::core::matter::composition::Grade;
use crate::core::schema::common::KEY;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;

/// What changes for a player's reach, then the differences by kind and id, and then those of the settings.
pub(crate) fn differences(old: &Snapshot, new: &Snapshot) -> Vec<Difference> {
    differences_at_grade(old, new, Grade::HALF)
}

/// The yields of blocks are compared at `grade`.
pub(crate) fn differences_at_grade(old: &Snapshot, new: &Snapshot, grade: Grade) -> Vec<Difference> {
    let snapshots = OldAndNew { old, new };
    let pairs: Vec<_> = Kind::ALL.into_iter().flat_map(|kind| pair_definitions(kind, snapshots)).collect();
    let comparer = FieldComparer::new(&pairs);
    let mut differences: Vec<_> =
        pairs.iter().filter_map(|&pair| difference_in(pair, snapshots, &comparer, grade)).collect();
    differences.extend(Tuning::ALL.into_iter().filter_map(|tuning| tuning_difference(tuning, snapshots, &comparer)));
    differences.extend(declarations::differences(snapshots, &comparer));
    add_reach_changes(&mut differences, reach_changes(&pairs, snapshots));
    differences
}

/// They are told as the consequences of the setting `progression`, which need not have changed itself.
fn add_reach_changes(differences: &mut Vec<Difference>, changes: Vec<ReachChange>) {
    if changes.is_empty() {
        return;
    }
    let unchanged = Difference::of_setting(Tuning::Progression, ChangeKind::Affected);
    let changed = differences.iter().position(|other| other.kind == unchanged.kind && other.key == unchanged.key);
    let difference = changed.map_or(unchanged, |position| differences.remove(position));
    // What a change does to the whole game comes before its details.
    differences.insert(0, Difference { consequences: reach::in_words(&changes), reach: changes, ..difference });
}

fn difference_in(
    pair: DefinitionPair<'_>,
    snapshots: OldAndNew<&Snapshot>,
    comparer: &FieldComparer<'_>,
    grade: Grade,
) -> Option<Difference> {
    let mut fields = Vec::new();
    let mut consequence = None;
    let change = match pair {
        DefinitionPair::Added(_) => ChangeKind::Added,
        DefinitionPair::Removed(_) => ChangeKind::Removed,
        DefinitionPair::Kept(definitions) => {
            fields = comparer.definitions(definitions);
            consequence = consequence_of(definitions, snapshots, grade);
            change_in_kept(&fields, consequence.as_deref())?
        }
    };
    let subject = pair.latest();
    let sides = pair.sides();
    Some(Difference {
        kind: SubjectKind::Definition(subject.at.kind),
        key: subject.key().to_owned(),
        name: subject.title().to_owned(),
        phase: subject.identity.phase,
        change,
        fields,
        consequences: consequence.into_iter().collect(),
        breaks_saves: sides.old.and_then(|old| harm_to_saves(old, sides.new, snapshots)),
        reach: Vec::new(),
        places: sides.map(|side| side.map(|definition| definition.at)),
    })
}

/// `None` if the definition means what it did.
fn change_in_kept(fields: &[FieldChange], consequence: Option<&str>) -> Option<ChangeKind> {
    if fields.iter().any(|change| change.field == KEY) {
        Some(ChangeKind::Renamed)
    } else if !fields.is_empty() {
        Some(ChangeKind::Changed)
    } else if consequence.is_some() {
        Some(ChangeKind::Affected)
    } else {
        None
    }
}
