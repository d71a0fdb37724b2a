//! The baked `progression` of `workshop.ron`.

use super::stacks::ItemId;
use crate::core::chemistry::substance::SubstanceId;

/// What a player starts with.
#[derive(Debug, Clone, PartialEq)]
pub struct Progression {
    pub(crate) start: Vec<ItemId>,
    pub(crate) ambient: Vec<SubstanceId>,
    pub(crate) patience_seconds: f64,
}

impl Progression {
    /// `None` unless the patience is finite and above 0.
    pub(crate) fn new(start: Vec<ItemId>, ambient: Vec<SubstanceId>, patience_seconds: f64) -> Option<Self> {
        let is_valid = patience_seconds.is_finite() && patience_seconds > 0.0;
        if is_valid { Some(Self { start, ambient, patience_seconds }) } else { None }
    }

    /// The items that a new player has.
    pub fn start(&self) -> &[ItemId] {
        &self.start
    }

    /// The substances that are there for the taking, as the air is.
    pub fn ambient(&self) -> &[SubstanceId] {
        &self.ambient
    }

    /// How long a player will wait for a reaction.
    pub fn patience_seconds(&self) -> f64 {
        self.patience_seconds
    }
}
