//! The JSON export, read back.

use serde_json::{Value as Json, json};

use super::{catalogs, game, import};
use crate::core::chemistry::rate_law::RateLaw;
use crate::core::exchange::catalogs::other_game::OtherGame;
use crate::core::exchange::catalogs::report::{GameNote, NotTaken};
use crate::core::exchange::export::ExportTarget;
use crate::core::exchange::tests::exported;
use crate::core::snapshot::Snapshot;
use crate::tests::fixture::{STARTER, planted};

fn json_of(snapshot: &Snapshot) -> String {
    String::from_utf8(exported(snapshot, ExportTarget::Json).remove(0)).unwrap()
}

fn read(text: &str) -> OtherGame {
    OtherGame::of_export(text, &STARTER).unwrap().unwrap()
}

/// The starter's export with one value replaced or added.
fn starter_export_with(change: impl FnOnce(&mut Json)) -> OtherGame {
    let mut export: Json = serde_json::from_str(&json_of(&STARTER)).unwrap();
    change(&mut export);
    read(&export.to_string())
}

#[test]
fn an_export_in_an_empty_game_exports_as_the_same_bytes() {
    let export =
        json_of(&planted("workshop.ron", "grade_field: (seed: 1", "assays: (density: 0.07), grade_field: (seed: 77"));
    for settings in [None, Some("(name: \"New\")"), Some("()"), Some("(grade_field: (seed: 1))")] {
        let empty = catalogs(&Vec::from_iter(settings.map(|text| ("workshop.ron", text))));
        assert_eq!(json_of(&import(&read(&export), &empty, &[]).after), export);
    }
}

#[test]
fn a_record_s_mark_for_vats_comes_with_it_from_an_export_or_a_folder() {
    let marked = planted("substances.ron", "key: \"copper\",", "key: \"copper\", vat_inert: true,");
    for other in [read(&json_of(&marked)), game(marked)] {
        let after = import(&other, &catalogs(&[]), &[]).after;
        assert!(after.substances().unwrap().phases_by_key("copper")[0].is_vat_inert());
    }
}

