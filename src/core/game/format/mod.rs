//! The export for the game, as structs. They are its one description: JSON and RON are written and read through them,
//! its JSON Schema is derived from them, and the C# classes from that.
//!
//! The export has no nulls or unions, so that Unity's reader can load it. A field that the first release did not write
//! has a serde default. The short lists of a definition stand inside it, which spares a load their allocations.
//!
//! The doc comments of the exported structs are the descriptions in the schema and in the C#, so users read them.

pub(crate) mod chemistry;
pub(crate) mod matter;
pub(crate) mod own_values;
pub(crate) mod settings;
mod text;

use serde::{Deserialize, Serialize};

use self::chemistry::{GameReaction, GameSubstance};
use self::matter::{GameBlock, GameItem, GameRecipe};
use self::settings::{GameAssays, GameGradeField, GameProgression};
pub(crate) use self::text::Text;
use super::word::Word;
use crate::core::chemistry::rate_law::RateLaw;

/// A declaration, with the parts that it has.
pub(crate) type Object = serde_json::Map<String, serde_json::Value>;

/// The baked catalogs of a Voxel Workshop folder. Each list of definitions is sorted by id.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "authoring", derive(schemars::JsonSchema))]
#[serde(rename = "Catalogs")]
pub(crate) struct GameCatalogs {
    /// The version of this file's form. Fields may be added within a version, but none changes or goes.
    #[cfg_attr(feature = "authoring", schemars(extend("default" = crate::core::index::settings::FORMAT)))]
    pub format: u32,
    /// What the world is built of. Air has the id 0, and is not listed.
    pub blocks: Vec<GameBlock>,
    /// What the player carries in stacks.
    pub items: Vec<GameItem>,
    /// One record for each phase of each substance.
    pub substances: Vec<GameSubstance>,
    /// What can happen in a vessel.
    pub reactions: Vec<GameReaction>,
    /// How items are made.
    #[serde(default)]
    pub recipes: Vec<GameRecipe>,
    /// How grades vary through the world, unless a block has a field of its own.
    pub grade_field: GameGradeField,
    /// How much the player's assays tell.
    #[serde(default)]
    pub assays: GameAssays,
    /// The rate law. With Moles, a rate is k times each reactant's moles to its order. With Fractions, those moles are
    /// divided by all the moles charged, and the rate is multiplied by them.
    #[serde(default)]
    pub kinetics: Word<RateLaw>,
    /// What a player starts with.
    #[serde(default)]
    pub progression: GameProgression,
    /// The game's own kinds of tool, beside the built-in five.
    #[serde(default)]
    pub tool_kinds: Vec<Text>,
    /// The declarations of the game's own fields, whose values each definition has under `custom`.
    #[serde(default)]
    pub fields: Vec<Object>,
}
