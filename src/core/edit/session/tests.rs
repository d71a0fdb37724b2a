//! Unsaved edits, undo and discarding, while the folder changes outside.

use std::sync::Arc;

use super::{Direction, Session};
use crate::core::edit::discard::Edited;
use crate::core::edit::error::EditError;
use crate::core::edit::intent::Intent;
use crate::core::edit::merge::Side;
use crate::core::edit::tests::{
    delete, duplicate, elsewhere, make, place_of, quartz_moles, rename, set_in_block, with_blocks_swapped,
};
use crate::core::index::sources::Sources;
use crate::core::schema::common::{ID, NAME};
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;
use crate::tests::fixture::{STARTER, planted, put, rules_broken, text_of};

fn tier() -> FieldPath {
    FieldPath::of("tool").join("tier")
}

fn set_tier(session: &mut Session, block: &str, number: i64) {
    set_in_block(session, block, tier(), Value::Whole(number));
}

fn number_in(session: &Session, block: &str, path: &FieldPath) -> u32 {
    let value = session.snapshot().find(Kind::Block, block).unwrap().value();
    value.at(path).as_whole().unwrap()
}

fn tier_of(session: &Session, block: &str) -> u32 {
    number_in(session, block, &tier())
}

fn id_of(session: &Session, block: &str) -> u32 {
    number_in(session, block, &FieldPath::of(ID))
}

fn discard(session: &mut Session, kind: Kind, key: &str) -> Result<(), EditError> {
    let at = place_of(session, kind, key);
    let edited = session.edited().into_iter().find(|edited| edited.working() == Some(at));
    session.discard(edited.unwrap())
}

#[test]
fn undo_survives_an_outside_change_on_the_same_line() {
    let mut session = Session::new(STARTER.clone());
    let at = place_of(&session, Kind::Item, "flask");
    make(&mut session, &Intent::Set { at, path: FieldPath::of(NAME), value: Value::text("Beaker") });
    let disk = Arc::new(planted("items.ron", "\"Flask\", max_stack: 8", "\"Flask\", max_stack: 12"));
    session.merge_disk_state(&disk);
    assert!(text_of(session.snapshot(), "items.ron").contains("\"Beaker\", max_stack: 12"));
    assert!(session.is_merged());
    session.step(Direction::Undo).unwrap();
    assert!(session.snapshot().sources == disk.sources);
    assert!(!session.has_unsaved());
}

#[test]
fn an_edit_and_its_undo_follow_a_definition_that_moved() {
    let mut session = Session::new(STARTER.clone());
    set_tier(&mut session, "malachite_ore", 7);
    let disk = with_blocks_swapped(&STARTER, "malachite_ore", "azurite_ore");
    session.merge_disk_state(&disk);
    assert_eq!(tier_of(&session, "malachite_ore"), 7);
    assert_eq!(tier_of(&session, "azurite_ore"), 1);
    session.step(Direction::Undo).unwrap();
    assert!(session.snapshot().sources == disk.sources);
    session.merge_disk_state(&STARTER);
    session.step(Direction::Redo).unwrap();
    assert_eq!(tier_of(&session, "malachite_ore"), 7);
    assert_eq!(tier_of(&session, "azurite_ore"), 1);
}

#[test]
fn an_edit_follows_a_definition_into_another_file() {
    let mut session = Session::new(STARTER.clone());
    set_tier(&mut session, "dirt", 7);
    let dirt = STARTER.find(Kind::Block, "dirt").unwrap().text();
    let mut sources = planted("blocks.ron", &format!("    {dirt},\n"), "").sources;
    put(&mut sources, "blocks/soil.ron", &format!("[{dirt}]"));
    session.merge_disk_state(&Arc::new(Snapshot::new(sources, None)));
    let [unsaved] = &session.unsaved()[..] else { panic!("{:?}", session.conflicts()) };
    assert_eq!(text_of(session.snapshot(), &unsaved.path), format!("[{}]", dirt.replace("tier: 0", "tier: 7")));
}

