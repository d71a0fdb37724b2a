//! One expectation of a scenario, against what its process gives.

use serde::{Serialize, Serializer};

use crate::core::chemistry::substance::{Phase, Substance};
use crate::core::kinds::scenario::typed::Expectation;
use crate::core::kinds::scenario::{at_least_path, at_most_path};
use crate::core::lab::process::ProcessResult;
use crate::core::schema::path::FieldPath;
use crate::core::text::phrase::{exact, significant};
use crate::core::vessel::analysis::kilograms_of;
use crate::core::vessel::twins::CountedTwin;

/// How far a result may miss its bound, as a share of that.
const TOLERANCE: f64 = 1e-9;
/// The significant digits of a bound that is offered in place of a missed one.
const OFFERED_DIGITS: usize = 3;
/// In kg. A broken route leaves traces below this.
const LEAST_OFFERED: f64 = 1e-6;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Verdict {
    pub expected: Expectation,
    /// What the last stage holds.
    pub kilograms: f64,
    /// Whether some stage left out a record that would have formed.
    pub is_doubtful: bool,
}

/// A limit on a mass, in kg.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Bound {
    AtLeast(f64),
    AtMost(f64),
}

impl Bound {
    pub fn kilograms(self) -> f64 {
        match self {
            Self::AtLeast(kilograms) | Self::AtMost(kilograms) => kilograms,
        }
    }

    /// Where it is written, in the expectation with this index.
    pub fn path(self, expectation: usize) -> FieldPath {
        match self {
            Self::AtLeast(_) => at_least_path(expectation),
            Self::AtMost(_) => at_most_path(expectation),
        }
    }

    /// How far `kilograms` is on the passing side. It is negative on the other.
    fn margin(self, kilograms: f64) -> f64 {
        match self {
            Self::AtLeast(least) => kilograms - least,
            Self::AtMost(most) => most - kilograms,
        }
    }

    fn is_kept_by(self, kilograms: f64) -> bool {
        self.margin(kilograms) >= -TOLERANCE * self.kilograms()
    }

    /// The nearest round bound on the same side that `kilograms` keeps.
    pub fn moved_to(self, kilograms: f64) -> Self {
        let with = |limit| match self {
            Self::AtLeast(_) => Self::AtLeast(limit),
            Self::AtMost(_) => Self::AtMost(limit),
        };
        let nearest = significant(kilograms, OFFERED_DIGITS);
        if with(nearest).is_kept_by(kilograms) {
            return with(nearest);
        }
        let last_digit = 10f64.powf(kilograms.log10().floor() + 1.0 - OFFERED_DIGITS as f64);
        with(significant(nearest + last_digit.copysign(kilograms - nearest), OFFERED_DIGITS))
    }
}

impl std::fmt::Display for Bound {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::AtLeast(kilograms) => write!(f, "at least {} kg", exact(*kilograms)),
            Self::AtMost(kilograms) => write!(f, "at most {} kg", exact(*kilograms)),
        }
    }
}

impl Verdict {
    pub fn of(expected: Expectation, process: &ProcessResult) -> Self {
        let last = &process.last;
        let kilograms = kilograms_of(last.amounts(), |record| is_expected(record, &expected, last.twins()));
        Self { expected, kilograms, is_doubtful: process.is_doubtful() }
    }

    pub fn bounds(&self) -> impl Iterator<Item = Bound> {
        let least = self.expected.at_least_kg.map(Bound::AtLeast);
        let most = self.expected.at_most_kg.map(Bound::AtMost);
        least.into_iter().chain(most)
    }

    pub fn missed_bounds(&self) -> impl Iterator<Item = Bound> {
        self.bounds().filter(|bound| !bound.is_kept_by(self.kilograms))
    }

    /// What would pass, in place of the bound that it misses. There is none if that could not be trusted, or would ask
    /// for nothing.
    pub fn offered_bound(&self) -> Option<Bound> {
        let offered = self.missed_bounds().next()?.moved_to(self.kilograms);
        let asks_for_nothing = matches!(offered, Bound::AtLeast(kilograms) if kilograms < LEAST_OFFERED);
        if self.is_doubtful || asks_for_nothing { None } else { Some(offered) }
    }

    pub fn has_passed(&self) -> bool {
        self.missed_bounds().next().is_none()
    }

    /// The kilograms to spare before the nearer bound. It is negative by as much as a bound is missed.
    pub fn margin(&self) -> f64 {
        self.bounds().map(|bound| bound.margin(self.kilograms)).fold(f64::INFINITY, f64::min)
    }
}

fn is_expected(record: &Substance, expectation: &Expectation, twins: &[CountedTwin]) -> bool {
    let is_in_phase = expectation.phase.is_none_or(|phase| phase == record.phase());
    let is_expected_twin =
        |twin: &CountedTwin| twin.record.key() == expectation.substance && twin.counted_as.slot() == record.slot();
    is_in_phase && (record.key() == expectation.substance || twins.iter().any(is_expected_twin))
}

#[derive(Serialize)]
struct VerdictJson<'a> {
    substance: &'a str,
    phase: Option<&'static str>,
    kg: f64,
    at_least_kg: Option<f64>,
    at_most_kg: Option<f64>,
    margin_kg: f64,
    passed: bool,
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let json = VerdictJson {
            substance: &self.expected.substance,
            phase: self.expected.phase.map(Phase::name),
            kg: self.kilograms,
            at_least_kg: self.expected.at_least_kg,
            at_most_kg: self.expected.at_most_kg,
            margin_kg: self.margin(),
            passed: self.has_passed(),
        };
        json.serialize(serializer)
    }
}
