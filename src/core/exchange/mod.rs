//! What comes into the catalogs from other tools, and what goes out to them.

pub(crate) mod data;
pub(crate) mod diff;
pub(crate) mod export;
mod game;
pub(crate) mod import;
pub(crate) mod review;
pub(crate) mod sheets;
