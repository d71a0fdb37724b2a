//! What a definition leads to.

use crate::core::lab::progression::purpose::Purpose;
use crate::core::schema::kind::Kind;
use crate::tests::fixture::STARTER;

fn keys_led_to_by(kind: Kind, key: &str) -> Vec<String> {
    let reach = STARTER.reach().unwrap();
    let purpose = Purpose::of(reach, reach.graph.find(kind, key).unwrap());
    purpose.ages.into_iter().flat_map(|age| age.definitions).map(|named| named.key).collect()
}

#[test]
fn an_ore_leads_to_its_metal_its_tools_and_the_ores_that_they_open() {
    let keys = keys_led_to_by(Kind::Block, "cassiterite_ore");
    for expected in ["tin", "bronze_pickaxe", "galena_ore", "gold_crown"] {
        assert!(keys.iter().any(|key| key == expected), "{expected} is not in {keys:?}");
    }
}

#[test]
fn a_better_tool_does_not_lead_to_what_a_lesser_one_has_opened() {
    let keys = keys_led_to_by(Kind::Item, "iron_pickaxe");
    assert!(keys.iter().any(|key| key == "gold_quartz"), "{keys:?}");
    assert!(!keys.iter().any(|key| key == "stone" || key == "galena_ore"), "{keys:?}");
}

#[test]
fn the_last_treasure_leads_to_nothing() {
    assert_eq!(keys_led_to_by(Kind::Item, "gold_crown"), [""; 0]);
}
