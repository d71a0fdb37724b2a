//! The text of one definition, or of the settings, with each value matched to its field in the schema.

use std::borrow::Cow;
use std::sync::Arc;

use crate::core::chemistry::substance::Phase;
use crate::core::index::definition::Definition;
use crate::core::index::file::CatalogFile;
use crate::core::index::sources::{FileRole, SETTINGS_FILE};
use crate::core::kinds::own::declarations::DeclaredDefault;
use crate::core::kinds::settings;
use crate::core::schema::common::PHASE;
use crate::core::schema::decode::variant_named;
use crate::core::schema::field::Field;
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::schema::types::{Schema, Type};
use crate::core::snapshot::Snapshot;
use crate::core::text::loose::{Brackets, Form, LooseReading, LooseValue, read_loosely, value_start};
use crate::core::text::span::Span;

/// It reaches to where the next definition starts.
pub(super) struct Passage<'a> {
    pub snapshot: &'a Snapshot,
    pub path: Arc<str>,
    /// The whole file's.
    pub text: &'a str,
    /// `None` in the settings.
    pub catalog: Option<(Kind, &'a CatalogFile)>,
    /// `None` in the settings, and before a file's first definition.
    pub definition: Option<Definition<'a>>,
    root_type: Type,
    /// In the settings. A default has the type of the field that it is declared for.
    defaults: Vec<DeclaredDefault>,
    reading: LooseReading,
}

/// A value that the schema has a place for.
#[derive(Clone)]
pub(super) struct Part<'a> {
    /// Without any `Some(…)` around it.
    pub value: &'a LooseValue,
    pub is_in_some: bool,
    pub ty: &'a Type,
    pub path: FieldPath,
    /// `None` for the definition as a whole. A row has that of its list.
    pub owner: Option<Owner<'a>>,
    text: &'a str,
}

/// A field, as one record writes it.
#[derive(Clone, Copy)]
pub(super) struct Owner<'a> {
    pub field: &'a Field,
    pub label: Span,
    pub schema: &'a Arc<Schema>,
    pub record: &'a Brackets,
}

impl<'a> Passage<'a> {
    /// `None` in a file that is neither a catalog nor the settings.
    pub fn at(snapshot: &'a Snapshot, path: &str, offset: usize) -> Option<Self> {
        match FileRole::of(path)? {
            FileRole::Settings => Self::of_settings(snapshot),
            FileRole::Catalog(kind) => {
                let catalog = snapshot.definitions(kind);
                let file = catalog.file(path)?;
                Some(Self::in_catalog(snapshot, kind, file, catalog.last_from(path, offset)))
            }
            _ => None,
        }
    }

    pub fn of(snapshot: &'a Snapshot, definition: Definition<'a>) -> Self {
        Self::in_catalog(snapshot, definition.at.kind, definition.file, Some(definition))
    }

    fn in_catalog(
        snapshot: &'a Snapshot,
        kind: Kind,
        file: &'a CatalogFile,
        definition: Option<Definition<'a>>,
    ) -> Self {
        let text = file.document.text();
        let start = match definition {
            Some(definition) => definition.span.start(),
            None => file.list_start.map_or_else(|| value_start(text), |bracket| bracket + 1),
        };
        let next = snapshot.definitions(kind).next_in_file(&file.path, definition);
        let end = next.map_or(text.len(), |next| next.span.start());
        Self {
            snapshot,
            path: file.path.clone(),
            text,
            catalog: Some((kind, file)),
            definition,
            root_type: Type::Record(file.schema.clone()),
            defaults: Vec::new(),
            reading: read_loosely(text, Span::new(start.min(end), end)),
        }
    }

    pub fn of_settings(snapshot: &'a Snapshot) -> Option<Self> {
        let text = snapshot.sources.document(SETTINGS_FILE)?.text();
        Some(Self {
            snapshot,
            path: SETTINGS_FILE.into(),
            text,
            catalog: None,
            definition: None,
            root_type: Type::Record(settings::SCHEMA.clone()),
            defaults: snapshot.settings.declarations.defaults(&snapshot.settings.value),
            reading: read_loosely(text, Span::new(value_start(text), text.len())),
        })
    }

