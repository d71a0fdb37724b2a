//! Why a spreadsheet is refused: as a file, or at one of its rows.

use std::fmt;
use std::sync::Arc;

use super::headings::NearMiss;
use super::passed_over::PassedOver;
use crate::core::edit::EditError;
use crate::core::edit::typed::TypedError;
use crate::core::index::issue::Issue;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::error::UnknownKey;
use crate::core::text::phrase::{listed, printable, quoted};

const MOST_LISTED_SHEETS: usize = 5;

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
    #[error("it has more than {limit} tables, which is the limit: put rows with the same headings into one")]
    TooManyTables { limit: usize },
    #[error("there is no catalog table in it{}", what_was_passed_over(.passed_over))]
    NoTable { passed_over: Vec<PassedOver> },
    #[error("{} has two columns for `{column}`", quoted(.sheet))]
    RepeatedColumn { sheet: Arc<str>, column: Arc<str> },
}

impl SheetFileError {
    pub(super) fn damaged(error: impl std::error::Error + Send + Sync + 'static) -> Self {
        Self::DamagedWorkbook(Box::new(error))
    }
}

fn what_was_passed_over(passed_over: &[PassedOver]) -> String {
    let mut text = String::new();
    for passed in passed_over.iter().take(MOST_LISTED_SHEETS) {
        text.push_str(&format!("\nPassed over {passed}."));
    }
    text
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
    #[error(
        "it has more cells than the header; put quotes around a value that holds the separator, or in Markdown write `\\|`"
    )]
    TooManyCells,
    #[error("the file is cut short here")]
    CutShort,
    #[error("a cell opens a quote that is not closed, and would swallow the rows below it")]
    UnclosedQuote,
    #[error("it has a cell past column {limit}, which is the limit")]
    TooWide { limit: usize },
    #[error("this {0}")]
    LacksHeading(NearMiss),
    #[error("{} is not a heading, and the rows could be misread without `{meant}`: mend it, or name it otherwise", quoted(.written))]
    MisspeltHeading { written: String, meant: Arc<str> },
    #[error("the heading gives the unit {}, but {}", quoted(.written), unit_of_field(.own.as_deref()))]
    ForeignUnit { written: String, own: Option<String> },
    #[error("it disagrees with {other} about {}: hide or remove the one that is out of date", quoted(.key))]
    Disagrees { key: String, other: SheetPlace },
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
    #[error("the {kind} id {id} is that of {}, but the row names {}", quoted(.key_of_id), quoted(.named))]
    IdOfAnother { kind: Kind, id: u32, key_of_id: String, named: String },
    #[error(
        "the {kind} id {id} is that of {}, but {} is the name of another {kind}: mend the id, or give the key too",
        quoted(.key_of_id),
        quoted(.named)
    )]
    NameOfAnother { kind: Kind, id: u32, key_of_id: String, named: String },
    #[error("{} does not have the id {id}, so it is not deleted", quoted(.key))]
    NotItsId { key: String, id: String },
    #[error("this row gives {} the key of another {kind}, {}", quoted(.old_key), quoted(.new_key))]
    TakesKeyOfAnother { kind: Kind, old_key: String, new_key: String },
    #[error("an earlier row gives {} another key, {}", quoted(.old_key), quoted(.earlier))]
    RenamedTwice { old_key: String, earlier: String },
    #[error("{} passes from one {kind} to another here, and could mean either: import the new keys alone first", quoted(.key))]
    KeyChangesHands { kind: Kind, key: String },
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
    #[error("this row matches several: add the columns that tell them apart")]
    SeveralMatches,
    #[error("a row is deleted only if it is named: give its `{column}`")]
    UnnamedDeletion { column: Arc<str> },
    #[error("{} has no row {position}", quoted(.key))]
    NoSuchPosition { key: String, position: usize },
    #[error(
        "the rows of {} may have moved since this sheet was made, so it is not clear which one is meant: export it again",
        quoted(.key)
    )]
    UnsurePosition { key: String },
    #[error("an earlier row is about the same one")]
    RepeatedChildRow,
    #[error(transparent)]
    Edit(#[from] EditError),
    /// The row can be read, but the catalogs would then have this error.
    #[error("{}", message_with_help(.0))]
    BreaksRule(Box<Issue>),
    /// As above, but the error would be in a definition that the sheets leave alone.
    #[error("the {kind} {} would then have an error: {}", quoted(.key), .issue.message())]
    BreaksAnother { kind: Kind, key: String, issue: Box<Issue> },
}

impl RowError {
    pub fn needs_renames(&self) -> bool {
        matches!(self, Self::ReplacesReleased { .. } | Self::TakesKeyOfAnother { .. })
    }
}

fn unit_of_field(unit: Option<&str>) -> String {
    match unit {
        Some(unit) => format!("the field is in {unit}: convert the values, or take a mere remark out of the heading"),
        None => "the field is not in that unit: convert the values, and take it out of the heading".to_owned(),
    }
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
    #[error("it holds {0}{advice}", advice = .0.advice())]
    Unusable(UnusableCell),
    #[error("its format shows it in {}, which is not the field's unit", quoted(.unit))]
    ShownInUnit { unit: Arc<str> },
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
    #[error("a formula with no saved value")]
    UnsavedFormula,
}

impl UnusableCell {
    fn advice(&self) -> &'static str {
        match self {
            Self::FormulaError { .. } | Self::Date => ", which is no value",
            Self::UnsavedFormula => ": open the workbook in a spreadsheet program, and save it again",
        }
    }
}
