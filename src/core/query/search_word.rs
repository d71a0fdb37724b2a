//! A bare word of a filter.

use super::matter::{element_named, formula_of, has_element, holds};
use super::read::OpenDefinition;
use crate::core::chemistry::element::Element;
use crate::core::index::definition::Definition;
use crate::core::kinds::tool;
use crate::core::schema::path::FieldPath;
use crate::core::schema::types::{Schema, Type};
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::in_words;

#[derive(Debug, Clone)]
pub(super) struct SearchWord {
    lower_case: String,
    id: Option<u32>,
    /// The element that it is the whole name of. A part will not do, or `pot` would find all that holds potassium.
    element: Option<Element>,
    /// The kinds of tool that start with it. It must be their start, or `axe` would find what a pickaxe harvests.
    tool_kinds: Vec<Value>,
    tool_kind_path: FieldPath,
}

impl SearchWord {
    pub fn new(word: &str, schema: &Schema) -> Self {
        let lower_case = word.to_lowercase();
        let tool_kind_path = tool::kind_path();
        let mut tool_kinds = Vec::new();
        if let Some(Type::Variant(names)) = schema.type_at(&tool_kind_path) {
            for name in names {
                if name.to_lowercase().starts_with(&lower_case) || in_words(name).starts_with(&lower_case) {
                    tool_kinds.push(Value::Variant(name.clone()));
                }
            }
        }
        Self { id: word.parse().ok(), element: element_named(word), lower_case, tool_kinds, tool_kind_path }
    }

    pub fn matches(&self, snapshot: &Snapshot, definition: Definition<'_>) -> bool {
        self.names(definition)
            || self.is_element_of(definition)
            || self.is_tool_of(definition)
            || holds(snapshot, definition, &|held| self.is_written_in(held) || self.is_element_of(held))
    }

    /// Whether it is the definition's id, or is in its own name, key or formula.
    pub fn names(&self, definition: Definition<'_>) -> bool {
        let is_id = self.id.is_some() && definition.identity.id == self.id;
        is_id || self.is_written_in(definition)
    }

    fn is_written_in(&self, definition: Definition<'_>) -> bool {
        let formula = formula_of(definition).map(|formula| formula.as_str());
        let texts = [definition.identity.key.as_deref(), Some(definition.entry.title()), formula];
        texts.into_iter().flatten().any(|text| contains_in_any_case(text, &self.lower_case))
    }

    fn is_element_of(&self, definition: Definition<'_>) -> bool {
        self.element.is_some_and(|element| has_element(definition, element))
    }

    fn is_tool_of(&self, definition: Definition<'_>) -> bool {
        if self.tool_kinds.is_empty() {
            return false;
        }
        let open = OpenDefinition::of(definition);
        let tool_kind = open.root().at(self.tool_kind_path.steps()).value(&self.tool_kind_path);
        self.tool_kinds.contains(&tool_kind)
    }
}

/// Nearly all text is ASCII, which is compared with no copy of it.
pub(super) fn contains_in_any_case(text: &str, lower_case: &str) -> bool {
    if lower_case.is_empty() {
        return true;
    }
    if !text.is_ascii() {
        return text.to_lowercase().contains(lower_case);
    }
    text.as_bytes().windows(lower_case.len()).any(|window| window.eq_ignore_ascii_case(lower_case.as_bytes()))
}

pub(super) fn equals_in_any_case(text: &str, lower_case: &str) -> bool {
    if text.is_ascii() { text.eq_ignore_ascii_case(lower_case) } else { text.to_lowercase() == lower_case }
}
