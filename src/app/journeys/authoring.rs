//! Making and mending definitions with forms, and keeping the work.

use eframe::egui::{Key, Modifiers};

use super::driver::Designer;

#[test]
fn a_new_ore_is_authored_with_forms_audited_saved_and_reopened() {
    let mut designer = Designer::start();
    designer.asks_for("new substance").clicks("Blank").enters("New name", "Test Mineral").sees("he source is blank");
    designer.types("Formula", "Cu2x").sees("is not a formula");
    designer.enters("Formula", "Cu2O").clicks("Use the formula's 143.091");
    designer.types("Source of the data", "Made up for this test").clicks("Add a row to heat data");
    designer.enters("Heat data 1 A", "60").enters("Heat data 1 F", "-17.9").sees("No issues");
    designer.asks_for("new block").types("New name", "Test Ore").enters("New file", "blocks/mine.ron");
    designer.clicks("Add a row to composition").picks("Composition 1 substance", "test_mineral").sees("has no gangue");
    designer.clicks("Add a row to composition").picks("Composition 2 substance", "quartz");
    designer.picks("Pick image", "cuprite");
    designer
        .asks_for("new item")
        .enters("New name", "Test Specimen")
        .picks("Places block", "test_ore")
        .sees("No player can reach Test Specimen");
    designer.clicks("Go to Test Ore").clicks("Open in Assay Lab").sees("50.00");
    designer.enters("Composition 1 moles", "90").sees("45.00");
    designer.saves().restarts().asks_for("test_ore").sees("blocks/mine.ron:3").sees("Test Specimen");
    let expected = r#"#![enable(implicit_some)]
[
    Block(
        id: 34,
        key: "test_ore",
        name: "Test Ore",
        textures: (all: "textures/cuprite_ore.png"),
        composition: [
            (substance: "test_mineral", phase: Solid, moles: 90, role: PrimaryOre),
            (substance: "quartz", phase: Solid, moles: 100, role: Gangue),
        ],
    ),
]
"#;
    assert_eq!(designer.read("blocks/mine.ron"), expected);
}

#[test]
fn an_outside_change_is_merged_or_shown_as_a_conflict() {
    let mut designer = Designer::start();
    let before = designer.read("blocks.ron");
    designer.enters("Composition 1 moles", "90");
    designer.saves_outside("blocks.ron", "\"Malachite Ore\"", "\"Green Ore\"");
    designer.sees("Green Ore").sees("Unsaved changes in 1 file");
    designer.saves_outside("blocks.ron", "moles: 120", "moles: 77");
    designer.sees("It was 120");
    designer.clicks("Decide later").asks_to_save().sees("Changed here and on disk");
    assert!(designer.read("blocks.ron").contains("moles: 77"));
    designer.clicks("Keep mine").clicks("Merge").saves();
    assert_eq!(
        designer.read("blocks.ron"),
        before.replacen("moles: 120", "moles: 90", 1).replace("Malachite Ore", "Green Ore")
    );
}

#[test]
fn unsaved_work_survives_a_crash_and_is_asked_about_on_quitting() {
    let mut designer = Designer::start();
    designer.enters("Name", "Verdigris").restarts().sees("Unsaved work was found");
    designer.clicks("Restore it").sees("Verdigris, malachite_ore");
    designer.asks_to_quit().sees("Save your changes first?").sees("Malachite Ore").reads_plainly();
    designer.clicks("In the files").sees("name: \"Verdigris\"");
    designer.clicks("Discard them");
    designer.restarts().sees_no("Unsaved");
}

#[test]
fn a_rename_is_one_step_and_looking_changes_nothing() {
    let mut designer = Designer::start();
    designer.asks_for("quartz").clicks("Molar mass").clicks("Heat data 1 E").clicks("Name").sees_no("Unsaved");
    designer.types("Key", "lime").sees("is taken");
    designer.enters("Key", "silica").sees("Unsaved changes in 3 files").sees("No issues");
    designer.undoes().sees_no("Unsaved");
    if cfg!(target_os = "macos") {
        designer.presses(Modifiers::COMMAND, Key::OpenBracket);
    } else {
        designer.presses(Modifiers::ALT, Key::ArrowLeft);
    }
    designer.sees("Block 10");
    designer.types("Composition 1 moles", "12").enters("Composition 1 moles", "12,5").sees("Nothing was changed");
    designer.sees_no("Unsaved");
}

#[test]
fn a_syntax_error_is_mended_in_the_source_view_and_a_released_id_cannot_be_deleted() {
    let mut designer = Designer::start();
    designer.saves_outside("items.ron", "\"Flask\"", "\"Flask");
    designer.sees("no closing quote").goes_to_the_next_issue();
    designer.types("Source text", r#"Item(id: 22, key: "flask", name: “Flask”, max_stack: 8)"#).clicks("Apply");
    designer.clicks("Fix all that are safe (1)").sees("No issues");
    designer.asks_for("release ids").clicks("Release").sees("Released");
    designer.clicks("Delete…").sees("deprecated, but not deleted");
    designer.clicks("Deprecate it").saves();
    assert!(designer.read("items.ron").contains(r#"name: "Flask", max_stack: 8, deprecated: true),"#));
    assert!(designer.read("ids.lock").contains("item 22 flask\n"));
}

#[test]
fn rows_can_be_added_one_after_another_by_keyboard() {
    let mut designer = Designer::start();
    designer.asks_for("new block").enters("New name", "Test Ore");
    designer.focuses("Add a row to composition").presses(Modifiers::NONE, Key::Enter).sees("No substance is chosen");
    designer.presses(Modifiers::NONE, Key::Enter).sees("Composition, row 2. No substance is chosen");
}

#[test]
fn a_form_scrolls_to_the_control_with_the_focus() {
    let mut designer = Designer::start();
    designer.asks_for("malachite_ore").shrinks_the_window().focuses("Notes").has_in_sight("Notes");
}
