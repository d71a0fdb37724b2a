//! A lab is out of date only if something that it reads has errors.

use super::driver::Designer;

fn breaks<'a>(designer: &'a mut Designer, name: &str) -> &'a mut Designer {
    let written = format!("name: \"{name}\",");
    designer.saves_outside("substances.ron", &written, &format!("{written} colour: 1,"))
}

#[test]
fn an_unused_broken_substance_puts_no_lab_out_of_date() {
    let mut designer = Designer::start();
    breaks(&mut designer, "Methane").sees("1 error");
    designer.clicks("Assay Lab").sees("60.00").sees_no("Out of date");
    designer.saves_outside("blocks.ron", "moles: 120", "moles: 90").sees("45.00");
    designer.clicks("All ores").sees("Cassiterite Ore").sees_no("Out of date");
    designer.clicks("Bulk Matter").sees_no("Out of date");
    designer.clicks("Chemistry Lab").sees_no("Out of date");
    designer.clicks("Reactions").sees("Equilibrium constant: ").sees_no("Out of date");
    designer.clicks("Vessel Lab").clicks("Try “Copper from malachite”").sees("Methane cannot form here");
    designer.sees_no("Out of date");
}

#[test]
fn a_page_keeps_its_last_good_result_while_something_else_is_broken_too() {
    let mut designer = Designer::start();
    breaks(&mut designer, "Methane").sees("1 error");
    designer.saves_outside("blocks.ron", "moles: 120", "moles: 90").clicks("Chemistry Lab");
    breaks(&mut designer, "Malachite").sees("2 errors").sees("Out of date").sees("has 1 error");
    designer.clicks("Assay Lab").sees("Out of date").sees("45.00");
}

#[test]
fn the_banner_names_the_reaction_that_puts_the_vessel_out_of_date() {
    let mut designer = Designer::start();
    designer.clicks("Vessel Lab").clicks("Try “Copper from malachite”");
    designer.saves_outside("reactions.ron", "key: \"lime_burning\",", "key: \"lime_burning\", colour: 1,");
    designer.sees("1 error").sees_no("Out of date");
    designer.saves_outside("reactions.ron", "(a: 200, ea_kj_per_mol: 70)", "(a: 200, ea_kj_per_mol: -70)");
    designer.sees("Out of date").sees("has 1 error").clicks("Copper reduction").sees("Reaction 8");
}

#[test]
fn ores_are_compared_and_equations_balanced_while_another_substance_is_broken() {
    let mut designer = Designer::start();
    breaks(&mut designer, "Methane").sees("1 error").enters("Composition 1 moles", "60");
    designer.clicks("Assay Lab").clicks("All ores").sees("Malachite Ore has changed since the last save");
    designer.clicks("Chemistry Lab").clicks("Balance").types("Equation to balance", "CaCO3 -> CaO + CO2");
    designer.sees("Calcite (solid)").sees_no("Out of date");
}
