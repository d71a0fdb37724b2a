//! A definition's id against its key, and the errors that a row causes elsewhere.

use std::sync::Arc;

use super::{after, assert_refused, assert_refused_by, report};
use crate::core::exchange::error::ImportError;
use crate::core::exchange::options::Renames;
use crate::core::exchange::sheets::plan::plan;
use crate::core::exchange::sheets::read_text;
use crate::core::exchange::sheets::table::all_tables;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::tests::fixture::{STARTER, starter_with, text_of};

fn with_renames(before: &Arc<Snapshot>, sheet: &str) -> Result<Snapshot, ImportError> {
    let plan = plan(&read_text::read(sheet, "sheet", &all_tables(before))?, before, Renames::Allowed)?;
    Ok(plan.change.preview(before).unwrap())
}

fn released() -> Arc<Snapshot> {
    Arc::new(starter_with("ids.lock", "block 1 stone\nblock 2 dirt\nitem 18 crucible\n"))
}

#[test]
fn a_released_id_takes_a_new_key_or_a_new_name_but_not_both() {
    after(&released(), "id,key,name,max_stack\n18,pot,Crucible,4\n");
    after(&released(), "id,key,name,max_stack\n18,crucible,Pot,4\n");
    after(&STARTER, "id,key,name,max_stack\n18,pot,Pot,4\n");

    let sheet = "id,key,name,max_stack\n18,pot,Pot,4\n";
    assert_refused_by(&released(), sheet, "the item id 18 was released as `crucible`");
    assert!(text_of(&with_renames(&released(), sheet).unwrap(), "ids.lock").contains("item 18 pot"));
}

#[test]
fn an_id_does_not_overwrite_what_the_key_does_not_name() {
    let sheet = "id,key,max_stack\n18,glass,7\n";
    assert_refused(sheet, "row 2, column `key`: the item id 18 is that of `crucible`, but the row names `glass`");
    assert!(with_renames(&STARTER, sheet).is_err());
}

#[test]
fn a_deletion_needs_its_id_and_its_key_to_agree() {
    assert_refused("id,key,max_stack,delete\n18,glass,4,x\n", "that of `crucible`, but the row names `glass`");
    assert_refused("id,key,max_stack,delete\n18,nail,4,x\n", "that of `crucible`, but the row names `nail`");
    assert_refused("id,name,max_stack,delete\n18,Nail,4,x\n", "that of `crucible`, but the row names `Nail`");
    assert_refused("id,key,max_stack,delete\n99,crucible,4,x\n", "`crucible` does not have the id 99");
    assert_eq!(
        report("id,key,max_stack,delete\n99,nail,4,x\n"),
        ["row 2 of `sheet`, since what it deletes is not there"]
    );
}

#[test]
fn keys_are_swapped_with_their_uses_if_renames_are_allowed() {
    let sheet = "id,key,solid\n1,dirt,true\n2,stone,true\n";
    assert_refused(sheet, "this row gives `stone` the key of another block, `dirt`");

    let swapped = with_renames(&released(), sheet).unwrap();
    assert!(text_of(&swapped, "ids.lock").starts_with("block 1 dirt\nblock 2 stone\n"));
    assert!(text_of(&swapped, "items.ron").contains("name: \"Stone\", max_stack: 64, places: \"dirt\""));
    assert!(text_of(&swapped, "items.ron").contains("name: \"Dirt\", max_stack: 64, places: \"stone\""));
}

#[test]
fn a_swapped_key_in_another_table_could_mean_either() {
    let sheet = "id,key,solid\n1,dirt,true\n2,stone,true\n\nblock,substance,moles,role\nstone,quartz,1,Fixed\n";
    let error = with_renames(&STARTER, sheet).err().unwrap().to_string();
    assert!(error.contains("row 6, column `block`: `stone` passes from one block to another"), "{error}");
}

#[test]
fn many_keys_in_one_user_are_all_renamed() {
    let id_of = |key| STARTER.find(Kind::Substance, key).unwrap().identity.id.unwrap();
    let sheet = format!("id,key,charge\n{},spar,0\n{},argent,0\n", id_of("calcite"), id_of("silver"));
    let expected = text_of(&STARTER, "blocks.ron").replace("substance: \"calcite\"", "substance: \"spar\"");
    let expected = expected.replace("substance: \"silver\"", "substance: \"argent\"");
    assert_eq!(text_of(&after(&STARTER, &sheet), "blocks.ron"), expected);
}

#[test]
fn two_definitions_cannot_take_one_key() {
    assert_refused("id,key,solid\n1,rock,true\n2,rock,true\n", "row 3, column `key`: `rock` is in an earlier row too");
}

#[test]
fn an_error_in_another_definition_is_traced_to_the_row_that_causes_it() {
    let deleted = "key,solid,delete\ndirt,true,\nglass,true,x\n";
    assert_refused(deleted, "row 3, column `delete`: the item `glass` would then have an error");
    let placed_twice = "key,places\nstone,glass\n";
    assert_refused(placed_twice, "row 2, column `places`: the item `glass` would then have an error");
    let unbalanced = "key,formula,molar_mass\nlime,CaO2,72.08\n";
    assert_refused(unbalanced, "row 2, column `formula`: the reaction");
    assert_refused("key,phase,charge\nwater,Liquid,1\n", "row 2, column `charge`");
}
