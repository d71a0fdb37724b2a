//! Many values as one change.

use std::sync::Arc;

use crate::core::edit::EditError;
use crate::core::edit::gesture::Gesture;
use crate::core::edit::many::{NewValue, set_many};
use crate::core::edit::session::{Direction, Session};
use crate::core::edit::typed::{field_path, ron_value};
use crate::core::schema::kind::Kind;
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;
use crate::tests::fixture::{STARTER, starter_with, text_of};

const MORE: &str = "blocks/more.ron";

fn new_value(snapshot: &Snapshot, kind: Kind, key: &str, field: &str, ron: &str) -> NewValue {
    let (path, ty) = field_path(snapshot.schema(kind), field).unwrap();
    let value = ron_value(ty, &path, ron).unwrap();
    NewValue { at: snapshot.find(kind, key).unwrap().at, path, value }
}

/// The text of a file of blocks after these fields are set in its block `a`. One undo must bring it back.
#[track_caller]
fn with_fields(text: &str, fields: &[(&str, &str)]) -> String {
    let before = Arc::new(starter_with(MORE, text));
    let values = fields.iter().map(|(field, ron)| new_value(&before, Kind::Block, "a", field, ron));
    let mut session = Session::new(before.clone());
    let change = set_many(&before, &values.collect::<Vec<_>>()).unwrap();
    session.apply("", Gesture::begin(), &change).unwrap();
    let edited = text_of(session.snapshot(), MORE).to_owned();
    session.step(Direction::Undo).unwrap();
    assert!(session.snapshot().sources == before.sources);
    edited
}

fn block(fields: &str) -> String {
    format!(r#"[(id: 900, key: "a", name: "A"{fields})]"#)
}

#[test]
fn several_fields_make_a_record_that_is_not_written_yet() {
    let fields = [("tool.tier", "2"), ("tool.kind", "Axe"), ("solid", "false")];
    assert_eq!(with_fields(&block(""), &fields), block(", solid: false, tool: (tier: 2, kind: Axe)"));
}

#[test]
fn a_new_option_is_written_as_its_file_writes_them() {
    let fields = [("tool.kind", "Axe"), ("tool.tier", "2"), ("notes", "\"New\"")];
    let edited = with_fields(&block(r#", notes: Some("Old")"#), &fields);
    assert_eq!(edited, block(r#", tool: Some((kind: Axe, tier: 2)), notes: Some("New")"#));
}

#[test]
fn rows_keep_their_numbers_while_others_are_removed() {
    let row = |substance: &str, rest: &str| format!(r#"(substance: "{substance}", {rest}, role: Fixed)"#);
    let with_rows = |rows: &[String]| block(&format!(", composition: [{}]", rows.join(", ")));
    let old = with_rows(&["gold", "tin", "lead", "iron"].map(|substance| row(substance, "moles: 1.0")));
    let fields = [
        ("composition.0", "None"),
        ("composition.2", "None"),
        ("composition.1.moles", "2"),
        ("composition.1.phase", "Liquid"),
        ("composition.3.phase", "Liquid"),
        ("composition.3.moles", "1"),
    ];
    let new = with_rows(&[row("tin", "phase: Liquid, moles: 2"), row("iron", "phase: Liquid, moles: 1.0")]);
    assert_eq!(with_fields(&old, &fields), new);
}

#[test]
fn a_value_that_is_so_already_changes_no_byte() {
    let fields = [("key", "a"), ("id", "900"), ("solid", "true"), ("tool.tier", "1"), ("textures.top", "None")];
    let text = block(", tool: (kind: Axe, tier: 0x1)");
    assert_eq!(with_fields(&text, &fields), text);
}

#[test]
fn a_shared_field_reaches_every_phase_and_takes_one_value() {
    let solid = new_value(&STARTER, Kind::Substance, "copper", "molar_mass", "63.55");
    let liquid = STARTER.definitions(Kind::Substance).with_key("copper").nth(1).unwrap().at;
    let same = NewValue { at: liquid, ..solid.clone() };
    for values in [vec![solid.clone()], vec![solid.clone(), same.clone()]] {
        let after = set_many(&STARTER, &values).unwrap().preview(&STARTER).unwrap();
        assert_eq!(text_of(&after, "substances.ron").matches("molar_mass: 63.55,").count(), 3);
    }
    let other = NewValue { value: Value::Real(63.54), ..same };
    assert!(matches!(set_many(&STARTER, &[solid, other]), Err(EditError::TwoValues { .. })));
}

#[test]
fn keys_and_ids_are_refused() {
    for (field, ron) in [("key", "rock"), ("id", "900")] {
        let planned = set_many(&STARTER, &[new_value(&STARTER, Kind::Block, "stone", field, ron)]);
        assert!(matches!(planned, Err(EditError::IdentityAmongMany { .. })));
    }
}
