//! A selection holds what it was made on.

use super::Desk;
use crate::core::schema::value::Value;
use crate::core::table::operation::Operation;
use crate::core::table::selection::{Reach, Selecting};

#[test]
fn ranges_are_stretched_added_to_and_taken_from() {
    let mut desk = Desk::blocks();
    desk.select((1, "Key"), (0, "Id"));
    assert_eq!(desk.selected(), ["Stone: Id", "Stone: Key", "Green: Id", "Green: Key"]);
    desk.table.select(Selecting::Toggle(desk.cell(0, "Key")));
    desk.table.select(Selecting::Toggle(desk.cell(2, "Tool")));
    desk.table.select(Selecting::UpTo(desk.cell(3, "Tool")));
    assert_eq!(desk.selected(), ["Stone: Id", "Green: Id", "Green: Key", "Air: Tool", "Red: Tool"]);
}

#[test]
fn whole_rows_stay_whole_when_the_keys_stretch_them() {
    let mut desk = Desk::blocks();
    desk.select((1, "Key"), (1, "Key"));
    desk.table.select(Selecting::WholeRows);
    desk.table.select(Selecting::UpTo(desk.cell(2, "Key")));
    desk.table.select(Selecting::Toggle(Reach::Row(1)));
    let targets = desk.table.targets().unwrap();
    assert!(targets.are_whole_rows && targets.row_count() == 1);
    assert!(desk.selected().iter().all(|cell| cell.starts_with("Air")));
    desk.select((2, "Key"), (2, "Key"));
    assert!(!desk.table.targets().unwrap().are_whole_rows);
}

#[test]
fn it_stays_on_its_cells_through_sorting_and_an_outside_save() {
    let mut desk = Desk::blocks();
    desk.select((0, "Tool tier"), (1, "Tool tier"));
    desk.sort_by("Name");
    desk.save_outside("[\n", "[\n    Block(id: 5, key: \"ice\", name: \"Ice\"),\n");
    assert_eq!(desk.selected(), ["Green: Tool tier", "Stone: Tool tier"]);
    assert_eq!(desk.table.cursor().unwrap().row, 4);
}

#[test]
fn what_the_filter_hides_is_not_changed_and_is_selected_again_when_it_returns() {
    let mut desk = Desk::blocks();
    desk.select_column("Stops the player");
    desk.filter("tool.tier>=1");
    desk.apply(&Operation::Set(Value::Bool(false)));
    desk.filter("");
    assert_eq!(desk.shown("Stops the player"), ["Yes", "No", "No", "No"]);
    assert_eq!(desk.selected().len(), 4);
}

#[test]
fn a_hidden_column_is_not_changed() {
    let mut desk = Desk::blocks();
    desk.select((2, "Drawn as"), (2, "Stops the player"));
    let solid = desk.table.layout().columns[desk.column("Stops the player")].id.clone();
    desk.table.show_column(&solid, false);
    assert!(desk.plan(&Operation::Set(Value::Absent)).unwrap().change.is_empty());
}

#[test]
fn targets_follow_their_rows_into_a_later_snapshot() {
    let mut desk = Desk::compositions();
    desk.select((1, "Moles (mol)"), (1, "Moles (mol)"));
    let targets = desk.table.targets().unwrap();
    let silver = "(substance: \"silver\", moles: 1, role: Fixed), (substance: \"malachite\"";
    desk.save_outside("(substance: \"malachite\"", silver);
    let plan = targets.plan(&desk.snapshot, &desk.handles, &Operation::Set(Value::Real(7.0))).unwrap();
    assert_eq!(super::text_of(&plan.after, "blocks.ron"), desk.text().replace("350", "7"));

    desk.save_outside("(substance: \"quartz\", moles: 350, role: Gangue),", "");
    let refused = targets.plan(&desk.snapshot, &desk.handles, &Operation::Delete).err().unwrap();
    assert_eq!(refused.reason.to_string(), "what was selected is no longer there");
}
