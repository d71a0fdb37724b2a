//! Recipes, where blocks occur, and what a player starts with.

use std::num::NonZeroU32;

use voxel_workshop::{
    Block, Blocked, Catalog, CustomFields, GradeField, Item, ItemCount, ItemId, Kelvin, Occurrence, Portion,
    Progression, Recipe, RecipeId, Snapshot, SubstanceId, WorldPosition,
};

use super::bounds::{is_hash_key, is_ord, is_shareable};

const _: () = is_hash_key::<RecipeId>();
const _: () = is_ord::<RecipeId>();
const _: fn(u32) -> RecipeId = RecipeId;
const _: fn(RecipeId) -> u32 = |id| id.0;

const _: fn(ItemCount) -> ItemId = |row| row.item;
const _: fn(ItemCount) -> NonZeroU32 = |row| row.count;
const _: fn(Portion) -> SubstanceId = |row| row.substance;
const _: fn(Portion) -> f64 = |row| row.kilograms;

const _: () = is_shareable::<Recipe>();
const _: fn(&Recipe) -> RecipeId = Recipe::id;
const _: fn(&Recipe) -> &str = Recipe::key;
const _: fn(&Recipe) -> &str = Recipe::name;
const _: fn(&Recipe) -> bool = Recipe::is_deprecated;
const _: fn(&Recipe) -> &[ItemCount] = Recipe::items;
const _: fn(&Recipe) -> &[Portion] = Recipe::matter;
const _: fn(&Recipe) -> &[ItemId] = Recipe::needs;
const _: fn(&Recipe) -> Option<Kelvin> = Recipe::heat;
const _: fn(&Recipe) -> ItemCount = Recipe::makes;
const _: fn(&Recipe) -> &CustomFields = Recipe::custom;

const _: fn(&Catalog<Recipe>, RecipeId) -> Option<&Recipe> = Catalog::<Recipe>::get;
const _: fn(&Snapshot) -> Result<&Catalog<Recipe>, Blocked> = Snapshot::recipes;

const _: fn(&Block) -> Option<&Occurrence> = Block::occurrence;
const _: fn(&Block, GradeField) -> GradeField = Block::grade_field;
const _: fn(&Occurrence) -> f64 = Occurrence::share;
const _: fn(&Occurrence) -> Option<i32> = Occurrence::min_y;
const _: fn(&Occurrence) -> Option<i32> = Occurrence::max_y;
const _: fn(&Occurrence, WorldPosition) -> bool = Occurrence::covers;
const _: fn(&Item) -> Option<Kelvin> = Item::heat;

const _: fn(&Snapshot) -> Result<Option<Progression>, Blocked> = Snapshot::progression;
const _: fn(&Progression) -> &[ItemId] = Progression::start;
const _: fn(&Progression) -> &[SubstanceId] = Progression::ambient;
const _: fn(&Progression) -> f64 = Progression::patience_seconds;
