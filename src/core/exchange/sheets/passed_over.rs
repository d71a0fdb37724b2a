//! What an import of sheets does not read.

use std::fmt;
use std::sync::Arc;

use crate::core::text::phrase::quoted;

/// It is worded to follow "Passed over".
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum PassedOver {
    Column { sheet: Arc<str>, heading: String },
    NoTable { sheet: Arc<str> },
    OtherFile { name: String },
}

impl fmt::Display for PassedOver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Column { sheet, heading } => {
                write!(f, "the column {} of {}, which is not a field", quoted(heading), quoted(sheet))
            }
            Self::NoTable { sheet } => write!(f, "{}, which has not the headings of a catalog table", quoted(sheet)),
            Self::OtherFile { name } => write!(f, "{}, which is not a CSV table", quoted(name)),
        }
    }
}
