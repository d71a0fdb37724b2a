//! What a designer asks for, and the change of text that does it.

use std::sync::Arc;

use super::append::append;
use super::change::Change;
use super::deletion::deletion_of;
use super::entry_editor::{edit, set_in};
use super::error::EditError;
use super::keys::check_new_key;
use super::own::proposal::Proposal;
use super::phases::{all_records, is_shared_by_phases, one_record_per_phase, records_of_one_name};
use super::settings::{edit_settings, set_setting};
use super::{copy, fixes, release, rename};
use crate::core::chemistry::substance::Phase;
use crate::core::index::definition::Definition;
use crate::core::index::issue::Issue;
#[cfg(feature = "gui")]
use crate::core::kinds::scenario::typed::Scenario;
use crate::core::kinds::settings;
use crate::core::schema::common::{ALLOW, DEPRECATED, ID, KEY, NAME};
use crate::core::schema::identity::DefinitionRef;
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;

/// An intent speaks of one snapshot, and must be planned against that one.
#[derive(Debug, Clone)]
pub(crate) enum Intent {
    /// Sets a field, or removes a field or a row. A field that phases share is set in all of them.
    Set {
        at: DefinitionRef,
        path: FieldPath,
        value: Value,
    },
    /// Sets a field in all the phases of a substance, although they need not agree on it.
    SetInEveryPhase {
        at: DefinitionRef,
        path: FieldPath,
        value: Value,
    },
    /// Names a record, and the other phases that had the same name.
    NamePhases {
        at: DefinitionRef,
        name: String,
    },
    AddRow {
        at: DefinitionRef,
        list: FieldPath,
        row: Value,
    },
    SwapRows {
        at: DefinitionRef,
        list: FieldPath,
        rows: [usize; 2],
    },
    /// Adds a definition with the fields of `value` to a file. It gets the next id.
    Create {
        kind: Kind,
        file: Arc<str>,
        value: Value,
    },
    /// A substance is copied with all its phases.
    Duplicate(DefinitionRef),
    /// Copies a substance's record as another of its phases.
    AddPhase {
        at: DefinitionRef,
        phase: Phase,
    },
    /// Of a substance, this removes one phase.
    Delete(DefinitionRef),
    DeleteWithPhases(DefinitionRef),
    Rename {
        at: DefinitionRef,
        new_key: String,
    },
    /// Replaces a definition's whole text.
    Rewrite {
        at: DefinitionRef,
        text: String,
    },
    /// Gives a scenario these stages and expectations, and changes only what differs.
    #[cfg(feature = "gui")]
    UpdateScenario {
        at: DefinitionRef,
        scenario: Box<Scenario>,
    },
    /// Applies one of an issue's fixes.
    Fix {
        issue: Box<Issue>,
        fix_index: usize,
    },
    /// Silences a warning in one definition.
    Allow {
        at: DefinitionRef,
        rule: &'static str,
    },
    /// Sets a field of `workshop.ron`.
    SetSetting {
        path: FieldPath,
        value: Value,
    },
    /// Adds a value to the end of a list in `workshop.ron`.
    AddToSetting {
        list: FieldPath,
        value: Value,
    },
    /// Changes the declaration of an own field or a kind of tool, and its values with it.
    Redeclare(Proposal),
    Release,
}

impl Intent {
    pub fn deprecation(at: DefinitionRef, is_deprecated: bool) -> Self {
        let value = if is_deprecated { Value::Bool(true) } else { Value::Absent };
        Self::SetInEveryPhase { at, path: FieldPath::of(DEPRECATED), value }
    }

