//! Typing in forms, and what a form offers beside its inputs.

use std::fs;

use eframe::egui::{Key, Modifiers};

use super::driver::Designer;

#[test]
fn tab_selects_what_is_in_a_field_however_fast_the_keys_come() {
    let mut designer = Designer::start();
    designer.enters("Tool tier", "4").focuses("Tool").presses(Modifiers::NONE, Key::Tab).types_on("3");
    assert_eq!(designer.text_in("Tool tier"), "3");
    designer.focuses("Tool").tabs_and_types_at_once(Modifiers::NONE, "2");
    assert_eq!(designer.text_in("Tool tier"), "2");
    designer.focuses("Image").tabs_and_types_at_once(Modifiers::SHIFT, "1");
    assert_eq!(designer.text_in("Tool tier"), "1");
    designer.types("Notes", "Old").focuses("Deprecated").tabs_and_types_at_once(Modifiers::NONE, "New");
    assert_eq!(designer.text_in("Notes"), "New");

    designer.clicks("Open in Assay Lab").focuses("Blocks").tabs_and_types_at_once(Modifiers::NONE, "3*4");
    designer.sees("= 12").presses(Modifiers::NONE, Key::Enter);
    assert_eq!(designer.text_in("Vessel slots"), "12");
    designer.enters("Vessel slots", "1,5").sees("A comma could mark decimals or thousands");
    assert_eq!(designer.text_in("Vessel slots"), "12");
}

#[test]
fn a_number_takes_arithmetic_and_an_amount_takes_a_mass() {
    let mut designer = Designer::start();
    designer.types("Composition 1 moles", "320*1.1").sees("= 352 mol").saves();
    assert!(designer.read("blocks.ron").contains("moles: 352,"));
    designer.enters("Composition 1 moles", "25 kg").sees("25.00");
    let moles = designer.text_in("Composition 1 moles");
    designer.enters("Composition 1 moles", "1").enters("Composition 1 moles", "25000 g");
    assert_eq!(designer.text_in("Composition 1 moles"), moles);
    designer.enters("Composition 1 moles", "12,5");
    designer.sees("Malachite, primary ore: moles. A comma could mark decimals or thousands.");
    assert_eq!(designer.text_in("Composition 1 moles"), moles);

    designer.asks_for("quartz").enters("Heat data 1 up to", "900 °C");
    assert_eq!(designer.text_in("Heat data 1 up to"), "1173.15");
    designer.enters("Heat data 1 H", "x").sees("Nothing was changed in Quartz › Heat data from 298 K: H.");
}

#[test]
fn long_coefficients_are_shown_whole_in_a_small_window() {
    let mut designer = Designer::start();
    designer.asks_for("quartz").shrinks_the_window().focuses("Add a row to heat data");
    for coefficient in ["A", "B", "C", "D", "E", "F", "G", "H"] {
        designer.enters(&format!("Heat data 1 {coefficient}"), "-1.0254238e-15");
    }
    designer.focuses("Heat data 1 G").has_in_sight("Heat data 1 G").has_in_sight("Heat data 1 H");
    assert!(designer.is_painted("-1.0254238e-15"));
    designer.reads_plainly();
}

#[test]
fn every_sort_of_input_and_a_heading_show_their_help() {
    let mut designer = Designer::start();
    designer.hovers("Drawn as").sees("Nothing shows through an opaque block");
    designer.hovers("Stops the player").sees("Whether the player bumps into it");
    designer.hovers("Composition 1 substance").sees("The substance that this row is about");
    designer.hovers("Composition 1 moles").sees("or a mass, such as 25 kg");
    designer.hovers("Role").sees("Gangue is waste rock");
    designer.hovers("Composition").sees("The substances that one block is made of");
}

#[test]
fn a_rate_is_given_as_the_time_in_which_it_is_half_done() {
    let mut designer = Designer::start();
    designer.asks_for("lime_burning");
    let energy = designer.text_in("Activation energy");
    designer.enters("At a temperature of", "1000 C").focuses("Half done in").clicks("Name").sees_no("Unsaved");
    designer.enters("At a temperature of", "900 °C").enters("Half done in", "1 min").sees("Unsaved");
    assert_eq!(designer.text_in("Half done in"), "60.0 s");
    assert_eq!(designer.text_in("Activation energy"), energy);
    let doubled = format!("{}*2", designer.text_in("Speed factor"));
    designer.enters("Speed factor", &doubled);
    assert_eq!(designer.text_in("Half done in"), "30.0 s");
    designer.enters("Half done in", "0 s").sees("The time must be above 0.");
    designer.enters("Half done in", "30").sees("The time needs a unit, as in 30 s or 30 min.");
    designer.undoes().undoes().sees_no("Unsaved");
}

