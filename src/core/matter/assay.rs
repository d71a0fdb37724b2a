//! The three ways to judge an ore, and the words for each result.

use serde::{Deserialize, Serialize};

use super::composition::{Grade, MassFraction};
use super::instruments::{Instruments, Uncertainty};

/// Identifies a sample, and with it the sample's scatter.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct SampleId(pub u64);

impl SampleId {
    /// A number in [−1, 1), evenly spread, the same on every platform and in every release.
    pub fn scatter(self) -> f64 {
        // An f64 holds 53 bits exactly, and dividing those by 2⁵² spreads them over [0, 2).
        let top_53_bits = split_mix(self.0) >> 11;
        top_53_bits as f64 / (1u64 << 52) as f64 - 1.0
    }
}

/// One output of SplitMix64 (Steele, Lea and Flood, 2014) from `state`.
fn split_mix(state: u64) -> u64 {
    let mut z = state.wrapping_add(0x9E37_79B9_7F4A_7C15);
    z = (z ^ (z >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    z ^ (z >> 31)
}

/// A way to judge an ore.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Method {
    /// By eye and weight. It gives a band, and returns the sample.
    HandSpecimen,
    /// By balance, to ± 0.15 by default. It returns the sample.
    Density,
    /// By cupellation, to ± 0.03 by default. It consumes the sample.
    FireAssay,
}

impl Method {
    #[cfg(feature = "authoring")]
    pub(crate) const ALL: [Self; 3] = [Self::HandSpecimen, Self::Density, Self::FireAssay];

    /// The name for people.
    pub fn name(self) -> &'static str {
        match self {
            Self::HandSpecimen => "Hand specimen",
            Self::Density => "Density",
            Self::FireAssay => "Fire assay",
        }
    }

    /// The name, for a place where the text around it speaks of the balance.
    #[cfg(feature = "authoring")]
    pub(crate) fn name_with_instrument(self) -> &'static str {
        if self == Self::Density { "Density (balance)" } else { self.name() }
    }

    /// What the player judges with, as it follows "the" in a sentence.
    pub(crate) fn instrument(self) -> &'static str {
        match self {
            Self::HandSpecimen => "eye",
            Self::Density => "balance",
            Self::FireAssay => "fire assay",
        }
    }

    /// Whether the sample is gone afterwards.
    pub fn consumes_sample(self) -> bool {
        self == Self::FireAssay
    }

    /// Reads a block's grade with the default instruments. [`Instruments::read_grade`] follows a game's own.
    pub fn read_grade(self, grade: Grade, sample: SampleId) -> Reading {
        Instruments::default().read_grade(self, grade, sample)
    }

    /// Reads a substance's share of a batch with the default instruments. [`Instruments::read_fraction`] follows a
    /// game's own.
    pub fn read_fraction(self, fraction: MassFraction, sample: SampleId) -> Reading {
        Instruments::default().read_fraction(self, fraction, sample)
    }
}

/// What a hand specimen can tell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Band {
    /// Below the lower edge, which is 0.30 by default.
    Lean,
    /// From one edge to the other, both included.
    Middling,
    /// Above the upper edge, which is 0.65 by default.
    Rich,
}

impl Band {
    #[cfg(feature = "authoring")]
    pub(crate) const ALL: [Self; 3] = [Self::Lean, Self::Middling, Self::Rich];

    /// The name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Lean => "lean",
            Self::Middling => "middling",
            Self::Rich => "rich",
        }
    }
}

/// A number with its error bar.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Measurement {
    pub(super) method: Method,
    pub(super) value: f64,
    pub(super) uncertainty: Uncertainty,
}

impl Measurement {
    /// What the instrument read, from 0 to 1.
    pub fn value(&self) -> f64 {
        self.value
    }

    /// Half the width of the bracket, which always holds the true value.
    pub fn uncertainty(&self) -> f64 {
        self.uncertainty.share()
    }

    /// The value in whole percent, as the player is told it.
    pub(crate) fn percent(&self) -> u32 {
        (self.value * 100.0).round() as u32
    }

    /// The uncertainty in whole percentage points, as the player is told it.
    pub(crate) fn points(&self) -> u32 {
        self.uncertainty.points()
    }
}

/// The result of an assay. A band has no number to leak.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Reading {
    /// From a hand specimen.
    Band(Band),
    /// From an instrument.
    Measurement(Measurement),
}

impl Reading {
    /// The method that gave this reading.
    pub fn method(&self) -> Method {
        match self {
            Self::Band(_) => Method::HandSpecimen,
            Self::Measurement(measurement) => measurement.method,
        }
    }

    /// The least and the greatest value that the reading allows. A band does not know its edges, so this gives the
    /// default ones. [`Instruments::bracket`] gives a game's own.
    pub fn bracket(&self) -> (f64, f64) {
        Instruments::default().bracket(self)
    }

    /// The sentence that the player reads.
    pub fn narrative(&self) -> String {
        match self {
            Self::Band(Band::Lean) => "By eye and weight, this is lean ore — most of it is waste rock.".to_owned(),
            Self::Band(band) => format!("By eye and weight, this looks like {} ore.", band.name()),
            Self::Measurement(measurement) => {
                let instrument = measurement.method.instrument();
                let percent = measurement.percent();
                let points = measurement.points();
                format!("The {instrument} reads about {percent}% grade, give or take {points} points.")
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_edges_of_the_middle_band_are_inside_it() {
        let by_hand = |grade| Method::HandSpecimen.read_grade(Grade::new(grade).unwrap(), SampleId(1));
        assert_eq!(by_hand(0.2999), Reading::Band(Band::Lean));
        assert_eq!(by_hand(0.3), Reading::Band(Band::Middling));
        assert_eq!(by_hand(0.65), Reading::Band(Band::Middling));
        assert_eq!(by_hand(0.6501), Reading::Band(Band::Rich));
    }
}
