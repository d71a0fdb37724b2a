//! What holds for any charge.

use std::f64::consts::LN_10;

use proptest::prelude::*;
use proptest::sample::select;

use super::{HOT, charge_of};
use crate::core::chemistry::GAS_CONSTANT;
use crate::core::chemistry::substance::Phase;
use crate::core::chemistry::units::Moles;
use crate::core::vessel::charge::{Amount, Vessel};
use crate::core::vessel::elements::elements_of;
use crate::core::vessel::equilibrium::System;
use crate::core::vessel::error::{SolveError, VatError};
use crate::core::vessel::schedule::Bar;
use crate::core::vessel::settling::{Equilibrium, Settling};
use crate::core::vessel::vat::{Vat, is_part_of_liquor};
use crate::tests::fixture::{kelvin, seeded};

/// They come up more often than the other records.
const REAGENTS: [&str; 6] = ["sulfuric_acid", "hydrogen_chloride", "sodium_hydroxide", "lime", "iron", "oxygen"];

fn any_parts(sizes: impl Strategy<Value = f64>) -> impl Strategy<Value = Vec<Amount>> {
    let mut records = HOT.substances().unwrap().records().to_vec();
    records.retain(|record| record.charge() == 0 && record.valid_range().contains(kelvin(300.0)));
    let reagents: Vec<_> = REAGENTS.iter().map(|key| HOT.phases(key).unwrap()[0].clone()).collect();
    let any_record = prop_oneof![2 => select(records), 1 => select(reagents)];
    prop::collection::vec((any_record, sizes).prop_map(|(record, moles)| Amount::new(&record, Moles(moles))), 0..7)
}

fn any_size() -> impl Strategy<Value = f64> {
    (-6.0..4.0f64).prop_map(|power| 10f64.powf(power))
}

/// Traces and heaps, exact ratios, and ordinary amounts.
fn any_additions() -> impl Strategy<Value = Vec<Amount>> {
    prop_oneof![any_parts(any_size()), any_parts((1..5).prop_map(f64::from)), any_parts(0.01..3.0)]
}

fn any_charge() -> impl Strategy<Value = Vec<Amount>> {
    let water = prop_oneof![any_size(), (1..12).prop_map(f64::from), 20.0..2000.0];
    (any_additions(), water).prop_map(|(added, water)| together(added, charge_of(&HOT, &[("water", water)])))
}

fn together(one: Vec<Amount>, other: Vec<Amount>) -> Vec<Amount> {
    let mut vessel = Vessel::new(usize::MAX);
    vessel.add(one.into_iter().chain(other)).unwrap();
    vessel.contents().cloned().collect()
}

fn sum_over(amounts: &[Amount], phase: Phase, weight: impl Fn(f64) -> f64) -> f64 {
    let in_phase = amounts.iter().filter(|amount| amount.substance.phase() == phase);
    in_phase.map(|amount| amount.moles.get() * weight(f64::from(amount.substance.charge()))).sum()
}

/// The total G in RT, from the amounts alone. It is infinite for solutes without water.
fn gibbs(amounts: &[Amount], at: f64, bar: f64) -> f64 {
    let is_water = |amount: &&Amount| is_part_of_liquor(&amount.substance) && amount.substance.phase() == Phase::Liquid;
    let kilograms = 0.0180153 * amounts.iter().filter(is_water).map(|amount| amount.moles.get()).sum::<f64>();
    let all_gas = sum_over(amounts, Phase::Gas, |_| 1.0);
    let strength = sum_over(amounts, Phase::Aqueous, |charge| charge * charge / 2.0) / kilograms;
    let a = 0.510025 + 8.7525e-4 * (at - 298.15) + 4.276e-6 * (at - 298.15).powi(2);
    let root = strength.sqrt();
    let mut total =
        -2.0 * LN_10 * a * (strength - 2.0 * root + 2.0 * root.ln_1p() - 0.15 * strength * strength) * kilograms;
    for amount in amounts {
        let moles = amount.moles.get();
        let Ok(state) = amount.substance.state_at(kelvin(at)) else { return f64::INFINITY };
        let mixing = match amount.substance.phase() {
            Phase::Gas => (bar * moles / all_gas).ln(),
            Phase::Aqueous => (moles / kilograms).ln() - 1.0,
            Phase::Solid | Phase::Liquid => 0.0,
        };
        total += moles * (1000.0 * state.g / (GAS_CONSTANT * at) + mixing);
    }
    total
}

/// The charge, for the message of a test that fails.
fn described(charge: &[Amount]) -> String {
    let word = |part: &Amount| format!("{}:{}={:e}", part.substance.key(), part.substance.phase(), part.moles.get());
    charge.iter().map(word).collect::<Vec<_>>().join(" ")
}

