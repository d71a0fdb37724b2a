//! The values of a studio's own fields, as a game gets them.

use std::sync::Arc;

/// The values of the fields that `workshop.ron` declares, for one definition or one row. Defaults are filled in.
///
/// ```
/// let catalogs = voxel_workshop::load("catalogs")?;
/// let stone = catalogs.block("stone")?;
/// let hardness = stone.custom().get("hardness").and_then(|value| value.as_real());
/// assert!(hardness.is_some_and(|seconds| seconds > 0.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq)]
pub struct CustomFields(pub(crate) Box<[(Arc<str>, CustomValue)]>);

impl CustomFields {
    /// `None` if the field is not declared, or has neither a value nor a default. A list is never missing, only empty.
    pub fn get(&self, name: &str) -> Option<&CustomValue> {
        let (_, value) = self.iter().find(|(own_name, _)| *own_name == name)?;
        Some(value)
    }

    /// The fields that have a value, in the order of their declarations.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &CustomValue)> {
        self.0.iter().map(|(name, value)| (&**name, value))
    }
}

/// The value of one of a studio's own fields.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum CustomValue {
    /// Of the type `Whole`.
    Whole(i64),
    /// Of the type `Real`.
    Real(f64),
    /// Of the type `Bool`.
    Bool(bool),
    /// A `Text`, the name of a `Choice`, or the path of an `Image` from the catalog folder.
    Text(Arc<str>),
    /// The id of the definition that the field names. The declaration gives its kind.
    Id(u32),
    /// Of a field with `list: true`, or of the type `Rows`.
    List(Box<[CustomValue]>),
    /// One row of a field of the type `Rows`.
    Row(CustomFields),
}

impl CustomValue {
    /// The number, if it is a whole one.
    pub fn as_whole(&self) -> Option<i64> {
        if let Self::Whole(whole) = self { Some(*whole) } else { None }
    }

    /// The number, whole or not.
    pub fn as_real(&self) -> Option<f64> {
        match self {
            Self::Whole(whole) => Some(*whole as f64),
            Self::Real(real) => Some(*real),
            _ => None,
        }
    }

    /// The flag, if it is one.
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(flag) = self { Some(*flag) } else { None }
    }

    /// The text, the choice or the image's path.
    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// The id of the definition that it names.
    pub fn as_id(&self) -> Option<u32> {
        if let Self::Id(id) = self { Some(*id) } else { None }
    }

    /// The values or the rows of a list.
    pub fn as_list(&self) -> Option<&[Self]> {
        if let Self::List(values) = self { Some(values) } else { None }
    }

    /// The columns of a row.
    pub fn as_row(&self) -> Option<&CustomFields> {
        if let Self::Row(columns) = self { Some(columns) } else { None }
    }
}
