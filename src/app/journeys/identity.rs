//! An edit lands where it was meant, and is never lost unasked.

use std::fs;

use eframe::egui::{Key, Modifiers};

use super::driver::Designer;
use crate::core::schema::kind::Kind;
use crate::core::workspace::folder::load;

const FIRST_ROW: &str = "(substance: \"malachite\"";

#[test]
fn a_draft_settles_on_its_own_definition_when_another_is_clicked() {
    let mut designer = Designer::start();
    designer.types("Key", "green_ore").clicks("Dirt, dirt").duplicates().clicks("Water, water");
    designer.sees("Malachite Ore, green_ore").sees("Water, water").sees("Dirt (copy), dirt_copy");
}

#[test]
fn a_draft_is_saved_and_is_asked_about_before_the_folder_is_left() {
    let mut designer = Designer::start();
    designer.types("Key", "green_ore").sees("Unsaved changes in 2 files").saves();
    assert!(designer.read("blocks.ron").contains("key: \"green_ore\""));
    designer.types("Key", "verdigris").asks_to_quit().sees("Save your changes first?");
    designer.clicks("Cancel").types("Key", "stone").asks_to_quit();
    designer.sees("The key stone is taken").sees_no("Save your changes first?");
}

#[test]
fn keystrokes_in_the_same_frame_as_a_shortcut_are_kept() {
    let mut designer = Designer::start();
    designer.types("Name", "Green").types_on_and_saves_at_once(" Ore").sees_no("Unsaved");
    assert!(designer.read("blocks.ron").contains("name: \"Green Ore\""));
}

#[test]
fn typing_and_an_open_list_stay_with_their_row() {
    let mut designer = Designer::start();
    let inserted = |substance: &str| format!("(substance: \"{substance}\", moles: 1, role: Fixed), {FIRST_ROW}");
    designer.types("Composition 2 moles", "4").saves_outside("blocks.ron", FIRST_ROW, &inserted("tin"));
    designer.sees("Composition 3 moles").types_on("2");
    designer.clicks("Composition 3 role").saves_outside("blocks.ron", FIRST_ROW, &inserted("lime"));
    designer.sees("Composition 4 role").clicks("Primary ore").saves();
    let saved = designer.read("blocks.ron");
    assert!(saved.contains("(substance: \"quartz\", phase: Solid, moles: 42, role: PrimaryOre)"), "{saved}");
    assert!(saved.contains("(substance: \"malachite\", phase: Solid, moles: 120, role: PrimaryOre)"), "{saved}");
}

#[test]
fn typing_in_source_is_unsaved_journalled_and_merged() {
    let mut designer = Designer::start();
    let source = designer.shown().find(Kind::Block, "malachite_ore").unwrap().text().replace("120", "95");
    designer.clicks("Source").types("Source text", &source).sees("Unsaved changes in 1 file");
    designer.restarts().sees("95 mol").clicks("Discard it");
    designer.clicks("Source").types("Source text", &source);
    designer.saves_outside("blocks.ron", "\"Malachite Ore\"", "\"Green\"");
    designer.sees("Green, malachite_ore").saves();
    assert!(designer.read("blocks.ron").contains(&source.replace("Malachite Ore", "Green")));
}

#[test]
fn a_key_that_is_being_typed_conflicts_with_an_outside_rename_or_removal() {
    let mut designer = Designer::start();
    designer.clicks("Grass, grass").types("Key", "turf").saves_outside("blocks.ron", "key: \"grass\"", "key: \"lawn\"");
    designer.asks_to_resolve().sees("Grass › Key").clicks("Take theirs").clicks("Merge").sees("Grass, lawn");
    let grass = format!("{},", designer.shown().find(Kind::Block, "lawn").unwrap().text());
    designer.types("Key", "turf").saves_outside("blocks.ron", &grass, "");
    designer.asks_to_resolve().sees("You changed it, and it was removed on disk");
    designer.clicks("Keep mine").clicks("Merge").sees("Grass, turf");
}

#[test]
fn half_typed_source_waits_through_a_change_to_something_else() {
    let mut designer = Designer::start();
    designer.enters("Name", "Green").clicks("Source").types("Source text", "Block( /*");
    designer.saves_outside("blocks.ron", "\"Dirt\"", "\"Soil\"");
    designer.sees("Soil, dirt").sees("Green, malachite_ore").sees("No issues");
}

