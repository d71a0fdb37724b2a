//! Stages have no names, so a merge knows each by what it holds.

use super::{Edits, edited, folder, merge};
use crate::core::edit::merge::{Merged, Side, Versions};
use crate::tests::fixture::text_of;

const ROAST: &str = r#"        (add: [(substance: "oxygen", moles: 9)], at: 900),
"#;
const BASE: &str = r#"[Scenario(key: "demo", name: "Demo", add: [(substance: "galena", moles: 1)], at: 500,
    then: [
        (add: [(substance: "oxygen", moles: 9)], at: 900),
        (add: [(substance: "graphite", moles: 4)], at: 900),
        (at: 400),
    ],
    expect: [(substance: "lead", at_least_kg: 1)])]
"#;

fn merged(ours: Edits<'_>, theirs: Edits<'_>) -> Merged {
    let version = |edits: Edits<'_>| folder(&[("scenarios.ron", &edited(BASE, edits))]);
    merge(&Versions { base: version(&[]), resident: version(ours), incoming: version(theirs) }, Side::Resident)
}

#[track_caller]
fn assert_both_are_taken(ours: Edits<'_>, theirs: Edits<'_>) {
    let merged = merged(ours, theirs);
    assert_eq!(merged.conflicts, []);
    assert_eq!(text_of(&merged.snapshot, "scenarios.ron"), edited(&edited(BASE, ours), theirs));
}

#[test]
fn an_edit_finds_its_stage_after_that_has_moved_and_changed() {
    let theirs = [(ROAST, ""), ("4)], at: 900", "4)], at: 1200")];
    assert_both_are_taken(&[("moles: 4", "moles: 44")], &theirs);
}

#[test]
fn a_stage_that_takes_another_s_temperature_is_not_taken_for_it() {
    let theirs = [("4)], at: 900", "4)], at: 400"), ("(at: 400", "(at: 300")];
    assert_both_are_taken(&[("(at: 400", "(at: 400, pressure: 2")], &theirs);
}

#[test]
fn a_conflict_names_its_stage_by_number() {
    let conflicts = merged(&[("4)], at: 900", "4)], at: 1000")], &[("4)], at: 900", "4)], at: 1100")]).conflicts;
    let sites: Vec<_> = conflicts.iter().map(|conflict| conflict.site.to_string()).collect();
    assert_eq!(sites, ["Demo › then › stage 3 › at"]);
}

#[test]
fn an_edit_of_a_stage_that_was_replaced_is_a_conflict() {
    let replaced = [(ROAST, "        (keep: [Gas], at: 700),\n")];
    assert_eq!(merged(&[("moles: 9", "moles: 8")], &replaced).conflicts.len(), 1);
}
