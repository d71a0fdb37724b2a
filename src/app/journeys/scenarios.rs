//! Scenarios: their issues, their board, and their update from the Vessel Lab.

use eframe::egui::Key;

use super::driver::Designer;

const OLD_BOUND: &str = r#"(substance: "copper", at_least_kg: 35)"#;
const NEW_BOUND: &str = r#"(substance: "copper", at_least_kg: 19.8)"#;

fn with_poorer_malachite() -> Designer {
    let mut designer = Designer::start_with_every_scenario();
    designer.enters("Composition 1 moles", "60").sees("expects at least 35 kg of Copper, and gives 19.826 kg");
    designer
}

fn with_zinc_in_the_lab() -> Designer {
    let mut designer = Designer::start_with_every_scenario();
    designer.clicks("Vessel Lab").clicks("Scenario board").clicks("Zinc from sphalerite");
    designer.sees("What the scenario expects").sees_no("Update the scenario");
    designer
}

#[test]
fn an_edit_that_breaks_a_route_raises_the_scenario_s_issue() {
    let mut designer = with_poorer_malachite();
    designer.clicks("Show the issues").sees("scenarios.ron, line 14").sees("Baked");
    designer.clicks("Expect at least 19.8 kg").sees("Unsaved changes in 2 files").undoes();
    designer.undoes().sees_no("Running scenarios").sees("No issues");
}

#[test]
fn the_board_shows_a_failure_and_offers_its_new_amount() {
    let mut designer = with_poorer_malachite();
    let before = designer.read("scenarios.ron");
    designer.clicks("Vessel Lab").clicks("Scenario board").sees("15 of 17 scenarios passed").sees("15.174");
    designer.clicks("Expect at least 19.8 kg").sees("16 of 17 scenarios passed").saves();
    assert_eq!(designer.read("scenarios.ron"), before.replace(OLD_BOUND, NEW_BOUND));
}

#[test]
fn an_update_writes_only_what_was_changed_in_the_lab() {
    let mut designer = with_zinc_in_the_lab();
    let before = designer.read("scenarios.ron");
    designer.clicks("Next stage").enters("Moles of Graphite", "750").clicks("Update the scenario");
    designer.sees_no("Update the scenario").saves();
    assert_eq!(designer.read("scenarios.ron"), before.replace("700)], at: 1450", "750)], at: 1450"));
    designer.undoes().saves();
    assert_eq!(designer.read("scenarios.ron"), before);
}

#[test]
fn the_lab_merges_an_outside_change_unless_it_is_of_the_same_value() {
    let mut designer = with_zinc_in_the_lab();
    designer.saves_outside("scenarios.ron", "at: 720", "at: 730").sees("730 K").sees_no("Update the scenario");
    designer.enters("Moles of Oxygen", "1300").saves_outside("scenarios.ron", "at: 730", "at: 740").sees("740 K");
    designer.sees_no("changed elsewhere too").sees("Update the scenario");
    designer.saves_outside("scenarios.ron", "Gas, moles: 1200", "Gas, moles: 1250").sees("changed elsewhere too");
    designer.clicks("Go back to the scenario").sees("mol = 40.00 kg").sees_no("changed elsewhere too");
}

#[test]
fn a_half_typed_number_stays_with_its_row_and_its_stage() {
    let mut designer = with_zinc_in_the_lab();
    let expected = r#"(substance: "zinc", phase: Liquid, at_least_kg: 35)"#;
    designer.types("Least kilograms of Zinc (liquid)", "36");
    designer.saves_outside("scenarios.ron", expected, &format!(r#"(substance: "lead", at_least_kg: 0.1), {expected}"#));
    designer.sees("Least kilograms of Lead").taps(Key::Enter).clicks("Next stage").types("Moles of Graphite", "750");
    let smelt = r#"(add: [(substance: "graphite", phase: Solid, moles: 700)], at: 1450"#;
    designer.saves_outside("scenarios.ron", smelt, &format!("(at: 1100, seconds: 60), {smelt}"));
    designer.sees("Stage 3 of 4").taps(Key::Enter).clicks("Update the scenario").saves();
    let saved = designer.read("scenarios.ron");
    assert!(saved.contains(r#"at_least_kg: 0.1), (substance: "zinc", phase: Liquid, at_least_kg: 36)"#), "{saved}");
    assert!(saved.contains(&format!("(at: 1100, seconds: 60), {}", smelt.replace("700", "750"))), "{saved}");
}

#[test]
fn the_lab_s_changes_follow_a_rename() {
    let mut designer = with_zinc_in_the_lab();
    designer.enters("Moles of Oxygen", "1300").clicks("Oxygen (gas)").enters("Key", "dioxygen").clicks("Vessel Lab");
    designer.sees("The process gives").sees_no("changed elsewhere").clicks("Update the scenario").saves();
    assert!(designer.read("scenarios.ron").contains(r#""dioxygen", phase: Gas, moles: 1300"#));
}

#[test]
fn changes_in_the_lab_are_set_aside_and_never_lost_in_silence() {
    let mut designer = with_zinc_in_the_lab();
    designer.clicks("Remove this stage").sees("Stage 1 of 2").clicks("Put the removed stage back");
    designer.sees("Stage 1 of 3").sees_no("Update the scenario").enters("Moles of Oxygen", "1300");
    designer.picks("Load a scenario", "leaching").sees("pH").asks_to_quit().sees("Discard the work").clicks("Cancel");
    designer.clicks("Bring back “Zinc from sphalerite”").sees("mol = 41.60 kg").sees_no("Set aside");
    designer.clicks("Open in Library").clicks("Open in Vessel Lab").sees("mol = 41.60 kg");
}
