//! Good and bad assay settings.

use super::*;
use crate::core::edit::intent::Intent;
use crate::core::index::sources::SETTINGS_FILE;
use crate::core::matter::assay::Method;
use crate::core::snapshot::Snapshot;
use crate::tests::fixture::{STARTER, starter_with, starter_with_assays, text_of};

/// The fields of `assays` after each of the fixes that the only issue offers.
fn mended_versions(snapshot: &Snapshot) -> Vec<String> {
    let issue = &snapshot.issues()[0];
    let mut versions = Vec::new();
    for fix_index in 0..issue.fixes().len() {
        let change = Intent::Fix { issue: Box::new(issue.clone()), fix_index }.plan(snapshot).unwrap();
        let mended = change.preview(snapshot).unwrap();
        assert!(mended.instruments().is_ok());
        let text = text_of(&mended, SETTINGS_FILE);
        let (fields, _) = text.trim_start_matches("(assays: (").split_once(')').unwrap();
        versions.push(fields.to_owned());
    }
    versions
}

#[test]
fn what_is_not_written_is_the_default() {
    assert_eq!(STARTER.instruments(), Ok(Instruments::default()));
    assert_eq!(starter_with_assays("").instruments(), Ok(Instruments::default()));

    let tuned = starter_with_assays("lean_below: 0.1, density: 0.07").instruments().unwrap();
    assert_eq!((tuned.edges.lower(Band::Middling), tuned.edges.upper(Band::Middling)), (0.1, 0.65));
    assert_eq!(Method::ALL.map(|method| tuned.uncertainty(method)), [None, Some(0.07), Some(0.03)]);
}

#[test]
fn the_limits_themselves_are_allowed() {
    for fields in ["lean_below: 0, rich_above: 1", "lean_below: 0.65", "density: 0.02, fire_assay: 0.5"] {
        let snapshot = starter_with_assays(fields);
        assert_eq!(snapshot.issues(), [], "{fields}");
        assert!(snapshot.instruments().is_ok());
    }
}

#[test]
fn a_bad_setting_is_one_issue_at_its_value_with_the_fixes_that_are_plain() {
    let cases: [(&str, &str, &[&str]); 14] = [
        ("density: 8", "8", &["density: 0.08"]),
        ("density: 0.085", "0.085", &["density: 0.08", "density: 0.09"]),
        ("fire_assay: 0.01", "0.01", &["fire_assay: 0.02"]),
        ("fire_assay: 0.51", "0.51", &["fire_assay: 0.5"]),
        ("density: 80", "80", &[]),
        ("density: -0.1", "-0.1", &[]),
        ("density: NaN", "NaN", &[]),
        ("density: \"0.08\"", "\"0.08\"", &["density: 0.08"]),
        ("lean_below: 33.3", "33.3", &["lean_below: 0.333"]),
        ("rich_above: -1", "-1", &[]),
        ("lean_below: 0.7", "0.7", &[]),
        ("rich_above: 0.2", "0.2", &[]),
        ("lean_below: 0.8, rich_above: 0.2", "0.8", &["lean_below: 0.2, rich_above: 0.8"]),
        ("densty: 0.08", "densty", &["density: 0.08"]),
    ];
    for (fields, at_fault, mended) in cases {
        let snapshot = starter_with_assays(fields);
        let [issue] = snapshot.issues() else { panic!("{fields}: {:?}", snapshot.issues()) };
        assert_eq!(issue.column() as usize, text_of(&snapshot, SETTINGS_FILE).find(at_fault).unwrap() + 1, "{fields}");
        assert_eq!(snapshot.instruments().unwrap_err().errors(), snapshot.issues());
        assert_eq!(mended_versions(&snapshot), mended, "{fields}");
    }
}

#[test]
fn a_bad_number_in_quotes_is_still_one_issue() {
    assert_eq!(starter_with_assays("density: \"8\", lean_below: 0.2").issues().len(), 1);
}

#[test]
fn only_an_error_that_may_touch_the_assays_blocks_them() {
    let is_blocked_by = |text: &str| starter_with(SETTINGS_FILE, text).instruments().is_err();
    assert!(!is_blocked_by("(grade_field: (min: 2), assays: (density: 0.08))"));
    assert!(is_blocked_by("(assays: (density: 0.08)"));
    assert!(is_blocked_by("(assays: (density: 0,1))"));
    assert!(!is_blocked_by(r#"(author: "me", assays: (density: 0.1))"#));
    assert!(!is_blocked_by(r#"(name: "Unclosed)"#));
    assert!(is_blocked_by("(assays: 3)"));
    assert!(is_blocked_by("(format: 2)"));
}
