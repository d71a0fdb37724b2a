//! What the player is told about carried matter. Nothing here can see a batch.

use std::fmt;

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
        let mass = rounded_mass(mass);
        let title = match self {
            Self::Measured(target, _) => format!("Granular {target} Mix ({mass})"),
            Self::Unassayed | Self::OutOfDate | Self::Band(_) => format!("Granular material ({mass})"),
        };
        Description { title, detail: self.detail() }
    }

    fn detail(&self) -> Option<String> {
        match self {
            Self::Unassayed => None,
            Self::OutOfDate => Some("Mixed since it was last assayed".to_owned()),
            Self::Band(band) => Some(format!("Looks like {} ore", band.name())),
            Self::Measured(_, measurement) => {
                Some(format!("Grade: ~{}% ± {}%", measurement.percent(), measurement.points()))
            }
        }
    }
}

/// Each limit is where the form below it would round up to `1000 g` or `10.0 g`, or its own form down to `0.0 g`.
fn rounded_mass(mass: Grams) -> String {
    match mass.get() {
        999.5.. => format!("{:.1} kg", mass.kilograms()),
        9.95.. => format!("{:.0} g", mass.get()),
        0.05.. => format!("{:.1} g", mass.get()),
        _ => "a trace".to_owned(),
    }
}

impl fmt::Display for Description {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.title)?;
        if let Some(detail) = &self.detail {
            write!(f, "\n{detail}")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::matter::assay::{Method, SampleId};
    use crate::core::matter::composition::Grade;

    /// The manual's words and vectors are a promise to ports, so the tests read them from there.
    const MANUAL: &str = include_str!("../../../docs/models.md");

    #[test]
    fn the_documented_masses_hold() {
        let vectors: Vec<_> =
            MANUAL.lines().filter_map(|line| line.strip_prefix("    mass ")?.split_once(" = ")).collect();
        assert_eq!(vectors.len(), 7);
        for (grams, words) in vectors {
            assert_eq!(rounded_mass(Grams::new(grams.parse().unwrap()).unwrap()), words);
        }
    }

    #[test]
    fn every_sentence_is_in_the_manual() {
        let mut told = Vec::new();
        let mut known = vec![Knowledge::Unassayed, Knowledge::OutOfDate];
        for band in [Band::Lean, Band::Middling, Band::Rich] {
            told.push(Reading::Band(band).narrative());
        }
        known.push(Knowledge::Band(Band::Rich));
        for method in [Method::Density, Method::FireAssay] {
            let reading = method.read_grade(Grade::HALF, SampleId(1));
            told.push(reading.narrative());
            known.push(Knowledge::from_reading(reading, "NAME"));
        }
        for knowledge in known {
            let Description { title, detail } = knowledge.describe(Grams::ZERO);
            told.push(title.replace("a trace", "MASS"));
            told.extend(detail.map(|detail| detail.replace("rich", "BAND")));
        }
        for sentence in told {
            assert!(MANUAL.contains(&format!("`{}`", with_placeholders(&sentence))), "{sentence}");
        }
    }

    /// Sample 1 of grade 0.5 reads 51 ± 15 on the balance, and 50 ± 3 in the fire.
    fn with_placeholders(sentence: &str) -> String {
        sentence.replace("51", "P").replace("50", "P").replace("15", "U").replace('3', "U")
    }
}
