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
    designer.hovers("Export and replace").sees("stop that export first").clicks("Cancel");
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
fn an_export_can_bring_its_images() {
    let mut designer = Designer::start_after(|folder| fs::remove_file(folder.join("icons/flask.png")).unwrap());
    let out = designer.scratch_path(GAME);
    designer.asks_for("export").types("Export path", out.to_str().unwrap()).clicks("Copy the images in use");
    designer.clicks("Export there").sees("It leaves out 1 missing or damaged image: icons/flask.png.");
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
