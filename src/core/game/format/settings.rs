//! The parts of the export that come from `workshop.ron`.

use serde::{Deserialize, Serialize};

use crate::core::matter::assay::Band;
use crate::core::matter::instruments::Instruments;

/// Seeded noise that gives each point of the world a grade.
#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(feature = "authoring", derive(schemars::JsonSchema))]
#[serde(rename = "GradeField")]
pub(crate) struct GameGradeField {
    /// The number that decides the pattern.
    pub seed: i32,
    /// The poorest grade, from 0 to 1.
    pub min: f64,
    /// The richest grade, from 0 to 1.
    pub max: f64,
    /// About how far it is across one deposit, in blocks.
    pub scale: f64,
}

/// How much the player's assays tell. Each number is on the grade's scale, from 0 to 1.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "authoring", derive(schemars::JsonSchema))]
#[serde(rename = "Assays")]
pub(crate) struct GameAssays {
    /// A hand specimen below this is lean.
    pub lean_below: f64,
    /// A hand specimen above this is rich.
    pub rich_above: f64,
    /// The uncertainty of a density reading: half the width of its bracket.
    pub density: f64,
    /// The uncertainty of a fire assay.
    pub fire_assay: f64,
}

impl GameAssays {
    pub fn of(instruments: Instruments) -> Self {
        Self {
            lean_below: instruments.edges.upper(Band::Lean),
            rich_above: instruments.edges.lower(Band::Rich),
            density: instruments.density.share(),
            fire_assay: instruments.fire_assay.share(),
        }
    }
}

impl Default for GameAssays {
    fn default() -> Self {
        Self::of(Instruments::default())
    }
}

/// What a player starts with.
#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(feature = "authoring", derive(schemars::JsonSchema))]
#[serde(rename = "Progression")]
pub(crate) struct GameProgression {
    /// The ids of the items that a new player has.
    pub start: Vec<u32>,
    /// The ids of the substances that are there for the taking.
    pub ambient: Vec<u32>,
    /// How long a player will wait for a reaction, in seconds; 0 if the game has no progression.
    pub patience: f64,
}
