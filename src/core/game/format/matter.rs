//! The export's blocks, items and recipes.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::Text;
use super::own_values::OwnValues;
use super::settings::GameGradeField;
use crate::core::chemistry::substance::Phase;
use crate::core::game::word::Word;
use crate::core::matter::block::Render;
use crate::core::matter::composition::Role;

/// One kind of block of the world.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "authoring", derive(schemars::JsonSchema))]
#[serde(rename = "Block")]
pub(crate) struct GameBlock {
    /// Its permanent id, from 1. Save games should store this, and not the key.
    pub id: u16,
    /// The word by which the catalogs name it. It can be renamed.
    pub key: Text,
    /// Its name for players.
    pub name: Text,
    /// Whether it is kept only so that old saves still open.
    pub deprecated: bool,
    /// How it is drawn. Nothing shows through Opaque, each pixel of Cutout is there or not, and Transparent is blended.
    #[cfg_attr(feature = "authoring", schemars(extend("default" = Render::Opaque)))]
    pub render: Word<Render>,
    /// Whether it stops the player.
    #[cfg_attr(feature = "authoring", schemars(extend("default" = true)))]
    pub solid: bool,
    /// The tool that it takes to harvest it.
    pub tool: GameTool,
    /// Where in the world it is found.
    #[serde(default)]
    pub occurs: GameOccurrence,
    /// The images on its faces.
    pub textures: GameTextures,
    /// The substances that one block is made of. A plain building block has none.
    pub composition: SmallVec<[GameComponent; 4]>,
    /// The values of the game's own fields.
    #[serde(default)]
    pub custom: OwnValues,
}

/// The tool that an item is, or that a block needs.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "authoring", derive(schemars::JsonSchema))]
#[serde(rename = "Tool")]
pub(crate) struct GameTool {
    /// Pickaxe, Axe, Shovel, Hoe, Hammer or one of `tool_kinds`; empty for no tool.
    pub kind: Text,
    /// How good the tool is, from 0. A tool harvests the blocks of its kind up to its own tier.
    pub tier: u8,
}

/// Where in the world a block is found.
#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(feature = "authoring", derive(schemars::JsonSchema))]
#[serde(rename = "Occurs")]
pub(crate) struct GameOccurrence {
    /// The share of all blocks at its depths that are this one; 0 if it is not found in the world.
    pub share: f64,
    /// The lowest level at which it is found; -100000000 for no limit.
    #[cfg_attr(feature = "authoring", schemars(extend("default" = -crate::core::kinds::occurs::FARTHEST_LEVEL)))]
    pub min_y: i32,
    /// The highest level at which it is found; 100000000 for no limit.
    #[cfg_attr(feature = "authoring", schemars(extend("default" = crate::core::kinds::occurs::FARTHEST_LEVEL)))]
    pub max_y: i32,
    /// The field that gives its grades, with the game's parts filled in.
    pub grade_field: GameGradeField,
}

/// The images of a block, as paths from the catalog folder with `/` between their parts.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "authoring", derive(schemars::JsonSchema))]
#[serde(rename = "Textures")]
pub(crate) struct GameTextures {
    /// The image on the upper face; empty for none.
    pub top: Text,
    /// The image on the lower face; empty for none.
    pub bottom: Text,
    /// The image on the four upright faces; empty for none.
    pub side: Text,
}

/// One substance in a block.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "authoring", derive(schemars::JsonSchema))]
#[serde(rename = "Component")]
pub(crate) struct GameComponent {
    /// The substance's id.
    pub substance: u32,
    /// The phase of the substance's record.
    #[cfg_attr(feature = "authoring", schemars(extend("default" = Phase::Solid)))]
    pub phase: Word<Phase>,
    /// The moles in one block, before its role scales them.
    pub moles: f64,
    /// How the moles follow the grade g. PrimaryOre multiplies them by g, Gangue by 1 - g, and Fixed by 1.
    pub role: Word<Role>,
}

/// One kind of thing that the player carries in stacks.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "authoring", derive(schemars::JsonSchema))]
#[serde(rename = "Item")]
pub(crate) struct GameItem {
    /// Its permanent id, from 1. Save games should store this, and not the key.
    pub id: u32,
    /// The word by which the catalogs name it. It can be renamed.
    pub key: Text,
    /// Its name for players.
    pub name: Text,
    /// Whether it is kept only so that old saves still open.
    pub deprecated: bool,
    /// How many fit in one slot of the inventory.
    #[cfg_attr(feature = "authoring", schemars(extend("default" = 1)))]
    pub max_stack: u32,
    /// The id of the block that it becomes when it is put down; 0 for none.
    pub places: u16,
    /// The tool that it is.
    pub tool: GameTool,
    /// The hottest that it makes a vessel, in K; 0 for none.
    #[serde(default)]
    pub heat: f64,
    /// Its image, as a path from the catalog folder; empty for none.
    pub icon: Text,
    /// The values of the game's own fields.
    #[serde(default)]
    pub custom: OwnValues,
}

/// One way to make an item.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "authoring", derive(schemars::JsonSchema))]
#[serde(rename = "Recipe")]
pub(crate) struct GameRecipe {
    /// Its permanent id, from 1. Save games should store this, and not the key.
    pub id: u32,
    /// The word by which the catalogs name it. It can be renamed.
    pub key: Text,
    /// Its name for players.
    pub name: Text,
    /// Whether it is kept only so that old saves still open.
    pub deprecated: bool,
    /// The items that it uses up.
    pub items: Vec<GameItemCount>,
    /// The bulk matter that it uses up.
    pub matter: Vec<GamePortion>,
    /// The ids of the items that the player must have, and keeps.
    pub needs: Vec<u32>,
    /// The heat that it takes, in K; 0 for none.
    pub heat: f64,
    /// What it makes.
    pub makes: GameItemCount,
    /// The values of the game's own fields.
    pub custom: OwnValues,
}

/// So many of one item.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "authoring", derive(schemars::JsonSchema))]
#[serde(rename = "ItemCount")]
pub(crate) struct GameItemCount {
    /// The item's id.
    pub item: u32,
    /// How many, from 1.
    #[cfg_attr(feature = "authoring", schemars(extend("default" = 1)))]
    pub count: u32,
}

/// A mass of one substance, in any of its phases.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "authoring", derive(schemars::JsonSchema))]
#[serde(rename = "Portion")]
pub(crate) struct GamePortion {
    /// The substance's id.
    pub substance: u32,
    /// The mass, in kg.
    pub kg: f64,
}
