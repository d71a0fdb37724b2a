//! New text with blanks for the user to fill in: a field, a row or a whole definition.

use std::sync::Arc;

use crate::core::edit::templates::new_row;
use crate::core::schema::field::Field;
use crate::core::schema::options::OptionStyle;
use crate::core::schema::path::FieldPath;
use crate::core::schema::types::{Schema, Type};
use crate::core::schema::value::Value;

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Piece {
    /// Lines are parted by `\n`, and indented from where the first starts.
    Text(String),
    /// What it holds at first, which may be nothing.
    Blank(String),
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Template {
    pub pieces: Vec<Piece>,
}

impl Template {
    pub(super) fn of_text(text: impl Into<String>) -> Self {
        Self { pieces: vec![Piece::Text(text.into())] }
    }

    pub(super) fn push(&mut self, text: &str) {
        self.pieces.push(Piece::Text(text.to_owned()));
    }

    /// Puts a file's own `unit` of indentation in place of each tab. A string's tabs are escaped, and so stay.
    pub(super) fn indent_by(&mut self, unit: &str) {
        for piece in &mut self.pieces {
            if let Piece::Text(text) = piece {
                *text = text.replace('\t', unit);
            }
        }
    }

    /// With each blank as it is at first.
    pub fn to_plain(&self) -> String {
        self.pieces.iter().map(|(Piece::Text(text) | Piece::Blank(text))| text.as_str()).collect()
    }
}

/// Whether new text may take several lines.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layout {
    OneLine,
    Spread,
}

/// Writes a template, with options in the way of one file.
pub(super) struct TemplateWriter<'a> {
    pub template: Template,
    options: &'a OptionStyle,
    layout: Layout,
    depth: usize,
}

impl<'a> TemplateWriter<'a> {
    pub fn new(options: &'a OptionStyle, layout: Layout) -> Self {
        Self { template: Template::default(), options, layout, depth: 0 }
    }

    /// A definition with its required fields, from the values that it `starts` with.
    pub fn definition(&mut self, schema: &Arc<Schema>, starts: &Value) {
        if self.layout == Layout::OneLine {
            return self.record(schema, &FieldPath::root(), starts);
        }
        self.template.push("(");
        self.depth += 1;
        for field in schema.fields.iter().filter(|field| needs_a_value(field)) {
            self.new_line();
            self.field(field, &FieldPath::root(), starts.get(&field.name));
            self.template.push(",");
        }
        self.depth -= 1;
        self.new_line();
        self.template.push(")");
    }

    /// `name: value`, in the record at `holder`.
    pub fn field(&mut self, field: &Field, holder: &FieldPath, start: &Value) {
        self.template.push(&format!("{}: ", field.name));
        self.value(&field.ty, &holder.join(&field.name), start);
    }

    /// With `Some(…)` around it, if the file writes the field so.
    pub fn value(&mut self, ty: &Type, path: &FieldPath, start: &Value) {
        if !self.options.wraps(path) {
            return self.bare_value(ty, path, start);
        }
        let shares_brackets = self.options.extensions.unwrap_variant_newtypes && matches!(ty, Type::Record(_));
        self.template.push(if shares_brackets { "Some" } else { "Some(" });
        self.bare_value(ty, path, start);
        if !shares_brackets {
            self.template.push(")");
        }
    }

    pub fn bare_value(&mut self, ty: &Type, path: &FieldPath, start: &Value) {
        match ty {
            Type::Record(schema) => self.record(schema, path, &new_row(schema, &[])),
            Type::List(row_type) => self.list(row_type, path),
            Type::Text(_) => {
                self.template.push("\"");
                self.blank(start);
                self.template.push("\"");
            }
            _ => self.blank(start),
        }
    }

    /// On one line, with its required fields. With none, there is a blank for the first.
    pub fn record(&mut self, schema: &Schema, path: &FieldPath, starts: &Value) {
        self.template.push("(");
        let required: Vec<_> = schema.fields.iter().filter(|field| needs_a_value(field)).collect();
        if required.is_empty() {
            self.blank(&Value::Absent);
        }
        for (number, field) in required.into_iter().enumerate() {
            if number > 0 {
                self.template.push(", ");
            }
            self.field(field, path, starts.get(&field.name));
        }
        self.template.push(")");
    }

    /// A list with its first row.
    fn list(&mut self, row_type: &Type, path: &FieldPath) {
        self.template.push("[");
        if self.layout == Layout::Spread && matches!(row_type, Type::Record(_)) {
            self.depth += 1;
            self.new_line();
            self.bare_value(row_type, &path.at_row(0), &Value::Absent);
            self.template.push(",");
            self.depth -= 1;
            self.new_line();
        } else {
            self.bare_value(row_type, &path.at_row(0), &Value::Absent);
        }
        self.template.push("]");
    }

    fn blank(&mut self, start: &Value) {
        self.template.pieces.push(Piece::Blank(start.to_plain()));
    }

    fn new_line(&mut self) {
        self.template.push(&format!("\n{}", "\t".repeat(self.depth)));
    }
}

/// `custom` may be left out, but not while one of the game's own fields in it is required.
pub(super) fn needs_a_value(field: &Field) -> bool {
    let holds_required_own_field = match &field.ty {
        Type::Record(schema) => schema.is_declared && schema.fields.iter().any(Field::is_required),
        _ => false,
    };
    field.is_required() || holds_required_own_field
}
