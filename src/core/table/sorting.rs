//! The order of the rows by one column.

use std::cmp::Ordering;

use rayon::prelude::*;

use super::cell::RowReader;
use super::column::{Column, ColumnId};
use super::subject::RowPlace;
use crate::core::schema::value::Value;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Sort {
    pub column: ColumnId,
    pub is_descending: bool,
}

#[derive(PartialEq, PartialOrd)]
enum SortKey {
    Number(f64),
    /// As the cell shows it, in lower case.
    Words(String),
}

fn key_of(reader: &RowReader<'_>, column: &Column) -> Option<SortKey> {
    match reader.value(&column.id) {
        Value::Absent | Value::Faulty => None,
        Value::Whole(whole) => Some(SortKey::Number(whole as f64)),
        Value::Real(real) => Some(SortKey::Number(real)),
        value => Some(SortKey::Words(reader.words(column, &value).to_lowercase())),
    }
}

/// Empty cells come last in either direction, and equal ones keep their order.
pub(super) fn sorted<'a>(
    places: Vec<RowPlace>,
    column: &Column,
    is_descending: bool,
    reader: impl Fn(RowPlace) -> RowReader<'a> + Sync,
) -> Vec<RowPlace> {
    let mut keyed: Vec<_> = places.into_par_iter().map(|place| (key_of(&reader(place), column), place)).collect();
    keyed.sort_by(|(one, _), (other, _)| match (one, other) {
        // The parser takes no number that is not finite, so any two keys have an order.
        (Some(one), Some(other)) if is_descending => other.partial_cmp(one).unwrap_or(Ordering::Equal),
        (Some(one), Some(other)) => one.partial_cmp(other).unwrap_or(Ordering::Equal),
        _ => one.is_none().cmp(&other.is_none()),
    });
    keyed.into_iter().map(|(_, place)| place).collect()
}
