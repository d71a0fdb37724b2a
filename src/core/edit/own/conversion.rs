//! What becomes of a written value when its field takes another type.
//!
//! It works on what is written, since a value that the old type refused may be the very reason for the new one.

use std::sync::Arc;

use super::revised::ChoiceRename;
use crate::core::edit::typed::plain_value;
use crate::core::schema::decode::{decode, variant_named};
use crate::core::schema::diagnostic::Diagnostics;
use crate::core::schema::path::FieldPath;
use crate::core::schema::range::LARGEST_WHOLE;
use crate::core::schema::types::Type;
use crate::core::schema::value::Value;
use crate::core::schema::value_rules::WRONG_TYPE;
use crate::core::text::literal::real_number;
use crate::core::text::tree::{Node, Shape};

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Conversion {
    /// Its text stays. If it breaks a limit of the new declaration, a rule says so.
    Kept,
    /// It says the same in another way.
    Exact(Value),
    /// This is all that is left of it, which may be nothing.
    Lossy(Value),
}

pub(super) struct Converter<'a> {
    pub ty: &'a Type,
    pub renamed_choices: &'a [ChoiceRename],
}

impl Converter<'_> {
    /// The type is not that of rows, whose cells are converted one by one.
    pub fn convert(&self, field: Node<'_>) -> Conversion {
        let written = field.without_some();
        if written.word() == Some("None") {
            return Conversion::Kept;
        }
        let was_list = written.shape() == Shape::List;
        let values: Vec<_> = if was_list { written.children().collect() } else { vec![written] };
        let (single_type, is_list) = match self.ty {
            Type::List(row_type) => (&**row_type, true),
            single_type => (single_type, false),
        };
        if was_list == is_list && values.iter().all(|&value| self.can_stay(value, single_type)) {
            return Conversion::Kept;
        }

        let mut is_exact = is_list || values.len() <= 1;
        let mut converted = Vec::new();
        for value in values {
            let single = self.convert_single(value, single_type);
            is_exact &= single.is_exact;
            if !single.value.is_absent() {
                converted.push(single.value);
            }
        }
        let value = if is_list && !converted.is_empty() {
            Value::List(converted)
        } else {
            converted.into_iter().next().unwrap_or_default()
        };
        if is_exact { Conversion::Exact(value) } else { Conversion::Lossy(value) }
    }

    fn can_stay(&self, value: Node<'_>, ty: &Type) -> bool {
        let mut diagnostics = Diagnostics::default();
        decode(value, ty, &FieldPath::root(), &mut diagnostics);
        !diagnostics.has(&WRONG_TYPE) && value.word().and_then(|word| self.new_name_of(word)).is_none()
    }

    fn new_name_of(&self, word: &str) -> Option<&Arc<str>> {
        let is_it = |rename: &&ChoiceRename| variant_named(word, std::slice::from_ref(&rename.old)).is_some();
        self.renamed_choices.iter().find(is_it).map(|rename| &rename.new)
    }

    fn convert_single(&self, value: Node<'_>, ty: &Type) -> Single {
        if matches!(value.shape(), Shape::Record | Shape::List | Shape::Other) || ty.inner_schema().is_some() {
            return Single::LOST;
        }
        let text = value.text().unwrap_or(value.word().unwrap_or(value.written()).into());
        if let Some(new_name) = self.new_name_of(&text) {
            return Single::exact(Value::Variant(new_name.clone()));
        }
        if let Ok(converted) = plain_value(ty, &text) {
            return Single::exact(converted);
        }
        let number = match text.trim() {
            "true" => Some(1.0),
            "false" => Some(0.0),
            // A comma may part thousands as well as decimals.
            other if other.contains(',') => None,
            other => real_number(other).filter(|number| number.abs() <= LARGEST_WHOLE as f64),
        };
        match (ty, number) {
            (Type::Whole(_), Some(number)) => {
                Single { value: Value::Whole(number.round() as i64), is_exact: number.fract() == 0.0 }
            }
            (Type::Real(_), Some(number)) => Single::exact(Value::Real(number)),
            (Type::Bool, Some(number)) => {
                Single { value: Value::Bool(number != 0.0), is_exact: number == 0.0 || number == 1.0 }
            }
            _ => Single::LOST,
        }
    }
}

struct Single {
    value: Value,
    is_exact: bool,
}

impl Single {
    const LOST: Self = Self { value: Value::Absent, is_exact: false };

    fn exact(value: Value) -> Self {
        Self { value, is_exact: true }
    }
}
