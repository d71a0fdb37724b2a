//! Balancing in the Library's table.

use eframe::egui::{Key, Modifiers, vec2};

use super::driver::Designer;
use crate::core::schema::kind::Kind;

const GREEN_GANGUE: &str = "Malachite Ore, Quartz, gangue: Moles (mol)";
const GREEN_ORE: &str = "Malachite Ore, Malachite, primary ore: Moles (mol)";
const FIRST_BLOCK: &str = "    Block(\n";
const ICE: &str = "    Block(id: 900, key: \"ice\", name: \"Ice\"),\n    Block(\n";

fn in_the_table() -> Designer {
    let mut designer = Designer::start();
    designer.clicks("Table").sees("Table of all blocks");
    designer
}

fn in_the_compositions() -> Designer {
    let mut designer = in_the_table();
    designer.clicks("Composition").sees("Table of composition");
    designer
}

#[test]
fn a_cell_is_typed_over_edited_within_or_taken_back() {
    let mut designer = in_the_compositions();
    designer.clicks(GREEN_ORE).types_on("9").types_on("0").taps(Key::Enter).reads(GREEN_ORE, "90");
    assert_eq!(designer.selected_cells(), [GREEN_GANGUE]);
    designer.taps(Key::F2).types_on("*2").sees("= 700 mol").taps(Key::Tab).reads(GREEN_GANGUE, "700");
    designer.clicks(GREEN_ORE).types_on("5").reads(GREEN_ORE, "5").taps(Key::Escape).reads(GREEN_ORE, "90");
    designer.undoes().reads(GREEN_GANGUE, "350").undoes().reads(GREEN_ORE, "120").sees_no("Unsaved changes");
}

#[test]
fn a_key_is_renamed_with_its_uses_and_text_that_makes_no_value_is_taken_back() {
    let mut designer = in_the_table();
    designer.clicks("Stone: Key").types_on("dirt").sees("The key dirt is taken").taps(Key::Escape);
    designer.types_on("rock").taps(Key::Enter).reads("Stone: Key", "rock").sees("Unsaved changes in 2 files");
    designer.clicks("Dirt: Tool tier").types_on("1").types_on("x").taps(Key::Tab).sees("Nothing was changed in Dirt");
    designer.reads("Dirt: Tool tier", "0").taps(Key::F6).is_at("File");
}

#[test]
fn a_row_stays_in_its_place_until_it_is_asked_to_move() {
    let mut designer = in_the_table();
    designer
        .filters("Filter blocks", "tool=none key!=mine_water")
        .clicks("Water: Tool")
        .types_on("axe")
        .taps(Key::Enter);
    designer.reads("Water: Tool", "Axe").clicks("Filter and sort again").sees_no("Water: Tool");
}

#[test]
fn keys_that_outrun_the_frames_land_in_their_own_cells() {
    let mut designer = in_the_compositions();
    designer.clicks(GREEN_ORE).types_down_at_once(&["11", "22"]).reads(GREEN_ORE, "11").reads(GREEN_GANGUE, "22");
}

#[test]
fn choices_and_references_are_picked_and_tick_boxes_turned() {
    let mut designer = in_the_table();
    designer.clicks("Stone: Tool").types_on("sh").taps(Key::O).types_on("o").taps(Key::Enter);
    designer.reads("Stone: Tool", "Shovel");
    assert_eq!(designer.selected_cells(), ["Dirt: Tool"]);
    designer.taps(Key::ArrowUp).taps(Key::Enter).sees("Search the choices");
    designer.taps(Key::Enter).sees_no("Search the choices");
    designer
        .reads("Stone: Tool", "Shovel")
        .taps(Key::ArrowUp)
        .taps(Key::ArrowLeft)
        .taps(Key::Space)
        .reads("Stone: Stops the player", "No");
    designer.clicks("Composition").clicks("Sand, Quartz, fixed: Substance").taps(Key::Enter);
    designer.enters("Search the choices", "oxygen").reads("Sand, Oxygen, gas, fixed: Phase", "Gas");
}

