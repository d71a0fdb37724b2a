//! A cold check against ron alone, with ten own fields written on every block.

use serde::Deserialize;
use voxel_workshop::internals::Reloader;

use crate::ron_alone::{self, Component};
use crate::timing::{median_times_by_turns, print_ratio};
use crate::workload::{Health, LARGE, Layout, Workload};

const GOAL: f64 = 1.0;

const SETTINGS: &str = r#"(fields: [
    (on: Block, name: "hardness", type: Real, min: 0, max: 100),
    (on: Block, name: "friction", type: Real, default: 1),
    (on: Block, name: "light", type: Whole, min: 0, max: 15),
    (on: Block, name: "price", type: Whole),
    (on: Block, name: "burns", type: Bool),
    (on: Block, name: "sound", type: Choice, choices: ["Stone", "Wood"]),
    (on: Block, name: "hint", type: Text),
    (on: Block, name: "tags", type: Text, list: true),
    (on: Block, name: "weathers_to", type: Block),
    (on: Block, name: "drops", type: Rows, columns: [(name: "item", type: Item), (name: "count", type: Whole, min: 1)]),
])"#;

fn values(number: usize) -> String {
    format!(
        r#"
        custom: (
            hardness: 3.5, friction: 0.6, light: 3, price: {number}, burns: false, sound: Stone,
            hint: "Found near ore {number}", tags: ["ore", "deep"], weathers_to: "ore_{number}",
            drops: [(item: "item_{number}", count: 2)],
        ),"#
    )
}

#[derive(Deserialize)]
enum Sound {
    Stone,
}

#[derive(Deserialize)]
#[expect(dead_code, reason = "the fields exist to be deserialized")]
struct Loot {
    item: String,
    count: i64,
}

#[derive(Deserialize)]
#[expect(dead_code, reason = "the fields exist to be deserialized")]
struct OwnFields {
    hardness: f64,
    friction: f64,
    light: i64,
    price: i64,
    burns: bool,
    sound: Sound,
    hint: String,
    tags: Vec<String>,
    weathers_to: String,
    drops: Vec<Loot>,
}

#[derive(Deserialize)]
#[expect(dead_code, reason = "the fields exist to be deserialized")]
struct Block {
    id: u16,
    key: String,
    name: String,
    composition: Vec<Component>,
    custom: OwnFields,
}

pub fn workload(layout: Layout) -> Workload {
    Workload::new(LARGE, layout, Health::Clean).with_own_fields(SETTINGS, values)
}

pub fn run() {
    for layout in Layout::ALL {
        let workload = workload(layout);
        assert_eq!(workload.load().issues().len(), 0);
        let cold_check = || Reloader::cold(workload.path()).unwrap();
        let (cold, ron) = median_times_by_turns(cold_check, || ron_alone::parse_with_blocks_as::<Block>(&workload));
        print_ratio(&format!("cold check / ron alone, ten own fields on each block, {layout}"), cold, ron, GOAL);
    }
}
