//! Where typing lands in the Library's table.

use eframe::egui::{Key, Modifiers};

use super::driver::Designer;

const SOUND: &str = "fields: [";
const BROKEN: &str = "fields: [[(";

#[test]
fn typing_changes_nothing_while_the_cursor_s_column_or_table_is_gone() {
    let mut designer = Designer::start();
    designer.clicks("Table").clicks("Grass: Hardness (s)");
    designer.saves_outside("workshop.ron", SOUND, BROKEN).sees("The cursor's cell is gone");
    designer.types_down_at_once(&["6", "7"]).taps(Key::ArrowDown).types_on("8").taps(Key::Delete);
    designer.saves_outside("workshop.ron", BROKEN, SOUND).sees_no("The cursor's cell is gone");
    designer.sees_no("Unsaved changes").types_on("6").taps(Key::Enter).reads("Grass: Hardness (s)", "6").undoes();

    let selected = designer.clicks("Drops").taps(Key::Tab).selected_cells();
    designer.saves_outside("workshop.ron", SOUND, BROKEN).sees("This list is gone").types_down_at_once(&["6"]);
    designer.saves_outside("workshop.ron", BROKEN, SOUND).sees("Table of drops").sees_no("Unsaved changes");
    assert_eq!(designer.selected_cells(), selected);

    designer.clicks("All blocks").clicks("Grass: Hardness (s)").saves_outside("workshop.ron", SOUND, BROKEN);
    designer.sees("The cursor's cell is gone").presses(Modifiers::COMMAND, Key::Home);
    assert_eq!(designer.selected_cells(), ["Stone: Name"]);
}

#[test]
fn enter_returns_to_the_column_where_the_tabs_began_and_a_picker_moves_on_too() {
    let mut designer = Designer::start();
    designer.clicks("Table").clicks("Stone: Tool tier").types_on("3").taps(Key::Tab).taps(Key::Tab);
    designer.types_on("4.5").taps(Key::Enter);
    assert_eq!(designer.reads("Stone: Hardness (s)", "4.5").selected_cells(), ["Dirt: Tool tier"]);
    designer.taps(Key::ArrowLeft).types_on("ham").taps(Key::Tab).types_on("2").taps(Key::Enter);
    designer.reads("Dirt: Tool", "Hammer").reads("Dirt: Tool tier", "2");
    designer.types_down_at_once(&["hoe", "axe"]).reads("Grass: Tool", "Hoe").reads("Sand: Tool", "Axe");
    designer.types_on("zzz").taps(Key::Tab).sees("Nothing matches").taps(Key::Escape).reads("Clay: Tool", "Shovel");
    designer.taps(Key::Tab).taps(Key::ArrowRight).taps(Key::ArrowRight).types_on("1").taps(Key::Enter);
    assert_eq!(designer.selected_cells(), ["Limestone: Hardness (s)"]);
}

#[test]
fn neither_a_long_text_nor_a_note_on_the_filter_moves_the_cells() {
    let mut designer = Designer::start();
    let place = designer.clicks("Table").place_of("Stone: Tool");
    designer.clicks("Dirt: Name").types_on("Dirt with a very long name indeed").taps(Key::Enter);
    designer.clicks("Dirt with a very long name indeed: Tool tier").types_on("-1").taps(Key::Enter).sees("1 error");
    assert_eq!(designer.place_of("Stone: Tool"), place);
    designer.filters("Filter blocks", "teir=1").sees("is not a field");
    assert_eq!(designer.place_of("Stone: Tool"), place);
    designer.filters("Filter blocks", "gangue").sees("Did you mean composition.role=Gangue?");
}