/// The equilibrium, or `None` if the vat is dry.
fn checked(charge: &[Amount], at: f64, bar: f64) -> Result<Option<Equilibrium>, TestCaseError> {
    let case = format!("{at} K, {bar} bar: {}", described(charge));
    let solve = || Vat::new(HOT.substances().unwrap(), charge)?.solve(kelvin(at), Bar::new(bar).unwrap());
    let found = match solve() {
        Ok(found) => found,
        Err(SolveError::Vat(VatError::BoilsDry { .. } | VatError::WaterTakenUp)) => return Ok(None),
        Err(error) => return Err(TestCaseError::fail(format!("{error}: {case}"))),
    };
    for (before, after) in elements_of(charge).iter().zip(elements_of(&found.amounts)) {
        prop_assert!((before.moles - after.moles).abs() <= 1e-9 * before.moles, "{}", case);
    }
    let net_charge = |amounts| sum_over(amounts, Phase::Aqueous, |charge| charge);
    let all_charges = sum_over(&found.amounts, Phase::Aqueous, f64::abs) + sum_over(charge, Phase::Aqueous, f64::abs);
    let drift = net_charge(&found.amounts) - net_charge(charge);
    let all_moles: f64 = charge.iter().map(|amount| amount.moles.get()).sum();
    prop_assert!(drift.abs() <= 1e-9 * all_charges + 1e-15 * all_moles, "{:e} of {:e}: {}", drift, all_charges, case);
    let after = gibbs(&found.amounts, at, bar);
    prop_assert!(after <= gibbs(charge, at, bar) + 1e-9 * after.abs(), "{}", case);
    Ok(Some(found))
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn any_vat_settles_or_runs_dry(charge in any_charge(), at in 298.15..370.0, bar in select(vec![0.1, 1.0, 1.0, 50.0])) {
        checked(&charge, at, bar)?;
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn any_liquor_goes_on_to_another_vat_or_dries(charge in any_charge(), added in any_additions(), at in 298.15..370.0) {
        let Some(first) = checked(&charge, at, 1.0)? else { return Ok(()) };
        prop_assert_eq!(&checked(&charge, at, 1.0)?, &Some(first.clone()));

        let mut liquor = first.amounts;
        liquor.retain(|amount| is_part_of_liquor(&amount.substance));
        let alone = checked(&liquor, at, 1.0)?.and_then(|found| found.solution);
        let water = first.solution.unwrap().water_kilograms;
        prop_assert!(alone.is_some_and(|solution| (solution.water_kilograms / water - 1.0).abs() < 1e-6), "{:?}: {}", alone, described(&liquor));
        checked(&together(liquor.clone(), added), at, 1.0)?;

        let dried = System::new(HOT.substances().unwrap(), &liquor).unwrap().solve(kelvin(400.0), Bar::STANDARD);
        prop_assert!(dried.is_ok() || is_potash_lye(&liquor), "{:?}: {}", dried, described(&liquor));
    }
}

/// The starter has no dry potassium hydroxide, so such a liquor cannot be boiled down.
fn is_potash_lye(liquor: &[Amount]) -> bool {
    let elements = elements_of(liquor);
    let total =
        |symbol| elements.iter().find(|total| total.element.symbol() == symbol).map_or(0.0, |total| total.moles);
    total("K") > (1.0 + 1e-11) * (total("Cl") + 2.0 * total("S") + 2.0 * total("C"))
}

/// The inverse of `described`.
fn charge_described_as(text: &str) -> Vec<Amount> {
    let mut charge = Vec::new();
    for part in text.split_whitespace() {
        let [key, phase, moles] = part.split([':', '=']).collect::<Vec<_>>()[..] else { panic!("{part}") };
        let record = HOT.phases(key).unwrap().iter().find(|record| record.phase().to_string() == phase).unwrap();
        charge.push(Amount::new(record, Moles(moles.parse().unwrap())));
    }
    charge
}

#[test]
fn a_liquor_of_ions_with_three_charges_settles() {
    let liquor = "water:Liquid=6218.141517713608 hydrogen_ion:Aqueous=0.156321256703578 chloride_ion:Aqueous=3
        aluminium_ion:Aqueous=0.947892914432141";
    assert!(checked(&charge_described_as(liquor), 328.8331840526229, 50.0).unwrap().is_some());
}

#[test]
fn iron_that_rusts_to_the_last_atom_does_not_hide_that_lime_takes_the_water() {
    let charge = "iron:Solid=3 lime:Solid=2 water:Liquid=0.3877360505682871 oxygen:Gas=2
        hydrogen_ion:Aqueous=4.854991191306264e-15 hydroxide_ion:Aqueous=1.024912567906173e-4
        potassium_ion:Aqueous=1.6976944134201723e-2 calcium_ion:Aqueous=4.177596516151318e-5
        chloride_ion:Aqueous=1.6976944134201723e-2 hydroxocalcium_ion:Aqueous=1.8939326462735937e-5";
    assert!(checked(&charge_described_as(charge), 303.6400385030647, 0.1).unwrap().is_none());
}
