//! Processes in the Vessel Lab.

use super::driver::Designer;

fn with_blocks_of_malachite(count: &str, grade: &str) -> Designer {
    let mut designer = Designer::start();
    designer.clicks("Assay Lab").enters("Grade", grade).enters("Blocks", count).clicks("Send to Vessel Lab");
    designer
}

#[test]
fn four_malachite_blocks_and_carbon_give_copper_at_a_cost_in_charcoal() {
    let mut designer = with_blocks_of_malachite("4", "0.65");
    designer.sees("The run frees no metal").sees("What is missing for copper:").sees("A reactant: ");
    designer.picks("Add a substance", "graphite").enters("Moles of Graphite", "700");
    designer.sees("The run gives 39.65 kg of copper (100% of what went in).").sees_no("What is missing");
    designer.sees("Graphite for 1 kg of copper: 0.50 kg").sees("8.41 kg goes in with the charge").sees("Time: 4.00 h");
    designer.clicks("Heat up gradually").sees("above the data of Malachite");
    designer.clicks("Heat up gradually from 300 K").sees("Copper: 39.65 kg · 100%").sees_no("Solving");
    designer.enters("Scenario name", "My smelt").sees("What the scenario expects").saves();
    let saved = designer.read("scenarios.ron");
    assert!(
        saved.ends_with("expect: [\n            (substance: \"copper\", at_least_kg: 36),\n        ],\n    ),\n]\n")
    );
}

#[test]
fn sphalerite_gives_its_zinc_once_it_is_roasted_and_vented() {
    let mut designer = Designer::start();
    designer.clicks("Vessel Lab").picks("Add a block", "sphalerite").enters("Temperature", "1200");
    designer.picks("Add a substance", "oxygen").enters("Moles of Oxygen", "400").sees("The run frees no metal");
    designer.clicks("Add a stage").enters("Temperature", "1450");
    designer.picks("Add a substance", "graphite").enters("Moles of Graphite", "250");
    designer.sees("kg of zinc (100% of what went in)").sees("Sulfur to gas: ").sees("Vents ");
    designer.clicks("Gases").sees_no("kg of zinc (100%").sees("Hands on everything");
}

#[test]
fn malachite_is_leached_and_its_copper_is_cemented() {
    let mut designer = with_blocks_of_malachite("1", "0.15");
    designer.clicks("Vat").sees("the vat has no liquid water");
    designer.picks("Add a substance", "water phase=Liquid").enters("Moles of Water", "14000").sees("What is missing");
    designer.picks("Add a substance", "sulfuric").enters("Moles of Sulfuric acid", "45").sees("pH: 1.");
    designer.clicks("Add a stage").clicks("Solids").picks("Add a substance", "key=iron phase=Solid");
    designer.enters("Moles of Iron", "45").sees("The process gives 2.29 kg of copper (100% of what went in)");
    designer
        .sees_no("only indicative")
        .clicks("Previous stage")
        .enters("Moles of Water", "3000")
        .sees("only indicative");
}

#[test]
fn a_sweep_finds_the_least_heat_and_sets_the_stage_to_it() {
    let mut designer = Designer::start();
    designer.clicks("Vessel Lab").picks("Add a substance", "calcite").clicks("Equilibrium").clicks("Sweep");
    designer
        .sees("The least that recovers 90% of the Calcium oxide (lime) is 1156 K.")
        .sees_no("Sweeping")
        .clicks("Use it");
    designer.clicks("Process").sees("1156 K").sees("At equilibrium it makes 5.61 kg of Calcium oxide");
}

#[test]
fn a_result_past_its_data_says_that_it_is_doubtful() {
    let mut designer = Designer::start();
    designer.clicks("Vessel Lab").picks("Add a substance", "cinnabar").clicks("Equilibrium");
    designer.enters("Temperature", "618").sees("What is missing").sees_no("This result is doubtful");
    designer.enters("Temperature", "619").sees("This result is doubtful").sees("only from 298 K to 618 K");
}
