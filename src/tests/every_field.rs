//! No field is forgotten on the way to the game: whichever is changed, the JSON export changes too.
//!
//! The changes are made from the schema, so a new field is tried with no edit here.

use std::path::Path;

use super::fixture::put;
use crate::core::edit::change::Change;
use crate::core::edit::entry_editor::edit;
use crate::core::exchange::export::ExportTarget;
use crate::core::index::definition::Definition;
use crate::core::index::sources::{SETTINGS_FILE, Sources};
use crate::core::kinds::scenario::typed::Scenario;
use crate::core::kinds::tuning::Tuning;
use crate::core::schema::common::{DEPRECATED, KEY, NAME};
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::schema::types::{Leaf, Schema, TextKind, Type};
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;

/// Catalogs in which one field at a time can take another value without an error. The figures are made up.
fn catalogs() -> Snapshot {
    let substance = |id: u32, key: &str, phase: &str| {
        format!(
            r#"(id: {id}, key: "{key}", name: "Carbon", formula: "C", phase: {phase}, molar_mass: 12.011, source: "Made up",
                shomate: [(t_min: 300, t_max: 400, a: 9, b: 0, c: 0, d: 0, e: 0, f: 0, g: 0, h: 0)]),"#
        )
    };
    let substances = [
        substance(10, "coal", "Solid"),
        substance(10, "coal", "Liquid"),
        substance(20, "soot", "Solid"),
        substance(30, "unused", "Solid"),
    ];
    let blocks = r#"[
        (id: 10, key: "seam", name: "Seam", tool: (kind: Axe), occurs: (share: 0.5, grade_field: (scale: 9)),
            composition: [(substance: "coal", moles: 1, role: Fixed)]),
        (id: 20, key: "air", name: "Air"),
    ]"#;
    let items = r#"[(id: 10, key: "axe", name: "Axe", max_stack: 1, tool: (kind: Axe)),
        (id: 20, key: "pot", name: "Pot", max_stack: 1),
        (id: 30, key: "unused", name: "Unused", max_stack: 1, heat: 500)]"#;
    let recipes = r#"[(id: 10, key: "forge", name: "Forge", items: [(item: "pot")], matter: [(substance: "coal", kg: 1)],
        heat: 500, makes: (item: "axe"))]"#;
    let reactions = r#"[(id: 10, key: "char", name: "Charring", arrhenius: (a: 1, ea_kj_per_mol: 1),
        terms: [(substance: "coal", coefficient: -1), (substance: "soot", coefficient: 1)])]"#;
    let scenarios = r#"[(key: "warm", name: "Warm", at: 400, seconds: 1, from: 300, ramp: 1,
        blocks: [(block: "seam", grade: 0.5)], add: [(substance: "coal", moles: 1)],
        then: [(at: 400, seconds: 1, from: 300, ramp: 1,
            blocks: [(block: "seam", grade: 0.5)], add: [(substance: "coal", moles: 1)])],
        expect: [(substance: "soot", at_least_kg: 0)]),
        (key: "untimed", name: "Untimed", at: 400, add: [(substance: "coal", moles: 1)], then: [(at: 400)],
        expect: [(substance: "soot", at_least_kg: 0)])]"#;
    let mut sources = Sources::default();
    put(&mut sources, "scenarios.ron", scenarios);
    put(&mut sources, "substances.ron", &format!("[{}]", substances.concat()));
    put(&mut sources, "blocks.ron", blocks);
    put(&mut sources, "items.ron", items);
    put(&mut sources, "reactions.ron", reactions);
    put(&mut sources, "recipes.ron", recipes);
    put(&mut sources, SETTINGS_FILE, "(progression: ())");
    Snapshot::new(sources, None)
}

/// The export, or `None` while the catalogs have errors.
fn exported(snapshot: &Snapshot) -> Option<impl PartialEq + use<>> {
    ExportTarget::Json.files(snapshot, Path::new("")).ok()
}

/// Every field that holds a plain value, with a table's taken from its first row.
fn plain_leaves<'a>(schema: &'a Schema, record: &FieldPath) -> Vec<Leaf<'a>> {
    let mut leaves = Vec::new();
    for leaf in schema.leaves_below(record) {
        match leaf.field.ty.row_schema() {
            Some(row) => leaves.extend(plain_leaves(row, &leaf.path.at_row(0))),
            None => leaves.push(leaf),
        }
    }
    leaves
}

