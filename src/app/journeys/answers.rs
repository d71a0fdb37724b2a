//! The Assay Lab and the Chemistry Lab lead with the answer, and say it truly and in words.

use super::driver::Designer;
use crate::core::matter::grade_field::WorldPosition;

fn in_the_lab(name: &str) -> Designer {
    let mut designer = Designer::start();
    designer.clicks(name);
    designer
}

#[test]
fn a_grade_is_not_passed_off_as_a_share() {
    let mut designer = in_the_lab("Assay Lab");
    designer.enters("Grade", "0.20").sees("Ore by moles: 7.9 %").sees("Ore by mass: 24.0 %").sees("Copper: 3.05 kg");
    designer.sees_no("Grade, by moles").sees("Primary ore").reads_plainly();
}

#[test]
fn a_block_with_no_ore_asks_for_no_grade_and_is_never_rich() {
    let mut designer = in_the_lab("Assay Lab");
    designer.enters("Grade", "0.9").sees("rich ore").enters("Search blocks", "water").sees("holds no ore");
    designer.sees_no("rich ore").sees_no("Grade").sees_no("Sample id").sees("Total mass: 9.91 kg");
    designer.clicks("Deposit").sees("Water holds no ore").sees_no("reads as");
}

#[test]
fn gold_quartz_is_said_to_read_as_lean_once_it_is_carried() {
    let mut designer = in_the_lab("Assay Lab");
    designer.sees_no("mined and carried").enters("Search blocks", "gold").enters("Grade", "0.9");
    designer.sees("The block reads as rich ore, but once it is mined and carried it reads as lean");
}

#[test]
fn a_grade_from_the_map_has_the_decimals_that_the_map_shows() {
    let mut designer = in_the_lab("Assay Lab");
    designer.clicks("Deposit").sees("% of the view").clicks("Deposit heat map").sees("at X 0, Y -40, Z 0");
    let grade = designer.shown().grade_field().unwrap().grade_at(WorldPosition::new(0.0, -40.0, 0.0).unwrap()).get();
    designer.sees(&format!("Grade here: {grade:.3}")).clicks("Charge");
    let in_the_input: f64 = designer.text_in("Grade").parse().unwrap();
    assert_eq!(in_the_input, (grade * 1000.0).round() / 1000.0);
}

#[test]
fn substances_are_compared_and_found_lacking_by_name() {
    let mut designer = in_the_lab("Chemistry Lab");
    designer.enters("Temperature", "900").sees("because Malachite (solid) has data from 298.15 to 780 K.");
    designer.picks("Compare with", "carbon_monoxide").sees("Remove Carbon monoxide").sees("each in its stable phase");
    designer.saves_outside("substances.ron", "\"Carbon monoxide\"", "\"Whitedamp\"").clicks("Remove Whitedamp");
    designer.sees_no("each in its stable phase");
}

#[test]
fn a_reaction_and_the_diagram_lead_with_a_verdict() {
    let mut designer = in_the_lab("Chemistry Lab");
    designer.clicks("Reactions").enters("Search reactions", "lime").sees("It is favourable above 1156 K");
    designer.sees("At 600 K it is not favourable, and it takes in heat.");
    designer.enters("Temperature", "1190").sees("At 1190 K it is favourable, and it takes in heat.");
    designer.clicks("Ellingham").sees("Charcoal can reduce").reads_plainly();
}

#[test]
fn what_is_wrong_with_an_equation_is_said_in_a_sentence() {
    let mut designer = in_the_lab("Chemistry Lab");
    designer
        .clicks("Balance")
        .types("Equation to balance", "Cu + Qq -> Cu")
        .sees("Qq is not a formula: Qq is not an element.");
    designer.types("Equation to balance", "Cu-2O -> Cu").sees("The charge of Cu-2O is unclear");
    designer.types("Equation to balance", "CaCO3 -> CaO + CO2").types("Reaction name", "Lime burning");
    designer.sees("Calcite (solid)").reads_plainly();
}
