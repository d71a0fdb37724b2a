//! What an import of sheets does not read.

use std::fmt;
use std::sync::Arc;

use super::error::SheetPlace;
use super::headings::NearMiss;
use crate::core::text::phrase::{listed, quoted};

/// A filter can hide every other row of thousands.
const MOST_LISTED_RUNS: usize = 8;

/// It is worded to follow "Passed over".
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum PassedOver {
    OtherFile { name: String },
    HiddenSheet { sheet: Arc<str> },
    NoTable { sheet: Arc<str>, first_row: Option<u64>, near_miss: Option<NearMiss> },
    AboveHeader { sheet: Arc<str>, rows: RowNumbers },
    OutsideTables { sheet: Arc<str>, rows: RowNumbers },
    CodeBlock { sheet: Arc<str>, line: usize },
    HtmlTable { sheet: Arc<str>, line: u64 },
    HiddenRows { sheet: Arc<str>, rows: RowNumbers },
    Column { sheet: Arc<str>, heading: String, nearest: Option<Arc<str>> },
    HiddenColumn { sheet: Arc<str>, heading: String },
    NoHeading { sheet: Arc<str>, column_letters: String },
    NothingToDelete { place: SheetPlace },
    RowOfDeleted { place: SheetPlace, key: String },
}

impl fmt::Display for PassedOver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OtherFile { name } => write!(f, "{}, which is not a CSV table", quoted(name)),
            Self::HiddenSheet { sheet } => write!(f, "the hidden sheet {}", quoted(sheet)),
            Self::NoTable { sheet, first_row, near_miss } => {
                if let Some(row) = first_row {
                    write!(f, "the table at row {row} of ")?;
                }
                match near_miss {
                    Some(near_miss) => write!(f, "{}, which {near_miss}", quoted(sheet)),
                    None => write!(f, "{}, which lacks the headings of a catalog table", quoted(sheet)),
                }
            }
            Self::AboveHeader { sheet, rows } => write!(f, "{rows} of {}, above the header", quoted(sheet)),
            Self::OutsideTables { sheet, rows } => {
                write!(f, "{rows} of {}, outside any table: look for a blank line or a faulty rule row", quoted(sheet))
            }
            Self::CodeBlock { sheet, line } => write!(f, "the code block at line {line} of {}", quoted(sheet)),
            Self::HtmlTable { sheet, line } => write!(f, "the HTML table at line {line} of {}", quoted(sheet)),
            Self::HiddenRows { sheet, rows } => write!(f, "the hidden {rows} of {}", quoted(sheet)),
            Self::Column { sheet, heading, nearest } => {
                write!(f, "the column {} of {}, which is not a field", quoted(heading), quoted(sheet))?;
                match nearest {
                    Some(name) => write!(f, "; the nearest is `{name}`"),
                    None => Ok(()),
                }
            }
            Self::HiddenColumn { sheet, heading } => {
                write!(f, "the hidden column {} of {}", quoted(heading), quoted(sheet))
            }
            Self::NoHeading { sheet, column_letters } => {
                write!(f, "column {column_letters} of {}, which has no heading", quoted(sheet))
            }
            Self::NothingToDelete { place } => {
                write!(f, "row {} of {}, since what it deletes is not there", place.row, quoted(&place.sheet))
            }
            Self::RowOfDeleted { place, key } => {
                write!(f, "row {} of {}, since {} is deleted", place.row, quoted(&place.sheet), quoted(key))
            }
        }
    }
}

/// Rows of a sheet, in order. They are worded as `row 2`, or `rows 2 to 5 and 9`.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct RowNumbers(pub Vec<u64>);

impl fmt::Display for RowNumbers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut runs = self.0.chunk_by(|row, next| row + 1 == *next);
        let mut parts = Vec::new();
        for run in runs.by_ref().take(MOST_LISTED_RUNS) {
            match run {
                [first, .., last] => parts.push(format!("{first} to {last}")),
                _ => parts.extend(run.iter().map(u64::to_string)),
            }
        }
        let rest: usize = runs.map(<[u64]>::len).sum();
        if rest > 0 {
            parts.push(format!("{rest} more"));
        }
        let noun = if self.0.len() == 1 { "row" } else { "rows" };
        write!(f, "{noun} {}", listed(parts, "and"))
    }
}
