//! Questions about many definitions: the filter language, and the reading of single fields.

mod comparison;
pub(crate) mod error;
pub(crate) mod filter;
mod matter;
#[cfg(feature = "gui")]
pub(crate) mod names;
pub(crate) mod pattern;
pub(crate) mod read;
#[cfg(feature = "gui")]
pub(crate) mod search;
mod search_word;
mod terms;
#[cfg(test)]
mod tests;
#[cfg(feature = "gui")]
pub(crate) mod typing;
