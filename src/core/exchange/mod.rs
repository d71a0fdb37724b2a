//! What comes into the catalogs from other tools, and what goes out to them.

pub(crate) mod data;
pub(crate) mod import;
