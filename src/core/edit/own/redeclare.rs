//! Adds, renames, retypes or removes one of a studio's own fields, with its values.

use super::declaring::{add_declaration, check_declaration, definitions_mentioning, remove_row};
use super::effects::Effects;
use super::reach::count_taking_new_default;
use super::revised::Revised;
use super::value_plan::{Step, ValuePlanner};
use crate::core::edit::change::Change;
use crate::core::edit::entry_editor::EntryEditor;
use crate::core::edit::error::{DeclarationError, EditError};
use crate::core::edit::settings::edit_settings;
use crate::core::index::definition::Definition;
use crate::core::kinds::own::declarations::path_of_declaration;
use crate::core::kinds::own::field::OwnField;
use crate::core::kinds::own::syntax::COLUMNS;
use crate::core::kinds::own::types::OwnType;
use crate::core::schema::common::CUSTOM;
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct FieldChange {
    pub kind: Kind,
    /// The declaration as it was when the change was begun, or `None` for a new one.
    pub old: Option<OwnField>,
    /// `None` removes the field.
    pub new: Option<Revised>,
}

impl FieldChange {
    /// The words for it in the Edit menu.
    pub fn label(&self) -> &'static str {
        match (&self.old, &self.new) {
            (None, _) => "declaring a field",
            (Some(_), Some(_)) => "changing a field",
            (Some(_), None) => "removing a field",
        }
    }

    pub fn plan(&self, snapshot: &Snapshot, change: &mut Change) -> Result<Effects, EditError> {
        let Some(old) = &self.old else {
            if let Some(new) = &self.new {
                add_declaration(snapshot, self.kind, &new.own, change)?;
            }
            return Ok(Effects::default());
        };
        let declaration = self.place_of(old, snapshot)?;
        match &self.new {
            Some(new) => {
                check_declaration(snapshot, self.kind, &new.own, Some(&old.name))?;
                edit_settings(snapshot, change, |editor| {
                    rewrite_declaration(editor, &declaration, self.kind, old, new)
                })?;
            }
            None => remove_row(snapshot, &declaration, change)?,
        }
        let mut effects = Effects::default();
        if let Some(new) = &self.new {
            let catalog = snapshot.definitions(self.kind);
            effects.new_default_count =
                count_taking_new_default(catalog, old, &new.own, |name| new.column_that_was(name));
        }
        for definition in definitions_mentioning(snapshot, self.kind, &old.name)? {
            self.rewrite_value(definition, old, &mut effects, change)?;
        }
        Ok(effects)
    }

    fn place_of(&self, old: &OwnField, snapshot: &Snapshot) -> Result<FieldPath, DeclarationError> {
        let present = snapshot.settings.declarations.find(self.kind, &old.name);
        match path_of_declaration(&snapshot.settings.value, self.kind, &old.name) {
            Some(path) if present.is_some_and(|declared| declared.own == *old) => Ok(path),
            _ => Err(DeclarationError::Overtaken { name: old.name.clone() }),
        }
    }

    fn rewrite_value(
        &self,
        definition: Definition<'_>,
        old: &OwnField,
        effects: &mut Effects,
        change: &mut Change,
    ) -> Result<(), EditError> {
        let path = FieldPath::of(CUSTOM).join(&old.name);
        let mut planner = ValuePlanner { definition, steps: Vec::new(), losses: &mut effects.losses };
        let planned = definition.with_tree(|root| match path.find(root) {
            Some(field) => planner.plan_field(root, field, &path, self.new.as_ref()),
            None => Ok(()),
        });
        planned.transpose()?;
        if planner.steps.is_empty() {
            return Ok(());
        }
        let mut editor = EntryEditor::new(definition);
        let mut relabellings = Vec::new();
        for step in planner.steps {
            match step {
                Step::Set(path, Value::Absent) => editor.set(&path, &Value::Absent)?,
                Step::Set(path, value) => editor.overwrite(&path, &value)?,
                Step::Relabel(path, name) => relabellings.push((path, name)),
            }
        }
        // All at once, since two columns may trade names.
        editor.relabel(&relabellings)?;
        change.rewrite(definition, editor.text());
        effects.rewritten_count += 1;
        Ok(())
    }
}

/// Only the parts that differ are written, so the rest keeps its spelling and its comments.
fn rewrite_declaration(
    editor: &mut EntryEditor<'_>,
    path: &FieldPath,
    kind: Kind,
    old: &OwnField,
    new: &Revised,
) -> Result<(), EditError> {
    let declaration = new.own.to_declaration(kind);
    let origins = new.columns.iter().map(|column| column.old_name.as_ref());
    let keeps_its_columns = !old.columns.is_empty() && origins.eq(old.columns.iter().map(|column| Some(&column.name)));
    if !keeps_its_columns || new.own.ty != OwnType::Rows {
        return set_parts(editor, path, &declaration, None);
    }
    for (row, column) in new.own.columns.iter().enumerate() {
        set_parts(editor, &path.join(COLUMNS).at_row(row), &column.to_column(), None)?;
    }
    set_parts(editor, path, &declaration, Some(COLUMNS))
}

fn set_parts(
    editor: &mut EntryEditor<'_>,
    path: &FieldPath,
    record: &Value,
    but: Option<&str>,
) -> Result<(), EditError> {
    let Value::Record(schema, slots) = record else { return Ok(()) };
    for (name, slot) in schema.names().zip(slots) {
        if Some(name) != but {
            editor.set(&path.join(name), slot)?;
        }
    }
    Ok(())
}
