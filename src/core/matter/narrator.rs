//! What the player is told about carried matter. Nothing here can see a batch.

use super::assay::{Band, Measurement, Reading};
use crate::core::chemistry::units::Grams;

/// All that the player has found out about a batch.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub enum Knowledge {
    /// It was never assayed.
    #[default]
    Unassayed,
    /// Other matter was merged in after the last assay.
    OutOfDate,
    /// A hand specimen gave this band. It does not tell what the ore is.
    Band(Band),
    /// The substance of this name was measured.
    Measured(String, Measurement),
}

/// The words for a batch.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Description {
    /// `Granular Malachite Mix (3.7 kg)`.
    pub title: String,
    /// `Grade: ~30% ± 15%`.
    pub detail: Option<String>,
}

impl Knowledge {
    /// What `reading` teaches about the substance called `target`.
    pub fn from_reading(reading: Reading, target: &str) -> Self {
        match reading {
            Reading::Band(band) => Self::Band(band),
            Reading::Measurement(measurement) => Self::Measured(target.to_owned(), measurement),
        }
    }

    /// Describes a batch of this mass.
    pub fn describe(&self, mass: Grams) -> Description {
        let mass = match mass.get() {
            999.5.. => format!("{:.1} kg", mass.kilograms()),
            9.95.. => format!("{:.0} g", mass.get()),
            0.05.. => format!("{:.1} g", mass.get()),
            _ => "a trace".to_owned(),
        };
        let (subject, detail) = match self {
            Self::Unassayed => ("material".to_owned(), None),
            Self::OutOfDate => ("material".to_owned(), Some("Mixed since it was last assayed".to_owned())),
            Self::Band(band) => ("material".to_owned(), Some(format!("Looks like {} ore", band.name()))),
            Self::Measured(target, measurement) => {
                let (percent, points) = measurement.in_percent();
                (format!("{target} Mix"), Some(format!("Grade: ~{percent}% ± {points}%")))
            }
        };
        Description { title: format!("Granular {subject} ({mass})"), detail }
    }
}

impl std::fmt::Display for Description {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.title)?;
        self.detail.as_ref().map_or(Ok(()), |detail| write!(f, "\n{detail}"))
    }
}
