//! Why an edit of a table's cells changes nothing, and which cell is the cause.

use std::fmt;

use super::column::CellId;
use crate::core::edit::EditError;
use crate::core::edit::adjust::CellProblem;
use crate::core::exchange::sheets::clipboard::ClipboardError;
use crate::core::exchange::sheets::error::{CellError, RowError};
use crate::core::text::phrase::{counted, quoted};

#[derive(Debug)]
pub(crate) struct Refusal {
    /// `None` if no one cell is the cause.
    pub cell: Option<CellId>,
    pub reason: Box<Reason>,
}

impl Refusal {
    pub(super) fn at(cell: CellId, reason: impl Into<Reason>) -> Self {
        Self { cell: Some(cell), reason: Box::new(reason.into()) }
    }
}

impl<R: Into<Reason>> From<R> for Refusal {
    fn from(reason: R) -> Self {
        Self { cell: None, reason: Box::new(reason.into()) }
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Extent {
    pub rows: usize,
    pub columns: usize,
}

impl fmt::Display for Extent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} and {}", counted(self.rows, "row"), counted(self.columns, "column"))
    }
}

/// A `place` is in a designer's words: `Malachite Ore › Tool tier`.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Reason {
    #[error("what was selected is no longer there")]
    Gone,
    #[error("a word of the filter is ignored, so it may show more rows than you mean: mend the filter first")]
    IgnoredWord,
    #[error("these cells are read-only: select cells that hold a field")]
    ReadOnly,
    #[error("no selected cell holds a number that can be changed")]
    NoNumbers,
    #[error("there is no row above to fill from: select the cell to copy, and the cells below it")]
    NothingAbove,
    #[error("{place} cannot be read, so it cannot be copied")]
    UnreadableSource { place: String },
    #[error("{place} must have a value")]
    Required { place: String },
    #[error(
        "emptying {place} would also remove its depths and its grade field: untick \"Found in the world\" in its form"
    )]
    TakesMoreAlong { place: String },
    #[error("{place} is changed one definition at a time: type it in its cell")]
    Identity { place: String },
    #[error("{place} {problem}")]
    Number { place: String, problem: CellProblem },
    #[error("{name} has been released, so saves may hold it. It can be deprecated, but not deleted")]
    Released { name: String },
    #[error("{name} is used by {users}. Change that first, or deprecate {name} instead")]
    InUse { name: String, users: String },
    #[error("that would add {}. {place}: {message}", counted(*.count, "error"))]
    AddsErrors { count: usize, place: String, message: String },
    #[error(transparent)]
    Clipboard(#[from] ClipboardError),
    #[error("the pasted text has {pasted}, and from this cell on there is room for {room}")]
    DoesNotFit { pasted: Extent, room: Extent },
    #[error(
        "the first pasted line reads as headings, but {} would land under {own}. If it is a line of values, put the headings above it",
        quoted(.pasted)
    )]
    OtherHeading { pasted: String, own: String },
    #[error(
        "the pasted rows are in another order than the table's: the line with {} would land on {own}. Sort and filter both alike",
        quoted(.pasted)
    )]
    OtherOrder { pasted: String, own: String },
    #[error("{place}: {cause}")]
    Pasted { place: String, cause: CellError },
    #[error(transparent)]
    Heading(#[from] Box<RowError>),
    #[error(transparent)]
    Edit(#[from] EditError),
}
