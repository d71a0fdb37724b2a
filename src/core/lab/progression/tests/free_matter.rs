//! Rounds that give something for nothing.

use super::Game;
use crate::core::cancellation::NEVER_CANCELLED;
use crate::core::chemistry::substance::Phase;
use crate::core::lab::progression::free_matter::{search, search_within};
use crate::core::snapshot::Snapshot;
use crate::tests::fixture::{STARTER, record, starter_with};

fn found_in(snapshot: &Snapshot) -> Vec<String> {
    search(snapshot.reach().unwrap(), NEVER_CANCELLED).iter().map(|issue| issue.message().to_owned()).collect()
}

/// Four planks come from a log, and this many make one again.
fn planks_and_logs(planks_in_a_log: u32, allowed: &str) -> Snapshot {
    let recipes = format!(
        r#"(id: 1, key: "saw", name: "Saw", items: [(item: "log")], makes: (item: "plank", count: 4)),
        (id: 2, key: "glue", name: "Glue", items: [(item: "plank", count: {planks_in_a_log})], makes: (item: "log"), allow: [{allowed}])"#
    );
    let items = r#"(id: 1, key: "log", name: "Log", max_stack: 9), (id: 2, key: "plank", name: "Plank", max_stack: 9)"#;
    Game { progression: r#"start: ["log"]"#, items, recipes: &recipes, ..Game::default() }.snapshot()
}

#[test]
fn the_starter_gives_nothing_for_nothing() {
    assert_eq!(found_in(&STARTER), [""; 0]);
}

#[test]
fn a_round_is_reported_only_if_it_gains() {
    assert_eq!(found_in(&planks_and_logs(5, "")), [""; 0]);
    assert_eq!(found_in(&planks_and_logs(4, "")), [""; 0]);
    let [message] = &found_in(&planks_and_logs(3, ""))[..] else { panic!("one round makes one warning") };
    assert!(message.contains("the recipe `glue`") && message.contains("the recipe `saw`"), "{message}");
}

#[test]
fn a_recipe_that_allows_the_warning_is_in_no_round() {
    assert_eq!(found_in(&planks_and_logs(3, r#""free-matter""#)), [""; 0]);
}

#[test]
fn a_block_that_holds_more_than_its_recipe_takes_gives_the_difference() {
    let recipe = r#"[(id: 90, key: "thin", name: "Thin", matter: [(substance: "copper", kg: 30)], makes: (item: "copper_block"))]"#;
    let held = STARTER.block("copper_block").unwrap().composition().components()[0].moles.get()
        * record("copper", Phase::Solid).molar_mass()
        / 1000.0;
    let gain = held - 30.0;
    assert_eq!(
        found_in(&starter_with("recipes/thin.ron", recipe)),
        [format!(
            "a player gets {gain:.2} kg of the substance `copper` for nothing, by following the recipe `thin` and \
             placing and mining the block `copper_block`"
        )]
    );
}

#[test]
fn a_round_that_uses_something_up_is_no_gain() {
    let recipe = r#"[(id: 90, key: "thin", name: "Thin", items: [(item: "clay")],
        matter: [(substance: "copper", kg: 30)], makes: (item: "copper_block"))]"#;
    assert_eq!(found_in(&starter_with("recipes/thin.ron", recipe)), [""; 0]);
}

#[test]
fn a_search_that_meets_its_bound_says_so() {
    let snapshot = planks_and_logs(3, "");
    let [issue] = &search_within(snapshot.reach().unwrap(), 3, NEVER_CANCELLED)[..] else { panic!("one warning") };
    assert_eq!(issue.rule(), "free-matter-unchecked");
    assert!(issue.message().contains("its bound on work, with 2 recipes and blocks"), "{issue:?}");
}
