//! Changes the fields and rows of one definition, and no other bytes.

mod restructuring;

use std::collections::BTreeMap;

use crate::core::edit::change::Change;
use crate::core::edit::error::EditError;
use crate::core::edit::layout::{Style, indent_at, removal, starts_line, swap};
use crate::core::edit::spelling::{RowLayout, content, field_value};
use crate::core::edit::splicing::spliced;
use crate::core::index::definition::Definition;
use crate::core::schema::decode::decode;
use crate::core::schema::diagnostic::Diagnostics;
use crate::core::schema::field::Field;
use crate::core::schema::options::OptionStyle;
use crate::core::schema::path::{FieldPath, Step};
use crate::core::schema::types::Schema;
use crate::core::schema::value::Value;
use crate::core::text::comments::comments_inside;
use crate::core::text::document::Document;
use crate::core::text::parser::parse_value;
use crate::core::text::span::Splice;
use crate::core::text::tree::{Node, Shape};

/// Adds to `change` what `work` does to `target`. If `work` fails, nothing is added.
pub(crate) fn edit(
    target: Definition<'_>,
    change: &mut Change,
    work: impl FnOnce(&mut EntryEditor<'_>) -> Result<(), EditError>,
) -> Result<(), EditError> {
    let mut editor = EntryEditor::new(target);
    work(&mut editor)?;
    change.rewrite(target, editor.text());
    Ok(())
}

/// Sets one field in several definitions.
pub(super) fn set_in<'a>(
    targets: impl IntoIterator<Item = Definition<'a>>,
    path: &FieldPath,
    value: &Value,
    change: &mut Change,
) -> Result<(), EditError> {
    for target in targets {
        edit(target, change, |editor| editor.set(path, value))?;
    }
    Ok(())
}

pub(crate) struct EntryEditor<'a> {
    schema: &'a Schema,
    options: &'a OptionStyle,
    /// What an edit is refused with if the text cannot be read.
    syntax_error: EditError,
    is_broken: bool,
    style: Style,
    /// The entry as it is so far. Its first line's indentation stands before it, so that new lines can follow that.
    text: String,
    /// The offset in `text` at which the entry itself starts.
    entry_start: usize,
}

impl<'a> EntryEditor<'a> {
    pub(super) fn new(definition: Definition<'a>) -> Self {
        Self::in_style(definition, Style::of(definition.file))
    }

    /// `style` must be that of the definition's file.
    pub(super) fn in_style(definition: Definition<'a>, style: Style) -> Self {
        let file_text = definition.file.document.text();
        let start = definition.span.start();
        let indent = if starts_line(file_text, start) { indent_at(file_text, start) } else { "" };
        Self {
            schema: definition.schema(),
            options: &definition.file.options,
            syntax_error: EditError::BrokenDefinition { key: definition.key().into() },
            is_broken: definition.is_broken(),
            style,
            text: [indent, definition.text()].concat(),
            entry_start: indent.len(),
        }
    }

    /// For a file that is one record.
    pub(super) fn for_file(path: &str, document: &Document, schema: &'a Schema, options: &'a OptionStyle) -> Self {
        Self {
            schema,
            options,
            syntax_error: EditError::BrokenFile { file: path.into() },
            is_broken: false,
            style: Style::with_line_end(document.line_end()),
            text: document.text().to_owned(),
            entry_start: 0,
        }
    }

    pub(super) fn text(&self) -> &str {
        &self.text[self.entry_start..]
    }

    /// Writes `value` at `path`, or removes what is there for [`Value::Absent`]. An equal value keeps its spelling.
    pub fn set(&mut self, path: &FieldPath, value: &Value) -> Result<(), EditError> {
        self.write_out_default_list_around(path)?;
        self.apply(path, |editor, root| editor.plan_set(root, path, value))
    }

    pub fn set_all(&mut self, fields: &[(FieldPath, Value)]) -> Result<(), EditError> {
        for (path, value) in fields {
            self.set(path, value)?;
        }
        Ok(())
    }

