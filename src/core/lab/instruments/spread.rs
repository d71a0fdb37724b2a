//! What each method tells the player at each true grade, over many samples.

use serde::Serialize;

use super::sampler::Sampler;
use crate::core::lab::reading::method_as_name;
use crate::core::matter::assay::{Method, Reading};
use crate::core::matter::composition::Grade;
use crate::core::matter::instruments::Instruments;

pub(crate) const SAMPLES_AT_EACH_GRADE: u32 = 500;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct SpreadRequest {
    /// The number of equal steps from grade 0 to grade 1. There is at least one.
    pub steps: u32,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct MethodSpread {
    #[serde(serialize_with = "method_as_name")]
    pub method: Method,
    pub points: Vec<SpreadPoint>,
}

/// A measurement counts as the whole percent that the player is told, and a band as all the grades in it.
#[derive(Debug, Clone, Copy, Serialize)]
pub(crate) struct SpreadPoint {
    pub grade: f64,
    pub lowest: f64,
    pub highest: f64,
    /// One of the measurements. A band is no number, so a hand specimen has none.
    #[serde(skip)]
    pub example: Option<f64>,
}

impl SpreadRequest {
    pub fn answer_for(self, instruments: &Instruments) -> [MethodSpread; 3] {
        Method::ALL.map(|method| {
            let mut sampler = Sampler::new(instruments, method);
            let grades = (0..=self.steps).map(|step| Grade(f64::from(step) / f64::from(self.steps)));
            let points = grades.map(|grade| spread_at(grade, instruments, &mut sampler)).collect();
            MethodSpread { method, points }
        })
    }
}

fn spread_at(grade: Grade, instruments: &Instruments, sampler: &mut Sampler<'_>) -> SpreadPoint {
    let mut point = SpreadPoint { grade: grade.get(), lowest: 1.0, highest: 0.0, example: None };
    for _ in 0..SAMPLES_AT_EACH_GRADE {
        let reading = sampler.read(grade);
        let (least, greatest) = match reading {
            Reading::Band(_) => instruments.bracket(&reading),
            Reading::Measurement(measurement) => {
                let told = f64::from(measurement.percent()) / 100.0;
                point.example = Some(told);
                (told, told)
            }
        };
        point.lowest = point.lowest.min(least);
        point.highest = point.highest.max(greatest);
    }
    point
}
