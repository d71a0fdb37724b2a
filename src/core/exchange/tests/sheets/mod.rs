//! Sheets into the starter catalogs.

mod basics;
mod identity;
mod markdown;
mod positions;
mod progression;
mod several;
mod slips;
mod text;
mod workbooks;

use std::sync::Arc;

use super::{after_sheet, plan_sheet};
use crate::core::snapshot::Snapshot;
use crate::tests::fixture::{STARTER, planted, text_of};

/// Importing `sheet` replaces the first `old` in `file`, and changes nothing else there.
#[track_caller]
fn assert_edit(sheet: impl AsRef<[u8]>, file: &str, old: &str, new: &str) {
    let after = after_sheet(&STARTER, sheet.as_ref()).unwrap();
    assert_eq!(text_of(&after, file), text_of(&planted(file, old, new), file));
}

#[track_caller]
fn after(before: &Arc<Snapshot>, sheet: &str) -> Arc<Snapshot> {
    Arc::new(after_sheet(before, sheet.as_bytes()).unwrap())
}

#[track_caller]
fn assert_refused(sheet: impl AsRef<[u8]>, expected: &str) {
    assert_refused_by(&STARTER, sheet, expected);
}

#[track_caller]
fn assert_refused_by(before: &Arc<Snapshot>, sheet: impl AsRef<[u8]>, expected: &str) {
    let message = plan_sheet(before, sheet.as_ref()).err().expect("the sheet was taken").to_string();
    assert!(message.contains(expected), "{message}");
}

/// What the import passes over, and then its notes.
#[track_caller]
fn report(sheet: impl AsRef<[u8]>) -> Vec<String> {
    let plan = plan_sheet(&STARTER, sheet.as_ref()).unwrap();
    let mut lines: Vec<_> = plan.passed_over.iter().map(ToString::to_string).collect();
    lines.extend(plan.notes.iter().map(ToString::to_string));
    lines
}
