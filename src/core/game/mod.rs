//! The export as a game meets it: its form, and the way from its bytes back to baked tables.

mod bake;
pub(crate) mod error;
pub(crate) mod format;
mod ids;
pub(crate) mod own_fields;
mod settings;
pub(crate) mod tables;
pub(crate) mod word;
