//! Checks parsed text against a schema, and gives its [`Value`].

use std::sync::Arc;

use super::common::ID;
use super::diagnostic::{Diagnostic, Diagnostics, Fix, FixAction};
use super::field::Field;
use super::path::{BorrowedPath, FieldPath, head};
use super::range::{RealRange, WholeRange};
use super::slots::Slots;
use super::text_rules::{check_text, is_sound_text};
use super::types::{Schema, Type};
use super::value::Value;
use super::value_rules::{MISSING_FIELD, NOT_FINITE, OUT_OF_RANGE, REPEATED_FIELD, UNKNOWN_FIELD, WRONG_TYPE};
use crate::core::text::literal::{real_number, whole_number};
use crate::core::text::phrase::{listed, quoted};
use crate::core::text::span::Splice;
use crate::core::text::suggest::nearest;
use crate::core::text::tree::{Node, Shape};
use crate::core::text::word::is_same_name;

/// Decodes a whole definition, or the settings.
pub(crate) fn decode_root(root: Node<'_>, schema: &Arc<Schema>, diagnostics: &mut Diagnostics) -> Value {
    Decoder { diagnostics }.record(root, schema, BorrowedPath::Root)
}

/// Decodes one value. Diagnostics speak of it as standing at `path`.
pub(crate) fn decode(node: Node<'_>, ty: &Type, path: &FieldPath, diagnostics: &mut Diagnostics) -> Value {
    Decoder { diagnostics }.value(node, ty, BorrowedPath::Start(path))
}

pub(crate) fn has_named_fields(node: Node<'_>) -> bool {
    // The parser lets no record mix values that have names with values that have none.
    node.shape() == Shape::Record && node.children().next().is_none_or(|first| first.label_span().is_some())
}

/// The variant that `word` names, in any letter case and with or without spaces or underscores.
pub(crate) fn variant_named(word: &str, names: &[Arc<str>]) -> Option<Value> {
    let is_spelled_loosely = |name: &&Arc<str>| {
        let letters = word.bytes().filter(|byte| !matches!(byte, b'_' | b' ' | b'-'));
        letters.map(|byte| byte.to_ascii_lowercase()).eq(name.bytes().map(|byte| byte.to_ascii_lowercase()))
    };
    let exact = names.iter().find(|name| is_same_name(name, word));
    let name = exact.or_else(|| names.iter().find(is_spelled_loosely))?;
    Some(Value::Variant(name.clone()))
}

struct Decoder<'a> {
    diagnostics: &'a mut Diagnostics,
}

