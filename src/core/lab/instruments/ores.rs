//! The two ores that are to be told apart.

use serde::Serialize;

use crate::core::lab::grade::grade_as_number;
use crate::core::matter::composition::Grade;
use crate::core::text::phrase::{exact, rounded};

/// Enough for any gap that is meant, and too few for the noise of a subtraction.
const GAP_DIGITS: usize = 6;

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("the two ores have the same grade, so neither is the richer")]
pub(crate) struct SameGrade;

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub(crate) struct OrePair {
    #[serde(serialize_with = "grade_as_number")]
    poorer: Grade,
    #[serde(serialize_with = "grade_as_number")]
    richer: Grade,
}

impl OrePair {
    /// The grades that are compared, unless the designer says otherwise.
    pub const USUAL_GRADES: [Grade; 2] = [Grade(0.45), Grade(0.55)];

    /// The grades may come in either order.
    pub fn new([one, other]: [Grade; 2]) -> Result<Self, SameGrade> {
        if one < other {
            Ok(Self { poorer: one, richer: other })
        } else if other < one {
            Ok(Self { poorer: other, richer: one })
        } else {
            Err(SameGrade)
        }
    }

    pub fn poorer(self) -> Grade {
        self.poorer
    }

    pub fn richer(self) -> Grade {
        self.richer
    }

    /// `Grades 0.45 and 0.55`.
    pub fn these_ores_in_words(self) -> String {
        format!("Grades {} and {}", exact(self.poorer.get()), exact(self.richer.get()))
    }

    pub fn any_ores_in_words(self) -> String {
        format!("Any two ores {} apart, from grade 0 to 1", self.gap_in_words())
    }

    /// `10 points`.
    pub(super) fn gap_in_words(self) -> String {
        let points = rounded(self.gap() * 100.0, GAP_DIGITS);
        if points == "1" { "1 point".to_owned() } else { format!("{points} points") }
    }

    /// On the scale from 0 to 1.
    fn gap(self) -> f64 {
        self.richer.get() - self.poorer.get()
    }

    /// Two ores with the same gap. At 0 the poorer has grade 0, and at 1 the richer has grade 1.
    pub(super) fn moved_to(self, along_the_scale: f64) -> Self {
        let poorer = along_the_scale * (1.0 - self.gap());
        Self { poorer: Grade(poorer), richer: Grade((poorer + self.gap()).min(1.0)) }
    }
}
