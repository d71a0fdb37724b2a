//! An adjustment that is asked for in words, as `adjust` on the command line asks: by kind, field and filter.

use super::adjust::{AdjustError, Adjusted, Adjustment, Rounding, adjusted};
use super::change::Change;
use super::error::EditError;
use super::many::{is_identity, set_many};
use super::typed::{TypedError, ron_value};
use crate::core::query::error::FilterError;
use crate::core::query::filter::Filter;
use crate::core::query::pattern::FieldPattern;
use crate::core::schema::kind::Kind;
use crate::core::schema::types::Type;
use crate::core::snapshot::Snapshot;
use crate::core::snapshot::error::Blocked;

pub(crate) struct AdjustRequest<'a> {
    pub kind: Kind,
    /// A path such as `tool.tier`, or `composition.moles` for each row.
    pub field: &'a str,
    pub filter: &'a str,
    pub operation: AskedAdjustment<'a>,
    pub rounding: Rounding,
}

/// An [`Adjustment`] whose value has yet to be read.
#[derive(Debug, Clone, Copy)]
pub(crate) enum AskedAdjustment<'a> {
    Times(f64),
    Plus(f64),
    /// RON, or bare text for a text field.
    To(&'a str),
}

pub(crate) struct AdjustPlan {
    /// How many places the filter picked, whether or not they change.
    pub picked: usize,
    pub adjusted: Adjusted,
    pub change: Change,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum AdjustRequestError {
    /// Its span is in the field.
    #[error(transparent)]
    Field(FilterError),
    /// Its span is in the filter.
    #[error(transparent)]
    Filter(FilterError),
    #[error("`{field}` is no number, so it can be set but not scaled or added to")]
    NotANumber { field: String },
    #[error("`{field}` is what others know a definition by, so it is changed in one definition at a time")]
    Identity { field: String },
    /// No one can tell whether the filter picks a definition that cannot be read.
    #[error(transparent)]
    Unreadable(#[from] Blocked),
    #[error(transparent)]
    Typed(#[from] TypedError),
    #[error(transparent)]
    Adjust(#[from] AdjustError),
    #[error(transparent)]
    Edit(#[from] EditError),
}

impl AdjustRequest<'_> {
    /// Refuses all the values if one would add an error to the catalogs.
    pub fn plan(&self, snapshot: &Snapshot) -> Result<AdjustPlan, AdjustRequestError> {
        let field = self.field_pattern(snapshot)?;
        let adjustment = match self.operation {
            AskedAdjustment::Times(factor) => Adjustment::Times(factor),
            AskedAdjustment::Plus(addend) => Adjustment::Plus(addend),
            AskedAdjustment::To(text) => Adjustment::To(ron_value(&field.ty, &field.first_path(), text)?),
        };
        let filter = Filter::parse(snapshot, self.kind, self.filter).map_err(AdjustRequestError::Filter)?;
        self.require_readable(snapshot)?;

        let cells = filter.cells(snapshot, &field);
        let adjusted = adjusted(snapshot, &cells, &adjustment, self.rounding)?;
        let change = set_many(snapshot, &adjusted.new_values())?;
        change.preview(snapshot)?;
        Ok(AdjustPlan { picked: cells.len(), adjusted, change })
    }

    /// Arithmetic on a list of numbers is on each of them, and `To` gives the whole list.
    fn field_pattern(&self, snapshot: &Snapshot) -> Result<FieldPattern, AdjustRequestError> {
        let field = FieldPattern::parse(snapshot.schema(self.kind), self.field).map_err(AdjustRequestError::Field)?;
        if is_identity(&field.first_path()) {
            return Err(AdjustRequestError::Identity { field: field.to_string() });
        }
        if matches!(self.operation, AskedAdjustment::To(_)) {
            return Ok(field);
        }
        let field = field.into_rows();
        if let Some(problem) = field.parts_problem() {
            return Err(AdjustRequestError::Field(FilterError::in_all_of(self.field, problem)));
        }
        match field.ty {
            Type::Whole(_) | Type::Real(_) => Ok(field),
            _ => Err(AdjustRequestError::NotANumber { field: field.to_string() }),
        }
    }

    fn require_readable(&self, snapshot: &Snapshot) -> Result<(), AdjustRequestError> {
        let catalog = snapshot.definitions(self.kind);
        if catalog.is_incomplete {
            snapshot.require_clean(&[self.kind])?;
        }
        match catalog.iter().find(|definition| definition.is_broken()) {
            Some(broken) => Err(EditError::BrokenDefinition { key: broken.key().into() }.into()),
            None => Ok(()),
        }
    }
}
