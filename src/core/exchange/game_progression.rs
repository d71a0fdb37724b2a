//! The parts of the JSON export that say where things come from: occurrences, recipes and what the player starts with.
//!
//! The doc comments of these structs are the descriptions in the exported schema, so users read them.

use schemars::JsonSchema;
use serde::Serialize;

use super::game_custom::{Object, OwnFields};
use crate::core::chemistry::units::Kelvin;
use crate::core::kinds::occurs::FARTHEST_LEVEL;
use crate::core::matter::block::Block;
use crate::core::matter::grade_field::GradeField;
use crate::core::matter::occurrence::Occurrence;
use crate::core::matter::progression::Progression;
use crate::core::matter::recipe::{ItemCount, Portion, Recipe};

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "GradeField")]
pub(super) struct GameGradeField {
    seed: i32,
    min: f64,
    max: f64,
    scale: f64,
}

/// Where in the world a block is found.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Occurs")]
pub(super) struct GameOccurrence {
    /// The share of all blocks at its depths that are this one; 0 if it is not found in the world.
    share: f64,
    /// The lowest level at which it is found; -100000000 for no limit.
    min_y: i32,
    /// The highest level at which it is found; 100000000 for no limit.
    max_y: i32,
    /// The field that gives its grades, with the game's parts filled in.
    grade_field: GameGradeField,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "ItemCount")]
struct GameItemCount {
    /// An item's id.
    item: u32,
    count: u32,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Portion")]
struct GamePortion {
    /// A substance's id.
    substance: u32,
    kg: f64,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Recipe")]
pub(super) struct GameRecipe<'a> {
    id: u32,
    key: &'a str,
    name: &'a str,
    deprecated: bool,
    /// The items that it uses up.
    items: Vec<GameItemCount>,
    /// The bulk matter that it uses up.
    matter: Vec<GamePortion>,
    /// The ids of the items that the player must have, and keeps.
    needs: Vec<u32>,
    /// The heat that it takes, in K; 0 for none.
    heat: f64,
    makes: GameItemCount,
    custom: Object,
}

/// What a player starts with.
#[derive(Serialize, JsonSchema, Default)]
#[schemars(rename = "Progression")]
pub(super) struct GameProgression {
    /// The ids of the items that a new player has.
    start: Vec<u32>,
    /// The ids of the substances that are there for the taking.
    ambient: Vec<u32>,
    /// How long a player will wait for a reaction, in seconds; 0 if the game has no progression.
    patience: f64,
}

pub(super) fn grade_field(field: GradeField) -> GameGradeField {
    GameGradeField { seed: field.seed, min: field.min.get(), max: field.max.get(), scale: field.scale }
}

pub(super) fn occurrence(block: &Block, of_game: GradeField) -> GameOccurrence {
    let found = block.occurrence();
    GameOccurrence {
        share: found.map_or(0.0, Occurrence::share),
        min_y: found.and_then(Occurrence::min_y).unwrap_or(-FARTHEST_LEVEL),
        max_y: found.and_then(Occurrence::max_y).unwrap_or(FARTHEST_LEVEL),
        grade_field: grade_field(block.grade_field(of_game)),
    }
}

pub(super) fn heat(kelvin: Option<Kelvin>) -> f64 {
    kelvin.map_or(0.0, Kelvin::get)
}

fn item_count(counted: ItemCount) -> GameItemCount {
    GameItemCount { item: counted.item.0, count: counted.count.get() }
}

fn portion(portion: &Portion) -> GamePortion {
    GamePortion { substance: portion.substance.0, kg: portion.kilograms }
}

pub(super) fn recipe<'a>(recipe: &'a Recipe, own: OwnFields<'_>) -> GameRecipe<'a> {
    GameRecipe {
        id: recipe.id().0,
        key: recipe.key(),
        name: recipe.name(),
        deprecated: recipe.is_deprecated(),
        items: recipe.items().iter().copied().map(item_count).collect(),
        matter: recipe.matter().iter().map(portion).collect(),
        needs: recipe.needs().iter().map(|item| item.0).collect(),
        heat: heat(recipe.heat()),
        makes: item_count(recipe.makes()),
        custom: own.values(recipe.custom()),
    }
}

pub(super) fn progression(baked: Option<Progression>) -> GameProgression {
    let Some(baked) = baked else { return GameProgression::default() };
    GameProgression {
        start: baked.start().iter().map(|item| item.0).collect(),
        ambient: baked.ambient().iter().map(|substance| substance.0).collect(),
        patience: baked.patience_seconds(),
    }
}
