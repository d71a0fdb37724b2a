//! Small merges, with the very text that each must give.

use super::{B, BLOCKS, Edits, edited, folder, merge};
use crate::core::edit::merge::{Side, Versions};
use crate::tests::fixture::text_of;

const TIN: &str = "            (substance: \"tin\", moles: 120, role: PrimaryOre), // rich\n";
const QUARTZ: &str = "            (substance: \"quartz\", moles: 350, role: Gangue),\n";

#[derive(Debug, PartialEq)]
struct MergedText {
    text: String,
    conflict_sites: Vec<String>,
}

fn without_conflict(text: &str) -> MergedText {
    MergedText { text: text.to_owned(), conflict_sites: Vec::new() }
}

fn with_conflict(text: &str, site: &str) -> MergedText {
    MergedText { text: text.to_owned(), conflict_sites: vec![site.to_owned()] }
}

#[track_caller]
fn merged_text(path: &str, texts: Versions<&str>, side: Side) -> MergedText {
    let merged = merge(&texts.map(|text| folder(&[(path, text)])), side);
    let conflict_sites = merged.conflicts.iter().map(|conflict| conflict.site.to_string()).collect();
    MergedText { text: text_of(&merged.snapshot, path).to_owned(), conflict_sites }
}

#[track_caller]
fn assert_merges_to(resident: Edits<'_>, incoming: Edits<'_>, expected: Edits<'_>) {
    let texts = Versions { base: BLOCKS, resident: &edited(BLOCKS, resident), incoming: &edited(BLOCKS, incoming) };
    assert_eq!(merged_text("blocks.ron", texts, Side::Resident), without_conflict(&edited(BLOCKS, expected)));
}

/// Whichever side makes which edits, the result has them all.
#[track_caller]
fn assert_both_land(one: Edits<'_>, other: Edits<'_>) {
    assert_merges_to(one, other, &[one, other].concat());
    assert_merges_to(other, one, &[one, other].concat());
}

/// Each choice gives that side's text.
#[track_caller]
fn assert_conflict(resident: Edits<'_>, incoming: Edits<'_>, site: &str) {
    let texts = Versions { base: BLOCKS, resident: &*edited(BLOCKS, resident), incoming: &edited(BLOCKS, incoming) };
    for side in Side::BOTH {
        assert_eq!(merged_text("blocks.ron", texts, side), with_conflict(texts.of(side), site));
    }
}

/// The resident puts `new` in the place of `old`, which the incoming side edits.
#[track_caller]
fn assert_replacement_is_a_conflict(old: &str, new: &str, incoming: Edits<'_>, site: &str) {
    let resident = edited(BLOCKS, &[(old, new)]);
    let texts = Versions { base: BLOCKS, resident: &resident, incoming: &edited(BLOCKS, incoming) };
    assert_eq!(merged_text("blocks.ron", texts, Side::Resident), with_conflict(&resident, site));
    let both_kept = merged_text("blocks.ron", texts, Side::Incoming).text;
    assert!(both_kept.contains(new), "{both_kept}");
    assert_eq!(both_kept.matches("id: 2").count(), 1, "{both_kept}");
}

#[test]
fn different_fields_and_rows_merge_byte_for_byte() {
    assert_both_land(&[("\"B\"", "\"Bee\"")], &[("solid: false", "solid: false, notes: \"n\"")]);
    assert_both_land(&[("\"B\"", "\"Bee\"")], &[(", solid: false", "")]);
    assert_both_land(&[("tier: 1", "tier: 7")], &[("Pickaxe", "Axe")]);
    assert_both_land(&[("moles: 120", "moles: 1")], &[(QUARTZ, "")]);
    assert_both_land(&[("moles: 350", "moles: 1")], &[("role: Gangue", "role: Fixed")]);
    assert_both_land(&[("key: \"a\"", "key: \"ore\""), ("\"A\"", "\"Ore\"")], &[("tier: 1", "tier: 7")]);
    assert_both_land(&[("id: 1", "id: 9")], &[("tier: 1", "tier: 7")]);
}

#[test]
fn an_edit_follows_what_moved() {
    assert_both_land(&[(B, ""), ("[\n", &format!("[\n{B}"))], &[("tier: 1", "tier: 7"), ("\"B\"", "\"Bee\"")]);
    assert_both_land(&[(TIN, ""), (QUARTZ, &format!("{QUARTZ}{TIN}"))], &[("moles: 120", "moles: 1")]);
    assert_both_land(&[("id: 2, key: \"b\"", "key: \"b\", id: 2")], &[("\"B\"", "\"Bee\"")]);
}

