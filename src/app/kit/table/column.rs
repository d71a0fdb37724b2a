//! What a table is told about each of its columns.

pub(crate) struct TableColumn {
    pub(super) heading: String,
    pub(super) help: Option<String>,
    pub(super) share: f32,
    pub(super) least_width: f32,
    pub(super) is_numeric: bool,
}

/// `share` is the column's part of the width, against the others' shares, as long as every cell has room.
pub(crate) fn text_column(heading: impl Into<String>, share: f32) -> TableColumn {
    TableColumn { heading: heading.into(), help: None, share, least_width: 0.0, is_numeric: false }
}

/// It gets the width that its numbers need before any column of text does.
pub(crate) fn number_column(heading: impl Into<String>, share: f32) -> TableColumn {
    TableColumn { is_numeric: true, ..text_column(heading, share) }
}

impl TableColumn {
    /// The heading shows `help` on hover.
    pub fn explained(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// For a column of controls, since a table measures only text.
    pub fn at_least(self, least_width: f32) -> Self {
        Self { least_width, ..self }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Sort {
    pub column: usize,
    pub is_descending: bool,
}

impl Sort {
    /// Numbers start with the largest and text with A. Another click on the same heading turns the order round.
    pub(super) fn after_click_on(self, index: usize, column: &TableColumn) -> Self {
        let is_descending = if self.column == index { !self.is_descending } else { column.is_numeric };
        Self { column: index, is_descending }
    }
}
