//! Scales, shifts or sets chosen values. It works out the new ones, and [`many`](super::many) writes them.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::error::EditError;
use super::many::{NewValue, is_identity, records_sharing};
use crate::core::index::definition::Definition;
use crate::core::query::read::value_at;
use crate::core::schema::identity::DefinitionRef;
use crate::core::schema::path::FieldPath;
use crate::core::schema::range::LARGEST_WHOLE;
use crate::core::schema::types::Type;
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::{exact, quoted, significant};

/// An `f64` holds any decimal as long as the largest whole number. Further digits are the noise of binary arithmetic.
const DIGITS: usize = LARGEST_WHOLE.ilog10() as usize + 1;

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Adjustment {
    Times(f64),
    Plus(f64),
    /// [`Value::Absent`] removes what is there.
    To(Value),
}

/// What becomes of a fraction in a field of whole numbers.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Rounding {
    #[default]
    Refuse,
    /// A half goes away from zero.
    Nearest,
    Up,
    Down,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct ValueChange {
    pub at: DefinitionRef,
    pub path: FieldPath,
    /// The default, where none is written.
    pub old: Value,
    pub new: Value,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Adjusted {
    /// Only the values that differ. One that phases share is here for each of them.
    pub changes: Vec<ValueChange>,
    /// How many places were passed over, since they have no value to scale or to add to.
    pub not_set: usize,
}

impl Adjusted {
    pub fn new_values(&self) -> Vec<NewValue> {
        let new_value =
            |change: &ValueChange| NewValue { at: change.at, path: change.path.clone(), value: change.new.clone() };
        self.changes.iter().map(new_value).collect()
    }
}

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("`{path}` of {} {problem}", quoted(.key))]
pub(crate) struct UnadjustableValue {
    pub at: DefinitionRef,
    pub key: String,
    pub path: FieldPath,
    pub problem: CellProblem,
}

/// Each reads on from the place that it is about.
#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
pub(crate) enum CellProblem {
    #[error("is no number, so it can be set but not scaled or added to")]
    NotANumber,
    #[error("cannot be read: mend that first")]
    Unreadable,
    #[error("would be {}, but takes only whole numbers", exact(*.0))]
    Fraction(f64),
    #[error("would be too large a number")]
    TooLarge,
}

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub(crate) enum AdjustError {
    #[error(transparent)]
    Cell(#[from] UnadjustableValue),
    #[error(transparent)]
    Edit(#[from] EditError),
}

/// The new value of each of `cells`, or the first reason why one has none.
pub(crate) fn adjusted(
    snapshot: &Snapshot,
    cells: &[(DefinitionRef, FieldPath)],
    adjustment: &Adjustment,
    rounding: Rounding,
) -> Result<Adjusted, AdjustError> {
    let places = each_place_once(snapshot, cells)?;
    let old_values: Vec<_> = places.par_iter().map(|&(definition, path)| value_at(definition, path)).collect();
    let mut adjusted = Adjusted::default();
    for ((definition, path), old) in places.into_iter().zip(old_values) {
        let at = definition.at;
        let ty = definition.schema().type_at(path).ok_or_else(|| EditError::NoSuchPlace { path: path.clone() })?;
        match adjustment.applied_to(&old, ty, rounding) {
            Ok(None) => adjusted.not_set += 1,
            Ok(Some(new)) if new == old => {}
            Ok(Some(new)) if new.is_absent() && !definition.is_broken() && !definition.has_written(path) => {}
            Ok(Some(new)) => adjusted.changes.push(ValueChange { at, path: path.clone(), old, new }),
            Err(problem) => {
                return Err(
                    UnadjustableValue { at, key: definition.key().to_owned(), path: path.clone(), problem }.into()
                );
            }
        }
    }
    Ok(adjusted)
}

/// A value that phases share is chosen in all of them, and no value is scaled twice.
fn each_place_once<'a>(
    snapshot: &'a Snapshot,
    cells: &'a [(DefinitionRef, FieldPath)],
) -> Result<Vec<(Definition<'a>, &'a FieldPath)>, EditError> {
    let mut seen = FxHashSet::default();
    let mut places = Vec::with_capacity(cells.len());
    for (at, path) in cells {
        let definition = snapshot.definition(*at);
        if is_identity(path) {
            return Err(EditError::IdentityAmongMany { key: definition.key().into(), path: path.clone() });
        }
        for record in records_sharing(snapshot, definition, path) {
            if seen.insert((record.at, path)) {
                places.push((record, path));
            }
        }
    }
    Ok(places)
}

impl Adjustment {
    /// `None` if there is no value to work on.
    fn applied_to(&self, old: &Value, ty: &Type, rounding: Rounding) -> Result<Option<Value>, CellProblem> {
        let (operand, operation): (f64, fn(f64, f64) -> f64) = match self {
            Self::To(value) => return Ok(Some(value.clone())),
            Self::Times(factor) => (*factor, |number, factor| number * factor),
            Self::Plus(addend) => (*addend, decimal_sum),
        };
        if !matches!(ty, Type::Whole(_) | Type::Real(_)) {
            return Err(CellProblem::NotANumber);
        }
        let number = match *old {
            Value::Whole(whole) => whole as f64,
            Value::Real(real) => real,
            Value::Absent => return Ok(None),
            _ => return Err(CellProblem::Unreadable),
        };
        let result = operation(number, operand);
        // A value with more digits than are kept must not lose them to a change that is none.
        if result == number {
            return Ok(Some(old.clone()));
        }
        // Adding zero turns -0 into 0.
        let result = significant(result, DIGITS) + 0.0;
        if !result.is_finite() {
            return Err(CellProblem::TooLarge);
        }
        if matches!(ty, Type::Whole(_)) {
            whole_value(result, rounding).map(Some)
        } else {
            Ok(Some(Value::Real(result)))
        }
    }
}

/// The sum has no more decimals than its terms. Significant digits alone would leave 100.1 − 100 at 0.0999999999999943.
fn decimal_sum(one: f64, other: f64) -> f64 {
    let sum = one + other;
    let decimals = decimals_of(one).max(decimals_of(other));
    format!("{sum:.decimals$}").parse().unwrap_or(sum)
}

fn decimals_of(number: f64) -> usize {
    number.to_string().split_once('.').map_or(0, |(_, decimals)| decimals.len())
}

fn whole_value(number: f64, rounding: Rounding) -> Result<Value, CellProblem> {
    let whole = match rounding {
        Rounding::Refuse if number.fract() != 0.0 => return Err(CellProblem::Fraction(number)),
        Rounding::Refuse | Rounding::Nearest => number.round(),
        Rounding::Up => number.ceil(),
        Rounding::Down => number.floor(),
    };
    if whole.abs() > LARGEST_WHOLE as f64 {
        return Err(CellProblem::TooLarge);
    }
    Ok(Value::Whole(whole as i64))
}
