//! The form for the game's name and its grade field.

use eframe::egui::{Key, Modifiers};

use super::driver::Designer;

#[test]
fn the_settings_are_edited_undone_and_saved_with_their_comments() {
    let mut designer = Designer::start();
    let before = designer.read("workshop.ron");
    designer.clicks("Game").enters("Name", "Tin Isles").enters("Seed", "6*7").sees("42").undoes().reads_plainly();
    designer.enters("Deposit size", "wide").sees("Nothing was changed in Game › Deposit size");
    designer.types("Richest grade", "0.8").saves();
    assert_eq!(designer.read("workshop.ron"), before.replace("Ore and Ember", "Tin Isles").replace("0.95", "0.8"));
}

#[test]
fn a_setting_has_its_issue_beside_it_and_escape_takes_the_typing_back() {
    let mut designer = Designer::start();
    designer.clicks("Game").types("Poorest grade", "0.99").sees("must not be above the richest").sees("1 error");
    designer.presses(Modifiers::NONE, Key::Escape).sees("No issues").sees_no("Unsaved");
}

#[test]
fn an_outside_change_is_merged_and_a_broken_file_has_no_form() {
    let mut designer = Designer::start();
    designer.clicks("Game").enters("Seed", "42").saves_outside("workshop.ron", "Ore and Ember", "Slag");
    designer.sees("Slag").saves();
    assert!(designer.read("workshop.ron").contains("seed: 42"));
    designer.saves_outside("workshop.ron", "\"Slag\"", "\"Slag").sees("The form comes back").sees_no("Poorest grade");
}

#[test]
fn a_new_name_is_among_the_unsaved_changes() {
    let mut designer = Designer::start();
    designer.clicks("Game").enters("Name", "Tin Isles").sees_no("Ore and Ember");
    designer.asks_for("show unsaved").sees("Ore and Ember").sees_no("No definition means anything else");
}

#[test]
fn typing_that_is_taken_back_leaves_what_there_was_to_redo() {
    let mut designer = Designer::start();
    designer.clicks("Game").enters("Seed", "7").undoes().types("Seed", "8").presses(Modifiers::NONE, Key::Escape);
    designer.presses(Modifiers::COMMAND, Key::Y);
    assert_eq!(designer.text_in("Seed"), "7");
}

#[test]
fn the_rate_law_is_chosen_merged_and_mended() {
    let mut designer = Designer::start();
    designer.clicks("Game").clicks("Fractions").saves_outside("workshop.ron", "Ore and Ember", "Slag").sees("Slag");
    designer.saves().saves_outside("workshop.ron", "kinetics: Fractions", "kinetics: Fraction").sees("1 error");
    designer.reads_plainly().clicks("Fractions").sees("No issues").saves();
    assert!(designer.read("workshop.ron").contains("kinetics: Fractions"));
}
