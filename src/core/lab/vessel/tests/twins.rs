//! With a twin in the catalog, the solvers give what they give without it.

use crate::core::cancellation::NEVER_CANCELLED;
use crate::core::chemistry::substance::Phase::{self, Gas, Liquid, Solid};
use crate::core::chemistry::units::Moles;
use crate::core::kinds::scenario::charge_spec::{Addition, ChargeSpec};
use crate::core::lab::scenario::run_scenarios;
use crate::core::lab::vessel::run::RunRequest;
use crate::core::snapshot::Snapshot;
use crate::core::vessel::charge::Amount;
use crate::core::vessel::schedule::{Bar, Schedule, Seconds};
use crate::tests::fixture::{STARTER, assert_near, kelvin, put, starter_with, text_of};
use crate::tests::twins::copy_of;

/// Ten moles of each record, held for an hour.
fn holding(records: &[(&str, Phase)], at: f64) -> RunRequest {
    let moles = Moles::new(10.0).unwrap();
    let addition = |&(key, phase): &(&str, Phase)| Addition::new(key, Some(phase), moles);
    let charge = ChargeSpec { blocks: Vec::new(), substances: records.iter().map(addition).collect() };
    let seconds = Seconds::new(3600.0).unwrap();
    RunRequest {
        charge,
        kept: Vec::new(),
        schedule: Schedule { at: kelvin(at), ramp: None, seconds, pressure: Bar::new(1.0).unwrap() },
    }
}

fn with_records(records: &str) -> Snapshot {
    starter_with("substances/more.ron", &format!("[{records}]"))
}

fn with_file(snapshot: &Snapshot, path: &str, text: &str) -> Snapshot {
    let mut sources = snapshot.sources.clone();
    put(&mut sources, path, text);
    Snapshot::new(sources, Some(snapshot))
}

fn with_twins() -> Snapshot {
    with_records(&(copy_of("water", "h2o", 900, "") + &copy_of("carbon_dioxide", "co2", 901, "")))
}

fn by_run(request: &RunRequest, snapshot: &Snapshot) -> Vec<Amount> {
    request.answer(snapshot, NEVER_CANCELLED).unwrap().run.amounts
}

fn at_equilibrium(request: &RunRequest, snapshot: &Snapshot) -> Vec<Amount> {
    request.at_equilibrium().answer(snapshot).unwrap().amounts
}

fn moles(amounts: &[Amount], key: &str, phase: Phase) -> f64 {
    let found = amounts.iter().find(|amount| amount.substance.key() == key && amount.substance.phase() == phase);
    found.map_or(0.0, |amount| amount.moles.get())
}

#[test]
fn water_boils_and_lime_burns_as_without_their_twins() {
    let snapshot = with_twins();
    let water = [365.0, 380.0].map(|at| holding(&[("water", Liquid)], at));
    let calcite = [1130.0, 1190.0].map(|at| holding(&[("calcite", Solid)], at));
    for request in water.iter().chain(&calcite) {
        assert_eq!(at_equilibrium(request, &snapshot), at_equilibrium(request, &STARTER));
        assert_eq!(by_run(request, &snapshot), by_run(request, &STARTER));
    }
}

#[test]
fn a_charge_may_name_the_later_twin() {
    let snapshot = with_twins();
    let both = holding(&[("water", Gas), ("h2o", Liquid)], 365.0);
    assert_near(moles(&by_run(&both, &snapshot), "water", Liquid), 20.0, 1e-9);
    assert_near(moles(&at_equilibrium(&both, &snapshot), "water", Liquid), 20.0, 1e-9);
    let under_twin = holding(&[("calcite", Solid), ("co2", Gas)], 1130.0);
    let under_original = holding(&[("calcite", Solid), ("carbon_dioxide", Gas)], 1130.0);
    assert_eq!(by_run(&under_twin, &snapshot), by_run(&under_original, &STARTER));
}

