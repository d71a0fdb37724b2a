//! Sheets of recipes, and of where blocks occur.

use super::{after, assert_edit};
use crate::core::exchange::tests::plan_sheet;
use crate::tests::fixture::STARTER;

#[test]
fn a_share_makes_an_ore_rarer_and_leaves_its_depths() {
    let sheet = "key,occurs.share\ncassiterite_ore,0.0005\n";
    assert_edit(sheet, "blocks.ron", "share: 0.002, min_y: -48, max_y: 60", "share: 0.0005, min_y: -48, max_y: 60");
}

#[test]
fn a_block_is_found_in_the_world_while_it_has_a_share() {
    let changed = after(&STARTER, "key,occurs.share\nglass,1\nrock_salt,\n");
    let share_of = |key: &str| changed.block(key).unwrap().occurrence().map(|occurrence| occurrence.share());
    assert_eq!(share_of("glass"), Some(1.0));
    assert_eq!(share_of("rock_salt"), None);
}

#[test]
fn a_recipe_s_yield_and_its_ingredients_come_from_their_sheets() {
    assert_edit(
        "key,makes.count\nsaw_planks,6\n",
        "recipes.ron",
        r#""oak_planks", count: 4"#,
        r#""oak_planks", count: 6"#,
    );
    assert_edit(
        "recipe,item,count\nburn_to_ash,oak_log,6\n",
        "recipes.ron",
        r#""oak_log", count: 8"#,
        r#""oak_log", count: 6"#,
    );
}

#[test]
fn a_sheet_that_gives_matter_for_nothing_is_warned_of() {
    let plan = plan_sheet(&STARTER, b"recipe,substance,kg\ncast_copper_block,copper,10\n").unwrap();
    assert_eq!(Vec::from_iter(plan.warnings.iter().map(|warning| warning.rule())), ["free-matter"]);
}
