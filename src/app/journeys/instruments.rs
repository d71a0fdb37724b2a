//! Tuning the assays, and finding out whether the balance is worth buying.

use eframe::egui::{Key, Modifiers};

use super::driver::Designer;

fn at_the_instruments() -> Designer {
    let mut designer = Designer::start();
    designer.clicks("Assay Lab").clicks("Instruments");
    designer
}

#[test]
fn a_worse_balance_changes_the_answer_and_each_edit_is_one_undo_step() {
    let mut designer = at_the_instruments();
    let before = designer.read("workshop.ron");
    designer.sees("For ores 10 points apart, the balance is worth buying").sees("both look middling");
    designer.sees("Plot: Hand specimen").sees("Plot: Density").sees("Plot: Fire assay");

    designer.enters("Balance uncertainty", "45%").sees("the balance helps only a little");
    designer.enters("Rich above", "0.5").sees("look middling and rich").saves();
    assert!(designer.read("workshop.ron").contains("assays: (density: 0.45, rich_above: 0.5)"));

    designer.undoes().sees("both look middling").sees("the balance helps only a little");
    designer.undoes().sees("the balance is worth buying").saves();
    assert_eq!(designer.read("workshop.ron"), before);
}

#[test]
fn the_designer_picks_the_two_ores() {
    let mut designer = at_the_instruments();
    designer.enters("Grade of one ore", "0.95").sees("For ores 40 points apart").sees("Grades 0.55 and 0.95");
    designer.enters("Grade of the other", "0.95").sees("neither is the richer").sees("Plot: Density");
    designer.sees_no("Unsaved");
}

#[test]
fn a_bad_setting_has_its_issue_and_its_fix_beside_it() {
    let mut designer = at_the_instruments();
    designer.shrinks_the_window().enters("Balance uncertainty", "8").sees("1 error").sees("Out of date");
    designer.sees("“Balance uncertainty” must be a whole percent").sees("is worth buying").reads_the_whole_page();
    designer.clicks("Write 0.08").sees("No issues").sees_no("Out of date");
    assert_eq!(designer.text_in("Balance uncertainty"), "0.08");

    designer.types("Lean below", "0.9").sees("must not be above “Rich above”");
    designer.presses(Modifiers::NONE, Key::Escape).sees("No issues");
    designer.saves().saves_outside("workshop.ron", "(density: 0.08)", "8").sees("Mend it in your editor");
}

#[test]
fn every_lab_follows_the_settings() {
    let mut designer = at_the_instruments();
    designer.enters("Lean below", "0").enters("Rich above", "0.025").enters("Fire assay uncertainty", "0.07");
    designer.clicks("Charge").sees("looks like rich ore").sees("Rich: 2.5–100%").sees("give or take 7 points");
    designer.clicks("Deposit").sees("Lean: 0% of the view, Middling: 0% of the view, Rich: 100% of the view");
    designer.sees("Carried, it reads as: Rich");
    assert!(designer.is_painted("0.025"));

    designer.clicks("Bulk Matter").clicks("Mine").clicks("Assay a sample").sees("± 7%");
    designer.undoes().sees("± 3%");
    designer.asks_for("show unsaved").sees("Assay settings").sees("Rich above").reads_plainly();
}

#[test]
fn the_last_good_answer_is_not_that_of_a_half_typed_number() {
    let mut designer = Designer::start();
    designer.asks_for("instruments").sees("against 61% by eye");
    designer.types("Lean below", "0").types_on(".8").sees("must not be above").sees("against 61% by eye");
}
