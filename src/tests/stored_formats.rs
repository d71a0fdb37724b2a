//! What users stored with a release must open in every later one. The fixtures are never edited.

use std::path::{Path, PathBuf};

use serde_json::Value as Json;

use crate::core::cancellation::NEVER_CANCELLED;
use crate::core::exchange::export::ExportTarget;
use crate::core::exchange::tests::exported;
use crate::core::game::tables::GameTables;
use crate::core::lab::scenario::run_scenarios;
use crate::core::workspace::folder::load;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

/// Whether `now` has all that `then` has. A later release may add fields.
fn holds(now: &Json, then: &Json) -> bool {
    match then {
        Json::Object(fields) => fields.iter().all(|(name, value)| holds(&now[name], value)),
        Json::Array(old_rows) => {
            let Some(new_rows) = now.as_array() else { return false };
            new_rows.len() == old_rows.len() && new_rows.iter().zip(old_rows).all(|(now, then)| holds(now, then))
        }
        _ => now == then,
    }
}

#[test]
fn format_1_opens_whole() {
    let snapshot = load(fixture("format-1")).unwrap();
    // A later release may warn of more.
    assert_eq!(snapshot.error_count(), 0);
    assert_eq!(run_scenarios(&snapshot, NEVER_CANCELLED), []);
    assert_eq!(snapshot.unreleased(), []);
    let stored_export = std::fs::read(fixture("format-1.json")).unwrap();
    let then = serde_json::from_slice(&stored_export).unwrap();
    let now = serde_json::from_slice(&exported(&snapshot, ExportTarget::Json)[0]).unwrap();
    assert!(holds(&now, &then));
}

#[test]
fn the_format_1_export_loads_into_the_tables_of_its_folder() {
    let snapshot = load(fixture("format-1")).unwrap();
    let tables = GameTables::from_json(&std::fs::read(fixture("format-1.json")).unwrap()).unwrap();
    assert_eq!(Vec::from_iter(tables.blocks().iter()), Vec::from_iter(snapshot.blocks().unwrap().iter()));
    assert_eq!(Vec::from_iter(tables.items().iter()), Vec::from_iter(snapshot.items().unwrap().iter()));
    assert_eq!(tables.substances().records(), snapshot.substances().unwrap().records());
    assert_eq!(tables.reactions(), snapshot.reactions().unwrap());
    assert_eq!(tables.instruments(), snapshot.instruments().unwrap());
}

#[test]
#[cfg(feature = "gui")]
fn a_format_1_journal_is_offered() {
    let work = crate::core::workspace::journal::left_behind(&fixture("journals"), None).unwrap();
    let file = &work.files[0];
    assert_eq!(&*file.path, "items/new.ron");
    assert_eq!(file.saved, None);
    assert_eq!(file.current.as_ref().unwrap().encode().unwrap(), b"\xFF\xFE[\0]\0");
}
