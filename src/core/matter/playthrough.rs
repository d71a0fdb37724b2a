//! One player's path from vein to vessel, with books that must balance.

use std::collections::BTreeMap;

use super::assay::{Method, SampleId};
use super::batch::{Batch, BatchError};
use super::inventory::Inventory;
use crate::core::chemistry::element::Element;
use crate::core::chemistry::substance::{Phase, Substance, SubstanceTable};
use crate::core::chemistry::units::Grams;
use crate::core::vessel::charge::{Amount, Vessel, elements_of};

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Step {
    /// New matter comes into the player's hands.
    Gain(Batch),
    /// A part of what is carried becomes a pile.
    Split(Grams),
    Drop,
    PickUp(usize),
    /// A pile joins the one before it.
    Merge(usize),
    Assay(Substance, Method, Grams, SampleId),
    Charge(Phase),
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct World {
    pub inventory: Inventory,
    pub piles: Vec<Batch>,
    pub vessel: Vessel,
    mined: Batch,
    consumed: Batch,
}

/// Grams that were mined, and that are carried, dropped, consumed and charged.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Account(pub [f64; 5]);

impl Account {
    pub fn balances(&self) -> bool {
        (self.0[0] - self.0[1..].iter().sum::<f64>()).abs() <= 1e-10 * self.0[0]
    }
}

impl World {
    pub fn new(vessel_capacity: usize) -> Self {
        Self {
            inventory: Inventory::new(0),
            piles: Vec::new(),
            vessel: Vessel::new(vessel_capacity),
            mined: Batch::default(),
            consumed: Batch::default(),
        }
    }

    /// Takes a step, or changes nothing. An assay gives its narrative.
    pub fn take(&mut self, step: &Step, substances: &SubstanceTable) -> Result<Option<String>, BatchError> {
        let pile = |index: usize| self.piles.get(index).ok_or(BatchError::Empty);
        match *step {
            Step::Gain(ref batch) => {
                let mined = self.mined.merged(batch)?;
                self.inventory.pick_up(batch)?;
                self.mined = mined;
            }
            Step::Split(mass) => {
                // Unlike a drop, a split must leave something.
                self.inventory.bulk().split(mass)?;
                self.piles.push(self.inventory.drop_mass(mass)?);
            }
            Step::Drop => self.piles.push(self.inventory.drop_mass(self.inventory.bulk().mass())?),
            Step::PickUp(index) => {
                self.inventory.pick_up(pile(index)?)?;
                self.piles.remove(index);
            }
            Step::Merge(index) => {
                let merged = pile(index.wrapping_sub(1))?.merged(pile(index)?)?;
                self.piles.splice(index - 1..=index, [merged]);
            }
            Step::Assay(ref target, method, mass, id) => {
                let assayed = self.inventory.assay(target, method, mass, id)?;
                self.consumed = self.consumed.merged(&assayed.consumed)?;
                return Ok(Some(assayed.reading.narrative()));
            }
            Step::Charge(phase) => self.inventory.charge(substances, phase, &mut self.vessel)?,
        }
        Ok(None)
    }

    /// The account of all mass, and one for each element.
    pub fn books(&self, substances: &SubstanceTable) -> (Account, Vec<(Element, Account)>) {
        let amounts_in = |batches: &[Batch]| -> Vec<Amount> {
            let parts = batches
                .iter()
                .flat_map(Batch::components)
                .filter_map(|&(id, mass)| Some((substances.phases(id).first()?, mass)));
            parts.filter_map(|(record, mass)| Some(Amount::new(record, record.moles(mass).ok()?))).collect()
        };
        let one = |batch| amounts_in(std::slice::from_ref(batch));
        let places = [
            one(&self.mined),
            one(self.inventory.bulk()),
            amounts_in(&self.piles),
            one(&self.consumed),
            self.vessel.contents().cloned().collect(),
        ];
        let mut elements = BTreeMap::<Element, Account>::new();
        for (place, amounts) in places.iter().enumerate() {
            for total in elements_of(amounts) {
                elements.entry(total.element).or_default().0[place] = total.grams();
            }
        }
        (
            Account(places.map(|amounts| amounts.iter().map(Amount::grams).sum::<f64>() + 0.0)),
            elements.into_iter().collect(),
        )
    }
}
