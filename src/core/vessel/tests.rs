//! The two solvers, against the laws and against closed forms.

use proptest::prelude::*;

use super::analysis::moles_of;
use super::charge::{Amount, Vessel};
use super::elements::elements_of;
use super::equilibrium::System;
use super::error::SolveError;
use super::run::{Run, run};
use super::schedule::{Bar, KelvinPerSecond, Ramp, Schedule, Seconds};
use super::settling::{Equilibrium, Settling};
use crate::core::cancellation::NEVER_CANCELLED;
use crate::core::chemistry::GAS_CONSTANT;
use crate::core::chemistry::substance::{Phase, Substance};
use crate::core::chemistry::units::Moles;
use crate::core::snapshot::Snapshot;
use crate::tests::fixture::{STARTER, assert_near, kelvin, put, record, seeded, starter_with_settings, text_of};

fn first_record(key: &str) -> &'static Substance {
    &STARTER.phases(key).unwrap()[0]
}

fn amount(key: &str, moles: f64) -> Amount {
    Amount::new(first_record(key), Moles::new(moles).unwrap())
}

fn moles(amounts: &[Amount], key: &str) -> f64 {
    moles_of(amounts, first_record(key).id())
}

fn held(at: f64, seconds: f64) -> Schedule {
    Schedule { at: kelvin(at), ramp: None, seconds: Seconds::new(seconds).unwrap(), pressure: Bar::new(1.0).unwrap() }
}

fn solved(charge: &[Amount], at: f64, bar: f64) -> Result<Equilibrium, SolveError> {
    System::new(STARTER.substances().unwrap(), charge)?.solve(kelvin(at), Bar::new(bar).unwrap())
}

fn ran(snapshot: &Snapshot, charge: &[Amount], schedule: Schedule) -> Result<Run, SolveError> {
    let law = snapshot.rate_law().unwrap();
    run(snapshot.substances().unwrap(), snapshot.reactions().unwrap(), law, charge, schedule, NEVER_CANCELLED)
}

fn after_a_long_run(charge: &[Amount], at: f64) -> Vec<Amount> {
    ran(&STARTER, charge, held(at, 1e7)).unwrap().amounts
}

/// The total G in kJ, if everything has data.
fn gibbs(amounts: &[Amount], at: f64, bar: f64) -> Option<f64> {
    let is_gas = |amount: &&Amount| amount.substance.phase() == Phase::Gas;
    let all_gas: f64 = amounts.iter().filter(is_gas).map(|amount| amount.moles.get()).sum();
    let mut total = 0.0;
    for amount in amounts {
        let mut molar = amount.substance.state_at(kelvin(at)).ok()?.g;
        if is_gas(&amount) {
            let partial_pressure = bar * amount.moles.get() / all_gas;
            molar += GAS_CONSTANT * at / 1000.0 * partial_pressure.ln();
        }
        total += amount.moles.get() * molar;
    }
    Some(total)
}

/// The charge, for the message of a test that fails.
fn described(charge: &[Amount]) -> String {
    let parts: Vec<_> = charge.iter().map(|part| format!("{}={}", part.substance.key(), part.moles.get())).collect();
    parts.join(" ")
}

fn any_charge(sizes: impl Strategy<Value = f64>) -> impl Strategy<Value = Vec<Amount>> {
    let mut records = STARTER.substances().unwrap().records().to_vec();
    // A deprecated record cannot form, so a charge of it may well end with more G than it had.
    records.retain(|record| record.phase() != Phase::Aqueous && !record.is_deprecated());
    let fuels = vec![first_record("graphite"), first_record("oxygen"), first_record("carbon_monoxide")];
    let fuels: Vec<_> = fuels.into_iter().cloned().collect();
    let any_record = prop_oneof![4 => prop::sample::select(records), 1 => prop::sample::select(fuels)];
    let any_amount = (any_record, sizes).prop_map(|(record, moles)| Amount::new(&record, Moles::new(moles).unwrap()));
    prop::collection::vec(any_amount, 1..7).prop_map(|amounts| {
        let mut vessel = Vessel::new(usize::MAX);
        vessel.add(amounts).unwrap();
        vessel.contents().cloned().collect()
    })
}

