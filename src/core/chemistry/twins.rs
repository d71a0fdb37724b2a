//! Twins: two records that describe one thing.
//!
//! They have the same elements, charge and phase, and agree in H and S at the lowest temperature that they share.

mod band;
#[cfg(all(test, feature = "authoring"))]
mod tests;

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHasher};

use self::band::{Band, BandNumber};
use super::formula::Formula;
use super::shomate::{Shomate, State};
use super::substance::Phase;
use super::units::Kelvin;

/// How far twins may be apart in H, kJ/mol.
pub(crate) const ENTHALPY_TOLERANCE: f64 = 1.0;
/// How far twins may be apart in S, J/(mol·K).
pub(crate) const ENTROPY_TOLERANCE: f64 = 1.0;
/// Up to this many records of one formula, comparing with each is quicker than filing them.
const MOST_COMPARED_IN_TURN: usize = 16;

/// What decides whether two records are twins.
#[derive(Debug, Clone, Copy)]
pub(crate) struct TwinRecord<'a> {
    pub formula: &'a Formula,
    pub charge: i32,
    pub phase: Phase,
    pub shomate: &'a Shomate,
}

impl TwinRecord<'_> {
    pub fn is_twin_of(self, other: TwinRecord<'_>) -> bool {
        self.phase == other.phase
            && self.charge == other.charge
            && data_agree(self.shomate, other.shomate)
            && self.formula.has_atoms_of(other.formula)
    }

    fn family(self) -> u64 {
        family_of(self.formula, self.charge, self.phase)
    }
}

/// A hash that twins share.
pub(crate) fn family_of(formula: &Formula, charge: i32, phase: Phase) -> u64 {
    let mut hasher = FxHasher::default();
    (phase, charge).hash(&mut hasher);
    for &(element, count) in formula.atoms() {
        // Single precision drops the rounding noise in a sum of decimal counts.
        (element, (count as f32).to_bits()).hash(&mut hasher);
    }
    hasher.finish()
}

fn data_agree(one: &Shomate, other: &Shomate) -> bool {
    let Some(shared) = one.span().intersection(other.span()) else { return false };
    let Some(own) = state_at(one, shared.low()) else { return false };
    let Some(theirs) = state_at(other, shared.low()) else { return false };
    (own.h - theirs.h).abs() <= ENTHALPY_TOLERANCE && (own.s - theirs.s).abs() <= ENTROPY_TOLERANCE
}

fn state_at(shomate: &Shomate, temperature: Kelvin) -> Option<State> {
    let range = shomate.ranges()[shomate.range_at(temperature)?];
    Some(range.evaluate(temperature.get()))
}

/// Records in the order in which they were added, each with its caller's tag.
#[derive(Debug)]
pub(crate) struct TwinIndex<Tag> {
    families: FxHashMap<u64, Family<Tag>>,
}

impl<Tag> Default for TwinIndex<Tag> {
    fn default() -> Self {
        Self { families: FxHashMap::default() }
    }
}

impl<Tag: Clone> TwinIndex<Tag> {
    /// Adds a record, and gives its earliest twin among those added before.
    pub fn add(&mut self, record: TwinRecord<'_>, tag: Tag) -> Option<Tag> {
        let family = self.families.entry(record.family()).or_insert_with(Family::new);
        let twin = family.earliest_twin(record);
        family.members.push(Member {
            formula: record.formula.clone(),
            charge: record.charge,
            phase: record.phase,
            shomate: record.shomate.clone(),
            has_earlier_twin: twin.is_some(),
            tag,
        });
        twin
    }

    /// The earliest twin among the records added. Records are filed when a search first needs them, hence `&mut`.
    pub fn earliest_twin(&mut self, record: TwinRecord<'_>) -> Option<Tag> {
        self.families.get_mut(&record.family())?.earliest_twin(record)
    }
}

#[derive(Debug)]
struct Member<Tag> {
    formula: Formula,
    charge: i32,
    phase: Phase,
    shomate: Shomate,
    has_earlier_twin: bool,
    tag: Tag,
}

impl<Tag> Member<Tag> {
    fn record(&self) -> TwinRecord<'_> {
        TwinRecord { formula: &self.formula, charge: self.charge, phase: self.phase, shomate: &self.shomate }
    }
}

/// The records of one formula, charge and phase.
///
/// Two records are compared where the later of them starts, so only bands in which one starts are ever made.
#[derive(Debug)]
struct Family<Tag> {
    members: Vec<Member<Tag>>,
    bands: BTreeMap<BandNumber, Band>,
    /// How many members have had their start filed.
    starts_filed: usize,
}

impl<Tag: Clone> Family<Tag> {
    fn new() -> Self {
        Self { members: Vec::with_capacity(1), bands: BTreeMap::new(), starts_filed: 0 }
    }

    fn earliest_twin(&mut self, record: TwinRecord<'_>) -> Option<Tag> {
        let position = if self.members.len() <= MOST_COMPARED_IN_TURN {
            self.members.iter().position(|member| member.record().is_twin_of(record))
        } else {
            self.search_bands(record)
        };
        Some(self.members[position?].tag.clone())
    }

    fn search_bands(&mut self, record: TwinRecord<'_>) -> Option<usize> {
        self.file_starts();
        let first = BandNumber::of(record.shomate.span().low());
        let last = BandNumber::of(record.shomate.span().high());
        let own_band = self.bands.entry(first).or_insert_with(|| Band::new(first));
        own_band.file_curves(&self.members);

        let mut earliest = None;
        let mut compare_with = |positions: &[usize]| {
            for &position in positions {
                if earliest.is_some_and(|found| found <= position) {
                    break;
                }
                if self.members[position].record().is_twin_of(record) {
                    earliest = Some(position);
                }
            }
        };
        own_band.curves_near_start_of(record.shomate, &mut compare_with);
        for (_, band) in self.bands.range(first..=last) {
            band.starts_near_curve_of(record.shomate, &mut compare_with);
        }
        earliest
    }

    fn file_starts(&mut self) {
        for (position, member) in self.members.iter().enumerate().skip(self.starts_filed) {
            let number = BandNumber::of(member.shomate.span().low());
            self.bands.entry(number).or_insert_with(|| Band::new(number)).file_start(position, member);
        }
        self.starts_filed = self.members.len();
    }
}
