//! Routes whose amounts can be worked out by hand.

use super::{Game, route_to};
use crate::core::chemistry::substance::Phase;
use crate::core::lab::progression::route::result::Route;
use crate::core::lab::progression::route::{RouteError, RouteRequest};
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::tests::fixture::{STARTER, assert_near, planted, record};

fn times_of(route: &Route, key: &str) -> f64 {
    route.steps.iter().find(|step| step.step.key == key).unwrap().times
}

/// A nail can be cut from one rock, or twenty from eight.
fn nail_works() -> Snapshot {
    let game = Game {
        blocks: r#"(id: 1, key: "rock", name: "Rock", occurs: (share: 0.25))"#,
        items: r#"(id: 1, key: "rock", name: "Rock", max_stack: 9, places: "rock"), (id: 2, key: "nail", name: "Nail", max_stack: 9)"#,
        recipes: r#"(id: 1, key: "one", name: "One", items: [(item: "rock")], makes: (item: "nail")),
            (id: 2, key: "batch", name: "Batch", items: [(item: "rock", count: 8)], makes: (item: "nail", count: 20))"#,
        ..Game::default()
    };
    game.snapshot()
}

#[test]
fn a_recipe_is_followed_a_whole_number_of_times_and_the_cheapest_mix_is_found() {
    let route = route_to(&nail_works(), Kind::Item, "nail", 43.0).unwrap().first;
    assert_eq!(times_of(&route, "batch"), 2.0);
    assert_eq!(times_of(&route, "one"), 3.0);
    assert_eq!(route.blocks[0].count, 19);
    assert_near(route.rock, 76.0, 1e-9);
}

#[test]
fn the_dearer_way_stands_beside_the_cheapest() {
    let routes = route_to(&nail_works(), Kind::Item, "nail", 2.0).unwrap();
    let [other] = &routes.others[..] else { panic!("{:#?}", routes.others) };
    assert_near(routes.first.rock, 8.0, 1e-9);
    assert_near(other.rock, 32.0, 1e-9);
    assert_eq!(other.way_in_words(&routes.others), "Batch");
}

#[test]
fn an_ore_is_mined_at_the_middle_of_its_own_grade_field() {
    let route = route_to(&STARTER, Kind::Substance, "tin", 1.0).unwrap().first;
    let ore = route.blocks.iter().find(|block| block.key == "cassiterite_ore").unwrap();
    let moles_of_tin = 1000.0 / record("tin", Phase::Solid).molar_mass();
    assert_near(ore.grade.unwrap(), (0.05 + 0.75) / 2.0, 1e-9);
    assert_near(ore.needed, moles_of_tin / (140.0 * 0.4), 1e-6);
    assert_near(ore.rock, ore.needed / 0.002, 1e-6);
    assert!(route.tools.iter().any(|tool| tool.key == "copper_shovel"));
}

#[test]
fn making_tin_rarer_costs_that_much_more_rock() {
    let rock_for_tin = |snapshot: &Snapshot| {
        let route = route_to(snapshot, Kind::Substance, "tin", 1.0).unwrap().first;
        route.blocks.iter().find(|block| block.key == "cassiterite_ore").unwrap().rock
    };
    let rarer = planted("blocks.ron", "share: 0.002, min_y: -48, max_y: 60", "share: 0.0005, min_y: -48, max_y: 60");
    assert_near(rock_for_tin(&rarer) / rock_for_tin(&STARTER), 4.0, 1e-6);
}

#[test]
fn the_carbon_loop_of_iron_is_balanced_with_each_step_told_once() {
    let route = route_to(&STARTER, Kind::Substance, "iron", 1.0).unwrap().first;
    let in_loop: Vec<_> =
        route.steps.iter().filter(|step| step.loop_number.is_some()).map(|step| &step.step.key).collect();
    assert_eq!(in_loop, ["boudouard", "wustite_reduction"]);
}

#[test]
fn a_loop_is_started_from_what_the_route_has_already() {
    let routes = route_to(&STARTER, Kind::Substance, "tin", 1.0).unwrap();
    let through_gas = &routes.others[0];
    assert!(times_of(through_gas, "charcoal_burning") < times_of(through_gas, "boudouard") / 50.0);
    assert_eq!(through_gas.blocks.len(), routes.first.blocks.len());
}

