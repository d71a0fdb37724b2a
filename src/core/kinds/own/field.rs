//! One declaration, and the field that it makes.

use std::sync::Arc;

use super::syntax::{CHOICES, COLUMNS, DEFAULT, DOC, LIST, MAX, MIN, REQUIRED, TYPE, UNIT};
use super::types::OwnType;
use crate::core::schema::common::NAME;
use crate::core::schema::decode::decode;
use crate::core::schema::diagnostic::Diagnostics;
use crate::core::schema::field::{Field, Presence};
use crate::core::schema::path::FieldPath;
use crate::core::schema::range::{LARGEST_WHOLE, Limit};
use crate::core::schema::types::{Schema, TextKind, Type};
use crate::core::schema::value::Value;
use crate::core::text::parser::parse_value;

const USUAL_HELP: &str = "One of this game's own fields.";
const IMAGE_FOLDER: &str = "images";

/// A field or a column as it is declared. A part that could not be read is left at its usual value.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct OwnField {
    pub name: Arc<str>,
    pub ty: OwnType,
    pub is_list: bool,
    pub choices: Vec<Arc<str>>,
    pub min: Option<f64>,
    pub max: Option<f64>,
    /// As RON.
    pub default: Option<Arc<str>>,
    pub is_required: bool,
    pub unit: Option<Arc<str>>,
    pub doc: Option<Arc<str>>,
    pub columns: Vec<OwnField>,
}

impl OwnField {
    pub(super) fn read(declaration: &Value) -> Self {
        let columns = declaration.get(COLUMNS).rows().iter().map(Self::read_column);
        Self { columns: columns.collect(), ..Self::read_column(declaration) }
    }

    fn read_column(column: &Value) -> Self {
        let ty = column.get(TYPE).as_variant_name().and_then(|name| OwnType::from_name(name));
        let default = if let Value::Verbatim(ron) = column.get(DEFAULT) { Some(ron.clone()) } else { None };
        Self {
            name: column.get(NAME).as_text().cloned().unwrap_or_default(),
            ty: ty.unwrap_or_default(),
            is_list: column.get(LIST).is_true(),
            choices: column.get(CHOICES).rows().iter().filter_map(Value::as_text).cloned().collect(),
            min: column.get(MIN).as_real(),
            max: column.get(MAX).as_real(),
            default,
            is_required: column.get(REQUIRED).is_true(),
            unit: column.get(UNIT).as_text().cloned(),
            doc: column.get(DOC).as_text().cloned(),
            columns: Vec::new(),
        }
    }

    pub fn to_field(&self) -> Field {
        let mut field = Field::optional(&self.name, self.field_type(), self.doc.as_deref().unwrap_or(USUAL_HELP));
        field.unit = self.unit.as_deref().map(str::to_owned);
        field.image_folder = IMAGE_FOLDER;
        field.presence = match self.default_value(&FieldPath::root(), &mut Diagnostics::default()) {
            Value::Absent if self.is_required => Presence::Required,
            Value::Absent => Presence::Optional,
            default => Presence::Default(default),
        };
        field
    }

    pub fn field_type(&self) -> Type {
        let single = self.single_type();
        if self.is_list || self.ty == OwnType::Rows { Type::List(Box::new(single)) } else { single }
    }

    /// The type of one value or one row.
    fn single_type(&self) -> Type {
        match self.ty {
            OwnType::Real => Type::real(self.limit()),
            OwnType::Whole => Type::whole(
                self.min.map_or(-LARGEST_WHOLE, |min| min as i64),
                self.max.map_or(LARGEST_WHOLE, |max| max as i64),
            ),
            OwnType::Bool => Type::Bool,
            OwnType::Text => Type::Text(TextKind::Prose),
            OwnType::Choice => Type::Variant(self.choices.clone()),
            OwnType::Image => Type::Text(TextKind::Image),
            OwnType::Reference(kind) => Type::reference(kind),
            OwnType::Rows => Type::Record(self.row_schema()),
        }
    }

