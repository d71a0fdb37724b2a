//! Where in the world a block is found.

use super::composition::Grade;
use super::grade_field::{GradeField, WorldPosition};

/// Where in the world a block is found.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Occurrence {
    pub(crate) share: f64,
    pub(crate) min_y: Option<i32>,
    pub(crate) max_y: Option<i32>,
    pub(crate) own_field: OwnGradeField,
}

impl Occurrence {
    /// `None` if the share is out of range, or the levels are out of order.
    pub(crate) fn new(share: f64, min_y: Option<i32>, max_y: Option<i32>, own_field: OwnGradeField) -> Option<Self> {
        let are_in_order = min_y.unwrap_or(i32::MIN) <= max_y.unwrap_or(i32::MAX);
        let is_valid = share > 0.0 && share <= 1.0 && are_in_order;
        if is_valid { Some(Self { share, min_y, max_y, own_field }) } else { None }
    }

    /// The share of all blocks at its depths that are this one. It is above 0, and at most 1.
    pub fn share(&self) -> f64 {
        self.share
    }

    /// How many blocks a player digs, on average, to find one.
    #[cfg(feature = "authoring")]
    pub(crate) fn rarity(&self) -> f64 {
        1.0 / self.share
    }

    /// The lowest level at which it is found, if there is one.
    pub fn min_y(&self) -> Option<i32> {
        self.min_y
    }

    /// The highest level at which it is found, if there is one.
    pub fn max_y(&self) -> Option<i32> {
        self.max_y
    }

    /// Whether the block at this point is within its depths.
    pub fn covers(&self, position: WorldPosition) -> bool {
        let level = position.y.floor();
        let is_high_enough = self.min_y.is_none_or(|lowest| level >= f64::from(lowest));
        let is_low_enough = self.max_y.is_none_or(|highest| level <= f64::from(highest));
        is_high_enough && is_low_enough
    }

    /// As it would stand inside a sentence: `from Y −64 to 32`.
    #[cfg(feature = "authoring")]
    pub(crate) fn depths_in_words(&self) -> String {
        let words = match (self.min_y, self.max_y) {
            (Some(lowest), Some(highest)) => format!("from Y {lowest} to {highest}"),
            (Some(lowest), None) => format!("at Y {lowest} and above"),
            (None, Some(highest)) => format!("at Y {highest} and below"),
            (None, None) => "at every depth".to_owned(),
        };
        words.replace('-', "−")
    }
}

/// The parts of the game's grade field that one block has otherwise.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct OwnGradeField {
    pub seed: Option<i32>,
    pub min: Option<Grade>,
    pub max: Option<Grade>,
    pub scale: Option<f64>,
}

impl OwnGradeField {
    /// The parts in which `field` is not the game's.
    pub fn differing(field: GradeField, of_game: GradeField) -> Self {
        fn unless_same<T: PartialEq>(own: T, of_game: T) -> Option<T> {
            if own == of_game { None } else { Some(own) }
        }
        Self {
            seed: unless_same(field.seed, of_game.seed),
            min: unless_same(field.min, of_game.min),
            max: unless_same(field.max, of_game.max),
            scale: unless_same(field.scale, of_game.scale),
        }
    }

    /// A bound of its own that lies beyond the game's other bound takes that one with it. The rules report this, so it
    /// comes about only with the field of another game.
    pub fn over(self, of_game: GradeField) -> GradeField {
        let mut min = self.min.unwrap_or(of_game.min);
        let mut max = self.max.unwrap_or(of_game.max);
        if min > max && self.min.is_some() {
            max = min;
        } else if min > max {
            min = max;
        }
        GradeField { seed: self.seed.unwrap_or(of_game.seed), min, max, scale: self.scale.unwrap_or(of_game.scale) }
    }
}
