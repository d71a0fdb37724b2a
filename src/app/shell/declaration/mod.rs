//! The dialogs for a game's own fields and kinds of tool. Each shows what would become of the values before it acts.

pub(super) mod field;
mod outlook;
mod parts;
pub(super) mod removal;
pub(super) mod tool_kind;
