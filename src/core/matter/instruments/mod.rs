//! How good a game's assays are: where its bands meet, and how far each instrument may be off.

use std::ops::RangeInclusive;

use super::assay::{Band, Measurement, Method, Reading, SampleId};
use super::composition::{Grade, MassFraction};

/// The share of a method's uncertainty that its scatter may use. The rest is room for rounding to whole percent.
const SCATTER_SHARE: f64 = 0.75;
/// How far from a band's edge, or from a whole percent, rounding noise may carry a value that is really on it.
const NOISE: f64 = 1e-12;

/// Half the width of a bracket, in whole percentage points.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Uncertainty(u32);

impl Uncertainty {
    /// Below 2 points, the quarter that the scatter leaves is less than the half point that rounding may take.
    pub const ALLOWED_POINTS: RangeInclusive<u32> = 2..=50;

    pub fn of_points(points: u32) -> Option<Self> {
        if Self::ALLOWED_POINTS.contains(&points) { Some(Self(points)) } else { None }
    }

    /// From the scale of 0 to 1. `None` unless that is an allowed whole percent.
    pub fn of_share(share: f64) -> Option<Self> {
        let nearest = Self::of_points((share * 100.0).round() as u32)?;
        if (nearest.share() - share).abs() <= NOISE { Some(nearest) } else { None }
    }

    pub fn points(self) -> u32 {
        self.0
    }

    /// On the scale from 0 to 1.
    pub fn share(self) -> f64 {
        f64::from(self.0) / 100.0
    }
}

/// The two ends of the middle band, which are both inside it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct BandEdges {
    lean_below: Grade,
    rich_above: Grade,
}

impl BandEdges {
    /// `None` if they are out of order.
    pub fn new(lean_below: Grade, rich_above: Grade) -> Option<Self> {
        if lean_below <= rich_above { Some(Self { lean_below, rich_above }) } else { None }
    }

    pub fn band_of(self, value: f64) -> Band {
        if value < self.lean_below.get() - NOISE {
            Band::Lean
        } else if value <= self.rich_above.get() + NOISE {
            Band::Middling
        } else {
            Band::Rich
        }
    }

    pub fn lower(self, band: Band) -> f64 {
        match band {
            Band::Lean => 0.0,
            Band::Middling => self.lean_below.get(),
            Band::Rich => self.rich_above.get(),
        }
    }

    pub fn upper(self, band: Band) -> f64 {
        match band {
            Band::Lean => self.lean_below.get(),
            Band::Middling => self.rich_above.get(),
            Band::Rich => 1.0,
        }
    }
}

/// A game's band edges and uncertainties. [`Snapshot::instruments`](crate::Snapshot::instruments) gives a folder's.
///
/// By default ore is lean below 0.30 and rich above 0.65, the balance reads to ± 0.15, and the fire assay to ± 0.03.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Instruments {
    pub(crate) edges: BandEdges,
    pub(crate) density: Uncertainty,
    pub(crate) fire_assay: Uncertainty,
}

impl Default for Instruments {
    fn default() -> Self {
        Self {
            edges: BandEdges { lean_below: Grade(0.30), rich_above: Grade(0.65) },
            density: Uncertainty(15),
            fire_assay: Uncertainty(3),
        }
    }
}

impl Instruments {
    /// Reads a block's grade.
    pub fn read_grade(&self, method: Method, grade: Grade, sample: SampleId) -> Reading {
        self.read(method, grade.get(), sample)
    }

    /// Reads a substance's share of a batch.
    pub fn read_fraction(&self, method: Method, fraction: MassFraction, sample: SampleId) -> Reading {
        self.read(method, fraction.get(), sample)
    }

    /// Half the width of a method's bracket, on the scale from 0 to 1. A hand specimen has none.
    pub fn uncertainty(&self, method: Method) -> Option<f64> {
        self.uncertainty_of(method).map(Uncertainty::share)
    }

    /// The least and the greatest value that a reading of these instruments allows.
    pub fn bracket(&self, reading: &Reading) -> (f64, f64) {
        match reading {
            Reading::Band(band) => (self.edges.lower(*band), self.edges.upper(*band)),
            Reading::Measurement(measurement) => {
                let least = (measurement.value() - measurement.uncertainty()).max(0.0);
                let greatest = (measurement.value() + measurement.uncertainty()).min(1.0);
                (least, greatest)
            }
        }
    }

    pub(crate) fn uncertainty_of(&self, method: Method) -> Option<Uncertainty> {
        match method {
            Method::HandSpecimen => None,
            Method::Density => Some(self.density),
            Method::FireAssay => Some(self.fire_assay),
        }
    }

    fn read(&self, method: Method, truth: f64, sample: SampleId) -> Reading {
        let Some(uncertainty) = self.uncertainty_of(method) else { return Reading::Band(self.edges.band_of(truth)) };
        let error = sample.scatter() * uncertainty.share() * SCATTER_SHARE;
        let value = (truth + error).clamp(0.0, 1.0);
        Reading::Measurement(Measurement { method, value, uncertainty })
    }
}

#[cfg(all(test, feature = "authoring"))]
mod tests;
