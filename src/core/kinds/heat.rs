//! The `heat` field, which items and recipes both have.

use crate::core::chemistry::units::Kelvin;
use crate::core::schema::field::Field;
use crate::core::schema::range::Limit;
use crate::core::schema::types::Type;
use crate::core::schema::value::Value;

pub(crate) const HEAT: &str = "heat";

/// In K. No apparatus is hotter, so no reaction is tried beyond it.
pub(crate) const GREATEST_HEAT: f64 = 100_000.0;

pub(super) fn field(help: &str) -> Field {
    Field::optional(HEAT, Type::real(Limit::Between(1.0, GREATEST_HEAT)), help)
        .measured_in("K")
        .absent_meaning("no heat")
}

pub(super) fn read(definition: &Value) -> Option<Kelvin> {
    Kelvin::new(definition.get(HEAT).as_real()?).ok()
}