#[test]
fn layout_and_spelling_never_conflict() {
    assert_merges_to(&[("120", "1.2e2")], &[("120", "5")], &[("120", "5")]);
    assert_merges_to(&[("120", "125")], &[("120", "125.0")], &[("120", "125")]);
    assert_merges_to(&[("solid: false", "solid: false, render: Opaque")], &[(B, "")], &[(B, "")]);
    assert_both_land(&[("tool: (", "tool: Some(("), ("tier: 1)", "tier: 1))")], &[("tier: 1", "tier: 7")]);
    let spread = "Block(\n        id: 2,\n        key: \"b\",\n        name: \"B\",\n        solid: false,\n    )";
    let spread = [(B.trim().trim_end_matches(','), spread)];
    let notes = ("solid: false,\n", "solid: false,\n        notes: \"n\",\n");
    assert_merges_to(&spread, &[("solid: false", "solid: false, notes: \"n\"")], &[spread[0], notes]);
}

#[test]
fn a_change_of_line_ends_reaches_what_the_other_side_added() {
    let incoming = edited(BLOCKS, &[(B, &format!("{B}    // New\n    Block(id: 3, key: \"c\", name: \"C\"),\n"))]);
    let texts = Versions { base: BLOCKS, resident: &BLOCKS.replace('\n', "\r\n"), incoming: &incoming };
    assert_eq!(merged_text("blocks.ron", texts, Side::Resident).text, incoming.replace('\n', "\r\n"));
}

#[test]
fn a_conflict_names_the_definition_and_the_field() {
    assert_conflict(&[("120", "125")], &[("120", "130")], "A › composition › tin, Solid, PrimaryOre › moles");
    assert_conflict(&[("tier: 1", "tier: 2")], &[(", tier: 1", "")], "A › tool › tier");
    assert_conflict(&[("350", "1")], &[(QUARTZ, "")], "A › composition › quartz, Solid, Gangue");
    assert_conflict(&[("solid: false", "solid: true")], &[(B, "")], "B");
    assert_conflict(&[("false", "false, notes: \"x\"")], &[("false", "false, notes: \"y\"")], "B › notes");
    assert_conflict(&[("name: \"B\"", "name: \"B")], &[("solid: false", "solid: true")], "B");
}

#[test]
fn an_edit_never_lands_on_what_took_the_place_of_its_own() {
    let stranger = "    Block(id: 2, key: \"c\", name: \"C\"),\n";
    let other_substance = QUARTZ.replace("quartz", "lime");
    let other_phase_and_role = QUARTZ.replace("role: Gangue", "phase: Liquid, role: Fixed");
    let edited_block = ("solid: false", "solid: false, notes: \"of B\"");
    assert_replacement_is_a_conflict(B, stranger, &[edited_block], "B");
    let quartz_site = "A › composition › quartz, Solid, Gangue";
    assert_replacement_is_a_conflict(QUARTZ, &other_substance, &[("350", "1")], quartz_site);
    assert_replacement_is_a_conflict(QUARTZ, &other_phase_and_role, &[("350", "1")], quartz_site);
}

#[test]
fn comments_survive_from_both_sides() {
    assert_both_land(&[("// Ores", "// Metals")], &[("id: 1,", "id: 1, /* first */")]);
    assert_merges_to(&[("rich", "lean")], &[("rich", "poor")], &[("rich", "lean // poor")]);
    let above_b = |comment: &str| format!("    {comment}\n{B}");
    assert_merges_to(&[(B, &above_b("// x"))], &[(B, &above_b("// y"))], &[(B, &above_b("// x\n    // y"))]);
    assert_merges_to(&[(B, &above_b("// x"))], &[(B, "")], &[(B, "    // x\n")]);
}

#[test]
fn additions_under_one_heading_and_one_id_are_both_kept() {
    let added = |id: u32, key: &str| format!("    Block(id: {id}, key: \"{key}\", name: \"N\"),\n");
    let heading = "    // Ores\n";
    assert_merges_to(
        &[(heading, &format!("{heading}{}", added(3, "sand")))],
        &[(heading, &format!("{heading}{}", added(3, "clay")))],
        &[(heading, &format!("{heading}{}{}", added(3, "sand"), added(4, "clay")))],
    );
    let same = format!("{B}{}", added(3, "sand"));
    assert_merges_to(&[(B, &same)], &[(B, &same)], &[(B, &same)]);
}

#[test]
fn the_id_lock_is_the_union_of_both_changes() {
    let texts = Versions {
        base: "block 1 a\nblock 2 b\nitem 1 x\n",
        resident: "block 1 ore\nblock 2 b\nblock 3 sand\nitem 1 x",
        incoming: "block 1 a\nblock 2 b\nblock 3 clay\n# Items\nitem 1 y\nitem 2 z\n",
    };
    let union = "block 1 ore\nblock 2 b\nblock 3 clay\nblock 3 sand\n# Items\nitem 1 y\nitem 2 z\n";
    assert_eq!(merged_text("ids.lock", texts, Side::Resident), without_conflict(union));
    assert!(folder(&[("ids.lock", union)]).issues().iter().any(|issue| issue.rule() == "released-twice"));
}

