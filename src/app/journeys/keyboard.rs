//! The window is used by the keyboard alone, and its rail has room to grow.

use eframe::egui::{Key, Modifiers};

use super::driver::Designer;
use crate::app::module::Module;

#[test]
fn one_key_goes_round_the_list_the_page_the_menus_the_rail_and_the_tabs() {
    let mut designer = Designer::start();
    designer.taps(Key::F6).is_at("Search blocks");
    designer.focuses("Name").taps(Key::F6).is_at("File");
    designer.taps(Key::F6).is_at("Library").taps(Key::F6).is_at("Blocks").taps(Key::F6).is_at("Search blocks");
    designer.taps(Key::F6).is_at("Name");
    designer.presses(Modifiers::SHIFT, Key::F6).is_at("Search blocks");
}

#[test]
fn the_arrows_move_along_the_rail_and_a_shortcut_along_the_tabs() {
    let mut designer = Designer::start();
    designer.presses(Modifiers::CTRL, Key::Tab).sees("Search items");
    designer.presses(Modifiers::CTRL | Modifiers::SHIFT, Key::Tab).sees("Search blocks");
    designer.focuses("Library").taps(Key::ArrowDown).is_at("Chemistry Lab").taps(Key::Enter).sees("Search substances");
}

#[test]
fn tab_goes_on_from_the_field_that_enter_has_left() {
    let mut designer = Designer::start();
    let after_name = designer.focuses("Name").taps(Key::Tab).focused();
    assert!(!after_name.is_empty());
    designer.enters("Name", "Green Ore").taps(Key::Tab).is_at(&after_name);
}

#[test]
fn the_page_keys_scroll_the_page() {
    let mut designer = Designer::start();
    let at_first = designer.shrinks_the_window().place_of("Notes");
    assert!(designer.taps(Key::PageDown).place_of("Notes").top() < at_first.top());
    assert_eq!(designer.taps(Key::PageUp).place_of("Notes"), at_first);
}

#[test]
fn the_focus_stays_in_a_dialog_where_escape_declines_and_enter_confirms() {
    let mut designer = Designer::start();
    designer.asks_for("release ids").is_at("Release");
    for key in [Key::Tab, Key::Tab, Key::Tab, Key::ArrowUp, Key::ArrowLeft, Key::ArrowLeft, Key::ArrowDown] {
        let focused = designer.taps(key).focused();
        assert!(focused == "Release" || focused == "Cancel", "{key:?} led to {focused:?}");
    }
    designer.taps(Key::Escape).sees_no("will be recorded").sees_no("Unsaved");
    designer.asks_for("release ids").is_at("Release").taps(Key::Enter).sees("Unsaved");
}

#[test]
fn the_palette_lists_definitions_by_name() {
    let mut designer = Designer::start();
    designer.presses(Modifiers::COMMAND, Key::P).types("A command or a definition", "water");
    designer.sees("Water (gas), substance").types("A command or a definition", "malachite ore");
    designer.sees("Malachite Ore, block");
}

#[test]
fn the_rail_has_room_for_nine_modules_in_a_small_window() {
    const MODULES_TO_HOLD: f32 = 9.0;

    let mut designer = Designer::start();
    designer.shrinks_the_window();
    let first = designer.place_of(Module::ALL[0].name());
    let pitch = designer.place_of(Module::ALL[1].name()).top() - first.top();
    let status_bar = designer.place_of("Open another folder");
    assert!(first.top() + MODULES_TO_HOLD * pitch < status_bar.top());
}