    /// The same intent in a later snapshot, given the way to find a place there. `None` if its place is gone.
    pub fn relocated(
        self,
        find: impl Fn(DefinitionRef, &FieldPath) -> Option<(DefinitionRef, FieldPath)>,
    ) -> Option<Self> {
        let find_definition = |at: DefinitionRef| {
            let (found, _) = find(at, &FieldPath::root())?;
            Some(found)
        };
        let find_row = |at: DefinitionRef, list: &FieldPath, row: usize| {
            let (_, found) = find(at, &list.at_row(row))?;
            found.row()
        };
        let relocated = match self {
            Self::Set { at, path, value } => {
                let (at, path) = find(at, &path)?;
                Self::Set { at, path, value }
            }
            Self::SetInEveryPhase { at, path, value } => {
                let (at, path) = find(at, &path)?;
                Self::SetInEveryPhase { at, path, value }
            }
            Self::NamePhases { at, name } => Self::NamePhases { at: find_definition(at)?, name },
            Self::AddRow { at, list, row } => {
                let (at, list) = find(at, &list)?;
                Self::AddRow { at, list, row }
            }
            Self::SwapRows { at, list, rows: [first, second] } => {
                let first = find_row(at, &list, first)?;
                let second = find_row(at, &list, second)?;
                let (at, list) = find(at, &list)?;
                Self::SwapRows { at, list, rows: [first, second] }
            }
            Self::Duplicate(at) => Self::Duplicate(find_definition(at)?),
            Self::AddPhase { at, phase } => Self::AddPhase { at: find_definition(at)?, phase },
            Self::Delete(at) => Self::Delete(find_definition(at)?),
            Self::DeleteWithPhases(at) => Self::DeleteWithPhases(find_definition(at)?),
            Self::Rename { at, new_key } => Self::Rename { at: find_definition(at)?, new_key },
            Self::Rewrite { at, text } => Self::Rewrite { at: find_definition(at)?, text },
            #[cfg(feature = "gui")]
            Self::UpdateScenario { at, scenario } => Self::UpdateScenario { at: find_definition(at)?, scenario },
            Self::Allow { at, rule } => Self::Allow { at: find_definition(at)?, rule },
            Self::Create { .. }
            | Self::SetSetting { .. }
            | Self::AddToSetting { .. }
            | Self::Redeclare(_)
            | Self::Release => self,
            // An issue holds offsets of its own, so it must be found again among the later snapshot's.
            Self::Fix { .. } => return None,
        };
        Some(relocated)
    }

    /// The definition that the intent added, in the snapshot that followed it.
    pub fn made(&self, after: &Snapshot) -> Option<DefinitionRef> {
        match self {
            Self::Create { kind, value, .. } => {
                let key = value.get(KEY).as_text()?;
                let created = after.find(*kind, key).ok()?;
                Some(created.at)
            }
            Self::Duplicate(at) => {
                let original = after.definitions(at.kind).iter().nth(at.index as usize)?;
                let last_phase = all_records(after, original).iter().map(|record| record.at).max()?;
                copy_after(last_phase, after)
            }
            Self::AddPhase { at, .. } => copy_after(*at, after),
            _ => None,
        }
    }

    /// The words for it in the Edit menu.
    pub fn label(&self, snapshot: &Snapshot) -> String {
        match self {
            Self::Set { path, value: Value::Absent, .. } if path.is_row() => "removing a row".to_owned(),
            Self::Set { at, path, .. } | Self::SetInEveryPhase { at, path, .. } => {
                match snapshot.schema(at.kind).field_at(path) {
                    Some(field) => format!("setting {}", field.label),
                    None => format!("setting {}", path.name()),
                }
            }
            Self::NamePhases { .. } => "setting name".to_owned(),
            Self::AddRow { .. } => "adding a row".to_owned(),
            Self::SwapRows { .. } => "moving a row".to_owned(),
            Self::Create { kind, .. } => format!("the new {kind}"),
            Self::Duplicate(at) => format!("the new {}", at.kind),
            Self::AddPhase { .. } => "the new phase".to_owned(),
            Self::Delete(at) | Self::DeleteWithPhases(at) => format!("deleting a {}", at.kind),
            Self::Rename { .. } => "the rename".to_owned(),
            Self::Rewrite { .. } => "the source edit".to_owned(),
            #[cfg(feature = "gui")]
            Self::UpdateScenario { .. } => "updating the scenario".to_owned(),
            Self::Fix { .. } => "the fix".to_owned(),
            Self::Allow { .. } => "allowing the warning".to_owned(),
            Self::SetSetting { path, .. } | Self::AddToSetting { list: path, .. } => {
                match settings::SCHEMA.field_at(path) {
                    Some(field) => format!("changing the setting “{}”", field.label),
                    None => format!("changing the setting “{}”", path.name()),
                }
            }
            Self::Redeclare(proposal) => proposal.label().to_owned(),
            Self::Release => "the release".to_owned(),
        }
    }

