//! What must be so of a damaged sample, for each error that it can be refused with.

use super::samples::{COPPER, GRI_GASES, NICKEL, QUARTZ};
use crate::core::edit::EditError;
use crate::core::exchange::data::error::{
    CanteraError, DataChoiceError, FixedWidthError, JanafDamage, JanafError, WebBookError,
};
use crate::core::exchange::data::options::DataOptions;
use crate::core::exchange::encoding::DecodingError;
use crate::core::exchange::error::ImportError;
use crate::core::exchange::sheets::error::{CellError, RowError, SheetError, SheetFileError};
use crate::core::schema::kind::Kind;

/// `text` is a damaged copy of one of the samples of data.
pub(super) fn is_fault_of_data(error: &ImportError, text: &str, options: &DataOptions) -> bool {
    match error {
        ImportError::Decoding(DecodingError::ZeroBytes { .. }) => text.contains('\0'),
        ImportError::Empty => text.trim().is_empty(),
        ImportError::Unrecognised => !has_mark_of_a_format(text),
        ImportError::WebBook(error) => is_fault_of_webbook_table(error, text),
        ImportError::Janaf(JanafError::Damaged(damage)) => is_fault_of_janaf_table(damage, text),
        ImportError::Janaf(JanafError::UnknownPhaseTag { tag }) => tag != "cr,l" && text.contains(&format!("({tag})")),
        ImportError::Janaf(JanafError::OtherColumn { .. }) => !text.contains(COPPER.lines().nth(1).unwrap()),
        ImportError::NasaGlenn(error) => is_fault_of_fixed_width_file(error, text, NICKEL),
        ImportError::Chemkin(error) => is_fault_of_fixed_width_file(error, text, GRI_GASES),
        ImportError::Cantera(error) => is_fault_of_cantera_file(error, text),
        ImportError::DataChoice(DataChoiceError::ColumnsOverlap { labels, .. }) => {
            labels.len() > 1 && !has_quartz_up_to("A", text)
        }
        ImportError::DataChoice(DataChoiceError::NoDataForPhase { .. }) => options.phase.is_some(),
        ImportError::Edit(EditError::AddsErrors(blocked)) => {
            blocked.errors().iter().all(|issue| issue.kind == Some(Kind::Substance))
        }
        // The options answer every other choice, nothing cancels, and the text is no sheet.
        _ => false,
    }
}

fn has_mark_of_a_format(text: &str) -> bool {
    let is_webbook = text.contains("Temperature (K)\t298. ");
    let is_janaf = text.contains("\nT(K)\tCp\t");
    let is_cantera = text.contains("composition:") && text.contains("thermo:");
    is_webbook || is_janaf || is_cantera
}

/// Whether the text starts as the sample does, to the end of a row.
fn has_quartz_up_to(row: &str, text: &str) -> bool {
    let lines: Vec<_> = QUARTZ.split_inclusive('\n').collect();
    let last = lines.iter().position(|line| line.starts_with(row)).unwrap();
    text.starts_with(&lines[..=last].concat())
}

fn is_fault_of_webbook_table(error: &WebBookError, text: &str) -> bool {
    match error {
        WebBookError::BadRanges { .. } => !has_quartz_up_to("A", text),
        WebBookError::BadRow { row, .. } => !has_quartz_up_to(row, text),
        WebBookError::TooManyTables { .. } | WebBookError::SeveralFormulas { .. } => false,
    }
}

/// The number that each line starts with, if it starts with one.
fn temperatures_in(text: &str) -> Vec<f64> {
    let mut temperatures = Vec::new();
    for line in text.replace('−', "-").lines() {
        let mut cells = line.split(|character: char| character.is_whitespace() || ";\"".contains(character));
        if let Some(first) = cells.find(|cell| !cell.is_empty())
            && let Ok(kelvin) = first.parse()
        {
            temperatures.push(kelvin);
        }
    }
    temperatures
}

