//! Text as people save it: encodings, positions, and a RON reader that keeps spans and survives syntax errors.
//!
//! [`scanner`] splits a catalog file into entries, and [`parser`] reads each into a [`tree`].

#[cfg(feature = "authoring")]
pub(crate) mod comments;
pub(crate) mod conflict;
mod cursor;
pub(crate) mod document;
#[cfg(feature = "authoring")]
pub(crate) mod excerpt;
#[cfg(feature = "cli")]
pub(crate) mod line_edits;
pub(crate) mod lines;
pub(crate) mod literal;
#[cfg(feature = "cli")]
pub(crate) mod loose;
pub(crate) mod parser;
pub(crate) mod phrase;
pub(crate) mod preamble;
pub(crate) mod salvage;
mod scalar;
pub(crate) mod scanner;
#[cfg(feature = "authoring")]
pub(crate) mod skim;
pub(crate) mod span;
mod string;
pub(crate) mod suggest;
pub(crate) mod syntax_error;
#[cfg(feature = "gui")]
pub(crate) mod tokens;
pub(crate) mod tree;
mod trivia;
pub(crate) mod word;
