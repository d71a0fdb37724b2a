//! An import adds nothing that the catalog has under another key.

use super::{account_of, skip_reason};
use crate::core::chemistry::substance::Phase;
use crate::core::exchange::data::account::DataNote;
use crate::core::exchange::data::options::DataOptions;
use crate::core::exchange::tests::samples::{GRI_GASES, QUARTZ};
use crate::core::exchange::tests::{after_data, plan_data, under_key_x};
use crate::tests::fixture::STARTER;

fn as_it_is() -> DataOptions {
    DataOptions::default()
}

/// A species with the given coefficients A to G.
fn species(name: &str, atoms: &str, row: &[f64]) -> String {
    let thermo = format!("{{model: Shomate, temperature-ranges: [300, 600], data: [{row:?}]}}");
    format!("- {{name: \"{name}\", composition: {{{atoms}}}, thermo: {thermo}}}\n")
}

fn made_up(name: &str, atoms: &str) -> String {
    species(name, atoms, &[30.0, 0.0, 0.0, 0.0, 0.0, 5.0, 200.0])
}

#[test]
fn the_twin_of_a_gas_is_skipped() {
    assert_eq!(account_of(GRI_GASES, &as_it_is()), ["no Gas", "not CO2"]);
    assert!(skip_reason(GRI_GASES, &as_it_is()).contains("twin of `carbon_dioxide` (Gas)"));
    assert_eq!(after_data(GRI_GASES, &as_it_is()).unwrap().issues(), []);
}

#[test]
fn under_a_key_of_its_own_a_twin_goes_in_with_a_warning() {
    let plan = plan_data(GRI_GASES, &DataOptions { species: vec!["CO2".into()], ..under_key_x() }).unwrap();
    assert_eq!(plan.records[0].substance.key, "x");
    assert_eq!(plan.warnings[0].rule(), "duplicate-substance");
}

#[test]
fn twins_within_a_file_go_in_once() {
    assert_eq!(
        account_of(&(made_up("Kr", "Kr: 1") + &made_up("krypton", "Kr: 1")), &as_it_is()),
        ["kr Gas", "not krypton"]
    );
}

#[test]
fn a_twin_s_other_phases_go_to_the_substance_that_it_matches() {
    // Two substances have the formula HgS, so only the figures can tell which is meant.
    let [row @ .., _] = STARTER.substance("metacinnabar", None).unwrap().shomate().ranges()[0].coefficients;
    let file = species("HgS(b)", "Hg: 1, S: 1", &row) + &made_up("HgS", "Hg: 1, S: 1");
    assert_eq!(account_of(&file, &as_it_is()), ["metacinnabar Gas", "not HgS(b)"]);
    assert_eq!(account_of(&made_up("HgS(c)", "Hg: 1, S: 1"), &as_it_is()), ["hgs Solid"]);
}

#[test]
fn a_condensed_species_is_offered_as_the_one_substance_with_its_formula() {
    let file = made_up("CaO(cr)", "Ca: 1, O: 1") + &made_up("CaO(L)", "Ca: 1, O: 1");
    assert_eq!(account_of(&file, &as_it_is()), ["lime Liquid", "not CaO(cr)"]);
    assert!(skip_reason(&file, &as_it_is()).contains("under a key of its own"));
    let notes = plan_data(&file, &as_it_is()).unwrap().account.notes;
    assert_eq!(notes, [DataNote::TakenFor { name: "CaO".into(), key: "lime".into() }]);

    let named = DataOptions { name: Some("Burnt stone".into()), ..as_it_is() };
    assert_eq!(account_of(&file, &named), ["cao Solid", "cao Liquid"]);
}

#[test]
fn a_new_name_does_not_make_a_twin_new() {
    let options = DataOptions {
        name: Some("Rock crystal".into()),
        formula: Some("SiO2".into()),
        phase: Some(Phase::Solid),
        ..as_it_is()
    };
    assert!(skip_reason(QUARTZ, &options).contains("twin of `quartz`"));
}
