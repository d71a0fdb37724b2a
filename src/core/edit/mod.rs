//! Changing catalogs. Every edit is a set of byte ranges in their text, and undo is the inverse set.

pub(crate) mod adjust;
#[cfg(feature = "cli")]
pub(crate) mod adjust_request;
pub(crate) mod append;
pub(crate) mod change;
pub(crate) mod copy;
pub(crate) mod deletion;
pub(crate) mod discard;
pub(crate) mod entry_editor;
mod error;
pub(crate) mod fixes;
pub(crate) mod gesture;
mod history;
pub(crate) mod identity;
pub(crate) mod intent;
pub(crate) mod keys;
pub(crate) mod layout;
pub(crate) mod line_diff;
pub(crate) mod many;
pub(crate) mod merge;
pub(crate) mod own;
pub(crate) mod phases;
#[cfg(feature = "gui")]
pub(crate) mod rebasing;
mod release;
pub(crate) mod rename;
#[cfg(feature = "gui")]
mod revising;
pub(crate) mod session;
#[cfg(feature = "cli")]
pub(crate) mod set_request;
pub(crate) mod settings;
mod spelling;
pub(crate) mod splicing;
pub(crate) mod staged;
pub(crate) mod templates;
#[cfg(test)]
mod tests;
pub(crate) mod text_edits;
pub(crate) mod transplant;
pub(crate) mod typed;

pub(crate) use self::error::EditError;
