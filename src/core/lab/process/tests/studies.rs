//! Flows, sweeps and remedies.

use super::process;
use crate::core::cancellation::NEVER_CANCELLED;
use crate::core::chemistry::substance::Phase;
use crate::core::lab::process::flows::Fate;
use crate::core::lab::process::input::Input;
use crate::core::lab::process::remedies::Lack;
use crate::core::lab::process::study::{Study, StudyRequest};
use crate::core::lab::process::sweep::{InputSweep, InputSweepRequest};
use crate::core::snapshot::Snapshot;
use crate::core::vessel::shortfall::ShortfallReason;
use crate::tests::fixture::{STARTER, assert_near, kelvin, starter_with};

const ORE: &str = r#"blocks: [(block: "cassiterite_ore", grade: 0.5)]"#;
const CHARCOAL: &str = r#"add: [(substance: "graphite", moles: 400)]"#;
const KILN: &str = r#"add: [(substance: "calcite", moles: 10)]"#;

fn study(fields: &str, snapshot: &Snapshot) -> Study {
    StudyRequest { process: process(fields), wanted: None, fuel: None }.answer(snapshot, NEVER_CANCELLED).unwrap()
}

/// The last stage's input over its usual range, for what the process is for.
fn swept(fields: &str, input: Input, wanted_percent: f64) -> InputSweep {
    let process = process(fields);
    let range = input.usual_range(process.stages().last().unwrap(), &STARTER);
    let goal = study(fields, &STARTER).goals[0].clone();
    let stage = process.later.len();
    InputSweepRequest { process, stage, input, range, goal, wanted_percent, fuel: None }
        .answer(&STARTER, NEVER_CANCELLED)
}

fn lacks(fields: &str, snapshot: &Snapshot) -> Option<Vec<Lack>> {
    let study = study(fields, snapshot);
    if !study.gives_nothing() {
        return None;
    }
    let remedies = process(fields).remedies(&study, snapshot, NEVER_CANCELLED);
    Some(remedies.into_iter().map(|remedy| remedy.lack).collect())
}

#[test]
fn every_kilogram_that_goes_in_has_a_fate() {
    let study = study(&format!("{ORE}, {CHARCOAL}, at: 1200, then: [(at: 600)]"), &STARTER);
    let flow_of = |symbol: &str| study.flows.iter().find(|flow| flow.element.symbol() == symbol).unwrap();
    for total in study.result.added_elements() {
        assert_near(flow_of(total.element.symbol()).kilograms(), total.grams() / 1000.0, 1e-7);
    }
    assert_eq!(study.flows[0].element.name(), "tin");
    assert_near(flow_of("Sn").share_to(Fate::Product), 1.0, 1e-3);
    assert_near(flow_of("Si").share_to(Fate::Slag), 1.0, 1e-6);
    assert_eq!(flow_of("C").streams[&Fate::Gas].carrier.key(), "carbon_monoxide");
}

#[test]
fn the_least_heat_for_lime_is_the_round_value_above_its_turning_point() {
    let sweep = swept(&format!("{KILN}, at: 1200"), Input::Temperature, 99.0);
    assert_eq!(sweep.least.unwrap().value, 1156.0);
    assert_eq!(sweep.points[0].unwrap().percent, 0.0);
}

#[test]
fn the_least_charcoal_in_a_later_stage_is_what_the_equation_asks() {
    // 2 CuO + C → 2 Cu + CO₂, of which the first half makes only Cu₂O. So 90% takes 2.5 + 0.9 × 2.5 mol.
    let fields = r#"add: [(substance: "malachite", moles: 5)], at: 700,
        then: [(add: [(substance: "graphite", moles: 7)], at: 900)]"#;
    let least =
        swept(fields, Input::Amount { key: "graphite".to_owned(), phase: Some(Phase::Solid) }, 90.0).least.unwrap();
    assert_near(least.value, 4.75, 0.0011);
    assert!(least.percent >= 90.0 - 1e-6);
}

#[test]
fn a_doubtful_recovery_does_not_count_as_reached() {
    let fields = r#"add: [(substance: "cinnabar", moles: 10), (substance: "nitrogen", phase: Gas, moles: 1)], at: 500"#;
    let least = swept(fields, Input::Temperature, 90.0).least;
    assert!(least.is_none_or(|least| least.value > 700.0), "{least:?}");
}

#[test]
fn a_process_that_works_lacks_nothing() {
    assert_eq!(lacks(&format!("{ORE}, {CHARCOAL}, at: 1200"), &STARTER), None);
    assert_eq!(lacks(&format!("{KILN}, at: 1200"), &STARTER), None);
}

