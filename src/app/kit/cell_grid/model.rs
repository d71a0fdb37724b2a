//! What a grid is told of its content, and what it tells of the user's acts. Its owner keeps the selection.

use eframe::egui::{Id, Pos2};

use crate::app::kit::theme::Tone;

/// A cell's place among the rows and columns that the grid was given in this frame.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct GridPlace {
    pub row: usize,
    pub column: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum SortMark {
    Ascending,
    Descending,
}

pub(crate) struct GridColumn {
    /// By this it keeps its width when other columns come and go.
    pub id: Id,
    pub heading: String,
    pub help: String,
    pub is_numeric: bool,
    pub sort: Option<SortMark>,
}

/// The first column is frozen, and names its row.
pub(crate) struct GridShape<'a> {
    pub label: &'a str,
    pub columns: &'a [GridColumn],
    pub row_count: usize,
    /// The cell that typing goes to.
    pub cursor: Option<GridPlace>,
    /// The end of the selection that Shift moves.
    pub far_corner: Option<GridPlace>,
}

/// What a click in a cell can do, besides selecting it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum CellControl {
    Plain,
    List,
    TickBox { is_ticked: bool },
}

#[derive(Debug, Clone)]
pub(crate) struct GridCell {
    pub text: String,
    pub control: CellControl,
    /// For a value that nobody wrote, such as a default.
    pub is_faint: bool,
    pub is_read_only: bool,
    pub tone: Option<Tone>,
    /// Shown on hover.
    pub notes: Vec<String>,
}

#[derive(Debug, Clone)]
pub(crate) struct GridRow {
    /// What assistive tools call it.
    pub name: String,
    pub cells: Vec<GridCell>,
    pub is_unsaved: bool,
}

/// A grid asks only about the rows in view.
pub(crate) trait GridContent {
    fn row(&mut self, row: usize) -> &GridRow;
    fn is_selected(&self, place: GridPlace) -> bool;
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum GridTarget {
    Cell(GridPlace),
    Row(usize),
    Column(usize),
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum GridEvent {
    Select(GridTarget),
    /// Selects from the cursor to there.
    Extend(GridTarget),
    /// Adds to the selection, or takes out of it.
    Toggle(GridTarget),
    SelectAll,
    /// Widens the selection to whole rows.
    SelectRows,
    SelectColumns,
    /// Edits the cursor's cell, starting from its value.
    Edit,
    /// The user has begun to type over the cursor's cell. The text is left among the frame's events, for an input.
    TypeOver,
    Clear,
    Copy,
    Cut,
    Paste(String),
    Sort {
        column: usize,
    },
    Menu {
        corner: Pos2,
    },
}
