//! A new key reaches every use of the old one, or else nothing changes.

use super::{place_of, rename};
use crate::core::edit::error::EditError;
use crate::core::edit::intent::Intent;
use crate::core::edit::session::Session;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::tests::fixture::{STARTER, planted, put, text_of};

#[test]
fn a_rename_leaves_other_kinds_alone() {
    let mut session = Session::new(STARTER.clone());
    rename(&mut session, Kind::Block, "stone", "rock");
    let expected = text_of(&STARTER, "items.ron").replace("places: \"stone\"", "places: \"rock\"");
    assert_eq!(text_of(session.snapshot(), "items.ron"), expected);
}

#[test]
fn a_rename_is_refused_where_a_syntax_error_may_hide_a_use() {
    let session = Session::new(planted("items.ron", "name: \"Stone\"", "name: \"Stone").into());
    let at = place_of(&session, Kind::Block, "stone");
    let outcome = Intent::Rename { at, new_key: "rock".into() }.plan(session.snapshot());
    assert_eq!(outcome, Err(EditError::BrokenDefinition { key: "stone".into() }));
}

#[test]
fn a_refusal_names_the_definition_with_the_misspelt_field() {
    let snapshot = planted("blocks.ron", "drops: [(item: \"dirt\")]", "drop: [(item: \"dirt\")]");
    let outcome =
        Intent::Rename { at: snapshot.find(Kind::Item, "dirt").unwrap().at, new_key: "mud".into() }.plan(&snapshot);
    assert_eq!(outcome, Err(EditError::MisspeltField { key: "grass".into(), file: "blocks.ron".into() }));
}

#[test]
fn renaming_a_pasted_copy_leaves_the_original_and_its_released_id_alone() {
    let released = Intent::Release.plan(&STARTER).unwrap().outcome(&STARTER).unwrap();
    for (kind, key) in [(Kind::Item, "dirt"), (Kind::Substance, "copper")] {
        let copy_file = format!("{}/copy.ron", kind.plural());
        let mut sources = released.sources.clone();
        put(&mut sources, &copy_file, &format!("[{}]", released.find(kind, key).unwrap().text()));
        let pasted = Snapshot::new(sources, Some(&released));
        let at = pasted.definitions(kind).in_file(&copy_file).next().unwrap().at;
        let change = Intent::Rename { at, new_key: "other".into() }.plan(&pasted).unwrap();
        assert_eq!(Vec::from_iter(change.files.keys().map(|file| &**file)), [&copy_file]);
    }
}
