//! A definition from another folder, as text for a file of this one. Its comments and its layout come along.

use super::append::{Manner, NewEntry};
use super::entry_editor::EntryEditor;
use super::error::EditError;
use super::layout::{Style, end_with_comma, indent_at, starts_line};
use super::splicing::spliced;
use crate::core::index::definition::Definition;
use crate::core::schema::options::OptionStyle;
use crate::core::schema::path::FieldPath;
use crate::core::schema::value::Value;
use crate::core::text::comments::remarks;
use crate::core::text::literal::string_literal;
use crate::core::text::parser::{parse_value, trailing_trivia_end};
use crate::core::text::span::{Span, Splice};
use crate::core::text::tree::{Node, Shape};

pub(crate) struct Transplant<'a> {
    original: Definition<'a>,
    /// Its text, with the fields that it is to have here.
    text: String,
}

impl<'a> Transplant<'a> {
    pub fn new(original: Definition<'a>, changed_fields: &[(FieldPath, Value)]) -> Result<Self, EditError> {
        let mut editor = EntryEditor::new(original);
        editor.set_all(changed_fields)?;
        Ok(Self { original, text: editor.text().to_owned() })
    }

    /// `None` if the text does not parse, which that of a sound definition does.
    fn respelled_for(&self, options: &OptionStyle) -> Option<String> {
        let (tree, _) = parse_value(&self.text).ok()?;
        let mut splices = Vec::new();
        respell(tree.root(&self.text)?, &FieldPath::root(), options, &mut splices);
        Some(spliced(&self.text, &splices)?.text)
    }
}

impl NewEntry for Transplant<'_> {
    fn spelled(&self, manner: &Manner<'_>) -> String {
        let file = self.original.file;
        let file_text = file.document.text();
        let mut text = String::new();
        for comment in comments_around(self.original) {
            text += comment;
            text += "\n";
        }
        text += self.respelled_for(manner.options).as_deref().unwrap_or(&self.text);
        let start = self.original.span.start();
        let indent = if starts_line(file_text, start) { indent_at(file_text, start) } else { "" };
        Style::of(file).undress(&text, indent)
    }
}

/// Writes options as the new file does, and escapes what a change of indentation would alter in a string.
fn respell(node: Node<'_>, path: &FieldPath, options: &OptionStyle, splices: &mut Vec<Splice>) {
    if let Some(text) = node.text()
        && node.written().contains(['\n', '\t'])
    {
        splices.push(Splice::new(node.span(), string_literal(&text.replace("\r\n", "\n"))));
    }
    for (row, child) in node.children().enumerate() {
        let path = match child.label() {
            Some(name) => path.join(name),
            None => path.at_row(row),
        };
        let content = child.without_some();
        let (opening, closing) = option_marks(content, &path, options);
        // `Some(kind: Axe)` has one pair of brackets for both the option and the record.
        let content_start = content.record_name().filter(|&(name, _)| name == "Some" || opening == "Some");
        let content_start = content_start.map_or(content.span().start(), |(_, name)| name.end());
        replace_mark(child, Span::new(child.span().start(), content_start), opening, splices);
        respell(content, &path, options, splices);
        replace_mark(child, Span::new(content.span().end(), child.span().end()), closing, splices);
    }
}

/// What the new file writes before and after this content.
fn option_marks(content: Node<'_>, path: &FieldPath, options: &OptionStyle) -> (&'static str, &'static str) {
    if !options.wraps(path) || content.word() == Some("None") {
        ("", "")
    } else if options.extensions.unwrap_variant_newtypes && content.shape() == Shape::Record {
        ("Some", "")
    } else {
        ("Some(", ")")
    }
}

/// `old` is a part of `field` that holds no value. Comments in it stay, before the new mark.
fn replace_mark(field: Node<'_>, old: Span, mark: &str, splices: &mut Vec<Splice>) {
    let offset = field.span().start();
    let written = &field.written()[old.start() - offset..old.end() - offset];
    if written == mark {
        return;
    }
    let mut new = String::new();
    if let Some(first_comment) = written.find('/') {
        for comment in comments_in(&written[first_comment..]) {
            new += comment;
            new += "\n";
        }
    }
    splices.push(Splice::new(old, new + mark));
}

/// The comments above a definition, and then those at the end of its last line.
fn comments_around(definition: Definition<'_>) -> Vec<&str> {
    let file = definition.file;
    let text = file.document.text();
    let previous = definition.span.start().checked_sub(1).and_then(|before| file.entries.last_from(before));
    let gap_start = match previous {
        Some((previous, _)) => rest_of_line(text, previous).end(),
        None => file.list_start.map_or(definition.span.start(), |bracket| bracket + 1),
    };
    let mut comments = comments_in(text.get(gap_start..definition.span.start()).unwrap_or_default());
    comments.extend(comments_in(rest_of_line(text, definition.span).of(text)));
    comments
}

/// What follows an entry's comma on its line. It is empty where another entry follows there.
fn rest_of_line(text: &str, entry: Span) -> Span {
    let start = end_with_comma(text, entry);
    Span::new(start, trailing_trivia_end(text, start).unwrap_or(start))
}

fn comments_in(between: &str) -> Vec<&str> {
    let all = remarks(between).into_iter().map(|remark| remark.of(between));
    all.filter(|remark| remark.starts_with("//") || remark.starts_with("/*")).collect()
}
