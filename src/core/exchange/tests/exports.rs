//! The exports for the game and for Cantera.

use serde_json::{Value, json};

use super::{after_data, exported, under_key_x};
use crate::core::exchange::data::candidate::FitObserver;
use crate::core::exchange::data::options::DataOptions;
use crate::core::exchange::data::source::DataSource;
use crate::core::exchange::export::ExportTarget;
use crate::core::index::sources::Sources;
use crate::core::snapshot::Snapshot;
use crate::core::text::document::{Document, Encoding};
use crate::tests::fixture::{STARTER, assert_near, kelvin};

fn exported_json(target: ExportTarget) -> Value {
    serde_json::from_slice(&exported(&STARTER, target)[0]).unwrap()
}

#[test]
fn the_game_s_json_fits_its_schema() {
    let mut compiler = boon::Compiler::new();
    let mut schemas = boon::Schemas::new();
    compiler.add_resource("urn:catalogs", exported_json(ExportTarget::Schema)).unwrap();
    let index = compiler.compile("urn:catalogs", &mut schemas).unwrap();
    schemas.validate(&exported_json(ExportTarget::Json), index).unwrap();
    assert!(schemas.validate(&json!({"format": 1}), index).is_err());
}

/// Each field that lacks a description, or that holds one of the Workshop's words and lists none.
fn unexplained_in(node: &Value) -> Vec<String> {
    let mut unexplained = Vec::new();
    for (name, field) in node["properties"].as_object().into_iter().flatten() {
        let is_word = ["phase", "role", "render", "kind", "kinetics", "on", "type"].contains(&name.as_str());
        if field["description"].as_str().is_none_or(str::is_empty) || (is_word && !field["enum"].is_array()) {
            unexplained.push(name.clone());
        }
    }
    for child in node.as_object().into_iter().flat_map(|object| object.values()) {
        unexplained.extend(unexplained_in(child));
    }
    unexplained
}

#[test]
fn the_schema_gives_every_field_s_meaning_and_every_enumeration() {
    let schema = exported_json(ExportTarget::Schema);
    assert_eq!(unexplained_in(&schema), [""; 0]);
    assert_eq!(schema["$defs"]["Component"]["properties"]["role"]["enum"], json!(["PrimaryOre", "Gangue", "Fixed"]));
}

#[test]
fn the_game_s_json_refers_by_id_and_has_no_null() {
    let catalogs = exported_json(ExportTarget::Json);
    assert_eq!(catalogs["blocks"][9]["composition"][0]["substance"], 1);
    assert_eq!(catalogs["items"][5]["places"], 25);
    assert!(!catalogs.to_string().contains(":null"));
}

#[test]
fn the_cantera_export_reads_back_with_the_same_states() {
    let files = exported(&STARTER, ExportTarget::Cantera);
    let options = DataOptions { species: vec!["quartz(S)".into()], ..under_key_x() };
    let after = after_data(str::from_utf8(&files[0]).unwrap(), &options).unwrap();
    let gibbs_energy = |key: &str| after.phases(key).unwrap()[0].state_at(kelvin(1000.0)).unwrap().g;
    assert_near(gibbs_energy("x"), gibbs_energy("quartz"), 0.005);
}

fn cantera_file(snapshot: &Snapshot) -> String {
    String::from_utf8(exported(snapshot, ExportTarget::Cantera).remove(0)).unwrap()
}

fn into_an_empty_game(text: &str) -> Snapshot {
    let empty = Snapshot::new(Sources::default(), None);
    let source = DataSource::read(text).unwrap();
    let plan = source.plan(&empty, &DataOptions::default(), "test", FitObserver::NONE).unwrap();
    plan.change.preview(&empty).unwrap()
}

#[test]
fn the_cantera_export_imports_back_as_it_left() {
    let after = into_an_empty_game(&cantera_file(&STARTER));
    assert_eq!(after.substances().unwrap().records(), STARTER.substances().unwrap().records());
}

#[test]
fn an_isomer_a_deprecation_an_inert_mark_and_odd_text_come_back_from_cantera_too() {
    let record = |id: u32, more: &str| {
        let range = "(t_min: 300, t_max: 400, a: 9, b: 0, c: 0, d: 0, e: 0, f: 0, g: 1e-3, h: 0)";
        let texts = r#"name: "No: «\"»", source: "one\n# two\u{2028}""#;
        let fields = r#"formula: "T2", phase: Gas, molar_mass: 6.03"#;
        format!("Substance(id: {id}, key: \"gas_{id}\", {texts}, {fields}, shomate: [{range}], {more}),")
    };
    let records =
        [record(7, "vat_inert: true"), record(9, r#"allow: ["duplicate-substance"]"#), record(3, "deprecated: true")];
    let mut sources = Sources::default();
    sources
        .set(&"substances.ron".into(), Some(Document::new(format!("[{}]", records.concat()), Encoding::Utf8).into()));
    let before = Snapshot::new(sources, None);

    let after = into_an_empty_game(&cantera_file(&before));
    assert_eq!(after.substances().unwrap().records(), before.substances().unwrap().records());
    assert_eq!(after.issues(), []);

    let source = DataSource::read(&cantera_file(&before).replace("gas_9", "mirrored")).unwrap();
    let beside_its_twin = source.plan(&before, &DataOptions::default(), "test", FitObserver::NONE).unwrap();
    let keys: Vec<_> = beside_its_twin.records.iter().map(|record| &record.substance.key).collect();
    assert_eq!(keys, ["mirrored"]);
}

#[test]
fn a_cantera_export_from_before_the_mark_for_vats_keeps_its_keys() {
    let older = cantera_file(&STARTER).replace(",\"vat-inert\":false", "");
    assert_ne!(older, cantera_file(&STARTER));
    assert_eq!(into_an_empty_game(&older).substances().unwrap().records(), STARTER.substances().unwrap().records());
}

#[test]
fn every_exported_species_is_in_a_phase_and_only_gases_lack_a_volume() {
    let file: Value = serde_saphyr::from_str(&cantera_file(&STARTER)).unwrap();
    let phases = file["phases"].as_array().unwrap();
    for species in file["species"].as_array().unwrap() {
        let phase =
            phases.iter().find(|phase| phase["species"].as_array().unwrap().contains(&species["name"])).unwrap();
        assert_eq!(species["equation-of-state"].is_null(), phase["thermo"] == "ideal-gas", "{}", species["name"]);
    }
    assert_eq!(phases.last().unwrap()["species"][0], "water(L)");
}
