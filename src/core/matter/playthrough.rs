//! One player's path from vein to vessel.

use super::assay::{Method, Reading, SampleId};
use super::batch::{Batch, BatchError};
use super::books::{Books, Whereabouts};
use super::instruments::Instruments;
use super::inventory::Inventory;
use crate::core::chemistry::substance::{Phase, Substance, SubstanceTable};
use crate::core::chemistry::units::Grams;
use crate::core::vessel::charge::{Amount, Vessel};

/// Piles are counted from 0.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum PlayStep {
    /// New matter comes into the player's hands.
    Gain(Batch),
    /// A part of what is carried becomes a pile.
    Split(Grams),
    /// All that is carried becomes a pile.
    Drop,
    PickUp {
        pile: usize,
    },
    /// A pile joins the one before it.
    Merge {
        pile: usize,
    },
    Assay {
        instruments: Instruments,
        target: Substance,
        method: Method,
        mass: Grams,
        sample: SampleId,
    },
    Charge(Phase),
}

/// Why a step was not taken. The messages count piles from 1, as people do.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub(crate) enum PlayError {
    #[error("there is no pile {}", .pile + 1)]
    NoSuchPile { pile: usize },
    #[error("the first pile has none before it to join")]
    NoEarlierPile,
    #[error(transparent)]
    Batch(#[from] BatchError),
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Playthrough {
    pub inventory: Inventory,
    pub piles: Vec<Batch>,
    pub vessel: Vessel,
    /// All that was ever gained, for the books.
    mined: Batch,
    /// All that assays used up, for the books.
    consumed: Batch,
}

impl Playthrough {
    pub fn new(vessel_capacity: usize) -> Self {
        Self {
            inventory: Inventory::new(0),
            piles: Vec::new(),
            vessel: Vessel::new(vessel_capacity),
            mined: Batch::default(),
            consumed: Batch::default(),
        }
    }

    /// Takes a step, or changes nothing. An assay gives its reading.
    pub fn take(&mut self, step: &PlayStep, substances: &SubstanceTable) -> Result<Option<Reading>, PlayError> {
        match step {
            PlayStep::Gain(batch) => self.gain(batch)?,
            PlayStep::Split(mass) => {
                // Unlike a drop, a split must leave something.
                self.inventory.bulk().split(*mass)?;
                self.drop_pile(*mass)?;
            }
            PlayStep::Drop => self.drop_pile(self.inventory.bulk().mass())?,
            PlayStep::PickUp { pile } => self.pick_up(*pile)?,
            PlayStep::Merge { pile } => self.merge_into_previous(*pile)?,
            PlayStep::Assay { instruments, target, method, mass, sample } => {
                let assayed = self.inventory.assay_with(instruments, target, *method, *mass, *sample)?;
                self.consumed = self.consumed.merged(&assayed.consumed)?;
                return Ok(Some(assayed.reading));
            }
            PlayStep::Charge(phase) => self.inventory.charge(substances, *phase, &mut self.vessel)?,
        }
        Ok(None)
    }

    fn gain(&mut self, batch: &Batch) -> Result<(), BatchError> {
        let mined = self.mined.merged(batch)?;
        self.inventory.pick_up(batch)?;
        self.mined = mined;
        Ok(())
    }

    fn drop_pile(&mut self, mass: Grams) -> Result<(), BatchError> {
        let pile = self.inventory.drop_mass(mass)?;
        self.piles.push(pile);
        Ok(())
    }

    fn pick_up(&mut self, index: usize) -> Result<(), PlayError> {
        let pile = self.piles.get(index).ok_or(PlayError::NoSuchPile { pile: index })?;
        self.inventory.pick_up(pile)?;
        self.piles.remove(index);
        Ok(())
    }

    fn merge_into_previous(&mut self, index: usize) -> Result<(), PlayError> {
        let pile = self.piles.get(index).ok_or(PlayError::NoSuchPile { pile: index })?;
        let previous = index.checked_sub(1).ok_or(PlayError::NoEarlierPile)?;
        self.piles[previous] = self.piles[previous].merged(pile)?;
        self.piles.remove(index);
        Ok(())
    }

    pub fn books(&self, substances: &SubstanceTable) -> Result<Books, BatchError> {
        let mut dropped = Vec::new();
        for pile in &self.piles {
            dropped.extend(amounts_in(pile, substances)?);
        }
        Ok(Books::new(&Whereabouts {
            mined: amounts_in(&self.mined, substances)?,
            carried: amounts_in(self.inventory.bulk(), substances)?,
            dropped,
            consumed: amounts_in(&self.consumed, substances)?,
            charged: self.vessel.contents().cloned().collect(),
        }))
    }
}

/// A batch has no phase. Any record of a substance will do, since the books need only its formula.
fn amounts_in(batch: &Batch, substances: &SubstanceTable) -> Result<Vec<Amount>, BatchError> {
    let mut amounts = Vec::new();
    for &(id, mass) in batch.components() {
        let record = substances.phases(id).first().ok_or(BatchError::UnknownSubstance(id))?;
        amounts.push(Amount::new(record, record.moles(mass)?));
    }
    Ok(amounts)
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroU32;

    use proptest::prelude::*;

    use super::*;
    use crate::core::matter::batch::Origin;
    use crate::core::matter::composition::Grade;
    use crate::tests::fixture::{STARTER, assert_near, record, seeded};

    /// From a milligram to a hundred kilograms.
    fn any_mass() -> impl Strategy<Value = Grams> {
        (-3.0..5.0f64).prop_map(|power| Grams::new(10f64.powf(power)).unwrap())
    }

    fn any_mined_batch() -> impl Strategy<Value = Batch> {
        (9..23usize, 0.0..=1.0, 1..5u32, 0..3u64).prop_map(|(block_index, grade, count, vein)| {
            let block = STARTER.blocks().unwrap().iter().nth(block_index).unwrap();
            let grade = Grade::new(grade).unwrap();
            let count = NonZeroU32::new(count).unwrap();
            Batch::mined(block.composition(), grade, count, Origin(vein)).unwrap()
        })
    }

    fn any_assay_for_quartz() -> impl Strategy<Value = PlayStep> {
        let any_method = prop::sample::select(Method::ALL.to_vec());
        (any_method, any_mass(), any::<u64>()).prop_map(|(method, mass, id)| {
            let target = record("quartz", Phase::Solid).clone();
            PlayStep::Assay { instruments: Instruments::default(), target, method, mass, sample: SampleId(id) }
        })
    }

    fn any_step() -> impl Strategy<Value = PlayStep> {
        prop_oneof![
            any_mined_batch().prop_map(PlayStep::Gain),
            any_mass().prop_map(PlayStep::Split),
            Just(PlayStep::Drop),
            (0..3usize).prop_map(|pile| PlayStep::PickUp { pile }),
            (0..3usize).prop_map(|pile| PlayStep::Merge { pile }),
            any_assay_for_quartz(),
            prop::sample::select(vec![Phase::Solid, Phase::Liquid]).prop_map(PlayStep::Charge),
        ]
    }

    #[track_caller]
    fn assert_is_part_of(part: &Batch, whole: &Batch) {
        assert_eq!(part.origin(), whole.origin());
        for &(id, _) in whole.components() {
            assert_near(part.mass_fraction(id).get() / whole.mass_fraction(id).get(), 1.0, 1e-12);
        }
    }

    fn play_with_one_pile() -> Playthrough {
        let quartz = (record("quartz", Phase::Solid).id(), Grams::new(10.0).unwrap());
        let mut play = Playthrough::new(1);
        for step in [PlayStep::Gain(Batch::new(vec![quartz], Origin::MIXED).unwrap()), PlayStep::Drop] {
            play.take(&step, STARTER.substances().unwrap()).unwrap();
        }
        play
    }

    #[test]
    fn a_missing_pile_is_named() {
        let refusal_of = |step| play_with_one_pile().take(&step, STARTER.substances().unwrap()).unwrap_err();
        assert_eq!(refusal_of(PlayStep::PickUp { pile: 1 }).to_string(), "there is no pile 2");
        assert_eq!(refusal_of(PlayStep::Merge { pile: 1 }), PlayError::NoSuchPile { pile: 1 });
        assert_eq!(refusal_of(PlayStep::Merge { pile: 0 }), PlayError::NoEarlierPile);
    }

    #[test]
    fn the_books_leave_no_matter_out() {
        let books = play_with_one_pile().books(&SubstanceTable::default());
        assert!(matches!(books, Err(BatchError::UnknownSubstance(_))));
    }

    proptest! {
        #![proptest_config(seeded(40))]

        #[test]
        fn long_plays_conserve_matter_and_tell_only_what_was_measured(
            capacity in 2..20usize,
            steps in prop::collection::vec(any_step(), 200),
        ) {
            let substances = STARTER.substances().unwrap();
            let mut play = Playthrough::new(capacity);
            let mut is_measured = false;
            for step in steps {
                let before = play.clone();
                if play.take(&step, substances).is_err() {
                    prop_assert_eq!(&play, &before);
                    continue;
                }
                match step {
                    PlayStep::Assay { method, .. } => is_measured = method != Method::HandSpecimen,
                    PlayStep::Split(_) => {
                        assert_is_part_of(play.inventory.bulk(), before.inventory.bulk());
                        assert_is_part_of(play.piles.last().unwrap(), before.inventory.bulk());
                    }
                    PlayStep::Merge { .. } => {}
                    _ => is_measured = false,
                }
                prop_assert!(play.books(substances).unwrap().are_balanced());
                let told = play.inventory.describe().map(|told| told.to_string()).unwrap_or_default();
                prop_assert_eq!(told.contains('%'), is_measured, "{}", told);
                prop_assert_eq!(told.contains("Quartz"), is_measured, "{}", told);
            }
        }
    }
}
