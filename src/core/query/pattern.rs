//! A path that may stand for every row of a list, as `composition.moles` does.

use std::sync::Arc;

use super::error::{FilterError, Problem};
use crate::core::schema::field::Field;
use crate::core::schema::path::{FieldPath, Step};
use crate::core::schema::types::{Schema, Type};
use crate::core::text::span::Span;
use crate::core::text::suggest::nearest;

#[derive(Debug, Clone, PartialEq)]
pub(super) enum PatternStep {
    One(Step),
    EveryRow,
}

#[derive(Debug, Clone)]
pub(crate) struct FieldPattern {
    pub(super) steps: Vec<PatternStep>,
    /// Of each value that it stands for.
    pub ty: Type,
}

impl FieldPattern {
    /// Reads a path in any letter case. The span of an error counts from the start of `text`.
    pub fn parse(schema: &Arc<Schema>, text: &str) -> Result<Self, FilterError> {
        let mut pattern = Self { steps: Vec::new(), ty: Type::Record(schema.clone()) };
        let mut start = 0;
        for word in text.split('.') {
            let span = Span::new(start, start + word.len());
            pattern = pattern.followed_by(word).map_err(|problem| problem.at(span))?;
            start = span.end() + 1;
        }
        Ok(pattern)
    }

    /// For a list, the pattern of its rows. Any other stays as it is.
    pub fn into_rows(mut self) -> Self {
        while let Type::List(row_type) = self.ty {
            self.steps.push(PatternStep::EveryRow);
            self.ty = *row_type;
        }
        self
    }

    /// The path that it stands for in the first row of each list.
    pub fn first_path(&self) -> FieldPath {
        let steps = self.steps.iter().map(|step| match step {
            PatternStep::One(step) => step.clone(),
            PatternStep::EveryRow => Step::Row(0),
        });
        steps.collect()
    }

    fn followed_by(mut self, word: &str) -> Result<Self, Problem> {
        if let Type::List(row_type) = &self.ty
            && let Ok(row) = word.parse()
        {
            self.steps.push(PatternStep::One(Step::Row(row)));
            return Ok(Self { ty: (**row_type).clone(), steps: self.steps });
        }
        let mut holder = self.into_rows();
        let Type::Record(schema) = &holder.ty else {
            return Err(Problem::NoParts { path: holder.to_string() });
        };
        let Some(field) = field_named(schema, word) else { return Err(holder.unknown_field(schema, word)) };
        holder.steps.push(PatternStep::One(Step::Field(field.name.clone())));
        if matches!(field.ty, Type::Unchecked) {
            return Err(Problem::BadDeclaration { path: holder.to_string() });
        }
        Ok(Self { ty: field.ty.clone(), steps: holder.steps })
    }

    fn unknown_field(&self, schema: &Schema, word: &str) -> Problem {
        let is_top = self.steps.is_empty();
        let holder = if is_top { with_article(&schema.noun()) } else { format!("`{self}`") };
        let deep_paths = paths_in(schema);
        let mut meant = deep_paths.iter().find(|path| last_name(path).eq_ignore_ascii_case(word)).map(String::as_str);
        if meant.is_none() {
            let others = if is_top { Some(ELEMENT) } else { None };
            meant = nearest(word, schema.names().chain(others));
        }
        if meant.is_none()
            && let Some(name) = nearest(word, deep_paths.iter().map(|path| last_name(path)))
        {
            meant = deep_paths.iter().find(|path| last_name(path) == name).map(String::as_str);
        }
        let fields = schema.fields.iter().map(|field| field.name.clone()).collect();
        Problem::UnknownField { word: word.to_owned(), holder, nearest: meant.map(str::to_owned), fields }
    }

    /// The problem with taking this for one value, if it is a record.
    pub fn parts_problem(&self) -> Option<Problem> {
        let schema = self.ty.inner_schema()?;
        if schema.fields.is_empty() {
            return Some(Problem::NoParts { path: self.to_string() });
        }
        let parts = schema.names().map(|name| format!("{self}.{name}"));
        Some(Problem::HasParts { path: self.to_string(), parts: parts.collect() })
    }
}

/// It is compared like a field, and looks into formulas.
pub(super) const ELEMENT: &str = "element";

fn field_named<'a>(schema: &'a Schema, word: &str) -> Option<&'a Field> {
    schema.field(word).or_else(|| schema.fields.iter().find(|field| field.name.eq_ignore_ascii_case(word)))
}

/// The path of each field at any depth, with a record or a list before what it holds.
pub(super) fn paths_in(schema: &Schema) -> Vec<String> {
    let mut paths = Vec::new();
    for field in &schema.fields {
        paths.push(field.name.to_string());
        if let Some(inner) = field.ty.inner_schema() {
            paths.extend(paths_in(inner).iter().map(|path| format!("{}.{path}", field.name)));
        }
    }
    paths
}

fn last_name(path: &str) -> &str {
    path.rsplit('.').next().unwrap_or(path)
}

fn with_article(noun: &str) -> String {
    let article = if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
    format!("{article} {noun}")
}

/// As it is typed.
impl std::fmt::Display for FieldPattern {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let named_steps = self.steps.iter().filter_map(|step| match step {
            PatternStep::One(step) => Some(step.clone()),
            PatternStep::EveryRow => None,
        });
        named_steps.collect::<FieldPath>().fmt(f)
    }
}
