//! What any process conserves.

use proptest::prelude::*;

use crate::core::cancellation::NEVER_CANCELLED;
use crate::core::chemistry::substance::Phase;
use crate::core::chemistry::units::{Kelvin, Moles};
use crate::core::kinds::scenario::charge_spec::{Addition, ChargeSpec};
use crate::core::kinds::scenario::stage::{Solver, Stage};
use crate::core::kinds::scenario::typed::Process;
use crate::core::lab::process::ProcessResult;
use crate::core::lab::vessel::equilibrium::EquilibriumRequest;
use crate::core::lab::vessel::error::VesselError;
use crate::core::vessel::adiabatic::AdiabaticError;
use crate::core::vessel::charge::Amount;
use crate::core::vessel::elements::elements_of;
use crate::core::vessel::error::SolveError;
use crate::core::vessel::heat::Kilojoules;
use crate::core::vessel::heating::Heating;
use crate::core::vessel::schedule::{Bar, Schedule, Seconds};
use crate::tests::fixture::{STARTER, kelvin, seeded};

/// Anything that can be weighed out at room temperature.
fn any_charge() -> impl Strategy<Value = ChargeSpec> {
    let mut records = STARTER.substances().unwrap().records().to_vec();
    records.retain(|record| record.phase() != Phase::Aqueous && record.valid_range().contains(Kelvin::STANDARD));
    let addition = (prop::sample::select(records), -2.0..3.0f64).prop_map(|(record, power)| {
        Addition::new(record.key(), Some(record.phase()), Moles::new(10f64.powf(power)).unwrap())
    });
    prop::collection::vec(addition, 1..4).prop_map(|substances| ChargeSpec { blocks: Vec::new(), substances })
}

fn held(at: f64) -> Schedule {
    Schedule { at: kelvin(at), ramp: None, seconds: Seconds::new(600.0).unwrap(), pressure: Bar::STANDARD }
}

fn any_stage() -> impl Strategy<Value = Stage> {
    let solver = prop_oneof![40 => Just(Solver::Equilibrium), 1 => Just(Solver::Run)];
    let keep = prop::sample::subsequence(vec![Phase::Solid, Phase::Liquid, Phase::Gas], 1..=3);
    (any_charge(), 300.0..2000.0f64, solver, keep).prop_map(|(charge, at, solver, keep)| Stage {
        keep: keep.into_iter().collect(),
        ..Stage::new(charge, held(at), solver)
    })
}

/// It is within the data of the starter's solutes.
fn any_vat() -> impl Strategy<Value = Stage> {
    (any_stage(), 298.15..323.0f64, 50.0..5000.0f64).prop_map(|(mut stage, at, water)| {
        stage.charge.substances.push(Addition::new("water", Some(Phase::Liquid), Moles::new(water).unwrap()));
        Stage { solver: Solver::Vat, schedule: held(at), ..stage }
    })
}

fn any_process() -> impl Strategy<Value = Process> {
    let stage = || prop_oneof![3 => any_stage(), 1 => any_vat()];
    (stage(), prop::collection::vec(stage(), 1..3)).prop_map(|(first, later)| Process { first, later })
}

/// What leaves the process, with the temperature that it leaves at.
fn outflows(result: &ProcessResult) -> Vec<(Amount, Kelvin)> {
    let mut outflows = Vec::new();
    for stage in &result.earlier {
        let removed = stage.vented.iter().chain(&stage.left_behind);
        outflows.extend(removed.map(|amount| (amount.clone(), stage.temperature())));
    }
    outflows.extend(result.last.amounts().iter().map(|amount| (amount.clone(), result.last.temperature())));
    outflows
}

/// In kJ. `None` if a record is outside its own data.
fn enthalpy(parts: &[(Amount, Kelvin)]) -> Option<f64> {
    parts.iter().map(|(amount, at)| Some(amount.moles.get() * amount.substance.state_at(*at).ok()?.h)).sum()
}