#[test]
fn undo_leaves_what_has_changed_on_disk_since_and_goes_on() {
    let mut session = Session::new(STARTER.clone());
    set_tier(&mut session, "dirt", 5);
    set_tier(&mut session, "stone", 6);
    session.mark_saved();
    session.merge_disk_state(&elsewhere(|other| {
        set_tier(other, "dirt", 5);
        set_tier(other, "stone", 9);
    }));
    assert_eq!(session.step(Direction::Undo).unwrap().left_alone[0].site.to_string(), "Stone › tool › tier");
    assert_eq!(session.step(Direction::Undo).unwrap().left_alone, []);
    assert_eq!(tier_of(&session, "dirt"), 0);
    assert_eq!(tier_of(&session, "stone"), 9);
}

#[test]
fn a_rename_reaches_what_the_other_side_wrote() {
    let renames = |session: &mut Session| rename(session, Kind::Substance, "quartz", "silica");
    let uses_it = |session: &mut Session| {
        set_in_block(session, "malachite_ore", quartz_moles(), Value::Real(7.0));
        duplicate(session, Kind::Block, "sand");
        make(session, &Intent::Release);
    };
    let both = elsewhere(|other| {
        uses_it(other);
        renames(other);
    });
    let assert_both_land = |here: fn(&mut Session), there: fn(&mut Session)| {
        let mut session = Session::new(STARTER.clone());
        here(&mut session);
        session.merge_disk_state(&elsewhere(there));
        assert!(session.is_merged());
        assert!(session.snapshot().sources == both.sources, "{:?}", session.snapshot().issues());
    };
    assert_both_land(renames, uses_it);
    assert_both_land(uses_it, renames);
}

#[test]
fn two_renames_of_one_key_are_one_conflict_and_the_uses_follow_the_choice() {
    let released = elsewhere(|other| make(other, &Intent::Release));
    let renamed = |key: &str| {
        let mut session = Session::new(released.clone());
        rename(&mut session, Kind::Block, "stone", key);
        session
    };
    for (side, key) in [(Side::Incoming, "rock"), (Side::Resident, "pebble")] {
        let mut session = renamed("rock");
        session.merge_disk_state(renamed("pebble").snapshot());
        let [conflict] = session.conflicts() else { panic!("{:?}", session.conflicts()) };
        session.resolve(&[(conflict.clone(), side)].into()).unwrap();
        assert!(session.snapshot().sources == renamed(key).snapshot().sources, "{:?}", session.snapshot().issues());
    }
}

#[test]
fn a_key_changed_by_hand_is_not_finished_in_silence() {
    let mut session = Session::new(STARTER.clone());
    set_tier(&mut session, "dirt", 5);
    session.merge_disk_state(&Arc::new(planted("blocks.ron", "key: \"glass\"", "key: \"pane\"")));
    assert_eq!(rules_broken(session.snapshot()), ["unknown-reference"]);
}

#[test]
fn an_unsaved_definition_gives_way_with_its_id_and_can_still_be_undone() {
    let mut session = Session::new(STARTER.clone());
    duplicate(&mut session, Kind::Block, "dirt");
    let disk = elsewhere(|other| duplicate(other, Kind::Block, "clay"));
    session.merge_disk_state(&disk);
    assert_eq!(id_of(&session, "clay_copy"), 34);
    assert_eq!(id_of(&session, "dirt_copy"), 35);
    assert_eq!(session.take_renumbered().len(), 1);
    assert_eq!(session.step(Direction::Undo).unwrap().left_alone, []);
    assert!(session.snapshot().sources == disk.sources);
}

#[test]
fn a_conflict_ends_when_either_side_gives_way_and_no_stale_choice_settles_it() {
    let with_tier = |number| elsewhere(|other| set_tier(other, "dirt", number));
    let mut session = Session::new(STARTER.clone());
    set_tier(&mut session, "dirt", 5);
    session.merge_disk_state(&with_tier(6));
    let seen = session.conflicts()[0].clone();
    session.merge_disk_state(&with_tier(7));
    session.resolve(&[(seen, Side::Incoming)].into()).unwrap();
    assert!(!session.is_merged());
    session.merge_disk_state(&STARTER);
    assert!(session.is_merged());
    assert!(session.has_unsaved());
    session.merge_disk_state(&with_tier(7));
    session.step(Direction::Undo).unwrap();
    assert!(session.is_merged());
    assert!(!session.has_unsaved());
    assert_eq!(tier_of(&session, "dirt"), 7);
}

