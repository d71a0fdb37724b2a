//! The tables and their columns, made from the schema.

use crate::core::catalog::kind::Kind;
use crate::core::catalog::path::FieldPath;
use crate::core::catalog::schema::{Field, Schema, Type};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// A field of the definition, or in a table of rows, of the row.
    Field(FieldPath),
    /// In a table of rows: the key of the definition that has the row, its phase, and the row's number from 1.
    Owner,
    OwnerPhase,
    Position,
    Delete,
}

#[derive(Debug, Clone)]
pub(super) struct Column {
    pub name: String,
    pub role: Role,
    pub field: Option<&'static Field>,
}

#[derive(Debug, Clone)]
pub(in crate::core::exchange) struct Table {
    pub(super) kind: Kind,
    /// For a table of rows: the field that holds them, and their schema.
    pub(super) list: Option<(&'static str, &'static Schema)>,
    pub(super) columns: Vec<Column>,
}

fn rows_of(field: &Field) -> Option<&'static Schema> {
    if let Type::List(Type::Record(schema)) = field.ty { Some(schema) } else { None }
}

fn field_columns(schema: &'static Schema) -> Vec<Column> {
    let column = |name: String, path, field| Column { name, role: Role::Field(path), field: Some(field) };
    let of_field = |field: &'static Field| match field.ty {
        Type::Record(parts) => parts
            .fields
            .iter()
            .map(|part| {
                column(format!("{}_{}", field.name, part.name), FieldPath::of(field.name).join(part.name), part)
            })
            .collect(),
        _ => vec![column(field.name.to_owned(), FieldPath::of(field.name), field)],
    };
    schema.fields.iter().filter(|field| rows_of(field).is_none()).flat_map(of_field).collect()
}

/// Each catalog's table, followed by that of its rows if it has any.
pub(in crate::core::exchange) fn all() -> impl Iterator<Item = Table> {
    Kind::CATALOGS.into_iter().flat_map(|kind| {
        let special = |name: &str, role, field| Column { name: name.to_owned(), role, field };
        let rows = kind.schema().fields.iter().filter_map(|field| Some((field.name, rows_of(field)?))).map(
            move |(list, schema)| {
                let phase = kind.schema().field("phase").map(|field| special("phase", Role::OwnerPhase, Some(field)));
                let leading = [
                    Some(special(kind.name(), Role::Owner, None)),
                    phase,
                    Some(special("position", Role::Position, None)),
                ];
                let columns = leading
                    .into_iter()
                    .flatten()
                    .chain(field_columns(schema))
                    .chain([special("delete", Role::Delete, None)])
                    .collect();
                Table { kind, list: Some((list, schema)), columns }
            },
        );
        std::iter::once(Table {
            kind,
            list: None,
            columns: [field_columns(kind.schema()), vec![special("delete", Role::Delete, None)]].concat(),
        })
        .chain(rows)
    })
}

/// A heading without its case, spacing, punctuation or a unit in brackets.
fn letters(heading: &str) -> String {
    heading
        .split(['(', '['])
        .next()
        .unwrap_or_default()
        .chars()
        .filter(|next| next.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

impl Table {
    pub fn name(&self) -> &'static str {
        self.list.map_or(self.kind.plural(), |(list, _)| list)
    }

    /// The column that each heading means, if the headings are enough to tell rows of this table apart.
    pub(super) fn recognise<'a>(&self, headings: impl Iterator<Item = &'a str>) -> Option<Vec<Option<Column>>> {
        let found: Vec<_> = headings
            .map(letters)
            .map(|heading| self.columns.iter().find(|column| letters(&column.name) == heading).cloned())
            .collect();
        let identifies = |column: &Column| {
            if self.list.is_some() { column.role == Role::Owner } else { matches!(column.name.as_str(), "id" | "key") }
        };
        (found.iter().flatten().any(identifies) && found.iter().flatten().count() >= 2).then_some(found)
    }
}
