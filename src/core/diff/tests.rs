//! What the diff says of small changes to the starter catalogs.

use super::difference::{ChangeKind, Difference};
use super::{differences, render};
use crate::core::chemistry::substance::Phase;
use crate::core::text::phrase::exact;
use crate::tests::fixture::{
    STARTER, planted, record, starter_with, starter_with_assays, starter_with_settings, studio,
};

fn differences_after(file: &str, old: &str, new: &str) -> Vec<Difference> {
    differences(&STARTER, &planted(file, old, new))
}

#[test]
fn another_spelling_is_no_difference() {
    assert_eq!(differences_after("blocks.ron", "phase: Solid, moles: 120,", "moles: 1.2e2, // same\n"), []);
    assert_eq!(differences_after("reactions.ron", "coefficient: -1)", "coefficient: -1, order: 1)"), []);
}

#[test]
fn line_ends_inside_a_text_are_no_difference() {
    let with_notes = |notes: &str| planted("items.ron", "\"Flask\"", &format!("\"Flask\", notes: \"{notes}\""));
    assert_eq!(differences(&with_notes("one\ntwo"), &with_notes("one\r\ntwo")), []);
    assert_eq!(differences(&with_notes("one\ntwo"), &with_notes("one two")).len(), 1);
}

#[test]
fn a_new_id_breaks_saves() {
    let details = differences_after("items.ron", "id: 22", "id: 40")[0].details();
    assert!(details[0].starts_with("Breaks saves: saves hold it as item 22"), "{details:?}");
}

#[test]
fn new_data_for_a_substance_affects_its_reactions() {
    let [.., g, _] = record("lime", Phase::Solid).shomate().ranges()[0].coefficients;
    let found = differences_after("substances.ron", &format!("g: {}", exact(g)), &format!("g: {}", g + 5.0));
    let mut affected = found.iter().filter(|difference| difference.change == ChangeKind::Affected);
    assert!(affected.any(|reaction| reaction.consequences[0].contains("and was above 1156 K (−")), "{found:?}");
}

#[test]
fn a_yield_that_overflows_is_not_told_as_a_loss() {
    let overflowing = planted("blocks.ron", "phase: Solid, moles: 120,", "phase: Solid, moles: 1e308,");
    let consequence = &differences(&STARTER, &overflowing)[0].consequences[0];
    assert!(consequence.contains("its yield can no longer be calculated: a mass must be"), "{consequence}");
    assert_eq!(differences(&overflowing, &overflowing), []);
}

#[test]
fn a_name_cannot_become_markup_or_a_mention() {
    let markdown = render::markdown(&differences_after("items.ron", "\"Flask\"", "\"<b>*[x](y)* @all\""), &[]);
    assert!(!markdown.contains('<'), "{markdown}");
    assert!(!markdown.contains("@all"), "{markdown}");
    assert!(markdown.contains("\\*\\[x\\]"), "{markdown}");
}

const MALACHITE_ROW: &str = r#"(substance: "malachite", phase: Solid, moles: 120, role: PrimaryOre),"#;

