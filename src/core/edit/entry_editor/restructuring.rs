//! Edits for a definition whose own fields are about to change, so that its present schema does not describe them.

use std::sync::Arc;

use super::EntryEditor;
use crate::core::edit::error::EditError;
use crate::core::edit::layout::{removal, rest_of_own_line};
use crate::core::schema::path::FieldPath;
use crate::core::schema::value::Value;
use crate::core::text::span::{Span, Splice};
use crate::core::text::tree::{Node, Shape};

impl EntryEditor<'_> {
    /// Replaces what is written at `path`, whatever type the schema gives it.
    pub fn overwrite(&mut self, path: &FieldPath, value: &Value) -> Result<(), EditError> {
        self.apply(path, |_, root| Some(vec![Splice::new(path.find(root)?.without_some().span(), value.to_ron())]))
    }

    /// Gives the field at each path the name beside it.
    pub fn relabel(&mut self, names: &[(FieldPath, Arc<str>)]) -> Result<(), EditError> {
        let Some((first, _)) = names.first() else { return Ok(()) };
        self.apply(first, |_, root| {
            let relabelling =
                |(path, name): &(FieldPath, Arc<str>)| Some(Splice::new(path.find(root)?.label_span()?, &**name));
            names.iter().map(relabelling).collect()
        })
    }

    /// Moves a field, with its value byte for byte as it is written. The schema need not have the field yet.
    pub fn move_field(&mut self, from: &FieldPath, to: &FieldPath) -> Result<(), EditError> {
        let mut written = String::new();
        self.apply(from, |editor, root| {
            let field = from.find(root)?;
            written = field.written().to_owned();
            let Some(comment) = comment_beside(&editor.text, field.span_with_label()) else {
                return Some(removal(&editor.text, field.span_with_label()));
            };
            // Under `custom` the value shares its line, so its comment needs an end.
            written += &format!(" /* {} */", comment.of(&editor.text).trim_start_matches('/').trim());
            Some(removal(&editor.text, Span::new(field.span_with_label().start(), comment.end())))
        })?;
        // New text gets the file's line ends and indentation, which would alter a string. So a stand-in goes first.
        self.apply(to, |editor, root| match to.parent().find(root).map(Node::without_some) {
            Some(record) if record.shape() == Shape::Record => {
                Some(editor.plan_new_field(record, to, &Value::Whole(0)))
            }
            _ => editor.plan_set(root, &to.parent(), &Value::Verbatim(format!("({}: 0)", to.name()).into())),
        })?;
        self.apply(to, |_, root| Some(vec![Splice::new(to.find(root)?.span(), written)]))
    }
}

/// The `//` comment after a field that has its line to itself, if `/*` and `*/` can stand around its words.
fn comment_beside(text: &str, field: Span) -> Option<Span> {
    let rest = rest_of_own_line(text, field)?;
    let comment = rest.of(text).trim_start();
    let can_be_closed = comment.starts_with("//") && !comment.contains("/*") && !comment.contains("*/");
    let has_its_comma = text[field.end()..rest.start()].trim() == ",";
    if can_be_closed && has_its_comma { Some(Span::new(rest.end() - comment.len(), rest.end())) } else { None }
}
