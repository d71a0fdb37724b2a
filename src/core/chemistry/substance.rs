//! Baked substance records and their table.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::{Deserialize, Serialize};
use strum::{EnumCount, IntoStaticStr, VariantArray};

use super::formula::Formula;
use super::shomate::{Shomate, State};
use super::units::{Grams, Kelvin, Moles, QuantityError, TemperatureRange};
use crate::core::custom::CustomFields;

/// A state of matter.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    EnumCount,
    IntoStaticStr,
    VariantArray,
    Serialize,
    Deserialize,
)]
#[non_exhaustive]
pub enum Phase {
    /// A pure solid.
    Solid,
    /// A pure liquid.
    Liquid,
    /// An ideal gas.
    Gas,
    /// A solute in water.
    Aqueous,
}

impl Phase {
    pub(crate) const ALL: [Self; Self::COUNT] = *Self::VARIANTS.as_array().unwrap();

    /// The name as the catalogs spell it.
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub(crate) fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|phase| phase.name().eq_ignore_ascii_case(name))
    }

    /// The tag that follows a formula in an equation.
    pub(crate) fn tag(self) -> &'static str {
        match self {
            Self::Solid => "(s)",
            Self::Liquid => "(l)",
            Self::Gas => "(g)",
            Self::Aqueous => "(aq)",
        }
    }

    pub(crate) fn is_condensed(self) -> bool {
        matches!(self, Self::Solid | Self::Liquid)
    }

    /// Whether the substance takes this phase by itself, with no solvent.
    #[cfg(feature = "authoring")]
    pub(crate) fn is_pure(self) -> bool {
        self != Self::Aqueous
    }
}

impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The permanent id that all phases of a substance share.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SubstanceId(pub u32);

/// Why a record has no state at a temperature.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum StateError {
    /// The temperature is outside the record's data.
    #[error("`{key}` ({phase}) has no data at {} K: its valid range is {valid}", .temperature.get())]
    #[non_exhaustive]
    OutOfRange {
        /// The substance.
        key: String,
        /// The record's phase.
        phase: Phase,
        /// What was asked for.
        temperature: Kelvin,
        /// Where the record has data.
        valid: TemperatureRange,
    },
    /// The coefficients of this substance or reaction give a number too large to hold.
    #[error("the figures of `{0}` are too large to calculate with")]
    Overflow(String),
}

/// Why records cannot be baked.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SubstanceError {
    /// This substance has id 0 or no positive molar mass.
    #[error("`{0}` needs an id from 1 and a molar mass above zero")]
    Malformed(String),
    /// This substance has the same phase twice.
    #[error("`{0}` has two {1} records")]
    Duplicate(String, Phase),
    /// These two records share an id or a key, but are not phases of one substance.
    #[error("`{0}` and `{1}` share an id or a key, but differ in id, key, formula, charge or molar mass")]
    Disagreement(String, String),
}

/// What a [`Substance`] is made from.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct SubstanceParts {
    pub id: SubstanceId,
    pub key: Arc<str>,
    pub name: Arc<str>,
    pub formula: Formula,
    pub charge: i32,
    pub phase: Phase,
    pub molar_mass: f64,
    pub source: Arc<str>,
    pub shomate: Shomate,
    pub is_vat_inert: bool,
    pub custom: CustomFields,
    pub deprecated: bool,
    /// Whether it counts by itself, although it may be another record's twin.
    pub is_declared_isomer: bool,
}

/// One phase of one substance, with its thermochemical data. Clones are cheap.
#[derive(Debug, Clone, PartialEq)]
pub struct Substance(Arc<SubstanceParts>);

impl Substance {
    pub(crate) fn new(parts: SubstanceParts) -> Result<Self, SubstanceError> {
        if parts.id.0 == 0 || !parts.molar_mass.is_finite() || parts.molar_mass <= 0.0 {
            return Err(SubstanceError::Malformed(parts.key.to_string()));
        }
        Ok(Self(Arc::new(parts)))
    }

    /// The id, which the substance's other phases share.
    pub fn id(&self) -> SubstanceId {
        self.0.id
    }

    /// The key, which the substance's other phases share.
    pub fn key(&self) -> &str {
        &self.0.key
    }

    /// The name for players.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The formula, without the charge.
    pub fn formula(&self) -> &Formula {
        &self.0.formula
    }

    /// The charge, in elementary charges.
    pub fn charge(&self) -> i32 {
        self.0.charge
    }

    /// This record's phase.
    pub fn phase(&self) -> Phase {
        self.0.phase
    }

    /// The authored molar mass, g/mol.
    pub fn molar_mass(&self) -> f64 {
        self.0.molar_mass
    }

    /// The values of the studio's own fields.
    pub fn custom(&self) -> &CustomFields {
        &self.0.custom
    }

    /// Where the data comes from.
    pub fn source(&self) -> &str {
        &self.0.source
    }

    /// Whether the record is kept only for old saves.
    pub fn is_deprecated(&self) -> bool {
        self.0.deprecated
    }

    /// Whether the record passes through a vat unchanged, and never forms there.
    pub fn is_vat_inert(&self) -> bool {
        self.0.is_vat_inert
    }

