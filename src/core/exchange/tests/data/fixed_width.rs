//! NASA Glenn and CHEMKIN files.

use super::{account_of, assert_refused, passed_over_in, skip_reason, state_of};
use crate::core::chemistry::GAS_CONSTANT;
use crate::core::chemistry::substance::Phase;
use crate::core::exchange::data::options::DataOptions;
use crate::core::exchange::tests::samples::{GRI_GASES, NICKEL};
use crate::core::exchange::tests::{after_data, plan_data};
use crate::tests::fixture::{assert_near, kelvin};

fn as_it_is() -> DataOptions {
    DataOptions::default()
}

#[test]
fn nasa_s_forms_of_nickel_become_one_solid_and_one_liquid() {
    let database =
        format!("! A remark\nthermo\n    200.00   1000.00   6000.00  20000.   9/8/2021\n{NICKEL}END PRODUCTS\n");
    for text in [NICKEL, &database, &NICKEL.replace('\n', "\r\n")] {
        assert_eq!(account_of(text, &as_it_is()), ["ni Solid", "ni Liquid"]);
    }
    let after = after_data(NICKEL, &as_it_is()).unwrap();
    assert_eq!(after.issues(), []);
    let state = |phase, at| after.substance("ni", Some(phase)).unwrap().state_at(kelvin(at)).unwrap();
    assert_near(state(Phase::Solid, 298.15).h, 0.0, 0.1);
    assert_near(state(Phase::Liquid, 2000.0).cp, 4.679_890_938 * GAS_CONSTANT, 1e-6);
    // The record has it melt at 1728 K.
    assert_near(state(Phase::Solid, 1728.0).g, state(Phase::Liquid, 1728.0).g, 0.2);
}

#[test]
fn a_range_from_300_k_is_stretched_only_where_the_record_vouches_for_it() {
    let other_heat = NICKEL.replacen("58.6934000          0.000", "58.6934000        500.000", 1);
    assert_eq!(plan_data(&other_heat, &as_it_is()).unwrap().records[0].data.ranges[0].t_min, 300.0);
}

#[test]
fn a_nasa_record_has_the_phase_that_it_states() {
    let liquid = &NICKEL[NICKEL.find("Ni(L)").unwrap()..];
    assert_eq!(account_of(&liquid.replace("Ni(L)", "Ni   "), &as_it_is()), ["ni Solid"]);
    assert_eq!(account_of(&liquid.replace("Ni(L)", "Ni   ").replace(" 3   58", " 0   58"), &as_it_is()), ["ni Gas"]);
}

#[test]
fn a_count_that_the_columns_rounded_is_taken_from_the_name() {
    let oxide = NICKEL.replace("Ni(cr)     ", "Ni.947O(cr)").replace("NI  1.00    0.00", "NI  0.95O   1.00");
    assert_eq!(plan_data(&oxide, &as_it_is()).unwrap().records[0].substance.formula.as_str(), "Ni0.947O");
}

#[test]
fn ions_are_skipped_on_request() {
    let ions = NICKEL.replace("NI  1.00    0.00", "NI  1.00E  -1.00");
    assert_eq!(account_of(&ions, &as_it_is()), ["ni_plus Solid", "ni_plus Liquid"]);
    assert!(skip_reason(&ions, &DataOptions { skips_ions: true, ..as_it_is() }).contains("ion"));
}

#[test]
fn a_nasa_file_that_is_cut_or_out_of_its_columns_is_refused_at_its_line() {
    assert_refused(&NICKEL[..NICKEL.len() - 3], &as_it_is(), "line 21 must have coefficients up to column 80");
    assert_refused(&NICKEL[..NICKEL.len() - 81], &as_it_is(), "`Ni(L)`, which starts at line 17");
    assert_refused(&NICKEL.replace("    ", " "), &as_it_is(), "line 3: columns 1 to 11");
}

#[test]
fn a_chemkin_record_has_its_hotter_range_first() {
    let cp_at =
        |t: f64, row: [f64; 5]| GAS_CONSTANT * (0..5).map(|power| row[power] * t.powi(power as i32)).sum::<f64>();
    let colder = [4.2184763e+00, -4.6389760e-03, 1.1041022e-05, -9.3361354e-09, 2.8035770e-12];
    let hotter = [3.2606056e+00, 1.1911043e-03, -4.2917048e-07, 6.9457669e-11, -4.0336099e-15];
    assert_near(state_of("no", 400.0, GRI_GASES, &as_it_is()).cp, cp_at(400.0, colder), 0.5);
    assert_near(state_of("no", 3000.0, GRI_GASES, &as_it_is()).cp, cp_at(3000.0, hotter), 0.7);
}

#[test]
fn a_chemkin_record_has_the_phase_that_it_states() {
    let with_letter = |letter: &str| GRI_GASES.replace("G   200.000  6000", &format!("{letter}   200.000  6000"));
    assert_eq!(account_of(&with_letter("L"), &as_it_is())[0], "no Liquid");
    assert_eq!(account_of(&with_letter("S"), &as_it_is())[0], "no Solid");
    assert!(skip_reason(&with_letter("X"), &as_it_is()).contains("not G, L or S"));
}

#[test]
fn chemkin_records_read_alone_or_inside_a_mechanism() {
    let expected = ["no Gas", "not CO2"];
    let bare: String = GRI_GASES.split_inclusive('\n').skip(2).take(8).collect();
    assert_eq!(account_of(&bare, &as_it_is()), expected);

    let mechanism = format!("ELEMENTS\nC N O\nEND\n{GRI_GASES}REACTIONS\nN+O=NO 1 0 0\nEND\n");
    assert_eq!(account_of(&mechanism, &as_it_is()), expected);
    let passed_over = passed_over_in(&mechanism, &as_it_is());
    assert!(passed_over[0].starts_with("lines 1 to 3") && passed_over[1].starts_with("lines 15 to 17"));
}

#[test]
fn a_chemkin_file_with_a_line_missing_is_refused_there() {
    let mut lines: Vec<_> = GRI_GASES.lines().collect();
    lines.remove(3);
    assert_refused(&lines.join("\n"), &as_it_is(), "line 4 should be line 2");
}
