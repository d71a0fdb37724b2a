//! The grade at each point of the world. `docs/models.md` has the steps for a port.

use fastnoise_lite::{FastNoiseLite, FractalType, NoiseType};

use super::composition::Grade;
use crate::core::chemistry::units::QuantityError;

const OCTAVES: i32 = 3;
/// Summed octaves seldom come near ±1, so the noise is stretched to reach both bounds.
const CONTRAST: f64 = 1.6;
/// No deposit is smaller than one block.
const LEAST_SCALE: f64 = 1.0;

/// A point in the world, in blocks. Y is up.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct WorldPosition {
    pub(crate) x: f64,
    pub(crate) y: f64,
    pub(crate) z: f64,
}

impl WorldPosition {
    /// Beyond this the noise's 32-bit cell numbers could overflow.
    pub(crate) const REACH: f64 = 1e8;

    /// Refuses a coordinate that is not within ±100,000,000.
    pub fn new(x: f64, y: f64, z: f64) -> Result<Self, QuantityError> {
        for value in [x, y, z] {
            if !(-Self::REACH..=Self::REACH).contains(&value) {
                return Err(QuantityError { quantity: "a coordinate", expected: "within ±100,000,000", value });
            }
        }
        Ok(Self { x, y, z })
    }

    /// X, Y and Z.
    pub fn coordinates(self) -> [f64; 3] {
        [self.x, self.y, self.z]
    }
}

/// Seeded, continuous noise between two grades.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct GradeField {
    pub(crate) seed: i32,
    pub(crate) min: Grade,
    pub(crate) max: Grade,
    /// The size of a deposit, in blocks.
    pub(crate) scale: f64,
}

impl GradeField {
    pub(crate) fn new(seed: i32, min: Grade, max: Grade, scale: f64) -> Option<Self> {
        let is_valid = min <= max && scale.is_finite() && scale >= LEAST_SCALE;
        if is_valid { Some(Self { seed, min, max, scale }) } else { None }
    }

    /// The grade at a point.
    pub fn grade_at(&self, position: WorldPosition) -> Grade {
        let min = self.min.get();
        let max = self.max.get();
        let share = 0.5 + 0.5 * CONTRAST * self.noise_at(position);
        let grade = min + (max - min) * share;
        Grade(grade.clamp(min, max))
    }

    /// The noise is as often above its middle as below, so half of all blocks are richer than this.
    #[cfg(feature = "authoring")]
    pub(crate) fn typical_grade(&self) -> Grade {
        Grade(self.min.get().midpoint(self.max.get()))
    }

    /// From −1 to 1.
    fn noise_at(&self, position: WorldPosition) -> f64 {
        let mut noise = FastNoiseLite::with_seed(self.seed);
        noise.set_noise_type(Some(NoiseType::OpenSimplex2S));
        noise.set_fractal_type(Some(FractalType::FBm));
        noise.set_fractal_octaves(Some(OCTAVES));
        // The library's frequency has only 32 bits, so the coordinates are scaled here instead.
        noise.set_frequency(Some(1.0));
        let x = position.x / self.scale;
        let y = position.y / self.scale;
        let z = position.z / self.scale;
        f64::from(noise.get_noise_3d(x, y, z))
    }
}

#[cfg(all(test, feature = "authoring"))]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::core::matter::assay::SampleId;
    use crate::tests::fixture::{assert_near, rules_broken, seeded, starter_with, starter_with_settings};

    fn grade_at(field: GradeField, x: f64, y: f64, z: f64) -> f64 {
        field.grade_at(WorldPosition::new(x, y, z).unwrap()).get()
    }

    fn near_or_far() -> impl Strategy<Value = f64> {
        prop_oneof![-500.0..500.0, -1e8..9.9e7f64]
    }

    proptest! {
        #![proptest_config(seeded(40))]

        #[test]
        fn the_field_is_bounded_and_continuous_far_and_near(
            seed: i32,
            x in near_or_far(),
            y in near_or_far(),
            z in near_or_far(),
        ) {
            let settings = format!("(grade_field: (seed: {seed}, min: 0.2, max: 0.7, scale: 1))");
            let field = starter_with("workshop.ron", &settings).grade_field().unwrap();
            let here = grade_at(field, x, y, z);
            let beside = grade_at(field, x + 1e-4, y, z);
            prop_assert!((0.2..=0.7).contains(&here));
            prop_assert!((here - beside).abs() < 1e-3);
        }
    }

    #[test]
    fn the_greatest_seed_gives_a_grade() {
        let field = starter_with_settings("grade_field: (seed: 2147483647)").grade_field().unwrap();
        assert!((0.05..=0.95).contains(&grade_at(field, 1.0, 2.0, 3.0)));
    }

    #[test]
    fn the_field_s_settings_are_validated_and_block_only_the_field() {
        for bad in ["min: 0.8, max: 0.2", "max: 1.5", "scale: 0", "seed: 4000000000"] {
            let snapshot = starter_with_settings(&format!("grade_field: ({bad})"));
            assert_eq!(rules_broken(&snapshot), ["out-of-range"], "{bad}");
            assert!(snapshot.grade_field().is_err());
            assert!(snapshot.bake().is_ok());
        }
    }

    /// The manual's vectors are a promise to ports, so the test reads them from there.
    #[test]
    fn the_documented_vectors_hold() {
        let manual = include_str!("../../../docs/models.md");
        let field = starter_with("workshop.ron", "").grade_field().unwrap();
        let number = |word: &str| word.parse::<f64>().unwrap();
        let mut checked = 0;
        for line in manual.lines().filter(|line| line.starts_with("    ")) {
            let words: Vec<_> = line.split_whitespace().collect();
            match words[..] {
                ["scatter", id, "=", value] => assert_eq!(SampleId(id.parse().unwrap()).scatter(), number(value)),
                ["grade", x, y, z, "=", value] => {
                    assert_near(grade_at(field, number(x), number(y), number(z)), number(value), 1e-6);
                }
                _ => continue,
            }
            checked += 1;
        }
        assert_eq!(checked, 8);
    }
}
