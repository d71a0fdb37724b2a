//! What a text editor asks about a place in a file: what may be typed there, what it means, and where it leads.
//!
//! All of it works in half-typed text. Places are offsets, so nothing here knows any editor or protocol.

pub(crate) mod actions;
pub(crate) mod card;
pub(crate) mod completion;
mod definition_card;
pub(crate) mod hints;
pub(crate) mod hover;
pub(crate) mod issues;
mod matching;
pub(crate) mod navigation;
mod passage;
pub(crate) mod symbols;
pub(crate) mod template;
#[cfg(test)]
mod tests;
pub(crate) mod whole_words;
