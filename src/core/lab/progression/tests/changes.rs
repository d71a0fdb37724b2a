//! What the diff says of a change to what a player can reach.

use crate::core::diff::differences;
use crate::core::snapshot::Snapshot;
use crate::tests::fixture::{STARTER, planted};

fn consequences(old: &Snapshot, new: &Snapshot) -> Vec<String> {
    let all = differences(old, new);
    all.into_iter().filter(|difference| !difference.reach.is_empty()).flat_map(|found| found.consequences).collect()
}

#[test]
fn a_change_cuts_off_what_its_reverse_opens_up() {
    let cut_off = planted("blocks.ron", "(kind: Shovel, tier: 1)", "(kind: Shovel, tier: 43)");
    let [cutting] = &consequences(&STARTER, &cut_off)[..] else { panic!("one line") };
    assert!(cutting.starts_with("Cuts off ") && cutting.contains("Cassiterite Ore"), "{cutting}");
    assert_eq!(consequences(&cut_off, &STARTER), [cutting.replace("Cuts off", "Opens up")]);
}

#[test]
fn an_ore_that_needs_a_better_tool_moves_to_its_age() {
    let azurite = "name: \"Azurite Ore\",\n        tool: (kind: Pickaxe, tier: ";
    let later = planted("blocks.ron", &format!("{azurite}1"), &format!("{azurite}2"));
    assert_eq!(
        consequences(&STARTER, &later),
        [
            "Moves 2 definitions from age 1 to age 4: Azurite Ore and Azurite",
            "Moves 1 definition from age 2 to age 4: Azurite calcination"
        ]
    );
}

#[test]
fn a_change_that_moves_nothing_says_nothing_of_it() {
    assert_eq!(consequences(&STARTER, &planted("items.ron", "heat: 1400", "heat: 1410")), [""; 0]);
}

#[test]
fn a_rarer_ore_tells_how_much_more_is_dug() {
    let rarer = planted("blocks.ron", "share: 0.002, min_y: -48, max_y: 60", "share: 0.0002, min_y: -48, max_y: 60");
    assert_eq!(
        differences(&STARTER, &rarer)[0].consequences,
        ["Cassiterite Ore: a player digs 5000 blocks to find one, and dug 500"]
    );
}
