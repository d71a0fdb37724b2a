//! Smelting in the Vessel Lab, and the scenarios that are made from it.

use super::driver::Designer;

#[test]
fn four_malachite_blocks_and_carbon_give_copper() {
    let mut designer = Designer::start();
    designer.clicks("Assay Lab").enters("Grade", "0.65").enters("Blocks", "4").clicks("Send to Vessel Lab");
    designer.sees("Copper by the run: 0%").sees("The run frees no metal");
    designer.sees("This charge could give more").sees("None of the game's reactions makes it");
    designer.picks("Add a substance", "graphite").enters("Moles of Graphite", "700");
    designer.sees("Copper by the run: 100% · 39.65 kg").sees("624.00");
    designer.sees("The run gives 39.65 kg of copper (100% of what went in).").sees_no("could give more");
    designer.clicks("Heat up gradually").sees("above the data of Malachite");
    designer.clicks("Heat up gradually from 300 K").sees("Copper by the run: 100%").sees_no("Solving");
    designer.enters("Scenario name", "My smelt").sees("scenarios.ron:").saves();
    let saved = designer.read("scenarios.ron");
    assert!(
        saved.ends_with("expect: [\n            (substance: \"copper\", at_least_kg: 36),\n        ],\n    ),\n]\n")
    );
}

#[test]
fn an_edit_that_breaks_a_route_raises_the_scenario_s_issue() {
    let mut designer = Designer::start();
    designer.enters("Composition 1 moles", "60").sees("expects at least 35 kg of Copper, and gives 19.826 kg");
    designer.clicks("Show the issues").sees("scenarios.ron, line 14").sees("Baked");
    designer.undoes().sees_no("Running scenarios").sees("No issues");
}
