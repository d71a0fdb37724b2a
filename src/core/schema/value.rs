//! A definition's content in the shape of its schema, free of layout.

use std::sync::Arc;

use strum::VariantArray;

#[cfg(feature = "authoring")]
use super::path::{FieldPath, Step};
use super::types::Schema;
use crate::core::text::literal::string_literal;
use crate::core::text::phrase::exact;
use crate::core::text::word::is_same_name;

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
    Variant(Arc<str>),
    /// One value for each field of the schema, in its order.
    Record(Arc<Schema>, Vec<Value>),
    List(Vec<Value>),
    /// The RON of a value whose type is not known.
    Verbatim(Arc<str>),
}

static ABSENT: Value = Value::Absent;

/// A mistyped name would read as a field that is never written, so it fails any test that reaches it.
#[inline]
fn slot_index(schema: &Schema, name: &str) -> Option<usize> {
    let index = schema.position(name);
    #[cfg(test)]
    if index.is_none() && !schema.is_declared {
        assert!(super::common::NAMES.contains(&name), "a {} has no field `{name}`", schema.noun());
    }
    index
}

impl Value {
    pub fn text(text: &str) -> Self {
        Self::Text(text.into())
    }

    pub fn variant(name: &str) -> Self {
        Self::Variant(name.into())
    }

    /// A record with the given fields, and the others absent.
    pub fn record<'a>(schema: &Arc<Schema>, fields: impl IntoIterator<Item = (&'a str, Self)>) -> Self {
        let mut record = Self::Record(schema.clone(), vec![Self::Absent; schema.fields.len()]);
        for (name, value) in fields {
            record.put(name, value);
        }
        record
    }

    /// Sets a field of a record. A name that its schema lacks changes nothing.
    pub fn put(&mut self, name: &str, value: Self) {
        if let Self::Record(schema, slots) = self
            && let Some(index) = slot_index(schema, name)
        {
            slots[index] = value;
        }
    }

    /// Takes a field out of a record, if it is written.
    pub fn take(&mut self, name: &str) -> Option<Self> {
        let Self::Record(schema, slots) = self else { return None };
        let taken = std::mem::take(&mut slots[slot_index(schema, name)?]);
        if taken.is_absent() { None } else { Some(taken) }
    }

    /// A field's value, or its default where it is not written. The fields of a faulty record are faulty too.
    #[inline]
    pub fn get(&self, name: &str) -> &Self {
        match self {
            Self::Record(schema, slots) => {
                let Some(index) = slot_index(schema, name) else { return &ABSENT };
                match &slots[index] {
                    Self::Absent => schema.fields[index].default().unwrap_or(&ABSENT),
                    written => written,
                }
            }
            Self::Faulty => self,
            _ => &ABSENT,
        }
    }

    /// Whether a record has a value of its own for a field, and not just a default.
    pub fn has_written(&self, name: &str) -> bool {
        let Self::Record(schema, slots) = self else { return false };
        schema.position(name).is_some_and(|index| !slots[index].is_absent())
    }

    pub fn is_absent(&self) -> bool {
        matches!(self, Self::Absent)
    }

    pub fn is_faulty(&self) -> bool {
        matches!(self, Self::Faulty)
    }

    pub fn is_true(&self) -> bool {
        matches!(self, Self::Bool(true))
    }

    /// The rows of a list. Any other value has none.
    pub fn rows(&self) -> &[Self] {
        if let Self::List(rows) = self { rows } else { &[] }
    }

    pub fn as_whole<N: TryFrom<i64>>(&self) -> Option<N> {
        if let Self::Whole(whole) = *self { N::try_from(whole).ok() } else { None }
    }

    pub fn as_real(&self) -> Option<f64> {
        if let Self::Real(real) = *self { Some(real) } else { None }
    }

    pub fn as_text(&self) -> Option<&Arc<str>> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub fn as_variant_name(&self) -> Option<&Arc<str>> {
        if let Self::Variant(name) = self { Some(name) } else { None }
    }

    /// Whether it is faulty, or holds something that is.
    pub fn has_fault(&self) -> bool {
        match self {
            Self::Record(_, parts) | Self::List(parts) => parts.iter().any(Self::has_fault),
            _ => self.is_faulty(),
        }
    }

    /// The variant of the enum `T` that this names.
    pub fn as_variant<T: VariantArray + Copy + Into<&'static str>>(&self) -> Option<T> {
        let Self::Variant(name) = self else { return None };
        T::VARIANTS.iter().copied().find(|&variant| is_same_name(variant.into(), name))
    }

    /// The fields of a record that are written, with their names.
    pub fn written_fields(&self) -> Vec<(&str, &Self)> {
        let Self::Record(schema, slots) = self else { return Vec::new() };
        schema.names().zip(slots).filter(|(_, value)| !value.is_absent()).collect()
    }

    /// The value as RON on one line.
    pub fn to_ron(&self) -> String {
        match self {
            Self::Absent | Self::Faulty => "None".to_owned(),
            Self::Whole(whole) => whole.to_string(),
            Self::Real(real) => exact(*real),
            Self::Bool(flag) => flag.to_string(),
            Self::Text(text) => string_literal(text),
            Self::Variant(written) | Self::Verbatim(written) => written.to_string(),
            Self::Record(..) => {
                let mut fields = Vec::new();
                for (name, value) in self.written_fields() {
                    fields.push(format!("{name}: {}", value.to_ron()));
                }
                format!("({})", fields.join(", "))
            }
            Self::List(rows) => {
                let rows: Vec<_> = rows.iter().map(Self::to_ron).collect();
                format!("[{}]", rows.join(", "))
            }
        }
    }

    /// The value as a person would type it in a field or a cell.
    pub fn to_plain(&self) -> String {
        match self {
            Self::Absent | Self::Faulty => String::new(),
            Self::Text(text) => text.to_string(),
            Self::List(rows) => {
                let rows: Vec<_> = rows.iter().map(Self::to_plain_in_list).collect();
                rows.join(", ")
            }
            _ => self.to_ron(),
        }
    }

    /// A text is quoted where it would not read back as one value of its list.
    fn to_plain_in_list(&self) -> String {
        let is_unclear = |text: &str| {
            text.is_empty()
                || text != text.trim()
                || text.contains([',', ';', '"', '['])
                || text.contains(char::is_control)
        };
        match self {
            Self::Text(text) if is_unclear(text) => self.to_ron(),
            _ => self.to_plain(),
        }
    }
}

