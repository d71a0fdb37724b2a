//! The first start, and all that the Help menu opens.

use eframe::egui::{Key, Modifiers};

use super::driver::Designer;
use crate::app::{manual, menus};

const WELCOME: &str = "Welcome to Voxel Workshop";

#[test]
fn the_first_start_offers_the_starter() {
    let mut designer = Designer::start_with_no_folder();
    designer.sees(WELCOME).is_at("Explore the starter").taps(Key::Enter);
    designer.sees_no(WELCOME).sees("Malachite Ore").sees("Save a copy…");
}

#[test]
fn the_first_start_offers_an_empty_game() {
    let mut designer = Designer::start_with_no_folder();
    let folder = designer.scratch_path("my game");
    designer.clicks("Start an empty game").enters("Folder path", folder.to_str().unwrap()).sees("No blocks yet");
    assert!(folder.join("workshop.ron").is_file());
}

#[test]
fn the_first_start_offers_a_folder_and_a_start_in_a_folder_offers_nothing() {
    let mut earlier = Designer::start();
    earlier.sees_no(WELCOME).enters("Name", "Green Ore").saves();
    let mut designer = Designer::start_with_no_folder();
    designer.clicks("Open a folder").enters("Folder path", earlier.folder().to_str().unwrap()).sees("Green Ore");
}

#[test]
fn the_manual_opens_beside_the_work_and_its_links_lead_there_and_back() {
    let mut designer = Designer::start();
    designer.taps(Key::F1).sees("Manual: ").sees("Search blocks");
    designer.clicks("Contents and search").is_at("Search the manual");
    designer.enters("Search the manual", "yield").sees("Manual: Glossary");
    designer.has_in_sight("Yield");
    designer.clicks("Contents and search").enters("Search the manual", "activation energy");
    designer.has_in_sight("Activation energy");
    designer.taps(Key::Tab).comes_to_rest();
    let heading = designer.place_of("Activation energy");
    designer.taps(Key::Enter);
    assert_ne!(designer.place_of("Activation energy"), heading);
    designer.clicks("Back in the manual");
    // The scroll offset is rounded to whole pixels.
    assert!((designer.place_of("Activation energy").top() - heading.top()).abs() <= 1.0);
}

#[test]
fn in_a_small_window_the_manual_takes_turns_with_the_work_and_keeps_its_place() {
    let mut designer = Designer::start();
    designer.shrinks_the_window().asks_for("glossary").sees_no("Search blocks").taps(Key::PageDown);
    let heading = designer.place_of("Bake");
    designer.presses(Modifiers::COMMAND, Key::Num1).sees("Search blocks").sees_no("Manual: ");
    assert_eq!(designer.taps(Key::F1).place_of("Bake"), heading);
    assert!(designer.taps(Key::PageUp).place_of("Bake").top() > heading.top());
}

/// The window of the tests has no system fonts, and fails on a letter that the built-in ones lack.
#[test]
fn every_page_of_the_manual_can_be_shown() {
    let mut designer = Designer::start();
    designer.taps(Key::F1).clicks("Widen the manual");
    for page in manual::contents().collect::<Vec<_>>().into_iter().rev() {
        designer.clicks(&format!("Page: {}", page.title())).sees(&format!("Manual: {}", page.title()));
    }
}

#[test]
fn the_list_of_shortcuts_has_every_one_of_the_menus() {
    let mut designer = Designer::start();
    designer.presses(Modifiers::COMMAND, Key::Slash).sees("Next Issue: F8");
    designer.sees("Keyboard Shortcuts: Ctrl+/").sees("Preferences: Ctrl+,");
    designer.sees("Command Palette: Ctrl+P or Ctrl+K");
    for item in menus::items().filter(|item| !item.shortcuts.is_empty()) {
        assert!(designer.shows(&format!("{}: ", item.label.trim_end_matches('…'))), "{}", item.label);
    }
}

#[test]
fn the_help_menu_gives_the_version() {
    let mut designer = Designer::start();
    designer.clicks("Help").clicks("About Voxel Workshop").sees(concat!("Version ", env!("CARGO_PKG_VERSION")));
}