    /// Sets values whose paths all number the rows as they are now. The text is parsed once for each value of a row,
    /// and not for each row as well.
    pub(super) fn set_many(&mut self, fields: &[(&FieldPath, &Value)]) -> Result<(), EditError> {
        let mut removed_rows = Vec::new();
        let mut in_rows = BTreeMap::<_, Vec<_>>::new();
        for &(path, value) in fields {
            self.write_out_default_list_around(path)?;
            let first_row = path.steps().iter().position(|step| matches!(step, Step::Row(_)));
            match first_row {
                _ if path.is_row() && value.is_absent() => removed_rows.push(path),
                Some(position) => in_rows.entry(&path.steps()[..=position]).or_default().push((path, value)),
                None => self.set(path, value)?,
            }
        }
        // Edits in different rows cannot touch each other's text, so each round makes one in every row.
        let rounds = in_rows.values().map(Vec::len).max().unwrap_or(0);
        for round in 0..rounds {
            let edits: Vec<_> = in_rows.values().filter_map(|of_row| of_row.get(round)).collect();
            self.apply(edits[0].0, |editor, root| {
                let plans = edits.iter().map(|(path, value)| editor.plan_set(root, path, value));
                Some(plans.collect::<Option<Vec<_>>>()?.concat())
            })?;
        }
        removed_rows.sort_by(|one, other| other.steps().cmp(one.steps()));
        for row in removed_rows {
            self.set(row, &Value::Absent)?;
        }
        Ok(())
    }

    pub fn add_row(&mut self, list: &FieldPath, row: &Value) -> Result<(), EditError> {
        self.write_out_default_list_around(&list.at_row(0))?;
        self.apply(list, |editor, root| editor.plan_new_row(root, list, row))
    }

    pub fn swap_rows(&mut self, list: &FieldPath, first: usize, second: usize) -> Result<(), EditError> {
        let first_path = list.at_row(first);
        let second_path = list.at_row(second);
        self.apply(&second_path, |editor, root| {
            let first_row = first_path.find(root)?;
            let second_row = second_path.find(root)?;
            Some(swap(&editor.text, first_row.span(), second_row.span()))
        })
    }

    /// One value of a list cannot be changed while the whole list is a default.
    fn write_out_default_list_around(&mut self, path: &FieldPath) -> Result<(), EditError> {
        if !path.is_row() {
            return Ok(());
        }
        let list = path.parent();
        let Some(default) = self.schema.field_at(&list).and_then(Field::default) else { return Ok(()) };
        self.apply(&list, |editor, root| match list.find(root) {
            Some(written) if written.written() != "None" => Some(Vec::new()),
            _ => editor.plan_set(root, &list, default),
        })
    }

