//! The pins of the commands about a whole game.

use std::fs;

use crate::folder::{BAD_USAGE, DONE, Folder, REFUSED};

const BLOCKS: &str = r#"[
    (id: 1, key: "stone", name: "Stone", occurs: (share: 0.5)),
    (id: 2, key: "chalk", name: "Chalk", tool: (kind: Pickaxe), occurs: (share: 0.1, max_y: 40),
        composition: [(substance: "calcite", moles: 200, role: Fixed)]),
    (id: 3, key: "basalt", name: "Basalt", tool: (kind: Pickaxe, tier: 9), occurs: ()),
]"#;

const ITEMS: &str = r#"[
    (id: 1, key: "stone", name: "Stone", max_stack: 64, places: "stone"),
    (id: 2, key: "pickaxe", name: "Pickaxe", max_stack: 1, tool: (kind: Pickaxe)),
    (id: 3, key: "kiln", name: "Kiln", max_stack: 1, heat: 1300),
    (id: 4, key: "mortar", name: "Mortar", max_stack: 16),
    (id: 5, key: "basalt", name: "Basalt", max_stack: 64, places: "basalt"),
]"#;

const RECIPES: &str = r#"[
    (id: 1, key: "build_kiln", name: "Build a kiln", items: [(item: "stone", count: 8)], makes: (item: "kiln")),
    (id: 2, key: "mix_mortar", name: "Mix mortar", matter: [(substance: "lime", kg: 2)], makes: (item: "mortar", count: 4)),
]"#;

/// The chemistry of the format-1 folder, in a game of two ages.
fn lime_works() -> Folder {
    let folder = Folder::format_1();
    for unused in ["blocks/ores/lime.ron", "scenarios/settled.ron", "scenarios.ron", "ids.lock"] {
        fs::remove_file(folder.path(unused)).unwrap();
    }
    folder.write("workshop.ron", r#"(name: "Lime & <Kiln>", progression: (start: ["pickaxe"]))"#);
    folder.write("blocks.ron", BLOCKS);
    folder.write("items.ron", ITEMS);
    folder.write("recipes.ron", RECIPES);
    folder
}

#[test]
fn progression() {
    lime_works().pin_json_and_text("two-ages", "progression", DONE);
    Folder::format_1().pin_json("not-asked", "progression", REFUSED);
}

#[test]
fn the_map_is_written_as_svg() {
    let folder = lime_works();
    folder.run("progression --svg catalogs/map.svg", DONE);
    let svg = folder.read("map.svg");
    assert!(svg.contains("<title>Lime &amp; &lt;Kiln&gt;</title>") && svg.contains(">Age 2 · Kiln<"), "{svg}");
}

#[test]
fn route() {
    let folder = lime_works();
    folder.pin_json_and_text("item", "route item mortar --amount 6", DONE);
    folder.pin_json("unreachable", "route item basalt", REFUSED);
    folder.run("route block stone", BAD_USAGE);
}
