//! Bulk matter: a mass with a composition.

use std::num::NonZeroU32;

use super::assay::{Method, Reading, SampleId};
use super::composition::{Composition, Grade, MassFraction};
use super::instruments::Instruments;
use crate::core::chemistry::substance::{Phase, SubstanceId, SubstanceTable};
use crate::core::chemistry::units::{Grams, QuantityError};
use crate::core::vessel::charge::{Amount, ChargeError, Vessel};

/// The vein that a batch came from.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Origin(pub u64);

impl Origin {
    /// Mixed, or unknown.
    pub const MIXED: Self = Self(0);
}

/// Why bulk matter was left as it was.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum BatchError {
    /// A component's mass is zero, or would become too small to hold.
    #[error("every component must have a mass above zero")]
    EmptyComponent,
    /// There is no matter to work on.
    #[error("there is nothing there")]
    Empty,
    /// A part must be more than nothing and less than the whole.
    #[error("a part of {} g cannot be taken from {} g: it must be above 0 and below the total", .asked.get(), .total.get())]
    #[non_exhaustive]
    PartOutOfRange {
        /// The mass of the part.
        asked: Grams,
        /// The mass of the batch.
        total: Grams,
    },
    /// The table has no substance with this id.
    #[error("there is no substance with id {}", .0.0)]
    UnknownSubstance(SubstanceId),
    /// The vessel or the block refused.
    #[error(transparent)]
    Charge(#[from] ChargeError),
    /// A mass grew too large to hold.
    #[error(transparent)]
    Overflow(#[from] QuantityError),
}

/// Masses by substance, sorted by id and all above zero. A batch never changes: each operation gives new ones.
/// serde saves and restores it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Batch {
    components: Vec<(SubstanceId, Grams)>,
    total_grams: f64,
    origin: Origin,
}

/// The outcome of assaying a sample.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Assayed {
    /// What was read of the target's mass fraction.
    pub reading: Reading,
    /// What is left. Unless the method consumes its sample, that is the batch exactly as it was.
    pub remaining: Batch,
    /// What the method used up.
    pub consumed: Batch,
}

impl Batch {
    /// Sorts the components and sums those of one substance.
    pub fn new(components: impl IntoIterator<Item = (SubstanceId, Grams)>, origin: Origin) -> Result<Self, BatchError> {
        let mut components: Vec<_> = components.into_iter().collect();
        if components.iter().any(|(_, mass)| *mass == Grams::ZERO) {
            return Err(BatchError::EmptyComponent);
        }
        // The stable sort merges runs that are already sorted, which keeps merging and splitting linear.
        components.sort_by_key(|(id, _)| *id);
        components.dedup_by(|(later_id, later_mass), (kept_id, kept_mass)| {
            let is_repeat = later_id == kept_id;
            if is_repeat {
                kept_mass.0 += later_mass.get();
            }
            is_repeat
        });
        // A sum that overflowed above makes the total overflow too, so this one check covers both.
        let total = Grams::new(components.iter().map(|(_, mass)| mass.get()).sum())?;
        let origin = if components.is_empty() { Origin::MIXED } else { origin };
        Ok(Self { components, total_grams: total.get(), origin })
    }

    /// What mining `count` blocks at `grade` gives.
    pub fn mined(block: &Composition, grade: Grade, count: NonZeroU32, origin: Origin) -> Result<Self, BatchError> {
        let mut components = Vec::new();
        for amount in block.yields(grade, count)? {
            if amount.grams() > 0.0 {
                components.push((amount.substance.id(), Grams::new(amount.grams())?));
            }
        }
        Self::new(components, origin)
    }

    /// Each substance and its mass, in order of id.
    pub fn components(&self) -> &[(SubstanceId, Grams)] {
        &self.components
    }

    /// The total mass.
    pub fn mass(&self) -> Grams {
        Grams(self.total_grams)
    }

    /// Whether it holds nothing, as the default batch does.
    pub fn is_empty(&self) -> bool {
        self.components.is_empty()
    }

    /// The vein that all of it came from, or [`Origin::MIXED`].
    pub fn origin(&self) -> Origin {
        self.origin
    }

    /// One substance's mass, which is zero if the batch has none of it.
    pub fn mass_of(&self, substance: SubstanceId) -> Grams {
        let Ok(index) = self.components.binary_search_by_key(&substance, |(id, _)| *id) else { return Grams::ZERO };
        let (_, mass) = self.components[index];
        mass
    }

    /// One substance's share of the mass.
    pub fn mass_fraction(&self, substance: SubstanceId) -> MassFraction {
        MassFraction::of(self.mass_of(substance).get(), self.total_grams)
    }

    /// Both batches as one. The origin survives only if they agree on it.
    pub fn merged(&self, other: &Self) -> Result<Self, BatchError> {
        if other.is_empty() {
            return Ok(self.clone());
        }
        if self.is_empty() {
            return Ok(other.clone());
        }
        let origin = if self.origin == other.origin { self.origin } else { Origin::MIXED };
        Self::new([self.components(), other.components()].concat(), origin)
    }

