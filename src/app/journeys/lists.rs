//! The list beside a page: its context menu, and where it and the page are scrolled to.

use eframe::egui::{Key, Modifiers};

use super::driver::Designer;

#[test]
fn a_context_menu_acts_on_its_own_row() {
    let mut designer = Designer::start();
    designer.right_clicks("Clay, clay").sees("Copy its key").right_clicks("Dirt, dirt").clicks("Deprecate");
    designer.sees("Dirt, dirt · deprecated").sees_no("Copy its key").undoes();
    designer.clicks("Assay Lab").right_clicks("Galena Ore, galena_ore").clicks("Open in Library");
    designer.sees("Next free id").duplicates().sees("Galena Ore (copy)");
}

#[test]
fn a_context_menu_is_worked_by_the_keyboard() {
    let mut designer = Designer::start();
    designer.focuses("blocks").presses(Modifiers::SHIFT, Key::F10).sees("Copy its key").comes_to_rest();
    designer.taps(Key::ArrowDown).taps(Key::ArrowDown).presses(Modifiers::NONE, Key::Enter);
    designer.sees("Malachite Ore (copy)").sees_no("Copy its key");
}

#[test]
fn a_new_selection_starts_at_its_top() {
    let mut designer = Designer::start();
    designer.shrinks_the_window().focuses("Notes").has_in_sight("Notes");
    designer.asks_for("galena_ore").has_in_sight("Duplicate");
}

#[test]
fn save_as_keeps_the_selection_in_sight() {
    let mut designer = Designer::start();
    let copy = designer.scratch_path("copy");
    designer.shrinks_the_window().asks_for("copper_block").has_in_sight("Copper Block, copper_block");
    designer.asks_for("save as").enters("Folder path", copy.to_str().unwrap());
    designer.sees(copy.to_str().unwrap()).sees("Next free id").has_in_sight("Copper Block, copper_block");
    assert!(designer.has_label("Copper Block"));
}
