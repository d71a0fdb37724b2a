//! A change of a declaration that is yet to be confirmed, and what it would do.

use super::effects::Effects;
use super::redeclare::FieldChange;
use super::tool_kinds::ToolKindChange;
use crate::core::edit::change::{Change, new_issues};
use crate::core::edit::error::EditError;
use crate::core::index::issue::Issue;
use crate::core::snapshot::Snapshot;

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Proposal {
    Field(Box<FieldChange>),
    ToolKind(ToolKindChange),
}

pub(crate) struct Foresight {
    pub effects: Effects,
    pub after: Snapshot,
    /// They do not stop the change, since the values that have them are kept for the designer to mend.
    pub new_errors: Vec<Issue>,
}

impl Proposal {
    /// The words for it in the Edit menu.
    pub fn label(&self) -> &'static str {
        match self {
            Self::Field(field) => field.label(),
            Self::ToolKind(tool_kind) => tool_kind.label(),
        }
    }

    pub fn plan(&self, snapshot: &Snapshot, change: &mut Change) -> Result<Effects, EditError> {
        match self {
            Self::Field(field) => field.plan(snapshot, change),
            Self::ToolKind(tool_kind) => tool_kind.plan(snapshot, change),
        }
    }

    /// Makes the change in a copy of the catalogs.
    pub fn foresee(&self, before: &Snapshot) -> Result<Foresight, EditError> {
        let mut change = Change::default();
        let effects = self.plan(before, &mut change)?;
        let after = change.outcome(before)?;
        let new_errors = new_issues(before, &after).into_iter().filter(|issue| issue.is_error()).cloned().collect();
        Ok(Foresight { effects, after, new_errors })
    }

    /// An addition touches no value.
    pub fn only_adds(&self) -> bool {
        match self {
            Self::Field(field) => field.old.is_none(),
            Self::ToolKind(tool_kind) => matches!(tool_kind, ToolKindChange::Add(_)),
        }
    }
}
