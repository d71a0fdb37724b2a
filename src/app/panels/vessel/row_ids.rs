//! Ids for the rows of a charge or of the expectations, so that a half-typed number stays with its row.

use std::collections::HashMap;

use crate::core::chemistry::substance::Phase;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct RowId {
    key: String,
    phase: Option<Phase>,
    /// How many rows above it are about the same.
    repeat: usize,
}

#[derive(Default)]
pub(super) struct RowIds {
    counts: HashMap<(String, Option<Phase>), usize>,
}

impl RowIds {
    pub fn next(&mut self, key: &str, phase: Option<Phase>) -> RowId {
        let count = self.counts.entry((key.to_owned(), phase)).or_default();
        let repeat = *count;
        *count += 1;
        RowId { key: key.to_owned(), phase, repeat }
    }
}
