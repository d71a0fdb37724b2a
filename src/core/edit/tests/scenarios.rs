//! A scenario that is updated from the Vessel Lab.

use std::sync::Arc;

use super::{make, place_of};
use crate::core::chemistry::substance::Phase;
use crate::core::chemistry::units::Moles;
use crate::core::edit::intent::Intent;
use crate::core::edit::rebasing::rebased;
use crate::core::edit::session::Session;
use crate::core::kinds::scenario::charge_spec::Addition;
use crate::core::kinds::scenario::stage::Solver;
use crate::core::kinds::scenario::typed::Scenario;
use crate::core::schema::kind::Kind;
use crate::tests::fixture::{kelvin, starter_with, text_of};

const TEXT: &str = r#"[
    Scenario(
        key: "demo",
        name: "Demo",
        add: [
            (substance: "calcite", moles: 1e1), // the stone
            (substance: "quartz", moles: 2), // the sand
        ],
        at: 1200.0, // just hot enough
        then: [
            (keep: [Gas, Solid], at: 800), // cooling
            (add: [(substance: "water", phase: Liquid, moles: 5)], at: 350), // slaking
        ],
        expect: [(substance: "lime", at_most_kg: 1)],
        notes: "Mine",
    ),
]
"#;

fn read(session: &Session) -> Scenario {
    Scenario::read(&session.snapshot().find(Kind::Scenario, "demo").unwrap().value()).unwrap()
}

fn updated(change: impl FnOnce(&mut Scenario)) -> String {
    updated_from(TEXT, change)
}

/// The text after the update, which must read back as what was asked for.
fn updated_from(text: &str, change: impl FnOnce(&mut Scenario)) -> String {
    let mut session = Session::new(Arc::new(starter_with("scenarios.ron", text)));
    let mut wanted = read(&session);
    change(&mut wanted);
    let at = place_of(&session, Kind::Scenario, "demo");
    make(&mut session, &Intent::UpdateScenario { at, scenario: Box::new(wanted.clone()) });
    assert_eq!(read(&session), wanted);
    text_of(session.snapshot(), "scenarios.ron").to_owned()
}

#[test]
fn only_the_values_that_differ_are_written() {
    let text = updated(|scenario| {
        scenario.process.later[0].schedule.at = kelvin(900.0);
        scenario.process.later[1].charge.substances[0].moles = Moles::new(7.0).unwrap();
        scenario.expectations[0].at_most_kg = Some(2.0);
    });
    assert_eq!(text, TEXT.replace("800", "900").replace("moles: 5", "moles: 7").replace("kg: 1", "kg: 2"));
}

#[test]
fn a_row_that_is_replaced_leaves_its_comment_on_a_line_of_its_own() {
    let text = updated(|scenario| {
        scenario.process.first.charge.substances[0] =
            Addition::new("graphite", Some(Phase::Solid), Moles::new(3.0).unwrap());
    });
    assert!(text.contains("(substance: \"graphite\", phase: Solid, moles: 3),\n"), "{text}");
    assert!(text.contains("  // the stone\n"), "{text}");
    assert!(text.contains("(substance: \"quartz\", moles: 2), // the sand\n"), "{text}");
}

#[test]
fn stages_are_put_in_taken_out_and_turned_into_vats() {
    let text = updated(|scenario| {
        let mut between = scenario.process.later[0].clone();
        between.keep.pop_last();
        between.schedule.at = kelvin(500.0);
        scenario.process.later.insert(1, between);
        scenario.process.later[2].solver = Solver::Vat;
    });
    assert!(text.contains("(keep: [Gas, Solid], at: 800), // cooling\n"), "{text}");
    assert!(text.contains("at: 350, vat: true), // slaking\n"), "{text}");

    let text = updated(|scenario| drop(scenario.process.later.remove(0)));
    assert!(text.contains("at: 350), // slaking\n") && !text.contains("800"), "{text}");
    assert!(!updated(|scenario| scenario.process.later.clear()).contains("then"));
}

#[test]
fn a_comment_above_a_stage_stays_above_it_when_another_is_put_in() {
    let commented = TEXT.replace("            (keep:", "            // Cool\n            // it\n            (keep:");
    let text = updated_from(&commented, |scenario| {
        let mut first = scenario.process.later[1].clone();
        first.charge.substances.clear();
        first.schedule.at = kelvin(1000.0);
        scenario.process.later.insert(0, first);
    });
    assert!(
        text.contains("1),\n            // Cool\n            // it\n            (keep: [Gas, Solid], at: 800),"),
        "{text}"
    );
}

#[test]
fn the_lab_s_changes_are_carried_over_unless_the_same_value_has_changed() {
    let origin = read(&Session::new(Arc::new(starter_with("scenarios.ron", TEXT))));
    let mut draft = origin.clone();
    draft.process.later[0].schedule.at = kelvin(900.0);
    let rebased_on = |old: &str, new: &str| {
        let snapshot = starter_with("scenarios.ron", &TEXT.replace(old, new));
        rebased(&snapshot, snapshot.find(Kind::Scenario, "demo").unwrap().at, &origin, &draft)
    };
    let both = rebased_on("1200.0", "1300").unwrap();
    let temperatures: Vec<_> = both.process.stages().map(|stage| stage.schedule.at.get()).collect();
    assert_eq!(temperatures, [1300.0, 900.0, 350.0]);
    assert_eq!(rebased_on("800", "700"), None);
}
