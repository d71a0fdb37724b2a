//! The assay of one sample of a carried batch.

use serde::Serialize;

use super::reading::NarratedReading;
use crate::core::chemistry::substance::{Substance, SubstanceTable};
use crate::core::chemistry::units::Grams;
use crate::core::matter::assay::{Method, SampleId};
use crate::core::matter::batch::{Batch, BatchError, Origin};
use crate::core::matter::narrator::Knowledge;
use crate::core::snapshot::Snapshot;
use crate::core::snapshot::error::LookupError;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct SampleRequest {
    pub batch: Vec<Portion>,
    /// The key of the substance to assay for.
    pub target: String,
    pub method: Method,
    /// Of the sample.
    pub mass: Grams,
    pub sample: SampleId,
}

/// A mass of the substance with this key.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Portion {
    pub key: String,
    pub mass: Grams,
}

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub(crate) enum SampleError {
    #[error(transparent)]
    Lookup(#[from] LookupError),
    #[error(transparent)]
    Batch(#[from] BatchError),
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct SampleResult {
    pub reading: NarratedReading,
    pub remaining: RemainingBatch,
    /// What the player is told about the remaining batch.
    pub description: String,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct RemainingBatch {
    total_grams: f64,
    pub components: Vec<RemainingComponent>,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct RemainingComponent {
    pub substance: String,
    pub grams: f64,
}

impl SampleRequest {
    pub fn answer(&self, snapshot: &Snapshot) -> Result<SampleResult, SampleError> {
        let substances = snapshot.substances().map_err(LookupError::from)?;
        let target = in_any_phase(&self.target, snapshot)?;
        let batch = mixture_of(&self.batch, snapshot)?;
        let instruments = snapshot.instruments().map_err(LookupError::from)?;
        let assayed = batch.assay_with(&instruments, target.id(), self.method, self.mass, self.sample)?;
        let knowledge = Knowledge::from_reading(assayed.reading, target.name());
        Ok(SampleResult {
            reading: NarratedReading::new(assayed.reading),
            remaining: RemainingBatch::new(&assayed.remaining, substances)?,
            description: knowledge.describe(assayed.remaining.mass()).to_string(),
        })
    }
}

impl RemainingBatch {
    fn new(batch: &Batch, substances: &SubstanceTable) -> Result<Self, BatchError> {
        let mut components = Vec::new();
        for &(id, mass) in batch.components() {
            let record = substances.phases(id).first().ok_or(BatchError::UnknownSubstance(id))?;
            components.push(RemainingComponent { substance: record.key().to_owned(), grams: mass.get() });
        }
        Ok(Self { total_grams: batch.mass().get(), components })
    }
}

/// Bulk matter has no phase, so the first record of a substance stands for them all.
pub(super) fn in_any_phase<'a>(key: &str, snapshot: &'a Snapshot) -> Result<&'a Substance, LookupError> {
    let records = snapshot.phases(key)?;
    Ok(&records[0])
}

/// A batch from no vein.
fn mixture_of(portions: &[Portion], snapshot: &Snapshot) -> Result<Batch, SampleError> {
    let mut components = Vec::new();
    for portion in portions {
        let substance = in_any_phase(&portion.key, snapshot)?;
        components.push((substance.id(), portion.mass));
    }
    Ok(Batch::new(components, Origin::MIXED)?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::fixture::STARTER;

    #[test]
    fn a_fire_assay_leaves_the_batch_without_its_sample() {
        let portion = |key: &str, grams| Portion { key: key.to_owned(), mass: Grams::new(grams).unwrap() };
        let request = SampleRequest {
            batch: vec![portion("malachite", 30.0), portion("quartz", 70.0)],
            target: "malachite".to_owned(),
            method: Method::FireAssay,
            mass: Grams::new(20.0).unwrap(),
            sample: SampleId(1),
        };
        let expected = concat!(
            r#"{"reading":{"method":"fire_assay","measured":0.30299527088275263,"uncertainty":0.03,"#,
            r#""narrative":"The fire assay reads about 30% grade, give or take 3 points."},"#,
            r#""remaining":{"total_grams":80.0,"#,
            r#""components":[{"substance":"malachite","grams":24.0},{"substance":"quartz","grams":56.0}]},"#,
            r#""description":"Granular Malachite Mix (80 g)\nGrade: ~30% ± 3%"}"#,
        );
        let result = request.answer(&STARTER).unwrap();
        assert_eq!(serde_json::to_string(&result).unwrap(), expected);
    }
}