    /// The temperatures at which the record has data.
    pub fn valid_range(&self) -> TemperatureRange {
        self.0.shomate.span()
    }

    pub(crate) fn shomate(&self) -> &Shomate {
        &self.0.shomate
    }

    /// What the record is known by in tables and vessels.
    pub(crate) fn slot(&self) -> (SubstanceId, Phase) {
        (self.0.id, self.0.phase)
    }

    /// The typeset formula with its charge and phase: `Cu²⁺(aq)`.
    pub(crate) fn symbol(&self) -> String {
        self.formula().typeset(self.charge()) + self.phase().tag()
    }

    /// The standard state. Nothing is extrapolated.
    pub fn state_at(&self, temperature: Kelvin) -> Result<State, StateError> {
        let Some(index) = self.shomate().range_at(temperature) else {
            let key = self.key().to_owned();
            return Err(StateError::OutOfRange { key, phase: self.phase(), temperature, valid: self.valid_range() });
        };
        let state = self.shomate().ranges()[index].evaluate(temperature.get());
        if !state.is_finite() {
            return Err(StateError::Overflow(self.key().to_owned()));
        }
        Ok(state)
    }

    /// The mass of an amount, by the authored molar mass.
    pub fn grams(&self, moles: Moles) -> Result<Grams, QuantityError> {
        Grams::new(moles.get() * self.molar_mass())
    }

    /// The amount in a mass, by the authored molar mass.
    pub fn moles(&self, grams: Grams) -> Result<Moles, QuantityError> {
        Moles::new(grams.get() / self.molar_mass())
    }

    fn is_phase_of(&self, other: &Self) -> bool {
        self.key() == other.key()
            && self.charge() == other.charge()
            && self.molar_mass() == other.molar_mass()
            && self.formula().has_atoms_of(other.formula())
    }
}

impl Substance {
    pub(crate) fn is_declared_isomer(&self) -> bool {
        self.0.is_declared_isomer
    }

    pub(crate) fn as_twin_record(&self) -> super::twins::TwinRecord<'_> {
        super::twins::TwinRecord {
            formula: self.formula(),
            charge: self.charge(),
            phase: self.phase(),
            shomate: self.shomate(),
        }
    }

    /// This record, with the data of `other` below and above its own.
    pub(crate) fn continued_by(&self, other: &Self) -> Self {
        Self(Arc::new(SubstanceParts { shomate: self.shomate().continued_by(other.shomate()), ..(*self.0).clone() }))
    }
}

/// Every substance record, sorted by id and phase. It is immutable and holds no duplicate.
#[derive(Debug, Clone, Default)]
pub struct SubstanceTable {
    records: Vec<Substance>,
    /// Where the phases of each key stand among the records.
    places: FxHashMap<Arc<str>, Range<usize>>,
}

impl SubstanceTable {
    /// Sorts the records, and refuses duplicates and phases that disagree.
    pub fn new(mut records: Vec<Substance>) -> Result<Self, SubstanceError> {
        records.sort_by_cached_key(Substance::slot);
        let disagreement = |a: &str, b: &str| SubstanceError::Disagreement(a.to_owned(), b.to_owned());
        for [earlier, later] in records.array_windows() {
            if earlier.slot() == later.slot() {
                return Err(SubstanceError::Duplicate(later.key().to_owned(), later.phase()));
            }
            if earlier.id() == later.id() && !later.is_phase_of(earlier) {
                return Err(disagreement(earlier.key(), later.key()));
            }
        }
        let mut places = FxHashMap::with_capacity_and_hasher(records.len(), FxBuildHasher);
        let mut start = 0;
        for phases in records.chunk_by(|a, b| a.id() == b.id()) {
            let key = &phases[0].0.key;
            let end = start + phases.len();
            let of_other_id = places.insert(key.clone(), start..end);
            if of_other_id.is_some() {
                return Err(disagreement(key, key));
            }
            start = end;
        }
        Ok(Self { records, places })
    }

    /// All records, sorted by id and phase.
    pub fn records(&self) -> &[Substance] {
        &self.records
    }

    /// The records of one substance; none for an unknown id.
    pub fn phases(&self, id: SubstanceId) -> &[Substance] {
        let first = self.records.partition_point(|record| record.id() < id);
        let rest = &self.records[first..];
        let count = rest.iter().take_while(|record| record.id() == id).count();
        &rest[..count]
    }

    /// The records of one substance; none for an unknown key.
    pub fn phases_by_key(&self, key: &str) -> &[Substance] {
        match self.places.get(key) {
            Some(place) => &self.records[place.clone()],
            None => &[],
        }
    }

    /// One record, by id.
    pub fn get(&self, id: SubstanceId, phase: Phase) -> Option<&Substance> {
        self.phases(id).iter().find(|record| record.phase() == phase)
    }

    /// One record, by key.
    pub fn by_key(&self, key: &str, phase: Phase) -> Option<&Substance> {
        self.phases_by_key(key).iter().find(|record| record.phase() == phase)
    }

    /// The records of each substance in turn.
    pub(crate) fn substances(&self) -> impl Iterator<Item = &[Substance]> {
        self.records.chunk_by(|a, b| a.id() == b.id())
    }
}
