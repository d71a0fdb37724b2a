//! A vat against a dry equilibrium.

use voxel_workshop::internals::vat;
use voxel_workshop::{Amount, Kelvin, Moles, SampleId, SubstanceTable, load};

use crate::cantera::time_of_an_equilibrium;
use crate::timing::{median, median_time, print_ratio};

/// What is charged beside water and a gangue: leaching, cementation and lye.
const RECIPES: [[&str; 2]; 6] = [
    ["malachite", "sulfuric_acid"],
    ["cuprite", "sulfuric_acid"],
    ["zincite", "sulfuric_acid"],
    ["copper_sulfate", "iron"],
    ["gibbsite", "sodium_hydroxide"],
    ["potassium_carbonate", "lime"],
];
const GANGUES: [&str; 3] = ["quartz", "calcite", "hematite"];
const CHARGES: usize = 300;
const RUNS: usize = 9;
const WATER_MOLES: f64 = 55.5;
/// Each charge has this many random numbers to itself.
const DRAWS_PER_CHARGE: usize = 3;

pub fn run() {
    let catalogs = load("catalogs").unwrap();
    let table = catalogs.substances().unwrap();
    let temperature = Kelvin::new(300.0).unwrap();
    let mut times = Vec::new();
    for number in 0..CHARGES {
        let charge = vat_charge(table, number);
        times.push(median_time(RUNS, || vat(table, &charge, temperature).unwrap()));
    }
    print_ratio("one vat / one dry equilibrium", median(times), time_of_an_equilibrium(table), 30.0);
}

/// Its amounts are random, but the same in every run.
fn vat_charge(table: &SubstanceTable, number: usize) -> Vec<Amount> {
    let amount = |key, moles| Amount::new(&table.phases_by_key(key)[0], Moles::new(moles).unwrap());
    let [feed, reagent] = RECIPES[number % RECIPES.len()];
    let gangue = GANGUES[number / RECIPES.len() % GANGUES.len()];
    let mut amounts = vec![amount("water", WATER_MOLES)];
    for (draw, key) in [feed, reagent, gangue].into_iter().enumerate() {
        let sample = SampleId((number * DRAWS_PER_CHARGE + draw) as u64);
        amounts.push(amount(key, 0.26 + 0.25 * sample.scatter()));
    }
    amounts
}
