//! A scenario as a new definition, which is how the Vessel Lab saves a process.

use super::charge_spec::{Addition, ChargeSpec, MinedBlocks};
use super::stage::{Solver, Stage, USUALLY_KEPT};
use super::typed::{Expectation, Scenario};
use super::{ADDITION, ADDITIONS, BLOCKS, EXPECTATION, INLET, KEEP, LATER_STAGE, LATER_STAGES, MINED, SCHEMA, VAT};
use crate::core::chemistry::units::Moles;
use crate::core::kinds::rows::SUBSTANCE;
use crate::core::schema::common::{self, PHASE};
use crate::core::schema::value::Value;

impl Scenario {
    pub fn to_value(&self, key: &str, name: &str) -> Value {
        let mut value = Value::record(&SCHEMA, [(common::KEY, Value::text(key)), (common::NAME, Value::text(name))]);
        self.process.first.write(&mut value);
        if !self.process.later.is_empty() {
            value.put(LATER_STAGES, Value::List(self.process.later.iter().map(Stage::to_later_stage).collect()));
        }
        value.put("expect", Value::List(self.expectations.iter().map(Expectation::to_value).collect()));
        value
    }
}

impl Stage {
    pub fn to_later_stage(&self) -> Value {
        let mut value = Value::record(&LATER_STAGE, []);
        if self.keep != USUALLY_KEPT.into() {
            value.put(KEEP, Value::List(self.keep.iter().map(|phase| Value::variant(phase.name())).collect()));
        }
        self.write(&mut value);
        value
    }

    /// Puts its charge and its conditions into a scenario, or into a later stage.
    fn write(&self, value: &mut Value) {
        let schedule = &self.schedule;
        self.charge.write(value);
        value.put("at", Value::Real(schedule.at.get()));
        value.put("pressure", Value::Real(schedule.pressure.get()));
        match self.solver {
            Solver::Equilibrium => {}
            Solver::Vat => value.put(VAT, Value::Bool(true)),
            Solver::Run => {
                value.put("seconds", Value::Real(schedule.seconds.get()));
                if let Some(ramp) = schedule.ramp {
                    value.put("from", Value::Real(ramp.from.get()));
                    value.put("ramp", Value::Real(ramp.rate.get()));
                }
            }
        }
    }
}

impl Expectation {
    fn to_value(&self) -> Value {
        let fields = [
            (SUBSTANCE, Value::text(&self.substance)),
            (PHASE, self.phase.map_or(Value::Absent, |phase| Value::variant(phase.name()))),
            ("at_least_kg", self.at_least_kg.map_or(Value::Absent, Value::Real)),
            ("at_most_kg", self.at_most_kg.map_or(Value::Absent, Value::Real)),
        ];
        Value::record(&EXPECTATION, fields)
    }
}

impl ChargeSpec {
    /// Puts the rows into a definition. An addition of nothing is left out, and so is an empty list.
    fn write(&self, definition: &mut Value) {
        let blocks: Vec<_> = self.blocks.iter().map(MinedBlocks::to_value).collect();
        if !blocks.is_empty() {
            definition.put(BLOCKS, Value::List(blocks));
        }
        let present = self.substances.iter().filter(|addition| addition.moles > Moles::ZERO);
        let additions: Vec<_> = present.map(Addition::to_value).collect();
        if !additions.is_empty() {
            definition.put(ADDITIONS, Value::List(additions));
        }
    }
}

impl MinedBlocks {
    fn to_value(&self) -> Value {
        let fields = [
            ("block", Value::text(&self.key)),
            ("grade", Value::Real(self.grade.get())),
            ("count", Value::Whole(self.count.get().into())),
        ];
        Value::record(&MINED, fields)
    }
}

impl Addition {
    fn to_value(&self) -> Value {
        let fields = [
            (SUBSTANCE, Value::text(&self.key)),
            (PHASE, self.phase.map_or(Value::Absent, |phase| Value::variant(phase.name()))),
            ("moles", Value::Real(self.moles.get())),
            (INLET, self.inlet.map_or(Value::Absent, |inlet| Value::Real(inlet.get()))),
        ];
        Value::record(&ADDITION, fields)
    }
}
