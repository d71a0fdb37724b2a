//! Each refusal gives its cause.

use super::{HOT, ROOM, STARTER, at_room_temperature, charge_of, marked, solved};
use crate::core::snapshot::Snapshot;
use crate::core::vessel::adiabatic::{Adiabatic, AdiabaticError, HeatBalance};
use crate::core::vessel::error::VatError;
use crate::core::vessel::heat::{Kilojoules, enthalpy_at};
use crate::core::vessel::schedule::Bar;
use crate::core::vessel::vat::Vat;
use crate::tests::fixture::{assert_near, kelvin};

#[test]
fn a_charge_that_is_not_neutral_is_refused_with_its_excess() {
    let refusal = at_room_temperature(&STARTER, &[("water", 55.5), ("sodium_ion", 0.1), ("sulfate_ion", 0.1)]);
    assert_eq!(
        refusal.unwrap_err().to_string(),
        "the charge is not neutral: its ions have 0.1 mol more negative charge than the opposite ions balance"
    );
}

#[test]
fn a_vat_without_liquid_water_says_where_the_water_went() {
    let refusal = |parts| at_room_temperature(&STARTER, parts).unwrap_err();
    assert_eq!(refusal(&[("halite", 1.0)]), VatError::NoWaterCharged.into());
    assert_eq!(refusal(&[("gypsum", 1.0)]), VatError::NoWaterCharged.into());
    assert_eq!(refusal(&[("water", 1.0), ("anhydrite", 1.0)]), VatError::WaterTakenUp.into());
    assert_eq!(refusal(&[("water", 0.01), ("sulfuric_acid", 1.0)]), VatError::WaterTakenUp.into());
    let evaporated = VatError::BoilsDry { at: kelvin(ROOM), pressure: Bar::STANDARD };
    assert_eq!(refusal(&[("water", 1.0), ("nitrogen", 100.0)]), evaporated.into());
    let boiled = solved(&HOT, &charge_of(&HOT, &[("water", 1.0)]), 380.0).unwrap_err();
    assert_eq!(boiled.to_string(), "the vat boils dry at 380 K and 1 bar: all its liquid water evaporates");
}

#[test]
fn water_that_the_charge_makes_is_a_solvent_too() {
    let found = at_room_temperature(&STARTER, &[("hydrogen", 2.0), ("oxygen", 1.0)]).unwrap();
    assert_near(found.solution.unwrap().water_kilograms, 0.036, 1e-4);
}

#[test]
fn a_vat_needs_records_of_water_and_the_hydrogen_ion_with_data() {
    let refusal = |snapshot| at_room_temperature(&snapshot, &[("water", 1.0)]).unwrap_err();
    assert_eq!(refusal(marked("water", "deprecated: true")), VatError::NoWaterRecord.into());
    assert_eq!(refusal(marked("hydrogen_ion", "vat_inert: true")), VatError::NoHydrogenIonRecord.into());
    let too_hot = solved(&STARTER, &charge_of(&STARTER, &[("water", 1.0)]), 350.0).unwrap_err();
    assert!(too_hot.to_string().starts_with("a vat needs `hydrogen_ion`"), "{too_hot}");
    assert!(too_hot.is_of_the_temperature());
}

fn heated_lye(snapshot: &Snapshot, heat: f64) -> Result<Adiabatic, AdiabaticError> {
    let table = snapshot.substances().unwrap();
    let charge = charge_of(snapshot, &[("water", 55.5), ("sodium_hydroxide", 0.5)]);
    let enthalpy = enthalpy_at(table, &charge, kelvin(ROOM)).unwrap().plus(Kilojoules::new(heat).unwrap()).unwrap();
    let found = HeatBalance { table, system: &Vat::new(table, &charge)?, enthalpy, pressure: Bar::STANDARD }.solve()?;
    assert_near(enthalpy_at(table, &found.equilibrium.amounts, found.at).unwrap().get(), enthalpy.get(), 1e-3);
    Ok(found)
}

#[test]
fn lye_warms_itself_and_is_refused_past_its_data() {
    let warmed = heated_lye(&STARTER, 0.0).unwrap();
    assert!((300.0..310.0).contains(&warmed.at.get()), "{:?}", warmed.at);
    assert!(warmed.equilibrium.solution.unwrap().ph > 13.0);
    let Err(AdiabaticError::PastTheData { record }) = heated_lye(&STARTER, 200.0) else { panic!() };
    assert_eq!(record.key(), "hydrogen_ion");
}

#[test]
fn a_heated_vat_has_a_temperature_until_it_boils_dry() {
    let table = HOT.substances().unwrap();
    let charge = charge_of(&HOT, &[("water", 1.0)]);
    let vat = Vat::new(table, &charge).unwrap();
    let heated = |enthalpy| HeatBalance { table, system: &vat, enthalpy, pressure: Bar::STANDARD }.solve();
    let warm = enthalpy_at(table, &charge, kelvin(360.0)).unwrap();
    assert_near(heated(warm).unwrap().at.get(), 360.0, 0.01);
    let refusal = heated(warm.plus(Kilojoules::new(100.0).unwrap()).unwrap()).unwrap_err();
    assert!(refusal.to_string().starts_with("the vat boils dry at 373 K"), "{refusal}");
}
