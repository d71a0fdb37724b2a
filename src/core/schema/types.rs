//! The shape of a record, and the types of its fields. A schema is a plain value, of any width and depth.

use std::sync::Arc;

use strum::VariantArray;

use super::field::Field;
#[cfg(feature = "authoring")]
use super::field::Presence;
use super::kind::Kind;
#[cfg(feature = "authoring")]
use super::path::{FieldPath, Step};
use super::range::{Limit, RealRange, WholeRange};
use super::value_rules::OUT_OF_RANGE;
use crate::core::text::phrase::{in_words, listed};
use crate::core::text::word::is_same_name;

#[derive(Debug)]
pub(crate) struct Schema {
    /// The struct name, which files may omit.
    pub name: Arc<str>,
    pub fields: Vec<Field>,
    /// The positions of the fields that can hold links.
    pub(super) linking_fields: Box<[usize]>,
    /// Whether the fields are a studio's own, which another snapshot may not have.
    pub is_declared: bool,
    /// For records that are steps in a row, such as stages: the number that the first goes by. Steps have nothing that
    /// names them, and their order is part of their meaning.
    pub first_step_number: Option<usize>,
}

impl PartialEq for Schema {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || (self.name == other.name && self.names().eq(other.names()))
    }
}

impl Schema {
    pub fn new(name: &str, fields: Vec<Field>) -> Arc<Self> {
        Arc::new(Self::plain(name, fields))
    }

    pub fn declared(name: &str, fields: Vec<Field>) -> Arc<Self> {
        Arc::new(Self { is_declared: true, ..Self::plain(name, fields) })
    }

    pub fn of_steps(name: &str, first_number: usize, fields: Vec<Field>) -> Arc<Self> {
        Arc::new(Self { first_step_number: Some(first_number), ..Self::plain(name, fields) })
    }

    fn plain(name: &str, fields: Vec<Field>) -> Self {
        let linking_fields = (0..fields.len()).filter(|&index| fields[index].ty.can_hold_links()).collect();
        Self { name: name.into(), fields, linking_fields, is_declared: false, first_step_number: None }
    }

    /// What the step in this row is called: `stage 2`. `None` if these are no steps.
    #[cfg(feature = "authoring")]
    pub fn step_name(&self, row: usize) -> Option<String> {
        Some(format!("{} {}", self.noun(), self.first_step_number? + row))
    }

    /// What a designer calls one such record: `grade field` for `GradeField`.
    pub fn noun(&self) -> String {
        in_words(&self.name)
    }

    #[inline]
    pub fn position(&self, name: &str) -> Option<usize> {
        self.fields.iter().position(|field| is_same_name(&field.name, name))
    }

    /// As [`Self::position`], for a field that is likely to be at `guess` or a little after it.
    #[inline]
    pub fn position_from(&self, guess: usize, name: &str) -> Option<usize> {
        match self.fields[guess..].iter().position(|field| is_same_name(&field.name, name)) {
            Some(distance) => Some(guess + distance),
            None => self.position(name),
        }
    }

    pub fn field(&self, name: &str) -> Option<&Field> {
        self.position(name).map(|index| &self.fields[index])
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.fields.iter().map(|field| &*field.name)
    }

    /// The advice for a name that is near none of its fields.
    pub fn fields_in_words(&self) -> String {
        match (self.is_declared, self.fields.is_empty()) {
            (true, true) => "`workshop.ron` declares none for it".to_owned(),
            (true, false) => format!("`workshop.ron` declares {}", listed(self.names(), "and")),
            (false, _) => format!("its fields are {}", listed(self.names(), "and")),
        }
    }

    /// Whether it has a list of steps that have a field of this name, as a scenario's stages have `at`.
    pub fn has_steps_with(&self, name: &str) -> bool {
        let mut row_schemas = self.fields.iter().filter_map(|field| field.ty.row_schema());
        row_schemas.any(|row| row.first_step_number.is_some() && row.position(name).is_some())
    }

    /// Whether a field at any depth names a definition of `kind`.
    pub fn refers_to(&self, kind: Kind) -> bool {
        self.fields.iter().any(|field| field.ty.refers_to(kind))
    }
}

/// A field that holds no record, with the way to it.
#[cfg(feature = "authoring")]
#[derive(Debug, Clone)]
pub(crate) struct Leaf<'a> {
    pub path: FieldPath,
    pub field: &'a Field,
}

#[cfg(feature = "authoring")]
impl Schema {
    /// The innermost field on `path`. For a row, that is its list.
    pub fn field_at(&self, path: &FieldPath) -> Option<&Field> {
        self.follow(path).map(|(field, _)| field)
    }

