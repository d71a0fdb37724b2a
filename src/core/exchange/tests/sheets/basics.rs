//! Spreadsheets, out and back in.

use std::sync::Arc;

use proptest::prelude::*;

use super::assert_edit;
use crate::core::exchange::error::ImportError;
use crate::core::exchange::export::ExportTarget;
use crate::core::exchange::sheets::error::{CellError, RowError, SheetError, SheetPlace};
use crate::core::exchange::tests::{after_sheet, exported};
use crate::core::snapshot::Snapshot;
use crate::core::text::literal::string_literal;
use crate::tests::fixture::{STARTER, seeded, starter_with};

/// Text that a spreadsheet may take for a formula, in any script.
const AWKWARD_NAME: &str = "['=+@ -]{0,2}[!-~孔é][ -~]{0,9}";

fn blocks_file(names: &[String], notes: &str, amounts: &[f64]) -> String {
    let notes = string_literal(notes);
    let mut blocks = String::new();
    for (index, (name, moles)) in names.iter().zip(amounts).enumerate() {
        let id = 900 + index;
        let name = string_literal(name);
        let composition = format!("[(substance: \"lime\", moles: {moles:?}, role: Fixed)]");
        blocks += &format!("(id: {id}, key: \"b{index}\", name: {name}, notes: {notes}, composition: {composition}),");
    }
    format!("[{blocks}]")
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn an_untouched_round_trip_changes_nothing(
        names in prop::collection::vec(AWKWARD_NAME, 6),
        notes in "[ -~\n\r\t]{0,12}",
        amounts in prop::collection::vec(1e-9..1e9f64, 6),
    ) {
        let before = Arc::new(starter_with("blocks/more.ron", &blocks_file(&names, &notes, &amounts)));
        for target in [ExportTarget::Csv, ExportTarget::Xlsx] {
            for file in exported(&before, target) {
                prop_assert!(after_sheet(&before, &file).unwrap().sources == before.sources);
            }
        }
    }
}

#[test]
fn a_workbook_rebuilds_the_catalogs_from_nothing() {
    let mut sources = STARTER.sources.clone();
    sources.texts.retain(|path, _| &**path == "workshop.ron");
    let empty = Arc::new(Snapshot::new(sources, None));
    let rebuilt = after_sheet(&empty, &exported(&STARTER, ExportTarget::Xlsx)[0]).unwrap();
    assert!(exported(&rebuilt, ExportTarget::Json) == exported(&STARTER, ExportTarget::Json));
}

#[test]
fn titles_units_and_decimal_commas_are_understood() {
    let sheet = "sep=;\r\nPass 2\r\n\r\nMoles (mol);Block;Substance\r\n1.234,5;malachite_ore;malachite\r\n";
    assert_edit(sheet, "blocks.ron", "moles: 120", "moles: 1234.5");
}

#[test]
fn an_unknown_column_is_passed_over() {
    let sheet = "Key\tMax Stack\tWhy\nflask\t12.0\tmore\n";
    assert_edit(sheet, "items.ron", "\"Flask\", max_stack: 8", "\"Flask\", max_stack: 12");
}

#[test]
fn a_row_is_deleted_by_its_substance() {
    let row = "            (substance: \"silver\", phase: Solid, moles: 0.25, role: Fixed),\n";
    assert_edit("block,substance,delete\ngalena_ore,silver,x\n", "blocks.ron", row, "");
}

#[test]
fn a_new_key_reaches_its_uses() {
    assert_edit("id,key,solid\n25,pane,TRUE\n", "items.ron", "places: \"glass\"", "places: \"pane\"");
}

#[test]
fn a_new_row_takes_the_next_id() {
    let with_nail = "vat.png\"),\n    Item(id: 29, key: \"nail\", name: \"=Nail\", max_stack: 9),\n";
    assert_edit("key,name,max_stack\nnail,'=Nail,9\n", "items.ron", "vat.png\"),\n", with_nail);
}

#[test]
fn a_blank_cell_clears_the_record_that_its_field_stands_for() {
    let after = after_sheet(&STARTER, b"key,solid,tool_kind,tool_tier\nmalachite_ore,true,,3\n").unwrap();
    assert!(STARTER.block("malachite_ore").unwrap().tool().is_some());
    assert!(after.block("malachite_ore").unwrap().tool().is_none());
}

/// The error for a composition sheet whose fourth row ends in `cells`.
fn error_in_row_4(cells: &str) -> SheetError {
    let sheet = format!("block,substance,moles\r\nmalachite_ore,malachite,90\r\n\r\nmalachite_ore,{cells}\r\n");
    match after_sheet(&STARTER, sheet.as_bytes()) {
        Err(ImportError::Sheet(error)) => error,
        other => panic!("{:?} is not a sheet's error", other.err()),
    }
}

fn row_4(column: Option<&str>) -> SheetPlace {
    SheetPlace { sheet: "sheet".into(), row: 4, column: column.map(Arc::from) }
}

#[test]
fn an_unreadable_cell_keeps_its_place_and_cause() {
    let error = error_in_row_4("quartz,\"1,200\"");
    assert_eq!(error.place, row_4(Some("moles")));
    assert!(matches!(*error.cause, RowError::Cell(CellError::Ambiguous { .. })));
    assert_eq!(error.to_string(), "sheet, row 4, column `moles`: `1,200` is ambiguous: write 1.2 or 1200");
}

#[test]
fn a_broken_rule_is_traced_to_its_cell() {
    let error = error_in_row_4("quartz,-1");
    assert_eq!(error.place, row_4(Some("moles")));
    assert!(matches!(&*error.cause, RowError::BreaksRule(issue) if issue.rule() == "non-positive-moles"));
    assert!(error.to_string().starts_with("sheet, row 4, column `moles`: `moles` must be above 0"), "{error}");
}

#[test]
fn a_row_with_too_many_cells_has_no_column() {
    let error = error_in_row_4("quartz,95,5");
    assert_eq!(error.place, row_4(None));
    assert!(matches!(*error.cause, RowError::TooManyCells));
    assert!(error.to_string().starts_with("sheet, row 4: it has more cells than the header;"), "{error}");
}
