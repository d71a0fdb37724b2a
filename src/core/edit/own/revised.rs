//! A declaration as it is to be.

use std::sync::Arc;

use crate::core::kinds::own::field::OwnField;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct ChoiceRename {
    pub old: Arc<str>,
    pub new: Arc<str>,
}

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

impl Revised {
    /// `own` with no choice or column renamed.
    pub fn with_same_parts(own: OwnField) -> Self {
        let origin =
            |column: &OwnField| ColumnOrigin { old_name: Some(column.name.clone()), renamed_choices: Vec::new() };
        Self { columns: own.columns.iter().map(origin).collect(), renamed_choices: Vec::new(), own }
    }

    pub(super) fn column_that_was(&self, old_name: &str) -> Option<&OwnField> {
        let position = self.columns.iter().position(|origin| origin.old_name.as_deref() == Some(old_name))?;
        self.own.columns.get(position)
    }
}
