//! The reactions that can start from a charge, or from what such reactions make.

use std::collections::BTreeSet;

use super::stock::{Barred, Stock, Stocks};
use crate::core::chemistry::reaction::{Reaction, Term};
use crate::core::chemistry::substance::Phase;
use crate::core::vessel::twins::CountedSubstances;

pub(super) struct Reach<'a> {
    /// What is charged, and what the reactions make.
    pub present: BTreeSet<Stock>,
    /// In order of id.
    pub reactions: Vec<&'a Reaction>,
    pub barred: Vec<Barred>,
}

impl<'a> Reach<'a> {
    pub fn new(reactions: &'a [Reaction], stocks: &Stocks<'_>) -> Self {
        let mut reach = Self { present: stocks.charged.clone(), reactions: Vec::new(), barred: Vec::new() };
        let mut waiting: Vec<_> = reactions.iter().filter(|reaction| can_run(reaction, stocks.counted)).collect();
        loop {
            let ready: Vec<_> = waiting.extract_if(.., |reaction| reach.has_reactants(reaction, stocks)).collect();
            if ready.is_empty() {
                break;
            }
            for reaction in ready {
                reach.add(reaction, stocks);
            }
        }
        reach.reactions.sort_by_key(|reaction| reaction.id());
        reach
    }

    fn has_reactants(&self, reaction: &Reaction, stocks: &Stocks<'_>) -> bool {
        let mut reactants = reaction.terms().iter().filter(|term| term.is_reactant());
        reactants.all(|term| self.present.contains(&stocks.of_term(term)))
    }

    fn add(&mut self, reaction: &'a Reaction, stocks: &Stocks<'_>) {
        if let Some(barred) = stocks.barring(reaction) {
            self.barred.push(barred);
            return;
        }
        self.present.extend(reaction.terms().iter().map(|term| stocks.of_term(term)));
        self.reactions.push(reaction);
    }
}

fn can_run(reaction: &Reaction, counted: &CountedSubstances<'_>) -> bool {
    let terms = reaction.terms();
    let substance_of = |term: &Term| counted.leader_of(term.substance.id());
    // A change of phase is no reaction here, since phases settle by themselves.
    let is_change_of_phase = terms.iter().all(|term| substance_of(term) == substance_of(&terms[0]));
    let is_aqueous = terms.iter().any(|term| term.substance.phase() == Phase::Aqueous);
    !is_change_of_phase && !is_aqueous && !reaction.is_deprecated()
}