    /// The type of the value at `path`, which for a row is not its field's.
    pub fn type_at(&self, path: &FieldPath) -> Option<&Type> {
        self.follow(path).map(|(_, ty)| ty)
    }

    fn follow(&self, path: &FieldPath) -> Option<(&Field, &Type)> {
        let mut field = self.field(path.top_field()?)?;
        let mut ty = &field.ty;
        for step in &path.steps()[1..] {
            match (step, ty) {
                (Step::Field(name), Type::Record(schema)) => {
                    field = schema.field(name)?;
                    ty = &field.ty;
                }
                (Step::Row(_), Type::List(row_type)) => ty = row_type,
                _ => return None,
            }
        }
        Some((field, ty))
    }

    /// The fields, with each record replaced by its own fields: the lines of a form, or the columns of a table.
    /// A list is one leaf.
    pub fn leaves(&self) -> Vec<Leaf<'_>> {
        self.leaves_below(&FieldPath::root())
    }

    pub fn leaves_below(&self, record: &FieldPath) -> Vec<Leaf<'_>> {
        let mut leaves = Vec::new();
        for field in &self.fields {
            let path = record.join(&field.name);
            match &field.ty {
                Type::Record(inner) => leaves.extend(inner.leaves_below(&path)),
                _ => leaves.push(Leaf { path, field }),
            }
        }
        leaves
    }

    /// Whether the field at `path` stands for its whole record: the record may be left out, but never that field.
    /// To clear such a field is to remove the record, as a tool with no kind is no tool.
    pub fn stands_for_its_record(&self, path: &FieldPath) -> bool {
        let record = path.parent();
        let is_always_there = self.field_at(path).is_some_and(|field| field.is_required() || field.stands_for_record);
        let is_record_optional =
            self.field_at(&record).is_some_and(|field| matches!(field.presence, Presence::Optional));
        is_always_there && is_record_optional && !record.is_row()
    }
}

#[derive(Debug, Clone)]
pub(crate) enum Type {
    Whole(WholeRange),
    Real(RealRange),
    Bool,
    Text(TextKind),
    /// One of these names.
    Variant(Vec<Arc<str>>),
    Record(Arc<Schema>),
    List(Box<Type>),
    /// Any RON, kept as it is written. A declaration's default has this type, and so has a field whose declaration
    /// is at fault.
    Unchecked,
}

impl Type {
    pub fn whole(min: i64, max: i64) -> Self {
        Self::Whole(WholeRange { min, max, rule_below: &OUT_OF_RANGE })
    }

    pub fn real(limit: Limit) -> Self {
        Self::Real(RealRange { limit, rule: &OUT_OF_RANGE })
    }

    pub fn reference(kind: Kind) -> Self {
        Self::Text(TextKind::Reference(kind))
    }

    /// One of the variants of the enum `T`.
    pub fn variant_of<T: VariantArray + Copy + Into<&'static str>>() -> Self {
        let name_of = |&variant: &T| Arc::from(variant.into());
        Self::Variant(T::VARIANTS.iter().map(name_of).collect())
    }

    /// A list of records.
    pub fn table(row: Arc<Schema>) -> Self {
        Self::List(Box::new(Self::Record(row)))
    }

    /// The fields of this record, or of each row of this list.
    pub fn inner_schema(&self) -> Option<&Arc<Schema>> {
        match self {
            Self::Record(schema) => Some(schema),
            Self::List(row_type) => row_type.inner_schema(),
            _ => None,
        }
    }

    /// The fields of each row, if this is a list of records.
    pub fn row_schema(&self) -> Option<&Arc<Schema>> {
        let Self::List(row_type) = self else { return None };
        let Self::Record(schema) = &**row_type else { return None };
        Some(schema)
    }

    /// Whether a value of it, at any depth, can name a definition, an image or a rule.
    pub(super) fn can_hold_links(&self) -> bool {
        match self {
            Self::Text(kind) => matches!(kind, TextKind::Reference(_) | TextKind::Image | TextKind::RuleName),
            Self::Record(schema) => !schema.linking_fields.is_empty(),
            Self::List(row_type) => row_type.can_hold_links(),
            Self::Whole(_) | Self::Real(_) | Self::Bool | Self::Variant(_) | Self::Unchecked => false,
        }
    }

    pub fn refers_to(&self, kind: Kind) -> bool {
        match self {
            Self::Text(text_kind) => *text_kind == TextKind::Reference(kind),
            Self::Record(schema) => schema.refers_to(kind),
            Self::List(row_type) => row_type.refers_to(kind),
            Self::Whole(_) | Self::Real(_) | Self::Bool | Self::Variant(_) | Self::Unchecked => false,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum TextKind {
    Key,
    Name,
    /// The key of a definition.
    Reference(Kind),
    Image,
    Formula,
    RuleName,
    Prose,
}
