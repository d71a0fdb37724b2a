//! Every panel in the smallest window: no raw name, no field path and no clipped number is on screen.

use std::fs;

use eframe::egui::Key;
use strum::VariantArray;

use super::driver::Designer;
use crate::app::module::Module;
use crate::core::exchange::export::ExportTarget;
use crate::core::exchange::tests::samples::QUARTZ;
use crate::core::schema::kind::Kind;
use crate::core::table::subject::Subject;
use crate::core::workspace::starter;

fn in_a_small_window() -> Designer {
    let mut designer = Designer::start();
    designer.shrinks_the_window();
    designer
}

fn reads_every_tab(designer: &mut Designer) {
    for module in Module::ALL {
        designer.clicks(module.name()).reads_the_whole_page();
        for tab in designer.tabs() {
            designer.clicks(&tab).reads_the_whole_page();
        }
    }
    let shown = designer.shown();
    for subject in Kind::ALL.into_iter().flat_map(|kind| Subject::all_of(&shown, kind)) {
        designer.is_led_to_table(subject).reads_the_whole_page().taps(Key::End).reads_the_whole_page();
    }
}

#[test]
fn every_tab_reads_plainly_on_the_starter() {
    reads_every_tab(&mut in_a_small_window());
}

#[test]
fn every_tab_reads_plainly_in_an_empty_game() {
    reads_every_tab(Designer::start_in_an_empty_game().shrinks_the_window());
}

#[test]
fn every_tab_reads_plainly_while_there_are_errors() {
    let mut designer = in_a_small_window();
    designer.saves_outside("blocks.ron", "moles: 120, role: PrimaryOre", "moles: -120, role: PrimaryOre");
    designer.saves_outside("items.ron", "max_stack: 1,", "max_stack: 0,").sees("2 errors");
    reads_every_tab(&mut designer);
}

/// The forms of the substances have the longest numbers.
#[test]
fn the_form_of_every_definition_reads_plainly() {
    let mut designer = in_a_small_window();
    let shown = designer.shown();
    for kind in Kind::ALL {
        for definition in shown.definitions(kind).iter() {
            designer.is_led_to(definition.at).reads_the_whole_page();
        }
    }
}

#[test]
fn a_smelt_and_a_path_from_the_vein_read_plainly() {
    let mut designer = in_a_small_window();
    designer.clicks("Bulk Matter").clicks("Mine").clicks("Split").clicks("Assay a sample").reads_the_whole_page();
    designer.focuses("Charge the vessel").taps(Key::Enter).reads_the_whole_page();
    designer.focuses("Send to Vessel Lab").taps(Key::Enter);
    designer.sees("The run frees no metal").sees_no("Solving").reads_the_whole_page();
    designer.picks("Load a scenario", "copper").sees("The run gives").sees_no("Solving").reads_the_whole_page();
    designer.clicks("Heat up gradually").sees("lacks data").sees_no("Solving").reads_the_whole_page();
}

#[test]
fn stages_sweeps_and_the_board_read_plainly() {
    let mut designer = Designer::start_with_every_scenario();
    designer.shrinks_the_window();
    designer.clicks("Vessel Lab").picks("Load a scenario", "sphalerite").sees("The process gives").sees_no("Solving");
    designer.reads_the_whole_page().picks("Load a scenario", "leaching").sees("pH").sees_no("Solving");
    designer.reads_the_whole_page().clicks("Sweep").sees("recovers 90%").reads_the_whole_page();
    designer.clicks("Scenario board").sees("scenarios passed").reads_the_whole_page();
}

#[test]
fn every_dialog_reads_plainly() {
    let mut designer = in_a_small_window();
    designer.enters("Composition 1 moles", "60");
    let dialogs = [
        "new block",
        "new item",
        "new substance",
        "new reaction",
        "new recipe",
        "new scenario",
        "declare a field",
        "delete",
        "show unsaved",
        "release ids",
        "export",
        "save as",
        "open folder",
        "preferences",
        "keyboard shortcuts",
    ];
    for dialog in dialogs {
        designer.asks_for(dialog).reads_plainly().taps(Key::Escape);
    }
}

#[test]
fn an_export_on_save_of_every_target_leaves_room_for_the_buttons() {
    let mut designer = in_a_small_window();
    for target in ExportTarget::VARIANTS {
        let out = designer.scratch_path(target.usual_file_name());
        designer.asks_for("export").clicks("Export as").clicks(target.description());
        designer.clicks("Export again after each save").enters("Export path", out.to_str().unwrap());
    }
    designer.sees_no("Exporting").reads_plainly().clicks("Exported").clicks("Copy the images in use");
    designer.reads_plainly().has_in_sight("Cancel");
}

#[test]
fn an_import_and_what_it_changes_read_plainly() {
    let mut designer = in_a_small_window();
    designer.clicks("Import").types("Pasted table", QUARTZ).sees("does not name its phase").reads_the_whole_page();
    designer.enters("Formula", "GeO2").clicks("Phase").clicks("Solid").sees("1 record to add").reads_the_whole_page();

    let sheet = designer.scratch_path("items.csv");
    fs::write(&sheet, "key,max_stack\ncrucible,7\n").unwrap();
    designer.enters("File to import", sheet.to_str().unwrap()).sees("Stack size").reads_the_whole_page();
    designer.clicks("Import these").asks_for("show unsaved").sees("Stack size").reads_plainly();
}

#[test]
fn a_comparison_reads_plainly() {
    let mut designer = in_a_small_window();
    let old = designer.scratch_path("old");
    starter::write(&old).unwrap();
    designer.saves_outside("blocks.ron", "moles: 120, role: PrimaryOre", "moles: 119.123456789, role: PrimaryOre");
    designer.clicks("Changes").clicks("Another folder").enters("Folder to compare with", old.to_str().unwrap());
    designer.clicks("Changed block: Malachite Ore").sees("Malachite, primary ore: moles").reads_the_whole_page();
}

#[test]
fn the_previews_of_a_table_read_plainly() {
    let mut designer = in_a_small_window();
    designer.clicks("Table").clicks("Composition").clicks("Column Moles (mol)");
    designer.clicks("Scale…").types_on("1.23456789").sees("Yields").reads_plainly();
    let changes = designer.label_ending_in("definitions").unwrap();
    designer.clicks(&changes).reads_plainly().taps(Key::Escape);
    designer.clicks("Add…").types_on("-1000").sees("This cannot be done").reads_plainly().taps(Key::Escape);
    designer.clicks("Column Role").clicks("Fill down…").sees("Yields").reads_plainly();
}
