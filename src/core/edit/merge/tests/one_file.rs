//! Merges of one file, as git asks for them.

use std::sync::Arc;

use super::{B, BLOCKS, edited, folder};
use crate::core::edit::merge::one_file::{MergedFile, merge_file};
use crate::core::edit::merge::{Versions, WholeFolders};
use crate::core::text::document::{Document, Encoding};

fn merged_file(texts: Versions<String>) -> MergedFile {
    let documents = texts.map(|text| Arc::new(Document::new(text, Encoding::Utf8)));
    merge_file(&"blocks.ron".into(), documents.as_ref(), WholeFolders::default())
}

#[test]
fn all_phases_of_an_incoming_substance_take_one_free_id() {
    let record = |key: &str, phase: &str| format!("(id: 1, key: \"{key}\", phase: {phase}),");
    let document = |text: String| Arc::new(Document::new(format!("[{text}]"), Encoding::Utf8));
    let incoming = document(record("tin", "Solid") + &record("tin", "Liquid"));
    let documents = Versions { base: document(String::new()), resident: document(record("zinc", "Solid")), incoming };
    let rest = folder(&[("substances/more.ron", "[(id: 2, key: \"x\")]"), ("ids.lock", "substance 3 y Gas")]);
    let folders = WholeFolders { resident: Some(&rest), incoming: None };
    let merged = merge_file(&"substances.ron".into(), documents.as_ref(), folders);
    assert_eq!(merged.document.text().matches("id: 4, key: \"tin\"").count(), 2, "{}", merged.document.text());
    assert_eq!(merged.renumbered[0].to_string(), "the substance `tin` now has id 4, because `zinc` took id 1");
}

#[test]
fn markers_stand_around_the_conflict_alone() {
    let texts = Versions {
        base: BLOCKS.to_owned(),
        resident: edited(BLOCKS, &[("tier: 1", "tier: 2"), ("\"B\"", "\"Bee\"")]),
        incoming: edited(BLOCKS, &[("tier: 1", "tier: 3"), ("120", "5")]),
    };
    let documents = texts.map(|text| Arc::new(Document::new(text, Encoding::Utf16LittleEndian)));
    let merged = merge_file(&"blocks.ron".into(), documents.as_ref(), WholeFolders::default());
    let line = |tier: u32| format!("        tool: (kind: Pickaxe, tier: {tier}),\n");
    let marked = format!("<<<<<<< ours\n{}=======\n{}>>>>>>> theirs\n", line(2), line(3));
    let expected = edited(BLOCKS, &[(&line(1), &marked), ("\"B\"", "\"Bee\""), ("120", "5")]);
    assert_eq!(*merged.document, Document::new(expected, Encoding::Utf16LittleEndian));
}

#[test]
fn each_definition_in_conflict_has_markers_of_its_own() {
    let block = |id: u32, name: &str| format!("(\nid: {id},\nkey: \"k{id}\",\nsolid: true,\nname: \"{name}\",\n),\n");
    let merged = merged_file(Versions {
        base: format!("[\n{}{}]", block(1, "A"), block(2, "B")),
        resident: format!("[\n{}]", block(2, "Bee")),
        incoming: format!("[\n{}]", block(1, "Ay")),
    });
    let marked = |ours: &str, theirs: &str| format!("<<<<<<< ours\n{ours}=======\n{theirs}>>>>>>> theirs\n");
    assert_eq!(merged.document.text(), format!("[\n{}{}]", marked(&block(2, "Bee"), ""), marked("", &block(1, "Ay"))));
}

#[test]
fn no_id_or_key_is_doubled_in_silence() {
    let added = format!("{B}    Block(id: 3, key: \"z\", name: \"Z\"),\n");
    let merged = merged_file(Versions {
        base: BLOCKS.to_owned(),
        resident: edited(BLOCKS, &[("id: 2", "id: 3"), ("key: \"a\"", "key: \"z\"")]),
        incoming: edited(BLOCKS, &[(B, &added)]),
    });
    assert_eq!(merged.renumbered[0].to_string(), "the block `z` now has id 2, because `b` took id 3");
    assert_eq!(merged.new_errors.iter().map(|issue| issue.rule()).collect::<Vec<_>>(), ["duplicate-key"]);
}

#[test]
fn the_rows_of_an_own_field_are_merged_by_their_declaration_or_else_conflict() {
    let block = |count: u32, chance: u32| {
        let text = format!(
            r#"[(id: 1, key: "a", name: "A", custom: (drops: [(item: "pot", count: {count}, chance: {chance})]))]"#
        );
        Arc::new(Document::new(text, Encoding::Utf8))
    };
    let documents = Versions { base: block(1, 1), resident: block(2, 1), incoming: block(1, 3) };
    let columns = r#"(name: "item", type: Item), (name: "count", type: Whole), (name: "chance", type: Real)"#;
    let rest = folder(&[(
        "workshop.ron",
        &format!(r#"(fields: [(on: Block, name: "drops", type: Rows, columns: [{columns}])])"#),
    )]);
    let merged =
        |resident| merge_file(&"blocks.ron".into(), documents.as_ref(), WholeFolders { resident, incoming: None });
    assert_eq!(merged(Some(&rest)).document, block(2, 3));
    assert_eq!(merged(None).conflicts.len(), 1);
}

#[test]
fn declarations_that_each_side_added_or_changed_are_merged() {
    let settings = |fields: &str| Arc::new(Document::new(format!("(fields: [{fields}])"), Encoding::Utf8));
    let documents = Versions {
        base: settings(r#"(on: Block, name: "a", type: Real)"#),
        resident: settings(r#"(on: Item, name: "a", type: Bool), (on: Block, name: "a", type: Real, min: 0)"#),
        incoming: settings(r#"(on: Block, name: "a", type: Real, default: 2), (on: Block, name: "b", type: Real)"#),
    };
    let merged = merge_file(&"workshop.ron".into(), documents.as_ref(), WholeFolders::default());
    let text = merged.document.text();
    assert_eq!((text.matches("name:").count(), merged.conflicts.len()), (3, 0), "{text}");
    assert!(
        text.contains("type: Real, min: 0, default: 2") || text.contains("type: Real, default: 2, min: 0"),
        "{text}"
    );
}
