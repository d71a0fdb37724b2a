//! Reads single values of definitions. An entry keeps only some of them, so each is skimmed from the text.

use std::borrow::Cow;
use std::sync::Arc;

use rayon::iter::Either;
use rayon::prelude::*;

use crate::core::index::definition::Definition;
use crate::core::index::kind_index::KindIndex;
use crate::core::schema::decode::{decode, decode_root};
use crate::core::schema::diagnostic::Diagnostics;
use crate::core::schema::path::{FieldPath, Step};
use crate::core::schema::types::{Schema, Type};
use crate::core::schema::value::Value;
use crate::core::text::skim::Skim;

/// Handing a thread fewer definitions than this costs more than it saves.
const LEAST_PER_THREAD: usize = 512;

/// The same as `definition.value().at(path)`, for a small part of the work.
pub(crate) fn value_at(definition: Definition<'_>, path: &FieldPath) -> Value {
    let open = OpenDefinition::of(definition);
    open.root().at(path.steps()).value(path).into_owned()
}

pub(super) fn in_parallel(catalog: &KindIndex) -> impl IndexedParallelIterator<Item = Definition<'_>> {
    let indices = (0..catalog.len() as u32).into_par_iter();
    indices.with_min_len(LEAST_PER_THREAD).map(|index| catalog.get(index))
}

/// One definition, open for any number of look-ups.
pub(super) enum OpenDefinition<'a> {
    Sound {
        text: &'a str,
        schema: &'a Arc<Schema>,
    },
    /// Only the decoder knows what a text with errors stands for, such as a misspelt field.
    Decoded(Value),
}

impl<'a> OpenDefinition<'a> {
    pub fn of(definition: Definition<'a>) -> Self {
        let has_errors = definition.diagnostics.iter().any(|diagnostic| diagnostic.is_error());
        if has_errors || definition.is_broken() {
            return Self::Decoded(definition.value());
        }
        Self::Sound { text: definition.text(), schema: definition.schema() }
    }

    pub fn root(&self) -> Part<'_> {
        match self {
            Self::Sound { text, schema } => Part::Whole(Skim::new(text), schema),
            Self::Decoded(value) => Part::Known(value),
        }
    }
}

/// A definition or a value in it, which is decoded only when it is asked for.
#[derive(Clone, Copy)]
pub(super) enum Part<'a> {
    Whole(Skim<'a>, &'a Arc<Schema>),
    Written(Skim<'a>, &'a Type),
    /// A default, or a part of a definition that was decoded.
    Known(&'a Value),
}

static ABSENT: Value = Value::Absent;

impl<'a> Part<'a> {
    /// A field's value, or its default where it is not written.
    pub fn field(self, name: &str) -> Self {
        let (record, schema) = match self {
            Self::Whole(record, schema) => (record, schema),
            Self::Written(record, Type::Record(schema)) => (record, schema),
            Self::Written(..) => return Self::Known(&ABSENT),
            Self::Known(value) => return Self::Known(value.get(name)),
        };
        let Some(field) = schema.field(name) else { return Self::Known(&ABSENT) };
        match record.field(name) {
            Some(written) if field.is_required() || !written.is_none() => Self::Written(written, &field.ty),
            _ => Self::Known(field.default().unwrap_or(&ABSENT)),
        }
    }

    pub fn rows(self) -> impl Iterator<Item = Self> {
        let known_rows: &[Value] = match self {
            Self::Written(list, Type::List(row_type)) => {
                return Either::Left(list.rows().map(|row| Self::Written(row, row_type)));
            }
            Self::Known(value) => value.rows(),
            Self::Whole(..) | Self::Written(..) => &[],
        };
        Either::Right(known_rows.iter().map(Self::Known))
    }

    pub fn step(self, step: &Step) -> Self {
        match step {
            Step::Field(name) => self.field(name),
            Step::Row(row) => self.rows().nth(*row).unwrap_or(Self::Known(&ABSENT)),
        }
    }

    pub fn at(self, steps: &[Step]) -> Self {
        steps.iter().fold(self, Self::step)
    }

    pub fn is_faulty(self) -> bool {
        matches!(self, Self::Known(Value::Faulty))
    }

    /// Whether there is a value, written or by default. An empty list is none.
    pub fn is_set(self) -> bool {
        match self {
            Self::Known(Value::Absent) => false,
            Self::Known(Value::List(_)) | Self::Written(_, Type::List(_)) => self.rows().next().is_some(),
            _ => true,
        }
    }

    /// The variant's name, if it is written just as the schema has it. Unlike a value, it takes no `Arc` that threads share.
    pub fn plain_variant(self) -> Option<&'a str> {
        let Self::Written(written, Type::Variant(names)) = self else { return None };
        written.plain_token().filter(|token| names.iter().any(|name| **name == **token))
    }

    /// `path` is only what the decoder would report a fault under, and a sound text has none.
    pub fn value(self, path: &FieldPath) -> Cow<'a, Value> {
        let decoded = match self {
            Self::Known(value) => return Cow::Borrowed(value),
            Self::Written(written, ty) => plain_number(written, ty)
                .or_else(|| written.with_node(|node| decode(node, ty, path, &mut Diagnostics::default()))),
            Self::Whole(root, schema) => root.with_node(|node| decode_root(node, schema, &mut Diagnostics::default())),
        };
        Cow::Owned(decoded.unwrap_or(Value::Faulty))
    }
}

/// Nearly every number is written as Rust reads it, and needs no tree.
fn plain_number(written: Skim<'_>, ty: &Type) -> Option<Value> {
    match ty {
        Type::Whole(_) => written.plain_token()?.parse().ok().map(Value::Whole),
        // Adding zero turns −0 into 0, as the decoder does.
        Type::Real(_) => written.plain_token()?.parse().ok().map(|real: f64| Value::Real(real + 0.0)),
        _ => None,
    }
}