impl Decoder<'_> {
    fn record(&mut self, node: Node<'_>, schema: &Arc<Schema>, path: BorrowedPath<'_>) -> Value {
        if !has_named_fields(node) {
            let first = schema.names().next().unwrap_or("name");
            self.wrong_type(node, path, &format!("named fields in round brackets, such as `({first}: …)`"));
            return Value::Faulty;
        }
        let mut slots = Slots::new(schema.fields.len());
        let mut unknown = Vec::new();
        let mut next_in_order = 0;
        for child in node.children() {
            let label = child.label().unwrap_or_default();
            // Fields mostly come in the schema's order.
            let index = schema.position_from(next_in_order, label);
            match index {
                None => unknown.push(child),
                Some(index) if slots.is_met[index] => {
                    let message = format!("`{label}` is written twice");
                    self.diagnostics
                        .add(&REPEATED_FIELD, path.to_path().join(label), message)
                        .at(child.span_with_label());
                }
                Some(index) => {
                    self.field(child, &schema.fields[index], path, slots.meet(index));
                    next_in_order = index + 1;
                }
            }
        }
        for child in unknown {
            self.unknown_field(child, schema, path, &mut slots);
        }
        for (index, field) in schema.fields.iter().enumerate() {
            if !slots.is_met[index] && field.is_required() {
                let message = format!("this {} has no `{}`", schema.noun(), field.name);
                self.diagnostics.add(&MISSING_FIELD, path.to_path().join(&field.name), message).at(head(node));
                *slots.meet(index) = Value::Faulty;
            }
        }
        Value::Record(schema.clone(), slots.values)
    }

    /// Most of a catalog is plain numbers and texts, which go straight into their slots.
    fn field(&mut self, node: Node<'_>, field: &Field, record: BorrowedPath<'_>, slot: &mut Value) {
        let path = BorrowedPath::Field { parent: &record, name: &field.name };
        match (&field.ty, node.shape()) {
            (Type::Real(range), Shape::Number)
                if let Ok(number) = node.written().parse::<f64>()
                    && range.takes(number) =>
            {
                *slot = real_value(number);
            }
            (Type::Whole(range), Shape::Number)
                if let Ok(number) = node.written().parse()
                    && range.contains(number) =>
            {
                *slot = Value::Whole(number);
            }
            (Type::Text(kind), Shape::Text)
                if let Some(text) = node.text()
                    && is_sound_text(&text, *kind) =>
            {
                *slot = Value::text(&text);
            }
            (_, Shape::Word) if !field.is_required() && node.written() == "None" => {}
            _ => *slot = self.value(node, &field.ty, path),
        }
    }

    /// A misspelt field is read as the one that was meant, which is then neither missing nor absent to the rules.
    fn unknown_field(&mut self, node: Node<'_>, schema: &Schema, record: BorrowedPath<'_>, slots: &mut Slots) {
        let label = node.label().unwrap_or_default();
        let span = node.label_span().unwrap_or_default();
        let message = format!("{} is not a field of this {}", quoted(label), schema.noun());
        let diagnostic = self.diagnostics.add(&UNKNOWN_FIELD, record.to_path(), message).at(span);

        let unwritten = schema.names().zip(&slots.is_met).filter(|(_, is_met)| !**is_met);
        let meant = nearest(label, unwritten.map(|(name, _)| name));
        let Some(index) = meant.and_then(|name| schema.position(name)) else {
            diagnostic.help(schema.fields_in_words());
            return;
        };
        let field = &schema.fields[index];
        diagnostic.help(format!("did you mean `{}`?", field.name));
        diagnostic.fix(Fix::respelling(label, span, &field.name));
        *slots.meet(index) = self.value(node, &field.ty, BorrowedPath::Field { parent: &record, name: &field.name });
    }

    fn value(&mut self, node: Node<'_>, ty: &Type, path: BorrowedPath<'_>) -> Value {
        let node = node.without_some();
        let first_new = self.diagnostics.list.len();
        let value = match self.well_typed(node, ty, path) {
            Some(value) => value,
            None => self.mistyped(node, ty, path),
        };
        for diagnostic in &mut self.diagnostics.list[first_new..] {
            diagnostic.span.get_or_insert(node.span());
        }
        value
    }

    /// `None` if the node is of another type. Nothing has been reported then.
    fn well_typed(&mut self, node: Node<'_>, ty: &Type, path: BorrowedPath<'_>) -> Option<Value> {
        match (ty, node.shape()) {
            // The parser has reported the comma.
            (Type::Whole(_) | Type::Real(_), Shape::Number) if node.written().bytes().any(|byte| byte == b',') => {
                Some(Value::Faulty)
            }
            (Type::Whole(range), Shape::Number | Shape::Byte) => self.whole(node, range, path),
            (Type::Real(range), Shape::Number | Shape::Byte | Shape::Word) => self.real(node, range, path),
            (Type::Bool, Shape::Word) => node.written().to_ascii_lowercase().parse().ok().map(Value::Bool),
            (Type::Text(kind), _) => Some(check_text(&node.text()?, *kind, path, self.diagnostics)),
            (Type::Variant(names), _) => Some(self.variant(node.word()?, names, path)),
            (Type::Unchecked, _) => Some(Value::Verbatim(node.written().into())),
            (Type::Record(schema), _) => Some(self.record(node, schema, path)),
            (Type::List(row_type), Shape::List) => {
                let mut rows = Vec::with_capacity(node.children().count());
                for (row, child) in node.children().enumerate() {
                    rows.push(self.value(child, row_type, BorrowedPath::Row { parent: &path, row }));
                }
                Some(Value::List(rows))
            }
            _ => None,
        }
    }

    fn whole(&mut self, node: Node<'_>, range: &WholeRange, path: BorrowedPath<'_>) -> Option<Value> {
        let number = match node.byte() {
            Some(byte) => byte.into(),
            None => whole_number(node.written())?,
        };
        if let Ok(number) = i64::try_from(number)
            && range.contains(number)
        {
            return Some(Value::Whole(number));
        }
        let path = path.to_path();
        let is_id = path.is(ID);
        let rule = if number < range.min.into() { range.rule_below } else { &OUT_OF_RANGE };
        let written = quoted(node.written());
        let message = format!("`{}` must be {}, not {written}", path.name(), range.words_for(number));
        let diagnostic = self.diagnostics.add(rule, path, message);
        if is_id {
            diagnostic.fix(Fix::next_free_id());
        }
        if is_id && number == 0 {
            diagnostic.help("id 0 is reserved: it means air, or nothing");
        }
        Some(Value::Faulty)
    }

    fn real(&mut self, node: Node<'_>, range: &RealRange, path: BorrowedPath<'_>) -> Option<Value> {
        let number = match node.byte() {
            Some(byte) => byte.into(),
            None => real_number(node.written())?,
        };
        if range.takes(number) {
            return Some(real_value(number));
        }
        let path = path.to_path();
        let rule = if number.is_finite() { range.rule } else { &NOT_FINITE };
        let expected = if number.is_finite() { range.limit.to_string() } else { "a finite number".to_owned() };
        let message = format!("`{}` must be {expected}, not {}", path.name(), quoted(node.written()));
        self.diagnostics.add(rule, path, message);
        Some(Value::Faulty)
    }

    fn variant(&mut self, word: &str, names: &[Arc<str>], path: BorrowedPath<'_>) -> Value {
        if let Some(variant) = variant_named(word, names) {
            return variant;
        }
        let path = path.to_path();
        let message = format!("`{}` must be {}, not {}", path.name(), listed(names, "or"), quoted(word));
        let diagnostic = self.diagnostics.add(&WRONG_TYPE, path, message);
        if let Some(meant) = nearest(word, names.iter().map(|name| &**name)) {
            diagnostic.suggest(Value::variant(meant));
        }
        Value::Faulty
    }

    /// Reports a value of the wrong type, and gives the value that was meant if that is plain.
    fn mistyped(&mut self, node: Node<'_>, ty: &Type, path: BorrowedPath<'_>) -> Value {
        let diagnostic = self.wrong_type(node, path, &expected_words(ty));
        let Some(meant) = plainly_meant(node, ty) else { return Value::Faulty };
        let spelling = meant.to_ron();
        let title = format!("Write {}", quoted(&spelling));
        diagnostic.fix(Fix::safe(&title, FixAction::Splice(vec![Splice::new(node.span(), spelling)])));
        meant
    }

    fn wrong_type(&mut self, node: Node<'_>, path: BorrowedPath<'_>, expected: &str) -> &mut Diagnostic {
        let path = path.to_path();
        let subject = if path.is_root() {
            "a definition".to_owned()
        } else if path.is_row() {
            format!("each row of `{}`", path.name())
        } else {
            format!("`{}`", path.name())
        };
        let first_line = node.written().lines().next().unwrap_or_default();
        let message = format!("{subject} must be {expected}, not {}", quoted(first_line));
        self.diagnostics.add(&WRONG_TYPE, path, message).at(node.span())
    }
}