#[test]
fn discarding_one_definition_keeps_the_others_and_takes_its_rename_back() {
    let mut session = Session::new(STARTER.clone());
    set_in_block(&mut session, "malachite_ore", quartz_moles(), Value::Real(7.0));
    let kept = session.snapshot().clone();
    rename(&mut session, Kind::Substance, "copper", "cuprum");
    let at = place_of(&session, Kind::Substance, "cuprum");
    make(&mut session, &Intent::Set { at, path: FieldPath::of("molar_mass"), value: Value::Real(63.5) });
    delete(&mut session, Kind::Item, "flask");
    duplicate(&mut session, Kind::Item, "stone");
    assert_eq!(discard(&mut session, Kind::Block, "copper_block"), Err(EditError::FollowsRename));
    discard(&mut session, Kind::Substance, "cuprum").unwrap();
    discard(&mut session, Kind::Item, "stone_copy").unwrap();
    let removed = session.edited().into_iter().find(|edit| matches!(edit, Edited::Removed { .. }));
    session.discard(removed.unwrap()).unwrap();
    assert!(session.snapshot().sources == kept.sources, "{:?}", session.edited());
    session.discard_all().unwrap();
    assert!(!session.has_unsaved());
    session.step(Direction::Undo).unwrap();
    assert!(session.snapshot().sources == kept.sources);
}

#[test]
fn discarding_a_definition_that_was_wholly_rewritten_brings_the_saved_one_back() {
    let mut session = Session::new(STARTER.clone());
    let at = place_of(&session, Kind::Block, "grass");
    let text = r#"Block(id: 3, key: "turf", name: "Turf")"#.to_owned();
    make(&mut session, &Intent::Rewrite { at, text });
    discard(&mut session, Kind::Block, "turf").unwrap();
    assert!(!session.has_unsaved());
}

#[test]
fn a_new_definition_inherits_neither_the_id_nor_the_edits_of_a_deleted_one() {
    let deletes_grass = |session: &mut Session| delete(session, Kind::Block, "grass");
    let copies_clay = |session: &mut Session| duplicate(session, Kind::Block, "clay");
    let mut session = Session::new(STARTER.clone());
    deletes_grass(&mut session);
    copies_clay(&mut session);
    assert_eq!(id_of(&session, "clay_copy"), 34);

    let deleted = Snapshot::new(elsewhere(deletes_grass).sources.clone(), None);
    let mut other = Session::new(deleted.into());
    copies_clay(&mut other);
    assert_eq!(id_of(&other, "clay_copy"), 3);
    let mut session = Session::new(STARTER.clone());
    set_tier(&mut session, "grass", 6);
    session.merge_disk_state(other.snapshot());
    assert_eq!(
        session.conflicts()[0].to_string(),
        "block `grass`: Grass was changed on one side and removed on the other"
    );
}

#[test]
fn an_edit_follows_a_definition_that_is_pasted_before_it_is_cut() {
    let dirt = STARTER.find(Kind::Block, "dirt").unwrap().text();
    let pasted = |mut sources: Sources| {
        put(&mut sources, "blocks/soil.ron", &format!("[{dirt}]"));
        Arc::new(Snapshot::new(sources, None))
    };
    let mut session = Session::new(STARTER.clone());
    set_tier(&mut session, "dirt", 1);
    session.merge_disk_state(&pasted(STARTER.sources.clone()));
    session.merge_disk_state(&pasted(planted("blocks.ron", &format!("    {dirt},\n"), "").sources));
    assert!(session.snapshot().is_clean(&Kind::ALL));
    assert_eq!(text_of(session.snapshot(), "blocks/soil.ron"), format!("[{}]", dirt.replace("tier: 0", "tier: 1")));
}

#[test]
fn unsaved_edits_wait_while_git_has_left_markers_in_their_file() {
    let mut session = Session::new(STARTER.clone());
    set_tier(&mut session, "dirt", 7);
    let markers = "<<<<<<< ours\n        id: 11,\n=======\n        id: 33,\n>>>>>>> theirs\n";
    session.merge_disk_state(&Arc::new(planted("blocks.ron", "        id: 11,\n", markers)));
    assert!(!session.is_merged());
    assert!(session.conflicts().is_empty());
    assert_eq!(session.out_of_reach_because().unwrap().rule(), "merge-conflict");
    session.merge_disk_state(&Arc::new(planted("blocks.ron", "id: 11,", "id: 33,")));
    assert_eq!(tier_of(&session, "dirt"), 7);
    assert_eq!(id_of(&session, "galena_ore"), 33);
}