fn other_values(ty: &Type, current: &Value, snapshot: &Snapshot) -> Vec<Value> {
    match ty {
        Type::Whole(range) => vec![Value::Whole(current.as_whole().unwrap_or(range.min) + 1)],
        // So small a step keeps a reaction balanced.
        Type::Real(_) => vec![Value::Real(current.as_real().unwrap_or(0.5) + 1e-12)],
        Type::Bool => vec![Value::Bool(!current.is_true())],
        Type::Variant(names) => names.iter().cloned().map(Value::Variant).collect(),
        Type::Text(TextKind::Reference(kind)) => {
            snapshot.definitions(*kind).iter().map(|definition| Value::text(definition.key())).collect()
        }
        Type::Text(_) => vec![Value::text(&format!("{}1", current.to_plain()))],
        Type::List(row_type) => {
            let rows = other_values(row_type, &Value::Absent, snapshot);
            rows.into_iter().map(|row| Value::List(vec![row])).collect()
        }
        Type::Record(_) | Type::Unchecked => Vec::new(),
    }
}

fn with_value(snapshot: &Snapshot, definition: Definition<'_>, path: &FieldPath, value: &Value) -> Option<Snapshot> {
    let mut change = Change::default();
    edit(definition, &mut change, |editor| editor.set(path, value)).ok()?;
    change.preview(snapshot).ok()
}

/// Whether some other value of the field changes what `observe` sees, where it sees anything.
fn makes_a_difference<T: PartialEq>(
    snapshot: &Snapshot,
    kind: Kind,
    leaf: &Leaf<'_>,
    observe: impl Fn(&Snapshot) -> Option<T>,
) -> bool {
    let before = observe(snapshot);
    for definition in snapshot.definitions(kind).iter() {
        for value in other_values(&leaf.field.ty, definition.value().at(&leaf.path), snapshot) {
            let Some(changed) = with_value(snapshot, definition, &leaf.path, &value) else { continue };
            let after = observe(&changed);
            if after.is_some() && after != before {
                return true;
            }
        }
    }
    false
}

/// A field inside a record or a table is for upkeep if that is.
fn is_upkeep(schema: &Schema, path: &FieldPath) -> bool {
    !path.is_root() && (schema.field_at(path).unwrap().is_upkeep || is_upkeep(schema, &path.parent()))
}

#[test]
fn every_field_reaches_the_export_but_those_for_designers() {
    let snapshot = catalogs();
    snapshot.bake().unwrap();
    for kind in Kind::WITH_IDS {
        let schema = snapshot.schema(kind);
        for leaf in plain_leaves(schema, &FieldPath::root()) {
            let is_for_the_game = !is_upkeep(schema, &leaf.path) || leaf.path.is(DEPRECATED);
            let reaches_the_export = makes_a_difference(&snapshot, kind, &leaf, exported);
            assert_eq!(reaches_the_export, is_for_the_game, "the {kind}'s `{}`", leaf.path);
        }
    }
}

#[test]
fn every_field_of_a_scenario_reaches_the_lab() {
    let snapshot = catalogs();
    let schema = snapshot.schema(Kind::Scenario);
    let as_run = |snapshot: &Snapshot| -> Option<Vec<Scenario>> {
        snapshot.definitions(Kind::Scenario).iter().map(|scenario| Scenario::read(&scenario.value()).ok()).collect()
    };
    for leaf in plain_leaves(schema, &FieldPath::root()) {
        let is_for_people = is_upkeep(schema, &leaf.path) || leaf.path.is(KEY) || leaf.path.is(NAME);
        let reaches_the_lab = makes_a_difference(&snapshot, Kind::Scenario, &leaf, as_run);
        assert_eq!(reaches_the_lab, !is_for_people, "the scenario's `{}`", leaf.path);
    }
}

#[test]
fn every_setting_that_tunes_the_game_reaches_the_export() {
    let snapshot = catalogs();
    for tuning in Tuning::ALL {
        let defaults = tuning.value_in(&snapshot.settings.value);
        for field in &defaults.schema().unwrap().fields {
            let value = match defaults.get(&field.name) {
                // An uncertainty moves only in whole percent.
                Value::Real(default) => Value::Real(default + 0.01),
                default => other_values(&field.ty, default, &snapshot).pop().unwrap(),
            };
            let mut sources = snapshot.sources.clone();
            let mut setting = format!("{}: {}", field.name, value.to_ron());
            if *field.name != *tuning.field() {
                setting = format!("{}: ({setting})", tuning.field());
            }
            if tuning != Tuning::Progression {
                setting += ", progression: ()";
            }
            put(&mut sources, SETTINGS_FILE, &format!("({setting})"));
            let after = exported(&Snapshot::new(sources, None));
            assert!(after.is_some() && after != exported(&snapshot), "`{}` of the {}", field.name, tuning.noun());
        }
    }
}
