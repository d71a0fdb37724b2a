//! Sheets that need a word from the designer before they are taken.

use std::fs::{self, File};
use std::time::UNIX_EPOCH;

use encoding_rs::WINDOWS_1250;

use super::driver::Designer;
use crate::core::schema::kind::Kind;

#[test]
fn a_code_page_is_named_and_another_can_be_picked() {
    let mut designer = Designer::start();
    let sheet = designer.scratch_path("items.csv");
    fs::write(&sheet, WINDOWS_1250.encode("key;name\ncrucible;Łopata\n").0).unwrap();
    designer.clicks("Import").enters("File to import", sheet.to_str().unwrap());
    designer.sees("was read as windows-1252").sees("£opata");
    designer.clicks("Encoding").clicks("Central European (Windows)").sees("Łopata");
}

#[test]
fn a_released_id_becomes_something_else_only_with_a_tick() {
    let mut designer =
        Designer::start_after(|folder| fs::write(folder.join("ids.lock"), "item 18 crucible\n").unwrap());
    designer.clicks("Import").types("Pasted table", "id,key,name,max_stack\n18,torch,Torch,64\n");
    designer.sees("was released as crucible");
    designer.clicks("Allow renames").sees("Torch").clicks("Import these").sees("Unsaved");
    assert!(designer.shown().find(Kind::Item, "torch").is_ok());
}

#[test]
fn a_folder_is_one_import_and_what_it_passes_over_is_listed() {
    let mut designer = Designer::start();
    let tables = designer.scratch_path("tables");
    fs::create_dir(&tables).unwrap();
    fs::write(tables.join("items.csv"), "key,max_stack,Why\ncrucible,7,more\n").unwrap();
    fs::write(tables.join("notes.txt"), "").unwrap();
    designer.clicks("Import").enters("File to import", tables.to_str().unwrap());
    designer.sees("Stack size").sees("notes.txt, which").sees("The column Why");
    assert!(designer.has_label("4") && designer.has_label("7"));
}

#[test]
fn headings_that_fit_several_tables_are_asked_about() {
    let mut designer = Designer::start();
    designer.clicks("Import").types("Pasted table", "key,name\nstone,Rock\n").sees("Which is it?");
    designer.clicks("It holds items").clicks("Import these").sees("Unsaved");
    assert_eq!(designer.shown().find(Kind::Item, "stone").unwrap().title(), "Rock");
    assert_eq!(designer.shown().find(Kind::Block, "stone").unwrap().title(), "Stone");
}

#[test]
fn the_preview_follows_a_file_that_is_saved_again() {
    let mut designer = Designer::start();
    let sheet = designer.scratch_path("items.csv");
    fs::write(&sheet, "key,max_stack\ncrucible,311\n").unwrap();
    // Two saves in quick succession can have one time stamp.
    File::options().write(true).open(&sheet).unwrap().set_modified(UNIX_EPOCH).unwrap();
    designer.clicks("Import").enters("File to import", sheet.to_str().unwrap()).sees("311");
    fs::write(&sheet, "key,max_stack\ncrucible,322\n").unwrap();
    designer.sees("322");
}
