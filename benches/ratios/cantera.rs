//! The comparisons with Cantera. They run if `PYTHON`, or `python3`, has the `cantera` package.

use std::ffi::OsString;
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use serde::Serialize;
use voxel_workshop::internals::{ExportFormat, adiabatic_temperature, equilibrium, export};
use voxel_workshop::{Amount, Kelvin, Moles, Phase, SampleId, Snapshot, SubstanceTable, load};

use crate::timing::{median, median_time, print_ratio};
use crate::workload::{Health, Layout, Workload, WorkloadKind};

/// Smelted with charcoal.
const SMELTED_ORES: [&str; 6] = ["malachite", "cuprite", "cassiterite", "hematite", "magnetite", "zincite"];
/// Sulfides, which are roasted in air.
const ROASTED_ORES: [&str; 3] = ["galena", "sphalerite", "chalcopyrite"];
const GANGUES: [&str; 2] = ["quartz", "calcite"];
const FUEL_GASES: [&str; 2] = ["carbon_monoxide", "hydrogen"];
const OXYGEN_PER_FUEL: f64 = 0.5;
const NITROGEN_PER_OXYGEN: f64 = 3.76;
const ROOM_KELVIN: f64 = 298.15;
const CHARGES: usize = 300;
const RUNS: usize = 9;

/// Each charge has this many random numbers to itself: the first for its amounts, and the last for its temperature.
const DRAWS_PER_CHARGE: usize = 8;

struct FurnaceCharge {
    amounts: Vec<Amount>,
    temperature: Kelvin,
}

/// A charge as `scripts/time_cantera.py` reads it.
#[derive(Serialize)]
struct ScriptCharge<'a> {
    kelvin: f64,
    amounts: Vec<ScriptAmount<'a>>,
}

#[derive(Serialize)]
struct ScriptAmount<'a> {
    key: &'a str,
    moles: f64,
}

pub fn run() {
    let catalogs = load("catalogs").unwrap();
    let table = catalogs.substances().unwrap();
    let ours = time_of_an_equilibrium(table);
    if !has_cantera() {
        println!("  Cantera is not installed. One equilibrium takes {:.1} µs.", ours.as_secs_f64() * 1e6);
        return;
    }
    let theirs = time_cantera("equilibrate", &[species_file(&catalogs), charges_file(&furnace_charges(table))]);
    print_ratio("one equilibrium / Cantera's gibbs solver", ours, theirs, 1.0);
    compare_flames(&catalogs);
    compare_loading();
}

/// The median over the furnace charges.
pub fn time_of_an_equilibrium(table: &SubstanceTable) -> Duration {
    let mut times = Vec::new();
    for charge in furnace_charges(table) {
        times.push(median_time(RUNS, || equilibrium(table, &charge.amounts, charge.temperature).unwrap()));
    }
    median(times)
}

fn compare_flames(catalogs: &Snapshot) {
    let table = catalogs.substances().unwrap();
    let charges: Vec<_> = (0..CHARGES).map(|number| flame_charge(table, number)).collect();
    let mut times = Vec::new();
    for charge in &charges {
        times.push(median_time(RUNS, || adiabatic_temperature(table, &charge.amounts).unwrap()));
    }
    let theirs = time_cantera("adiabatic", &[species_file(catalogs), charges_file(&charges)]);
    print_ratio("one adiabatic temperature / Cantera's HP equilibrium", median(times), theirs, 1.0);
}

fn compare_loading() {
    let workload = Workload::new(40_000, Layout::FourFiles, Health::Clean);
    for file in &workload.files {
        if file.kind != WorkloadKind::Substance {
            fs::remove_file(&file.path).unwrap();
        }
    }
    let ours = median_time(RUNS, || {
        let mut check = Command::new(env!("CARGO_BIN_EXE_voxel-workshop"));
        check.arg("check").arg(workload.path());
        assert!(check.output().unwrap().status.success());
    });
    let theirs = time_cantera("load", &[species_file(&workload.load())]);
    print_ratio("`check` as a process / Cantera loading 10,000 species", ours, theirs, 0.1);
}