    /// What stands outside any bracket: the definition, and whatever is being typed after it.
    pub fn outer_values(&self) -> &[LooseValue] {
        &self.reading.values
    }

    pub fn is_in_comment(&self, offset: usize) -> bool {
        let holds_it = |comment: &Span| {
            let is_after_its_end = offset == comment.end() && comment.of(self.text).ends_with("*/");
            comment.touches(offset) && offset != comment.start() && !is_after_its_end
        };
        self.reading.comments.iter().any(holds_it)
    }

    /// Each part stands before those inside it.
    pub fn parts(&self) -> Vec<Part<'_>> {
        let mut parts = Vec::new();
        for value in self.reading.values.iter().filter(|value| matches!(value.form, Form::Record(_))) {
            let path = FieldPath::root();
            let root = Part { value, is_in_some: false, ty: &self.root_type, path, owner: None, text: self.text };
            self.gather(root, &mut parts);
        }
        parts
    }

    fn gather<'b>(&'b self, mut part: Part<'b>, parts: &mut Vec<Part<'b>>) {
        if let Some(some) = part.value.as_some(self.text) {
            part.is_in_some = true;
            if let [only] = &some.items[..]
                && only.label.is_none()
            {
                part.value = only;
            }
        }
        if let Some(default) = self.defaults.iter().find(|default| default.path == part.path) {
            part.ty = &default.ty;
        }
        parts.push(part.clone());
        let inner = |value, ty, path, owner| Part { value, is_in_some: false, ty, path, owner, text: self.text };
        match (part.ty, &part.value.form) {
            (Type::Record(schema), Form::Record(record)) => {
                for item in &record.items {
                    let Some(label) = item.label else { continue };
                    let Some(field) = item.label_in(self.text).and_then(|name| schema.field(name)) else { continue };
                    let owner = Owner { field, label, schema, record };
                    self.gather(inner(item, &field.ty, part.path.join(&field.name), Some(owner)), parts);
                }
            }
            (Type::List(row_type), Form::List(list)) => {
                for (row, item) in list.items.iter().enumerate() {
                    self.gather(inner(item, row_type, part.path.at_row(row), part.owner), parts);
                }
            }
            _ => {}
        }
    }

    /// The innermost part that a cursor is in. It is in a record or a list only between the brackets.
    pub fn part_at(&self, offset: usize) -> Option<Part<'_>> {
        let holds_it = |part: &Part<'_>| match &part.value.form {
            Form::Record(brackets) | Form::List(brackets) => brackets.inside.touches(offset),
            _ => part.value.span.touches(offset),
        };
        self.parts().into_iter().rfind(holds_it)
    }

    /// The field whose name a cursor is on.
    pub fn field_at(&self, offset: usize) -> Option<Part<'_>> {
        self.parts().into_iter().find(|part| part.owner.is_some_and(|owner| owner.label.touches(offset)))
    }
}

impl<'a> Part<'a> {
    /// The value of a string, and where it stands between its quotes.
    pub fn as_text(&self) -> Option<(Cow<'a, str>, Span)> {
        let Form::Text(string) = &self.value.form else { return None };
        Some((string.value(self.text), string.content))
    }

    /// The value of another field of the same record.
    fn beside(&self, name: &str) -> Option<&'a LooseValue> {
        let value = self.owner?.record.items.iter().find(|item| item.label_in(self.text) == Some(name))?;
        match value.as_some(self.text) {
            Some(some) => some.items.first(),
            None => Some(value),
        }
    }

    pub fn text_beside(&self, name: &str) -> Option<Cow<'a, str>> {
        let Form::Text(string) = &self.beside(name)?.form else { return None };
        Some(string.value(self.text))
    }

    /// The phase that its record gives, or else the one that it implies.
    pub fn phase_beside(&self) -> Option<Phase> {
        let field = self.owner?.schema.field(PHASE)?;
        let Type::Variant(names) = &field.ty else { return None };
        match self.beside(PHASE) {
            Some(written) => variant_named(written.span.of(self.text), names)?.as_variant(),
            None => field.default()?.as_variant(),
        }
    }
}