#[test]
fn reactions_may_name_the_later_twin() {
    let reactions = text_of(&STARTER, "reactions.ron").replace(r#""carbon_dioxide""#, r#""co2""#);
    let snapshot = with_file(&with_twins(), "reactions.ron", &reactions);
    for at in [1130.0, 1190.0] {
        let request = holding(&[("calcite", Solid), ("carbon_dioxide", Gas)], at);
        assert_eq!(by_run(&request, &snapshot), by_run(&request, &STARTER));
    }
}

#[test]
fn a_reaction_that_uses_both_twins_conserves_its_atoms() {
    let reaction = r#"[Reaction(id: 1, key: "setting", name: "Setting", arrhenius: (a: 1e3, ea_kj_per_mol: 0), terms: [
        (substance: "lime", coefficient: -2), (substance: "calcite", coefficient: 2),
        (substance: "co2", phase: Gas, coefficient: -1), (substance: "carbon_dioxide", phase: Gas, coefficient: -1)])]"#;
    let snapshot = with_file(&with_twins(), "reactions.ron", reaction);
    let amounts = by_run(&holding(&[("lime", Solid), ("lime", Solid), ("co2", Gas)], 600.0), &snapshot);
    assert_near(moles(&amounts, "calcite", Solid), 10.0, 1e-3);
}

#[test]
fn the_result_says_what_was_counted_as_what() {
    let request = holding(&[("calcite", Solid)], 1130.0);
    let expected = serde_json::json!([{ "substance": "co2", "phase": "Gas", "counted_as": "carbon_dioxide" }]);
    let found = request.at_equilibrium().answer(&with_twins()).unwrap();
    assert_eq!(serde_json::to_value(&found).unwrap()["twins"], expected);
    let done = request.answer(&with_twins(), NEVER_CANCELLED).unwrap();
    assert_eq!(serde_json::to_value(&done).unwrap()["twins"], expected);
    assert_eq!(done.twins[0].to_string(), "`co2` (Gas) is counted as its twin `carbon_dioxide`");
}

#[test]
fn declared_isomers_both_count() {
    let snapshot = with_records(&copy_of("carbon_dioxide", "co2", 900, r#"allow: ["duplicate-substance"],"#));
    let amounts = at_equilibrium(&holding(&[("carbon_dioxide", Gas)], 600.0), &snapshot);
    assert_near(moles(&amounts, "co2", Gas), 5.0, 1e-6);
}

/// A made-up gas of constant Cp.
fn argon(key: &str, id: u32, t_max: f64, more_fields: &str) -> String {
    format!(
        r#"Substance(id: {id}, key: "{key}", name: "Argon", formula: "Ar", phase: Gas, molar_mass: 39.95, {more_fields}
        source: "Made up", shomate: [(t_min: 300, t_max: {t_max}, a: 20, b: 0, c: 0, d: 0, e: 0, f: 0, g: 0, h: 0)]),"#
    )
}

#[test]
fn a_twin_lends_its_data_where_the_first_has_none() {
    let snapshot = with_records(&(argon("wide", 901, 3000.0, "") + &argon("narrow", 900, 1000.0, "")));
    let amounts = at_equilibrium(&holding(&[("wide", Gas)], 2000.0), &snapshot);
    assert_near(moles(&amounts, "narrow", Gas), 10.0, 1e-9);
}

#[test]
fn a_deprecated_twin_is_counted_as_the_live_one() {
    let snapshot = with_records(&(argon("old", 900, 1000.0, "deprecated: true,") + &argon("new", 901, 1000.0, "")));
    assert_near(moles(&by_run(&holding(&[("old", Gas)], 500.0), &snapshot), "new", Gas), 10.0, 1e-9);
}

#[test]
fn a_liquid_boils_into_the_twin_of_its_own_vapour() {
    let steam = copy_of("water", "steam", 900, "");
    let steam = &steam[steam.rfind("Substance(").unwrap()..];
    let substances = text_of(&STARTER, "substances.ron").replace("id: 53,", "id: 901,");
    let snapshot = with_file(&with_records(steam), "substances.ron", &substances);
    assert_near(moles(&by_run(&holding(&[("water", Liquid)], 365.0), &snapshot), "water", Liquid), 10.0, 1e-9);
    assert_near(moles(&by_run(&holding(&[("water", Liquid)], 380.0), &snapshot), "steam", Gas), 10.0, 1e-9);
}

#[test]
fn a_scenario_may_expect_the_later_twin() {
    let scenario = r#"[Scenario(key: "kiln", name: "Kiln", add: [(substance: "calcite", moles: 10)], at: 1190,
        expect: [(substance: "co2", at_least_kg: 0.43, at_most_kg: 0.45)])]"#;
    assert_eq!(run_scenarios(&with_file(&with_twins(), "scenarios.ron", scenario), NEVER_CANCELLED), Vec::new());
}
