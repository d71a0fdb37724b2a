//! What a change of a declaration does to the values that are written.

use crate::core::schema::identity::DefinitionRef;

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Effects {
    /// How many definitions get another text.
    pub rewritten_count: usize,
    /// How many write no value, and get another default than they had.
    pub new_default_count: usize,
    pub losses: Vec<Loss>,
}

/// A value that the new declaration cannot hold, or can hold only a part of.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Loss {
    pub at: DefinitionRef,
    /// The name that its field or column had.
    pub name: String,
    /// As it is written.
    pub was: String,
    /// As RON, or `None` if nothing is left of it.
    pub becomes: Option<String>,
}
