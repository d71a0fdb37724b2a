//! The layout of the map, and its SVG.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::Game;
use super::generated::games;
use crate::core::exchange::map_svg::svg_of;
use crate::core::lab::progression::map::{Area, Look, MOST_ON_A_WHOLE_MAP, Map};
use crate::core::progression::reach::Reach;
use crate::core::schema::kind::Kind;
use crate::tests::fixture::{STARTER, planted, seeded};

/// In points.
const ROUNDING: f32 = 0.01;

fn overlap(one: Area, other: Area) -> bool {
    let across = (one.left + one.width).min(other.left + other.width) - one.left.max(other.left);
    let down = (one.top + one.height).min(other.top + other.height) - one.top.max(other.top);
    across > ROUNDING && down > ROUNDING
}

fn assert_readable(map: &Map, reach: &Reach) {
    for (position, card) in map.cards.iter().enumerate() {
        let band = map.bands.iter().find(|band| band.age == card.age).unwrap();
        assert!(card.area.top >= band.text.area.top + band.text.area.height, "{card:?}");
        assert!(card.area.top + card.area.height <= band.area.top + band.area.height, "{card:?}");
        assert!(card.area.left >= 0.0 && card.area.left + card.area.width <= map.width, "{card:?}");
        assert!(map.cards[..position].iter().all(|other| !overlap(card.area, other.area)), "{card:?}");
    }
    for wire in &map.wires {
        assert_eq!(map.cards[wire.from].age, map.cards[wire.to].age);
        assert!(wire.points.is_sorted_by_key(|point| point.x), "{wire:?}");
    }
    let drawn: Vec<_> = map.cards.iter().filter(|card| card.look != Look::Echo).map(|card| card.at).collect();
    let taking_part = reach.graph.definitions().filter(|&(node, _)| !reach.graph.is_unused_substance(node));
    assert_eq!(BTreeSet::from_iter(drawn.clone()), taking_part.map(|(_, definition)| definition.at).collect());
    assert_eq!(BTreeSet::from_iter(drawn.clone()).len(), drawn.len());
}

#[test]
fn the_map_of_the_starter_shows_everything_once_and_nothing_on_top_of_another() {
    let reach = STARTER.reach().unwrap();
    assert_readable(&Map::whole(reach).unwrap(), reach);
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn so_does_the_map_of_a_generated_game(game in games()) {
        let snapshot = game.snapshot();
        let reach = snapshot.reach().unwrap();
        assert_readable(&Map::whole(reach).unwrap(), reach);
    }
}

#[test]
fn what_is_out_of_reach_stands_apart_with_its_reason() {
    let snapshot = planted("blocks.ron", "(kind: Shovel, tier: 1)", "(kind: Shovel, tier: 43)");
    let map = Map::whole(snapshot.reach().unwrap()).unwrap();
    let apart = map.bands.last().unwrap();
    let words: Vec<_> = apart.text.lines.iter().map(|line| line.text.as_str()).collect();
    assert_eq!(words, ["Out of reach", "Cassiterite Ore. It needs a shovel of tier 43, and the best has tier 1."]);
    let causes = map.cards.iter().filter(|card| card.look == Look::Cause);
    assert_eq!(Vec::from_iter(causes.map(|card| snapshot.definition(card.at).entry.key())), ["cassiterite_ore"]);
}

#[test]
fn a_large_game_shows_the_neighbourhood_of_one_definition() {
    let mut items = String::new();
    let mut recipes = String::new();
    for link in 1..=MOST_ON_A_WHOLE_MAP {
        let next = link % MOST_ON_A_WHOLE_MAP + 1;
        items += &format!(r#"(id: {link}, key: "link{link}", name: "Link {link}", max_stack: 1),"#);
        recipes += &format!(
            r#"(id: {link}, key: "join{link}", name: "Join {link}", items: [(item: "link{link}")], makes: (item: "link{next}")),"#
        );
    }
    let snapshot =
        Game { progression: r#"start: ["link1"]"#, items: &items, recipes: &recipes, ..Game::default() }.snapshot();
    let reach = snapshot.reach().unwrap();
    assert!(Map::whole(reach).is_none());
    let map = Map::around(reach, reach.graph.find(Kind::Item, "link200").unwrap());
    let keys: BTreeSet<_> = map.cards.iter().map(|card| snapshot.definition(card.at).entry.key()).collect();
    assert!(["link199", "join199", "link200", "join200", "link201"].iter().all(|key| keys.contains(key)), "{keys:?}");
    assert!(!keys.contains("link1"));
}

#[test]
fn a_name_stays_text_in_the_svg() {
    let items = r#"(id: 1, key: "odd", name: "<b>&\"'</b>", max_stack: 1)"#;
    let snapshot = Game { progression: r#"start: ["odd"]"#, items, ..Game::default() }.snapshot();
    let svg = svg_of(&Map::whole(snapshot.reach().unwrap()).unwrap(), &snapshot, &|_| None);
    assert!(svg.contains(">&lt;b&gt;&amp;&quot;&apos;&lt;/b&gt;</text>"), "{svg}");
    assert!(!svg.contains("<b>"));
}
