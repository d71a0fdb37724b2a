//! Every panel in the smallest window: no raw name, no field path and no clipped number is on screen.

use std::fs;

use super::driver::Designer;
use crate::core::exchange::tests::samples::QUARTZ;
use crate::core::workspace::starter;

fn in_a_small_window() -> Designer {
    let mut designer = Designer::start();
    designer.shrinks_the_window();
    designer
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
    designer.saves_outside("blocks.ron", "moles: 120, role: PrimaryOre", "moles: 90.123456789, role: PrimaryOre");
    designer.clicks("Changes").clicks("Another folder").enters("Folder to compare with", old.to_str().unwrap());
    designer.sees("Malachite, primary ore: moles").reads_the_whole_page();
}