#[test]
fn the_settings_merge_by_field() {
    let base = "(name: \"G\", grade_field: (seed: 1, min: 0.1))\n";
    let resident = edited(base, &[("seed: 1", "seed: 2"), ("(name", "// Ours\n(name")]);
    let texts = Versions { base, resident: &resident, incoming: &edited(base, &[("0.1", "0.2")]) };
    assert_eq!(
        merged_text("workshop.ron", texts, Side::Resident),
        without_conflict(&edited(&resident, &[("0.1", "0.2")]))
    );
}

#[test]
fn assay_settings_that_both_sides_began_merge_by_field() {
    let texts = Versions {
        base: "(name: \"G\")",
        resident: "(name: \"G\", assays: (lean_below: 0.1))",
        incoming: "(name: \"G\", assays: (density: 0.08))",
    };
    let both = "(name: \"G\", assays: (lean_below: 0.1, density: 0.08))";
    assert_eq!(merged_text("workshop.ron", texts, Side::Resident), without_conflict(both));
}

#[test]
fn a_file_that_both_made_or_that_one_removed_keeps_what_was_added() {
    let list = |keys: &[(u32, &str)]| {
        let entries = keys.iter().map(|(id, key)| format!("    (id: {id}, key: \"{key}\", name: \"N\"),\n"));
        format!("[\n{}]\n", entries.collect::<String>())
    };
    let with = |keys: &[(u32, &str)]| folder(&[("blocks/new.ron", &list(keys))]);
    let both_made = Versions { base: folder(&[]), resident: with(&[(1, "a")]), incoming: with(&[(2, "b")]) };
    assert_eq!(text_of(&merge(&both_made, Side::Resident).snapshot, "blocks/new.ron"), list(&[(1, "a"), (2, "b")]));
    let removed = Versions { base: with(&[(1, "a")]), resident: folder(&[]), incoming: with(&[(1, "a"), (2, "b")]) };
    assert_eq!(text_of(&merge(&removed, Side::Resident).snapshot, "blocks/new.ron"), list(&[(2, "b")]));
}

#[test]
fn a_heading_stays_on_top_when_its_first_definition_goes() {
    let first = &BLOCKS[BLOCKS.find("    Block(").unwrap()..BLOCKS.find(B).unwrap()];
    let on_top = format!("    Block(id: 3, key: \"c\", name: \"C\"),\n{first}");
    assert_merges_to(&[(first, "")], &[(first, &on_top)], &[(first, &on_top), (first, "")]);
    assert_both_land(&[(first, "")], &[("// Ores", "// Metals")]);
}

#[test]
fn an_attribute_over_several_lines_stays_whole() {
    let base = format!("#![enable(\n    implicit_some,\n)]\n{BLOCKS}");
    let incoming = edited(&base, &[("some,\n", "some,\n    unwrap_newtypes,\n")]);
    let texts = Versions { base: &*base, resident: &format!("// Ours\n{base}"), incoming: &incoming };
    assert_eq!(merged_text("blocks.ron", texts, Side::Resident).text, format!("// Ours\n{incoming}"));
}

#[test]
fn a_comment_inside_a_removed_definition_is_a_conflict() {
    let resident = edited(BLOCKS, &[("solid: false", "solid: false /* on purpose */")]);
    let texts = Versions { base: BLOCKS, resident: &resident, incoming: &edited(BLOCKS, &[(B, "")]) };
    assert_eq!(merged_text("blocks.ron", texts, Side::Resident), with_conflict(&resident, "B"));
}

#[test]
fn later_commits_of_a_rebase_follow_an_earlier_renumbering() {
    let list = |records: &[(u32, &str, &str)]| {
        let records = records
            .iter()
            .map(|(id, key, phase)| format!("(id: {id}, key: \"{key}\", name: \"{key}\", phase: {phase}),\n"));
        format!("[\n{}]", records.collect::<String>())
    };
    let texts = Versions {
        base: &*list(&[(1, "cobalt", "Solid")]),
        resident: &list(&[(1, "nickel", "Solid"), (2, "cobalt", "Solid")]),
        incoming: &list(&[(1, "cobalt", "Solid"), (1, "cobalt", "Gas"), (2, "tin", "Solid")]),
    };
    let expected = list(&[(1, "nickel", "Solid"), (2, "cobalt", "Solid"), (2, "cobalt", "Gas"), (3, "tin", "Solid")]);
    assert_eq!(merged_text("substances.ron", texts, Side::Resident), without_conflict(&expected));
}
