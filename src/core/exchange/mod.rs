//! What comes into the catalogs from other tools, and what goes out to them.

mod cantera_export;
pub(crate) mod catalogs;
mod csharp;
pub(crate) mod data;
pub(crate) mod encoding;
pub(crate) mod error;
pub(crate) mod export;
mod fences;
mod game;
pub(crate) mod import;
pub(crate) mod input;
pub(crate) mod library;
pub(crate) mod map_svg;
mod nasa9;
pub(crate) mod options;
pub(crate) mod sheets;
#[cfg(test)]
pub(crate) mod tests;
