//! A position in a child table never outvotes the cells that name a row.

use std::sync::Arc;

use proptest::prelude::*;

use super::{after, assert_refused, assert_refused_by, report};
use crate::core::exchange::tests::{after_sheet, plan_sheet};
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::tests::fixture::{STARTER, seeded, starter_with};

const HEADER: &str = "block,position,substance,phase,moles,role,delete\n";

/// Some fields of each row of a list, in words.
fn list_of(snapshot: &Snapshot, kind: Kind, key: &str, list: &str, fields: [&str; 2]) -> Vec<String> {
    let value = snapshot.find(kind, key).unwrap().value();
    value.get(list).rows().iter().map(|row| fields.map(|field| row.get(field).to_plain()).join(" ")).collect()
}

fn composition(snapshot: &Snapshot, block: &str) -> Vec<String> {
    list_of(snapshot, Kind::Block, block, "composition", ["substance", "moles"])
}

/// The ore starts as 95 galena, 210 calcite and 0.25 silver. A second import must change nothing.
#[track_caller]
fn assert_galena_ore(rows: &str, expected: &[&str]) {
    let sheet = format!("{HEADER}{rows}");
    let once = after(&STARTER, &sheet);
    assert_eq!(composition(&once, "galena_ore"), expected);
    assert!(plan_sheet(&once, sheet.as_bytes()).unwrap().change.is_empty());
}

#[test]
fn a_deletion_takes_the_row_that_it_names() {
    assert_galena_ore("galena_ore,2,calcite,Solid,210,Gangue,yes\n", &["galena 95", "silver 0.25"]);
    assert_galena_ore("galena_ore,1,silver,Solid,1,Fixed,yes\n", &["galena 95", "calcite 210"]);
}

#[test]
fn a_deletion_of_what_is_not_there_is_listed() {
    let sheet = format!("{HEADER}galena_ore,2,quartz,Solid,210,Gangue,yes\n");
    assert_eq!(report(sheet), ["row 2 of `sheet`, since what it deletes is not there"]);
}

#[test]
fn a_deletion_that_names_no_row_is_refused() {
    assert_refused("Composition\nblock,position,delete\ngalena_ore,2,x\n", "give its `substance`");
    assert_refused("block,role,delete\ngalena_ore,Gangue,x\n", "give its `substance`");
    assert_refused("substance,position,delete\ncalcite,1,x\n", "give its `t_min`");
}

#[test]
fn a_deletion_that_names_two_rows_is_refused_whatever_its_position() {
    let twice_calcite = after(&STARTER, &format!("{HEADER}galena_ore,4,calcite,Solid,5,Fixed,\n"));
    assert_refused_by(&twice_calcite, "block,position,substance,delete\ngalena_ore,2,calcite,x\n", "matches several");
}

#[test]
fn a_position_changes_a_substance_or_a_role() {
    assert_galena_ore("galena_ore,2,quartz,Solid,9,Gangue,\n", &["galena 95", "quartz 9", "silver 0.25"]);
    assert_galena_ore("galena_ore,3,silver,Solid,9,Gangue,\n", &["galena 95", "calcite 210", "silver 9"]);
}

#[test]
fn swapped_rows_keep_their_own_values() {
    let rows = "galena_ore,2,silver,Solid,1,Fixed,\ngalena_ore,3,calcite,Solid,2,Gangue,\n";
    assert_galena_ore(rows, &["galena 95", "calcite 2", "silver 1"]);
    let note = "the position is out of date in rows 2 to 3 of `sheet`, so the other cells decided";
    assert_eq!(report(format!("{HEADER}{rows}")), [note]);
}

#[test]
fn a_row_that_is_inserted_or_copied_is_added() {
    let expected = ["galena 95", "calcite 210", "silver 0.25", "quartz 9"];
    assert_galena_ore("galena_ore,2,quartz,Solid,9,Gangue,\ngalena_ore,3,calcite,Solid,210,Gangue,\n", &expected);
    assert_galena_ore("galena_ore,2,quartz,Solid,9,Gangue,\ngalena_ore,2,calcite,Solid,210,Gangue,\n", &expected);
}

