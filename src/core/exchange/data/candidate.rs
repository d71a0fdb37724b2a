//! Substances as a source has them, before they have a place in the catalog.

use super::fit::FittedPoint;
use crate::core::cancellation::{IsCancelled, NEVER_CANCELLED};
use crate::core::check::twins::DUPLICATE_SUBSTANCE;
use crate::core::chemistry::formula::Formula;
use crate::core::chemistry::shomate::ShomateRange;
use crate::core::chemistry::substance::Phase;
use crate::core::chemistry::units::TemperatureRange;
use crate::core::schema::identity::key_from;
use crate::core::text::literal::MINUS_SIGNS;
use crate::core::text::phrase::counted;

/// What may follow a formula or a name to show its charge.
pub(super) const CHARGE_SIGNS: [char; 2] = ['+', '-'];
/// The largest charge that a substance's record can have, of either sign.
pub(super) const MAX_CHARGE: u8 = 99;
pub(super) const JOULES_PER_CALORIE: f64 = 4.184;

/// One phase of a substance.
#[derive(Debug)]
pub(crate) struct PhaseData {
    /// What the source calls it.
    pub label: String,
    /// The record's own name, in place of the substance's.
    pub name: Option<String>,
    pub phase: Phase,
    pub basis: PhaseBasis,
    pub source: String,
    pub ranges: Vec<ShomateRange>,
    /// What the ranges were fitted to. Empty if the source was in Shomate form.
    pub points: Vec<FittedPoint>,
    pub details: Option<CatalogDetails>,
}

impl PhaseData {
    /// Ranges that were not fitted, in a phase that is beyond doubt.
    pub(in crate::core::exchange) fn new(label: &str, phase: Phase, source: String, ranges: Vec<ShomateRange>) -> Self {
        let label = label.to_owned();
        Self { label, name: None, phase, basis: PhaseBasis::Stated, source, ranges, points: Vec::new(), details: None }
    }

    pub(super) fn is_declared_isomer(&self) -> bool {
        let mut allowed = self.details.iter().flat_map(|details| &details.allowed_rules);
        allowed.any(|rule| rule == DUPLICATE_SUBSTANCE.name)
    }

    /// `298 to 1996 K, 2 ranges`.
    pub fn coverage(&self) -> String {
        let whole_span = self.ranges.iter().map(ShomateRange::span).reduce(TemperatureRange::hull);
        let whole_span = whole_span.map(|span| span.to_string()).unwrap_or_default();
        format!("{whole_span}, {}", counted(self.ranges.len(), "range"))
    }
}

/// How a record's phase is known. Only one that is inferred can be corrected by the user.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum PhaseBasis {
    Stated,
    Inferred,
}

/// What a record that has been in a catalog brings with it.
#[derive(Debug, Clone)]
pub(crate) struct CatalogDetails {
    /// A new substance takes it, if it is free.
    pub wished_id: Option<u32>,
    pub molar_mass: f64,
    pub is_vat_inert: bool,
    pub is_deprecated: bool,
    pub allowed_rules: Vec<String>,
}

/// Where a candidate's key comes from, which decides what in the catalog it may be taken for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::core::exchange) enum Naming {
    /// From what a file calls it. It may be taken for its twin, or for the one substance with its formula.
    FromSource,
    /// Someone has named it as a substance of its own. It may be taken for a twin that the catalog already has, or
    /// for the one substance with its formula if that has no solid or liquid yet.
    Deliberate,
    /// The user has given the key, and it goes nowhere else.
    KeyGiven,
}

#[derive(Debug)]
pub(in crate::core::exchange) struct Candidate {
    pub key: String,
    pub name: String,
    pub naming: Naming,
    pub formula: Option<Formula>,
    pub charge: i32,
    pub phases: Vec<PhaseData>,
}

impl Candidate {
    /// Those of its first phase. What a substance's phases share is the same in all.
    pub fn details(&self) -> Option<&CatalogDetails> {
        self.phases.first()?.details.as_ref()
    }

    pub fn wished_id(&self) -> Option<u32> {
        self.details()?.wished_id
    }
}

/// How many of a file's substances have been brought into Shomate form.
#[derive(Debug, Clone, Copy, Default)]
#[cfg_attr(not(feature = "gui"), expect(dead_code, reason = "only the window shows progress"))]
pub(crate) struct FitProgress {
    pub done: usize,
    pub total: usize,
}

/// Whoever waits for the fitting. Before each substance it is told the progress, and may cancel the rest.
#[derive(Clone, Copy)]
pub(crate) struct FitObserver<'a> {
    pub report: &'a dyn Fn(FitProgress),
    pub is_cancelled: IsCancelled<'a>,
}

impl FitObserver<'_> {
    /// It shows no progress, and never cancels.
    pub const NONE: Self = Self { report: &|_| {}, is_cancelled: NEVER_CANCELLED };
}

/// A finite number, with any kind of minus.
pub(crate) fn parse_number(word: &str) -> Option<f64> {
    let number: f64 = word.replace(MINUS_SIGNS, "-").parse().ok()?;
    if number.is_finite() { Some(number) } else { None }
}

/// A key from a name, with the charge spelled out: `iron_plus_2`.
pub(super) fn key_for(name: &str, charge: i32) -> String {
    let sign = if charge > 0 { "plus" } else { "minus" };
    match charge.abs() {
        0 => key_from(name),
        1 => key_from(&format!("{name} {sign}")),
        size => key_from(&format!("{name} {sign} {size}")),
    }
}

/// A key from the name, or from the formula if the name has no Latin letter to make one of.
pub(super) fn key_for_either(name: &str, formula: &str, charge: i32) -> String {
    let has_latin_letter = name.contains(|character: char| character.is_ascii_alphabetic());
    key_for(if has_latin_letter { name } else { formula }, charge)
}
