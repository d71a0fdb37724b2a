//! A declaration as it is to be.

use std::sync::Arc;

use crate::core::kinds::own::field::OwnField;

/// The old and the new name of a choice.
pub(crate) type ChoiceRename = (Arc<str>, Arc<str>);

/// A field as it is to be, with what its parts were called before. Names alone could not tell a rename
/// from a removal and an addition.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Revised {
    pub own: OwnField,
    pub renamed_choices: Vec<ChoiceRename>,
    /// One for each of `own.columns`.
    pub columns: Vec<ColumnOrigin>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct ColumnOrigin {
    /// `None` for a new column.
    pub old_name: Option<Arc<str>>,
    pub renamed_choices: Vec<ChoiceRename>,
}
