//! One stage of a process: what it keeps, what it adds, and its conditions.

use std::collections::BTreeSet;

use super::charge_spec::ChargeSpec;
use super::{KEEP, VAT};
use crate::core::chemistry::substance::Phase;
use crate::core::chemistry::units::Kelvin;
use crate::core::kinds::baking::{BakeError, required};
use crate::core::schema::value::Value;
use crate::core::vessel::schedule::{Bar, KelvinPerSecond, Ramp, Schedule, Seconds};

/// What a stage keeps unless it says otherwise.
pub(crate) const USUALLY_KEPT: [Phase; 2] = [Phase::Solid, Phase::Liquid];

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Stage {
    /// The phases that it takes over. A first stage has nothing to take.
    pub keep: BTreeSet<Phase>,
    pub charge: ChargeSpec,
    /// Only a run uses its time and its ramp.
    pub schedule: Schedule,
    pub solver: Solver,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Solver {
    Run,
    Equilibrium,
    Vat,
}

impl Stage {
    /// It keeps solids and liquids.
    pub fn new(charge: ChargeSpec, schedule: Schedule, solver: Solver) -> Self {
        Self { keep: USUALLY_KEPT.into(), charge, schedule, solver }
    }

    pub(super) fn read_later(value: &Value) -> Result<Self, BakeError> {
        let mut stage = Self::read(value)?;
        if let Value::List(phases) = value.get(KEEP) {
            stage.keep = phases.iter().filter_map(Value::as_variant).collect();
        }
        Ok(stage)
    }

    /// `value` is a scenario, or one of its later stages.
    pub(super) fn read(value: &Value) -> Result<Self, BakeError> {
        let solver = if value.get(VAT).is_true() {
            Solver::Vat
        } else if value.get("seconds").is_absent() {
            Solver::Equilibrium
        } else {
            Solver::Run
        };
        Ok(Self::new(ChargeSpec::read(value)?, read_schedule(value)?, solver))
    }
}

fn read_schedule(value: &Value) -> Result<Schedule, BakeError> {
    let number = |field: &'static str| value.get(field).as_real();
    let ramp = match number("from").zip(number("ramp")) {
        Some((from, rate)) => Some(Ramp { from: Kelvin::new(from)?, rate: KelvinPerSecond::new(rate)? }),
        None => None,
    };
    Ok(Schedule {
        at: Kelvin::new(required(number("at"), "at")?)?,
        ramp,
        seconds: Seconds::new(number("seconds").unwrap_or(0.0))?,
        pressure: Bar::new(required(number("pressure"), "pressure")?)?,
    })
}