#[test]
fn a_cold_kiln_lacks_heat() {
    assert_eq!(lacks(&format!("{KILN}, at: 900"), &STARTER).unwrap()[0], Lack::Heat(kelvin(1200.0)));
}

#[test]
fn ore_alone_lacks_charcoal_and_cold_ore_lacks_heat_too() {
    for (at, wanted_heat) in [(1200, None), (400, Some(kelvin(1400.0)))] {
        let found = lacks(&format!("{ORE}, at: {at}"), &STARTER).unwrap();
        let Lack::Reactant { amount, heat } = &found[0] else { panic!("{found:?}") };
        assert_eq!((amount.substance.key(), *heat), ("graphite", wanted_heat));
    }
}

#[test]
fn a_run_with_no_way_to_its_metal_lacks_a_reaction() {
    let without_reactions = starter_with("reactions.ron", "[]");
    let fields = format!("{ORE}, {CHARCOAL}, at: 1400, seconds: 3600");
    assert_eq!(lacks(&fields, &without_reactions).unwrap(), [Lack::Reaction]);
    assert_eq!(study(&fields, &without_reactions).decisive_shortfalls(0)[0].reason, ShortfallReason::NeverMade);
}

#[test]
fn a_run_that_starts_above_its_ore_s_data_lacks_data() {
    let fields = format!(r#"blocks: [(block: "malachite_ore", grade: 0.5)], {CHARCOAL}, at: 1400, seconds: 3600"#);
    let found = lacks(&fields, &STARTER).unwrap();
    assert!(matches!(&found[..], [Lack::Data(record)] if record.key() == "malachite"), "{found:?}");
}

#[test]
fn a_run_that_ends_too_soon_lacks_time() {
    let found = lacks(&format!("{ORE}, {CHARCOAL}, at: 1400, seconds: 600, from: 300, ramp: 0.25"), &STARTER).unwrap();
    assert!(matches!(found[0], Lack::Time(_)), "{found:?}");
}

#[test]
fn a_trace_of_silver_does_not_hide_that_galena_gives_no_lead() {
    let study = study(&format!(r#"blocks: [(block: "galena_ore", grade: 0.65)], {CHARCOAL}, at: 500"#), &STARTER);
    let names: Vec<_> = study.returns.with_the_unmet().map(|found| found.goal.name()).collect();
    assert_eq!(names, ["lead", "silver"]);
    assert!(study.gives_nothing());
    assert_eq!(study.returns.main(), None);
}

#[test]
fn a_block_of_flux_does_not_displace_the_metal() {
    let fields = r#"blocks: [(block: "limestone", grade: 0.5)], at: 1400,
        add: [(substance: "hematite", moles: 100), (substance: "graphite", moles: 600)]"#;
    assert_eq!(study(fields, &STARTER).returns.main().unwrap().goal.name(), "iron");
}

#[test]
fn charcoal_in_blocks_is_swept_by_their_count() {
    let fields =
        r#"blocks: [(block: "cassiterite_ore", grade: 1, count: 6), (block: "charcoal_block", grade: 1)], at: 1400"#;
    let key = "charcoal_block".to_owned();
    assert!(!Input::all_of(&process(fields).first, &STARTER).contains(&Input::Grade { key: key.clone() }));
    // 840 mol of SnO₂ take between 840 and 1680 mol of carbon, and a block has 375.
    assert_eq!(swept(fields, Input::Count { key }, 99.0).least.unwrap().value, 3.0);
}

#[test]
fn a_vat_is_swept_within_the_data_of_its_liquor() {
    let vat = process(r#"vat: true, at: 300, add: [(substance: "water", phase: Liquid, moles: 50)]"#).first;
    assert_eq!(Input::Temperature.usual_range(&vat, &STARTER), 298.15..=323.15);
}

#[test]
fn a_process_is_for_what_its_scenario_wants() {
    let process = process(r#"blocks: [(block: "bauxite", grade: 0.5)], at: 420"#);
    let request = StudyRequest { process, wanted: Some("corundum".to_owned()), fuel: None };
    let study = request.answer(&STARTER, NEVER_CANCELLED).unwrap();
    assert!(!study.gives_nothing());
    assert_near(study.returns.main().unwrap().kilograms, 7.647, 1e-3);
}

#[test]
fn zinc_is_a_vapour_until_it_is_condensed() {
    let retort = r#"add: [(substance: "zincite", moles: 1), (substance: "graphite", moles: 2)], at: 1400"#;
    assert!(study(retort, &STARTER).returns.yields[0].is_vapour);
    let cooled = r#"add: [(substance: "zinc", moles: 1)], at: 1400, then: [(keep: [Gas], at: 700)]"#;
    assert!(!study(cooled, &STARTER).returns.yields[0].is_vapour);
}
