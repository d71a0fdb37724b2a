//! The requests about a vessel, from their keys to their JSON.

mod heat;
mod twins;

use std::num::NonZeroU32;

use super::equilibrium::EquilibriumRequest;
use super::error::VesselError;
use super::run::RunRequest;
use super::side_by_side::SideBySide;
use super::sweep::{SweepRequest, SweepResult};
use crate::core::cancellation::NEVER_CANCELLED;
use crate::core::chemistry::units::Moles;
use crate::core::kinds::scenario::charge_spec::{Addition, ChargeSpec, MinedBlocks};
use crate::core::matter::composition::Grade;
use crate::core::vessel::charge::Amount;
use crate::core::vessel::error::SolveError;
use crate::core::vessel::notable::{main_product, safe_expectation};
use crate::core::vessel::schedule::{Bar, KelvinPerSecond, Ramp, Schedule, Seconds};
use crate::tests::fixture::{STARTER, kelvin, planted, starter_with};

fn addition(key: &str, moles: f64) -> Addition {
    Addition::new(key, None, Moles::new(moles).unwrap())
}

/// One mole of a substance, held for an hour at 1 bar.
impl RunRequest {
    /// The same charge, at the temperature that the run is held at.
    fn at_equilibrium(&self) -> EquilibriumRequest {
        EquilibriumRequest::held_at(self.charge.clone(), self.schedule.at)
    }
}

fn heating(key: &str, at: f64) -> RunRequest {
    let charge = ChargeSpec { blocks: Vec::new(), substances: vec![addition(key, 1.0)] };
    let seconds = Seconds::new(3600.0).unwrap();
    let schedule = Schedule { at: kelvin(at), ramp: None, seconds, pressure: Bar::new(1.0).unwrap() };
    RunRequest { charge, kept: Vec::new(), schedule }
}

/// Four blocks of malachite ore, ramped up to 1400 K.
fn smelting(graphite_moles: f64) -> RunRequest {
    let grade = Grade::new(0.65).unwrap();
    let ore = MinedBlocks { key: "malachite_ore".to_owned(), grade, count: NonZeroU32::new(4).unwrap() };
    let mut request = heating("graphite", 1400.0);
    request.charge = ChargeSpec { blocks: vec![ore], substances: vec![addition("graphite", graphite_moles)] };
    request.schedule.ramp = Some(Ramp { from: kelvin(300.0), rate: KelvinPerSecond::new(0.25).unwrap() });
    request.schedule.seconds = Seconds::new(14_400.0).unwrap();
    request
}

fn sweep_of(key: &str, at: f64) -> SweepRequest {
    SweepRequest::around(&heating(key, at))
}

fn has(amounts: &[Amount], key: &str) -> bool {
    amounts.iter().any(|amount| amount.substance.key() == key)
}