#[test]
fn an_image_is_picked_in_its_cell() {
    let mut designer = in_the_table();
    designer.clicks("Items").clicks("Columns").clicks("Icon").taps(Key::Escape).clicks("Dirt: Icon").taps(Key::F2);
    designer.picks("Pick icon", "clay").reads("Dirt: Icon", "textures/clay.png").sees_no("Pick icon");
    assert_eq!(designer.taps(Key::ArrowUp).selected_cells(), ["Stone: Icon"]);
}

#[test]
fn a_cell_tells_of_its_issue_and_of_a_default() {
    let mut designer = in_the_compositions();
    designer.clicks(GREEN_ORE).types_on("-5").taps(Key::Enter).sees("1 error");
    designer.hovers(GREEN_ORE).sees("must be above 0");
    designer.clicks("All blocks").hovers("Stone: Drawn as").sees("This is the default");
}

#[test]
fn the_keyboard_selects_ranges_rows_and_columns() {
    let mut designer = in_the_table();
    designer.presses(Modifiers::COMMAND, Key::Home).taps(Key::ArrowDown).taps(Key::Tab);
    designer.presses(Modifiers::SHIFT, Key::ArrowDown).presses(Modifiers::SHIFT, Key::ArrowRight);
    assert_eq!(designer.selected_cells(), ["Dirt: Id", "Dirt: Key", "Grass: Id", "Grass: Key"]);
    assert_eq!(designer.copies(), "2\tdirt\n3\tgrass\n");
    designer.presses(Modifiers::SHIFT, Key::Space).sees("2 rows selected");
    let block_count = designer.shown().count(Kind::Block);
    designer.taps(Key::Escape).presses(Modifiers::CTRL, Key::Space).sees(&format!("{block_count} cells selected"));
    designer.presses(Modifiers::COMMAND, Key::A).sees(&format!("{block_count} rows selected"));
    assert_eq!(designer.taps(Key::Home).selected_cells(), ["Dirt: Name"]);
}

#[test]
fn the_mouse_selects_sorts_resizes_and_hides() {
    let mut designer = in_the_table();
    designer.drags("Stone: Id", "Dirt: Id").clicks_with(Modifiers::COMMAND, "Sand: Key");
    assert_eq!(designer.selected_cells(), ["Stone: Id", "Dirt: Id", "Sand: Key"]);
    assert_eq!(designer.clicks("Sort by Name").selected_cells(), ["Dirt: Id", "Sand: Key", "Stone: Id"]);
    designer.clicks("Sort by Name").clicks("Sort by Name");
    designer.clicks("Row of Dirt").clicks_with(Modifiers::SHIFT, "Row of Sand").sees("3 rows selected");
    let width = designer.place_of("Stone: Key").width();
    assert_eq!(designer.drags_by("Resize Key", vec2(40.0, 0.0)).place_of("Stone: Key").width(), width + 40.0);
    designer.clicks("Columns").clicks("Key").sees_no("Stone: Key").clicks("Notes").sees("Notes");
}

#[test]
fn a_good_paste_is_one_step_and_a_bad_one_changes_nothing() {
    let mut designer = in_the_compositions();
    designer.clicks(GREEN_ORE).pastes("100\nlots\n").sees("Nothing was changed. Malachite Ore › Quartz, gangue: moles");
    designer.pastes("100\n0\n").sees("That would add 1 error").sees_no("Unsaved changes");
    designer.pastes("100,5\n400\n").reads(GREEN_ORE, "100.5").reads(GREEN_GANGUE, "400").sees_no("Nothing was changed");
    designer.undoes().sees("Undid pasting 2 values").sees_no("Unsaved changes");
    let everything = designer.presses(Modifiers::COMMAND, Key::A).copies();
    designer.pastes(&everything).sees("Nothing changed").sees_no("Unsaved changes");
}

