//! Makes a workload into a game that can be played, with a recipe for each item.

use std::fs;

use crate::workload::{Workload, WorkloadKind};

pub const PROGRESSION: &str = r#"progression: (start: ["item_0"]),"#;

const AGES: usize = 200;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Shape {
    /// Everything is reached. Each ore can be cast and mined again, which makes a small round that gains nothing.
    Open,
    /// No ore can be mined, so each is a cause with a warning.
    CutOff,
    /// Each item is made from the one before it, and the first from the last.
    OneRound,
}

/// Adds to the `per_kind` definitions of each kind as many recipes. The caller writes [`PROGRESSION`] in the settings.
pub fn make_playable(workload: &Workload, per_kind: usize, shape: Shape) {
    let age_of = |number: usize| number * AGES / per_kind;
    add_fields(workload, WorkloadKind::Block, "name: \"Ore ", |number| {
        let tier = if shape == Shape::CutOff { AGES + 1 } else { age_of(number) };
        format!("occurs: (share: 0.01), tool: (kind: Pickaxe, tier: {tier}), ")
    });
    add_fields(workload, WorkloadKind::Item, "name: \"Item ", |number| {
        format!("heat: 2000, tool: (kind: Pickaxe, tier: {}), ", age_of(number) + 1)
    });
    let recipes: String = (0..per_kind).map(|number| recipe(number, per_kind, shape)).collect();
    fs::write(workload.path().join("recipes.ron"), format!("[\n{recipes}]\n")).unwrap();
}

/// Writes the fields for each definition's number before its name.
fn add_fields(workload: &Workload, kind: WorkloadKind, start_of_name: &str, fields: impl Fn(usize) -> String) {
    let mut numbers = 0..;
    for file in workload.files.iter().filter(|file| file.kind == kind) {
        let old = fs::read_to_string(&file.path).unwrap();
        let mut pieces = old.split(start_of_name);
        let mut text = pieces.next().unwrap().to_owned();
        for piece in pieces {
            text += &[&fields(numbers.next().unwrap()), start_of_name, piece].concat();
        }
        fs::write(&file.path, text).unwrap();
    }
}

fn recipe(number: usize, count: usize, shape: Shape) -> String {
    let id = number + 1;
    let takes = match shape {
        Shape::OneRound => format!(r#"items: [(item: "item_{}")]"#, (number + count - 1) % count),
        Shape::Open | Shape::CutOff => format!(r#"matter: [(substance: "mineral_{number}", kg: 500)]"#),
    };
    format!(
        r#"    Recipe(
        id: {id},
        key: "make_{number}",
        name: "Make {number}",
        {takes},
        heat: 1000,
        makes: (item: "item_{number}"),
    ),
"#
    )
}
