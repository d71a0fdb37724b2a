//! The way into the game: once or after each save, with the images, and with a word on what is unfinished.

use std::fs;

use super::driver::Designer;

const GAME: &str = "game/catalogs.json";
const JSON: &str = "JSON for the game";

fn sets_up_export_on_save(designer: &mut Designer, target: &str, name: &str) {
    let out = designer.scratch_path(name);
    designer.asks_for("export").clicks("Export as").clicks(target).clicks("Export again after each save");
    designer.enters("Export path", out.to_str().unwrap());
}

#[test]
fn exports_follow_what_is_saved_until_they_are_stopped() {
    let mut designer = Designer::start();
    designer.enters("Name", "Not Saved Yet").sees("Unsaved");
    sets_up_export_on_save(&mut designer, JSON, GAME);
    sets_up_export_on_save(&mut designer, "A folder of CSV tables", "tables");
    designer.finds_exported("tables/items.csv", "Crucible");

    designer.saves_outside("items.ron", r#""Crucible""#, r#""Melting Pot""#);
    assert!(!designer.finds_exported(GAME, "Melting Pot").contains("Not Saved Yet"));
    let out = designer.scratch_path(GAME);
    designer.asks_for("export").enters("Export path", out.to_str().unwrap());
    designer.sees("stop that export first").clicks("Cancel");
    designer.saves().finds_exported(GAME, "Not Saved Yet");

    designer.saves_outside("items.ron", r#""Melting Pot", max_stack: 4"#, r#""Pan", max_stack: 0"#);
    designer.sees("Export held back by errors").finds_exported(GAME, "Melting Pot");
    designer.saves_outside("items.ron", "max_stack: 0", "max_stack: 4").finds_exported(GAME, r#""Pan""#);

    designer.clicks("Exported").clicks("Stop exporting JSON for the game").sees("Saves no longer go to");
    designer.saves_outside("items.ron", r#""Pan""#, r#""Skillet""#).finds_exported("tables/items.csv", "Skillet");
    assert!(!designer.finds_exported(GAME, r#""Pan""#).contains("Skillet"));
}

#[test]
fn a_last_save_is_exported_before_the_end_and_the_next_run_goes_on() {
    let mut designer = Designer::start();
    sets_up_export_on_save(&mut designer, JSON, GAME);
    let preferences = designer.enters("Name", "Last Words").asks_to_save().ends();
    assert!(fs::read_to_string(designer.scratch_path(GAME)).unwrap().contains("Last Words"));

    designer.saves_outside("items.ron", r#""Crucible""#, r#""Melting Pot""#);
    designer.starts_again_with(preferences).finds_exported(GAME, "Melting Pot");
}

#[test]
fn a_failed_export_says_why_and_is_tried_again() {
    let mut designer = Designer::start();
    let obstacle = designer.scratch_path(GAME);
    fs::create_dir_all(&obstacle).unwrap();
    sets_up_export_on_save(&mut designer, JSON, GAME);
    designer.sees("Export failed: a file cannot be written").sees("it is not a regular file");

    fs::remove_dir(&obstacle).unwrap();
    designer.sees("works again").sees_no("Export failed").finds_exported(GAME, "Crucible");
}

#[test]
fn an_export_that_another_program_has_changed_is_out_of_date_until_it_is_written_again() {
    let mut designer = Designer::start();
    sets_up_export_on_save(&mut designer, JSON, GAME);
    let exported = designer.finds_exported(GAME, "Crucible");
    let out = designer.scratch_path(GAME);
    fs::write(&out, exported.replace("Crucible", "Cauldron")).unwrap();
    designer.sees("Export out of date");
    fs::write(&out, &exported).unwrap();
    designer.sees("Exported");

    fs::remove_file(&out).unwrap();
    designer.clicks("Export out of date").sees("has changed or removed catalogs.json");
    designer.clicks("Export now: JSON for the game").finds_exported(GAME, "Crucible");
}

#[test]
fn a_renamed_project_is_not_made_again_unasked() {
    let mut designer = Designer::start();
    sets_up_export_on_save(&mut designer, JSON, GAME);
    designer.finds_exported(GAME, "Crucible");
    fs::rename(designer.scratch_path("game"), designer.scratch_path("renamed")).unwrap();
    designer.saves_outside("items.ron", r#""Crucible""#, r#""Melting Pot""#).sees("Export failed: its folder is gone");
    assert!(!designer.scratch_path("game").exists());

    designer.asks_for("export").clicks("Export now: JSON for the game").finds_exported(GAME, "Melting Pot");
    designer.sees("works again");
}

#[test]
fn a_refused_place_is_told_in_the_dialog_and_not_remembered() {
    let mut designer = Designer::start();
    let own_file = designer.folder().join("blocks/more.ron");
    designer.asks_for("export").clicks("Export again after each save");
    designer.enters("Export path", own_file.to_str().unwrap()).sees("choose another place");
    designer.clicks("Cancel").asks_for("export").sees_no("These are exported after each save");
    assert!(!designer.folder().join("blocks").exists());
}

#[test]
fn the_folder_for_the_images_follows_the_path_until_it_is_chosen() {
    let mut designer = Designer::start();
    designer.asks_for("export").clicks("Copy the images in use").types("Export path", "first/a.json");
    designer.sees("does not exist yet");
    assert_eq!(designer.text_in("Folder for the images"), "first");
    designer.types("Folder for the images", "art").types("Export path", "second/a.json");
    assert_eq!(designer.text_in("Folder for the images"), "art");
}

#[test]
fn a_copy_of_the_folder_says_that_it_is_not_exported() {
    let mut designer = Designer::start();
    sets_up_export_on_save(&mut designer, JSON, GAME);
    designer.finds_exported(GAME, "Crucible");
    let copy = designer.scratch_path("copy");
    designer.asks_for("save as").enters("Folder path", copy.to_str().unwrap());
    designer.sees("Saves in the new folder are not exported");
}

#[test]
fn an_export_can_bring_its_images() {
    let mut designer = Designer::start_after(|folder| fs::remove_file(folder.join("icons/flask.png")).unwrap());
    let out = designer.scratch_path(GAME);
    fs::create_dir_all(designer.scratch_path("game/icons")).unwrap();
    fs::write(designer.scratch_path("game/icons/cupel.png"), "the game's own").unwrap();
    designer.asks_for("export").types("Export path", out.to_str().unwrap()).clicks("Copy the images in use");
    designer.clicks("Export there").sees("It leaves out 1 missing or damaged image: icons/flask.png.");
    designer.sees("That replaced 1 different image there: icons/cupel.png.");
    assert!(designer.scratch_path("game/icons/crucible.png").is_file());
}

#[test]
fn export_and_release_mention_what_is_unfinished_and_go_ahead() {
    let mut designer = Designer::start();
    designer.saves_outside("reactions.ron", "Tuned for play", "Placeholder rate, to be tuned");
    designer.saves_outside("scenarios.ron", "at_least_kg: 35", "at_least_kg: 3500").sees("1 error");
    let failing = "1 scenario fails: Copper from malachite.";
    let untuned = "1 reaction still has a placeholder rate: Charcoal burning.";

    let out = designer.scratch_path(GAME);
    designer.asks_for("export").sees(failing).sees(untuned);
    designer.enters("Export path", out.to_str().unwrap()).sees("Exported to");
    designer.asks_for("release ids").sees(failing).sees(untuned).clicks("Release").sees("Released");
}