    /// A part of this mass, and the rest. Both keep the origin and the mass fractions.
    pub fn split(&self, mass: Grams) -> Result<(Self, Self), BatchError> {
        if self.is_empty() {
            return Err(BatchError::Empty);
        }
        if mass == Grams::ZERO || mass >= self.mass() {
            return Err(BatchError::PartOutOfRange { asked: mass, total: self.mass() });
        }
        // Each side is scaled by itself. Subtracting one from the whole would cost a small rest its fractions.
        let part = self.scaled_to(mass.get())?;
        let rest = self.scaled_to(self.total_grams - mass.get())?;
        Ok((part, rest))
    }

    fn scaled_to(&self, total_grams: f64) -> Result<Self, BatchError> {
        let mut components = Vec::with_capacity(self.components.len());
        for &(id, mass) in &self.components {
            let grams = mass.get() / self.total_grams * total_grams;
            // A subnormal number has too few digits left to keep its mass fraction.
            if !grams.is_normal() {
                return Err(BatchError::EmptyComponent);
            }
            components.push((id, Grams(grams)));
        }
        Self::new(components, self.origin)
    }

    /// [`Self::assay_with`] the default instruments.
    pub fn assay(&self, target: SubstanceId, method: Method, mass: Grams, id: SampleId) -> Result<Assayed, BatchError> {
        self.assay_with(&Instruments::default(), target, method, mass, id)
    }

    /// Splits off a sample of this mass, and reads the share of `target` in it.
    pub fn assay_with(
        &self,
        instruments: &Instruments,
        target: SubstanceId,
        method: Method,
        mass: Grams,
        id: SampleId,
    ) -> Result<Assayed, BatchError> {
        let (sample, rest) = self.split(mass)?;
        let reading = instruments.read_fraction(method, sample.mass_fraction(target), id);
        if method.consumes_sample() {
            Ok(Assayed { reading, remaining: rest, consumed: sample })
        } else {
            Ok(Assayed { reading, remaining: self.clone(), consumed: Self::default() })
        }
    }

    /// Puts every component into `vessel` in `phase`, or none of them.
    pub fn charge(&self, substances: &SubstanceTable, phase: Phase, vessel: &mut Vessel) -> Result<(), BatchError> {
        if self.is_empty() {
            return Err(BatchError::Empty);
        }
        let mut amounts = Vec::with_capacity(self.components.len());
        for &(id, mass) in &self.components {
            let in_any_phase = substances.phases(id).first().ok_or(BatchError::UnknownSubstance(id))?;
            let Some(record) = substances.get(id, phase) else {
                return Err(ChargeError::MissingPhase(in_any_phase.key().to_owned(), phase).into());
            };
            amounts.push(Amount::new(record, record.moles(mass)?));
        }
        vessel.add(amounts)?;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::matter::assay::Band;

    fn grams(value: f64) -> Grams {
        Grams::new(value).unwrap()
    }

    fn batch(grams_by_id: &[(u32, f64)]) -> Result<Batch, BatchError> {
        Batch::new(grams_by_id.iter().map(|&(id, mass)| (SubstanceId(id), grams(mass))), Origin(1))
    }

    #[test]
    fn creation_sorts_sums_and_refuses() {
        assert_eq!(batch(&[(2, 1.0), (1, 2.0), (2, 3.0)]), batch(&[(1, 2.0), (2, 4.0)]));
        assert_eq!(batch(&[(1, 0.0)]), Err(BatchError::EmptyComponent));
        assert!(matches!(batch(&[(1, 1e308), (2, 1e308)]), Err(BatchError::Overflow(_))));
    }

    #[test]
    fn a_split_that_would_lose_a_trace_is_refused() {
        let with_trace = batch(&[(1, 1e-300), (2, 1.0)]).unwrap();
        assert_eq!(with_trace.split(grams(1e-100)), Err(BatchError::EmptyComponent));
    }

    #[test]
    fn merging_into_nothing_keeps_the_origin() {
        let mined = batch(&[(1, 2.0)]).unwrap();
        assert_eq!(Batch::default().merged(&mined), Ok(mined));
    }

    #[test]
    fn a_sample_s_size_never_moves_it_across_an_edge() {
        for ore_percent in [30.0, 65.0] {
            let whole = batch(&[(1, ore_percent), (2, 100.0 - ore_percent)]).unwrap();
            for tenths in 1..1000 {
                let mass = grams(f64::from(tenths) / 10.0);
                let assayed = whole.assay(SubstanceId(1), Method::HandSpecimen, mass, SampleId(1)).unwrap();
                assert_eq!(assayed.reading, Reading::Band(Band::Middling));
                assert_eq!(assayed.remaining, whole);
            }
        }
    }
}
