//! Scenarios: their issues, their board, and their update from the Vessel Lab.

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
fn the_lab_follows_an_outside_change_unless_it_has_its_own() {
    let mut designer = with_zinc_in_the_lab();
    designer.saves_outside("scenarios.ron", "at: 720", "at: 730").sees("730 K").sees_no("Update the scenario");
    designer.enters("Moles of Oxygen", "1300").saves_outside("scenarios.ron", "at: 730", "at: 740");
    designer.sees("changed elsewhere too").clicks("Go back to the scenario").sees("740 K");
}
