//! Which records take part.

use super::{ROOM, STARTER, at_room_temperature, charge_of, marked, moles, solved};
use crate::core::chemistry::substance::Phase::{self, Aqueous, Gas, Liquid, Solid};
use crate::core::snapshot::Snapshot;
use crate::core::vessel::schedule::Bar;
use crate::core::vessel::settling::Settling;
use crate::core::vessel::vat::Vat;
use crate::tests::fixture::{assert_near, kelvin, record, starter_with, text_of};

/// A record as a catalog would have it, under another id and key.
fn copy_of(id: u32, key: &str, phase: Phase) -> String {
    let original = record(key, phase);
    let range = original.shomate().coldest_range();
    let bounds = format!("t_min: {}, t_max: {}", range.t_min, range.t_max);
    let coefficients: String =
        ('a'..).zip(range.coefficients).map(|(name, value)| format!(", {name}: {value}")).collect();
    format!(
        "Substance(id: {id}, key: \"other_{key}\", name: \"Other {key}\", formula: \"{}\", charge: {}, phase: {}, \
         molar_mass: {}, source: \"A copy\", shomate: [({bounds}{coefficients})]),",
        original.formula().as_str(),
        original.charge(),
        phase.name(),
        original.molar_mass(),
    )
}

fn with_twins() -> Snapshot {
    let copies =
        [copy_of(9001, "sulfate_ion", Aqueous), copy_of(9002, "hydrogen_ion", Aqueous), copy_of(9003, "water", Liquid)];
    starter_with("substances/twins.ron", &format!("[{}]", copies.concat()))
}

#[test]
fn twins_of_solutes_and_of_water_count_once() {
    let twinned = with_twins();
    let charge = charge_of(&twinned, &[("other_water", 55.5), ("other_sulfate_ion", 0.1), ("other_hydrogen_ion", 0.2)]);
    let vat = Vat::new(twinned.substances().unwrap(), &charge).unwrap();
    let found = vat.solve(kelvin(ROOM), Bar::STANDARD).unwrap();
    let plain = at_room_temperature(&STARTER, &[("water", 55.5), ("sulfuric_acid", 0.1)]).unwrap();
    assert_near(found.solution.unwrap().ph, plain.solution.unwrap().ph, 1e-9);
    assert_near(moles(&found, "sulfate_ion", Aqueous), moles(&plain, "sulfate_ion", Aqueous), 1e-9);
    let counted_as: Vec<_> = vat.twins().iter().map(|twin| twin.counted_as.key()).collect();
    assert_eq!(counted_as, ["sulfate_ion", "hydrogen_ion", "water"]);
}

#[test]
fn water_and_the_hydrogen_ion_may_have_any_key() {
    let text =
        text_of(&STARTER, "substances.ron").replace("\"water\"", "\"aqua\"").replace("\"hydrogen_ion\"", "\"sour\"");
    let found = at_room_temperature(&starter_with("substances.ron", &text), &[("aqua", 1.0)]).unwrap();
    assert_near(found.solution.unwrap().ph, 7.0, 0.01);
}

#[test]
fn a_deprecated_record_dissolves_and_never_forms() {
    let found =
        at_room_temperature(&marked("gypsum", "deprecated: true"), &[("water", 55.5), ("gypsum", 1.0)]).unwrap();
    assert_eq!(moles(&found, "gypsum", Solid), 0.0);
    assert!(moles(&found, "anhydrite", Solid) > 0.9);
}

#[test]
fn an_inert_record_passes_through_and_never_forms() {
    let parts = [("water", 55.5), ("sulfuric_acid", 0.2), ("zinc", 0.1), ("sphalerite", 0.3)];
    let found = at_room_temperature(&STARTER, &parts).unwrap();
    assert_eq!(moles(&found, "sphalerite", Solid), 0.3);
    assert_near(moles(&found, "hydrogen", Gas) + moles(&found, "hydrogen", Aqueous), 0.1, 1e-9);
}

#[test]
fn an_inert_gas_takes_up_vapour_like_any_other() {
    let vapour_in = |gas| moles(&at_room_temperature(&STARTER, &[("water", 1.0), (gas, 2.0)]).unwrap(), "water", Gas);
    assert!(vapour_in("nitrogen") > 0.05);
    assert_near(vapour_in("methane"), vapour_in("nitrogen"), 1e-8);
}

#[test]
fn iron_cements_the_copper_of_an_earlier_liquor() {
    let leached = at_room_temperature(&STARTER, &[("water", 55.5), ("malachite", 0.1), ("sulfuric_acid", 0.25)]);
    let mut charge = leached.unwrap().amounts;
    charge.retain(|amount| amount.substance.phase() != Gas);
    charge.extend(charge_of(&STARTER, &[("iron", 0.22)]));
    assert_near(moles(&solved(&STARTER, &charge, ROOM).unwrap(), "copper", Solid), 0.2, 1e-6);
}
