//! A definition's content in the shape of its schema, free of layout.

use std::sync::Arc;

use super::path::FieldPath;
use super::schema::{Presence, Schema};
use crate::core::text::literal::string_literal;
use crate::core::text::phrase::exact;

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) enum Value {
    /// Not written.
    #[default]
    Absent,
    /// Unusable, and already reported. Rules pass over it, so that one fault makes one issue.
    Faulty,
    Whole(i64),
    Real(f64),
    Bool(bool),
    Text(Arc<str>),
    Variant(&'static str),
    /// One value for each field of the schema, in its order.
    Record(&'static Schema, Vec<Value>),
    List(Vec<Value>),
}

static ABSENT: Value = Value::Absent;

impl Value {
    pub fn text(text: &str) -> Self {
        Self::Text(text.into())
    }

    /// A record with the given fields, and the others absent.
    pub fn record(schema: &'static Schema, fields: impl IntoIterator<Item = (&'static str, Self)>) -> Self {
        let mut record = Self::Record(schema, vec![Self::Absent; schema.fields.len()]);
        fields.into_iter().for_each(|(name, value)| record.put(name, value));
        record
    }

    pub fn put(&mut self, name: &str, value: Self) {
        if let Self::Record(schema, slots) = self
            && let Some(index) = schema.position(name)
        {
            slots[index] = value;
        }
    }

    /// Sets a field, or a part of one. A field that is absent is made for its part.
    pub fn put_at(&mut self, path: FieldPath, value: Self) {
        let (Self::Record(schema, _), Some(field)) = (&*self, path.field) else { return };
        let Some((part, inner)) = path.part.zip(schema.field(field).and_then(|field| field.ty.inner_schema())) else {
            return self.put(field, value);
        };
        let mut record = Some(self.get(field).clone())
            .filter(|record| !record.is_absent())
            .unwrap_or_else(|| Self::record(inner, []));
        record.put(part, value);
        self.put(field, record);
    }

    /// A field's value, or its default where it is not written.
    pub fn get(&self, name: &str) -> &Self {
        let Self::Record(schema, slots) = self else { return if *self == Self::Faulty { self } else { &ABSENT } };
        let Some(index) = schema.position(name) else { return &ABSENT };
        match (&slots[index], &schema.fields[index].presence) {
            (Self::Absent, Presence::Default(default)) => default,
            (value, _) => value,
        }
    }

    pub fn at(&self, path: FieldPath) -> &Self {
        let field = path.field.map_or(self, |name| self.get(name));
        let row = path.row.map_or(field, |row| field.rows().get(row).unwrap_or(&ABSENT));
        path.part.map_or(row, |name| row.get(name))
    }

    pub fn is_absent(&self) -> bool {
        matches!(self, Self::Absent)
    }

    pub fn rows(&self) -> &[Self] {
        if let Self::List(rows) = self { rows } else { &[] }
    }

    pub fn as_whole<N: TryFrom<i64>>(&self) -> Option<N> {
        if let Self::Whole(whole) = *self { N::try_from(whole).ok() } else { None }
    }

    pub fn as_real(&self) -> Option<f64> {
        if let Self::Real(real) = *self { Some(real) } else { None }
    }

    pub fn is_true(&self) -> bool {
        matches!(self, Self::Bool(true))
    }

    pub fn as_text(&self) -> Option<&Arc<str>> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// The member of `all` that stands where this variant does in `names`.
    pub fn as_variant<T: Copy>(&self, names: &[&str], all: &[T]) -> Option<T> {
        let Self::Variant(name) = self else { return None };
        all.get(names.iter().position(|known| known == name)?).copied()
    }

    /// The fields that are written, with their names.
    pub fn written_fields(&self) -> impl Iterator<Item = (&'static str, &Self)> {
        let (fields, slots) =
            if let Self::Record(schema, slots) = self { (schema.fields, &slots[..]) } else { (&[][..], &[][..]) };
        fields.iter().zip(slots).filter(|(_, value)| !value.is_absent()).map(|(field, value)| (field.name, value))
    }

    /// The value as RON on one line.
    pub fn to_ron(&self) -> String {
        match self {
            Self::Absent | Self::Faulty => "None".to_owned(),
            Self::Whole(whole) => whole.to_string(),
            Self::Real(real) => exact(*real),
            Self::Bool(flag) => flag.to_string(),
            Self::Text(text) => string_literal(text),
            Self::Variant(name) => (*name).to_owned(),
            Self::Record(..) => {
                let fields: Vec<_> =
                    self.written_fields().map(|(name, value)| format!("{name}: {}", value.to_ron())).collect();
                format!("({})", fields.join(", "))
            }
            Self::List(rows) => format!("[{}]", rows.iter().map(Self::to_ron).collect::<Vec<_>>().join(", ")),
        }
    }

    /// The value as a person would type it in a field or a cell.
    pub fn to_plain(&self) -> String {
        match self {
            Self::Absent | Self::Faulty => String::new(),
            Self::Text(text) => text.to_string(),
            Self::List(rows) => rows.iter().map(Self::to_plain).collect::<Vec<_>>().join(", "),
            _ => self.to_ron(),
        }
    }
}
