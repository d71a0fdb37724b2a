//! Why an export gives no tables.

use crate::core::chemistry::formula::FormulaError;
use crate::core::index::settings::FORMAT;
use crate::core::kinds::baking::BakeError;
use crate::core::schema::kind::Kind;
use crate::core::text::phrase::quoted;
use crate::core::vessel::charge::ChargeError;

/// Why an export cannot be loaded. Its message names the line or the definition at fault.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct LoadError(Box<Failure>);

impl LoadError {
    /// Whether the export is of a later format than this version of the crate reads.
    pub fn is_too_new(&self) -> bool {
        matches!(*self.0, Failure::TooNew { .. })
    }

    pub(super) fn of(failure: Failure) -> Self {
        Self(Box::new(failure))
    }
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    #[error("the export is damaged: it is not UTF-8 text")]
    NotText,
    #[error("this is no JSON export, or a damaged one: {0}")]
    Json(serde_json::Error),
    #[error("this is no RON export, or a damaged one: {} at line {} column {}", .0.code, .0.span.start.line, .0.span.start.col)]
    Ron(ron::error::SpannedError),
    #[error("the export has format {format}, and this version reads only up to format {FORMAT}")]
    TooNew { format: u32 },
    #[error("the export is damaged in the {kind} {}: {damage}", quoted(.key))]
    InDefinition { kind: Kind, key: String, damage: Damage },
    #[error("the export is damaged in `{part}`: {damage}")]
    InPart { part: &'static str, damage: Damage },
}

/// What no export that the Workshop wrote would hold.
#[derive(Debug, thiserror::Error)]
pub(super) enum Damage {
    #[error("there is no {kind} with id {id}")]
    UnknownId { kind: Kind, id: u32 },
    #[error(transparent)]
    UnknownRecord(ChargeError),
    #[error("its formula cannot be read: {0}")]
    Formula(FormulaError),
    #[error("its own field {} is not as it is declared", quoted(.0))]
    OwnField(String),
    #[error("it has an own field that is not declared, or has one twice")]
    StrayOwnField,
    #[error("{0}")]
    Declaration(serde_json::Error),
    #[error(transparent)]
    Refused(BakeError),
}

impl<Refusal> From<Refusal> for Damage
where
    BakeError: From<Refusal>,
{
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal.into())
    }
}

impl Damage {
    pub fn in_definition(self, kind: Kind, key: &str) -> Failure {
        Failure::InDefinition { kind, key: key.to_owned(), damage: self }
    }

    pub fn in_part(self, part: &'static str) -> Failure {
        Failure::InPart { part, damage: self }
    }
}

/// Refuses the value of `field` unless it `is_usable`.
pub(super) fn require(is_usable: bool, field: &'static str) -> Result<(), BakeError> {
    if is_usable { Ok(()) } else { Err(BakeError::Unusable(field)) }
}
