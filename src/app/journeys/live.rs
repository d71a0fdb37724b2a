//! The window follows the folder, and shows what is wrong in it.

use std::fs;

use eframe::egui::{Key, Modifiers};

use super::driver::Designer;

#[test]
fn a_bad_save_raises_the_issue_and_the_banner_and_a_good_one_clears_both() {
    let mut designer = Designer::start();
    designer.clicks("Assay Lab").enters("Grade", "1").sees("26\u{202F}533.9");
    designer.saves_outside("blocks.ron", "moles: 120", "moles: -120");
    designer
        .sees("Error in block Malachite Ore")
        .sees("Out of date")
        .sees("26\u{202F}533.9")
        .sees("Bake blocked: blocks");
    designer.saves_outside("blocks.ron", "moles: -120", "moles: 100");
    designer.sees_no("Out of date").sees("No issues").sees("22\u{202F}111.6");
}

#[test]
fn with_no_earlier_result_a_lab_lists_the_errors() {
    let mut designer =
        Designer::start_after(|folder| fs::write(folder.join("substances.ron"), "[Substance(]").unwrap());
    designer.clicks("Chemistry Lab").sees("There is no result yet").sees("This bracket ( is never closed.");
}

#[test]
fn issues_are_filtered_and_lead_to_their_definition() {
    let mut designer = Designer::start();
    designer.saves_outside("items.ron", "icons/flask.png", "icons/flsk.png");
    designer.saves_outside("blocks.ron", "moles: 95", "moles: 0");
    designer.sees("Warning in item Flask").sees("Error in block");
    designer.clicks("1 warning").sees_no("Error in block");
    designer.goes_to_the_next_issue().sees("Item 22").sees("Did you mean");
}

#[test]
fn a_typed_path_opens_another_folder() {
    let mut designer = Designer::start();
    let other = designer.scratch_path("other");
    fs::create_dir(&other).unwrap();
    fs::write(other.join("notes.txt"), "An empty folder would be offered a game.").unwrap();
    designer.presses(Modifiers::COMMAND, Key::O).enters("Folder path", other.to_str().unwrap());
    designer.sees("is not a catalog folder");
    fs::write(other.join("blocks.ron"), r#"[Block(id: 1, key: "moon_rock", name: "Moon Rock")]"#).unwrap();
    designer.clicks("Open").sees("Moon Rock").sees("1 block  ·  0 items");
}
