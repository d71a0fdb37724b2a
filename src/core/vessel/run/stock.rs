//! The amounts that a run keeps apart. A stock is a substance, which moves freely among its live phases.
//!
//! A deprecated record that is charged is a stock of its own. Nothing can then melt, boil or condense into it, and
//! since no reaction makes one either, it can only be used up.

use std::collections::BTreeSet;

use crate::core::chemistry::reaction::{Reaction, Term};
use crate::core::chemistry::substance::{Phase, Substance, SubstanceId};
use crate::core::vessel::charge::Amount;
use crate::core::vessel::twins::{CountedSubstances, stand_in};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Stock {
    /// Among twins, the substance that stands for them.
    leader: SubstanceId,
    /// The id and phase of a deprecated record. It is `None` for the live ones.
    deprecated: Option<(SubstanceId, Phase)>,
}

/// A reaction that has its reactants, and does not run because it would make a deprecated record.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Barred {
    /// Its key.
    pub reaction: String,
    pub product: Substance,
}

/// Tells which stock a record or a term belongs to, for one charge.
pub(super) struct Stocks<'a> {
    pub counted: &'a CountedSubstances<'a>,
    pub charged: BTreeSet<Stock>,
}

impl<'a> Stocks<'a> {
    pub fn new(counted: &'a CountedSubstances<'a>, charge: &[Amount]) -> Self {
        let mut stocks = Self { counted, charged: BTreeSet::new() };
        for amount in charge.iter().filter(|amount| amount.is_present()) {
            stocks.charged.insert(stocks.of_record(&amount.substance));
        }
        stocks
    }

    pub fn of_record(&self, record: &Substance) -> Stock {
        let counted_as = stand_in(record, &self.counted.twins);
        let deprecated = if counted_as.is_deprecated() { Some(counted_as.slot()) } else { None };
        Stock { leader: self.counted.leader_of(record.id()), deprecated }
    }

    /// A term that names a deprecated solid or liquid which is not charged follows its substance through melting.
    pub fn of_term(&self, term: &Term) -> Stock {
        let named = self.of_record(&term.substance);
        if named.deprecated.is_none() || self.charged.contains(&named) || !term.substance.phase().is_condensed() {
            return named;
        }
        let is_other_phase = |stock: &&Stock| {
            stock.leader == named.leader && stock.deprecated.is_some_and(|(_, phase)| phase.is_condensed())
        };
        let live = Stock { deprecated: None, ..named };
        self.charged.iter().find(is_other_phase).copied().unwrap_or(live)
    }

    pub fn records(&self, stock: Stock) -> Vec<Substance> {
        let is_in_stock = |record: &&Substance| match stock.deprecated {
            Some(slot) => record.slot() == slot,
            None => !record.is_deprecated(),
        };
        self.counted.phases(stock.leader).iter().filter(is_in_stock).cloned().collect()
    }

    /// `None` if the reaction makes nothing that is deprecated.
    pub fn barring(&self, reaction: &Reaction) -> Option<Barred> {
        let mut products = reaction.terms().iter().filter(|term| !term.is_reactant());
        let term = products.find(|term| self.of_record(&term.substance).deprecated.is_some())?;
        Some(Barred { reaction: reaction.key().to_owned(), product: term.substance.clone() })
    }
}
