//! Several files or sheets in one import.

use super::assert_refused;
use crate::core::exchange::error::ImportError;
use crate::core::exchange::import::{Incoming, Reading};
use crate::core::exchange::input::{Input, InputFile, InputFolder};
use crate::core::exchange::options::Renames;
use crate::core::exchange::sheets::plan::{SheetPlan, plan};
use crate::core::schema::kind::Kind;
use crate::tests::fixture::{STARTER, text_of};

fn plan_folder(files: [(&str, &str); 2]) -> Result<SheetPlan, ImportError> {
    let tables = files.map(|(name, text)| InputFile { name: name.into(), bytes: text.into() });
    let folder = InputFolder { tables: tables.into(), ..InputFolder::default() };
    let Incoming::Sheets(set) = Reading::of(&Input::Folder(folder), None, &STARTER).incoming? else { unreachable!() };
    plan(&set, &STARTER, Renames::Refused)
}

/// The refusal names both files, whichever is read first.
#[track_caller]
fn assert_disagree(one: &str, other: &str) {
    for (first, second) in [(one, other), (other, one)] {
        let error = plan_folder([("a.csv", first), ("b.csv", second)]).err().expect("both were taken").to_string();
        assert!(error.starts_with("b.csv, row 2") && error.contains("disagrees with a.csv, row 2"), "{error}");
    }
}

#[test]
fn a_backup_that_disagrees_is_refused() {
    assert_disagree("key,max_stack\ncrucible,9\n", "key,max_stack\ncrucible,4\n");
    assert_disagree("id,key,max_stack\n18,pot,4\n", "id,key,max_stack\n18,crucible,4\n");
    assert_disagree("key,max_stack,delete\ncrucible,4,x\n", "key,max_stack\ncrucible,4\n");
    assert_disagree("key,name,max_stack\nnail,Nail,9\n", "key,name,max_stack\nnail,Nail,8\n");
    assert_disagree("key,solid,tool_kind\nstone,true,\n", "key,solid,tool_kind\nstone,true,Pickaxe\n");
}

#[test]
fn so_is_one_of_a_child_table() {
    let calcite = "block,position,substance,moles\ngalena_ore,2,calcite,210\n";
    assert_disagree(calcite, "block,position,moles\ngalena_ore,2,200\n");
    assert_disagree(calcite, "block,position,substance\ngalena_ore,2,quartz\n");
    let deletion = "block,substance,delete\ngalena_ore,calcite,x\n";
    assert_disagree("block,substance,moles,role\ngalena_ore,calcite,210,Gangue\n", deletion);
    // After the deletion, the second row is the silver.
    assert!(plan_folder([("a.csv", deletion), ("b.csv", calcite)]).is_err());
    let quartz = |moles| format!("block,substance,moles,role\ngalena_ore,quartz,{moles},Gangue\n");
    assert_disagree(&quartz(1), &quartz(2));
}

#[test]
fn sheets_of_one_table_that_agree_or_keep_apart_are_all_taken() {
    let stack = "key,max_stack\ncrucible,9\n";
    for other in [stack, "key,max_stack\nflask,8\n", "key,icon\ncrucible,\n"] {
        let plan = plan_folder([("a.csv", stack), ("b.csv", other)]).unwrap();
        assert!(text_of(&plan.after, "items.ron").contains("\"Crucible\", max_stack: 9"));
    }
}

#[test]
fn a_header_that_is_repeated_does_not_hide_a_disagreement() {
    assert_refused("key,max_stack\nflask,1\nkey,max_stack\nflask,2\n", "row 4, column `max_stack`: it disagrees");
}

#[test]
fn a_file_that_is_nearly_a_table_is_listed() {
    let plan = plan_folder([("items.csv", "key,max_stack\nflask,9\n"), ("ores.csv", "blok,moles\nsand,1\n")]).unwrap();
    let line =
        "`ores.csv`, which looks like a table of composition, but has `blok` where the heading `block` should be";
    assert_eq!(plan.passed_over[0].to_string(), line);
}

#[test]
fn the_rows_of_a_deleted_definition_are_passed_over() {
    let reactions = "key,arrhenius_a,delete\nboudouard,1,x\n";
    let terms = "reaction,substance,coefficient\nboudouard,graphite,-1\n";
    let plan = plan_folder([("reactions.csv", reactions), ("terms.csv", terms)]).unwrap();
    assert!(plan.after.find(Kind::Reaction, "boudouard").is_err());
    assert_eq!(plan.passed_over[0].to_string(), "row 2 of `terms.csv`, since `boudouard` is deleted");
}
