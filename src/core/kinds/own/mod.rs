//! A studio's own fields and kinds of tool: how `workshop.ron` declares them, and what they add to a kind's schema.

pub(crate) mod declarations;
pub(crate) mod field;
#[cfg(feature = "authoring")]
pub(crate) mod offers;
pub(crate) mod rules;
pub(crate) mod syntax;
#[cfg(all(test, feature = "authoring"))]
mod tests;
pub(crate) mod types;
pub(crate) mod values;
