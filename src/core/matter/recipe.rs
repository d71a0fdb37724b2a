//! A baked recipe.

use std::num::NonZeroU32;
use std::sync::Arc;

use super::stacks::ItemId;
use crate::core::chemistry::substance::SubstanceId;
use crate::core::chemistry::units::Kelvin;
use crate::core::custom::CustomFields;

/// A recipe's permanent id.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RecipeId(pub u32);

/// So many of one item.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct ItemCount {
    /// The item.
    pub item: ItemId,
    /// How many.
    pub count: NonZeroU32,
}

/// A mass of one substance, in any of its phases.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Portion {
    /// The substance.
    pub substance: SubstanceId,
    /// The mass, which is above 0.
    pub kilograms: f64,
}

impl Portion {
    /// `None` unless the mass is finite and above 0.
    pub(crate) fn new(substance: SubstanceId, kilograms: f64) -> Option<Self> {
        if kilograms.is_finite() && kilograms > 0.0 { Some(Self { substance, kilograms }) } else { None }
    }
}

/// A baked recipe.
#[derive(Debug, Clone, PartialEq)]
pub struct Recipe {
    pub(crate) id: RecipeId,
    pub(crate) key: Arc<str>,
    pub(crate) name: Arc<str>,
    pub(crate) is_deprecated: bool,
    pub(crate) items: Vec<ItemCount>,
    pub(crate) matter: Vec<Portion>,
    pub(crate) needs: Vec<ItemId>,
    pub(crate) heat: Option<Kelvin>,
    pub(crate) makes: ItemCount,
    pub(crate) custom: CustomFields,
}

impl Recipe {
    /// The permanent id.
    pub fn id(&self) -> RecipeId {
        self.id
    }

    /// The key.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// The name for players.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it is kept only for old saves.
    pub fn is_deprecated(&self) -> bool {
        self.is_deprecated
    }

    /// The items that it uses up.
    pub fn items(&self) -> &[ItemCount] {
        &self.items
    }

    /// The bulk matter that it uses up.
    pub fn matter(&self) -> &[Portion] {
        &self.matter
    }

    /// The items that the player must have, and keeps.
    pub fn needs(&self) -> &[ItemId] {
        &self.needs
    }

    /// The heat that it takes.
    pub fn heat(&self) -> Option<Kelvin> {
        self.heat
    }

    /// What it makes.
    pub fn makes(&self) -> ItemCount {
        self.makes
    }

    /// The values of the studio's own fields.
    pub fn custom(&self) -> &CustomFields {
        &self.custom
    }
}
