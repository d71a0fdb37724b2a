//! The search boxes take filters.

use std::fs;

use eframe::egui::{Key, Modifiers};

use super::driver::Designer;

const PALETTE: &str = "A command or a definition";

#[test]
fn the_library_is_narrowed_by_what_blocks_hold_and_by_their_fields() {
    let mut designer = Designer::start();
    designer.types("Search blocks", "copper ore").sees("4 of 33 blocks").sees("Azurite Ore").sees_no("Galena Ore");
    for typed in " tool.tier>=".chars() {
        designer.types_on(&typed.to_string());
        assert!(designer.shows("Cuprite Ore") && !designer.shows("is not a field"), "at {typed}");
    }
    designer.sees("The last word does not count yet").types_on("2").sees("2 of 33 blocks").sees_no("Azurite Ore");

    designer.types("Search blocks", "copper tool.teir=2").sees("did you mean tier?").sees("Azurite Ore");
    designer.types("Search blocks", "element=U").sees("No match").clicks("Clear the search").sees("Oak Log");
    designer.sees_no("Unsaved");
}

#[test]
fn a_search_is_cleared_only_when_it_hides_where_the_designer_is_led() {
    let mut designer = Designer::start();
    designer.types("Search blocks", "copper ore").asks_for("azurite_ore").sees("4 of 33 blocks");
    designer.asks_for("galena_ore").sees_no("of 33 blocks");
}

#[test]
fn enter_takes_the_definition_of_that_name_before_those_that_hold_it() {
    let mut designer = Designer::start();
    designer.presses(Modifiers::CTRL, Key::Tab).presses(Modifiers::CTRL, Key::Tab);
    designer.types("Search substances", "oxygen").sees("Azurite").sees_no("31.9988");
    designer.taps(Key::Enter).sees("31.9988");
}

#[test]
fn the_palette_searches_the_kinds_that_a_filter_suits() {
    let mut designer = Designer::start();
    designer.presses(Modifiers::COMMAND, Key::P).types(PALETTE, "tool.tier=3");
    designer.sees("Magnetite Ore, block").sees("Iron Pickaxe, item");
    designer.types(PALETTE, "max_stack=4").sees("Crucible, item").sees_no("is not a field");
    designer.types(PALETTE, "max_stak=4").sees("did you mean max_stack?");
}

#[test]
fn enter_picks_nothing_while_a_word_of_the_filter_does_not_count() {
    let mut designer = Designer::start();
    designer.picks("Composition 1 substance", "element=Hg phaze=Liquid");
    designer.sees("did you mean phase?").sees_no("Unsaved");
    designer.enters("Search the choices", "element=Hg phase=Liquid").sees("Unsaved").sees("Mercury");
}

#[test]
fn issues_are_narrowed_to_the_definitions_that_a_filter_picks() {
    let mut designer = Designer::start_after(|folder| {
        let path = folder.join("blocks.ron");
        let text = fs::read_to_string(&path).unwrap();
        fs::write(path, text.replace("\"azurite\"", "\"azurit\"").replace("\"halite\"", "\"halit\"")).unwrap();
    });
    designer.goes_to_the_next_issue().types("Filter issues", "tool.tier=7").sees("No issue matches");
    designer.types("Filter issues", "tool.teir=0").sees("did you mean tier?");
}
