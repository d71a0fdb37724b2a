//! Own fields on their way through edits, sheets and the export.

mod generated;

use std::path::Path;
use std::sync::Arc;

use proptest::prelude::*;
use serde_json::{Value as Json, json};

use self::generated::Generated;
use super::loading::assert_loads_as_it_was_baked;
use super::{after_sheet, exported};
use crate::core::cancellation::NEVER_CANCELLED;
use crate::core::edit::intent::Intent;
use crate::core::edit::own::proposal::Proposal;
use crate::core::edit::own::redeclare::FieldChange;
use crate::core::edit::own::revised::Revised;
use crate::core::exchange::catalogs::other_game::OtherGame;
use crate::core::exchange::catalogs::plan::CatalogImport;
use crate::core::exchange::error::ImportError;
use crate::core::exchange::export::ExportTarget;
use crate::core::exchange::import::{Incoming, Reading};
use crate::core::exchange::input::{Input, InputFile, InputFolder};
use crate::core::exchange::options::Renames;
use crate::core::exchange::sheets::plan::plan;
use crate::core::index::sources::Sources;
use crate::core::kinds::own::field::OwnField;
use crate::core::schema::common::CUSTOM;
use crate::core::schema::identity::DefinitionRef;
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::snapshot::Snapshot;
use crate::tests::fixture::{STARTER, put, seeded, studio};

const BLOCKS: &str = r#"(id: 1, key: "clay", name: "Clay"), (id: 2, key: "wool", name: "Wool"),"#;
/// Of blocks, and of items too.
const DEFINITION_COUNT: usize = 2;

/// The starter's substances would be most of the work.
fn small_game(declarations: &str, blocks: &str) -> Arc<Snapshot> {
    let whole = studio(declarations, blocks);
    let records = ["quartz", "copper"].map(|key| whole.find(Kind::Substance, key).unwrap().text());
    let mut sources = whole.sources.clone();
    put(&mut sources, "substances.ron", &format!("[{}]", records.join(",")));
    Arc::new(Snapshot::new(sources, None))
}

fn edited(before: &Snapshot, intent: Intent) -> Arc<Snapshot> {
    Arc::new(intent.plan(before).unwrap().preview(before).unwrap())
}

fn redeclaration(kind: Kind, old: Option<&OwnField>, new: &OwnField) -> Intent {
    let new = Revised::with_same_parts(new.clone());
    Intent::Redeclare(Proposal::Field(Box::new(FieldChange { kind, old: old.cloned(), new: Some(new) })))
}

fn json_of(snapshot: &Snapshot, target: ExportTarget) -> Json {
    serde_json::from_slice(&exported(snapshot, target)[0]).unwrap()
}

fn after_csv_tables(before: &Arc<Snapshot>, source: &Snapshot) -> Snapshot {
    let files = ExportTarget::Csv.files(source, Path::new("")).unwrap().into_iter();
    let tables = files.map(|(path, bytes)| InputFile { name: path.display().to_string(), bytes }).collect();
    let folder = Input::Folder(InputFolder { tables, ..InputFolder::default() });
    let Ok(Incoming::Sheets(set)) = Reading::of(&folder, None, before).incoming else { panic!("not read as sheets") };
    plan(&set, before, Renames::Refused).unwrap().change.preview(before).unwrap()
}

fn after_import(here: &Snapshot, other: &OtherGame, wishes: &[&str]) -> Snapshot {
    let wishes: Vec<_> = wishes.iter().map(|wish| wish.parse().unwrap()).collect();
    let plan = CatalogImport { other, here, wishes: &wishes, look: None }.plan(NEVER_CANCELLED).unwrap();
    plan.change.preview(here).unwrap()
}

