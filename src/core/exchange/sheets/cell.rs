//! What a cell means, however its spreadsheet spells it.

use std::sync::Arc;

use super::decimals::{Decimals, PlainNumber};
use super::error::{CellError, UnusableCell};
use super::units::is_foreign_measure;
use crate::core::edit::typed::{plain_value, ron_value};
use crate::core::schema::field::Field;
use crate::core::schema::path::FieldPath;
use crate::core::schema::types::Type;
use crate::core::schema::value::Value;
use crate::core::text::phrase::{rounded, significant};

/// The significant digits that spreadsheets keep of a number.
const SPREADSHEET_DIGITS: usize = 15;

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Cell {
    Text(String),
    Number(f64),
    /// A number whose format shows a unit with it, as in `3 kmol`.
    Measured {
        number: f64,
        unit: Arc<str>,
    },
    Unusable(UnusableCell),
    /// Part of a merged cell that starts further to the left.
    MergedWithLeft,
}

/// Text that already starts with apostrophes counts too, so that adding one can always be undone.
pub(super) fn looks_like_formula(text: &str) -> bool {
    text.trim_start_matches('\'').trim_start().starts_with(['=', '+', '-', '@'])
}

/// `text` without what a spreadsheet may add or drop: the space around it, and carriage returns.
fn normalised(text: &str) -> String {
    text.trim().replace("\r\n", "\n")
}

impl Cell {
    pub const BLANK: &Self = &Self::Text(String::new());

    /// A number as it is shown with a percent sign. No field is a percentage, so only a text can take it.
    pub fn percentage(share: f64) -> Self {
        Self::Text(format!("{}%", rounded(share * 100.0, SPREADSHEET_DIGITS)))
    }

    pub fn text(&self) -> String {
        match self {
            Self::Text(text) => normalised(text),
            Self::Number(number) | Self::Measured { number, .. } => rounded(*number, SPREADSHEET_DIGITS),
            Self::Unusable(content) => content.to_string(),
            Self::MergedWithLeft => String::new(),
        }
    }

    pub fn is_blank(&self) -> bool {
        match self {
            Self::Text(text) => text.trim().is_empty(),
            Self::MergedWithLeft => true,
            Self::Number(_) | Self::Measured { .. } | Self::Unusable(_) => false,
        }
    }

    pub fn starts_with_digit(&self) -> bool {
        match self {
            Self::Text(text) => text.trim_start().starts_with(|first: char| first.is_ascii_digit()),
            Self::Number(_) | Self::Measured { .. } => true,
            Self::Unusable(_) | Self::MergedWithLeft => false,
        }
    }

    /// The cell's text, unless it holds something that is no value.
    pub fn usable_text(&self) -> Result<String, CellError> {
        match self {
            Self::Unusable(content) => Err(CellError::Unusable(content.clone())),
            _ => Ok(self.text()),
        }
    }

    pub fn flag(&self) -> Result<bool, CellError> {
        let written = self.usable_text()?;
        match written.to_lowercase().as_str() {
            "true" | "yes" | "y" | "x" | "1" | "delete" | "wahr" | "vrai" | "verdadero" => Ok(true),
            "false" | "no" | "n" | "" | "0" | "falsch" | "faux" | "falso" => Ok(false),
            _ => Err(CellError::NotAFlag { written }),
        }
    }

    /// The index, from 0, of the row of a list that the cell numbers from 1.
    pub fn row_index(&self) -> Result<usize, CellError> {
        let written = self.usable_text()?;
        match written.replace(',', ".").parse::<f64>() {
            Ok(position) if position >= 1.0 && position.fract() == 0.0 => Ok(position as usize - 1),
            _ => Err(CellError::NotAPosition { written }),
        }
    }

    /// The cell's value for `field`, or `None` if it says what `current` already does.
    pub fn new_value(&self, field: &Field, current: &Value, decimals: Decimals) -> Result<Option<Value>, CellError> {
        let text = self.usable_text()?;
        if let Self::Measured { unit, .. } = self
            && is_foreign_measure(unit, field)
        {
            return Err(CellError::ShownInUnit { unit: unit.clone() });
        }
        if text == normalised(&current.to_plain()) {
            return Ok(None);
        }
        let value = match (self, &field.ty) {
            _ if text.is_empty() => return cleared(field, current),
            (_, Type::Bool) => Value::Bool(self.flag()?),
            (Self::Text(_), Type::Whole(_) | Type::Real(_)) => read_number(text, &field.ty, current, decimals)?,
            (_, ty) if ty.row_schema().is_some() => ron_value(ty, &FieldPath::of(&field.name), &format!("[{text}]"))?,
            _ => plain_value(&field.ty, &text)?,
        };
        if is_same(&value, current) { Ok(None) } else { Ok(Some(value)) }
    }
}

/// The new value of a field whose cell is empty.
fn cleared(field: &Field, current: &Value) -> Result<Option<Value>, CellError> {
    if field.is_required() {
        return Err(CellError::Empty);
    }
    if field.default() == Some(current) { Ok(None) } else { Ok(Some(Value::Absent)) }
}

fn read_number(written: String, ty: &Type, current: &Value, decimals: Decimals) -> Result<Value, CellError> {
    match decimals.plain_number(&written) {
        PlainNumber::Certain(plain) => match plain_value(ty, &plain) {
            Ok(value) => Ok(value),
            // The error must quote the cell as it is written.
            Err(_) => Ok(plain_value(ty, &written)?),
        },
        // A number that nobody has touched is not in doubt.
        PlainNumber::Ambiguous { as_decimal, as_whole } => match plain_value(ty, &as_decimal) {
            Ok(value) if is_same(&value, current) => Ok(value),
            _ => Err(CellError::Ambiguous { written, as_decimal, as_whole }),
        },
    }
}

/// Whether `value` is `current`, or what a spreadsheet makes of it.
fn is_same(value: &Value, current: &Value) -> bool {
    match (value, current) {
        _ if value == current => true,
        (Value::Real(new), Value::Real(old)) => *new == significant(*old, SPREADSHEET_DIGITS),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::schema::types::Schema;

    #[test]
    fn a_list_of_records_reads_as_it_is_written_in_a_cell() {
        let schema = Schema::new("Bonus", vec![Field::required("count", Type::whole(0, 9), "")]);
        let bonus = |count| Value::record(&schema, [("count", Value::Whole(count))]);
        let field = Field::optional("bonuses", Type::table(schema.clone()), "");
        let bonuses = Value::List(vec![bonus(1), bonus(2)]);
        let read = |text: &str| Cell::Text(text.to_owned()).new_value(&field, &Value::Absent, Decimals::default());
        assert_eq!(read(&bonuses.to_plain()).unwrap(), Some(bonuses));
        assert!(read("(count: 10)").is_err());
    }
}
