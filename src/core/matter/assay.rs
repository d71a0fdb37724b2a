//! The three ways to judge an ore, and the words for each result.

use super::composition::{Grade, MassFraction};

/// The share of a method's uncertainty that its scatter may use. The rest is room for rounding to whole percent.
const SCATTER_SHARE: f64 = 0.75;
/// How far past a band's edge rounding noise may carry a value that is really on it.
const EDGE_TOLERANCE: f64 = 1e-12;

/// Identifies a sample, and with it the sample's scatter.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct SampleId(pub u64);

impl SampleId {
    /// A number in [−1, 1), evenly spread, the same on every platform and in every release.
    pub fn scatter(self) -> f64 {
        (split_mix(self.0) >> 11) as f64 / (1u64 << 52) as f64 - 1.0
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
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// By eye and weight. It gives a band, and returns the sample.
    HandSpecimen,
    /// By balance, to ± 0.15. It returns the sample.
    Density,
    /// By cupellation, to ± 0.03. It consumes the sample.
    FireAssay,
}

impl Method {
    pub(crate) const ALL: [Self; 3] = [Self::HandSpecimen, Self::Density, Self::FireAssay];

    /// The name for people.
    pub fn name(self) -> &'static str {
        ["Hand specimen", "Density", "Fire assay"][self as usize]
    }

    /// Whether the sample is gone afterwards.
    pub fn consumes_sample(self) -> bool {
        self == Self::FireAssay
    }

    /// Reads a block's grade.
    pub fn read_grade(self, grade: Grade, sample: SampleId) -> Reading {
        self.read(grade.get(), sample)
    }

    /// Reads a substance's share of a batch.
    pub fn read_fraction(self, fraction: MassFraction, sample: SampleId) -> Reading {
        self.read(fraction.get(), sample)
    }

    fn read(self, truth: f64, sample: SampleId) -> Reading {
        let uncertainty = match self {
            Self::HandSpecimen => return Reading::Band(Band::of(truth)),
            Self::Density => 0.15,
            Self::FireAssay => 0.03,
        };
        let value = (truth + sample.scatter() * uncertainty * SCATTER_SHARE).clamp(0.0, 1.0);
        Reading::Measurement(Measurement { method: self, value, uncertainty })
    }
}

/// What a hand specimen can tell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Band {
    /// Below 0.30.
    Lean,
    /// From 0.30 to 0.65, both included.
    Middling,
    /// Above 0.65.
    Rich,
}

impl Band {
    pub(crate) const ALL: [Self; 3] = [Self::Lean, Self::Middling, Self::Rich];
    const EDGES: [f64; 4] = [0.0, 0.30, 0.65, 1.0];

    pub(crate) fn of(value: f64) -> Self {
        if value < Self::EDGES[1] - EDGE_TOLERANCE {
            Self::Lean
        } else if value <= Self::EDGES[2] + EDGE_TOLERANCE {
            Self::Middling
        } else {
            Self::Rich
        }
    }

    /// The name in lower case.
    pub fn name(self) -> &'static str {
        ["lean", "middling", "rich"][self as usize]
    }
}

/// A number with its error bar.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Measurement {
    method: Method,
    value: f64,
    uncertainty: f64,
}

impl Measurement {
    /// What the instrument read, from 0 to 1.
    pub fn value(&self) -> f64 {
        self.value
    }

    /// Half the width of the bracket, which always holds the true value.
    pub fn uncertainty(&self) -> f64 {
        self.uncertainty
    }

    /// The value and the uncertainty in whole percent, as the player is told them.
    pub(crate) fn in_percent(&self) -> (u32, u32) {
        ((self.value * 100.0).round() as u32, (self.uncertainty * 100.0).round() as u32)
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

    /// The least and the greatest value that the reading allows.
    pub fn bracket(&self) -> (f64, f64) {
        match *self {
            Self::Band(band) => (Band::EDGES[band as usize], Band::EDGES[band as usize + 1]),
            Self::Measurement(Measurement { value, uncertainty, .. }) => {
                ((value - uncertainty).max(0.0), (value + uncertainty).min(1.0))
            }
        }
    }

    /// The sentence that the player reads.
    pub fn narrative(&self) -> String {
        match self {
            Self::Band(Band::Lean) => "By eye and weight, this is lean ore — most of it is waste rock.".to_owned(),
            Self::Band(band) => format!("By eye and weight, this looks like {} ore.", band.name()),
            Self::Measurement(measurement) => {
                let instrument = if measurement.method == Method::Density { "balance" } else { "fire assay" };
                let (percent, points) = measurement.in_percent();
                format!("The {instrument} reads about {percent}% grade, give or take {points} points.")
            }
        }
    }
}
