//! What the Help menu opens: the manual, the shortcuts and the version.

pub(super) mod about;
mod contents;
mod page_view;
mod picture;
pub(in crate::app) mod reader;
pub(super) mod shortcuts;
mod table;
mod text;
mod typesetter;
