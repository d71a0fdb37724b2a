//! Recipes, and the settings of progression, follow the edits of what they name.

use super::{make, rename};
use crate::core::edit::intent::Intent;
use crate::core::edit::session::Session;
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;
use crate::tests::fixture::{STARTER, put, rules_broken, text_of};

#[test]
fn a_new_key_reaches_the_recipes_and_the_start() {
    let renames = [
        (Kind::Item, "stone_pickaxe"),
        (Kind::Item, "crucible"),
        (Kind::Substance, "copper"),
        (Kind::Substance, "oxygen"),
    ];
    for (kind, key) in renames {
        let mut session = Session::new(STARTER.clone());
        rename(&mut session, kind, key, "renamed");
        for file in ["recipes.ron", "workshop.ron"] {
            let expected = text_of(&STARTER, file).replace(&format!("\"{key}\""), "\"renamed\"");
            assert_eq!(text_of(session.snapshot(), file), expected);
        }
        assert_eq!(session.snapshot().issues(), []);
    }
}

#[test]
fn turning_progression_off_after_a_release_is_one_error_that_says_so() {
    let mut session = Session::new(STARTER.clone());
    make(&mut session, &Intent::Release);
    make(&mut session, &Intent::SetSetting { path: FieldPath::of("progression"), value: Value::Absent });
    assert_eq!(rules_broken(session.snapshot()), ["released-id-deleted", "stray-file"]);
    assert!(session.snapshot().issues()[0].message().ends_with("since the game has no progression"));
}

#[test]
fn a_released_recipe_keeps_its_id() {
    let mut session = Session::new(STARTER.clone());
    make(&mut session, &Intent::Release);
    assert!(text_of(session.snapshot(), "ids.lock").contains("\nrecipe 1 saw_planks\n"));
    let mut sources = session.snapshot().sources.clone();
    put(&mut sources, "recipes.ron", &text_of(&STARTER, "recipes.ron").replacen("id: 1,", "id: 90,", 1));
    assert_eq!(rules_broken(&Snapshot::new(sources, None)), ["released-id-renumbered"]);
}
