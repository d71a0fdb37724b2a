//! Ore as the game sees it: yields at a grade, assays, and what the player is told.

pub(crate) mod assay;
#[cfg(feature = "authoring")]
pub(crate) mod audit;
pub(crate) mod batch;
pub(crate) mod block;
#[cfg(feature = "gui")]
pub(crate) mod books;
pub(crate) mod catalog;
pub(crate) mod composition;
pub(crate) mod grade_field;
pub(crate) mod instruments;
pub(crate) mod inventory;
pub(crate) mod item;
pub(crate) mod narrator;
pub(crate) mod occurrence;
#[cfg(feature = "gui")]
pub(crate) mod playthrough;
pub(crate) mod progression;
pub(crate) mod recipe;
mod saved;
pub(crate) mod stacks;
pub(crate) mod tool;
