//! Damaged copies of good files. A refusal must say why, and what is accepted must be sound.

use std::sync::{Arc, LazyLock};

use proptest::prelude::*;
use proptest::sample::Index;
use rust_xlsxwriter::Workbook;

use super::blame::{is_fault_of_csv, is_fault_of_data};
use super::samples::{COPPER, GRI_GASES, NICKEL, QUARTZ, SPECIES};
use super::{GAME, after_sheet, exported, plan_data, plan_sheet, under_key_x};
use crate::core::chemistry::substance::Phase;
use crate::core::exchange::data::options::DataOptions;
use crate::core::exchange::error::ImportError;
use crate::core::exchange::export::ExportTarget;
use crate::core::exchange::import::ZIP_SIGNATURE;
use crate::core::exchange::sheets::error::SheetError;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::tests::damage::{CaseOutcome, check_both_outcomes, damaged, damages};
use crate::tests::fixture::{STARTER, seeded};

fn check_data(text: &str, options: &DataOptions) -> CaseOutcome {
    let plan = match plan_data(text, options) {
        Ok(plan) => plan,
        Err(error) => {
            assert!(is_fault_of_data(&error, text, options), "{text:?}: {error:?}");
            assert_is_worded(&error);
            return CaseOutcome::Refused;
        }
    };
    let after = plan.change.preview(&GAME).unwrap();
    after.bake().unwrap();
    assert!(
        !plan.records.is_empty() || !plan.account.skipped.is_empty(),
        "nothing was imported, and no reason is given"
    );
    assert_eq!(after.count(Kind::Substance), GAME.count(Kind::Substance) + plan.records.len());
    for record in &plan.records {
        after.substance(&record.substance.key, Some(record.data.phase)).unwrap();
    }
    CaseOutcome::Accepted
}

/// The message has words, and does not trail off where its cause should be.
fn assert_is_worded(error: &ImportError) {
    let message = error.to_string();
    assert!(message.contains(' ') && !message.trim_end().ends_with(':'), "{error:?}");
}

fn check_damaged_data(sample: &str, options: &DataOptions) {
    assert_eq!(check_data(sample, options), CaseOutcome::Accepted);
    check_both_outcomes(200, damages(), |damages| check_data(&damaged(sample, &damages), options));
}

fn as_solid_copper() -> DataOptions {
    DataOptions { formula: Some("Cu".into()), phase: Some(Phase::Solid), ..under_key_x() }
}

#[test]
fn a_damaged_webbook_table_bakes_or_is_refused() {
    check_damaged_data(QUARTZ, &as_solid_copper());
}

#[test]
fn a_damaged_janaf_table_bakes_or_is_refused() {
    check_damaged_data(COPPER, &as_solid_copper());
}

#[test]
fn a_damaged_cantera_file_bakes_or_is_refused() {
    check_damaged_data(SPECIES, &DataOptions::default());
}

#[test]
fn a_damaged_nasa_glenn_file_bakes_or_is_refused() {
    check_damaged_data(NICKEL, &DataOptions::default());
}

#[test]
fn a_damaged_chemkin_file_bakes_or_is_refused() {
    check_damaged_data(GRI_GASES, &DataOptions::default());
}

fn assert_is_sound(bytes: &[u8], after: Snapshot) {
    after.bake().unwrap();
    let again = plan_sheet(&Arc::new(after), bytes).unwrap();
    assert!(again.change.is_empty(), "a second import is not a no-op");
}

fn assert_is_in_the_text(error: &SheetError, text: &str) {
    let line_count = text.replace("\r\n", "\n").split_terminator(['\r', '\n']).count() as u64;
    assert!((1..=line_count).contains(&error.place.row), "{error}");
    assert_eq!(&*error.place.sheet, "sheet");
}

/// `text` is a copy of `table`, damaged or not.
fn check_csv(text: &str, table: &str) -> CaseOutcome {
    match after_sheet(&STARTER, text.as_bytes()) {
        Ok(after) => {
            assert_is_sound(text.as_bytes(), after);
            CaseOutcome::Accepted
        }
        Err(error) => {
            assert!(is_fault_of_csv(&error, text, table), "{text:?}: {error:?}");
            assert_is_worded(&error);
            if let ImportError::Sheet(error) = &error {
                assert_is_in_the_text(error, text);
            }
            CaseOutcome::Refused
        }
    }
}