#[track_caller]
fn assert_fits_its_schema(snapshot: &Snapshot) {
    let mut compiler = boon::Compiler::new();
    let mut schemas = boon::Schemas::new();
    compiler.add_resource("urn:catalogs", json_of(snapshot, ExportTarget::Schema)).unwrap();
    let index = compiler.compile("urn:catalogs", &mut schemas).unwrap();
    schemas.validate(&json_of(snapshot, ExportTarget::Json), index).unwrap();
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_declarations_and_values_come_through_unchanged(fields in generated::fields(DEFINITION_COUNT)) {
        let mut declared = small_game("format: 1", BLOCKS);
        for field in &fields {
            declared = edited(&declared, redeclaration(field.kind, None, &field.own));
        }
        let mut filled = declared.clone();
        for Generated { kind, own, values } in &fields {
            for (index, value) in (0..).zip(values).filter(|(_, value)| !value.is_absent()) {
                let at = DefinitionRef { kind: *kind, index };
                let path = FieldPath::of(CUSTOM).join(&own.name);
                filled = edited(&filled, Intent::Set { at, path: path.clone(), value: value.clone() });
                prop_assert_eq!(filled.definition(at).value().at(&path).clone(), value.clone());
            }
        }

        let Generated { kind, own, .. } = &fields[0];
        let renamed_field = OwnField { name: "other".into(), ..own.clone() };
        let renamed = edited(&filled, redeclaration(*kind, Some(own), &renamed_field));
        prop_assert!(edited(&renamed, redeclaration(*kind, Some(&renamed_field), own)).sources == filled.sources);

        let export = json_of(&filled, ExportTarget::Json);
        let workbook = &exported(&filled, ExportTarget::Xlsx)[0];
        prop_assert!(after_sheet(&filled, workbook).unwrap().sources == filled.sources);
        prop_assert!(after_csv_tables(&filled, &filled).sources == filled.sources);
        prop_assert_eq!(&json_of(&after_sheet(&declared, workbook).unwrap(), ExportTarget::Json), &export);
        prop_assert_eq!(&json_of(&after_csv_tables(&declared, &filled), ExportTarget::Json), &export);

        assert_fits_its_schema(&filled);
        assert_loads_as_it_was_baked(&filled);
        let other = OtherGame::of_export(&export.to_string(), &STARTER).unwrap().unwrap();
        let again = after_import(&Snapshot::new(Sources::default(), None), &other, &[]);
        prop_assert_eq!(&json_of(&again, ExportTarget::Json), &export);
    }
}

const DECLARATIONS: &str = r#"tool_kinds: ["Shears", "Sickle"], fields: [
    (on: Block, name: "glow", type: Whole),
    (on: Block, name: "hardness", type: Real, default: 1.0),
    (on: Block, name: "sound", type: Choice, choices: ["Wood"]),
    (on: Block, name: "seed", type: Item),
    (on: Block, name: "drops", type: Rows, columns: [(name: "item", type: Item, default: "pot"), (name: "count", type: Whole)]),
]"#;
const FLEECE: &str = r#"(id: 3, key: "fleece", name: "Fleece", tool: (kind: Shears), custom: (drops: [(count: 2)])),"#;

#[test]
fn the_export_fills_in_defaults_and_has_no_nulls() {
    let export = json_of(&small_game(DECLARATIONS, FLEECE), ExportTarget::Json);
    let expected = json!({"hardness": 1.0, "sound": "", "seed": 0, "drops": [{"item": 4, "count": 2}]});
    assert_eq!(export["blocks"][0]["custom"], expected);
    assert_eq!(export["blocks"][0]["tool"]["kind"], "Shears");
    assert_eq!(export["items"][0]["custom"], json!({}));
    assert_eq!(export["fields"][1], json!({"on": "Block", "name": "hardness", "type": "Real", "default": "1"}));
}

#[test]
fn a_definition_from_another_game_brings_the_declarations_that_it_uses() {
    let theirs = Snapshot::new(small_game(DECLARATIONS, FLEECE).sources.clone(), None);
    let other = OtherGame::of_folder("theirs".into(), theirs).unwrap();
    let after = after_import(&small_game("format: 1", BLOCKS), &other, &["block:fleece"]);
    let export = json_of(&after, ExportTarget::Json);
    assert_eq!(export["blocks"][2]["custom"], json!({"hardness": 1.0, "drops": [{"item": 4, "count": 2}]}));
    assert_eq!(export["tool_kinds"], json!(["Shears"]));
}

#[test]
fn a_definition_from_another_game_keeps_the_values_that_it_had_by_default() {
    let theirs = Snapshot::new(small_game(DECLARATIONS, FLEECE).sources.clone(), None);
    let other = OtherGame::of_folder("theirs".into(), theirs).unwrap();
    let mut ours = Sources::default();
    put(&mut ours, "workshop.ron", r#"(fields: [(on: Block, name: "hardness", type: Real, default: 9)])"#);
    let after = after_import(&Snapshot::new(ours, None), &other, &["block:fleece"]);
    let export = json_of(&after, ExportTarget::Json);
    assert_eq!(export["blocks"][0]["custom"], json!({"hardness": 1.0, "drops": [{"item": 4, "count": 2}]}));
    assert_eq!(export["items"][0]["key"], "pot");
}

#[test]
fn a_sheet_may_head_an_own_field_by_its_bare_name_and_its_unit() {
    let hardness_after = |sheet: &str| {
        let after = after_sheet(&STARTER, sheet.as_bytes())?;
        Ok::<_, ImportError>(after.block("stone").unwrap().custom().get("hardness").unwrap().as_real())
    };
    assert_eq!(hardness_after("Key,Hardness (s)\nstone,7\n").unwrap(), Some(7.0));
    assert!(hardness_after("Key,Hardness (kg)\nstone,7\n").is_err());
    assert!(hardness_after("key,hardness,custom_hardness\nstone,7,8\n").is_err());
}