fn charge_of_any_size() -> impl Strategy<Value = Vec<Amount>> {
    let traces_and_heaps = any_charge((-6.0..6.0f64).prop_map(|power| 10f64.powf(power)));
    let exact_ratios = any_charge((1..5).prop_map(f64::from));
    let ordinary = any_charge(0.1..500.0);
    prop_oneof![traces_and_heaps, exact_ratios, ordinary]
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn any_charge_finds_its_equilibrium(
        charge in charge_of_any_size(),
        at in 300.0..2500.0f64,
        bar in prop::sample::select(vec![0.01, 1.0, 50.0]),
    ) {
        let case = format!("{at} K, {bar} bar: {}", described(&charge));
        let energy_before = gibbs(&charge, at, bar);
        match solved(&charge, at, bar) {
            Err(SolveError::NoHome { .. }) => prop_assert!(energy_before.is_none(), "{}", case),
            Err(error) => prop_assert!(false, "{}: {}", error, case),
            Ok(found) => {
                if let Some(before) = energy_before
                    && let Some(after) = gibbs(&found.amounts, at, bar)
                {
                    prop_assert!(after <= before + 1e-9 * before.abs(), "{}", case);
                }
                for (before, after) in elements_of(&charge).iter().zip(elements_of(&found.amounts)) {
                    prop_assert!((before.moles - after.moles).abs() <= 1e-9 * before.moles, "{}", case);
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_run_ends_and_its_gibbs_energy_never_rises(
        charge in any_charge(0.1..500.0),
        at in 400.0..1700.0f64,
        power in 1.0..7.0f64,
    ) {
        let case = format!("{at} K, 1e{power} s: {}", described(&charge));
        let done = match ran(&STARTER, &charge, held(at, 10f64.powf(power))) {
            Ok(done) => done,
            Err(error) => return Err(TestCaseError::fail(format!("{error}: {case}"))),
        };
        let energies: Vec<_> = done.history.iter().filter_map(|moment| gibbs(&moment.amounts, at, 1.0)).collect();
        let never_rises = energies.is_sorted_by(|earlier, later| *later <= earlier + 1e-11 * earlier.abs());
        prop_assert!(never_rises, "{}", case);
    }
}

#[test]
fn an_exact_compound_stands_or_falls_at_its_turning_point() {
    let calcite = [amount("calcite", 2.0)];
    assert_eq!(solved(&calcite, 1150.0, 1.0).unwrap().amounts, calcite);
    let burnt = solved(&calcite, 1160.0, 1.0).unwrap();
    assert_near(moles(&burnt.amounts, "lime"), 2.0, 1e-9);
}

#[test]
fn a_charge_that_no_record_can_hold_is_refused() {
    let boiling_gold = solved(&[amount("gold", 1.0)], 3500.0, 1.0).unwrap_err();
    assert_eq!(boiling_gold.to_string(), "the records that have data at 3500 K cannot hold the charge's gold (Au)");
}

/// Calcines 10 mol of malachite at 600 K by a reaction of this order.
#[track_caller]
fn assert_malachite_left(order: u32, seconds: f64, expected: f64) {
    let term = "\"malachite\", phase: Solid, coefficient: -1";
    let reactions = text_of(&STARTER, "reactions.ron").replace(term, &format!("{term}, order: {order}"));
    let mut sources = starter_with_settings("kinetics: Moles").sources;
    put(&mut sources, "reactions.ron", &reactions);
    let snapshot = Snapshot::new(sources, None);
    let done = ran(&snapshot, &[amount("malachite", 10.0)], held(600.0, seconds)).unwrap();
    assert_near(moles(&done.amounts, "malachite"), expected, 3e-4 * expected);
}

#[test]
fn runs_match_closed_forms_of_each_order() {
    let k = STARTER.reaction("malachite_calcination").unwrap().arrhenius().rate_constant(kelvin(600.0));
    assert_malachite_left(1, 300.0, 10.0 * (-300.0 * k).exp());
    assert_malachite_left(2, 300.0, 1.0 / (0.1 + 300.0 * k));
    assert_malachite_left(0, 500.0, 10.0 - 500.0 * k);
    assert_malachite_left(0, 5000.0, 0.0);
}

#[test]
fn a_run_stops_at_equilibrium() {
    let k = STARTER.reaction("lime_burning").unwrap().state_at(kelvin(1100.0)).unwrap().ln_k.exp();
    let diluted = after_a_long_run(&[amount("calcite", 10.0), amount("nitrogen", 1.0)], 1100.0);
    assert_near(moles(&diluted, "lime"), k / (1.0 - k), 1e-5);
    let alone = after_a_long_run(&[amount("calcite", 10.0)], 1100.0);
    assert_eq!(moles(&alone, "lime"), 0.0);
}

#[test]
fn a_liquid_evaporates_up_to_its_vapour_pressure() {
    let liquid = record("water", Phase::Liquid).state_at(kelvin(350.0)).unwrap();
    let gas = record("water", Phase::Gas).state_at(kelvin(350.0)).unwrap();
    let vapour_pressure = (1000.0 * (liquid.g - gas.g) / (GAS_CONSTANT * 350.0)).exp();
    let wet = after_a_long_run(&[amount("water", 10.0), amount("nitrogen", 1.0)], 350.0);
    assert_near(wet[1].moles.get(), vapour_pressure / (1.0 - vapour_pressure), 1e-9);
}

#[test]
fn a_reaction_pauses_above_its_data_and_a_ramp_gets_it_through() {
    let ore = [amount("malachite", 10.0), amount("graphite", 30.0)];
    let hot = ran(&STARTER, &ore, held(1400.0, 1e4)).unwrap();
    assert_eq!(hot.amounts, ore);
    assert!(hot.pauses[0].is_too_hot);
    assert_eq!(hot.frozen, [first_record("malachite").clone()]);

    let ramp = Ramp { from: kelvin(300.0), rate: KelvinPerSecond::new(0.2).unwrap() };
    let ramped = Schedule { ramp: Some(ramp), ..held(1400.0, 1e4) };
    let done = ran(&STARTER, &ore, ramped).unwrap();
    assert_near(moles(&done.amounts, "copper"), 20.0, 1e-3);
    assert!(done.notes().is_empty());
    assert_eq!(ran(&STARTER, &ore, ramped), Ok(done), "a second run gives the same");
}
