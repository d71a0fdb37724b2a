//! How often one reading of each of two ores tells the player which is the richer.

use serde::Serialize;

use super::ores::OrePair;
use super::sampler::Sampler;
use crate::core::lab::reading::method_as_name;
use crate::core::matter::assay::{Method, Reading};
use crate::core::matter::composition::Grade;
use crate::core::matter::instruments::Instruments;

/// Of each ore. Chance then moves a share by about 0.002.
pub(crate) const SAMPLES: u32 = 40_000;
/// The number of places along the scale at which a pair is tried. They share the samples.
const PLACES: u32 = 400;
/// The whole percents from 0 to 100. There are fewer bands.
const THINGS_TO_BE_TOLD: usize = 101;

#[derive(Debug, Clone, Copy, Serialize)]
pub(crate) struct MethodRanking {
    #[serde(serialize_with = "method_as_name")]
    pub method: Method,
    /// For two ores that are as far apart as the chosen ones, anywhere from grade 0 to 1.
    pub any_ores: Ranking,
    pub these_ores: Ranking,
}

/// Shares of all comparisons, from 0 to 1.
#[derive(Debug, Clone, Copy, Serialize)]
pub(crate) struct Ranking {
    pub right: f64,
    /// Both ores are given the same band, or the same whole percent.
    pub tied: f64,
    pub wrong: f64,
    /// A player who must choose tosses a coin at a tie, so this is the right ones and half of the ties.
    pub picks_richer: f64,
}

impl MethodRanking {
    pub(super) fn new(method: Method, ores: OrePair, instruments: &Instruments) -> Self {
        let mut sampler = Sampler::new(instruments, method);
        let mut these_ores = Tally::default();
        these_ores.compare(ores, SAMPLES, &mut sampler);

        let mut any_ores = Tally::default();
        for place in 0..PLACES {
            let along_the_scale = (f64::from(place) + 0.5) / f64::from(PLACES);
            any_ores.compare(ores.moved_to(along_the_scale), SAMPLES / PLACES, &mut sampler);
        }
        Self { method, any_ores: any_ores.shares(), these_ores: these_ores.shares() }
    }
}

#[derive(Default)]
struct Tally {
    right: u64,
    tied: u64,
    all: u64,
}

impl Tally {
    /// Compares every sample of one ore with every sample of the other.
    fn compare(&mut self, ores: OrePair, samples: u32, sampler: &mut Sampler<'_>) {
        let of_poorer = count_what_is_told(ores.poorer(), samples, sampler);
        let of_richer = count_what_is_told(ores.richer(), samples, sampler);
        let mut poorer_told_less = 0;
        for (poorer, richer) in of_poorer.into_iter().zip(of_richer) {
            self.right += richer * poorer_told_less;
            self.tied += richer * poorer;
            poorer_told_less += poorer;
        }
        self.all += u64::from(samples).pow(2);
    }

    fn shares(&self) -> Ranking {
        let share = |count: u64| count as f64 / self.all as f64;
        Ranking {
            right: share(self.right),
            tied: share(self.tied),
            wrong: share(self.all - self.right - self.tied),
            picks_richer: share(self.right) + share(self.tied) / 2.0,
        }
    }
}

/// How often the player is told each band or each whole percent, from the poorest up.
fn count_what_is_told(grade: Grade, samples: u32, sampler: &mut Sampler<'_>) -> [u64; THINGS_TO_BE_TOLD] {
    let mut counts = [0; THINGS_TO_BE_TOLD];
    for _ in 0..samples {
        let told = match sampler.read(grade) {
            Reading::Band(band) => band as usize,
            Reading::Measurement(measurement) => measurement.percent() as usize,
        };
        counts[told] += 1;
    }
    counts
}
