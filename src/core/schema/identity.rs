//! What a definition is known by, and where it stands.

use std::sync::Arc;

use super::kind::Kind;
use crate::core::chemistry::substance::Phase;

/// What a definition is known by, as far as that can be told.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Identity {
    pub id: Option<u32>,
    pub key: Option<Arc<str>>,
    /// Only substances have one.
    pub phase: Option<Phase>,
}

/// A definition's place in one snapshot. Whatever outlives the snapshot holds a handle instead.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct DefinitionRef {
    pub kind: Kind,
    pub index: u32,
}

pub(crate) fn is_key(text: &str) -> bool {
    let starts_with_letter = text.starts_with(|first: char| first.is_ascii_lowercase());
    starts_with_letter && text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'))
}

/// `MalachiteOre` for the key `malachite_ore`. An underscore goes only where a capital shows that it was there, so
/// `iron_2` gives `Iron_2`, and no two keys give the same name.
#[cfg(feature = "authoring")]
pub(crate) fn pascal_case(key: &str) -> String {
    let mut name = String::with_capacity(key.len());
    for (position, word) in key.split('_').enumerate() {
        if position > 0 && !word.starts_with(char::is_alphabetic) {
            name.push('_');
        }
        name += &crate::core::text::phrase::capitalised(word);
    }
    name
}

/// The well-formed key that is closest to `text`.
pub(crate) fn key_from(text: &str) -> String {
    let pieces = text.split(|next: char| !next.is_ascii_alphanumeric());
    let words: Vec<_> = pieces.filter(|word| !word.is_empty()).collect();
    let key = words.join("_").to_ascii_lowercase();
    if is_key(&key) { key } else { format!("x{key}") }
}