#[test]
fn no_other_route_is_a_detour_from_another() {
    let routes = route_to(&STARTER, Kind::Substance, "iron", 1.0).unwrap();
    let mines = |route: &Route, key: &str| route.blocks.iter().any(|block| block.key == key);
    assert_eq!(routes.others.iter().filter(|route| mines(route, "magnetite_ore")).count(), 1);
    assert!(routes.others.iter().any(|route| mines(route, "hematite_ore")));
}

#[test]
fn a_request_that_has_no_answer_says_why() {
    assert_eq!(route_to(&STARTER, Kind::Item, "furnace", 1.5), Err(RouteError::BadCount));
    assert_eq!(route_to(&STARTER, Kind::Substance, "tin", f64::NAN), Err(RouteError::BadMass));
    assert_eq!(route_to(&STARTER, Kind::Block, "stone", 1.0), Err(RouteError::WrongKind(Kind::Block)));
    let cut_off = planted("blocks.ron", "(kind: Shovel, tier: 1)", "(kind: Shovel, tier: 43)");
    let refusal = route_to(&cut_off, Kind::Item, "bronze_axe", 1.0).unwrap_err().to_string();
    assert!(refusal.ends_with("the cause is the block `cassiterite_ore`"), "{refusal}");
}

const COIN_AND_GEM: &str =
    r#"(id: 1, key: "coin", name: "Coin", max_stack: 9), (id: 2, key: "gem", name: "Gem", max_stack: 9)"#;

#[test]
fn a_route_uses_up_no_more_of_a_starting_item_than_the_one() {
    let recipes = r#"(id: 1, key: "buy", name: "Buy", items: [(item: "coin")], makes: (item: "gem"))"#;
    let snapshot =
        Game { progression: r#"start: ["coin"]"#, items: COIN_AND_GEM, recipes, ..Game::default() }.snapshot();
    assert_eq!(route_to(&snapshot, Kind::Item, "gem", 1.0).unwrap().first.given[0].amount, 1.0);
    let refusal = RouteError::TooFewAtTheStart { key: "coin".into(), count: 10.0 };
    assert_eq!(route_to(&snapshot, Kind::Item, "gem", 10.0), Err(refusal));
}

/// A geode is rare and holds quartz.
fn geodes(recipes: &str) -> Snapshot {
    let blocks = r#"(id: 1, key: "rock", name: "Rock", occurs: ()),
        (id: 2, key: "geode", name: "Geode", occurs: (share: 0.0001), composition: [(substance: "quartz", moles: 20, role: Fixed)])"#;
    let items = r#"(id: 1, key: "rock", name: "Rock", max_stack: 9, places: "rock"),
        (id: 2, key: "geode", name: "Geode", max_stack: 1, places: "geode")"#;
    Game { blocks, items, recipes, ..Game::default() }.snapshot()
}

#[test]
fn a_block_of_the_world_is_made_and_placed_where_that_is_cheaper() {
    let snapshot = geodes(r#"(id: 1, key: "grow", name: "Grow", items: [(item: "rock")], makes: (item: "geode"))"#);
    let routes = route_to(&snapshot, Kind::Substance, "quartz", 1.0).unwrap();
    assert_near(routes.first.rock, 1.0, 1e-9);
    assert_eq!(routes.first.blocks.len(), 1);
}

#[test]
fn an_item_that_only_a_block_with_a_composition_gives_names_that_block() {
    assert_eq!(route_to(&geodes(""), Kind::Item, "geode", 1.0), Err(RouteError::NoItemOf { block: "geode".into() }));
}

#[test]
fn a_route_that_is_no_longer_wanted_stops() {
    let request = RouteRequest { kind: Kind::Substance, key: "iron".into(), amount: 1.0 };
    assert_eq!(request.answer(&STARTER, &|| true), Err(RouteError::TooMuchWork));
}

#[test]
fn an_ore_that_is_all_gangue_at_its_grade_is_named() {
    let barren = planted("blocks.ron", "(seed: 2, max: 0.75, scale: 80)", "(min: 0, max: 0)");
    let refusal = RouteError::NoneAtItsGrade { substance: "cassiterite".into(), block: "cassiterite_ore".into() };
    assert_eq!(route_to(&barren, Kind::Item, "bronze_axe", 1.0), Err(refusal));
}