    fn limit(&self) -> Limit {
        match (self.min, self.max) {
            (Some(min), Some(max)) => Limit::Between(min, max),
            (Some(min), None) => Limit::AtLeast(min),
            (None, Some(max)) => Limit::AtMost(max),
            (None, None) => Limit::Unlimited,
        }
    }

    /// A row is known by what it names and chooses, as a drop is by its item. Failing that, its first column serves.
    fn row_schema(&self) -> Arc<Schema> {
        let names_something =
            |column: &Self| !column.is_list && matches!(column.ty, OwnType::Reference(_) | OwnType::Choice);
        let is_known_by_first = !self.columns.iter().any(names_something);
        let mut fields = Vec::new();
        for (position, column) in self.columns.iter().enumerate() {
            let mut field = column.to_field();
            field.is_identifying = if is_known_by_first { position == 0 } else { names_something(column) };
            fields.push(field);
        }
        Schema::declared("Row", fields)
    }

    /// The default, read as a value of the field's type. Diagnostics speak of it as standing at `path`.
    pub fn default_value(&self, path: &FieldPath, diagnostics: &mut Diagnostics) -> Value {
        let Some(ron) = &self.default else { return Value::Absent };
        let Ok((tree, _)) = parse_value(ron) else { return Value::Faulty };
        match tree.root(ron) {
            Some(root) => decode(root, &self.field_type(), path, diagnostics),
            None => Value::Faulty,
        }
    }
}

#[cfg(feature = "authoring")]
impl OwnField {
    pub fn new(name: &str, ty: OwnType) -> Self {
        Self { name: name.into(), ty, ..Self::default() }
    }

    /// The same, with each usable default spelled in the one plain way.
    pub fn normalised(&self) -> Self {
        let default = match self.default_value(&FieldPath::root(), &mut Diagnostics::default()) {
            value if value.is_absent() || value.has_fault() => self.default.clone(),
            value => Some(value.to_ron().into()),
        };
        Self { default, columns: self.columns.iter().map(Self::normalised).collect(), ..self.clone() }
    }

    /// The row of `fields` that declares it.
    pub fn to_declaration(&self, on: crate::core::schema::kind::Kind) -> Value {
        let mut declaration = self.written_as(&super::syntax::DECLARATION);
        declaration.put(super::syntax::ON, Value::variant(&on.struct_name()));
        declaration.put(COLUMNS, list_unless_empty(self.columns.iter().map(Self::to_column).collect()));
        declaration
    }

    /// The row of `columns` that declares it.
    pub fn to_column(&self) -> Value {
        self.written_as(&super::syntax::COLUMN)
    }

    fn written_as(&self, schema: &Arc<Schema>) -> Value {
        let flag = |is_set: bool| if is_set { Value::Bool(true) } else { Value::Absent };
        let parts = [
            (NAME, Value::Text(self.name.clone())),
            (TYPE, Value::variant(&self.ty.name())),
            (LIST, flag(self.is_list)),
            (CHOICES, list_unless_empty(self.choices.iter().cloned().map(Value::Text).collect())),
            (MIN, self.min.map_or(Value::Absent, Value::Real)),
            (MAX, self.max.map_or(Value::Absent, Value::Real)),
            (DEFAULT, self.default.clone().map_or(Value::Absent, Value::Verbatim)),
            (REQUIRED, flag(self.is_required)),
            (UNIT, self.unit.clone().map_or(Value::Absent, Value::Text)),
            (DOC, self.doc.clone().map_or(Value::Absent, Value::Text)),
        ];
        Value::record(schema, parts)
    }
}

#[cfg(feature = "authoring")]
fn list_unless_empty(rows: Vec<Value>) -> Value {
    if rows.is_empty() { Value::Absent } else { Value::List(rows) }
}
