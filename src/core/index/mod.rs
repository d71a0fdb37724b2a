//! From source texts to entries that can be looked up by key and by id. Each entry is read alone.

pub(crate) mod catalog_index;
pub(crate) mod chunk;
pub(crate) mod collector;
pub(crate) mod definition;
mod directory;
pub(crate) mod entry;
pub(crate) mod file;
pub(crate) mod file_rules;
mod hidden;
pub(crate) mod id_lock;
pub(crate) mod images;
pub(crate) mod issue;
pub(crate) mod kind_index;
pub(crate) mod leftover;
mod lost_keys;
pub(crate) mod marks;
pub(crate) mod progress;
pub(crate) mod reuse;
pub(crate) mod roster;
pub(crate) mod settings;
pub(crate) mod sources;
#[cfg(all(test, feature = "authoring"))]
mod tests;
pub(crate) mod unreadable;
