//! What a change cuts off, opens up, or moves to another age.

use std::collections::BTreeMap;

use super::difference::{OldAndNew, ReachChange};
use super::pairing::DefinitionPair;
use crate::core::index::definition::Definition;
use crate::core::lab::progression::named::Named;
use crate::core::progression::reach::Reach;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::{counted, listed_up_to};

const MOST_NAMED: usize = 8;
const MOST_MOVES_TOLD: usize = 8;

/// There are none unless both versions have progression, and no errors.
pub(super) fn reach_changes(pairs: &[DefinitionPair<'_>], snapshots: OldAndNew<&Snapshot>) -> Vec<ReachChange> {
    let (Ok(old_reach), Ok(new_reach)) = (snapshots.old.reach(), snapshots.new.reach()) else { return Vec::new() };
    let age_in =
        |reach: &Reach, definition: Definition<'_>| reach.age(reach.graph.find(definition.at.kind, definition.key())?);
    let mut changes = Vec::new();
    for pair in pairs {
        let DefinitionPair::Kept(OldAndNew { old, new }) = *pair else { continue };
        let change =
            ReachChange { old_age: age_in(old_reach, old), new_age: age_in(new_reach, new), named: Named::of(new) };
        if change.old_age != change.new_age {
            changes.push(change);
        }
    }
    // The phases of a substance follow each other, and are one thing.
    changes.dedup_by(|next, earlier| next.named.kind == earlier.named.kind && next.named.key == earlier.named.key);
    changes
}

/// A line for what is cut off, one for what is opened up, and one for each move between two ages.
pub(super) fn in_words(changes: &[ReachChange]) -> Vec<String> {
    let mut cut_off = Vec::new();
    let mut opened = Vec::new();
    let mut moved = BTreeMap::<_, Vec<_>>::new();
    for change in changes {
        match (change.old_age, change.new_age) {
            (Some(old), Some(new)) => moved.entry((old, new)).or_default().push(&change.named),
            (Some(_), None) => cut_off.push(&change.named),
            (None, _) => opened.push(&change.named),
        }
    }
    let mut lines = Vec::new();
    lines.extend(line("Cuts off", &cut_off, ""));
    lines.extend(line("Opens up", &opened, ""));
    for ((old, new), all) in moved.iter().take(MOST_MOVES_TOLD) {
        lines.extend(line("Moves", all, &format!(" from age {old} to age {new}")));
    }
    let untold: usize = moved.values().skip(MOST_MOVES_TOLD).map(Vec::len).sum();
    if untold > 0 {
        lines.push(format!("Moves {untold} more between other ages"));
    }
    lines
}

fn line(verb: &str, all: &[&Named], whither: &str) -> Option<String> {
    if all.is_empty() {
        return None;
    }
    let names = listed_up_to(MOST_NAMED, all.iter().map(|named| &named.name));
    Some(format!("{verb} {}{whither}: {names}", counted(all.len(), "definition")))
}
