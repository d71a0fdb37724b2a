//! Bulk matter: a mass with a composition.

use std::num::NonZeroU32;

use super::assay::{Method, Reading, SampleId};
use super::composition::{Composition, Grade, MassFraction};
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
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Batch {
    components: Vec<(SubstanceId, Grams)>,
    total: f64,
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
        components.dedup_by(|later, kept| {
            let is_same = later.0 == kept.0;
            kept.1.0 += if is_same { later.1.0 } else { 0.0 };
            is_same
        });
        let total = Grams::new(components.iter().map(|(_, mass)| mass.get()).sum())?.get();
        Ok(Self { origin: if components.is_empty() { Origin::MIXED } else { origin }, components, total })
    }

    /// What mining `count` blocks at `grade` gives.
    pub fn mined(block: &Composition, grade: Grade, count: NonZeroU32, origin: Origin) -> Result<Self, BatchError> {
        let yields = block.yields(grade, count)?.into_iter().filter(|amount| amount.grams() > 0.0);
        Self::new(
            yields
                .map(|amount| Ok((amount.substance.id(), Grams::new(amount.grams())?)))
                .collect::<Result<Vec<_>, BatchError>>()?,
            origin,
        )
    }

    /// Each substance and its mass, in order of id.
    pub fn components(&self) -> &[(SubstanceId, Grams)] {
        &self.components
    }

    /// The total mass.
    pub fn mass(&self) -> Grams {
        Grams(self.total)
    }

    /// Whether it holds nothing, as the default batch does.
    pub fn is_empty(&self) -> bool {
        self.components.is_empty()
    }

    /// The vein that all of it came from, or [`Origin::MIXED`].
    pub fn origin(&self) -> Origin {
        self.origin
    }

    /// One substance's share of the mass.
    pub fn mass_fraction(&self, substance: SubstanceId) -> MassFraction {
        let found = self.components.binary_search_by_key(&substance, |(id, _)| *id);
        MassFraction::of(found.map_or(0.0, |index| self.components[index].1.get()), self.total)
    }

    /// Both batches as one. The origin survives only if they agree on it.
    pub fn merged(&self, other: &Self) -> Result<Self, BatchError> {
        match (self.is_empty(), other.is_empty()) {
            (_, true) => Ok(self.clone()),
            (true, _) => Ok(other.clone()),
            _ => Self::new(
                [&self.components[..], &other.components].concat(),
                if self.origin == other.origin { self.origin } else { Origin::MIXED },
            ),
        }
    }

    /// A part of this mass, and the rest. Both keep the origin and the mass fractions.
    pub fn split(&self, mass: Grams) -> Result<(Self, Self), BatchError> {
        if mass == Grams::ZERO || mass >= self.mass() {
            return Err(if self.is_empty() {
                BatchError::Empty
            } else {
                BatchError::PartOutOfRange { asked: mass, total: self.mass() }
            });
        }
        // Each side is scaled by itself. Subtracting one from the whole would cost a small rest its fractions.
        let scaled = |grams: f64| {
            let parts = self.components.iter().map(|&(id, mass)| (id, mass.get() / self.total * grams));
            Self::new(
                parts.map(|(id, grams)| (id, if grams.is_normal() { Grams(grams) } else { Grams::ZERO })),
                self.origin,
            )
        };
        Ok((scaled(mass.get())?, scaled(self.total - mass.get())?))
    }

    /// Splits off a sample of this mass, and reads the share of `target` in it.
    pub fn assay(&self, target: SubstanceId, method: Method, mass: Grams, id: SampleId) -> Result<Assayed, BatchError> {
        let (sample, rest) = self.split(mass)?;
        let reading = method.read_fraction(sample.mass_fraction(target), id);
        let (remaining, consumed) =
            if method.consumes_sample() { (rest, sample) } else { (self.clone(), Self::default()) };
        Ok(Assayed { reading, remaining, consumed })
    }

    /// Puts every component into `vessel` in `phase`, or none of them.
    pub fn charge(&self, substances: &SubstanceTable, phase: Phase, vessel: &mut Vessel) -> Result<(), BatchError> {
        let amount = |&(id, mass): &(SubstanceId, Grams)| {
            let any = substances.phases(id).first().ok_or(BatchError::UnknownSubstance(id))?;
            let record =
                substances.get(id, phase).ok_or_else(|| ChargeError::MissingPhase(any.key().to_owned(), phase))?;
            Ok(Amount::new(record, record.moles(mass)?))
        };
        let amounts = self.components.iter().map(amount).collect::<Result<Vec<_>, BatchError>>()?;
        if amounts.is_empty() { Err(BatchError::Empty) } else { Ok(vessel.add(amounts)?) }
    }
}
