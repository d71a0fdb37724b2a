//! The Issues drawer keeps out of the designer's way, and leads on to the editor and the manual.

use eframe::egui::{Key, Modifiers};

use super::driver::Designer;

const MALACHITE_ERROR: &str = "Error in block Malachite Ore: ";

#[test]
fn an_edit_that_makes_an_issue_is_told_in_the_bar_and_moves_nothing() {
    let mut designer = Designer::start();
    let bar = designer.place_of("Issues");
    designer.enters("Composition 1 moles", "-5").sees(MALACHITE_ERROR).sees_no("Running scenarios");
    assert_eq!(designer.place_of("Issues"), bar);
    designer.clicks("Show the issues").sees("Issue list").sees("Open in editor").reads_plainly();
}

#[test]
fn a_bad_save_opens_the_drawer_but_not_while_the_designer_types() {
    let mut designer = Designer::start();
    designer.types("Name", "Green Ore").saves_outside("items.ron", "icons/flask.png", "icons/flsk.png");
    designer.sees("Warning in item Flask: ").sees_no("Issue list");
    designer.taps(Key::Enter).sees_no("Issue list");
    designer.saves_outside("blocks.ron", "moles: 95", "moles: 0").sees("Issue list");
}

#[test]
fn the_drawer_is_as_high_as_its_issues_need() {
    let mut designer = Designer::start();
    let closed_top = designer.place_of("Issues").top();
    designer.saves_outside("blocks.ron", "moles: 120", "moles: -120").sees("Issue list");
    let height_for_one = closed_top - designer.place_of("Issues").top();
    assert!((40.0..140.0).contains(&height_for_one), "{height_for_one}");

    let with_many_faults = designer.read("blocks.ron").replace("textures/", "nowhere/");
    std::fs::write(designer.folder().join("blocks.ron"), with_many_faults).unwrap();
    designer.sees("Warning in block");
    assert!(closed_top - designer.place_of("Issues").top() > 2.0 * height_for_one);
}

#[test]
fn a_refusal_of_the_bake_is_listed_like_any_other_error() {
    let mut designer = Designer::start();
    designer.has_bake_refuse("malachite_ore");
    designer.sees("Error in block Malachite Ore: This block cannot be baked.").sees("Bake blocked");
}

#[test]
fn an_editor_that_cannot_start_says_so() {
    let mut designer = Designer::start();
    designer.presses(Modifiers::COMMAND, Key::Comma).enters("Editor command", "no-such-editor-is-installed");
    designer.saves_outside("blocks.ron", "moles: 120", "moles: -120").sees("Issue list").clicks("Open in editor");
    designer.sees("The editor no-such-editor-is-installed, named in your preferences, was not found.");
}

#[test]
fn an_issue_leads_to_its_rule_in_the_manual() {
    let mut designer = Designer::start();
    designer.saves_outside("blocks.ron", "moles: 120", "moles: -120").sees(MALACHITE_ERROR);
    designer.clicks("Explain").has_in_sight("non-positive-moles (error)");
}
