//! The changes to offer for an issue, and the rename of the key at a cursor.

use super::navigation::Mention;
use crate::core::edit::EditError;
use crate::core::edit::change::Change;
use crate::core::edit::intent::Intent;
use crate::core::index::definition::Definition;
use crate::core::index::issue::Issue;
use crate::core::snapshot::Snapshot;
use crate::core::snapshot::error::UnknownKey;

#[derive(Debug)]
pub(crate) struct Action {
    pub title: String,
    pub change: Change,
    pub is_safe: bool,
}

/// Its fixes, and then for a warning the way to allow it. Whatever cannot be done just now is left out.
pub(crate) fn actions_for(snapshot: &Snapshot, issue: &Issue) -> Vec<Action> {
    let mut actions = Vec::new();
    let mut offer = |title: String, intent: Intent, is_safe: bool| {
        if let Ok(change) = intent.plan(snapshot) {
            actions.push(Action { title, change, is_safe });
        }
    };
    for (fix_index, fix) in issue.fixes().iter().enumerate() {
        offer(fix.title.to_string(), Intent::Fix { issue: issue.clone().into(), fix_index }, fix.is_safe);
    }
    if !issue.is_error()
        && let Some(at) = issue.subject
    {
        let rule = issue.rule();
        offer(format!("Allow `{rule}` in this {}", at.kind), Intent::Allow { at, rule }, false);
    }
    actions
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum RenameRefusal {
    #[error("only a key can be renamed: put the cursor on one")]
    NoKey,
    #[error(transparent)]
    Unknown(#[from] UnknownKey),
    #[error(transparent)]
    Edit(#[from] EditError),
}

/// The key at a cursor, and the definition that has it.
pub(crate) struct Renamable<'a> {
    pub mention: Mention,
    snapshot: &'a Snapshot,
    definition: Definition<'a>,
}

impl<'a> Renamable<'a> {
    pub fn at(snapshot: &'a Snapshot, path: &str, offset: usize) -> Result<Self, RenameRefusal> {
        let mention = Mention::at(snapshot, path, offset).ok_or(RenameRefusal::NoKey)?;
        let definition = match mention.definition(snapshot) {
            Some(definition) => definition,
            None => snapshot.find(mention.kind, &mention.key)?,
        };
        Ok(Self { mention, snapshot, definition })
    }

    pub fn renamed(&self, new_key: &str) -> Result<Change, RenameRefusal> {
        Ok(Intent::Rename { at: self.definition.at, new_key: new_key.to_owned() }.plan(self.snapshot)?)
    }
}