    /// Parses the text as it is so far, and makes the splices of `plan` in it. A plan of `None` means that the
    /// definition has no place for `path`.
    fn apply(
        &mut self,
        path: &FieldPath,
        plan: impl FnOnce(&Self, Node<'_>) -> Option<Vec<Splice>>,
    ) -> Result<(), EditError> {
        let broken = || self.syntax_error.clone();
        let no_such_place = || EditError::NoSuchPlace { path: path.clone() };
        if self.is_broken {
            return Err(broken());
        }
        let Ok((tree, _)) = parse_value(&self.text) else { return Err(broken()) };
        let root = tree.root(&self.text).ok_or_else(broken)?;
        let splices = plan(self, root).ok_or_else(no_such_place)?;
        let edited = spliced(&self.text, &splices).ok_or_else(no_such_place)?;
        self.text = edited.text;
        Ok(())
    }

    fn plan_set(&self, root: Node<'_>, path: &FieldPath, value: &Value) -> Option<Vec<Splice>> {
        let Some(node) = path.find(root) else { return self.plan_addition(root, path, value) };
        if value.is_absent() {
            let removed = self.record_left_empty(root, path).unwrap_or(node);
            return Some(removal(&self.text, removed.span_with_label()));
        }
        let mut diagnostics = Diagnostics::default();
        let present_value = decode(node, self.schema.type_at(path)?, path, &mut diagnostics);
        if present_value == *value && diagnostics.list.is_empty() {
            return Some(Vec::new());
        }
        let field_start = node.span_with_label().start();
        let layout = self.row_layout_at(field_start);
        let inside = node.without_some();
        let keeps_its_some = inside.span() != node.span();
        let written = if keeps_its_some {
            content(self.options, path, value, layout)
        } else {
            field_value(self.options, path, value, layout)
        };
        Some(vec![Splice::new(inside.span(), self.dressed(&written, field_start))])
    }

    /// The record that holds nothing but the field at `path`, if it would mean the same left out as left empty.
    fn record_left_empty<'t>(&self, root: Node<'t>, path: &FieldPath) -> Option<Node<'t>> {
        let holder = path.parent();
        if path.is_row() || holder.is_row() {
            return None;
        }
        self.schema.field_at(&holder)?.default()?;
        let record = holder.find(root)?;
        let holds_more = record.without_some().children().count() > 1 || !comments_inside(record.written()).is_empty();
        if holds_more { None } else { Some(record) }
    }

    /// Writes a field that is not there yet, with the records around it. A missing row is never made.
    fn plan_addition(&self, root: Node<'_>, path: &FieldPath, value: &Value) -> Option<Vec<Splice>> {
        if lacks_a_row(root, path) {
            return None;
        }
        if value.is_absent() {
            return Some(Vec::new());
        }
        let parent_path = path.parent();
        if let Some(parent) = parent_path.find(root).map(Node::without_some)
            && parent.shape() == Shape::Record
        {
            return Some(self.plan_new_field(parent, path, value));
        }
        let parent_schema = self.schema.field_at(&parent_path)?.ty.inner_schema()?;
        let parent_value = Value::record(parent_schema, [(path.name(), value.clone())]);
        self.plan_set(root, &parent_path, &parent_value)
    }

    fn plan_new_field(&self, record: Node<'_>, path: &FieldPath, value: &Value) -> Vec<Splice> {
        let name = path.name();
        let Some(neighbour) = self.field_to_follow(record, path) else {
            let written = field_value(self.options, path, value, RowLayout::Inline);
            return vec![Splice::insert(closing_bracket(record), format!("{name}: {written}"))];
        };
        let is_dense = self.text[..neighbour.span().start()].ends_with(':');
        let gap = if is_dense { "" } else { " " };
        let anchor = neighbour.span_with_label();
        let written = field_value(self.options, path, value, self.row_layout_at(anchor.start()));
        let field = format!("{name}:{gap}{}", self.dressed(&written, anchor.start()));
        self.style.insert_after(&self.text, anchor, &[field])
    }

    /// The nearest field of `record` that comes before the one at `path` in the schema, or else its last.
    fn field_to_follow<'t>(&self, record: Node<'t>, path: &FieldPath) -> Option<Node<'t>> {
        let holder = self.schema.field_at(&path.parent());
        let record_schema: &Schema = match holder.and_then(|holder| holder.ty.inner_schema()) {
            Some(inner) => inner,
            None => self.schema,
        };
        let earlier_names = record_schema.names().take_while(|name| *name != path.name());
        let nearest = earlier_names.filter_map(|name| record.field(name)).last();
        nearest.or_else(|| record.children().last())
    }

    fn plan_new_row(&self, root: Node<'_>, path: &FieldPath, row: &Value) -> Option<Vec<Splice>> {
        let field = match path.find(root) {
            Some(field) if field.without_some().shape() == Shape::List => field,
            _ => return self.plan_set(root, path, &Value::List(vec![row.clone()])),
        };
        let list = field.without_some();
        let row_path = path.at_row(list.children().count());
        let written = content(self.options, &row_path, row, RowLayout::Inline);
        if let Some(last) = list.children().last() {
            return Some(self.style.insert_after(&self.text, last.span(), &[written]));
        }
        let is_table = matches!(row, Value::Record(..));
        let layout = self.row_layout_at(field.span_with_label().start());
        if is_table && layout == RowLayout::Spread {
            return Some(vec![self.style.fill(&self.text, closing_bracket(list), &[written])]);
        }
        Some(vec![Splice::insert(closing_bracket(list), written)])
    }

    /// A table is spread over lines only where its field starts a line.
    fn row_layout_at(&self, field_start: usize) -> RowLayout {
        if starts_line(&self.text, field_start) { RowLayout::Spread } else { RowLayout::Inline }
    }

    fn dressed(&self, written: &str, field_start: usize) -> String {
        self.style.dress(written, indent_at(&self.text, field_start))
    }
}

/// Whether `path` leads to or through a row that is not written.
fn lacks_a_row(root: Node<'_>, path: &FieldPath) -> bool {
    if path.find(root).is_some() {
        return false;
    }
    path.is_row() || lacks_a_row(root, &path.parent())
}

fn closing_bracket(record_or_list: Node<'_>) -> usize {
    record_or_list.span().end() - 1
}