/// The header and the first three rows of each exported table.
fn table_heads() -> Vec<String> {
    let mut heads = Vec::new();
    for table in exported(&STARTER, ExportTarget::Csv) {
        let lines = str::from_utf8(&table).unwrap().split_inclusive('\n');
        heads.push(lines.take(4).collect());
    }
    heads
}

#[test]
fn a_damaged_csv_table_is_taken_whole_or_refused_at_one_of_its_rows() {
    let heads = table_heads();
    for head in &heads {
        assert_eq!(check_csv(head, head), CaseOutcome::Accepted);
    }
    let inputs = (prop::sample::select(heads), damages());
    check_both_outcomes(300, inputs, |(head, damages)| check_csv(&damaged(&head, &damages), &head));
}

static WORKBOOK: LazyLock<Vec<u8>> = LazyLock::new(|| exported(&STARTER, ExportTarget::Xlsx).remove(0));

proptest! {
    #![proptest_config(seeded(100))]

    /// The archive has checksums, so a wrong byte is either outside the cells or is found before any cell is read.
    #[test]
    fn a_wrong_byte_in_a_workbook_never_reaches_a_cell(place: Index, flipped_bits in 1..=u8::MAX) {
        let mut bytes = WORKBOOK.clone();
        *place.get_mut(&mut bytes) ^= flipped_bits;
        match plan_sheet(&STARTER, &bytes) {
            Ok(plan) => prop_assert!(plan.change.is_empty()),
            Err(error @ ImportError::SheetFile(_)) => assert_is_worded(&error),
            // Without its signature, the file is not taken for a workbook.
            Err(error) => prop_assert!(!bytes.starts_with(ZIP_SIGNATURE), "{error}"),
        }
    }
}

fn cells_of(csv: &str) -> Vec<Vec<String>> {
    let reader = csv::ReaderBuilder::new().has_headers(false).from_reader(csv.as_bytes());
    let mut rows = Vec::new();
    for record in reader.into_records() {
        rows.push(record.unwrap().iter().map(str::to_owned).collect());
    }
    rows
}

fn as_csv(rows: &[Vec<String>]) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        writer.write_record(row).unwrap();
    }
    writer.into_inner().unwrap()
}

fn as_workbook(rows: &[Vec<String>]) -> Vec<u8> {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet().set_name("sheet").unwrap();
    for (index, row) in (0..).zip(rows) {
        sheet.write_row(index, 0, row).unwrap();
    }
    workbook.save_to_buffer().unwrap()
}

#[test]
fn a_damaged_cell_means_in_a_workbook_what_it_does_in_csv() {
    let tables: Vec<_> = table_heads().iter().map(|head| cells_of(head)).collect();
    let inputs = (prop::sample::select(tables), any::<Index>(), any::<Index>(), damages());
    check_both_outcomes(80, inputs, |(mut rows, row, column, damages)| {
        let below_header = &mut rows[1..];
        let cells: &mut Vec<String> = row.get_mut(below_header);
        let cell = column.get_mut(cells);
        // Only in CSV does an apostrophe guard a formula.
        *cell = damaged(cell, &damages).replace('\'', "");

        let from_workbook = after_sheet(&STARTER, &as_workbook(&rows));
        let from_csv = after_sheet(&STARTER, &as_csv(&rows));
        match (from_workbook, from_csv) {
            (Ok(from_workbook), Ok(from_csv)) => {
                assert!(from_workbook.sources == from_csv.sources);
                from_workbook.bake().unwrap();
                CaseOutcome::Accepted
            }
            (Err(from_workbook), Err(from_csv)) => {
                assert_eq!(from_workbook.to_string(), from_csv.to_string());
                CaseOutcome::Refused
            }
            (from_workbook, from_csv) => panic!("only one is refused: {:?}", from_workbook.err().or(from_csv.err())),
        }
    });
}
