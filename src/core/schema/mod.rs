//! What a field, a value, a rule and a diagnostic are. Nothing here knows the fields of any one kind.

pub(crate) mod common;
pub(crate) mod decode;
pub(crate) mod diagnostic;
pub(crate) mod field;
pub(crate) mod identity;
pub(crate) mod kind;
pub(crate) mod links;
pub(crate) mod options;
pub(crate) mod path;
pub(crate) mod range;
pub(crate) mod rule;
mod slots;
#[cfg(test)]
mod tests;
pub(crate) mod text_rules;
pub(crate) mod types;
pub(crate) mod value;
pub(crate) mod value_rules;
