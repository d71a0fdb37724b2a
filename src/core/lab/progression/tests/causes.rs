//! One fault makes one warning, which names it.

use super::{Game, messages};
use crate::core::progression::reasons::{Reasons, by_name};
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::core::snapshot::reach::NoReach;
use crate::tests::fixture::{STARTER, planted, rules_broken, starter_with, text_of};

const TIN_ORE_TOOL: &str = "tool: (kind: Shovel, tier: 1)";

#[test]
fn the_starter_goes_from_stone_through_copper_and_bronze_to_iron() {
    let reach = STARTER.reach().unwrap();
    let openers: Vec<Vec<_>> = reach
        .ages
        .iter()
        .map(|age| age.opened_by.iter().map(|&item| reach.graph.definition(item).unwrap().entry.key()).collect())
        .collect();
    let expected: [&[&str]; 6] = [
        &[],
        &["furnace"],
        &["copper_shovel", "copper_hoe"],
        &["bronze_pickaxe"],
        &["bloomery"],
        &["iron_pickaxe", "iron_hammer"],
    ];
    assert_eq!(openers, expected);
    assert!(
        reach.graph.definitions().all(|(node, _)| reach.has_reached(node) || reach.graph.is_unused_substance(node))
    );
}

#[test]
fn a_tier_that_no_tool_has_is_one_warning_at_that_tier() {
    let snapshot = planted("blocks.ron", TIN_ORE_TOOL, "tool: (kind: Shovel, tier: 43)");
    assert_eq!(
        messages(&snapshot),
        ["no player can reach `cassiterite_ore`: it needs a shovel of tier 43, and the best has tier 1"]
    );
    let issue = &snapshot.issues()[0];
    assert!(text_of(&snapshot, "blocks.ron").lines().nth(issue.line() as usize - 1).unwrap().contains("tier: 43"));
    assert!(issue.help().unwrap().contains("more, among them the substance `cassiterite`"), "{issue:?}");
}

#[test]
fn a_pickaxe_that_needs_its_own_metal_is_one_circle() {
    let snapshot = planted("blocks.ron", TIN_ORE_TOOL, "tool: (kind: Pickaxe, tier: 2)");
    let [message] = messages(&snapshot)[..] else { panic!("{:?}", messages(&snapshot)) };
    let start = "no player can reach `cassiterite_ore`: it is caught in a circle: it needs a pickaxe of tier 2 (the item \
        `stone_pickaxe` has only tier 1), which comes from the item `bronze_pickaxe`, which comes from the recipe \
        `cast_pickaxe`, which needs the substance `tin`";
    assert!(message.starts_with(start), "{message}");
    assert!(message.ends_with("which comes from the block `cassiterite_ore`"), "{message}");
}

#[test]
fn a_circle_that_holds_up_the_whole_game_is_blamed_on_the_block_that_starts_it() {
    let clay = "name: \"Clay\",\n        tool: (kind: Shovel, tier: ";
    let snapshot = planted("blocks.ron", &format!("{clay}0"), &format!("{clay}1"));
    let warnings: Vec<_> = snapshot.issues().iter().filter(|issue| issue.rule() == "unreachable").collect();
    let [warning] = warnings[..] else { panic!("{warnings:?}") };
    let start = "no player can reach `clay`: it is caught in a circle: it needs a shovel of tier 1";
    assert!(warning.message().starts_with(start), "{warning:?}");
    assert!(warning.message().contains("`cast_shovel`") && !warning.message().contains("`bloomery`"), "{warning:?}");
}

#[test]
fn a_furnace_that_is_too_cool_is_named_with_its_heat() {
    let snapshot = planted("items.ron", "heat: 1400", "heat: 1000");
    let warnings: Vec<_> = snapshot.issues().iter().filter(|issue| issue.rule() == "unreachable").collect();
    let [warning] = warnings[..] else { panic!("{warnings:?}") };
    assert_eq!(warning.definition(), Some("build_bloomery"));
    assert!(warning.message().contains("a heat of 1400 K (the item `furnace` gives only 1000 K)"), "{warning:?}");
}

#[test]
fn a_reason_gives_what_the_step_asks_for_and_not_what_the_next_item_has() {
    let reason = |snapshot: Snapshot, kind: Kind, key: &str| {
        let reach = snapshot.reach().unwrap();
        Reasons { reach, naming: by_name }.why_not(reach.graph.find(kind, key).unwrap())
    };
    assert_eq!(
        reason(planted("items.ron", "heat: 1400", "heat: 1000"), Kind::Recipe, "fire_crucible"),
        "it needs a heat of 1100 K (Furnace gives only 1000 K); the cause is Build a bloomery"
    );
    assert_eq!(
        reason(planted("items.ron", "Pickaxe, tier: 1", "Pickaxe, tier: 0"), Kind::Block, "azurite_ore"),
        "it needs a pickaxe of tier 1 (Stone Pickaxe has only tier 0); the cause is Malachite Ore"
    );
}

