//! The export's substances and reactions.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::Text;
use super::own_values::OwnValues;
use crate::core::chemistry::substance::Phase;
use crate::core::game::word::Word;

/// One phase of one substance, with its thermochemical data.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "authoring", derive(schemars::JsonSchema))]
#[serde(rename = "Substance")]
pub(crate) struct GameSubstance {
    /// Its permanent id, from 1. The phases of a substance share their id and their key.
    pub id: u32,
    /// The word by which the catalogs name it. It can be renamed.
    pub key: Text,
    /// Its name for players.
    pub name: Text,
    /// Whether it is kept only so that old saves still open.
    pub deprecated: bool,
    /// The atoms of one unit, such as CaCO3, without the charge.
    pub formula: Text,
    /// The formula counted out, in order of atomic number.
    #[serde(skip_deserializing)]
    pub atoms: Vec<GameAtoms>,
    /// The electric charge, in elementary charges.
    pub charge: i32,
    /// The state of matter that this record is for. Aqueous is dissolved in water.
    pub phase: Word<Phase>,
    /// The mass of one mole, in g/mol.
    pub molar_mass: f64,
    /// Where the data come from.
    pub source: Text,
    /// Whether the record passes through a vat unchanged, and never forms there.
    #[serde(default)]
    pub vat_inert: bool,
    /// Whether a solver counts it by itself even where another record has the same formula and figures.
    #[serde(default)]
    pub isomer: bool,
    /// Its data from cold to hot. Each range starts where the one before it ends.
    pub shomate: SmallVec<[GameRange; 2]>,
    /// The values of the game's own fields.
    #[serde(default)]
    pub custom: OwnValues,
}

/// The atoms of one element in a formula.
#[derive(Serialize)]
#[cfg_attr(feature = "authoring", derive(schemars::JsonSchema))]
#[serde(rename = "Atoms")]
pub(crate) struct GameAtoms {
    /// The element's symbol, such as Cu.
    pub symbol: &'static str,
    /// How many atoms one unit has. It need not be whole.
    pub count: f64,
}

/// Shomate coefficients in the NIST WebBook's convention. With t = T/1000, the heat capacity in J/(mol K) is
/// Cp = a + b t + c t^2 + d t^3 + e/t^2.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "authoring", derive(schemars::JsonSchema))]
#[serde(rename = "Range")]
pub(crate) struct GameRange {
    /// The lowest temperature at which they hold, in K.
    pub t_min: f64,
    /// The highest temperature at which they hold, in K.
    pub t_max: f64,
    /// The constant term of Cp.
    pub a: f64,
    /// The coefficient of t in Cp.
    pub b: f64,
    /// The coefficient of t^2 in Cp.
    pub c: f64,
    /// The coefficient of t^3 in Cp.
    pub d: f64,
    /// The coefficient of 1/t^2 in Cp.
    pub e: f64,
    /// The constant term of the enthalpy H, in kJ/mol.
    pub f: f64,
    /// The constant term of the entropy S, in J/(mol K).
    pub g: f64,
    /// The enthalpy of formation at 298.15 K, in kJ/mol.
    pub h: f64,
}

/// A balanced reaction, which runs forward only.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "authoring", derive(schemars::JsonSchema))]
#[serde(rename = "Reaction")]
pub(crate) struct GameReaction {
    /// Its permanent id, from 1. Save games should store this, and not the key.
    pub id: u32,
    /// The word by which the catalogs name it. It can be renamed.
    pub key: Text,
    /// Its name for players.
    pub name: Text,
    /// Whether it is kept only so that old saves still open.
    pub deprecated: bool,
    /// Its reactants and its products.
    pub terms: SmallVec<[GameTerm; 4]>,
    /// How fast it goes.
    pub arrhenius: GameArrhenius,
    /// Where its rate comes from; it may be empty.
    pub source: Text,
    /// The values of the game's own fields.
    #[serde(default)]
    pub custom: OwnValues,
}

/// One substance in a reaction.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "authoring", derive(schemars::JsonSchema))]
#[serde(rename = "Term")]
pub(crate) struct GameTerm {
    /// The substance's id.
    pub substance: u32,
    /// The phase of the substance's record.
    pub phase: Word<Phase>,
    /// Its moles in one mole of reaction: negative for a reactant, and positive for a product.
    pub coefficient: f64,
    /// The power of its amount in the rate law; 0 for a product.
    pub order: f64,
}

/// The rate constant is k = a exp(-Ea/(R T)).
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "authoring", derive(schemars::JsonSchema))]
#[serde(rename = "Arrhenius")]
pub(crate) struct GameArrhenius {
    /// The pre-exponential factor, in the unit of k.
    pub a: f64,
    /// The activation energy Ea, in kJ/mol.
    pub ea_kj_per_mol: f64,
}
