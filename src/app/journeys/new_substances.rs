//! A designer who is no chemist gets a new mineral.

use super::driver::Designer;

#[test]
fn a_substance_is_found_in_the_library_and_added_with_one_click() {
    let mut designer = Designer::start();
    designer.asks_for("new substance").types("Search by name or formula", "nickle").sees("Did you mean");
    designer.types("Search by name or formula", "nickel");
    designer.sees("Liquid, 1728 to 6000 K").sees("NASA Glenn species Ni(L)").sees("It gets the key nickel");
    designer.clicks("Add").sees("melts at 1728").sees("No issues");

    designer.asks_for("new substance").types("Search by name or formula", "Ni").sees("The game has it already");
    designer.types("Search by name or formula", "nickel sulf");
    designer.clicks("Millerite, solid, liquid, gas").sees("It gets the key millerite").clicks("Cancel");
    designer.undoes().sees_no("Unsaved");
}

#[test]
fn a_handbook_s_figures_become_a_record_that_is_marked_as_an_estimate() {
    let mut designer = Designer::start();
    designer.asks_for("new substance").clicks("From a handbook");
    designer.types("Formula", "NiSO4.6H2O").types("Name", "Green vitriol");
    designer.types("Enthalpy of formation ΔfH (kJ/mol)", "-2000,5").sees("is not a number");
    designer.types("Enthalpy of formation ΔfH (kJ/mol)", "-2000.5").types("Entropy S (J/mol·K)", "300");
    designer.types("Heat capacity Cp (J/mol·K)", "320").sees("looks like a hydrate");
    designer.types("Formula", "NiSO4*6H2O").types("Valid up to (K)", "400").sees("298.15 to 400 K");
    designer.clicks("Add").sees("Green vitriol").sees("Estimate: Cp is held constant").sees("No issues");
}

#[test]
fn an_equation_offers_a_missing_substance_and_takes_the_phase_that_is_stable() {
    let mut designer = Designer::start();
    designer.asks_for("new substance").enters("Search by name or formula", "water").sees("Unsaved");
    designer
        .clicks("Balance")
        .types("Equation to balance", "Ni + H2O -> NiO + H2")
        .sees("Water (liquid)")
        .sees_no("(solid)");
    designer.types("Equation to balance", "F2 + H2 -> HF").sees("Add HF…");
}