fn is_fault_of_janaf_table(damage: &JanafDamage, text: &str) -> bool {
    let sample: Vec<_> = COPPER.lines().collect();
    let [title, _heading, rows @ ..] = &sample[..] else { unreachable!() };
    let [_cold_row, standard_row, hot_rows @ ..] = rows else { unreachable!() };
    let lines: Vec<_> = text.lines().collect();
    let temperatures = temperatures_in(text);
    match damage {
        JanafDamage::NoTitle => lines[0] != *title,
        JanafDamage::BadTitle { title: blamed } => blamed != title && lines.contains(&blamed.as_str()),
        JanafDamage::TooManyRows { limit } => lines.len() > *limit,
        JanafDamage::PartialRow { line } | JanafDamage::BadRow { line } => !rows.contains(&lines[line - 1]),
        JanafDamage::OutOfOrder { kelvin } => {
            temperatures.array_windows().any(|[earlier, later]| later == kelvin && later < earlier)
        }
        JanafDamage::NoFormationEnthalpy => !lines.contains(standard_row),
        JanafDamage::Inconsistent { kelvin } => temperatures.contains(kelvin) && !lines.ends_with(rows),
        JanafDamage::NoChangeOfPhase { .. } => !lines.iter().any(|line| line.ends_with("\tCRYSTAL <--> LIQUID")),
        JanafDamage::NoRows => !hot_rows.iter().any(|row| lines.contains(row)),
    }
}

/// The line that is blamed is at or below the first that differs from the sample.
fn is_fault_of_fixed_width_file(error: &FixedWidthError, text: &str, sample: &str) -> bool {
    let sound_line_count = text.lines().zip(sample.lines()).take_while(|(own, sound)| own == sound).count();
    match error {
        FixedWidthError::NoNumber { line, .. }
        | FixedWidthError::ShortLine { line, .. }
        | FixedWidthError::OutOfTurn { line, .. } => *line > sound_line_count,
        FixedWidthError::CutShort { .. } | FixedWidthError::NoRecords => text != sample,
    }
}

fn is_fault_of_cantera_file(error: &CanteraError, text: &str) -> bool {
    match error {
        CanteraError::BadYaml { .. } => serde_saphyr::from_str::<serde_json::Value>(text).is_err(),
        CanteraError::UndefinedSpecies { name } => text.contains("phases") && text.contains(name),
        CanteraError::NoSpecies { .. } => !text.starts_with("mine:\n- {name: NO, composition: "),
    }
}

/// `text` is a damaged copy of `table`, which is CSV.
pub(super) fn is_fault_of_csv(error: &ImportError, text: &str, table: &str) -> bool {
    let is_header_damaged = text.lines().next() != table.lines().next();
    match error {
        ImportError::Decoding(DecodingError::ZeroBytes { .. }) => text.contains('\0'),
        ImportError::Empty => text.trim().is_empty(),
        ImportError::Unrecognised
        | ImportError::SheetFile(SheetFileError::RepeatedColumn { .. } | SheetFileError::NoTable { .. }) => {
            is_header_damaged
        }
        ImportError::UnclearTable(unclear) => is_header_damaged && unclear.tables.len() > 1,
        ImportError::Sheet(error) => is_fault_of_row(error, text),
        _ => false,
    }
}

fn is_fault_of_row(error: &SheetError, text: &str) -> bool {
    // CSV puts quotes around a cell and doubles those inside it.
    let plain = |text: &str| text.replace('"', "");
    let is_written = |cell: &str| plain(text).contains(&plain(cell));
    let has_column = error.place.column.is_some();
    match &*error.cause {
        RowError::Cell(
            CellError::NotAFlag { written }
            | CellError::NotAPosition { written }
            | CellError::Ambiguous { written, .. },
        ) => has_column && is_written(written),
        RowError::Cell(_) => has_column,
        RowError::NoSuchPhase { key, phase } => is_written(key) && is_written(phase),
        RowError::BreaksRule(issue) => issue.is_error(),
        // No definition of the starter catalogs has a syntax error.
        RowError::BrokenOwner { .. } => false,
        // The others say nothing of the text but their row.
        _ => true,
    }
}
