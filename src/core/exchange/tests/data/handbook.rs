//! A substance from a handbook's figures.

use crate::core::chemistry::substance::Phase;
use crate::core::exchange::data::handbook::HandbookEntry;
use crate::core::exchange::tests::samples::made_up_oxide;
use crate::tests::fixture::{STARTER, assert_near, kelvin};

#[test]
fn the_record_has_the_figures_its_range_and_the_mark_of_an_estimate() {
    let after = made_up_oxide().plan(&STARTER).unwrap().change.preview(&STARTER).unwrap();
    assert_eq!(after.issues(), []);
    let record = after.substance("green_ore", None).unwrap();
    assert_eq!(record.valid_range().to_string(), "298.15 to 900 K");
    assert!(record.source().starts_with("Estimate") && record.source().ends_with("My book"));

    let standard = record.state_at(kelvin(298.15)).unwrap();
    assert_near(standard.h, -200.0, 1e-6);
    assert_near(standard.s, 40.0, 1e-6);
    let twice_as_hot = record.state_at(kelvin(596.3)).unwrap();
    assert_near(twice_as_hot.cp, 50.0, 1e-6);
    assert_near(twice_as_hot.h_above_298, 50.0 * 0.29815, 1e-6);
    assert_near(twice_as_hot.s, 40.0 + 50.0 * 2f64.ln(), 1e-6);
}

#[test]
fn slips_of_unit_and_of_spelling_are_refused() {
    let refusal = |entry: HandbookEntry| entry.plan(&STARTER).unwrap_err().to_string();
    assert!(refusal(HandbookEntry { formation_enthalpy: -200_000.0, ..made_up_oxide() }).contains("J/mol?"));
    assert!(refusal(HandbookEntry { heat_capacity: 0.05, ..made_up_oxide() }).contains("in kJ"));
    assert!(refusal(HandbookEntry { heat_capacity: 670.0, ..made_up_oxide() }).contains("by mass"));
    assert!(refusal(HandbookEntry { charge: 1, ..made_up_oxide() }).contains("no charge"));
    assert!(refusal(HandbookEntry { entropy: -90.0, ..made_up_oxide() }).contains("entropy of formation"));
    assert!(refusal(HandbookEntry { up_to: kelvin(250.0), ..made_up_oxide() }).contains("must end above"));
    assert!(refusal(HandbookEntry { formula: "NiSO4.6H2O".into(), ..made_up_oxide() }).contains("NiSO4·6H2O"));
}

#[test]
fn a_solute_may_have_negative_figures() {
    let ion =
        HandbookEntry { phase: Phase::Aqueous, charge: 2, entropy: -100.0, heat_capacity: -40.0, ..made_up_oxide() };
    assert_eq!(ion.plan(&STARTER).unwrap().records[0].substance.charge, 2);
}

#[test]
fn figures_that_may_be_calories_are_questioned() {
    let in_calories = HandbookEntry { heat_capacity: 50.0 / 4.184, ..made_up_oxide() };
    assert!(in_calories.plan(&STARTER).unwrap().account.notes[0].to_string().contains("calories"));
    assert_eq!(made_up_oxide().plan(&STARTER).unwrap().account.notes, []);
}

#[test]
fn a_name_in_another_script_leaves_the_key_to_the_formula() {
    let plan = HandbookEntry { name: Some("Бунзенит".into()), ..made_up_oxide() }.plan(&STARTER).unwrap();
    assert_eq!(plan.records[0].substance.key, "nio");
}