#[test]
fn an_equilibrium_serializes_its_amounts_and_what_was_left_out() {
    let found = heating("calcite", 1000.0).at_equilibrium().answer(&STARTER).unwrap();
    let grams = found.amounts[0].grams();
    let amounts = format!(r#"[{{"substance":"calcite","phase":"Solid","moles":1.0,"grams":{grams}}}]"#);
    let json = serde_json::to_string(&found).unwrap();
    assert!(json.starts_with(&format!(r#"{{"amounts":{amounts},"left_out":["#)), "{json}");
}

#[test]
fn a_run_serializes_its_final_amounts_and_its_notes() {
    let done = heating("malachite", 1400.0).answer(&STARTER, NEVER_CANCELLED).unwrap();
    let json = serde_json::to_value(&done).unwrap();
    let fields: Vec<_> = json.as_object().unwrap().keys().collect();
    assert_eq!(fields, ["amounts", "notes", "twins", "temperature_k", "heat_kj"]);
    assert_eq!(json["amounts"][0]["substance"], "malachite");
    assert!(json["notes"][0].as_str().unwrap().ends_with("above the data of `malachite`"));
}

#[test]
fn a_sweep_agrees_with_the_equilibrium_at_each_of_its_temperatures() {
    let request = heating("calcite", 1000.0);
    let sweep = SweepRequest::around(&request).answer(&STARTER, NEVER_CANCELLED).unwrap();
    assert_eq!(sweep.points.len(), 161);
    for point in &sweep.points {
        let alone = EquilibriumRequest::held_at(request.charge.clone(), point.at).answer(&STARTER);
        assert_eq!(point.amounts, alone.ok().map(|found| found.amounts));
    }
    let first_lime = sweep.points.iter().find(|point| has(point.amounts.as_ref().unwrap(), "lime"));
    assert_eq!(first_lime.unwrap().at, kelvin(1160.0));
}

#[test]
fn a_sweep_reaches_the_asked_temperature_and_has_gaps_beyond_the_data() {
    let sweep = sweep_of("cassiterite", 3500.0).answer(&STARTER, NEVER_CANCELLED).unwrap();
    let json = serde_json::to_value(&sweep).unwrap();
    assert_eq!(json["points"][0]["at"], 300.0);
    assert_eq!(json["points"][0]["amounts"][0]["substance"], "cassiterite");
    assert_eq!(json["points"][160].to_string(), r#"{"at":3500.0,"amounts":null}"#);
    assert_eq!(sweep.failures, []);
}

#[test]
fn a_sweep_keeps_a_failure_that_is_no_lack_of_data() {
    let mut sweep = SweepResult { charge: Vec::new(), points: Vec::new(), failures: Vec::new() };
    sweep.add(kelvin(900.0), Err(SolveError::NoConvergence), false);
    let expected = concat!(
        r#"{"points":[{"at":900.0,"amounts":null}],"#,
        r#""failures":[{"at":900.0,"error":"the solver did not converge, so there is no result"}]}"#,
    );
    assert_eq!(serde_json::to_string(&sweep).unwrap(), expected);
}

#[test]
fn a_run_and_a_sweep_can_be_cancelled() {
    let cancelled = VesselError::Solve(SolveError::Cancelled);
    assert_eq!(heating("calcite", 1300.0).answer(&STARTER, &|| true).unwrap_err(), cancelled);
    assert_eq!(sweep_of("calcite", 1300.0).answer(&STARTER, &|| true).unwrap_err(), cancelled);
}

#[test]
fn every_request_refuses_a_bad_charge_in_the_same_way() {
    for key in ["calcit", "water"] {
        let request = heating(key, 1000.0);
        let refusal = request.answer(&STARTER, NEVER_CANCELLED).unwrap_err();
        assert_eq!(request.at_equilibrium().answer(&STARTER).unwrap_err(), refusal);
        assert_eq!(sweep_of(key, 1000.0).answer(&STARTER, NEVER_CANCELLED).unwrap_err(), refusal);
    }
}

#[test]
fn a_solute_is_refused_by_a_run_and_by_a_dry_equilibrium() {
    let request = heating("sulfate_ion", 1000.0);
    let key = "sulfate_ion".to_owned();
    let of_the_run = request.answer(&STARTER, NEVER_CANCELLED).unwrap_err();
    assert_eq!(of_the_run, SolveError::SoluteInARun { key: key.clone() }.into());
    assert_eq!(request.at_equilibrium().answer(&STARTER).unwrap_err(), SolveError::Aqueous { key }.into());
}

#[test]
fn errors_in_the_reactions_block_only_a_run() {
    let snapshot = starter_with("reactions.ron", "[Reaction(");
    let request = heating("calcite", 1300.0);
    assert!(matches!(request.answer(&snapshot, NEVER_CANCELLED), Err(VesselError::Blocked(_))));
    assert!(request.at_equilibrium().answer(&snapshot).is_ok());
}

#[test]
fn a_run_tells_of_errors_in_the_reactions_before_a_fault_of_the_charge() {
    let snapshot = starter_with("reactions.ron", "[Reaction(");
    assert!(matches!(heating("calcit", 1300.0).answer(&snapshot, NEVER_CANCELLED), Err(VesselError::Blocked(_))));
}

#[test]
fn an_error_in_a_charged_block_blocks_the_request() {
    let snapshot = planted("blocks.ron", "substance: \"malachite\"", "substance: \"malachit\"");
    assert!(matches!(smelting(700.0).at_equilibrium().answer(&snapshot), Err(VesselError::Blocked(_))));
}

#[test]
fn a_smelt_with_carbon_frees_its_copper_on_both_sides() {
    let request = smelting(700.0);
    let done = request.answer(&STARTER, NEVER_CANCELLED).unwrap();
    let found = request.at_equilibrium().answer(&STARTER).unwrap();
    let sides = SideBySide { charge: &done.charge, run: Some(&done.run), equilibrium: Some(&found.amounts) };

    let rows = sides.product_rows();
    let copper_row = rows.iter().find(|row| row.record.key() == "copper").unwrap();
    assert!(copper_row.by_run.is_some() && copper_row.at_equilibrium.is_some());
    assert_eq!(main_product(&done.run.amounts).unwrap().key(), "copper");
    assert_eq!(safe_expectation(&done.run.amounts, "copper"), 36.0);
}
