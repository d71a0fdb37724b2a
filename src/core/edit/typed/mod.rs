//! Values and paths as people type them: in a form, on the command line or in a cell.

mod error;
mod lists;

use std::sync::Arc;

pub(crate) use self::error::TypedError;
use self::lists::plain_list;
use crate::core::schema::decode::{decode, variant_named};
use crate::core::schema::diagnostic::Diagnostics;
use crate::core::schema::field::Field;
use crate::core::schema::path::FieldPath;
use crate::core::schema::range::LARGEST_WHOLE;
use crate::core::schema::types::{Schema, TextKind, Type};
use crate::core::schema::value::Value;
use crate::core::schema::value_rules::WRONG_TYPE;
use crate::core::text::literal::real_number;
use crate::core::text::parser::parse_value;
use crate::core::text::tree::Node;

/// Reads bare text as a value of type `ty`. Ranges are left to the rules, which explain them better.
pub(crate) fn plain_value(ty: &Type, text: &str) -> Result<Value, TypedError> {
    let word = text.trim();
    match ty {
        Type::Text(_) => Ok(Value::text(text)),
        Type::Whole(_) => whole_value(word),
        Type::Real(_) => real_value(word),
        Type::Bool => bool_value(word),
        Type::Variant(names) => variant_value(word, names),
        Type::Unchecked => verbatim_value(word),
        Type::List(single_type) if single_type.inner_schema().is_none() => {
            plain_list(ty, single_type, word, |single| plain_value(single_type, single))
        }
        Type::List(_) | Type::Record(_) => Err(TypedError::NotRon { word: word.to_owned() }),
    }
}

/// A comma is refused, because it may part thousands as well as decimals.
fn finite_number(word: &str) -> Result<f64, TypedError> {
    if word.contains(',') {
        return Err(TypedError::CommaInNumber { word: word.to_owned() });
    }
    match real_number(word) {
        Some(number) if number.is_finite() => Ok(number),
        _ => Err(TypedError::NotFinite { word: word.to_owned() }),
    }
}

fn whole_value(word: &str) -> Result<Value, TypedError> {
    match finite_number(word) {
        Ok(number) if number.fract() == 0.0 && number.abs() <= LARGEST_WHOLE as f64 => Ok(Value::Whole(number as i64)),
        _ => Err(TypedError::NotWhole { word: word.to_owned() }),
    }
}

fn real_value(word: &str) -> Result<Value, TypedError> {
    let number = finite_number(word)?;
    // Adding zero turns -0 into 0, and changes no other number.
    Ok(Value::Real(number + 0.0))
}

fn bool_value(word: &str) -> Result<Value, TypedError> {
    match word.to_ascii_lowercase().parse() {
        Ok(flag) => Ok(Value::Bool(flag)),
        Err(_) => Err(TypedError::NotBool { word: word.to_owned() }),
    }
}

fn variant_value(word: &str, names: &[Arc<str>]) -> Result<Value, TypedError> {
    variant_named(word, names)
        .ok_or_else(|| TypedError::UnknownVariant { word: word.to_owned(), names: names.to_vec() })
}

fn verbatim_value(word: &str) -> Result<Value, TypedError> {
    if let Ok((tree, slips)) = parse_value(word)
        && slips.is_empty()
        && let Some(root) = tree.root(word)
    {
        return Ok(Value::Verbatim(root.written().into()));
    }
    Err(TypedError::NotRon { word: word.to_owned() })
}

/// Reads RON as the value at `path`. Text may also be bare, and a bare `None` removes a field that is not text.
pub(crate) fn ron_value(ty: &Type, path: &FieldPath, text: &str) -> Result<Value, TypedError> {
    if let Ok((tree, slips)) = parse_value(text)
        && slips.is_empty()
        && let Some(root) = tree.root(text)
        && root.written() == text.trim()
    {
        return parsed_value(ty, path, text, root);
    }
    plain_value(ty, text)
}

/// The value of a `text` that is one piece of RON, `root`, and nothing else.
fn parsed_value(ty: &Type, path: &FieldPath, text: &str, root: Node<'_>) -> Result<Value, TypedError> {
    // In a key or a path, None means "no value". In a name or in prose it is just a word.
    let takes_any_word = matches!(ty, Type::Text(TextKind::Name | TextKind::Prose));
    if root.written() == "None" && !takes_any_word {
        return Ok(Value::Absent);
    }
    if let Type::Text(_) = ty {
        let string = root.without_some().text();
        return Ok(Value::text(string.as_deref().unwrap_or(text)));
    }
    let mut diagnostics = Diagnostics::default();
    let value = decode(root, ty, path, &mut diagnostics);
    let Some(diagnostic) = diagnostics.list.into_iter().next() else { return Ok(value) };
    // A bare word such as `TRUE` is RON of the wrong type, and yet its meaning is plain.
    if *diagnostic.rule == WRONG_TYPE
        && let Ok(value) = plain_value(ty, text)
    {
        return Ok(value);
    }
    Err(TypedError::BreaksRule { diagnostic: Box::new(diagnostic) })
}

