//! Records and reactions that are in the catalogs twice.

use crate::core::snapshot::Snapshot;
use crate::tests::fixture::{STARTER, put, rules_broken, starter_with, text_of};
use crate::tests::twins::copy_of;

const ISOMER: &str = r#"allow: ["duplicate-substance"],"#;

fn with_records(records: &[String]) -> Snapshot {
    starter_with("substances/more.ron", &format!("[{}]", records.concat()))
}

fn messages(snapshot: &Snapshot) -> Vec<&str> {
    snapshot.issues().iter().map(|issue| issue.message()).collect()
}

/// The snapshot with one file replaced, which must not depend on what is reused.
fn changed(before: &Snapshot, path: &str, text: &str) -> Snapshot {
    let mut sources = before.sources.clone();
    put(&mut sources, path, text);
    let after = Snapshot::new(sources.clone(), Some(before));
    assert_eq!(messages(&after), messages(&Snapshot::new(sources, None)));
    after
}

/// Lime burning under another key, with its gas and its multiple given.
fn kiln(gas: &str, times: f64, more_fields: &str) -> String {
    let used = -times;
    format!(
        r#"[Reaction(id: 900, key: "kiln", name: "Kiln", {more_fields} arrhenius: (a: 1, ea_kj_per_mol: 1), terms: [
            (substance: "{gas}", phase: Gas, coefficient: {times}),
            (substance: "calcite", coefficient: {used}),
            (substance: "lime", coefficient: {times}),
        ])]"#
    )
}

#[test]
fn the_later_gas_is_warned_of_and_both_are_named() {
    let snapshot = with_records(&[copy_of("carbon_dioxide", "co2", 900, "")]);
    assert_eq!(
        messages(&snapshot),
        [
            "`co2` is a twin of `carbon_dioxide`: both are CO₂(g), and they agree in H and S",
            "`co2` is a twin of `carbon_dioxide`: both are CO₂(aq), and they agree in H and S",
        ]
    );
    assert_eq!(snapshot.issues()[0].definition(), Some("co2"));
}

#[test]
fn solids_deprecated_records_and_declared_isomers_are_no_twins() {
    assert_eq!(messages(&with_records(&[copy_of("calcite", "chalk", 900, "")])), [""; 0]);
    assert_eq!(messages(&with_records(&[copy_of("carbon_dioxide", "co2", 900, "deprecated: true,")])), [""; 0]);
    assert_eq!(messages(&with_records(&[copy_of("carbon_dioxide", "co2", 900, ISOMER)])), [""; 0]);
}

#[test]
fn allowing_it_on_the_earlier_record_in_another_file_ends_the_warning() {
    let before = with_records(&[copy_of("carbon_dioxide", "co2", 900, "")]);
    let key = r#"key: "carbon_dioxide","#;
    let text = text_of(&STARTER, "substances.ron").replace(key, &format!("{key} {ISOMER}"));
    assert_eq!(messages(&changed(&before, "substances.ron", &text)), [""; 0]);
}

#[test]
fn a_record_that_was_pasted_twice_has_one_issue() {
    let gas = copy_of("carbon_dioxide", "carbon_dioxide", 900, "");
    assert_eq!(rules_broken(&with_records(&[gas])), ["duplicate-key"]);
}

#[test]
fn a_positive_multiple_in_any_order_is_a_copy() {
    let with_kiln =
        |times: f64, fields: &str| starter_with("reactions/more.ron", &kiln("carbon_dioxide", times, fields));
    assert_eq!(messages(&with_kiln(1.0, "")), ["`kiln` has the terms of `lime_burning`"]);
    assert_eq!(messages(&with_kiln(0.1, "")), ["`kiln` has the terms of `lime_burning`, times 0.1"]);
    assert_eq!(messages(&with_kiln(-1.0, "")), [""; 0]);
    assert_eq!(messages(&with_kiln(1.0, "deprecated: true,")), [""; 0]);
    assert_eq!(messages(&with_kiln(1.0, r#"allow: ["duplicate-reaction"],"#)), [""; 0]);
}

#[test]
fn a_copy_that_names_a_twin_is_a_copy_until_that_is_declared_an_isomer() {
    let with_twin = with_records(&[copy_of("carbon_dioxide", "co2", 900, "")]);
    let with_kiln = changed(&with_twin, "reactions/more.ron", &kiln("co2", 2.0, ""));
    assert_eq!(rules_broken(&with_kiln), ["duplicate-reaction", "duplicate-substance", "duplicate-substance"]);
    let isomer = format!("[{}]", copy_of("carbon_dioxide", "co2", 900, ISOMER));
    assert_eq!(messages(&changed(&with_kiln, "substances/more.ron", &isomer)), [""; 0]);
}
