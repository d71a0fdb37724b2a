//! The part of the catalogs that one charge can reach.

use super::reach::Reach;
use super::stock::{Barred, Stock, Stocks};
use crate::core::chemistry::rate_law::RateLaw;
use crate::core::chemistry::reaction::{Reaction, Term};
use crate::core::chemistry::substance::{Phase, Substance};
use crate::core::vessel::charge::Amount;
use crate::core::vessel::elements::{elements_of, most_moles};
use crate::core::vessel::twins::CountedSubstances;

/// The substances that can ever be present, and the reactions among them. Each is known by its index here.
pub(super) struct Network<'a> {
    pub stocks: Stocks<'a>,
    /// The stock that each substance here is, in order.
    present: Vec<Stock>,
    /// The records of each substance, in order of id.
    pub substances: Vec<Vec<Substance>>,
    /// The most moles that there could be of each substance, which sets the scale of its errors.
    pub scales: Vec<f64>,
    /// In order of id.
    pub reactions: Vec<NetworkReaction<'a>>,
    pub barred: Vec<Barred>,
    /// The moles that the rate law measures amounts and rates by.
    pub basis: f64,
}

pub(super) struct NetworkReaction<'a> {
    pub authored: &'a Reaction,
    /// In the order of the authored terms. Two on one side that name twins are one here.
    pub terms: Vec<NetworkTerm>,
}

pub(super) struct NetworkTerm {
    /// The record that the authored term names.
    pub named: Substance,
    pub substance: usize,
    pub form: TermForm,
    /// Negative for a reactant.
    pub coefficient: f64,
    pub order: f64,
}

/// The part of a substance that a term means. A term that names a solid or a liquid follows it through melting.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum TermForm {
    Gas,
    Condensed,
}

impl TermForm {
    /// Tells which phases are of this form.
    pub fn phase_filter(self) -> fn(Phase) -> bool {
        match self {
            Self::Gas => |phase| phase == Phase::Gas,
            Self::Condensed => Phase::is_condensed,
        }
    }
}

impl NetworkTerm {
    fn new(term: &Term, substance: usize) -> Self {
        Self {
            named: term.substance.clone(),
            substance,
            form: if term.substance.phase() == Phase::Gas { TermForm::Gas } else { TermForm::Condensed },
            coefficient: term.coefficient,
            order: term.order,
        }
    }

    pub fn is_product(&self) -> bool {
        self.coefficient > 0.0
    }

    fn repeats_by_twin(&self, other: &Self) -> bool {
        self.substance == other.substance
            && self.named.id() != other.named.id()
            && self.form == other.form
            && self.is_product() == other.is_product()
    }
}

impl<'a> Network<'a> {
    pub fn new(counted: &'a CountedSubstances<'a>, reactions: &'a [Reaction], law: RateLaw, charge: &[Amount]) -> Self {
        let stocks = Stocks::new(counted, charge);
        let reach = Reach::new(reactions, &stocks);
        let substances: Vec<_> = reach.present.iter().map(|&stock| stocks.records(stock)).collect();
        let elements = elements_of(charge);
        let mut network = Self {
            stocks,
            present: Vec::from_iter(reach.present),
            scales: substances.iter().map(|phases| most_moles(&phases[0], &elements)).collect(),
            substances,
            reactions: Vec::new(),
            barred: reach.barred,
            basis: law.basis(charge.iter().map(|amount| amount.moles.get()).sum()),
        };
        for authored in reach.reactions {
            let terms = network.terms_of(authored);
            network.reactions.push(NetworkReaction { authored, terms });
        }
        network
    }

    fn terms_of(&self, authored: &Reaction) -> Vec<NetworkTerm> {
        let mut terms: Vec<NetworkTerm> = Vec::new();
        for term in authored.terms() {
            let term = NetworkTerm::new(term, self.index_of_stock(self.stocks.of_term(term)));
            match terms.iter_mut().find(|earlier| term.repeats_by_twin(earlier)) {
                Some(earlier) => {
                    earlier.coefficient += term.coefficient;
                    earlier.order += term.order;
                }
                None => terms.push(term),
            }
        }
        terms
    }

    /// The index of the substance that holds a record of the network.
    pub fn index_of(&self, record: &Substance) -> usize {
        self.index_of_stock(self.stocks.of_record(record))
    }

    fn index_of_stock(&self, stock: Stock) -> usize {
        self.present.partition_point(|&earlier| earlier < stock)
    }

    /// The extent, in mol, that a reaction can go in `direction`, which is 1 or −1, before something runs out.
    pub fn room(&self, reaction: usize, totals: &[f64], direction: f64) -> f64 {
        let mut room = f64::INFINITY;
        for term in &self.reactions[reaction].terms {
            let is_used_up = term.coefficient * direction < 0.0;
            if is_used_up {
                room = room.min(totals[term.substance] / term.coefficient.abs());
            }
        }
        room
    }

    /// Moves a reaction on by `extent`, in mol.
    pub fn advance(&self, reaction: usize, totals: &mut [f64], extent: f64) {
        /// What is left below this share of what there was is the rounding of a total that has been used up.
        const ROUNDING: f64 = 4.0 * f64::EPSILON;
        for term in &self.reactions[reaction].terms {
            let before = totals[term.substance];
            let after = before + term.coefficient * extent;
            totals[term.substance] = if after <= ROUNDING * before { 0.0 } else { after };
        }
    }
}