fn real_value(number: f64) -> Value {
    // Adding zero turns −0 into 0.
    Value::Real(number + 0.0)
}

fn expected_words(ty: &Type) -> String {
    match ty {
        Type::Whole(_) => "a whole number".to_owned(),
        Type::Real(_) => "a number".to_owned(),
        Type::Bool => "`true` or `false`".to_owned(),
        Type::Text(_) => "text in double quotes".to_owned(),
        Type::Variant(names) => format!("{}, without quotes", listed(names, "or")),
        Type::Record(_) => "named fields in round brackets".to_owned(),
        Type::List(_) => "a list in square brackets".to_owned(),
        Type::Unchecked => "a value".to_owned(),
    }
}

/// The value of type `ty` that `node` would be, if only its quotes or a `.0` are amiss.
fn plainly_meant(node: Node<'_>, ty: &Type) -> Option<Value> {
    let bare = node.word().unwrap_or(node.written());
    let content = node.text().unwrap_or(bare.into());
    let number = real_number(content.trim()).filter(|number| number.is_finite() && !content.contains(','));
    match (ty, number) {
        (Type::Whole(range), Some(number)) if number.fract() == 0.0 && range.contains(number as i64) => {
            Some(Value::Whole(number as i64))
        }
        (Type::Real(range), Some(number)) if range.limit.allows(number) => Some(Value::Real(number)),
        (Type::Bool, _) => content.parse().ok().map(Value::Bool),
        (Type::Text(_), _) if node.shape() == Shape::Word && content != "None" => Some(Value::text(&content)),
        (Type::Variant(names), _) => variant_named(&content, names),
        _ => None,
    }
}