#[test]
fn a_position_overwrites_nothing_once_the_list_has_moved() {
    let rows = "galena_ore,1,silver,Solid,1,Fixed,\ngalena_ore,2,quartz,Solid,2,Gangue,\n";
    assert_refused(format!("{HEADER}{rows}"), "row 3, column `position`: the rows of `galena_ore` may have moved");
    // This may be the silver of row 3 with a new role.
    assert_refused(format!("{HEADER}galena_ore,2,silver,Solid,1,Gangue,\n"), "may have moved");
    assert_refused("block,position,role,moles\ngalena_ore,2,Fixed,1\n", "may have moved");
}

#[test]
fn a_position_past_the_end_names_nothing() {
    assert_refused("block,position,moles\ngalena_ore,4,1\n", "`galena_ore` has no row 4");
}

#[test]
fn a_term_is_found_by_its_substance_and_phase() {
    let sheet = "reaction,position,substance,phase,order\nlime_burning,3,calcite,Solid,2\n";
    let terms = list_of(&after(&STARTER, sheet), Kind::Reaction, "lime_burning", "terms", ["substance", "order"]);
    assert_eq!(terms, ["calcite 2", "lime ", "carbon_dioxide "]);
}

#[test]
fn a_new_range_goes_where_its_temperatures_put_it() {
    let range = |from, to| format!("(t_min: {from}, t_max: {to}, a: 9, b: 0, c: 0, d: 0, e: 0, f: 0, g: 0, h: 0)");
    let ranges = [range(300, 600), range(600, 900)].join(", ");
    let fields = "id: 900, key: \"x\", name: \"X\", formula: \"Ar\", phase: Solid, molar_mass: 39.95, source: \"None\"";
    let before = Arc::new(starter_with("substances/x.ron", &format!("[({fields}, shomate: [{ranges}])]")));
    let sheet = "substance,position,t_min,t_max,a,b,c,d,e,f,g,h\n\
                 x,1,300,400,9,0,0,0,0,0,0,0\nx,2,400,600,9,0,0,0,0,0,0,0\nx,3,600,900,9,0,0,0,0,0,0,0\n";
    let ranges = list_of(&after(&before, sheet), Kind::Substance, "x", "shomate", ["t_min", "t_max"]);
    assert_eq!(ranges, ["300 400", "400 600", "600 900"]);
}

#[test]
fn an_error_is_traced_to_its_row_though_one_above_is_deleted() {
    let rows = "galena_ore,2,calcite,Solid,210,Gangue,x\ngalena_ore,3,silver,Solid,-1,Fixed,\n";
    assert_refused(format!("{HEADER}{rows}"), "row 3, column `moles`");
}

const SUBSTANCES: [&str; 5] = ["lime", "quartz", "calcite", "silver", "galena"];

fn some_substances() -> impl Strategy<Value = Vec<&'static str>> {
    prop::sample::subsequence(SUBSTANCES.to_vec(), 1..=SUBSTANCES.len()).prop_shuffle()
}

proptest! {
    #![proptest_config(seeded(60))]

    /// The sheet was exported from one list, and is imported into another.
    #[test]
    fn a_stale_sheet_is_refused_or_comes_true(now in some_substances(), then in some_substances(), deleted in 0..5usize) {
        let rows: String = now.iter().map(|key| format!("(substance: \"{key}\", moles: 1, role: Fixed),")).collect();
        let blocks = format!("[(id: 900, key: \"x\", name: \"X\", composition: [{rows}])]");
        let before = Arc::new(starter_with("blocks/x.ron", &blocks));
        let mut sheet = HEADER.to_owned();
        for (index, key) in then.iter().enumerate() {
            sheet += &format!("x,{},{key},Solid,2,Fixed,{}\n", index + 1, index == deleted);
        }
        let Ok(once) = after_sheet(&before, sheet.as_bytes()) else { return Ok(()) };

        let result = composition(&once, "x");
        for (index, key) in then.iter().enumerate() {
            prop_assert_eq!(result.contains(&format!("{key} 2")), index != deleted);
        }
        // Only a row that names nothing in the list may take the place of another.
        for (index, key) in now.iter().enumerate().filter(|(_, key)| !then.contains(key)) {
            let is_replaced = index != deleted && then.get(index).is_some_and(|other| !now.contains(other));
            prop_assert_eq!(result.contains(&format!("{key} 1")), !is_replaced);
        }
        prop_assert!(plan_sheet(&Arc::new(once), sheet.as_bytes()).unwrap().change.is_empty());
    }
}
