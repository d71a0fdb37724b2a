//! The tables and their columns, which follow from the schema alone.
//!
//! A kind has one table of its definitions, and a child table for each list of records in them. A field inside a
//! record is named by its path: `tool_kind`. A list of records inside a row is one cell, in RON.

use std::sync::Arc;

use crate::core::kinds::heat::HEAT;
use crate::core::kinds::occurs::OCCURS;
use crate::core::kinds::schema_of;
use crate::core::schema::common::{CUSTOM, ID, KEY, PHASE};
use crate::core::schema::field::Field;
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::schema::types::Schema;
use crate::core::snapshot::Snapshot;

/// Excel's limit on the name of a worksheet.
const LONGEST_TABLE_NAME: usize = 31;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum ColumnRole {
    /// A field of the definition, or in a child table, of the row.
    Field(FieldPath),
    /// In a child table, the key of the definition that has the row.
    Owner,
    OwnerPhase,
    /// In a child table, the row's number in its list, from 1.
    Position,
    Delete,
}

impl ColumnRole {
    pub fn field(name: &str) -> Self {
        Self::Field(FieldPath::of(name))
    }
}

/// What a blank cell does to its field.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum BlankCell {
    ClearsField,
    /// The field stands for its record, as a tool with no kind is no tool.
    ClearsRecord,
    /// The row may be known by another field.
    ChangesNothing,
}

#[derive(Debug, Clone)]
pub(super) struct SheetColumn {
    pub name: Arc<str>,
    /// Its name as [`letters_of`] gives it.
    pub letters: String,
    pub role: ColumnRole,
    pub field: Option<Field>,
    pub blank: BlankCell,
}

impl SheetColumn {
    fn new(name: &str, role: ColumnRole) -> Self {
        Self { name: name.into(), letters: letters_of(name), role, field: None, blank: BlankCell::ChangesNothing }
    }

    /// A heading of one letter, as a Shomate coefficient has, says little about a table, and any letter is near it.
    pub fn is_named_by_a_word(&self) -> bool {
        self.letters.len() > 1
    }

    fn holds_records(&self) -> bool {
        self.field.as_ref().is_some_and(|field| field.ty.row_schema().is_some())
    }
}

/// The list whose rows a child table holds.
#[derive(Debug)]
pub(super) struct ChildList {
    pub path: FieldPath,
    pub row_schema: Arc<Schema>,
}

#[derive(Debug)]
pub(in crate::core::exchange) struct SheetTable {
    pub name: String,
    pub(super) kind: Kind,
    /// `None` in the table of the definitions themselves.
    pub(super) list: Option<ChildList>,
    pub(super) columns: Vec<SheetColumn>,
}

/// Each catalog's table, followed by its child tables.
pub(in crate::core::exchange) fn all_tables(snapshot: &Snapshot) -> Vec<Arc<SheetTable>> {
    Kind::WITH_IDS.into_iter().flat_map(|kind| tables_of(kind, snapshot.schema(kind))).map(Arc::new).collect()
}

/// The same, without the tables and the unused columns of progression in a game that has none. So a script that takes
/// the columns of such a game by their position finds them where they always were.
pub(in crate::core::exchange) fn exported_tables(snapshot: &Snapshot) -> Vec<Arc<SheetTable>> {
    let mut tables = all_tables(snapshot);
    if !snapshot.settings.asks_for_progression {
        tables.retain(|table| table.kind != Kind::Recipe);
        for table in tables.iter_mut().filter(|table| table.list.is_none()) {
            let Some(unused) = unused_field_of_progression(table.kind, snapshot) else { continue };
            let mut columns = table.columns.clone();
            columns
                .retain(|column| !matches!(&column.role, ColumnRole::Field(path) if path.top_field() == Some(unused)));
            *table = Arc::new(SheetTable { name: table.name.clone(), kind: table.kind, list: None, columns });
        }
    }
    tables
}

