//! How a sheet was read, where a person might have expected otherwise.

use std::fmt;
use std::sync::Arc;

use super::passed_over::RowNumbers;
use crate::core::text::phrase::quoted;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum SheetNote {
    ShortRows { sheet: Arc<str>, rows: RowNumbers },
    HiddenColumnRead { sheet: Arc<str>, heading: String },
    PositionsOverruled { sheet: Arc<str>, rows: RowNumbers },
}

impl fmt::Display for SheetNote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ShortRows { sheet, rows } => {
                write!(f, "the last cells are missing in {rows} of {}, so those fields stay as they are", quoted(sheet))
            }
            Self::HiddenColumnRead { sheet, heading } => {
                let heading = quoted(heading);
                write!(f, "the hidden column {heading} of {} was read, since it tells the rows apart", quoted(sheet))
            }
            Self::PositionsOverruled { sheet, rows } => {
                write!(f, "the position is out of date in {rows} of {}, so the other cells decided", quoted(sheet))
            }
        }
    }
}