/// A number from 0 to 1 that is random, but the same in every run.
fn random_fraction(charge_number: usize, draw: usize) -> f64 {
    let sample = SampleId((charge_number * DRAWS_PER_CHARGE + draw) as u64);
    (sample.scatter() + 1.0) / 2.0
}

/// A mole of a fuel gas at room temperature, in from 0.8 to 2 times the air that it needs.
fn flame_charge(table: &SubstanceTable, number: usize) -> FurnaceCharge {
    let gas = |key, moles| {
        let record = table.phases_by_key(key).iter().find(|record| record.phase() == Phase::Gas).unwrap();
        Amount::new(record, Moles::new(moles).unwrap())
    };
    let oxygen = OXYGEN_PER_FUEL * (0.8 + 1.2 * random_fraction(number, 0));
    let fuel = FUEL_GASES[number % FUEL_GASES.len()];
    let amounts = vec![gas(fuel, 1.0), gas("oxygen", oxygen), gas("nitrogen", NITROGEN_PER_OXYGEN * oxygen)];
    FurnaceCharge { amounts, temperature: Kelvin::new(ROOM_KELVIN).unwrap() }
}

fn furnace_charges(table: &SubstanceTable) -> Vec<FurnaceCharge> {
    (0..CHARGES).map(|number| furnace_charge(table, number)).collect()
}

/// An ore, a gangue, a reagent and nitrogen.
fn furnace_charge(table: &SubstanceTable, number: usize) -> FurnaceCharge {
    let ores = [SMELTED_ORES.as_slice(), ROASTED_ORES.as_slice()].concat();
    let ore = ores[number % ores.len()];
    let gangue = GANGUES[number / ores.len() % GANGUES.len()];
    let reagent = if ROASTED_ORES.contains(&ore) { "oxygen" } else { "graphite" };

    let mut amounts = Vec::new();
    for (draw, key) in [ore, gangue, reagent, "nitrogen"].into_iter().enumerate() {
        let moles = Moles::new(1.0 + 300.0 * random_fraction(number, draw)).unwrap();
        amounts.push(Amount::new(&table.phases_by_key(key)[0], moles));
    }
    let temperature = Kelvin::new(700.0 + 800.0 * random_fraction(number, DRAWS_PER_CHARGE - 1)).unwrap();
    FurnaceCharge { amounts, temperature }
}

fn species_file(snapshot: &Snapshot) -> Vec<u8> {
    export(snapshot, ExportFormat::Cantera).unwrap().concat()
}

fn charges_file(charges: &[FurnaceCharge]) -> Vec<u8> {
    let mut listed = Vec::new();
    for charge in charges {
        let mut amounts = Vec::new();
        for amount in &charge.amounts {
            amounts.push(ScriptAmount { key: amount.substance.key(), moles: amount.moles.get() });
        }
        listed.push(ScriptCharge { kelvin: charge.temperature.get(), amounts });
    }
    serde_json::to_vec(&listed).unwrap()
}

fn python() -> Command {
    Command::new(env::var_os("PYTHON").unwrap_or_else(|| OsString::from("python3")))
}

fn has_cantera() -> bool {
    python().args(["-c", "import cantera"]).output().is_ok_and(|output| output.status.success())
}

/// The time that the script prints for a task, given files with these contents.
fn time_cantera(task: &str, files: &[Vec<u8>]) -> Duration {
    let scratch = tempfile::tempdir().unwrap();
    let mut script = python();
    script.args(["scripts/time_cantera.py", task]);
    for (index, content) in files.iter().enumerate() {
        let path = scratch.path().join(format!("{index}.yaml"));
        fs::write(&path, content).unwrap();
        script.arg(path);
    }
    let output = script.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

    // Cantera's own messages may come before the time.
    let printed = String::from_utf8_lossy(&output.stdout);
    let seconds = printed.lines().last().unwrap().parse().unwrap();
    Duration::from_secs_f64(seconds)
}