    pub fn plan(&self, snapshot: &Snapshot) -> Result<Change, EditError> {
        snapshot.require_read()?;
        let mut change = Change::default();
        match self {
            Self::Set { at, path, value } => set(snapshot, snapshot.definition(*at), path, value, &mut change)?,
            Self::SetInEveryPhase { at, path, value } => {
                set_in(all_records(snapshot, snapshot.definition(*at)), path, value, &mut change)?;
            }
            Self::NamePhases { at, name } => {
                let records = records_of_one_name(snapshot, snapshot.definition(*at));
                set_in(records, &FieldPath::of(NAME), &Value::text(name), &mut change)?;
            }
            Self::AddRow { at, list, row } => {
                edit(snapshot.definition(*at), &mut change, |editor| editor.add_row(list, row))?;
            }
            Self::SwapRows { at, list, rows: [first, second] } => {
                edit(snapshot.definition(*at), &mut change, |editor| editor.swap_rows(list, *first, *second))?;
            }
            Self::Create { kind, file, value } => create(snapshot, *kind, file, value.clone(), &mut change)?,
            Self::Duplicate(at) => copy::duplicate(snapshot, &[*at], &mut change)?,
            Self::AddPhase { at, phase } => copy::add_phase(snapshot.definition(*at), *phase, &mut change)?,
            Self::Delete(at) => change = deletion_of(snapshot, &[snapshot.definition(*at)])?,
            Self::DeleteWithPhases(at) => {
                change = deletion_of(snapshot, &all_records(snapshot, snapshot.definition(*at)))?
            }
            Self::Rename { at, new_key } => rename::rename(snapshot, snapshot.definition(*at), new_key, &mut change)?,
            Self::Rewrite { at, text } => rewrite(snapshot.definition(*at), text, &mut change),
            #[cfg(feature = "gui")]
            Self::UpdateScenario { at, scenario } => update_scenario(snapshot.definition(*at), scenario, &mut change)?,
            Self::Fix { issue, fix_index } => {
                let fix = issue.fixes().get(*fix_index).ok_or(EditError::NoSuchFix)?;
                fixes::plan(snapshot, issue, fix, &mut change)?;
            }
            Self::Allow { at, rule } => {
                let list = FieldPath::of(ALLOW);
                edit(snapshot.definition(*at), &mut change, |editor| editor.add_row(&list, &Value::text(rule)))?;
            }
            Self::SetSetting { path, value } => set_setting(snapshot, path, value, &mut change)?,
            Self::AddToSetting { list, value } => {
                edit_settings(snapshot, &mut change, |editor| editor.add_row(list, value))?;
            }
            Self::Redeclare(proposal) => {
                proposal.plan(snapshot, &mut change)?;
            }
            Self::Release => release::release(snapshot, &mut change)?,
        }
        Ok(change)
    }
}

/// A copy stands straight after its original.
fn copy_after(original: DefinitionRef, snapshot: &Snapshot) -> Option<DefinitionRef> {
    let copy = DefinitionRef { kind: original.kind, index: original.index + 1 };
    let exists = (copy.index as usize) < snapshot.count(copy.kind);
    if exists { Some(copy) } else { None }
}

fn set(
    snapshot: &Snapshot,
    definition: Definition<'_>,
    path: &FieldPath,
    value: &Value,
    change: &mut Change,
) -> Result<(), EditError> {
    if is_shared_by_phases(definition.schema(), path) {
        set_in(one_record_per_phase(snapshot, definition), path, value, change)
    } else {
        set_in([definition], path, value, change)
    }
}

fn create(
    snapshot: &Snapshot,
    kind: Kind,
    file: &Arc<str>,
    mut value: Value,
    change: &mut Change,
) -> Result<(), EditError> {
    check_new_key(snapshot, kind, &value.get(KEY).to_plain())?;
    if snapshot.schema(kind).field(ID).is_some() {
        let id = snapshot.next_id(kind)?;
        value.put(ID, Value::Whole(id.into()));
    }
    append(snapshot, kind, file, &[value], change)
}

#[cfg(feature = "gui")]
fn update_scenario(definition: Definition<'_>, wanted: &Scenario, change: &mut Change) -> Result<(), EditError> {
    let key = definition.key();
    let present = Scenario::read(&definition.value()).map_err(|_| EditError::BrokenDefinition { key: key.into() })?;
    let old = present.to_value(key, "");
    let new = wanted.to_value(key, "");
    edit(definition, change, |editor| super::revising::revise(editor, &FieldPath::root(), &old, &new))
}

/// Typed text has bare line feeds, which a file with Windows line ends must not get.
fn rewrite(definition: Definition<'_>, text: &str, change: &mut Change) {
    if definition.file.document.line_end() == "\r\n" {
        change.rewrite(definition, &text.replace("\r\n", "\n").replace('\n', "\r\n"));
    } else {
        change.rewrite(definition, text);
    }
}
