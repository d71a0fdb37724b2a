//! Either export, loaded again as a game loads it.

use proptest::prelude::*;
use serde_json::{Value as Json, json};

use super::exported;
use crate::core::exchange::export::ExportTarget;
use crate::core::game::tables::GameTables;
use crate::core::snapshot::Snapshot;
use crate::tests::damage::{damaged, damages};
use crate::tests::fixture::{STARTER, planted, seeded, starter_with_assays, studio};

fn text_of(snapshot: &Snapshot, target: ExportTarget) -> String {
    String::from_utf8(exported(snapshot, target).remove(0)).unwrap()
}

#[track_caller]
pub(super) fn assert_loads_as_it_was_baked(snapshot: &Snapshot) {
    let from_json = GameTables::from_json(text_of(snapshot, ExportTarget::Json).as_bytes()).unwrap();
    let from_ron = GameTables::from_ron(text_of(snapshot, ExportTarget::Ron).as_bytes()).unwrap();
    for tables in [from_json, from_ron] {
        assert_eq!(Vec::from_iter(tables.blocks().iter()), Vec::from_iter(snapshot.blocks().unwrap().iter()));
        assert_eq!(Vec::from_iter(tables.items().iter()), Vec::from_iter(snapshot.items().unwrap().iter()));
        assert_eq!(Vec::from_iter(tables.recipes().iter()), Vec::from_iter(snapshot.recipes().unwrap().iter()));
        assert_eq!(tables.substances().records(), snapshot.substances().unwrap().records());
        assert_eq!(tables.reactions(), snapshot.reactions().unwrap());
        assert_eq!(tables.grade_field(), snapshot.grade_field().unwrap());
        assert_eq!(tables.instruments(), snapshot.instruments().unwrap());
        assert_eq!(tables.rate_law(), snapshot.rate_law().unwrap());
        assert_eq!(tables.progression(), snapshot.progression().unwrap().as_ref());
    }
}

