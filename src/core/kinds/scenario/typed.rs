//! A scenario as the lab runs it.

use super::LATER_STAGES;
#[cfg(feature = "gui")]
use super::charge_spec::ChargeSpec;
use super::stage::Stage;
use crate::core::chemistry::substance::Phase;
use crate::core::kinds::baking::BakeError;
use crate::core::kinds::rows::SUBSTANCE;
use crate::core::schema::common::PHASE;
#[cfg(feature = "gui")]
use crate::core::schema::kind::Kind;
use crate::core::schema::value::Value;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Scenario {
    pub process: Process,
    /// Of the last stage.
    pub expectations: Vec<Expectation>,
}

/// A row of stages, of which there is at least one.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Process {
    pub first: Stage,
    pub later: Vec<Stage>,
}

impl Process {
    #[cfg(feature = "gui")]
    pub fn of_one_stage(first: Stage) -> Self {
        Self { first, later: Vec::new() }
    }

    pub fn stages(&self) -> impl Iterator<Item = &Stage> {
        std::iter::once(&self.first).chain(&self.later)
    }

    /// The same process, after `change` has worked on the stage with this index.
    #[cfg(feature = "gui")]
    pub fn with_changed_stage(&self, index: usize, change: impl FnOnce(&mut Stage)) -> Self {
        let mut process = self.clone();
        if let Some(stage) = std::iter::once(&mut process.first).chain(&mut process.later).nth(index) {
            change(stage);
        }
        process
    }

    /// The same process as it reads back from a file, which has no row of 0 moles.
    #[cfg(feature = "gui")]
    pub fn without_empty_additions(mut self) -> Self {
        for stage in std::iter::once(&mut self.first).chain(&mut self.later) {
            stage.charge.substances.retain(|addition| addition.moles.get() > 0.0);
        }
        self
    }

    /// What all its stages are charged with.
    #[cfg(feature = "gui")]
    pub fn whole_charge(&self) -> ChargeSpec {
        ChargeSpec {
            blocks: self.stages().flat_map(|stage| stage.charge.blocks.clone()).collect(),
            substances: self.stages().flat_map(|stage| stage.charge.substances.clone()).collect(),
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Expectation {
    pub substance: String,
    /// With none, all phases count.
    pub phase: Option<Phase>,
    pub at_least_kg: Option<f64>,
    pub at_most_kg: Option<f64>,
}

impl Scenario {
    pub fn read(value: &Value) -> Result<Self, BakeError> {
        let first = Stage::read(value)?;
        let later = value.get(LATER_STAGES).rows().iter().map(Stage::read_later).collect::<Result<_, _>>()?;
        let expectations = value.get("expect").rows().iter().map(Expectation::read).collect();
        Ok(Self { process: Process { first, later }, expectations })
    }
}

#[cfg(feature = "gui")]
impl Scenario {
    /// Each key that it names, with its kind.
    pub fn keys_mut(&mut self) -> impl Iterator<Item = (Kind, &mut String)> {
        let stages = std::iter::once(&mut self.process.first).chain(&mut self.process.later);
        let expected = self.expectations.iter_mut().map(|row| (Kind::Substance, &mut row.substance));
        stages.flat_map(|stage| stage.charge.keys_mut()).chain(expected)
    }
}

/// The key of what a scenario is for: the first substance of which it wants a least mass.
pub(crate) fn wanted_by<'a>(expectations: impl IntoIterator<Item = &'a Expectation>) -> Option<&'a str> {
    let first = expectations.into_iter().find(|expected| expected.at_least_kg.is_some())?;
    Some(&first.substance)
}

impl Expectation {
    fn read(row: &Value) -> Self {
        Self {
            substance: row.get(SUBSTANCE).to_plain(),
            phase: row.get(PHASE).as_variant(),
            at_least_kg: row.get("at_least_kg").as_real(),
            at_most_kg: row.get("at_most_kg").as_real(),
        }
    }
}
