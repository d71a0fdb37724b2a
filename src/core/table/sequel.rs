//! What becomes of a table's selection once a plan is applied.

use super::subject::RowPlace;

#[derive(Debug, Clone)]
pub(crate) enum Sequel {
    Nothing,
    /// The cursor goes to a neighbour.
    LeaveDeletedRow,
    /// Their places are those after the change.
    SelectRows(Vec<RowPlace>),
}
