//! Heat and doubt, against independent results.
//!
//! The figures are those of Cantera 3.2.0 inside a bisection, on the starter's records.

use crate::core::chemistry::substance::Phase::{self, Gas, Liquid, Solid};
use crate::core::chemistry::units::Moles;
use crate::core::kinds::scenario::charge_spec::{Addition, ChargeSpec};
use crate::core::lab::vessel::equilibrium::{EquilibriumRequest, EquilibriumResult};
use crate::core::lab::vessel::error::VesselError;
use crate::core::vessel::heat::Kilojoules;
use crate::core::vessel::heating::Heating;
use crate::tests::fixture::{STARTER, assert_near, kelvin, planted};

fn cold(key: &str, phase: Phase, moles: f64) -> Addition {
    Addition::new(key, Some(phase), Moles::new(moles).unwrap())
}

fn hot(key: &str, phase: Phase, moles: f64, inlet: f64) -> Addition {
    Addition { inlet: Some(kelvin(inlet)), ..cold(key, phase, moles) }
}

fn held(parts: &[Addition], at: f64) -> EquilibriumRequest {
    EquilibriumRequest::held_at(ChargeSpec { blocks: Vec::new(), substances: parts.to_vec() }, kelvin(at))
}

fn adiabatic(parts: &[Addition], heat_in: f64) -> Result<EquilibriumResult, VesselError> {
    let heating = Heating::Adiabatic { heat_in: Kilojoules::new(heat_in).unwrap() };
    EquilibriumRequest { heating, ..held(parts, 300.0) }.answer(&STARTER)
}

fn fuelled(parts: &[Addition], at: f64, fuel: &str) -> Result<EquilibriumResult, VesselError> {
    EquilibriumRequest { fuel: Some(fuel.to_owned()), ..held(parts, at) }.answer(&STARTER)
}

fn moles(found: &EquilibriumResult, key: &str, phase: Phase) -> f64 {
    let amount = found.amounts.iter().find(|one| one.substance.key() == key && one.substance.phase() == phase);
    amount.map_or(0.0, |amount| amount.moles.get())
}

#[test]
fn a_flame_and_a_slaking_reach_their_temperatures() {
    let flame = [cold("graphite", Solid, 1.0), cold("oxygen", Gas, 0.5), cold("nitrogen", Gas, 1.88)];
    assert_near(adiabatic(&flame, 0.0).unwrap().temperature.get(), 1494.836, 0.05);
    let slaking = [cold("lime", Solid, 1.0), cold("water", Liquid, 20.0), cold("nitrogen", Gas, 0.1)];
    assert_near(adiabatic(&slaking, 0.0).unwrap().temperature.get(), 339.886, 0.05);
}

#[test]
fn what_comes_in_hot_brings_its_heat() {
    let quench = [hot("copper", Liquid, 1.0, 1400.0), cold("water", Liquid, 20.0), cold("nitrogen", Gas, 0.1)];
    assert_near(adiabatic(&quench, 0.0).unwrap().temperature.get(), 326.489, 0.05);
}

#[test]
fn on_a_plateau_both_sides_are_mixed_by_the_lever_rule() {
    let kiln = adiabatic(&[cold("calcite", Solid, 1.0)], 180.0).unwrap();
    assert_near(kiln.temperature.get(), 1155.718, 0.05);
    assert_near(moles(&kiln, "lime", Solid), 0.49825, 1e-3);

    let crucible = adiabatic(&[cold("copper", Solid, 1.0), cold("nitrogen", Gas, 0.01)], 36.0).unwrap();
    assert_near(crucible.temperature.get(), 1358.0, 0.05);
    assert_near(moles(&crucible, "copper", Liquid), 0.45672, 1e-3);
}

#[test]
fn the_end_of_a_record_s_data_is_no_plateau() {
    let refusal = adiabatic(&[cold("cinnabar", Solid, 1.0), cold("nitrogen", Gas, 0.01)], 20.0).unwrap_err();
    assert!(refusal.to_string().starts_with("the heat takes the charge past the data of `cinnabar`"), "{refusal}");
}

#[test]
fn a_kiln_takes_its_duty_and_its_fuel() {
    let kiln = fuelled(&[cold("calcite", Solid, 1.0)], 1200.0, "graphite").unwrap();
    assert_near(kiln.duty.unwrap().get(), 268.556, 1e-3);
    assert_near(kiln.fuel.unwrap().moles.get(), 1.10355, 1e-3);
}

#[test]
fn a_vessel_that_gives_off_heat_takes_no_fuel() {
    let fire = fuelled(&[cold("graphite", Solid, 1.0), cold("oxygen", Gas, 1.0)], 900.0, "graphite").unwrap();
    assert!(fire.duty.unwrap().get() < 0.0);
    assert_eq!(fire.fuel.unwrap().moles, Moles::ZERO);
}

#[test]
fn what_does_not_burn_or_not_hot_enough_is_refused() {
    let kiln = [cold("lime", Solid, 1.0)];
    assert!(fuelled(&kiln, 1200.0, "quartz").unwrap_err().to_string().starts_with("`quartz` is no fuel"));
    assert!(fuelled(&kiln, 2500.0, "graphite").unwrap_err().to_string().contains("its flame in cold air"));
}

#[test]
fn a_part_with_no_data_at_its_inlet_leaves_no_heat_figure() {
    let found = fuelled(&[cold("copper", Liquid, 1.0)], 1400.0, "graphite").unwrap();
    assert!(found.duty.unwrap_err().to_string().starts_with("`copper` (Liquid) has no data at 298.15 K"));
    assert_eq!(found.fuel, None);
}

#[test]
fn only_a_record_that_would_have_formed_is_doubted() {
    let doubted = |parts: &[Addition], at| {
        let found = held(parts, at).answer(&STARTER).unwrap();
        found.doubtful.iter().map(|record| record.key().to_owned()).collect::<Vec<_>>()
    };
    let ore = [cold("cinnabar", Solid, 10.0), cold("nitrogen", Gas, 1.0)];
    assert_eq!(doubted(&ore, 617.0), [""; 0]);
    assert_eq!(doubted(&ore, 619.0), ["cinnabar"]);
    // Malachite has no data here either, and would long have fallen apart.
    assert_eq!(doubted(&[cold("malachite", Solid, 1.0), cold("graphite", Solid, 3.0)], 1400.0), [""; 0]);
}

#[test]
fn a_deprecated_record_never_forms() {
    let snapshot = planted("substances.ron", "key: \"tenorite\",", "key: \"tenorite\", deprecated: true,");
    let request = held(&[cold("copper", Solid, 1.0), cold("oxygen", Gas, 1.0)], 800.0);
    assert_near(moles(&request.answer(&STARTER).unwrap(), "tenorite", Solid), 1.0, 1e-9);
    assert_near(moles(&request.answer(&snapshot).unwrap(), "cuprite", Solid), 0.5, 1e-9);
}
