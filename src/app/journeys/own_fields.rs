//! A game's own fields and kinds of tool: declared, filled in, changed and removed.

use eframe::egui::{Key, Modifiers};

use super::driver::Designer;

fn files(designer: &Designer) -> [String; 3] {
    ["workshop.ron", "blocks.ron", "items.ron"].map(|file| designer.read(file))
}

#[test]
fn a_choice_is_declared_from_a_form_and_picked_there() {
    let mut designer = Designer::start();
    designer.clicks("Declare a field…").types("Field name", "Step sound").sees("step_sound");
    designer.clicks("Field type").clicks("Choice").sees("needs");
    designer.clicks("Add a choice to field").types_on("wet sand").taps(Key::Enter).types_on("Wet_Sand");
    designer.sees("already").types("Field choice 2", "Stone").sees_no("already").taps(Key::Enter);
    designer.reads_plainly().clicks("Declare");
    designer.focuses("Step sound").taps(Key::Enter).clicks("Wet sand").saves();
    let [settings, blocks, _] = files(&designer);
    assert!(settings.contains(r#"(on: Block, name: "step_sound", type: Choice, choices: ["WetSand", "Stone"]),"#));
    assert!(blocks.contains("custom: (hardness: 2.2, step_sound: WetSand),"));
}

#[test]
fn ctrl_enter_declares_a_field_from_anywhere_in_its_dialog() {
    let mut designer = Designer::start();
    designer.clicks("Declare a field…").types("Field name", "Glow").focuses("Field type");
    designer.presses(Modifiers::COMMAND, Key::Enter).saves();
    assert!(designer.read("workshop.ron").contains(r#"name: "glow""#));
}

#[test]
fn a_new_type_shows_what_is_lost_and_is_one_undo_step() {
    let mut designer = Designer::start();
    let before = files(&designer);
    designer.clicks("Game").focuses("Change the hardness of blocks").taps(Key::Enter).sees("No value is lost");
    designer.types("Field default", "2").sees("will hold for 4 definitions");
    designer.types("Field name", "toughness").clicks("Field type").clicks("Whole number");
    designer.sees("29 values would be lost or changed").reads_plainly().clicks("Change it").saves();
    assert!(designer.read("blocks.ron").contains(r#"custom: (toughness: 0, drops: [(item: "dirt")]),"#));
    designer.undoes().saves();
    assert_eq!(files(&designer), before);
}

#[test]
fn a_bad_declaration_is_told_at_its_part_and_changes_nothing() {
    let mut designer = Designer::start();
    designer.asks_for("declare a field").types("Field name", "hardness").sees("already");
    designer.types("Field name", "glow").types("Field least", "1,5").sees("no comma");
    designer.types("Field least", "2").enters("Field default", "1").sees("must be 2 or more");
    designer.taps(Key::Escape).sees_no("Field least").sees_no("Unsaved");
}

#[test]
fn a_field_is_removed_with_its_values() {
    let mut designer = Designer::start();
    designer.clicks("Game").focuses("Remove the durability of items").taps(Key::Enter);
    designer.sees("9 values would be lost").sees("Bronze Axe").clicks("Remove it").saves();
    assert!(files(&designer).iter().all(|text| !text.contains("durability")));
    assert!(!designer.read("items.ron").contains("custom"));
}

#[test]
fn a_declaration_that_changes_on_disk_under_its_dialog_is_not_overwritten() {
    let mut designer = Designer::start();
    designer.clicks("Game").focuses("Change the hardness of blocks").taps(Key::Enter).types("Field most", "50");
    designer.saves_outside("workshop.ron", "default: 1, unit", "default: 2, unit").sees("has changed in the meantime");
    designer.taps(Key::Escape).sees_no("Unsaved");
}

#[test]
fn an_unknown_field_is_declared_by_its_fix() {
    let mut designer = Designer::start();
    designer.saves_outside("blocks.ron", r#"name: "Malachite Ore","#, r#"name: "Malachite Ore", glow: 0.5,"#);
    designer.sees("1 error").clicks("Declare it").sees("No issues").saves();
    assert_eq!(designer.text_in("Glow"), "0.5");
    assert!(designer.read("blocks.ron").contains("custom: (hardness: 2.2, glow: 0.5),"));
}

#[test]
fn a_kind_of_tool_is_declared_used_and_renamed() {
    let mut designer = Designer::start();
    designer.clicks("Game").focuses("Add a kind of tool…").taps(Key::Enter).enters("Name of the tool", "rock drill");
    designer.clicks("Blocks").clicks("Tool").clicks("Rock drill").clicks("Game");
    designer.focuses("Rename rock drill").taps(Key::Enter).types("Name of the tool", "Auger").sees("1 definition");
    designer.clicks("Rename").saves();
    assert!(designer.read("blocks.ron").contains("kind: Auger"));
    designer.sees("it needs an auger of tier 1, and no item is such a tool");
    assert_eq!(designer.on_disk().error_count(), 0);
}

#[test]
fn rows_and_lists_are_picked_and_a_required_field_does_not_stop_a_new_definition() {
    let mut designer = Designer::start();
    let declarations = r#"fields: [(on: Block, name: "mined_by", type: Item, list: true, default: ["flask"]),
        (on: Item, name: "price", type: Whole, required: true),"#;
    designer.saves_outside("workshop.ron", "fields: [", declarations).sees("Add to mined by");
    designer.focuses("Add to mined by").picks("Add to mined by", "cupel").clicks("Remove Flask from mined by");
    designer.focuses("Add a row to drops").taps(Key::Enter).focuses("Drops 1 item").picks("Drops 1 item", "clay");
    designer.saves();
    assert!(designer.read("blocks.ron").contains(r#"hardness: 2.2, drops: [(item: "clay")], mined_by: ["cupel"]"#));
    designer.asks_for("new item").types("New name", "Nail").sees("Its form will ask").clicks("Create");
    designer.sees("Price").sees("Nail");
}

#[test]
fn a_default_is_among_the_users_of_what_it_names() {
    let mut designer = Designer::start();
    designer.saves_outside("workshop.ron", "type: Item, required: true", r#"type: Item, default: "flask""#);
    designer.asks_for("flask").sees("The default of drops, a field of blocks");
    designer.asks_for("delete").sees("It is the default of drops").sees_no("Nothing uses it");
}

#[test]
fn values_that_are_saved_outside_follow_a_rename_that_is_not_saved_yet() {
    let mut designer = Designer::start();
    designer.clicks("Game").focuses("Change the hardness of blocks").taps(Key::Enter).types("Field name", "toughness");
    designer.sees("It rewrites 29").clicks("Change it").clicks("Blocks").enters("Toughness", "5");
    designer.saves_outside("blocks.ron", "hardness: 1.6", "hardness: 7").asks_for("stone").sees("7");
    designer.saves_outside("blocks.ron", "hardness: 2.2", "hardness: 6").asks_to_resolve().sees("Toughness");
    designer.reads_plainly().clicks("Take theirs").clicks("Merge").saves();
    let blocks = designer.read("blocks.ron");
    assert!(blocks.contains("toughness: 7") && blocks.contains("toughness: 6") && !blocks.contains("hardness"));
}
