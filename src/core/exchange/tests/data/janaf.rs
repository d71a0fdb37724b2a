//! NIST-JANAF tables.

use super::{account_of, assert_refused, in_phase, passed_over_in};
use crate::core::chemistry::substance::Phase;
use crate::core::exchange::data::options::DataOptions;
use crate::core::exchange::tests::samples::COPPER;
use crate::core::exchange::tests::{after_data, under_key_x};
use crate::tests::fixture::{assert_near, kelvin};

#[track_caller]
fn assert_reads_like_the_sample(text: &str) {
    assert!(after_data(text, &under_key_x()).unwrap().sources == after_data(COPPER, &under_key_x()).unwrap().sources);
}

#[test]
fn a_janaf_table_gives_each_phase_and_its_melting_point() {
    assert_eq!(account_of(COPPER, &under_key_x()), ["x Solid", "x Liquid"]);
    let after = after_data(COPPER, &under_key_x()).unwrap();
    assert_eq!(after.issues(), []);
    let liquid = after.substance("x", Some(Phase::Liquid)).unwrap();
    assert_near(liquid.state_at(kelvin(1400.0)).unwrap().h, 44.177, 0.1);
}

#[test]
fn phases_that_the_catalog_has_are_skipped() {
    assert_eq!(account_of(COPPER, &DataOptions::default()), ["not Copper"; 2]);
}

#[test]
fn a_janaf_table_that_is_cut_short_is_refused() {
    assert_refused(&COPPER[..COPPER.len() - 20], &DataOptions::default(), "cut short");
}

#[test]
fn a_stray_line_is_passed_over_aloud() {
    let text = COPPER.replace("LIQUID\n", "LIQUID\n+\t\n").replace("\n700", "\nH\t\t\t\n700");
    assert_reads_like_the_sample(&text);
    let expected = [
        "line 6, `H`, which is no row of the table",
        "line 12, `+`, which is no row of the table",
        "the rows below 298.15 K",
    ];
    assert_eq!(passed_over_in(&text, &under_key_x()), expected);
}

#[test]
fn a_line_with_a_figure_is_never_stray() {
    assert_refused(&COPPER.replace("\n700\t", "\n7OO\t"), &under_key_x(), "line 6");
}

#[test]
fn a_table_at_another_pressure_is_refused() {
    assert_refused(&COPPER.replace("Copper", "Copper, 100 Bar"), &under_key_x(), "100 bar");
    assert_refused(&COPPER.replace("TRANSITION", "PRESSURE = 10 bar"), &under_key_x(), "10 bar");
    assert_eq!(account_of(&COPPER.replace("TRANSITION", "FUGACITY = 1 bar"), &under_key_x()), ["x Solid", "x Liquid"]);
}

#[test]
fn a_table_that_lost_its_mark_or_its_columns_is_refused() {
    assert_refused(&COPPER.replace("CRYSTAL <--> LIQUID", "MELTS"), &under_key_x(), "no row marks the change");
    assert_refused(&COPPER.replace("delta-f H\tdelta-f G", "delta-f G\tdelta-f H"), &under_key_x(), "column 6");
}

#[test]
fn a_phase_is_chosen_but_never_relabelled() {
    assert_eq!(account_of(COPPER, &in_phase(Phase::Liquid, under_key_x())), ["x Liquid", "not Copper"]);
    let crystal = COPPER.replace("(cr,l)", "(cr)");
    assert_refused(&crystal, &in_phase(Phase::Liquid, under_key_x()), "only for Solid");
}

#[test]
fn a_table_in_markdown_reads_like_a_plain_one() {
    let rows: Vec<_> = COPPER.lines().map(|line| format!("| {} |\n", line.replace('\t', " | "))).collect();
    let title = "# Copper (Cu) Cu1(cr,l)";
    assert_reads_like_the_sample(&format!("{title}\n\n{}|---|---|\n{}", rows[1], rows[2..].concat()));
}