#[test]
fn source_that_a_merge_has_overtaken_is_handed_back() {
    let mut designer = Designer::start();
    designer.duplicates().clicks("Source").types("Source text", "Block(notes: \"my words\")");
    designer.saves_outside("blocks.ron", "\n]", "\n    Block(id: 34, key: \"peat\", name: \"Peat\"),\n]");
    designer.sees("now has id 35").clicks("Form").sees("Your text was not applied").sees("my words");
}

#[test]
fn the_conflict_dialog_names_the_field_and_closes_when_the_conflict_is_gone() {
    let mut designer = Designer::start();
    designer.enters("Composition 1 moles", "125").saves_outside("blocks.ron", "moles: 120", "moles: 130");
    designer.sees("Malachite Ore › Malachite, primary ore: moles").sees("130 mol").reads_plainly();
    designer.saves_outside("blocks.ron", "moles: 130", "moles: 120");
    designer.sees_no("Changed here and on disk").saves();
    assert!(designer.read("blocks.ron").contains("moles: 125"));
}

#[test]
fn a_save_merges_with_what_is_on_disk_at_that_moment() {
    let mut designer = Designer::start();
    designer.enters("Key", "green_ore");
    let item = "Item(id: 99, key: \"ore\", name: \"Ore\", max_stack: 1, places: \"malachite_ore\"), // Tools";
    designer.saves_outside("items.ron", "// Tools", item);
    designer.saves();
    assert_eq!(designer.on_disk().issues(), []);
    assert!(designer.read("items.ron").contains("places: \"green_ore\""));
}

#[test]
fn changes_are_discarded_for_one_definition_or_for_all() {
    let mut designer = Designer::start();
    designer.enters("Name", "Green").clicks("Dirt, dirt").enters("Name", "Soil").clicks("Clay, clay");
    designer.enters("Name", "Mud");
    designer.clicks("Discard changes").sees("Clay, clay");
    designer.asks_for("show unsaved").clicks("Discard Soil").sees("Dirt, dirt").sees("Green, malachite_ore");
    designer.clicks("Discard all").sees_no("Unsaved").undoes().sees("Green, malachite_ore");
}

#[test]
fn work_in_a_folder_that_vanished_is_said_to_be_at_risk_and_is_saved_elsewhere() {
    let mut designer = Designer::start();
    designer.types("Key", "green_ore");
    fs::remove_dir_all(designer.folder()).unwrap();
    designer.sees("There is no folder").sees("Cannot be saved").sees_no("Watching");
    designer.asks_to_save().sees("nothing was saved");
    let copy = designer.scratch_path("copy");
    designer.clicks("Save as…").enters("Folder path", copy.to_str().unwrap()).sees("could not be copied");
    designer.sees("Watching");
    assert!(load(&copy).unwrap().block("green_ore").is_ok());
    assert!(!designer.folder().exists());
}

#[test]
fn save_as_takes_the_images_along_and_leaves_the_folder_as_it_was() {
    let mut designer = Designer::start();
    let before = designer.read("blocks.ron");
    let copy = designer.scratch_path("copy");
    designer.enters("Name", "Green").asks_for("save as").enters("Folder path", copy.to_str().unwrap());
    designer.sees_no("Unsaved").sees("Green, malachite_ore");
    assert_eq!(load(&copy).unwrap().issues(), []);
    assert_eq!(designer.read("blocks.ron"), before);
}

#[test]
fn what_an_interrupted_save_left_is_announced_and_cleared_up() {
    let mut designer = Designer::start_after(|folder| fs::write(folder.join(".workshop-save"), "").unwrap());
    designer.sees("was interrupted").clicks("Clear up").sees_no("was interrupted");
    assert!(!designer.folder().join(".workshop-save").exists());
}

#[test]
fn a_conflict_does_not_interrupt_a_word_and_taking_theirs_can_be_undone() {
    let mut designer = Designer::start();
    designer.types("Name", "Green").saves_outside("blocks.ron", "\"Malachite Ore\"", "\"Verdigris\"");
    designer.sees("Resolve…").types_on(" Ore");
    designer.presses(Modifiers::NONE, Key::Enter).sees("Green Ore › Name").clicks("Take theirs").clicks("Merge");
    designer.sees("Verdigris, malachite_ore").undoes().sees("Green Ore, malachite_ore");
}