#[test]
fn a_placed_block_that_cannot_be_mined_is_a_cause_only_if_its_matter_is_missed() {
    let raised = |name: &str, tool: &str| {
        let start = format!("name: \"{name}\",\n        tool: (kind: {tool}, tier: ");
        planted("blocks.ron", &start, &format!("{start}10"))
    };
    let snapshot = raised("Charcoal Block", "Shovel");
    let warnings = snapshot.issues().iter().filter(|issue| issue.rule() == "unreachable");
    assert_eq!(
        Vec::from_iter(warnings.map(|issue| issue.message())),
        ["no player can reach `charcoal_block`: it needs a shovel of tier 100, and the best has tier 1"]
    );
    assert_eq!(messages(&raised("Copper Block", "Hammer")), [""; 0]);
}

#[test]
fn a_recipe_with_two_faults_is_told_each_once() {
    let game = Game {
        items: r#"(id: 1, key: "egg", name: "Egg", max_stack: 1)"#,
        recipes: r#"(id: 1, key: "lay", name: "Lay", items: [(item: "egg")], heat: 900, makes: (item: "egg"))"#,
        ..Game::default()
    };
    assert_eq!(
        messages(&game.snapshot()),
        [
            "no player can reach `lay`: it is caught in a circle: it needs the item `egg`, which comes from the recipe `lay`",
            "no player can reach `lay`: it needs 900 K, and no item gives heat",
        ]
    );
}

#[test]
fn a_recipe_that_is_hotter_than_every_apparatus_says_how_hot_the_best_is() {
    let recipe =
        r#"[(id: 90, key: "fuse", name: "Fuse", items: [(item: "stone")], heat: 2500, makes: (item: "glass"))]"#;
    assert_eq!(
        messages(&starter_with("recipes/hot.ron", recipe)),
        ["no player can reach `fuse`: it needs 2500 K, and the hottest item gives 1600 K"]
    );
}

#[test]
fn an_item_with_no_source_is_the_cause_and_what_takes_it_is_not() {
    let game = Game {
        items: r#"(id: 1, key: "egg", name: "Egg", max_stack: 1), (id: 2, key: "cake", name: "Cake", max_stack: 1)"#,
        recipes: r#"(id: 1, key: "bake", name: "Bake", items: [(item: "egg")], makes: (item: "cake"))"#,
        ..Game::default()
    };
    let snapshot = game.snapshot();
    assert_eq!(
        messages(&snapshot),
        ["no player can reach `egg`: no recipe makes it, no block gives it, and no player starts with it"]
    );
    assert_eq!(snapshot.issues()[0].help(), Some("it holds up the recipe `bake` and the item `cake`"));
    assert_eq!(messages(&Game { progression: r#"start: ["egg"]"#, ..game }.snapshot()), [""; 0]);
}

#[test]
fn an_ore_that_nothing_takes_is_a_dead_end() {
    let ore = r#"[(id: 90, key: "pale_ore", name: "Pale Ore", occurs: (), composition: [
        (substance: "gypsum", moles: 120, role: PrimaryOre), (substance: "quartz", moles: 350, role: Gangue)])]"#;
    let snapshot = starter_with("blocks/pale.ron", ore);
    assert_eq!(rules_broken(&snapshot), ["dead-end-ore"]);
    assert_eq!(messages(&snapshot), ["a player can mine `gypsum`, and can do nothing with it"]);
}

#[test]
fn an_error_is_not_followed_by_warnings_of_what_it_cuts_off() {
    let snapshot = planted("recipes.ron", r#"makes: (item: "furnace")"#, r#"makes: (item: "furnance")"#);
    assert_eq!(rules_broken(&snapshot), ["unknown-reference"]);
    assert!(matches!(snapshot.reach(), Err(NoReach::Blocked(_))));
}

#[test]
fn an_apparatus_that_needs_its_own_heat_in_two_ways_is_one_circle() {
    let game = Game {
        progression: r#"start: ["fire"]"#,
        items: r#"(id: 1, key: "fire", name: "Fire", max_stack: 1, heat: 600), (id: 2, key: "kiln", name: "Kiln", max_stack: 1, heat: 1200),
            (id: 3, key: "brick", name: "Brick", max_stack: 9), (id: 4, key: "tile", name: "Tile", max_stack: 9)"#,
        recipes: r#"(id: 1, key: "bake_brick", name: "Bake", heat: 900, makes: (item: "brick")),
            (id: 2, key: "bake_tile", name: "Bake", heat: 900, makes: (item: "tile")),
            (id: 3, key: "build", name: "Build", items: [(item: "brick"), (item: "tile")], makes: (item: "kiln")),
            (id: 4, key: "stack", name: "Stack", items: [(item: "brick", count: 9), (item: "tile")], makes: (item: "kiln"))"#,
        ..Game::default()
    };
    let snapshot = game.snapshot();
    let [message] = messages(&snapshot)[..] else { panic!("{:?}", messages(&snapshot)) };
    assert!(
        message.contains("needs a heat of 900 K (the item `fire` gives only 600 K), which comes from the item `kiln`"),
        "{message}"
    );
}
