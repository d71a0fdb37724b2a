//! A process at each of many values of one input, and the least value that reaches a recovery.

use std::ops::RangeInclusive;

use super::input::Input;
use super::stage::StageResult;
use super::yields::Goal;
use crate::core::cancellation::IsCancelled;
use crate::core::kinds::scenario::typed::Process;
use crate::core::lab::process::fuel_bill::FuelBill;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::significant;

const STEPS: u32 = 40;
/// The significant digits of the least value.
const DIGITS: i32 = 4;
/// A recovery of 100% is reached when it is this near, in percent.
const NEAR_ENOUGH: f64 = 1e-6;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct InputSweepRequest {
    pub process: Process,
    /// The index of the stage that has the input.
    pub stage: usize,
    pub input: Input,
    pub range: RangeInclusive<f64>,
    pub goal: Goal,
    pub wanted_percent: f64,
    /// A key. With none, it is the catalog's charcoal.
    pub fuel: Option<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct InputSweep {
    /// From one end of the range to the other. `None` where the process has no result.
    pub points: Vec<Option<Trial>>,
    /// The first value from the low end that reaches the recovery, with no doubt about it.
    pub least: Option<Trial>,
}

/// The process at one value.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Trial {
    pub value: f64,
    pub percent: f64,
    pub kilograms: f64,
    /// `None` if it is not known.
    pub fuel_kilograms: Option<f64>,
    pub is_doubtful: bool,
}

impl InputSweep {
    /// Of the results that can be trusted, the first with the highest recovery.
    pub fn best(&self) -> Option<&Trial> {
        let trusted = self.points.iter().flatten().filter(|trial| !trial.is_doubtful);
        trusted.rev().max_by(|one, other| one.percent.total_cmp(&other.percent))
    }
}

impl InputSweepRequest {
    /// What it gives after a cancellation is not whole.
    pub fn answer(&self, snapshot: &Snapshot, is_cancelled: IsCancelled<'_>) -> InputSweep {
        let mut known = match self.process.answer(snapshot, is_cancelled) {
            Ok(result) => result.earlier,
            Err(error) => error.solved,
        };
        known.truncate(self.stage);
        let trial = |value| if is_cancelled() { None } else { self.trial(value, &known, snapshot, is_cancelled) };

        let points: Vec<_> = (0..=STEPS).map(|step| trial(self.value_at(step))).collect();
        let first_reaching = (0..=STEPS).zip(&points).find_map(|(step, point)| Some((step, self.if_enough(*point)?)));
        let least = match first_reaching {
            Some((0, lowest)) => Some(lowest),
            Some((step, enough)) => Some(self.narrowed(self.value_at(step - 1), enough, trial)),
            None => None,
        };
        InputSweep { points, least }
    }

    fn value_at(&self, step: u32) -> f64 {
        let share = f64::from(step) / f64::from(STEPS);
        (1.0 - share) * self.range.start() + share * self.range.end()
    }

    fn trial(
        &self,
        value: f64,
        known: &[StageResult],
        snapshot: &Snapshot,
        is_cancelled: IsCancelled<'_>,
    ) -> Option<Trial> {
        let changed = self.input.set_in(self.process.stages().nth(self.stage)?, value).ok()?;
        let process = self.process.with_changed_stage(self.stage, |stage| *stage = changed);
        let result = process.answer_after(known, snapshot, is_cancelled).ok()?;
        let found = result.yield_of(self.goal.clone());
        let bill = FuelBill::of(&result, self.fuel.as_deref(), snapshot).ok().flatten();
        Some(Trial {
            value,
            percent: found.percent,
            kilograms: found.kilograms,
            fuel_kilograms: bill.as_ref().map(FuelBill::kilograms),
            is_doubtful: result.is_doubtful(),
        })
    }

    fn if_enough(&self, trial: Option<Trial>) -> Option<Trial> {
        trial.filter(|trial| !trial.is_doubtful && trial.percent >= self.wanted_percent - NEAR_ENOUGH)
    }

    /// Halves the gap between a value that is too little and one that is enough. Only round values are tried, so that
    /// the answer can be typed in as it is shown.
    fn narrowed(&self, too_little: f64, mut enough: Trial, trial: impl Fn(f64) -> Option<Trial>) -> Trial {
        let last_digit = 10f64.powi(enough.value.log10().floor() as i32 + 1 - DIGITS);
        let mut low = (too_little / last_digit).floor();
        // It starts one above, so that the round value next to `enough` is tried too.
        let mut high = (enough.value / last_digit).ceil() + 1.0;
        while high - low > 1.0 {
            let middle = low.midpoint(high).floor();
            match self.if_enough(trial(significant(middle * last_digit, DIGITS as usize))) {
                Some(found) => {
                    enough = found;
                    high = middle;
                }
                None => low = middle,
            }
        }
        enough
    }
}
