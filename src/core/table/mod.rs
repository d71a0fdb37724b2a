//! The catalogs as tables to balance in: their columns, cells, order and selection, and the edits of a selection.

pub(crate) mod cell;
pub(crate) mod clipboard;
pub(crate) mod column;
pub(crate) mod layout;
pub(crate) mod operation;
mod pasted_headings;
mod pasted_order;
pub(crate) mod plan;
pub(crate) mod preview;
pub(crate) mod refusal;
pub(crate) mod selection;
pub(crate) mod sequel;
mod sorting;
pub(crate) mod state;
pub(crate) mod subject;
pub(crate) mod targets;
#[cfg(test)]
mod tests;
