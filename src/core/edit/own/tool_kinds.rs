//! Adds, renames or removes one of a studio's own kinds of tool, in the blocks and items that have it too.

use std::sync::Arc;

use super::declaring::{add_word, definitions_mentioning, remove_row};
use super::effects::{Effects, Loss};
use crate::core::edit::change::Change;
use crate::core::edit::entry_editor::edit;
use crate::core::edit::error::{DeclarationError, EditError};
use crate::core::edit::settings::set_setting;
use crate::core::index::definition::Definition;
use crate::core::kinds::own::rules::check_choices;
use crate::core::kinds::own::syntax::TOOL_KINDS;
use crate::core::kinds::tool;
use crate::core::schema::decode::variant_named;
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;
use crate::core::text::tree::Node;

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum ToolKindChange {
    Add(Arc<str>),
    Rename {
        old: Arc<str>,
        new: Arc<str>,
    },
    /// What had it is left with no tool.
    Remove(Arc<str>),
}

impl ToolKindChange {
    /// The words for it in the Edit menu.
    pub fn label(&self) -> &'static str {
        match self {
            Self::Add(_) => "declaring a kind of tool",
            Self::Rename { .. } => "renaming a kind of tool",
            Self::Remove(_) => "removing a kind of tool",
        }
    }

    pub fn plan(&self, snapshot: &Snapshot, change: &mut Change) -> Result<Effects, EditError> {
        let mut effects = Effects::default();
        let kind_path = tool::kind_path();
        match self {
            Self::Add(new) => {
                check_name(snapshot, new, None)?;
                add_word(snapshot, &FieldPath::of(TOOL_KINDS), new, change)?;
            }
            Self::Rename { old, new } if old == new => {}
            Self::Rename { old, new } => {
                check_name(snapshot, new, Some(old))?;
                set_setting(snapshot, &place_of(snapshot, old)?, &Value::Text(new.clone()), change)?;
                for user in users_of(snapshot, old)? {
                    edit(user, change, |editor| editor.overwrite(&kind_path, &Value::Variant(new.clone())))?;
                    effects.rewritten_count += 1;
                }
            }
            Self::Remove(old) => {
                remove_row(snapshot, &place_of(snapshot, old)?, change)?;
                let record = kind_path.parent();
                for user in users_of(snapshot, old)? {
                    edit(user, change, |editor| editor.set(&record, &Value::Absent))?;
                    effects.rewritten_count += 1;
                    let name = record.name().to_owned();
                    effects.losses.push(Loss { at: user.at, name, was: old.to_string(), becomes: None });
                }
            }
        }
        Ok(effects)
    }
}

fn check_name(snapshot: &Snapshot, new: &Arc<str>, replaced: Option<&Arc<str>>) -> Result<(), DeclarationError> {
    let mut others = tool::built_in_kinds();
    others.extend(snapshot.settings.declarations.tool_kinds.iter().filter(|&kind| Some(kind) != replaced).cloned());
    check_choices(std::slice::from_ref(new), &others, &FieldPath::root()).map_err(DeclarationError::Unusable)
}

fn place_of(snapshot: &Snapshot, name: &Arc<str>) -> Result<FieldPath, DeclarationError> {
    let declared = snapshot.settings.value.get(TOOL_KINDS).rows();
    match declared.iter().rposition(|kind| kind.as_text() == Some(name)) {
        Some(row) => Ok(FieldPath::of(TOOL_KINDS).at_row(row)),
        None => Err(DeclarationError::Overtaken { name: name.clone() }),
    }
}

fn users_of<'a>(snapshot: &'a Snapshot, name: &Arc<str>) -> Result<Vec<Definition<'a>>, EditError> {
    // A declaration that repeats another kind has no users of its own.
    let all_kinds = [tool::built_in_kinds(), snapshot.settings.declarations.tool_kinds.clone()].concat();
    if all_kinds.iter().filter(|kind| kind.eq_ignore_ascii_case(name)).count() > 1 {
        return Ok(Vec::new());
    }
    let path = tool::kind_path();
    let is_it = |root: Node<'_>| {
        let word = path.find(root).and_then(|kind| kind.without_some().word());
        word.is_some_and(|word| variant_named(word, std::slice::from_ref(name)).is_some())
    };
    let mut users = Vec::new();
    for kind in Kind::ALL.into_iter().filter(|&kind| snapshot.schema(kind).field_at(&path).is_some()) {
        let with_a_tool = definitions_mentioning(snapshot, kind, path.parent().name())?;
        users.extend(with_a_tool.into_iter().filter(|definition| definition.with_tree(is_it) == Some(true)));
    }
    Ok(users)
}
