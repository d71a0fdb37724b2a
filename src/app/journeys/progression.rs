//! The Progression panel, and the forms that feed it.

use std::fs;

use eframe::egui::{Key, Modifiers};

use super::driver::Designer;
use crate::core::workspace::starter;

#[test]
fn raising_an_ore_s_tier_gives_one_issue_with_its_cause_and_changes_the_map_until_it_is_undone() {
    let mut designer = Designer::start();
    designer.asks_for("cassiterite_ore").clicks("Show on the map").sees("Cassiterite Ore, block, in age 3");
    designer.clicks("Open in Library").enters("Tool tier", "43").sees("1 warning");
    designer.sees("No player can reach Cassiterite Ore: it needs a shovel of tier 43, and the best has tier 1");
    assert_eq!(designer.shown().issues().len(), 1);

    designer.clicks("Show on the map").sees("Cassiterite Ore, block, out of reach").sees("It holds up");
    designer.sees("Out of reach Cassiterite Ore. It needs a shovel of tier 43").sees_no("Go to age 4");
    designer.undoes().sees("No issues").sees_no("Unsaved").clicks("Progression").sees("Go to age 4");
    designer.sees("Cassiterite Ore, block, in age 3").sees_no("Out of reach");
}

#[test]
fn the_changes_tell_what_an_edit_cuts_off() {
    let mut designer = Designer::start();
    let old = designer.scratch_path("old");
    starter::write(&old).unwrap();
    designer.asks_for("cassiterite_ore").enters("Tool tier", "43");
    designer.clicks("Changes").clicks("Another folder").enters("Folder to compare with", old.to_str().unwrap());
    designer.sees("Cuts off").reads_plainly();
}

#[test]
fn a_route_leads_to_its_tools_its_other_ways_and_the_vessel_lab() {
    let mut designer = Designer::start();
    designer.clicks("Progression").clicks("How do I get this?").sees("For 1 × Bronze Pickaxe");
    designer.enters("How many", "4").sees("For 4 × Bronze Pickaxe").sees("7.2 kg of Copper");
    designer.enters("How many", "1").clicks("Copper Shovel").sees("For 1 × Copper Shovel").sees("Mine Malachite Ore");
    designer.clicks("Cuprite Ore and Cuprite smelting").sees("Mine Cuprite Ore").sees("assume complete reactions");
    designer.clicks("Try it in the Vessel Lab").sees("The run gives 9.53 kg of copper");
}

#[test]
fn a_substance_tells_what_makes_it_what_takes_it_and_what_it_is_for() {
    let mut designer = Designer::start();
    designer.asks_for("tenorite").sees("What makes it").sees("What takes it");
    designer.clicks("Show on the map").clicks("What it is for").sees("It leads straight to").sees("Copper Shovel");
}

#[test]
fn a_recipe_that_gives_matter_for_nothing_is_reported_beside_the_other_issues() {
    let mut designer = Designer::start();
    designer.asks_for("cast_copper_block").enters("Matter used up 1 mass", "30").sees("for nothing");
    designer.undoes().sees("No issues");
}

#[test]
fn the_map_stays_while_there_is_an_error() {
    let mut designer = Designer::start();
    designer.clicks("Progression").sees("Furnace, item, in age 1");
    designer.saves_outside("items.ron", "max_stack: 1,", "max_stack: 0,").sees("1 error");
    designer.sees("Furnace, item, in age 1").reads_plainly();
}

#[test]
fn a_starting_item_is_taken_away_and_given_back() {
    let mut designer = Designer::start();
    let before = designer.read("workshop.ron");
    designer.clicks("Game").focuses("Remove Stone Shovel from starting items").taps(Key::Enter).saves();
    assert!(designer.read("workshop.ron").contains(r#"start: ["stone_pickaxe", "stone_axe"]"#));
    designer.picks("Add to starting items", "stone shovel").saves();
    assert_eq!(designer.read("workshop.ron"), before);
}

#[test]
fn a_studio_s_own_file_of_recipes_is_left_alone() {
    const OWN: &str = "Crafting(grid: 3)";
    let mut designer = Designer::start_after(|folder| {
        fs::write(folder.join("recipes.ron"), OWN).unwrap();
        let settings = fs::read_to_string(folder.join("workshop.ron")).unwrap();
        fs::write(folder.join("workshop.ron"), settings.replace("progression: (", "// (")).unwrap();
    });
    designer.asks_for("new recipe").types("New name", "Cut").picks("Item to make", "glass");
    designer
        .sees("already has recipes.ron, which is not read")
        .presses(Modifiers::COMMAND, Key::Enter)
        .sees_no("Unsaved");
    assert_eq!(designer.read("recipes.ron"), OWN);
}

#[test]
fn a_block_that_is_taken_out_of_the_world_and_put_back_keeps_its_depths_and_its_grades() {
    let mut designer = Designer::start();
    let occurrence = |designer: &Designer| designer.shown().block("cassiterite_ore").unwrap().occurrence().copied();
    let before = occurrence(&designer);
    designer.asks_for("cassiterite_ore").clicks("Found in the world").sees("is not found in the world");
    designer.clicks("Found in the world").sees("No issues");
    assert_eq!(occurrence(&designer), before);

    designer.clicks("Table").clicks("Cassiterite Ore: Share of the world").taps(Key::Delete);
    designer.sees("would also remove its depths and its grade field");
    assert_eq!(occurrence(&designer), before);
}

#[test]
fn progression_is_turned_off_only_without_recipes_and_comes_back_whole() {
    let mut designer = Designer::start();
    designer.clicks("Game").hovers("This game has progression").sees("A game with recipes needs progression");
    fs::remove_file(designer.folder().join("recipes.ron")).unwrap();
    designer.sees_no("24 recipes").clicks("This game has progression").sees_no("Remove Stone Axe");
    designer.clicks("This game has progression").sees("Remove Stone Axe from starting items");
}

#[test]
fn the_finder_takes_the_name_that_starts_with_what_is_typed() {
    let mut designer = Designer::start();
    designer.clicks("Progression").picks("Find on the map", "tin sm").sees("Open in age 3");
}