fn check_laws(result: &ProcessResult) -> Result<(), TestCaseError> {
    let outflows = outflows(result);
    let out: Vec<_> = outflows.iter().map(|(amount, _)| amount.clone()).collect();
    let elements_in = result.added_elements();
    let elements_out = elements_of(&out);
    prop_assert_eq!(elements_in.len(), elements_out.len());
    for (before, after) in elements_in.iter().zip(elements_out) {
        prop_assert!((before.moles - after.moles).abs() <= 3e-9 * before.moles, "{}", before.element);
    }

    let all_moles: f64 = out.iter().map(|amount| amount.moles.get()).sum();
    let charge: f64 = out.iter().map(|amount| amount.moles.get() * f64::from(amount.substance.charge())).sum();
    prop_assert!(charge.abs() <= 1e-9 * all_moles);

    let inflows: Vec<_> = result.added().into_iter().map(|amount| (amount, Kelvin::STANDARD)).collect();
    let heat: Option<f64> = result.stages().map(|stage| Some(stage.duty().as_ref().ok()?.get())).sum();
    let (Some(before), Some(heat), Some(after)) = (enthalpy(&inflows), heat, enthalpy(&outflows)) else {
        return Err(TestCaseError::reject("its heat is not known"));
    };
    prop_assert!((before + heat - after).abs() <= 1e-7 * all_moles, "{before} + {heat} is not {after}");
    Ok(())
}

/// The solvers must never fail. But there may be no data, or no water for a vat, or a liquor in a run.
fn check_refusal(reason: &VesselError) -> Result<(), TestCaseError> {
    let is_fair = match reason {
        VesselError::Solve(error) | VesselError::Adiabatic(AdiabaticError::Solve(error)) => {
            error.is_of_the_temperature() || matches!(error, SolveError::SoluteInARun { .. })
        }
        VesselError::Adiabatic(error) => matches!(error, AdiabaticError::PastTheData { .. }),
        _ => false,
    };
    prop_assert!(is_fair, "{}", reason);
    // A refusal proves nothing, so another case is drawn in its place.
    Err(TestCaseError::reject("it has no result"))
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn atoms_charge_and_enthalpy_are_conserved_across_stages(process in any_process()) {
        match process.answer(&STARTER, NEVER_CANCELLED) {
            Ok(result) => check_laws(&result)?,
            Err(error) => check_refusal(&error.reason)?,
        }
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn an_adiabatic_charge_ends_with_the_enthalpy_that_went_in(charge in any_charge(), per_mole in 0.0..60.0f64) {
        let all_moles: f64 = charge.substances.iter().map(|addition| addition.moles.get()).sum();
        let heat_in = per_mole * all_moles;
        let heating = Heating::Adiabatic { heat_in: Kilojoules::new(heat_in).unwrap() };
        let request = EquilibriumRequest { heating, ..EquilibriumRequest::held_at(charge, Kelvin::STANDARD) };
        let found = match request.answer(&STARTER) {
            Ok(found) => found,
            Err(reason) => return check_refusal(&reason),
        };
        let at = |amounts: &[Amount], at: Kelvin| amounts.iter().map(|one| (one.clone(), at)).collect::<Vec<_>>();
        let before = enthalpy(&at(&found.charge, Kelvin::STANDARD)).unwrap();
        // One record may hold a latent heat between two of its ranges, so both sides of the temperature are taken.
        let after = |offset: f64| enthalpy(&at(&found.amounts, kelvin(found.temperature.get() + offset)));
        if let (Some(colder), Some(hotter)) = (after(-0.002), after(0.002)) {
            let slack = 1e-4 * all_moles;
            let allowed = colder.min(hotter) - slack..=colder.max(hotter) + slack;
            prop_assert!(allowed.contains(&(before + heat_in)), "{before} + {heat_in} is not in {allowed:?}");
        }
    }
}
