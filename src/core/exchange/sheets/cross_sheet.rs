//! What one import remembers from sheet to sheet.

use std::collections::HashSet;

use super::note::SheetNote;
use super::origins::EditOrigins;
use super::passed_over::PassedOver;
use super::renames::PendingRenames;
use super::statements::Statements;
use super::subject::Subject;

#[derive(Default)]
pub(super) struct CrossSheet {
    pub renames: PendingRenames,
    pub origins: EditOrigins,
    pub statements: Statements,
    /// What rows delete, whether or not it was still there.
    pub deleted: HashSet<Subject>,
    /// The definitions in whose lists a sheet has added or deleted rows, so that no later sheet's positions hold.
    pub reshaped: HashSet<Subject>,
    pub passed_over: Vec<PassedOver>,
    pub notes: Vec<SheetNote>,
}
