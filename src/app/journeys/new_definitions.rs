//! The dialogs with which a definition starts.

use eframe::egui::{Key, Modifiers};

use super::driver::Designer;
use crate::core::schema::kind::Kind;

fn presses<'a>(designer: &'a mut Designer, keys: &[Key]) -> &'a mut Designer {
    for &key in keys {
        designer.presses(Modifiers::NONE, key);
    }
    designer
}

/// Opens the picker that has the focus, and takes the best match.
fn picks_by_keyboard<'a>(designer: &'a mut Designer, search: &str) -> &'a mut Designer {
    presses(designer, &[Key::Enter]).sees("Search the choices").types_on(search);
    presses(designer, &[Key::Enter])
}

#[test]
fn an_empty_game_comes_to_a_smelted_ore_and_never_has_an_issue() {
    let mut designer = Designer::start_in_an_empty_game();
    designer.clicks("Add the first block").types("New name", "Iron Ore").clicks("An ore").sees("has none yet");
    designer.clicks("Add a substance…").enters("Search by name or formula", "Fe2O3").sees("has only one");
    designer.clicks("Add a substance…").enters("Search by name or formula", "SiO2");
    designer.picks("Ore mineral", "Fe2O3").picks("Waste rock", "SiO2").sees("Iron in it").reads_plainly();
    designer.clicks("Create").sees("Iron Ore, iron_ore").sees("No issues");

    designer.asks_for("new reaction").types("New name", "Smelting").types("New equation", "Fe2O3 + C -> Fe + CO");
    for formula in ["C", "Fe", "CO"] {
        designer.clicks(&format!("Add {formula}…")).sees("It gets the key").clicks("Add");
    }
    designer.sees("Fe₂O₃(s) + 3 C(s) → 2 Fe(s) + 3 CO(g)").reads_plainly();
    designer.clicks("Create").sees("Smelting, smelting").sees("No issues");

    designer.asks_for("new scenario").types("New name", "First iron").picks("Mined block", "iron");
    designer.picks("Added substance", "graphite").enters("Added substance moles", "200").sees("kg of Iron");
    designer.clicks("Create").sees("First iron, first_iron").saves().sees("No issues");
    let saved = designer.on_disk();
    assert_eq!(saved.issues(), []);
    assert_eq!(saved.count(Kind::Scenario), 1);
}

#[test]
fn an_ore_is_made_with_the_keyboard_alone() {
    let mut designer = Designer::start();
    designer.asks_for("new block").sees("New name").types_on("Green Rock");
    presses(&mut designer, &[Key::Tab, Key::Tab, Key::Enter, Key::Tab]);
    picks_by_keyboard(&mut designer, "malachite");
    presses(&mut designer, &[Key::Tab, Key::Tab]);
    picks_by_keyboard(&mut designer, "quartz").sees("Copper in it");
    designer.presses(Modifiers::COMMAND, Key::Enter).sees("Green Rock, green_rock").sees("No issues");
}

#[test]
fn a_plain_block_and_its_item_need_only_names() {
    let mut designer = Designer::start();
    designer.asks_for("new block").enters("New name", "Slate").sees("Slate, slate").sees("No issues");
    designer.asks_for("new item").types("New name", "Slate Tile").picks("Placed block", "slate");
    designer.enters("New stack size", "64").clicks("Create").sees("No player can reach Slate Tile").saves();
    assert!(designer.read("items.ron").contains(r#"name: "Slate Tile", max_stack: 64, places: "slate""#));
}

#[test]
fn a_definition_that_would_have_an_error_is_not_made() {
    let mut designer = Designer::start();
    designer.asks_for("new reaction").types("New name", "Nothing").enters("New equation", "Cu -> Fe");
    designer.sees("Type an equation that can be balanced").clicks("Cancel");
    designer.asks_for("new block").enters("New name", "Stone").sees("is taken").clicks("Cancel").sees_no("Unsaved");
}

#[test]
fn a_form_says_what_it_means() {
    let mut designer = Designer::start();
    // 60 mol of malachite, and then 30, with two atoms of copper in each.
    designer.sees("Copper in it: 7.63 kg").enters("Composition 1 moles", "60").sees("Copper in it: 3.81 kg");
    designer.enters("Composition 1 moles", "0").sees("There are no figures");
    designer.asks_for("lime_burning").sees("CaCO₃(s) → CaO(s) + CO₂(g)").sees("ΔG at 298 K").sees("favourable above");
}

#[test]
fn enter_in_a_number_leaves_the_keyboard_there() {
    let mut designer = Designer::start();
    designer.asks_for("new block").types("New name", "Tin Gravel").clicks("An ore");
    designer.picks("Ore mineral", "cassiterite").picks("Waste rock", "quartz");
    designer.enters("Ore mineral moles", "50").is_at("Ore mineral moles");
    designer.types_on("70*2").taps(Key::Enter).presses(Modifiers::COMMAND, Key::Enter);
    assert_eq!(designer.text_in("Composition 1 moles"), "140");
}

#[test]
fn the_amounts_of_a_new_ore_can_be_typed_as_masses() {
    let mut designer = Designer::start();
    designer.asks_for("new block").types("New name", "Tin Gravel").clicks("An ore");
    designer.picks("Ore mineral", "cassiterite").picks("Waste rock", "quartz");
    // At grade 0.5 a block has half of each.
    designer.enters("Ore mineral moles", "20 kg").enters("Waste rock moles", "30 kg").sees("One block: 25.00 kg");
}

#[test]
fn a_quick_click_opens_a_list_in_front_of_its_dialog() {
    let mut designer = Designer::start();
    designer.asks_for("new block").types("New name", "Gravel").clicks_quickly("An ore");
    for (picker, search) in [("Ore mineral", "cassiterite"), ("Waste rock", "quartz")] {
        designer.clicks_quickly(picker).is_at("Search the choices").types_on(search).taps(Key::Enter);
    }
    designer.sees("Tin in it");
    assert_eq!(designer.text_in("New name"), "Gravel");
}

#[test]
fn a_refused_number_stops_the_creation_and_escape_takes_back_only_the_typing() {
    let mut designer = Designer::start();
    designer.asks_for("new block").types("New name", "Gravel").clicks("An ore");
    designer.picks("Ore mineral", "cassiterite").picks("Waste rock", "quartz");
    designer.types("Waste rock moles", "1,500").clicks("Create").sees("The number was not changed").sees_no("Unsaved");
    designer.types("Waste rock moles", "55").taps(Key::Escape).is_at("Waste rock moles").clicks("Create");
    assert_eq!(designer.text_in("Composition 2 moles"), "100");
}
