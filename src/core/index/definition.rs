//! An entry together with where it stands.

use std::sync::Arc;

use super::entry::Entry;
use super::file::CatalogFile;
use crate::core::schema::decode::decode_root;
use crate::core::schema::diagnostic::Diagnostics;
use crate::core::schema::identity::DefinitionRef;
use crate::core::schema::path::FieldPath;
use crate::core::schema::types::Schema;
use crate::core::schema::value::Value;
use crate::core::text::parser::parse_value;
use crate::core::text::span::Span;
use crate::core::text::tree::Node;

#[derive(Clone, Copy)]
pub(crate) struct Definition<'a> {
    pub at: DefinitionRef,
    pub entry: &'a Entry,
    pub file: &'a CatalogFile,
    pub span: Span,
}

impl std::ops::Deref for Definition<'_> {
    type Target = Entry;

    fn deref(&self) -> &Entry {
        self.entry
    }
}

impl<'a> Definition<'a> {
    pub fn schema(&self) -> &'a Arc<Schema> {
        &self.file.schema
    }

    pub fn text(&self) -> &'a str {
        self.span.of(self.file.document.text())
    }

    #[cfg(feature = "gui")]
    pub fn line(&self) -> u32 {
        self.file.document.position(self.span.start()).line
    }

    /// Parses the entry again. Trees are not kept, since they would be most of a snapshot's memory.
    pub fn with_tree<T>(&self, read: impl FnOnce(Node<'_>) -> T) -> Option<T> {
        if self.is_broken() {
            return None;
        }
        let (tree, _) = parse_value(self.text()).ok()?;
        tree.root(self.text()).map(read)
    }

    /// Every field, or [`Value::Faulty`] for a broken entry.
    pub fn value(&self) -> Value {
        let value = self.with_tree(|root| decode_root(root, self.schema(), &mut Diagnostics::default()));
        value.unwrap_or(Value::Faulty)
    }

    /// The value at `path` as the file has it, for one that cannot be used. A text comes without its quotes.
    #[cfg(feature = "gui")]
    pub fn as_written(&self, path: &FieldPath) -> String {
        let written = self.with_tree(|root| {
            let node = path.find(root)?;
            Some(node.text().unwrap_or(node.written().into()).into_owned())
        });
        written.flatten().unwrap_or_default()
    }

    /// Where `path` is, counted from the entry's start.
    pub fn locate(&self, path: &FieldPath) -> Span {
        self.with_tree(|root| path.locate(root)).unwrap_or_default()
    }
}

#[cfg(feature = "authoring")]
impl Definition<'_> {
    /// Whether anything is written at `path`, usable or not.
    pub fn has_written(&self, path: &FieldPath) -> bool {
        self.with_tree(|root| path.find(root).is_some()) == Some(true)
    }

    /// The place of each reference that `new_key` has a key for, with that key.
    pub fn renamed_references(
        &self,
        new_key: impl Fn(&crate::core::schema::links::Reference) -> Option<Value>,
    ) -> Vec<(FieldPath, Value)> {
        use crate::core::schema::links::{Link, paths_of_links};
        // Paths need the text to be parsed again, and nearly all definitions have nothing to rename.
        if self.references().all(|reference| new_key(reference).is_none()) {
            return Vec::new();
        }
        let mut renamed = Vec::new();
        for (link, path) in self.links.iter().zip(paths_of_links(&self.value())) {
            if let Link::Definition(reference) = link
                && let Some(key) = new_key(reference)
            {
                renamed.push((path, key));
            }
        }
        renamed
    }
}