#[test]
fn an_isomer_is_one_again_after_an_export_and_an_import() {
    let export = json_of(&planted("substances.ron", "id: 1,", r#"id: 1, allow: ["duplicate-substance"],"#));
    assert!(export.contains(r#""isomer": true"#));
    assert_eq!(json_of(&import(&read(&export), &catalogs(&[]), &[]).after), export);
}

/// Unity writes every field of the generated classes, and those have no declarations.
#[test]
fn what_unity_writes_of_new_objects_is_read_by_the_importing_game_s_declarations() {
    let no_field = json!({"seed": 0, "min": 0.0, "max": 0.0, "scale": 0.0});
    let written = json!({
        "format": 1,
        "blocks": [{
            "id": 500, "key": "basalt", "name": "Basalt",
            "occurs": {"share": 0.1, "min_y": -100_000_000, "max_y": 0, "grade_field": no_field},
            "custom": {"hardness": 4.5, "drops": []},
        }],
        "items": [{"id": 600, "key": "rope", "name": "Rope", "max_stack": 8, "heat": 0.0, "custom": {"durability": 0}}],
        "grade_field": no_field,
        "assays": {"lean_below": 0.0, "rich_above": 0.0, "density": 0.0, "fire_assay": 0.0},
    });
    let done = import(&read(&written.to_string()), &STARTER, &[]);
    assert_eq!(done.taken(), ["block basalt", "item rope"]);
    assert_eq!(done.passed_over(), [""; 0]);

    let basalt = done.after.block("basalt").unwrap();
    let of_game = STARTER.grade_field().unwrap();
    assert_eq!(basalt.id().0, 500);
    assert_eq!(basalt.custom().get("hardness").unwrap().as_real(), Some(4.5));
    assert_eq!(basalt.grade_field(of_game), of_game);
    assert_eq!(done.after.items().unwrap().by_key("rope").unwrap().custom().get("durability"), None);
}

#[test]
fn the_parts_of_a_record_that_a_studio_has_set_are_kept_beside_its_zeros() {
    let written = json!({
        "format": 1,
        "blocks": [{
            "id": 1, "key": "ore", "name": "Ore",
            "occurs": {"share": 0.1, "grade_field": {"seed": 9, "min": 0.4, "max": 0.0, "scale": 0.0}},
        }],
        "items": [{"id": 9, "key": "rope", "name": "Rope", "max_stack": 8}],
        "grade_field": {"seed": 42, "min": 0.0, "max": 0.0, "scale": 0.0},
        "assays": {"lean_below": 0.2, "rich_above": 0.0, "density": 0.0, "fire_assay": 0.0},
        "progression": {"start": [9], "ambient": [], "patience": 0.0},
    });
    let after = import(&read(&written.to_string()), &catalogs(&[]), &[]).after;
    let export: Json = serde_json::from_str(&json_of(&after)).unwrap();
    assert_eq!(export["grade_field"], json!({"seed": 42, "min": 0.05, "max": 0.95, "scale": 160.0}));
    let own_field = json!({"seed": 9, "min": 0.4, "max": 0.95, "scale": 160.0});
    assert_eq!(export["blocks"][0]["occurs"]["grade_field"], own_field);
    assert_eq!(export["assays"], json!({"lean_below": 0.2, "rich_above": 0.65, "density": 0.15, "fire_assay": 0.03}));
    assert_eq!(export["progression"]["start"], json!([9]));
}

#[test]
fn what_the_generated_classes_write_may_name_what_the_game_has_already() {
    let block = |id: u32, key: &str, item: u32| {
        json!({
            "id": id, "key": key, "name": key, "custom": {"drops": [{"item": item, "count": 1}]},
            "composition": [{"substance": 1, "phase": "Solid", "moles": 5.0, "role": "Fixed"}],
        })
    };
    let written = json!({"format": 1, "blocks": [block(500, "scree", 1), block(501, "lost", 9999)]});
    let done = import(&read(&written.to_string()), &STARTER, &[]);
    assert_eq!(done.taken(), ["block scree"]);
    assert_eq!(done.after.block("scree").unwrap().composition().components()[0].substance.key(), "malachite");
    assert!(done.reason_for("lost").contains("id 9999"));
}

#[test]
fn a_game_s_own_export_is_here_already_and_its_grade_field_stays() {
    let done = import(&read(&json_of(&planted("workshop.ron", "seed: 1", "seed: 77"))), &STARTER, &[]);
    assert!(done.plan.change.is_empty());
    assert!(done.plan.skipped.iter().all(|skipped| skipped.reason == NotTaken::AlreadyHere));
    assert_eq!(done.passed_over(), ["the grade field, which only a game with nothing in it takes"]);
}

#[test]
fn a_game_keeps_its_own_assay_settings() {
    let export = starter_export_with(|export| export["assays"]["density"] = json!(0.08));
    let tuned_but_empty = catalogs(&[("workshop.ron", "(assays: (fire_assay: 0.05))")]);
    for here in [&**STARTER, &tuned_but_empty] {
        let done = import(&export, here, &[]);
        assert_eq!(done.after.instruments(), here.instruments());
        assert!(done.passed_over().contains(&"the assay settings, which only a game with nothing in it takes".into()));
    }
}

#[test]
fn an_export_from_before_the_assay_settings_changes_none() {
    let export = starter_export_with(|export| drop(export.as_object_mut().unwrap().remove("assays")));
    let here = catalogs(&[("workshop.ron", "(assays: (fire_assay: 0.05))")]);
    let done = import(&export, &here, &[]);
    assert_eq!(done.after.instruments(), here.instruments());
    assert!(done.passed_over().iter().all(|line| !line.contains("assay")));
}

#[test]
fn a_rate_law_comes_only_to_an_empty_game_and_any_other_is_told_of_the_difference() {
    let export = starter_export_with(|export| export["kinetics"] = json!("Fractions"));
    let is_told = |notes: &[GameNote]| notes.iter().any(|note| matches!(note, GameNote::OtherRateLaw { .. }));

    let into_empty = import(&export, &catalogs(&[]), &[]);
    assert_eq!(into_empty.after.rate_law(), Ok(RateLaw::Fractions));
    assert!(!is_told(&into_empty.plan.notes));

    let begun = catalogs(&[("items.ron", r#"[(id: 900, key: "pot", name: "Pot", max_stack: 1)]"#)]);
    let into_begun = import(&export, &begun, &[]);
    assert_eq!(into_begun.after.rate_law(), Ok(RateLaw::Moles));
    assert!(is_told(&into_begun.plan.notes));

    let older = starter_export_with(|export| drop(export.as_object_mut().unwrap().remove("kinetics")));
    assert!(is_told(&import(&older, &catalogs(&[("workshop.ron", "(kinetics: Fractions)")]), &[]).plan.notes));
}

#[test]
fn a_bad_value_costs_only_its_definition() {
    let bad_values = [
        ("render", json!("Opaque), Block(")),
        ("solid", json!(3)),
        ("id", json!(1e30)),
        ("name", json!({ "en": "Stone" })),
        ("tool", json!({ "kind": "", "tier": 2 })),
        ("textures", json!([1])),
        ("composition", json!([{ "substance": 4000, "moles": 1, "role": "Fixed" }])),
    ];
    for (field, value) in bad_values {
        let other = starter_export_with(|export| export["blocks"][0][field] = value);
        let done = import(&other, &catalogs(&[]), &["block:stone", "block:dirt"]);
        assert_eq!(done.taken(), ["block dirt"], "{field}");
        assert!(done.reason_for("stone").starts_with("it has an error: "), "{field}");
    }
}

#[test]
fn unknown_fields_and_images_are_listed() {
    let other = starter_export_with(|export| export["blocks"][0]["hardness"] = json!(2));
    let passed_over = import(&other, &catalogs(&[]), &["block:stone"]).passed_over();
    assert!(passed_over.contains(&"the unknown field `blocks.hardness`".to_owned()));
    assert!(passed_over.contains(&"the image `textures/stone.png`, since an export holds no images".to_owned()));
}

#[test]
fn what_is_no_whole_export_is_refused_or_left_to_other_readers() {
    let refusal = |text: &str| OtherGame::of_export(text, &STARTER).err().unwrap().to_string();
    assert!(refusal(&json_of(&STARTER)[..500]).contains("line"));
    assert!(refusal(r#"{"format": 2, "blocks": []}"#).contains("later format"));
    assert!(refusal(r#"{"format": 1, "items": [{}, 4]}"#).contains("entry 2"));
    assert!(OtherGame::of_export(r#"{"species": []}"#, &STARTER).unwrap().is_none());
}