fn unused_field_of_progression(kind: Kind, snapshot: &Snapshot) -> Option<&'static str> {
    let mut all = snapshot.definitions(kind).iter().map(|definition| definition.entry);
    match kind {
        Kind::Block if all.all(|entry| entry.as_block().is_none_or(|block| block.occurrence.is_none())) => Some(OCCURS),
        Kind::Item if all.all(|entry| entry.as_item().is_none_or(|item| item.heat.is_none())) => Some(HEAT),
        _ => None,
    }
}

fn tables_of(kind: Kind, schema: &Schema) -> Vec<SheetTable> {
    let mut columns = field_columns(schema);
    // Each of those has a table of its own.
    columns.retain(|column| !column.holds_records());
    columns.push(delete_column());
    let mut tables = vec![SheetTable { name: kind.plural().to_owned(), kind, list: None, columns }];
    for leaf in schema.leaves() {
        if let Some(row_schema) = leaf.field.ty.row_schema() {
            let list = ChildList { path: leaf.path, row_schema: row_schema.clone() };
            tables.push(child_table(kind, schema, list));
        }
    }
    tables
}

fn child_table(kind: Kind, owner_schema: &Schema, list: ChildList) -> SheetTable {
    let mut columns = vec![SheetColumn::new(kind.name(), ColumnRole::Owner)];
    if let Some(phase) = owner_schema.field(PHASE) {
        columns.push(SheetColumn { field: Some(phase.clone()), ..SheetColumn::new(PHASE, ColumnRole::OwnerPhase) });
    }
    columns.push(SheetColumn::new("position", ColumnRole::Position));
    let delete = delete_column();
    for mut column in field_columns(&list.row_schema) {
        // A studio may call its own column `block` or `position`, and those headings are taken.
        while columns.iter().chain([&delete]).any(|other| other.letters == column.letters) {
            column.name = format!("{CUSTOM}_{}", column.name).into();
            column.letters = letters_of(&column.name);
        }
        columns.push(column);
    }
    columns.push(delete);
    SheetTable { name: child_table_name(kind, &list.path), kind, list: Some(list), columns }
}

/// Two kinds may each have an own field of one name, so those tables are named for their kind: `block_drops`. So are a
/// recipe's, since `items` is a catalog.
fn child_table_name(kind: Kind, list: &FieldPath) -> String {
    if list.top_field() != Some(CUSTOM) && kind != Kind::Recipe {
        return name_of(list);
    }
    let is_named_as_built_in = list.top_field() == Some(CUSTOM) && schema_of(kind).field(list.name()).is_some();
    let name = if is_named_as_built_in && kind == Kind::Recipe {
        format!("{kind}_{}", name_of(list))
    } else {
        format!("{kind}_{}", list.name())
    };
    if name.len() <= LONGEST_TABLE_NAME {
        return name;
    }
    // The name's sum keeps two apart that start alike, whatever order they are declared in.
    let sum = name.bytes().fold(0_u16, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into()));
    let ending = format!("_{sum:04x}");
    format!("{}{ending}", &name[..LONGEST_TABLE_NAME - ending.len()])
}

fn delete_column() -> SheetColumn {
    SheetColumn::new("delete", ColumnRole::Delete)
}

fn field_columns(schema: &Schema) -> Vec<SheetColumn> {
    let mut columns = Vec::new();
    for leaf in schema.leaves() {
        let blank = if schema.stands_for_its_record(&leaf.path) {
            BlankCell::ClearsRecord
        } else if is_id_or_key(&leaf.path) && !schema.is_declared {
            BlankCell::ChangesNothing
        } else {
            BlankCell::ClearsField
        };
        let column = SheetColumn::new(&name_of(&leaf.path), ColumnRole::Field(leaf.path));
        columns.push(SheetColumn { field: Some(leaf.field.clone()), blank, ..column });
    }
    columns
}

fn name_of(path: &FieldPath) -> String {
    let names: Vec<_> = path.fields().collect();
    names.join("_")
}

