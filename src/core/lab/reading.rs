//! An assay's reading, as part of a result.

use serde::{Serialize, Serializer};

use crate::core::matter::assay::{Method, Reading};

#[derive(Debug, Clone, Serialize)]
pub(crate) struct NarratedReading {
    #[serde(serialize_with = "method_as_name")]
    method: Method,
    #[serde(flatten)]
    value: ReadingValue,
    pub narrative: String,
    #[serde(skip)]
    pub reading: Reading,
}

#[derive(Debug, Clone, Serialize)]
#[serde(untagged)]
enum ReadingValue {
    Band { band: &'static str },
    Measurement { measured: f64, uncertainty: f64 },
}

impl NarratedReading {
    pub fn new(reading: Reading) -> Self {
        let value = match reading {
            Reading::Band(band) => ReadingValue::Band { band: band.name() },
            Reading::Measurement(measurement) => {
                ReadingValue::Measurement { measured: measurement.value(), uncertainty: measurement.uncertainty() }
            }
        };
        Self { method: reading.method(), value, narrative: reading.narrative(), reading }
    }
}

pub(super) fn method_as_name<S: Serializer>(method: &Method, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(match method {
        Method::HandSpecimen => "hand_specimen",
        Method::Density => "density",
        Method::FireAssay => "fire_assay",
    })
}
