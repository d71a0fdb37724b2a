//! Random games, which are small enough that much of each can be reached, and tangled enough to hold circles.

use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::select;

use super::Game;
use crate::core::snapshot::Snapshot;

pub(super) const ITEMS: usize = 8;
const BLOCKS: usize = 8;

const MINERALS: &[&str] =
    &["graphite", "graphite", "malachite", "cassiterite", "hematite", "calcite", "quartz", "copper"];
const MATTER: &[&str] = &["copper", "tin", "iron", "lime", "graphite", "quartz", "carbon_monoxide"];

#[derive(Debug, Clone, Copy)]
pub(super) struct Tool {
    pub kind: &'static str,
    pub tier: u8,
}

#[derive(Debug, Clone)]
pub(super) struct Block {
    pub occurs: bool,
    pub tool: Option<Tool>,
    pub holds: Option<&'static str>,
    pub is_deprecated: bool,
}

#[derive(Debug, Clone)]
pub(super) struct Item {
    pub tool: Option<Tool>,
    pub heat: Option<u32>,
    /// The block of its own number.
    pub places_its_block: bool,
    pub is_had_at_the_start: bool,
}

#[derive(Debug, Clone)]
pub(super) struct Recipe {
    pub takes: Option<usize>,
    pub count_taken: u32,
    pub matter: Option<&'static str>,
    pub needs: Option<usize>,
    pub heat: Option<u32>,
    pub makes: usize,
    pub count_made: u32,
    pub is_deprecated: bool,
}

#[derive(Debug, Clone)]
pub(super) struct Generated {
    pub blocks: Vec<Block>,
    pub items: Vec<Item>,
    pub recipes: Vec<Recipe>,
    pub has_air: bool,
}

fn tools() -> impl Strategy<Value = Option<Tool>> {
    weighted(0.4, (select(&["Pickaxe", "Axe"][..]), 0..3u8).prop_map(|(kind, tier)| Tool { kind, tier }))
}

fn heats(likelihood: f64) -> impl Strategy<Value = Option<u32>> {
    weighted(likelihood, select(&[700, 1100, 1500][..]))
}

prop_compose! {
    fn blocks()(
        occurs in prop::bool::weighted(0.8),
        tool in tools(),
        holds in weighted(0.7, select(MINERALS)),
        is_deprecated in prop::bool::weighted(0.03),
    ) -> Block {
        Block { occurs, tool, holds, is_deprecated }
    }
}

prop_compose! {
    fn items()(
        tool in tools(),
        heat in heats(0.4),
        places_its_block in any::<bool>(),
        is_had_at_the_start in prop::bool::weighted(0.15),
    ) -> Item {
        Item { tool, heat, places_its_block, is_had_at_the_start }
    }
}

prop_compose! {
    fn recipes()(
        takes in weighted(0.7, 0..ITEMS),
        count_taken in 1..5u32,
        matter in weighted(0.5, select(MATTER)),
        needs in weighted(0.2, 0..ITEMS),
        heat in heats(0.2),
        makes in 0..ITEMS,
        count_made in 1..5u32,
        is_deprecated in prop::bool::weighted(0.05),
    ) -> Recipe {
        Recipe { takes, count_taken, matter, needs, heat, makes, count_made, is_deprecated }
    }
}

prop_compose! {
    pub(super) fn games()(
        blocks in vec(blocks(), BLOCKS),
        items in vec(items(), ITEMS),
        recipes in vec(recipes(), 0..14),
        has_air in any::<bool>(),
    ) -> Generated {
        Generated { blocks, items, recipes, has_air }
    }
}

/// `name: value, `, or nothing.
fn field<T>(name: &str, value: Option<T>, text_of: impl Fn(T) -> String) -> String {
    value.map(|value| format!("{name}: {}, ", text_of(value))).unwrap_or_default()
}

fn tool_field(tool: Option<Tool>) -> String {
    field("tool", tool, |tool| format!("(kind: {}, tier: {})", tool.kind, tool.tier))
}

fn heat_field(heat: Option<u32>) -> String {
    field("heat", heat, |heat| heat.to_string())
}

fn definition(prefix: &str, number: usize, fields: &[String]) -> String {
    format!("(id: {}, key: \"{prefix}{number}\", name: \"{prefix} {number}\", {}),\n", number + 1, fields.concat())
}

impl Block {
    fn fields(&self) -> [String; 4] {
        [
            if self.occurs { "occurs: (share: 0.1), ".to_owned() } else { String::new() },
            tool_field(self.tool),
            field("composition", self.holds, |key| {
                format!(r#"[(substance: "{key}", phase: Solid, moles: 40, role: Fixed)]"#)
            }),
            format!("deprecated: {}", self.is_deprecated),
        ]
    }
}

impl Recipe {
    fn fields(&self) -> [String; 6] {
        [
            field("items", self.takes, |item| format!(r#"[(item: "item{item}", count: {})]"#, self.count_taken)),
            field("matter", self.matter, |key| format!(r#"[(substance: "{key}", kg: 0.7)]"#)),
            field("needs", self.needs, |item| format!(r#"["item{item}"]"#)),
            heat_field(self.heat),
            format!(r#"makes: (item: "item{}", count: {}), "#, self.makes, self.count_made),
            format!("deprecated: {}", self.is_deprecated),
        ]
    }
}

impl Generated {
    pub fn snapshot(&self) -> Snapshot {
        let mut start = String::new();
        let mut items = String::new();
        for (number, item) in self.items.iter().enumerate() {
            let places = if item.places_its_block { format!(r#"places: "block{number}", "#) } else { String::new() };
            items += &definition(
                "item",
                number,
                &[tool_field(item.tool), heat_field(item.heat), places, "max_stack: 1".into()],
            );
            if item.is_had_at_the_start {
                start += &format!(r#""item{number}", "#);
            }
        }
        let ambient = if self.has_air { r#""oxygen""# } else { "" };
        let blocks = self.blocks.iter().enumerate().map(|(number, block)| definition("block", number, &block.fields()));
        let recipes =
            self.recipes.iter().enumerate().map(|(number, recipe)| definition("recipe", number, &recipe.fields()));
        let game = Game {
            progression: &format!("start: [{start}], ambient: [{ambient}]"),
            blocks: &blocks.collect::<String>(),
            items: &items,
            recipes: &recipes.collect::<String>(),
            has_reactions: true,
        };
        game.snapshot()
    }
}
