//! Works out what one definition's value needs when its declaration changes.

use std::sync::Arc;

use super::conversion::{Conversion, Converter};
use super::effects::Loss;
use super::revised::{ChoiceRename, Revised};
use crate::core::edit::error::{DeclarationError, EditError};
use crate::core::index::definition::Definition;
use crate::core::kinds::own::field::OwnField;
use crate::core::kinds::own::types::OwnType;
use crate::core::schema::decode::has_named_fields;
use crate::core::schema::path::FieldPath;
use crate::core::schema::value::Value;
use crate::core::text::tree::{Node, Shape};

/// One thing to do to a definition's text. The paths are those from before any of it is done.
pub(super) enum Step {
    Set(FieldPath, Value),
    Relabel(FieldPath, Arc<str>),
}

pub(super) struct ValuePlanner<'a> {
    pub definition: Definition<'a>,
    pub steps: Vec<Step>,
    pub losses: &'a mut Vec<Loss>,
}

impl ValuePlanner<'_> {
    /// `new` is `None` where the field is removed.
    pub fn plan_field(
        &mut self,
        root: Node<'_>,
        field: Node<'_>,
        path: &FieldPath,
        new: Option<&Revised>,
    ) -> Result<(), EditError> {
        let Some(new) = new else {
            self.remove(field, path);
            return Ok(());
        };
        let is_renamed = path.name() != &*new.own.name;
        if is_renamed && path.parent().join(&new.own.name).find(root).is_some() {
            return Err(self.in_the_way(&new.own.name));
        }
        let list = field.without_some();
        let holds_rows = list.shape() == Shape::List && list.children().all(has_named_fields);
        if new.own.ty != OwnType::Rows || !holds_rows {
            self.convert(field, path, &new.own, &new.renamed_choices);
            return Ok(());
        }
        for (index, row) in list.children().enumerate() {
            self.plan_row(row, &path.at_row(index), new);
        }
        self.relabel(path, &new.own);
        Ok(())
    }

    fn plan_row(&mut self, row: Node<'_>, row_path: &FieldPath, new: &Revised) {
        let columns = || new.own.columns.iter().zip(&new.columns);
        for cell in row.children() {
            let name = cell.label().unwrap_or_default();
            let path = row_path.join(name);
            let by_old_name = columns().find(|(_, origin)| origin.old_name.as_deref() == Some(name));
            // A cell may have been written before its column was declared.
            let by_new_name = || columns().find(|(column, origin)| origin.old_name.is_none() && *column.name == *name);
            match by_old_name.or_else(by_new_name) {
                Some((column, origin)) => self.convert(cell, &path, column, &origin.renamed_choices),
                None => self.remove(cell, &path),
            }
        }
    }

    fn convert(&mut self, written: Node<'_>, path: &FieldPath, new: &OwnField, renamed_choices: &[ChoiceRename]) {
        let conversion = Converter { ty: &new.field_type(), renamed_choices }.convert(written);
        if let Conversion::Lossy(left) = &conversion {
            self.note_loss(written, path, left);
        }
        if !matches!(conversion, Conversion::Exact(Value::Absent) | Conversion::Lossy(Value::Absent)) {
            self.relabel(path, new);
        }
        if let Conversion::Exact(value) | Conversion::Lossy(value) = conversion {
            self.steps.push(Step::Set(path.clone(), value));
        }
    }

    fn relabel(&mut self, path: &FieldPath, new: &OwnField) {
        if path.name() != &*new.name {
            self.steps.push(Step::Relabel(path.clone(), new.name.clone()));
        }
    }

    fn remove(&mut self, written: Node<'_>, path: &FieldPath) {
        if written.written() != "None" {
            self.note_loss(written, path, &Value::Absent);
        }
        self.steps.push(Step::Set(path.clone(), Value::Absent));
    }

    fn note_loss(&mut self, written: Node<'_>, path: &FieldPath, left: &Value) {
        self.losses.push(Loss {
            at: self.definition.at,
            name: path.name().to_owned(),
            was: written.without_some().written().to_owned(),
            becomes: if left.is_absent() { None } else { Some(left.to_ron()) },
        });
    }

    fn in_the_way(&self, name: &Arc<str>) -> EditError {
        DeclarationError::ValueInTheWay { key: self.definition.key().into(), name: name.clone() }.into()
    }
}
