//! One function for each request. It asks `core/assist`, and puts the answer in the protocol's terms.
//!
//! A request about a file that belongs to no catalog folder gets an empty answer.

pub(super) mod actions;
pub(super) mod completion;
mod edits;
pub(super) mod hover;
pub(super) mod navigation;
pub(super) mod rename;
pub(super) mod symbols;