/// Reads a path such as `composition.0.moles`, and gives it with the type of the value there.
pub(crate) fn field_path<'a>(schema: &'a Arc<Schema>, text: &str) -> Result<(FieldPath, &'a Type), TypedError> {
    let mut words = text.split('.');
    let top_field = field_named(words.next().unwrap_or_default(), schema)?;
    let mut path = FieldPath::of(&top_field.name);
    let mut ty = &top_field.ty;
    for word in words {
        match ty {
            Type::Record(inner) => {
                let field = field_named(word, inner)?;
                path = path.join(&field.name);
                ty = &field.ty;
            }
            Type::List(row_type) => {
                let Ok(row) = word.parse() else { return Err(TypedError::NotARow { list: path }) };
                path = path.at_row(row);
                ty = row_type;
            }
            _ => return Err(TypedError::NoParts { path }),
        }
    }
    Ok((path, ty))
}

fn field_named<'a>(word: &str, schema: &'a Arc<Schema>) -> Result<&'a Field, TypedError> {
    schema.field(word).ok_or_else(|| TypedError::UnknownField { word: word.to_owned(), schema: schema.clone() })
}

#[cfg(test)]
mod tests {
    use super::{TypedError, field_path, plain_value, ron_value};
    use crate::core::schema::kind::Kind;
    use crate::core::schema::types::Type;
    use crate::core::schema::value::Value;
    use crate::tests::fixture::STARTER;

    fn as_ron(field: &str, text: &str) -> Result<Value, TypedError> {
        let (path, ty) = field_path(STARTER.schema(Kind::Block), field)?;
        ron_value(ty, &path, text)
    }

    fn refusal(field: &str, text: &str) -> String {
        let value = field_path(STARTER.schema(Kind::Block), field).and_then(|(_, ty)| plain_value(ty, text));
        value.unwrap_err().to_string()
    }

    #[test]
    fn a_refusal_says_what_was_expected() {
        assert_eq!(refusal("tool.tier", " 1,5 "), "`1,5` is not a whole number");
        assert_eq!(refusal("composition.0.moles", "1,5"), "`1,5` is not a number with a full stop and no comma");
        assert_eq!(refusal("composition.0.moles", "inf"), "`inf` is not a finite number");
        assert_eq!(refusal("solid", "yes"), "`yes` is not true or false");
        assert_eq!(refusal("composition.0.role", "x"), "`x` is not PrimaryOre, Gangue or Fixed");
        assert_eq!(refusal("tool", "x"), "`x` is not RON");
    }

    #[test]
    fn a_list_of_numbers_reads_as_it_is_shown() {
        let ty = Type::List(Box::new(Type::whole(0, 9)));
        let list = Value::List(vec![Value::Whole(1), Value::Whole(5)]);
        assert_eq!(plain_value(&ty, &list.to_plain()), Ok(list));
        assert_eq!(plain_value(&ty, "1,5"), Err(TypedError::NotWhole { word: "1,5".into() }));
    }

    #[test]
    fn a_wrong_path_says_how_to_go_on() {
        assert_eq!(refusal("allow.x", ""), "`allow` is a list: give a row's number from 0, as in `allow.0`");
        assert_eq!(refusal("name.x", ""), "`name` has no parts");
        assert_eq!(refusal("nane", ""), "`nane` is not a field of a block; did you mean `name`?");
        assert_eq!(refusal("tool.weight", ""), "`weight` is not a field of a tool; its fields are kind and tier");
    }

    #[test]
    fn none_removes_a_field_unless_it_can_be_a_word() {
        assert_eq!(as_ron("tool", "None"), Ok(Value::Absent));
        assert_eq!(as_ron("textures.top", "None"), Ok(Value::Absent));
        assert_eq!(as_ron("name", "None"), Ok(Value::text("None")));
    }

    #[test]
    fn a_bare_word_serves_where_a_value_out_of_range_does_not() {
        assert_eq!(as_ron("solid", "TRUE"), Ok(Value::Bool(true)));
        assert!(matches!(as_ron("tool.tier", "-1"), Err(TypedError::BreaksRule { .. })));
    }
}