#[test]
fn a_selection_an_edit_and_a_preview_stay_on_their_blocks_through_outside_saves() {
    let mut designer = in_the_table();
    let with_ice = format!("{} blocks", designer.shown().count(Kind::Block) + 1);
    designer.drags("Stone: Tool tier", "Dirt: Tool tier").saves_outside("blocks.ron", FIRST_BLOCK, ICE).sees("Ice: Id");
    assert_eq!(designer.selected_cells(), ["Stone: Tool tier", "Dirt: Tool tier"]);
    designer.clicks("Add…").types_on("2").sees("Changes in 2 definitions");
    designer.saves_outside("blocks.ron", ICE, FIRST_BLOCK).sees_no("Ice: Id").taps(Key::Enter);
    designer.reads("Stone: Tool tier", "2").reads("Dirt: Tool tier", "2").reads("Grass: Tool tier", "0").saves();
    designer.clicks("Grass: Tool tier").types_on("1").saves_outside("blocks.ron", FIRST_BLOCK, ICE).sees(&with_ice);
    designer.types_on("2").taps(Key::Enter).reads("Grass: Tool tier", "12").reads("Dirt: Tool tier", "2");
}

#[test]
fn a_field_is_declared_and_filled_down_and_all_gangue_scaled_and_all_is_undone_to_the_same_bytes() {
    let mut designer = Designer::start();
    let before = designer.shown().sources.clone();
    designer.asks_for("declare a field").types("Field name", "glow").enters("Field default", "0");
    designer.asks_for("switch list and table").filters("Filter blocks", "copper ore");
    designer.clicks("Malachite Ore: Glow").types_on("0.5").taps(Key::Enter);
    designer.clicks("Column Glow").presses(Modifiers::COMMAND, Key::D).sees("Fill down the selection");
    designer.clicks("Fill down").reads("Cuprite Ore: Glow", "0.5");
    designer.clicks("Filter blocks").filters("Filter blocks", "galena").reads("Galena Ore: Glow", "0");

    designer.clicks("Composition").filters("Filter blocks", "composition.role=Gangue").clicks("Column Moles (mol)");
    designer.clicks("Scale…").types_on("1.1").sees("That is 10% more").sees("Si +10%").taps(Key::Enter);
    designer.reads(GREEN_GANGUE, "385").saves();
    assert!(designer.read("blocks.ron").contains("moles: 120, role: PrimaryOre"));
    assert_eq!(designer.read("blocks.ron").matches("glow: 0.5").count(), 4);

    designer.undoes().sees("Undid scaling").undoes().sees("Undid filling down");
    designer.undoes().undoes().sees("Undid declaring a field").saves();
    assert_eq!(designer.on_disk().sources.texts, before.texts);
}

#[test]
fn rows_are_duplicated_deprecated_and_deleted_unless_that_breaks_the_game() {
    let mut designer = in_the_table();
    designer.drags("Row of Stone", "Row of Dirt").taps(Key::Delete).sees("Delete 2 blocks?");
    designer
        .sees("This cannot be done. Stone is used by the item Stone")
        .taps(Key::Enter)
        .taps(Key::Escape)
        .sees_no("Unsaved changes");
    designer.clicks("Duplicate…").clicks("Duplicate").sees("Dirt (copy): Id");
    designer.clicks("Deprecate…").clicks("Deprecate").sees("Revive…");
    designer.clicks("Delete rows…").clicks("Delete").sees_no("(copy)").sees_no("Unsaved changes");
}

#[test]
fn the_context_menu_sets_a_choice_and_a_row_opens_in_its_form_and_back() {
    let mut designer = in_the_table();
    designer.drags("Stone: Tool", "Dirt: Tool").right_clicks("Dirt: Tool");
    assert_eq!(designer.copies_with("Copy with headings"), "Tool\nPickaxe\nShovel\n");
    designer.clicks("Set…").clicks("New value").clicks("Hammer").clicks("Set").reads("Dirt: Tool", "Hammer");
    designer.clicks("Open in form").sees("Search blocks");
    assert_eq!(designer.text_in("Name"), "Stone");
    assert_eq!(designer.clicks("Go back").selected_cells(), ["Stone: Tool", "Dirt: Tool"]);
}

