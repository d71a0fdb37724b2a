//! Slips that leave a sheet looking sound.

use super::{after, assert_edit, assert_refused, report};
use crate::core::exchange::tests::plan_sheet;
use crate::tests::fixture::{STARTER, text_of};

#[test]
fn a_unit_above_a_heading_must_be_the_field_s() {
    let table = "block,substance,moles\nmalachite_ore,malachite,3\n";
    assert_refused(format!(",,kmol\n{table}"), "the unit `kmol`");
    assert_edit(format!(",,mol\n{table}"), "blocks.ron", "moles: 120", "moles: 3");
    assert_eq!(report(format!("All in kmol\n{table}")), ["row 1 of `sheet`, above the header"]);
    assert!(report(format!("Molten ores\n{table}")).is_empty());
}

#[test]
fn each_shomate_coefficient_has_its_own_unit() {
    assert_refused("substance,t_min,f (J/mol/K)\nmalachite,298.15,1\n", "the field is in kJ/mol");
    assert_edit("substance,t_min,c (J/(mol·K))\nmalachite,298.15,1\n", "substances.ron", "c: 0,", "c: 1,");
}

#[test]
fn a_stray_quote_that_an_inch_mark_closes_is_refused() {
    assert_refused("key,max_stack,notes\ncrucible,4,\"big one\nflask,8,12\"\n", "row 2: a cell opens a quote");
    let note = after(&STARTER, "key,max_stack,notes\ncrucible,4,\"big\nround, red, hot\"\n");
    assert!(text_of(&note, "items.ron").contains("round, red, hot"));
}

#[test]
fn a_row_without_a_key_does_not_take_another_s_name() {
    assert_refused("id,name,max_stack\n1,Crucible,16\n", "`Crucible` is the name of another item");
    assert!(text_of(&after(&STARTER, "id,name,max_stack\n1,Pebble,16\n"), "items.ron").contains("Pebble"));
}

#[test]
fn a_heading_that_is_cut_short_is_not_sent_to_its_neighbour() {
    let passed_over = report("key,name,Arrhenius Ea\nlime_burning,Lime burning,150\n");
    assert!(passed_over[0].ends_with("the nearest is `arrhenius_ea_kj_per_mol`"), "{passed_over:?}");
}

#[test]
fn a_warning_that_a_sheet_brings_is_told() {
    let plan = plan_sheet(&STARTER, b"block,substance,role,delete\nmalachite_ore,quartz,Gangue,yes\n").unwrap();
    let definitions: Vec<_> = plan.warnings.iter().map(|issue| issue.definition()).collect();
    assert_eq!(definitions, [Some("malachite_ore")]);
}
