//! Merges in which one side has renamed an own field.

use std::sync::Arc;

use super::{folder, merge};
use crate::core::edit::merge::{Side, Versions};
use crate::core::snapshot::Snapshot;

/// A game whose only own field is `name`, with one block for each of `values`. An empty one is not written.
fn game(name: &str, values: [&str; 4]) -> Arc<Snapshot> {
    let mut blocks = String::new();
    for (id, value) in (1..).zip(values) {
        let custom = if value.is_empty() { String::new() } else { format!(", custom: ({name}: {value})") };
        blocks += &format!("    (id: {id}, key: \"b{id}\", name: \"B\"{custom}),\n");
    }
    let settings = format!(r#"(fields: [(on: Block, name: "{name}", type: Real)])"#);
    folder(&[("workshop.ron", &settings), ("blocks.ron", &format!("[\n{blocks}]\n"))])
}

#[test]
fn values_that_the_other_side_changed_or_added_follow_a_rename() {
    let base = game("hardness", ["1", "2", "3", ""]);
    let renamed = game("toughness", ["1", "2", "9", ""]);
    let edited = game("hardness", ["7", "2", "3", "8"]);
    for (resident, incoming) in [(renamed.clone(), edited.clone()), (edited, renamed)] {
        let merged = merge(&Versions { base: base.clone(), resident, incoming }, Side::Resident);
        assert_eq!(merged.conflicts.len(), 0);
        assert!(merged.snapshot.sources == game("toughness", ["7", "2", "9", "8"]).sources);
    }
}

#[test]
fn a_field_that_takes_the_place_of_another_with_other_values_is_no_rename() {
    let base = game("hardness", ["1", "2", "3", ""]);
    let versions =
        Versions { base, resident: game("glow", ["5", "2", "5", ""]), incoming: game("hardness", ["7", "2", "3", ""]) };
    assert_eq!(merge(&versions, Side::Resident).conflicts.len(), 1);
}