#[test]
fn both_exports_load_as_the_tables_that_they_were_made_from() {
    assert_loads_as_it_was_baked(&STARTER);
    assert_loads_as_it_was_baked(&starter_with_assays("density: 0.07, lean_below: 0.1"));
    assert_loads_as_it_was_baked(&planted("substances.ron", "id: 1,", r#"id: 1, allow: ["duplicate-substance"],"#));
    let odd_block = r#"(id: 65535, key: "a", name: "\"é\\ \u{1F600}", tool: (kind: Shears), occurs: (share: 1e-9)),"#;
    assert_loads_as_it_was_baked(&studio(r#"tool_kinds: ["Shears"]"#, odd_block));
}

#[test]
fn an_export_that_an_editor_has_saved_again_loads() {
    let json = text_of(&STARTER, ExportTarget::Json).replace('\n', "\r\n");
    let with_mark = format!("\u{FEFF}{json}");
    let as_utf_16: Vec<_> = with_mark.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [with_mark.as_bytes(), &as_utf_16] {
        assert_eq!(
            GameTables::from_json(bytes).unwrap().substances().records(),
            STARTER.substances().unwrap().records()
        );
    }
}

fn refusal_with(pointer: &str, value: Json) -> String {
    let mut export: Json = serde_json::from_str(&text_of(&STARTER, ExportTarget::Json)).unwrap();
    *export.pointer_mut(pointer).unwrap() = value;
    GameTables::from_json(export.to_string().as_bytes()).unwrap_err().to_string()
}

#[test]
fn each_kind_of_damage_is_refused_by_name() {
    let cases = [
        ("/blocks/0/id", json!(0), "block `stone`: its `id`"),
        ("/blocks/1/id", json!(1), "block `dirt`: id 1 is taken"),
        ("/blocks/0/key", json!("Stone!"), "its `key`"),
        ("/blocks/0/render", json!("Shiny"), "unknown variant `Shiny`"),
        ("/blocks/0/tool/kind", json!("Spoon"), "its `tool`"),
        ("/blocks/0/occurs/share", json!(1.5), "its `occurs`"),
        ("/blocks/0/occurs/min_y", json!(61), "its `occurs`"),
        ("/blocks/0/textures/top", json!("../../secret.png"), "its `top`"),
        ("/blocks/0/custom/hardness", json!(-1), "own field `hardness`"),
        ("/blocks/0/custom", json!({"drops": []}), "own field `hardness`"),
        ("/blocks/0/custom", json!({"hardness": 1, "drops": [], "glow": 1}), "an own field that is not declared"),
        ("/blocks/0/custom/drops", json!([{"item": 999, "count": 1}]), "there is no item with id 999"),
        ("/blocks/9/composition/0/substance", json!(999), "no Solid record of a substance with id 999"),
        ("/blocks/9/composition/0/moles", json!(0), "its `moles`"),
        ("/items/0/max_stack", json!(0), "item `stone`: its `max_stack`"),
        ("/items/0/places", json!(999), "there is no block with id 999"),
        ("/items/0/heat", json!(-5), "a temperature must be"),
        ("/substances/0/formula", json!("Xx"), "`Xx` is not an element"),
        ("/substances/0/molar_mass", json!(0), "a molar mass above zero"),
        ("/substances/0/shomate", json!([]), "its `shomate`"),
        ("/substances/1/id", json!(1), "has two Solid records"),
        ("/reactions/0/terms/0/coefficient", json!(-7), "do not balance"),
        ("/reactions/1/id", json!(1), "id 1 is taken"),
        ("/recipes/0/makes/item", json!(999), "there is no item with id 999"),
        ("/recipes/0/makes/count", json!(0), "its `count`"),
        ("/grade_field/min", json!(0.99), "in `grade_field`"),
        ("/assays/density", json!(0.155), "in `assays`: its `density`"),
        ("/progression/start/0", json!(999), "in `progression`: there is no item with id 999"),
        ("/fields/0/type", json!("Colour"), "in `fields`: its `type`"),
        ("/format", json!(0), "in `format`"),
    ];
    for (pointer, value, words) in cases {
        let refusal = refusal_with(pointer, value);
        assert!(refusal.contains(words), "{pointer}: {refusal}");
    }
}

#[test]
fn ron_s_numbers_that_are_not_finite_are_refused() {
    let ron = text_of(&STARTER, ExportTarget::Ron);
    for field in ["share", "moles", "scale", "heat", "molar_mass", "t_max", "coefficient", "kg", "patience", "density"]
    {
        for number in ["NaN", "inf"] {
            let (before, rest) = ron.split_once(&format!("{field}: ")).unwrap();
            let after = rest.trim_start_matches(|next| !matches!(next, ',' | ')'));
            let text = format!("{before}{field}: {number}{after}");
            assert!(GameTables::from_ron(text.as_bytes()).is_err(), "{field}: {number}");
        }
    }
}

#[test]
fn a_later_format_is_told_from_damage_whatever_its_fields() {
    let later = GameTables::from_json(br#"{"format": 2, "blocks": {}}"#).unwrap_err();
    assert!(later.is_too_new());
    assert_eq!(later.to_string(), "the export has format 2, and this version reads only up to format 1");
    assert!(GameTables::from_ron(b"(format: 2)").unwrap_err().is_too_new());

    let cut_short = GameTables::from_ron(&exported(&STARTER, ExportTarget::Ron)[0][..100]).unwrap_err();
    assert!(!cut_short.is_too_new());
    assert!(cut_short.to_string().contains("at line 7"), "{cut_short}");
    assert!(GameTables::from_json(b"{\"format\": \xFF}").unwrap_err().to_string().contains("not UTF-8"));
}

#[test]
fn deep_nesting_is_an_error_and_no_overflow() {
    let deep = "[".repeat(100_000);
    assert!(GameTables::from_json(format!(r#"{{"fields": [{{"a": {deep}"#).as_bytes()).is_err());
    assert!(GameTables::from_ron(format!(r#"(fields: [{{"a": {deep}"#).as_bytes()).is_err());
    assert!(GameTables::from_ron(format!("(unknown: {deep}").as_bytes()).is_err());
}

#[test]
fn a_damaged_export_gives_an_error_or_tables_whose_references_hold() {
    let fixture = crate::core::workspace::folder::load(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1"));
    let fixture = fixture.unwrap();
    let json = text_of(&fixture, ExportTarget::Json);
    let ron = text_of(&fixture, ExportTarget::Ron);
    proptest!(seeded(150), |(damages in damages())| {
        let from_json = GameTables::from_json(damaged(&json, &damages).as_bytes());
        let from_ron = GameTables::from_ron(damaged(&ron, &damages).as_bytes());
        for tables in [from_json, from_ron].into_iter().flatten() {
            for placed in tables.items().iter().filter_map(|item| item.places()) {
                prop_assert!(tables.blocks().get(placed).is_some());
            }
        }
    });
}
