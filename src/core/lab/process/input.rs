//! One number of one stage that can be swept.

use std::num::NonZeroU32;
use std::ops::RangeInclusive;

use crate::core::chemistry::substance::Phase;
use crate::core::chemistry::units::{Kelvin, Moles, QuantityError, TemperatureRange};
use crate::core::kinds::scenario::charge_spec::Addition;
use crate::core::kinds::scenario::stage::{Solver, Stage};
use crate::core::matter::composition::Grade;
use crate::core::snapshot::Snapshot;
use crate::core::vessel::schedule::{Bar, Seconds};
use crate::core::vessel::vat::range_of_liquor;

/// An amount that is 0 is swept up to this many moles or seconds.
const USUAL_MOST: f64 = 100.0;
/// A count is swept at least this far.
const USUAL_MOST_BLOCKS: f64 = 9.0;
/// A pressure is swept from this share of its value.
const LEAST_PRESSURE_SHARE: f64 = 0.01;

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Input {
    /// In K.
    Temperature,
    /// The moles of one substance, in all the rows that add it.
    Amount { key: String, phase: Option<Phase> },
    /// Of all the blocks with this key.
    Grade { key: String },
    /// How many blocks the first row with this key has. A value between two counts stands for the lower.
    Count { key: String },
    /// In s.
    RunTime,
    /// In bar.
    Pressure,
}

impl Input {
    pub fn all_of(stage: &Stage, snapshot: &Snapshot) -> Vec<Self> {
        let mut of_rows = Vec::new();
        for row in &stage.charge.substances {
            of_rows.push(Self::Amount { key: row.key.clone(), phase: row.phase });
        }
        for row in &stage.charge.blocks {
            if snapshot.block(&row.key).is_ok_and(|block| block.composition().follows_grade()) {
                of_rows.push(Self::Grade { key: row.key.clone() });
            }
            of_rows.push(Self::Count { key: row.key.clone() });
        }
        let mut inputs = vec![Self::Temperature];
        for input in of_rows {
            if !inputs.contains(&input) {
                inputs.push(input);
            }
        }
        if stage.solver == Solver::Run {
            inputs.push(Self::RunTime);
        }
        inputs.push(Self::Pressure);
        inputs
    }

    pub fn value_in(&self, stage: &Stage) -> f64 {
        match self {
            Self::Temperature => stage.schedule.at.get(),
            Self::Amount { .. } => {
                stage.charge.substances.iter().filter(|row| self.is_of(row)).map(|row| row.moles.get()).sum()
            }
            Self::Grade { key } => {
                stage.charge.blocks.iter().find(|row| row.key == *key).map_or(0.0, |row| row.grade.get())
            }
            Self::Count { key } => {
                stage.charge.blocks.iter().find(|row| row.key == *key).map_or(0.0, |row| f64::from(row.count.get()))
            }
            Self::RunTime => stage.schedule.seconds.get(),
            Self::Pressure => stage.schedule.pressure.get(),
        }
    }

    /// The values that are worth a look, with the present one among them.
    pub fn usual_range(&self, stage: &Stage, snapshot: &Snapshot) -> RangeInclusive<f64> {
        let value = self.value_in(stage);
        match self {
            Self::Temperature => {
                let range = TemperatureRange::of(stage.solver, snapshot).reaching(stage.schedule.at);
                range.low().get()..=range.high().get()
            }
            Self::Grade { .. } => 0.0..=1.0,
            Self::Count { .. } => 1.0..=(2.0 * value).max(USUAL_MOST_BLOCKS),
            Self::Pressure => LEAST_PRESSURE_SHARE * value..=2.0 * value,
            Self::Amount { .. } | Self::RunTime if value > 0.0 => 0.0..=2.0 * value,
            Self::Amount { .. } | Self::RunTime => 0.0..=USUAL_MOST,
        }
    }

    /// The same stage, with this value.
    pub fn set_in(&self, stage: &Stage, value: f64) -> Result<Stage, QuantityError> {
        let mut changed = stage.clone();
        match self {
            Self::Temperature => changed.schedule.at = Kelvin::new(value)?,
            Self::Amount { .. } => {
                let total = self.value_in(stage);
                let rows: Vec<_> = changed.charge.substances.iter_mut().filter(|row| self.is_of(row)).collect();
                let even_share = 1.0 / rows.len() as f64;
                for row in rows {
                    let share = if total > 0.0 { row.moles.get() / total } else { even_share };
                    row.moles = Moles::new(share * value)?;
                }
            }
            Self::Grade { key } => {
                for row in changed.charge.blocks.iter_mut().filter(|row| row.key == *key) {
                    row.grade = Grade::new(value)?;
                }
            }
            Self::Count { key } => {
                if let Some(row) = changed.charge.blocks.iter_mut().find(|row| row.key == *key) {
                    row.count = NonZeroU32::new(value as u32).unwrap_or(NonZeroU32::MIN);
                }
            }
            Self::RunTime => changed.schedule.seconds = Seconds::new(value)?,
            Self::Pressure => changed.schedule.pressure = Bar::new(value)?,
        }
        Ok(changed)
    }

    fn is_of(&self, row: &Addition) -> bool {
        matches!(self, Self::Amount { key, phase } if *key == row.key && *phase == row.phase)
    }
}

impl TemperatureRange {
    /// The temperatures that such a vessel is worked at. A vat keeps to the data of its liquor.
    pub(crate) fn of(solver: Solver, snapshot: &Snapshot) -> Self {
        if solver != Solver::Vat {
            return Self::FURNACE;
        }
        snapshot.substances().ok().and_then(|table| range_of_liquor(table, Self::VAT)).unwrap_or(Self::VAT)
    }
}
