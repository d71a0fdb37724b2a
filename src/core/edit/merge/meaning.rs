//! What a written value means, free of its layout, its order and its spelling.

use crate::core::edit::identity::renames::Renames;
use crate::core::schema::decode::{decode, has_named_fields};
use crate::core::schema::diagnostic::Diagnostics;
use crate::core::schema::path::FieldPath;
use crate::core::schema::types::{Schema, Type};
use crate::core::schema::value::Value;
use crate::core::text::tree::{Node, Shape};

/// What the schema says of one place. A field that it does not know is merged all the same, as it is written.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Expected<'s> {
    ty: Option<&'s Type>,
    fields: Option<&'s Schema>,
    default: Option<&'s Value>,
}

impl<'s> Expected<'s> {
    pub fn record(schema: &'s Schema) -> Self {
        Self { fields: Some(schema), ..Self::default() }
    }

    fn of_type(ty: &'s Type) -> Self {
        let fields = if let Type::Record(schema) = ty { Some(&**schema) } else { None };
        Self { ty: Some(ty), fields, default: None }
    }

    pub fn field(self, name: &str) -> Self {
        match self.fields.and_then(|schema| schema.field(name)) {
            Some(field) => Self { default: field.default(), ..Self::of_type(&field.ty) },
            None => Self::default(),
        }
    }

    /// A field's name for people. One that the schema does not know goes by the name that is written.
    pub fn label_of(self, name: &'s str) -> &'s str {
        match self.fields.and_then(|schema| schema.field(name)) {
            Some(field) => &field.label,
            None => name,
        }
    }

    pub fn has_known_fields(self) -> bool {
        self.fields.is_some()
    }

    pub fn row(self) -> Self {
        if let Some(Type::List(row)) = self.ty { Self::of_type(row) } else { Self::default() }
    }

    /// The value, with keys as they were before `renames`. One that does not decode is its own text.
    pub fn read(self, node: Node<'_>, renames: &Renames) -> Value {
        if let Some(ty) = self.ty {
            let value = decode(node, ty, &FieldPath::root(), &mut Diagnostics::default());
            if !value.is_faulty() {
                return renames.as_before(&value, ty);
            }
        }
        Value::text(node.without_some().written())
    }

    /// Equal for two values exactly if they mean the same. `None` stands for a value that is not written.
    pub fn meaning(self, node: Option<Node<'_>>, renames: &Renames) -> String {
        let node = match node.map(Node::without_some) {
            Some(node) if node.written() != "None" => node,
            _ => return self.default.unwrap_or(&Value::Absent).to_ron(),
        };
        if has_named_fields(node) {
            return self.meaning_of_fields(node.children(), renames);
        }
        if node.shape() == Shape::List {
            let mut rows: Vec<_> = node.children().map(|row| self.row().meaning(Some(row), renames)).collect();
            rows.sort();
            return format!("[{}]", rows.join(","));
        }
        // A string that spans lines has its file's line ends.
        self.read(node, renames).to_ron().replace("\\r\\n", "\\n")
    }

    pub fn meaning_of_fields<'a>(self, fields: impl Iterator<Item = Node<'a>>, renames: &Renames) -> String {
        let mut meanings = Vec::new();
        for field in fields {
            let name = field.label().unwrap_or_default();
            let meaning = self.field(name).meaning(Some(field), renames);
            if meaning != self.field(name).meaning(None, renames) {
                meanings.push(format!("{name}:{meaning}"));
            }
        }
        meanings.sort();
        format!("({})", meanings.join(","))
    }
}
