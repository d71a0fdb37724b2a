//! Why a spreadsheet is refused: as a file, or at one of its rows.

use std::fmt;
use std::sync::Arc;

use crate::core::edit::EditError;
use crate::core::edit::typed::TypedError;
use crate::core::index::issue::Issue;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::error::UnknownKey;
use crate::core::text::phrase::{listed, printable, quoted};

/// A fault that belongs to no row.
#[derive(Debug, thiserror::Error)]
pub(crate) enum SheetFileError {
    #[error("this is an old .xls workbook, or one with a password: save it as plain .xlsx")]
    OldWorkbook,
    #[error("this is not an .xlsx workbook, or it is damaged or cut short: {0}")]
    DamagedWorkbook(Box<dyn std::error::Error + Send + Sync>),
    #[error("the workbook unpacks to more than the limit of {mebibytes} MiB")]
    UnpacksTooLarge { mebibytes: u64 },
    #[error("it has more than {limit} cells, which is the limit")]
    TooManyCells { limit: usize },
    #[error("no sheet of this workbook has the headings of a catalog table")]
    NoTable,
    #[error("no CSV file in this folder has the headings of a catalog table")]
    NoTableInFolder,
    #[error("{} has two columns for `{column}`", quoted(.sheet))]
    RepeatedColumn { sheet: Arc<str>, column: Arc<str> },
}

/// A sheet whose headings fit several tables equally well.
#[derive(Debug, thiserror::Error)]
#[error("{} could be a table of {}: put which in its name", quoted(.sheet), listed(.tables, "or"))]
pub(crate) struct UnclearTable {
    pub sheet: Arc<str>,
    pub tables: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct SheetPlace {
    pub sheet: Arc<str>,
    /// From 1, as the spreadsheet shows it.
    pub row: u64,
    /// The column's name in the table, however the sheet spells its heading. `None` is the row as a whole.
    pub column: Option<Arc<str>>,
}

impl SheetPlace {
    pub(super) fn error(self, cause: impl Into<RowError>) -> SheetError {
        SheetError { place: self, cause: Box::new(cause.into()) }
    }
}

impl fmt::Display for SheetPlace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, row {}", printable(&self.sheet), self.row)?;
        if let Some(column) = &self.column {
            write!(f, ", column `{column}`")?;
        }
        Ok(())
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{place}: {cause}")]
pub(crate) struct SheetError {
    pub place: SheetPlace,
    pub cause: Box<RowError>,
}

/// What is wrong with a row.
#[derive(Debug, thiserror::Error)]
pub(crate) enum RowError {
    #[error("it has more cells than the header; put quotes around a value that holds the separator")]
    TooManyCells,
    #[error("the file is cut short here")]
    CutShort,
    #[error(transparent)]
    Cell(#[from] CellError),
    #[error("{} is in an earlier row too", quoted(.key))]
    RepeatedDefinition { key: String },
    #[error(
        "the {kind} id {id} was released as {}, and this row gives it both a new key, {}, and a new name",
        quoted(.old_key),
        quoted(.new_key)
    )]
    ReplacesReleased { kind: Kind, id: u32, old_key: String, new_key: String },
    #[error("no {0} matches this row, and a new one needs a key")]
    NeedsKey(Kind),
    #[error(transparent)]
    UnknownKey(#[from] UnknownKey),
    #[error("{} has a syntax error", quoted(.key))]
    BrokenOwner { key: String },
    #[error("{} has no phase {}", quoted(.key), quoted(.phase))]
    NoSuchPhase { key: String, phase: String },
    #[error("{} has several records: say which", quoted(.key))]
    SeveralPhases { key: String },
    #[error("this row matches several: add a `position` column, or the columns that tell them apart")]
    SeveralMatches,
    #[error("an earlier row is about the same one")]
    RepeatedChildRow,
    #[error(transparent)]
    Edit(#[from] EditError),
    /// The row can be read, but the catalogs would then have this error.
    #[error("{}", message_with_help(.0))]
    BreaksRule(Box<Issue>),
}

fn message_with_help(issue: &Issue) -> String {
    match issue.help() {
        Some(help) => format!("{}; {help}", issue.message()),
        None => issue.message().to_owned(),
    }
}

/// Why a cell gives no value for its column.
#[derive(Debug, thiserror::Error)]
pub(crate) enum CellError {
    #[error("it holds {0}, which is no value")]
    Unusable(UnusableCell),
    #[error("it is empty, and must have a value")]
    Empty,
    #[error("{} is neither true nor false", quoted(.written))]
    NotAFlag { written: String },
    #[error("{} is not a whole number from 1", quoted(.written))]
    NotAPosition { written: String },
    #[error("{} is ambiguous: write {} or {as_whole}", quoted(.written), without_trailing_zeros(.as_decimal))]
    Ambiguous { written: String, as_decimal: String, as_whole: String },
    #[error(transparent)]
    WrongType(#[from] TypedError),
}

fn without_trailing_zeros(decimal: &str) -> &str {
    decimal.trim_end_matches('0').trim_end_matches('.')
}

/// What a workbook's cell can hold that no field takes.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(crate) enum UnusableCell {
    #[error("the error {}", quoted(.code))]
    FormulaError { code: String },
    #[error("a date")]
    Date,
}