#[test]
fn a_warning_is_allowed_with_a_click_and_brought_back_with_another() {
    let mut designer = Designer::start_after(|folder| {
        let nugget = r#"[Block(id: 900, key: "nugget", name: "Nugget",
            composition: [(substance: "gold", moles: 5, role: PrimaryOre)])]"#;
        fs::create_dir(folder.join("blocks")).unwrap();
        fs::write(folder.join("blocks/nugget.ron"), nugget).unwrap();
    });
    designer.asks_for("nugget").clicks("Allow this here").sees("No issues").sees("Ore without gangue").saves();
    assert!(designer.read("blocks/nugget.ron").contains(r#"allow: ["ore-without-gangue"]"#));
    designer.clicks("Warn again of ore without gangue").sees("Allow this here").saves();
    assert!(!designer.read("blocks/nugget.ron").contains("allow"));
}

#[test]
fn the_image_picker_opens_on_the_fields_folder_and_copies_in_without_replacing() {
    let mut designer = Designer::start();
    let ours = designer.folder().join("textures/malachite_ore.png");
    let theirs = designer.scratch_path("malachite_ore.png");
    fs::copy(designer.folder().join("textures/cuprite_ore.png"), &theirs).unwrap();
    let before = fs::read(&ours).unwrap();

    designer.clicks("Pick top image").sees("textures/c").sees_no("icons/").clicks("icons").sees("icons/");
    designer.clicks("Copy an image in…").enters("Path of the image", &theirs.display().to_string());
    designer.sees("it will not be replaced").clicks("Call the copy textures/malachite_ore_2.png");
    designer.clicks("Copy and use it").sees("Copied the image").sees("No issues");
    assert_eq!(designer.text_in("Top image"), "textures/malachite_ore_2.png");
    assert_eq!(fs::read(&ours).unwrap(), before);
    assert_eq!(fs::read(ours.with_file_name("malachite_ore_2.png")).unwrap(), fs::read(theirs).unwrap());
}

#[test]
fn the_source_has_the_files_line_numbers_and_marks_its_fault() {
    let mut designer = Designer::start_after(|folder| {
        let text = format!(
            "{}[Item(\r\n id: 900,\r\n key: \"cup\",\r\n name: \"Cup\",\r\n max_stack: -7)]",
            "\r\n".repeat(700)
        );
        fs::create_dir(folder.join("items")).unwrap();
        fs::write(folder.join("items/cup.ron"), text).unwrap();
    });
    designer.goes_to_the_next_issue().clicks("Source").focuses("Source text");
    assert!(designer.is_painted("701") && designer.is_painted("705"));
    assert_eq!(designer.underlined().last().unwrap(), "-7");
    designer.types("Source text", "Item(\n id: ?)").sees("Line 702: Expected");
    assert!(designer.underlined().contains(&"?".to_owned()));
}

#[test]
fn a_reaction_of_second_order_has_one_half_time_in_its_form_and_in_the_lab() {
    let mut designer = Designer::start();
    designer.asks_for("new reaction").types("New name", "Tin").enters("New equation", "SnO2 + C -> Sn + CO2");
    designer.enters("Half done in", "10 min").clicks("Open in Chemistry Lab").enters("Temperature", "900 °C");
    designer.sees("it is half done in 10.0 min");
}

#[test]
fn an_undo_that_is_held_back_names_its_place_plainly() {
    let mut designer = Designer::start();
    designer.enters("Composition 1 moles", "130").saves().saves_outside("blocks.ron", "moles: 130", "moles: 135");
    designer.sees("135").undoes().sees("Setting moles cannot be undone");
    designer.sees("Malachite Ore › Malachite, primary ore: moles").reads_plainly();
}

#[test]
fn an_unfinished_number_outlasts_an_outside_change_to_its_table() {
    let mut designer = Designer::start();
    let malachite = r#"(substance: "malachite", phase: Solid, moles: 120, role: PrimaryOre),"#;
    let with_calcite = format!(r#"(substance: "calcite", phase: Solid, moles: 9, role: Gangue), {malachite}"#);
    designer.types("Composition 2 moles", "20*").saves_outside("blocks.ron", malachite, &with_calcite);
    designer.sees("Composition 3 moles").types_on("3").taps(Key::Enter);
    assert_eq!(designer.text_in("Composition 3 moles"), "60");
}

#[test]
fn no_key_lands_in_the_old_number_after_a_save_has_refused_the_new_one() {
    let mut designer = Designer::start();
    designer.types("Composition 2 moles", "200*").presses(Modifiers::COMMAND, Key::S).sees("Nothing was changed");
    designer.types_on("2").sees_no("Unsaved");
    assert_eq!(designer.text_in("Composition 2 moles"), "350");
}

#[test]
fn the_first_edit_does_not_move_the_form_in_a_small_window() {
    let mut designer = Designer::start();
    let place = designer.shrinks_the_window().place_of("Tool tier");
    designer.enters("Tool tier", "3").sees("Discard changes");
    assert_eq!(designer.place_of("Tool tier"), place);
}
