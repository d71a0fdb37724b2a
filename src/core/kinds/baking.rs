//! What the bakes of all kinds share.

use std::sync::Arc;

use crate::core::chemistry::reaction::ReactionError;
use crate::core::chemistry::substance::SubstanceError;
use crate::core::chemistry::units::QuantityError;
use crate::core::custom::CustomFields;
use crate::core::matter::catalog::DuplicateError;
use crate::core::schema::kind::Kind;
use crate::core::schema::rule::{RuleInfo, error};
use crate::core::text::phrase::quoted;

pub(crate) static RULES: &[&RuleInfo] = &[&CANNOT_BAKE];

pub(crate) static CANNOT_BAKE: RuleInfo = error(
    "cannot-bake",
    "The definition passed every other rule, but was refused by the last check before the labs and the game get it, \
     which is called baking. The message gives the reason. Another rule should have caught this, so please report it \
     as a fault of the Workshop.",
);

/// Why a definition makes no baked value. The rules should have said so first, and said it better.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub(crate) enum BakeError {
    #[error("its text cannot be read")]
    Broken,
    #[error("its `{0}` has no usable value")]
    Unusable(&'static str),
    #[error("the {kind} {} that it names has no usable id", quoted(.key))]
    NoId { kind: Kind, key: Arc<str> },
    #[error(transparent)]
    Quantity(#[from] QuantityError),
    #[error(transparent)]
    Substance(#[from] SubstanceError),
    #[error(transparent)]
    Reaction(#[from] ReactionError),
    #[error(transparent)]
    Duplicate(#[from] DuplicateError),
}

/// The value of a field that the bake cannot do without.
pub(crate) fn required<T>(value: Option<T>, field: &'static str) -> Result<T, BakeError> {
    match value {
        Some(value) => Ok(value),
        None => Err(BakeError::Unusable(field)),
    }
}

/// The fields that every baked definition has.
#[derive(Debug, Clone)]
pub(crate) struct Header {
    pub id: u32,
    pub key: Arc<str>,
    pub name: Arc<str>,
    pub custom: CustomFields,
    pub is_deprecated: bool,
    /// Whether it allows the warning about twins. Only a substance heeds that.
    pub is_declared_isomer: bool,
}

/// Gives the id of the definition with a key.
pub(crate) type IdOf<'a> = &'a dyn Fn(Kind, &str) -> Option<u32>;

pub(crate) fn id_of_named(id_of: IdOf<'_>, kind: Kind, key: &Arc<str>) -> Result<u32, BakeError> {
    id_of(kind, key).ok_or_else(|| BakeError::NoId { kind, key: key.clone() })
}