#[cfg(feature = "authoring")]
impl Value {
    /// The schema, if this is a record.
    pub fn schema(&self) -> Option<&Arc<Schema>> {
        if let Self::Record(schema, _) = self { Some(schema) } else { None }
    }

    pub fn at(&self, path: &FieldPath) -> &Self {
        let mut value = self;
        for step in path.steps() {
            value = match step {
                Step::Field(name) => value.get(name),
                Step::Row(row) => value.rows().get(*row).unwrap_or(&ABSENT),
            };
        }
        value
    }

    /// Sets the value at `path`. An absent record on the way is made, and a missing row changes nothing.
    pub fn put_at(&mut self, path: &FieldPath, value: Self) {
        if let Some(slot) = self.slot_at(path.steps()) {
            *slot = value;
        }
    }

    fn slot_at(&mut self, steps: &[Step]) -> Option<&mut Self> {
        let Some((step, rest)) = steps.split_first() else { return Some(self) };
        match (step, self) {
            (Step::Field(name), Self::Record(schema, slots)) => {
                let index = schema.position(name)?;
                if slots[index].is_absent() && matches!(rest.first(), Some(Step::Field(_))) {
                    slots[index] = Self::record(schema.fields[index].ty.inner_schema()?, []);
                }
                slots[index].slot_at(rest)
            }
            (Step::Row(row), Self::List(rows)) => rows.get_mut(*row)?.slot_at(rest),
            _ => None,
        }
    }
}