fn is_id_or_key(path: &FieldPath) -> bool {
    path.is(ID) || path.is(KEY)
}

/// Whether `path` leads to a field of `record`, at any depth.
pub(super) fn is_inside(path: &FieldPath, record: &FieldPath) -> bool {
    path != record && path.starts_with(record)
}

/// A heading without its case, spacing, punctuation or a unit in brackets.
pub(super) fn letters_of(heading: &str) -> String {
    let before_unit = heading.split(['(', '[']).next().unwrap_or_default();
    before_unit.chars().filter(|character| character.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

impl SheetTable {
    /// The column with the key of the definition that a row is about.
    pub(super) fn naming_column(&self) -> &SheetColumn {
        let role = if self.list.is_some() { ColumnRole::Owner } else { ColumnRole::field(KEY) };
        self.columns.iter().find(|column| column.role == role).unwrap_or(&self.columns[0])
    }

    /// In a child table, the fields that a row of the list is known by.
    pub(super) fn identifying_columns(&self) -> impl Iterator<Item = &SheetColumn> {
        self.columns
            .iter()
            .filter(|column| matches!(column.role, ColumnRole::Field(_)) && self.tells_rows_apart(column))
    }

    /// Whether the column helps to say which definition, or which row of a list, is meant.
    pub(super) fn tells_rows_apart(&self, column: &SheetColumn) -> bool {
        match &column.role {
            ColumnRole::Owner | ColumnRole::OwnerPhase | ColumnRole::Position => true,
            ColumnRole::Field(path) if self.list.is_none() => is_id_or_key(path) || path.is(PHASE),
            ColumnRole::Field(_) => column.field.as_ref().is_some_and(|field| field.is_identifying),
            ColumnRole::Delete => false,
        }
    }

    pub(super) fn names_the_definition(&self, column: &SheetColumn) -> bool {
        match &column.role {
            ColumnRole::Owner => true,
            ColumnRole::Field(path) => self.list.is_none() && is_id_or_key(path),
            ColumnRole::OwnerPhase | ColumnRole::Position | ColumnRole::Delete => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::schema::common;
    use crate::core::schema::types::Type;

    /// A table's name is that of its file or worksheet.
    #[test]
    fn no_two_tables_have_one_name() {
        let tables = all_tables(&crate::tests::fixture::STARTER);
        for table in &tables {
            assert_eq!(tables.iter().filter(|other| other.name == table.name).count(), 1, "{}", table.name);
        }
    }

    #[test]
    fn tables_and_columns_are_named_by_their_paths_at_any_depth() {
        let flag = |name: &str| Field::required(name, Type::Bool, "");
        let record = |fields: Vec<Field>| Type::Record(Schema::new("Record", fields));
        let bonuses = Field::optional("bonuses", Type::table(Schema::new("Bonus", vec![flag("doubled")])), "");
        let drop = Schema::new("Drop", vec![Field::required("odds", record(vec![flag("rare")]), ""), bonuses]);
        let loot = vec![
            flag("kept"),
            Field::required("glow", record(vec![flag("lit")]), ""),
            Field::optional("drops", Type::table(drop), ""),
        ];
        let schema = Schema::new("Block", vec![common::key(), Field::optional("loot", record(loot), "")]);

        let tables = tables_of(Kind::Block, &schema);
        let header = |table: &SheetTable| {
            let names: Vec<_> = table.columns.iter().map(|column| &*column.name).collect();
            format!("{}: {}", table.name, names.join(" "))
        };
        let headers: Vec<_> = tables.iter().map(header).collect();
        assert_eq!(
            headers,
            ["blocks: key loot_kept loot_glow_lit delete", "loot_drops: block position odds_rare bonuses delete"]
        );
        assert_eq!(tables[0].columns[1].blank, BlankCell::ClearsRecord);
        assert_eq!(tables[0].columns[2].blank, BlankCell::ClearsField);
    }
}