#[test]
fn a_preview_warns_of_the_scenarios_that_would_fail() {
    let mut designer = in_the_compositions();
    designer.clicks(GREEN_ORE).clicks("Scale…").types_on("0.1").sees("Cu −90%").sees("would fail");
    designer.clicks("Changes in 1 definition").sees("12 mol");
}

#[test]
fn own_fields_come_and_go_as_columns_and_as_tables() {
    const SOUNDS: &str =
        r#"fields: [(on: Block, name: "sounds", type: Choice, choices: ["Thud", "Clink"], list: true),"#;
    let mut designer = in_the_table();
    designer.saves_outside("workshop.ron", "fields: [", SOUNDS).clicks("Stone: Sounds").types_on("clink, thud");
    designer.taps(Key::Enter).reads("Stone: Sounds", "clink; thud").clicks("Stone: Sounds");
    assert_eq!(designer.copies(), "Clink, Thud");
    designer.undoes().sees_no("Unsaved changes").clicks("Column Sounds").clicks("Set…").types_on("thud");
    designer.sees("Changes in").saves_outside("workshop.ron", SOUNDS, "fields: [");
    designer.sees("What was selected is no longer there").taps(Key::Escape).sees_no("Stone: Sounds");

    designer.clicks("Drops").clicks("Column Count").clicks("Add…").types_on("1").clicks("Add");
    designer.sees("Unsaved changes").saves();
    assert!(designer.read("blocks.ron").contains("count: 2"));
}

#[test]
fn a_filter_with_an_ignored_word_stops_a_paste_and_one_that_is_left_counts_in_full() {
    let mut designer = in_the_compositions();
    designer.filters("Filter blocks", "composition.role=Gangeu").clicks("Column Moles (mol)").pastes("5");
    designer.sees("A word of the filter is ignored").sees_no("Unsaved changes");
    designer.filters("Filter blocks", "name=Oak").sees("The filter hides every row");
}

#[test]
fn a_row_is_added_to_a_list_and_a_cell_is_cut() {
    let mut designer = in_the_compositions();
    let selected = designer.clicks(GREEN_ORE).clicks("Add a row").sees("Unsaved changes").selected_cells();
    assert!(matches!(&selected[..], [cell] if cell.starts_with("Malachite Ore") && cell.ends_with(": Substance")));
    designer.undoes().sees_no("Unsaved changes").clicks("All blocks").clicks("Malachite Ore: Tool tier");
    assert_eq!(designer.cuts(), "1");
    designer.reads("Malachite Ore: Tool tier", "0");
}

#[test]
fn a_list_gets_its_first_row_and_the_keys_go_on_from_there() {
    let mut designer = in_the_table();
    designer.clicks("Drops").clicks("Add a row to…").enters("Search the choices", "clay").sees("2 rows");
    let selected = designer.taps(Key::ArrowRight).selected_cells();
    assert!(matches!(&selected[..], [cell] if cell.starts_with("Clay") && cell.ends_with(": Count")), "{selected:?}");
}

#[test]
fn a_list_of_references_takes_the_names_that_it_shows() {
    const NEAR: &str = r#"fields: [(on: Block, name: "near", type: Block, list: true),"#;
    let mut designer = in_the_table();
    designer.saves_outside("workshop.ron", "fields: [", NEAR).clicks("Stone: Near").types_on("Oak Log, sand");
    designer.taps(Key::Enter).pastes("Oak Leaves; Clay").reads("Dirt: Near", "Oak Leaves; Clay").saves();
    assert!(designer.read("blocks.ron").contains(r#"near: ["oak_log", "sand"]"#));
}

#[test]
fn a_scale_takes_percentages() {
    let mut designer = in_the_compositions();
    designer.clicks(GREEN_GANGUE).clicks("Scale…").types_on("10%").sees("That is 10% of each value, so 90% less");
    designer.enters("Multiply by", "+10%").reads(GREEN_GANGUE, "385");
    designer.clicks("Scale…").enters("Multiply by", "-10%").reads(GREEN_GANGUE, "346.5");
}
