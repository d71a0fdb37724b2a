//! What one stage hands to the next, and what the whole comes to.

use super::solved;
use crate::core::chemistry::substance::Phase;
use crate::core::lab::process::fuel_bill::FuelBill;
use crate::core::vessel::analysis::kilograms_of;
use crate::core::vessel::charge::Amount;
use crate::tests::fixture::{STARTER, assert_near, kelvin, record};

const KILN: &str = r#"add: [(substance: "calcite", moles: 10)], at: 1200"#;

fn kilograms(amounts: &[Amount], key: &str) -> f64 {
    kilograms_of(amounts, |record| record.key() == key)
}

#[test]
fn lime_survives_cooling_only_if_the_kiln_is_vented() {
    let vented = solved(&format!("{KILN}, then: [(at: 800)]"));
    assert_near(kilograms(vented.last.amounts(), "lime"), 0.5608, 1e-3);
    assert_near(kilograms(&vented.earlier[0].vented, "carbon_dioxide"), 0.4401, 1e-3);

    let sealed = solved(&format!("{KILN}, then: [(keep: [Solid, Gas], at: 800)]"));
    assert_near(kilograms(sealed.last.amounts(), "calcite"), 1.0009, 1e-3);
    assert_eq!(sealed.earlier[0].vented, []);
}

#[test]
fn kept_matter_comes_in_as_hot_as_it_was() {
    let lime = record("lime", Phase::Solid);
    let cooling = 10.0 * (lime.state_at(kelvin(800.0)).unwrap().h - lime.state_at(kelvin(1200.0)).unwrap().h);
    let result = solved(&format!("{KILN}, then: [(at: 800)]"));
    assert_near(result.last.duty().clone().unwrap().get(), cooling, 1e-6);
}

#[test]
fn a_retort_keeps_its_gas_and_leaves_the_rest_behind() {
    let result = solved(
        r#"add: [(substance: "zincite", moles: 10), (substance: "graphite", moles: 30)], at: 1400,
        then: [(keep: [Gas], at: 800)]"#,
    );
    assert_near(kilograms(&result.earlier[0].left_behind, "graphite"), 0.2402, 1e-3);
    assert_eq!(result.earlier[0].vented, []);
}

#[test]
fn recovery_counts_from_the_first_stage_and_fuel_over_all() {
    let result = solved(
        r#"add: [(substance: "malachite", moles: 5)], at: 700,
        then: [(add: [(substance: "graphite", moles: 20)], at: 1100)]"#,
    );
    let copper = &result.main_yields()[0];
    assert_eq!(copper.goal.name(), "copper");
    assert_near(copper.percent, 100.0, 1e-6);
    assert_near(copper.kilograms, 0.63546, 1e-5);

    let bill = FuelBill::of(&result, None, &STARTER).unwrap().unwrap();
    assert_near(bill.charged_kilograms, 0.24022, 1e-4);
    assert!(bill.burnt_kilograms.iter().all(|&kilograms| kilograms > 0.0));
    assert_near(bill.kilograms_for_one_of(copper).unwrap(), bill.kilograms() / 0.63546, 1e-4);
}

#[test]
fn a_process_that_frees_no_metal_is_for_what_it_makes() {
    assert_eq!(solved(KILN).main_yields()[0].goal.name(), record("lime", Phase::Solid).name());
    assert_eq!(solved(r#"add: [(substance: "quartz", moles: 1)], at: 500"#).main_yields(), []);
}
