//! Declarations of every type, each with values that it takes.

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;

use crate::core::kinds::own::field::OwnField;
use crate::core::kinds::own::types::OwnType;
use crate::core::schema::kind::Kind;
use crate::core::schema::types::Type;
use crate::core::schema::value::Value;

/// Several are the names of built-in fields, or headings that a sheet has already.
const NAMES: [&str; 12] = [
    "hardness",
    "name",
    "key",
    "id",
    "block",
    "item",
    "position",
    "delete",
    "type",
    "custom_block",
    "a_name_that_is_too_long_for_a_worksheet",
    "a_name_that_is_too_long_for_a_worksheet_too",
];
/// What a spreadsheet, a list or RON could take for something else.
const TEXTS: [&str; 15] = [
    "plain",
    "[]",
    "two words",
    "a, b; c",
    "=1+1",
    "'=x",
    "-",
    "007",
    "1,5",
    "None",
    "true",
    "say \"hi\"",
    "back\\slash",
    "two\nlines",
    "銅 é",
];
const CHOICES: [&str; 4] = ["Stone", "WetSand", "soft_clay", "Ünter"];

/// A declaration, with a value or none for each definition of its kind.
#[derive(Debug, Clone)]
pub(super) struct Generated {
    pub kind: Kind,
    pub own: OwnField,
    pub values: Vec<Value>,
}

pub(super) fn fields(definition_count: usize) -> impl Strategy<Value = Vec<Generated>> {
    let kind = select(vec![Kind::Block, Kind::Item]);
    let field = (kind, prop_oneof![2 => column(), 1 => rows()]).prop_flat_map(move |(kind, own)| {
        let values = vec(value_or_none(&own), definition_count);
        values.prop_map(move |values| Generated { kind, own: own.clone(), values })
    });
    vec(field, 1..6).prop_map(|fields| without_namesakes(fields, |field| &field.own))
}

fn without_namesakes<T>(all: Vec<T>, own_of: fn(&T) -> &OwnField) -> Vec<T> {
    let mut kept = Vec::new();
    for next in all {
        if kept.iter().all(|earlier| own_of(earlier).name != own_of(&next).name) {
            kept.push(next);
        }
    }
    kept
}

fn rows() -> impl Strategy<Value = OwnField> {
    (select(&NAMES[..]), vec(column(), 1..4)).prop_map(|(name, columns)| OwnField {
        columns: without_namesakes(columns, |column| column),
        ..OwnField::new(name, OwnType::Rows)
    })
}

fn column() -> impl Strategy<Value = OwnField> {
    let mut types = OwnType::all();
    types.retain(|ty| !matches!(ty, OwnType::Rows | OwnType::Reference(Kind::Reaction | Kind::Recipe)));
    let plain = (select(&NAMES[..]), select(types), any::<bool>()).prop_map(|(name, ty, is_list)| {
        let choices = if ty == OwnType::Choice { CHOICES.map(Into::into).to_vec() } else { Vec::new() };
        OwnField { is_list, choices, ..OwnField::new(name, ty) }
    });
    plain.prop_flat_map(|own| {
        let default = option::of(value(&own));
        default.prop_map(move |default| OwnField { default: default.map(|value| value.to_ron().into()), ..own.clone() })
    })
}

fn value_or_none(own: &OwnField) -> BoxedStrategy<Value> {
    option::weighted(0.7, value(own)).prop_map(Option::unwrap_or_default).boxed()
}

fn value(own: &OwnField) -> BoxedStrategy<Value> {
    let single = single_value(own);
    if matches!(own.field_type(), Type::List(_)) { vec(single, 1..4).prop_map(Value::List).boxed() } else { single }
}

fn single_value(own: &OwnField) -> BoxedStrategy<Value> {
    let one_of = |texts: &[&str]| select(texts.iter().map(|text| Value::text(text)).collect::<Vec<_>>()).boxed();
    match own.ty {
        // A spreadsheet keeps 15 digits.
        OwnType::Real => (-99_999..99_999, -12..12)
            .prop_map(|(digits, exponent): (i32, i32)| Value::Real(format!("{digits}e{exponent}").parse().unwrap()))
            .boxed(),
        OwnType::Whole => {
            prop_oneof![-3_i64..3, -999_999_999_999_999_i64..999_999_999_999_999].prop_map(Value::Whole).boxed()
        }
        OwnType::Bool => any::<bool>().prop_map(Value::Bool).boxed(),
        OwnType::Text => one_of(&TEXTS),
        OwnType::Choice => select(&CHOICES[..]).prop_map(Value::variant).boxed(),
        OwnType::Image => one_of(&["images/a.png", "images/two words, and more.png"]),
        OwnType::Reference(Kind::Block) => one_of(&["clay", "wool"]),
        OwnType::Reference(Kind::Item) => one_of(&["pot", "yarn"]),
        OwnType::Reference(_) => one_of(&["quartz", "copper"]),
        OwnType::Rows => {
            let schema = own.field_type().row_schema().unwrap().clone();
            let cells: Vec<_> = own.columns.iter().map(value_or_none).collect();
            cells.prop_map(move |cells| Value::Record(schema.clone(), cells)).boxed()
        }
    }
}
