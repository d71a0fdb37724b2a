//! A charge by its keys, as the Vessel Lab, the command line and scenarios all give it.

use std::num::NonZeroU32;

use super::bake::LookupError;
use super::schema;
use super::snapshot::Snapshot;
use super::value::Value;
use crate::core::catalog::definitions::phase_of;
use crate::core::chemistry::substance::Phase;
use crate::core::chemistry::units::{Kelvin, Moles};
use crate::core::matter::composition::Grade;
use crate::core::vessel::charge::{Amount, ChargeError, Vessel};
use crate::core::vessel::run::{KelvinPerSecond, Schedule};
use crate::core::vessel::{Bar, Seconds};

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub(crate) enum RecipeError {
    #[error(transparent)]
    Lookup(#[from] LookupError),
    #[error(transparent)]
    Charge(#[from] ChargeError),
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Recipe {
    pub blocks: Vec<(String, Grade, NonZeroU32)>,
    /// The phase may be left out for a substance that has only one.
    pub substances: Vec<(String, Option<Phase>, Moles)>,
}

impl Recipe {
    pub fn charge(&self, snapshot: &Snapshot) -> Result<Vec<Amount>, RecipeError> {
        let mut vessel = Vessel::new(usize::MAX);
        for (key, grade, count) in &self.blocks {
            snapshot.block(key)?.composition().charge(*grade, *count, &mut vessel)?;
        }
        let added =
            self.substances.iter().map(|(key, phase, moles)| Ok(Amount::new(snapshot.substance(key, *phase)?, *moles)));
        vessel.add(added.collect::<Result<Vec<_>, LookupError>>()?)?;
        Ok(vessel.contents().cloned().collect())
    }

    /// The charge and the conditions of a scenario that has no errors.
    pub fn from_scenario(scenario: &Value) -> Option<(Self, Schedule)> {
        let number = |record: &Value, field: &str| record.get(field).as_real();
        let block = |row: &Value| {
            Some((
                row.get("block").to_plain(),
                Grade::new(number(row, "grade")?).ok()?,
                NonZeroU32::new(row.get("count").as_whole()?)?,
            ))
        };
        let substance = |row: &Value| {
            Some((row.get("substance").to_plain(), phase_of(row), Moles::new(number(row, "moles")?).ok()?))
        };
        let recipe = Self {
            blocks: scenario.get("blocks").rows().iter().map(block).collect::<Option<_>>()?,
            substances: scenario.get("add").rows().iter().map(substance).collect::<Option<_>>()?,
        };
        let ramp = number(scenario, "from")
            .zip(number(scenario, "ramp"))
            .and_then(|(from, rate)| Kelvin::new(from).ok().zip(KelvinPerSecond::new(rate).ok()));
        let (at, pressure) =
            (Kelvin::new(number(scenario, "at")?).ok()?, Bar::new(number(scenario, "pressure")?).ok()?);
        Some((
            recipe,
            Schedule { at, ramp, seconds: Seconds::new(number(scenario, "seconds").unwrap_or(0.0)).ok()?, pressure },
        ))
    }

    /// A scenario that asks for at least so many kilograms of a substance: from a run, or else at equilibrium.
    pub fn to_scenario(
        &self,
        [key, name]: [&str; 2],
        schedule: Schedule,
        is_run: bool,
        (product, kilograms): (&str, f64),
    ) -> Value {
        let list = |rows: Vec<Value>| if rows.is_empty() { Value::Absent } else { Value::List(rows) };
        let blocks = self.blocks.iter().map(|(key, grade, count)| {
            Value::record(
                &schema::MINED,
                [
                    ("block", Value::text(key)),
                    ("grade", Value::Real(grade.get())),
                    ("count", Value::Whole(count.get().into())),
                ],
            )
        });
        let added = self.substances.iter().filter(|(.., moles)| *moles > Moles::ZERO).map(|(key, phase, moles)| {
            Value::record(
                &schema::ADDED,
                [
                    ("substance", Value::text(key)),
                    ("phase", phase.map_or(Value::Absent, |phase| Value::Variant(phase.name()))),
                    ("moles", Value::Real(moles.get())),
                ],
            )
        });
        let for_run = |number: Option<f64>| number.filter(|_| is_run).map_or(Value::Absent, Value::Real);
        Value::record(
            &schema::SCENARIO,
            [
                ("key", Value::text(key)),
                ("name", Value::text(name)),
                ("blocks", list(blocks.collect())),
                ("add", list(added.collect())),
                ("at", Value::Real(schedule.at.get())),
                ("pressure", Value::Real(schedule.pressure.get())),
                ("seconds", for_run(Some(schedule.seconds.get()))),
                ("from", for_run(schedule.ramp.map(|(from, _)| from.get()))),
                ("ramp", for_run(schedule.ramp.map(|(_, rate)| rate.get()))),
                (
                    "expect",
                    Value::List(vec![Value::record(
                        &schema::EXPECTED,
                        [("substance", Value::text(product)), ("at_least_kg", Value::Real(kilograms))],
                    )]),
                ),
            ],
        )
    }
}
