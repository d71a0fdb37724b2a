//! The grade at each point of the world. `docs/models.md` has the recipe for a port.

use fastnoise_lite::{FastNoiseLite, FractalType, NoiseType};

use super::assay::Band;
use super::composition::Grade;
use crate::core::chemistry::units::QuantityError;

/// Summed octaves seldom come near ±1, so the noise is stretched to reach both bounds.
const CONTRAST: f64 = 1.6;

/// A point in the world, in blocks. Y is up.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct WorldPosition([f64; 3]);

impl WorldPosition {
    /// Beyond this the noise's 32-bit cell numbers could overflow.
    pub(crate) const REACH: f64 = 1e8;

    /// Refuses a coordinate that is not within ±100,000,000.
    pub fn new(x: f64, y: f64, z: f64) -> Result<Self, QuantityError> {
        match [x, y, z].into_iter().find(|value| !(-Self::REACH..=Self::REACH).contains(value)) {
            Some(value) => Err(QuantityError { quantity: "a coordinate", expected: "within ±100,000,000", value }),
            None => Ok(Self([x, y, z])),
        }
    }

    /// X, Y and Z.
    pub fn coordinates(self) -> [f64; 3] {
        self.0
    }
}

/// Seeded, continuous noise between two grades.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct GradeField {
    seed: i32,
    min: Grade,
    max: Grade,
    /// The size of a deposit, in blocks.
    scale: f64,
}

impl GradeField {
    pub(crate) fn new(seed: i32, min: Grade, max: Grade, scale: f64) -> Option<Self> {
        (min <= max && scale >= 1.0).then_some(Self { seed, min, max, scale })
    }

    /// The seed, the least and the greatest grade, and the scale.
    pub(crate) fn settings(&self) -> (i32, f64, f64, f64) {
        (self.seed, self.min.0, self.max.0, self.scale)
    }

    /// The grade at a point.
    pub fn grade_at(&self, position: WorldPosition) -> Grade {
        let mut noise = FastNoiseLite::with_seed(self.seed);
        noise.set_noise_type(Some(NoiseType::OpenSimplex2S));
        noise.set_fractal_type(Some(FractalType::FBm));
        noise.set_fractal_octaves(Some(3));
        noise.set_frequency(Some(1.0));
        let [x, y, z] = position.0.map(|coordinate| coordinate / self.scale);
        let share = 0.5 + 0.5 * CONTRAST * f64::from(noise.get_noise_3d(x, y, z));
        Grade((self.min.0 + (self.max.0 - self.min.0) * share).clamp(self.min.0, self.max.0))
    }
}

/// A level rectangle of the field, sampled on a grid.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Slice {
    pub field: GradeField,
    pub y: f64,
    /// The least and the greatest (x, z).
    pub corners: [[f64; 2]; 2],
    pub cells: [usize; 2],
}

impl Slice {
    /// The grade at each cell's centre, row by row from the greatest z. Outside the world there is none.
    pub fn grades(self) -> impl Iterator<Item = Option<Grade>> {
        let ([low, high], [columns, rows]) = (self.corners, self.cells);
        let along = move |axis: usize, cell: usize| {
            low[axis] + (high[axis] - low[axis]) * (cell as f64 + 0.5) / self.cells[axis] as f64
        };
        let cells = (0..rows).rev().flat_map(move |row| (0..columns).map(move |column| (column, row)));
        cells.map(move |(column, row)| {
            WorldPosition::new(along(0, column), self.y, along(1, row)).ok().map(|at| self.field.grade_at(at))
        })
    }
}

/// The shares of `grades` that are lean, middling and rich.
pub(crate) fn band_shares(grades: impl Iterator<Item = Grade>) -> [f64; 3] {
    let mut counts = [0u32; 3];
    grades.for_each(|grade| counts[Band::of(grade.get()) as usize] += 1);
    counts.map(|count| f64::from(count) / f64::from(counts.iter().sum::<u32>().max(1)))
}
