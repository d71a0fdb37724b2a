//! NIST WebBook tables, alone and on their page.

use super::{account_of, assert_refused, in_phase, passed_over_in, state_of};
use crate::core::chemistry::substance::Phase;
use crate::core::exchange::data::account::DataNote;
use crate::core::exchange::data::options::{DataOptions, EnergyUnit};
use crate::core::exchange::error::ImportError;
use crate::core::exchange::tests::samples::QUARTZ;
use crate::core::exchange::tests::{plan_data, under_key_x};
use crate::tests::fixture::assert_near;

fn as_quartz() -> DataOptions {
    DataOptions { formula: Some("SiO2".into()), phase: Some(Phase::Solid), ..under_key_x() }
}

fn entropy_at_1000_k(text: &str, options: &DataOptions) -> f64 {
    state_of("x", 1000.0, text, options).s
}

fn heat_capacity(text: &str, options: &DataOptions) -> f64 {
    state_of("x", 500.0, text, options).cp
}

/// A made-up table whose Cp is `cp` at every temperature.
fn table(range: &str, cp: u32) -> String {
    format!("Temperature (K)\t{range}\nA\t{cp}\nB\t0\nC\t0\nD\t0\nE\t0\nF\t0\nG\t50\nH\t0\n")
}

fn legend(unit: &str) -> String {
    format!("Cp = heat capacity ({unit}/mol*K)\nH° = standard enthalpy (k{unit}/mol)\nt = temperature (K) / 1000.\n")
}

/// A table below its heading, the page's links and its legend.
fn section(phase: &str, unit: &str, cp: u32) -> String {
    let links = "Go To: Top, Liquid Phase Heat Capacity (Shomate Equation), Notes";
    format!("{phase} Phase Heat Capacity (Shomate Equation)\n{links}\n{}{}", legend(unit), table("300. - 900.", cp))
}

#[test]
fn a_webbook_table_reads_however_it_was_pasted() {
    let with_spaces = QUARTZ.replace('\t', "  ");
    let one_cell_to_a_line = QUARTZ.replace('\t', "\n");
    let typeset = QUARTZ.replace('-', "−").replace("0.025601", "2.5601×10⁻²");
    for text in [with_spaces, one_cell_to_a_line, typeset] {
        assert_near(entropy_at_1000_k(&text, &as_quartz()), 116.018, 0.01);
    }
}

#[test]
fn calories_are_converted() {
    let options = DataOptions { energy_unit: Some(EnergyUnit::Calories), ..as_quartz() };
    assert_near(entropy_at_1000_k(QUARTZ, &options), 116.018 * 4.184, 0.05);
}

#[test]
fn a_bad_webbook_table_is_refused() {
    assert_refused(&QUARTZ[..120], &as_quartz(), "cut short");
    assert_refused(&QUARTZ.replacen("847.", "900.", 1), &as_quartz(), "overlap");
    assert!(matches!(plan_data("Dear team,", &as_quartz()), Err(ImportError::Unrecognised)));
}

#[test]
fn a_table_in_markdown_reads_like_a_plain_one() {
    let rows: Vec<_> = QUARTZ.lines().map(|line| format!("| **{} |\n", line.replacen('\t', "** | ", 1))).collect();
    let page = format!("## Solid phase\n\n{}|:--|--:|--:|\n{}", rows[0], rows[1..].concat()).replace('\t', " | ");
    let options = DataOptions { phase: None, ..as_quartz() };
    assert_near(entropy_at_1000_k(&page, &options), 116.018, 0.01);
    assert!(plan_data(&page, &options).unwrap().records[0].data.source.ends_with("(Chase, 1998)"));
}

#[test]
fn the_table_of_the_phase_that_is_asked_for_is_taken() {
    let page = section("Gas", "J", 21) + &section("Solid", "J", 25);
    assert_eq!(heat_capacity(&page, &as_quartz()), 25.0);
    assert_eq!(passed_over_in(&page, &as_quartz()), ["the Gas table at line 6"]);
    assert_eq!(heat_capacity(&page, &in_phase(Phase::Gas, as_quartz())), 21.0);
    assert_refused(&page, &in_phase(Phase::Liquid, as_quartz()), "only for Solid and Gas");
    assert_refused(&section("Gas", "J", 21), &as_quartz(), "only for Gas");
}

#[test]
fn a_whole_page_gives_its_name_its_formula_and_every_phase() {
    let vaporisation = "Enthalpy of vaporization\nTemperature (K)\t298. to 469.\nA (kJ/mol)\t50\n";
    let page = format!("nickel\nFormula: Ni\n{}{}{vaporisation}", section("Gas", "J", 21), section("Solid", "J", 25));
    assert_eq!(account_of(&page, &DataOptions::default()), ["nickel Solid", "nickel Gas"]);
    assert_eq!(passed_over_in(&page, &DataOptions::default()).len(), 1);
    assert_refused(&format!("{page}tin\nFormula: Sn\n"), &DataOptions::default(), "`Ni` and `Sn`");
}

#[test]
fn of_two_tables_without_headings_neither_is_guessed() {
    let page = table("300. - 400.", 25) + &table("400. - 900.", 39);
    assert_refused(&page, &as_quartz(), "2: 400 to 900 K");
    let second = DataOptions { columns: vec![2], ..as_quartz() };
    assert_eq!(heat_capacity(&page, &second), 39.0);
    assert_eq!(passed_over_in(&page, &second), ["column 1: 300 to 400 K"]);
}

#[test]
fn each_table_has_the_unit_of_its_own_legend() {
    let page = section("Gas", "cal", 5) + &section("Solid", "J", 25);
    assert_eq!(heat_capacity(&page, &as_quartz()), 25.0);
    assert_eq!(heat_capacity(&page, &in_phase(Phase::Gas, as_quartz())), 20.92);
    let legend_below = table("300. - 900.", 5) + &legend("cal");
    assert_eq!(heat_capacity(&legend_below, &as_quartz()), 20.92);
    let as_calories = DataOptions { energy_unit: Some(EnergyUnit::Calories), ..as_quartz() };
    assert_refused(&page, &as_calories, "in joules");
}

#[test]
fn a_remark_in_calories_converts_nothing() {
    let remark = "H = -217.7 kcal/mol in older books\n";
    assert_eq!(heat_capacity(&(section("Solid", "J", 25) + remark), &as_quartz()), 25.0);

    let without_legend = table("300. - 900.", 25) + remark;
    assert_refused(&without_legend, &as_quartz(), "line 10 speaks of calories");
    let as_joules = DataOptions { energy_unit: Some(EnergyUnit::Joules), ..as_quartz() };
    assert_eq!(heat_capacity(&without_legend, &as_joules), 25.0);
}

#[test]
fn a_table_that_names_no_unit_is_said_to_be_read_in_joules() {
    assert_eq!(plan_data(QUARTZ, &as_quartz()).unwrap().account.notes, [DataNote::JoulesAssumed]);
    assert_eq!(plan_data(&section("Solid", "J", 25), &as_quartz()).unwrap().account.notes, []);
}

#[test]
fn a_hydrate_with_a_full_stop_is_questioned() {
    let with_formula = |formula: &str| DataOptions { formula: Some(formula.into()), ..as_quartz() };
    assert_refused(QUARTZ, &with_formula("CaSO4.2H2O"), "write `CaSO4·2H2O`");
    assert_refused(&format!("Formula: CaSO4.2H2O\n{QUARTZ}"), &DataOptions { formula: None, ..as_quartz() }, "hydrate");
    assert_eq!(account_of(QUARTZ, &with_formula("Fe0.947O")), ["x Solid"]);
}
