//! Data that comes from outside or goes there: pasted tables, typed equations, plots and sheets.

use std::fs;

use eframe::egui::{Key, Modifiers};

use super::driver::Designer;
use crate::core::exchange::tests::samples::QUARTZ;
use crate::core::workspace::starter;

#[test]
fn a_pasted_table_is_previewed_imported_and_read() {
    let mut designer = Designer::start();
    designer.clicks("Import").types("Pasted table", QUARTZ).sees("does not name its phase");
    designer.enters("Formula", "SiO2").enters("Name", "Rock crystal").clicks("Phase").clicks("Solid");
    designer.sees("it is the twin of Quartz (solid)").enters("Key", "rock_crystal");
    designer.sees("1 record to add").sees("298 to 1996 K, 2 ranges");
    designer.clicks("Import these").sees("Rock crystal");
    designer.enters("Temperature", "1000").sees("Heat capacity: 68.95").sees("NIST Chemistry WebBook");
    designer.undoes().sees_no("Unsaved");
}

#[test]
fn what_was_said_of_one_pasted_table_does_not_go_with_the_next() {
    let mut designer = Designer::start();
    designer.clicks("Import").types("Pasted table", QUARTZ).sees("does not name its phase");
    designer.enters("Formula", "GeO2").clicks("Phase").clicks("Solid").clicks("Calories").sees("from calories");
    designer.types("Pasted table", &QUARTZ.replace('5', "4")).sees("does not name its phase: give it, and the formula");
}

#[test]
fn a_typed_equation_becomes_a_reaction_and_balancing_mends_it() {
    let mut designer = Designer::start();
    designer.clicks("Chemistry Lab").clicks("Balance").types("Equation to balance", "C + O2 -> CO + CO2");
    designer.sees("more than one solution");
    designer.types("Equation to balance", "HgO -> Hg(g) + O2").enters("Reaction name", "Red calx heating");
    designer.sees("Reaction 33").sees("No player can reach Red calx heating");
    designer
        .enters("Reactants and products 2 coefficient", "3")
        .sees("does not balance")
        .clicks("Balance it")
        .sees_no("does not balance");
}

#[test]
fn the_lab_says_when_a_route_works_and_saves_a_plot_s_data() {
    let mut designer = Designer::start();
    designer.clicks("Chemistry Lab").enters("Search substances", "zinc Zn 27");
    designer.sees("It melts at 692.7 K and boils at 1180.2 K");
    designer.clicks("Ellingham").sees("Yes, above");
    designer.clicks("Reactions").enters("Search reactions", "lime").sees("favourable above 1156 K");
    let file = designer.scratch_path("plot.csv");
    designer.clicks("Save Gibbs energy of reaction as CSV").enters("File path", file.to_str().unwrap()).sees("Saved");
    let saved = fs::read_to_string(file).unwrap();
    assert!(saved.starts_with("\u{FEFF}Series,Temperature (K),ΔG (kJ/mol)\nAllowing for melting,298.15,"));
}

#[test]
fn a_sheet_goes_out_comes_back_for_approval_and_shows_in_changes() {
    let mut designer = Designer::start_with_every_scenario();
    let tables = designer.scratch_path("tables");
    let old = designer.scratch_path("old");
    starter::write(&old).unwrap();
    designer.presses(Modifiers::COMMAND, Key::E).clicks("Export as").clicks("A folder of CSV tables");
    designer.enters("Export path", tables.to_str().unwrap()).sees("Exported to");
    let table = tables.join("composition.csv");
    let exported = fs::read_to_string(&table).unwrap();
    fs::write(&table, exported.replacen(",120,", ",90,", 1)).unwrap();
    designer.clicks("Import").enters("File to import", table.to_str().unwrap()).sees("Malachite, primary ore: moles");
    designer.sees("120 mol").sees("90 mol").sees_no("Unsaved").reads_plainly();
    designer.clicks("Import these");
    designer.clicks("Changes").clicks("Another folder").enters("Folder to compare with", old.to_str().unwrap());
    designer.sees("Malachite Ore: Cu −25%").sees("Malachite, before");
    designer.undoes().sees("No change in meaning");
}

#[test]
fn a_folder_outside_git_is_told_so_in_a_sentence() {
    let mut designer = Designer::start();
    designer.clicks("Changes").sees("This folder is not in a git repository, so it has no earlier versions.");
}

#[test]
fn a_selected_change_stays_selected_when_another_comes_before_it() {
    let mut designer = Designer::start();
    let old = designer.scratch_path("old");
    starter::write(&old).unwrap();
    designer.saves_outside("items.ron", "\"Flask\"", "\"Bottle\"").saves_outside(
        "items.ron",
        "\"Crucible\"",
        "\"Pot\"",
    );
    designer.clicks("Changes").clicks("Another folder").enters("Folder to compare with", old.to_str().unwrap());
    designer.clicks("Changed item: Bottle").sees("Flask");
    designer.saves_outside("blocks.ron", "\"Dirt\"", "\"Soil\"").sees("Changed block: Soil");
    assert!(designer.shows("Flask"));
}
