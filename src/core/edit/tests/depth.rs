//! Edits under a schema that is deeper than any kind's: a record in a row, of a table in a record, in a row.

use std::sync::Arc;

use crate::core::edit::entry_editor::EntryEditor;
use crate::core::edit::error::EditError;
use crate::core::edit::typed::{field_path, ron_value};
use crate::core::index::chunk::Entries;
use crate::core::index::definition::Definition;
use crate::core::index::file::CatalogFile;
use crate::core::index::reuse::Gaps;
use crate::core::schema::field::Field;
use crate::core::schema::kind::Kind;
use crate::core::schema::options::OptionStyle;
use crate::core::schema::path::FieldPath;
use crate::core::schema::types::{Schema, TextKind, Type};
use crate::core::schema::value::Value;
use crate::core::text::document::{Document, Encoding};
use crate::core::text::parser::parse_value;
use crate::core::text::span::Span;
use crate::tests::fixture::STARTER;

fn dungeon() -> Arc<Schema> {
    let item = Field::required("item", Type::Text(TextKind::Key), "");
    let count = Field::optional("count", Type::whole(1, 9), "");
    let loot = Schema::new("Loot", vec![item, count]);
    let chest = Schema::new("Chest", vec![Field::optional("loot", Type::Record(loot), "")]);
    let vault = Schema::new("Vault", vec![Field::optional("chests", Type::table(chest), "")]);
    let room = Schema::new("Room", vec![Field::optional("vault", Type::Record(vault), "")]);
    Schema::new("Dungeon", vec![Field::required("rooms", Type::table(room), "")])
}

fn path(text: &str) -> FieldPath {
    let (path, _) = field_path(&dungeon(), text).unwrap();
    path
}

fn typed(field: &str, ron: &str) -> Value {
    let schema = dungeon();
    let (path, ty) = field_path(&schema, field).unwrap();
    ron_value(ty, &path, ron).unwrap()
}

/// A file whose whole text is one dungeon.
fn file_of(text: &str) -> CatalogFile {
    let schema = dungeon();
    let (tree, _) = parse_value(text).unwrap();
    let mut options = OptionStyle::new(&schema);
    let forms = options.forms_in(tree.root(text).unwrap());
    options.add(&forms);
    let document = Arc::new(Document::new(text, Encoding::Utf8));
    CatalogFile {
        path: "dungeons.ron".into(),
        content: Ok(document.clone()),
        document,
        schema,
        entries: Entries::default(),
        gaps: Gaps::Unknown,
        diagnostics: Vec::new(),
        mentions: Vec::new(),
        is_incomplete: false,
        list_start: None,
        list_end: None,
        is_blank: false,
        options,
    }
}

fn edited(text: &str, work: impl FnOnce(&mut EntryEditor<'_>) -> Result<(), EditError>) -> Result<String, EditError> {
    let file = file_of(text);
    // Of the entry itself the editor asks only whether it is broken, so any sound one will do.
    let sound = STARTER.definitions(Kind::Block).get(0);
    let mut editor = EntryEditor::new(Definition { file: &file, span: Span::new(0, text.len()), ..sound });
    work(&mut editor)?;
    Ok(editor.text().to_owned())
}

fn with_field(text: &str, field: &str, ron: &str) -> Result<String, EditError> {
    edited(text, |editor| editor.set(&path(field), &typed(field, ron)))
}

fn with_chests(chests: &str) -> String {
    format!("(rooms: [(), (vault: (chests: [{chests}]))])")
}

#[test]
fn a_field_is_set_added_and_removed_at_any_depth() {
    let count = "rooms.1.vault.chests.0.loot.count";
    let without_count = with_chests(r#"(loot: (item: "gem"))"#);
    let one = with_chests(r#"(loot: (item: "gem", count: 1))"#);
    let two = with_chests(r#"(loot: (item: "gem", count: 2))"#);
    assert_eq!(with_field(&without_count, count, "1").unwrap(), one);
    assert_eq!(with_field(&one, count, "2").unwrap(), two);
    assert_eq!(with_field(&two, count, "None").unwrap(), without_count);
}

#[test]
fn the_records_on_the_way_are_made_in_the_manner_of_the_file() {
    let item = "rooms.1.vault.chests.0.loot.item";
    let bare = with_field(&with_chests("()"), item, "gem").unwrap();
    assert_eq!(bare, with_chests(r#"(loot: (item: "gem"))"#));
    let wrapped = with_field(&with_chests(r#"(), (loot: Some((item: "coin")))"#), item, "gem").unwrap();
    assert_eq!(wrapped, with_chests(r#"(loot: Some((item: "gem"))), (loot: Some((item: "coin")))"#));
}

#[test]
fn rows_are_added_and_swapped_at_any_depth() {
    let chests = path("rooms.1.vault.chests");
    let gem = typed("rooms.1.vault.chests.0", r#"(loot: (item: "gem"))"#);
    let text = edited("(rooms: [(), ()])", |editor| {
        editor.add_row(&chests, &gem)?;
        editor.add_row(&chests, &typed("rooms.1.vault.chests.0", "()"))?;
        editor.swap_rows(&chests, 0, 1)
    });
    assert_eq!(text.unwrap(), with_chests(r#"(), (loot: (item: "gem"))"#));
}

#[test]
fn a_missing_row_is_refused_at_any_depth() {
    for field in ["rooms.2.vault.chests.0.loot.count", "rooms.1.vault.chests.1.loot.count"] {
        for ron in ["1", "None"] {
            let outcome = with_field(&with_chests("()"), field, ron);
            assert_eq!(outcome, Err(EditError::NoSuchPlace { path: path(field) }));
        }
    }
}
