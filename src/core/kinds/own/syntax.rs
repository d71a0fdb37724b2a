//! The fields of `workshop.ron` that hold declarations.

use std::sync::{Arc, LazyLock};

use super::types::OwnType;
use crate::core::schema::common::NAME;
use crate::core::schema::field::Field;
use crate::core::schema::kind::Kind;
use crate::core::schema::range::Limit;
use crate::core::schema::types::{Schema, TextKind, Type};
use crate::core::schema::value::Value;

pub(crate) const TOOL_KINDS: &str = "tool_kinds";
pub(crate) const FIELDS: &str = "fields";

pub(crate) const ON: &str = "on";
pub(crate) const TYPE: &str = "type";
pub(crate) const LIST: &str = "list";
pub(crate) const CHOICES: &str = "choices";
pub(crate) const MIN: &str = "min";
pub(crate) const MAX: &str = "max";
pub(crate) const DEFAULT: &str = "default";
pub(crate) const REQUIRED: &str = "required";
pub(crate) const UNIT: &str = "unit";
pub(crate) const DOC: &str = "doc";
pub(crate) const COLUMNS: &str = "columns";

pub(in crate::core::kinds) fn tool_kinds_field() -> Field {
    Field::optional(TOOL_KINDS, words(), "The kinds of tool that the game has beside the built-in five.")
        .labelled("kinds of tool")
}

pub(in crate::core::kinds) fn fields_field() -> Field {
    Field::optional(FIELDS, Type::table(DECLARATION.clone()), "The fields that the game has beside the built-in ones.")
        .labelled("own fields")
}

pub(crate) static DECLARATION: LazyLock<Arc<Schema>> = LazyLock::new(|| {
    let kinds = Type::Variant(Kind::WITH_IDS.map(|kind| kind.struct_name().into()).to_vec());
    let mut fields = vec![Field::required(ON, kinds, "The kind of definition that has the field.").identifying()];
    fields.extend(parts(OwnType::all()));
    fields.push(Field::optional(COLUMNS, Type::table(COLUMN.clone()), "What each row holds, for the type Rows."));
    Schema::new("Declaration", fields)
});

pub(crate) static COLUMN: LazyLock<Arc<Schema>> = LazyLock::new(|| {
    let mut types = OwnType::all();
    types.retain(|&ty| ty != OwnType::Rows);
    Schema::new("Column", parts(types))
});

/// What a field and a column both have.
fn parts(types: Vec<OwnType>) -> Vec<Field> {
    let types = Type::Variant(types.into_iter().map(|ty| ty.name().into()).collect());
    let number = || Type::real(Limit::Unlimited);
    let flag = |name: &str, help: &str| Field::optional(name, Type::Bool, help).defaulting_to(Value::Bool(false));
    vec![
        Field::required(NAME, Type::Text(TextKind::Name), "The word by which files, sheets and the game know it.")
            .identifying(),
        Field::required(TYPE, types, "The sort of value that it takes."),
        flag(LIST, "Whether it takes any number of such values."),
        Field::optional(CHOICES, words(), "The words that it can be, for the type Choice."),
        Field::optional(MIN, number(), "The least that a number may be.").labelled("least"),
        Field::optional(MAX, number(), "The most that a number may be.").labelled("most"),
        Field::optional(DEFAULT, Type::Unchecked, "The value wherever none is written."),
        flag(REQUIRED, "Whether it is an error to give it no value."),
        Field::optional(UNIT, Type::Text(TextKind::Name), "What a number is measured in."),
        Field::optional(DOC, Type::Text(TextKind::Prose), "What it is for. Forms show this as its help.")
            .labelled("description"),
    ]
}

fn words() -> Type {
    Type::List(Box::new(Type::Text(TextKind::Name)))
}
