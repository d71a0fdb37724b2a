//! Edits of a studio's own fields and kinds of tool. Each changes the declaration and its values as one step.

pub(super) mod adopt;
mod conversion;
pub(crate) mod declaring;
#[cfg(feature = "gui")]
pub(crate) mod draft;
pub(crate) mod effects;
mod inference;
pub(crate) mod proposal;
pub(crate) mod reach;
pub(crate) mod redeclare;
pub(crate) mod revised;
#[cfg(test)]
mod tests;
pub(crate) mod tool_kinds;
mod value_plan;