#[test]
fn a_row_is_compared_with_itself_wherever_it_has_moved() {
    let rows =
        r#"(substance: "calcite", moles: 5, role: Fixed), (substance: "malachite", moles: 90, role: PrimaryOre),"#;
    let details = differences_after("blocks.ron", MALACHITE_ROW, rows)[0].details();
    assert_eq!(details[1], r#"composition.0: none → (substance: "calcite", moles: 5, role: Fixed)"#);
    assert_eq!(details[2..], ["composition.1.moles: 120 → 90"]);
}

#[cfg(feature = "gui")]
fn worded_after(file: &str, old: &str, new: &str) -> Vec<String> {
    use super::difference::OldAndNew;

    let after = planted(file, old, new);
    let snapshots = OldAndNew { old: &**STARTER, new: &after };
    let changes = differences(snapshots.old, snapshots.new)
        .iter()
        .find(|found| found.reach.is_empty())
        .unwrap()
        .fields_in_words(snapshots);
    changes.iter().map(|change| format!("{} | {} | {}", change.place, change.values.old, change.values.new)).collect()
}

#[cfg(feature = "gui")]
#[test]
fn a_change_is_told_by_names_and_labels() {
    assert_eq!(
        worded_after("blocks.ron", MALACHITE_ROW, r#"(substance: "malachite", moles: 90, role: Fixed),"#),
        ["Malachite, primary ore: moles | 120 mol | 90 mol", "Malachite, primary ore: role | Primary ore | Fixed"]
    );
    assert_eq!(worded_after("blocks.ron", MALACHITE_ROW, ""), ["Malachite, primary ore: moles | 120 mol | Not there"]);
    assert_eq!(
        worded_after("items.ron", "\"Flask\"", r#""Flask", allow: ["stacking-tool"]"#),
        ["Allowed warnings | Not there | Stacking tool"]
    );
    assert_eq!(worded_after("items.ron", "\"Flask\"", "\"Flask\" ("), ["Its source | Readable | Unreadable"]);
}

#[test]
fn new_assay_settings_say_what_the_player_would_be_told() {
    assert_eq!(differences(&STARTER, &starter_with_assays("density: 0.150")), []);
    let tuned = starter_with_assays("lean_below: 0.1, rich_above: 0.2, density: 0.08");
    let [difference] = &differences(&STARTER, &tuned)[..] else { panic!() };
    assert_eq!(difference.heading(), "Changed setting assays");
    let expected = [
        "Ore between grade 0.1 and 0.2 looks middling, and looked lean",
        "Ore between grade 0.2 and 0.3 looks rich, and looked lean",
        "Ore between grade 0.3 and 0.65 looks rich, and looked middling",
        "The balance is good to 8 points, and was good to 15",
        "lean_below: 0.3 → 0.1",
        "rich_above: 0.65 → 0.2",
        "density: 0.15 → 0.08",
    ];
    assert_eq!(difference.details(), expected);
}

#[test]
fn another_rate_law_says_how_many_speeds_change() {
    let by_moles = starter_with_settings("name: \"Any\"");
    assert_eq!(differences(&by_moles, &starter_with_settings("kinetics: Moles")), []);
    let [difference] = &differences(&by_moles, &starter_with_settings("kinetics: Fractions"))[..] else { panic!() };
    assert_eq!(difference.heading(), "Changed setting kinetics");
    let changed = STARTER.reactions().unwrap().iter().filter(|reaction| reaction.total_order() != 1.0).count();
    let speeds = format!("The speed changes for {changed} reactions whose orders do not add up to 1");
    assert_eq!(difference.details(), [&speeds, "kinetics: Moles → Fractions"]);
}

#[test]
fn own_fields_differ_by_their_values_and_their_declarations() {
    let old = studio(
        r#"fields: [(on: Block, name: "hardness", type: Real, default: 1), (on: Block, name: "glow", type: Whole)]"#,
        r#"(id: 1, key: "a", name: "A", custom: (hardness: 2, glow: 3)), (id: 2, key: "b", name: "B")"#,
    );
    let new = studio(
        r#"tool_kinds: ["Shears"], fields: [(on: Block, name: "hardness", type: Real, default: 1.5)]"#,
        r#"(id: 1, key: "a", name: "A", custom: (hardness: 4)), (id: 2, key: "b", name: "B", /* relaid */)"#,
    );
    let told: Vec<_> = differences(&old, &new).iter().map(|one| (one.heading(), one.details().join("; "))).collect();
    let expected = [
        ("Changed block a", "custom.hardness: 2 → 4; custom.glow: 3 → none"),
        ("Added setting tool_kinds.Shears", ""),
        ("Changed setting fields.block.hardness", "It changes for the 1 block with no value written; default: 1 → 1.5"),
        ("Removed setting fields.block.glow", ""),
    ];
    assert_eq!(told, expected.map(|(heading, details)| (heading.to_owned(), details.to_owned())));
}

#[test]
fn a_new_default_of_a_column_tells_how_many_definitions_take_it() {
    let changed = differences_after("workshop.ron", "min: 1, default: 1", "min: 1, default: 3");
    assert_eq!(changed[0].details(), ["It changes for the 1 block with no value written", "columns.1.default: 1 → 3"]);
}

#[test]
fn stages_in_another_order_are_a_difference() {
    let with_stages = |stages: &str| {
        let first = r#"add: [(substance: "calcite", moles: 1)], at: 500, expect: [(substance: "lime", at_most_kg: 1)]"#;
        starter_with("scenarios.ron", &format!(r#"[Scenario(key: "demo", name: "Demo", {first}, then: [{stages}])]"#))
    };
    assert_eq!(differences(&with_stages("(at: 900), (at: 400)"), &with_stages("(at: 400), (at: 900)")).len(), 1);
    assert_eq!(differences(&with_stages("(at: 900), (at: 400)"), &with_stages("(at: 9e2), (at: 400)")), []);
}
