//! A game's solvers give the numbers of the command line.

use serde_json::Value;
use voxel_workshop::{Bar, ChargeError, Kelvin, KelvinPerSecond, Kilojoules, Outcome, Phase, Seconds, Vessel};

use super::{exported_tables, vessel_of};
use crate::folder::{DONE, Folder};
use crate::pin::is_near;

fn kelvin(value: f64) -> Kelvin {
    Kelvin::new(value).unwrap()
}

#[track_caller]
fn assert_as_the_command(outcome: &Outcome, folder: &Folder, line: &str) {
    let printed: Value = serde_json::from_str(&folder.run(&format!("{line} --format json"), DONE).stdout).unwrap();
    let amounts = printed["amounts"].as_array().unwrap();
    assert_eq!(outcome.amounts.len(), amounts.len());
    for (ours, theirs) in outcome.amounts.iter().zip(amounts) {
        assert_eq!(theirs["substance"], ours.substance.key());
        assert_as_printed(Some(ours.moles.get()), &theirs["moles"]);
    }
    assert_as_printed(Some(outcome.temperature.get()), &printed["temperature_k"]);
    assert_as_printed(outcome.heat.map(Kilojoules::get), &printed["heat_kj"]);
    assert_as_printed(outcome.ph, &printed["ph"]);
}

/// Rust does not promise the same last digits of `exp` and `ln` in two programs.
#[track_caller]
fn assert_as_printed(figure: Option<f64>, printed: &Value) {
    match figure {
        Some(figure) => assert!(is_near(printed.as_f64().unwrap(), figure), "{figure} is not {printed}"),
        None => assert_eq!(*printed, Value::Null),
    }
}

#[test]
fn each_solver_agrees_with_its_command() {
    let folder = Folder::starter();
    let tables = exported_tables(&folder);
    let solver = tables.solver();
    let minute = Seconds::new(60.0).unwrap();

    let kiln = vessel_of(&tables, &[("calcite", Phase::Solid, 10.0)]);
    let run = solver.run(&kiln, kelvin(1200.0), minute).unwrap();
    assert_as_the_command(&run, &folder, "run --add calcite=10 --at 1200 --seconds 60");
    let ramp = solver.ramp(&kiln, kelvin(1300.0), KelvinPerSecond::new(20.0).unwrap(), minute).unwrap();
    assert_as_the_command(&ramp, &folder, "run --add calcite=10 --at 1300 --seconds 60 --from 298.15 --ramp 20");
    let pressed = solver.at_pressure(Bar::new(5.0).unwrap()).starting_at(kelvin(600.0));
    let held = pressed.equilibrium(&kiln, kelvin(1200.0)).unwrap();
    assert_as_the_command(&held, &folder, "equilibrium --add calcite=10@600 --at 1200 --pressure 5");
    let heated = solver.adiabatic(&kiln, Kilojoules::new(1500.0).unwrap()).unwrap();
    assert_as_the_command(&heated, &folder, "equilibrium --add calcite=10 --adiabatic --heat-in 1500");

    let tub = vessel_of(&tables, &[("calcite", Phase::Solid, 1.0), ("water", Phase::Liquid, 55.5)]);
    let liquor = solver.vat(&tub, Kelvin::STANDARD).unwrap();
    assert!(liquor.ph.is_some() && liquor.ionic_strength.is_some());
    assert_as_the_command(&liquor, &folder, "equilibrium --vat --add calcite=1 --add water:liquid=55.5 --at 298.15");
}

#[test]
fn a_vessel_that_was_charged_before_a_reload_is_solved_with_the_new_data_or_refused() {
    let folder = Folder::format_1();
    let kiln = vessel_of(&exported_tables(&folder), &[("calcite", Phase::Solid, 1.0)]);
    folder.run("set substance calcite name Chalk", DONE);
    let outcome = exported_tables(&folder).solver().equilibrium(&kiln, kelvin(400.0)).unwrap();
    assert_eq!(outcome.amounts[0].substance.name(), "Chalk");

    let without_calcite = Folder::empty();
    without_calcite.run("new catalogs --empty", DONE);
    let refusal = exported_tables(&without_calcite).solver().equilibrium(&kiln, kelvin(400.0)).unwrap_err();
    assert_eq!(refusal.to_string(), "there is no Solid record of a substance with id 35");
}

#[test]
fn products_that_do_not_fit_leave_the_vessel_as_it_was() {
    let tables = exported_tables(&Folder::format_1());
    let charged = vessel_of(&tables, &[("calcite", Phase::Solid, 1.0)]);
    let mut small = Vessel::new(1);
    small.add(charged.contents().cloned()).unwrap();
    let before = small.clone();
    let burnt = tables.solver().equilibrium(&small, kelvin(1400.0)).unwrap();
    assert!(matches!(small.replace(burnt.amounts), Err(ChargeError::Full { .. })));
    assert_eq!(small, before);
}

#[test]
fn a_firing_in_steps_goes_on_from_where_it_was_even_while_the_vessel_is_empty() {
    let tables = exported_tables(&Folder::format_1());
    let step = |vessel: &Vessel, from: Kelvin| {
        let solver = tables.solver().starting_at(from);
        solver.ramp(vessel, kelvin(900.0), KelvinPerSecond::new(10.0).unwrap(), Seconds::new(10.0).unwrap()).unwrap()
    };
    let empty = step(&Vessel::new(1), kelvin(300.0));
    assert_eq!(empty.amounts, []);
    assert_eq!(empty.heat, Some(Kilojoules::ZERO));
    let charged = step(&vessel_of(&tables, &[("calcite", Phase::Solid, 1.0)]), empty.temperature);
    assert_eq!(charged.temperature, kelvin(500.0));
}
