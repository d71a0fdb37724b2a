//! The part of the catalogs that one charge can reach.

use std::collections::BTreeSet;

use crate::core::chemistry::reaction::{Reaction, Term};
use crate::core::chemistry::substance::{Phase, Substance, SubstanceId};
use crate::core::vessel::charge::Amount;
use crate::core::vessel::elements::{elements_of, most_moles};
use crate::core::vessel::twins::CountedSubstances;

/// The substances that can ever be present, and the reactions among them. Each is known by its index here.
pub(super) struct Network<'a> {
    pub counted: &'a CountedSubstances<'a>,
    /// The records of each substance, in order of id.
    pub substances: Vec<&'a [Substance]>,
    /// The most moles that there could be of each substance, which sets the scale of its errors.
    pub scales: Vec<f64>,
    /// In order of id.
    pub reactions: Vec<NetworkReaction<'a>>,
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
    pub fn new(counted: &'a CountedSubstances<'a>, reactions: &'a [Reaction], charge: &[Amount]) -> Self {
        let charged = charge.iter().filter(|amount| amount.is_present());
        let mut present: BTreeSet<_> = charged.map(|amount| counted.leader_of(amount.substance.id())).collect();
        let reached = reach(reactions, counted, &mut present);

        let mut network = Self { counted, substances: Vec::new(), scales: Vec::new(), reactions: Vec::new() };
        let elements = elements_of(charge);
        for id in present {
            let phases = counted.phases(id);
            network.substances.push(phases);
            network.scales.push(most_moles(&phases[0], &elements));
        }
        for authored in reached {
            let terms = network.terms_of(authored);
            network.reactions.push(NetworkReaction { authored, terms });
        }
        network
    }

    fn terms_of(&self, authored: &Reaction) -> Vec<NetworkTerm> {
        let mut terms: Vec<NetworkTerm> = Vec::new();
        for term in authored.terms() {
            let term = NetworkTerm::new(term, self.index_of(term.substance.id()));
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

    /// The index of a substance that is in the network.
    pub fn index_of(&self, id: SubstanceId) -> usize {
        let leader = self.counted.leader_of(id);
        self.substances.partition_point(|phases| phases[0].id() < leader)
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

/// The reactions that can start from `present`, or from what such reactions make. Their products join `present`.
fn reach<'a>(
    reactions: &'a [Reaction],
    counted: &CountedSubstances<'_>,
    present: &mut BTreeSet<SubstanceId>,
) -> Vec<&'a Reaction> {
    let mut waiting: Vec<_> = reactions.iter().filter(|reaction| can_run(reaction, counted)).collect();
    let mut reached = Vec::new();
    loop {
        let ready: Vec<_> = waiting.extract_if(.., |reaction| has_reactants(reaction, counted, present)).collect();
        if ready.is_empty() {
            break;
        }
        for reaction in ready {
            present.extend(reaction.terms().iter().map(|term| counted.leader_of(term.substance.id())));
            reached.push(reaction);
        }
    }
    reached.sort_by_key(|reaction| reaction.id());
    reached
}

fn can_run(reaction: &Reaction, counted: &CountedSubstances<'_>) -> bool {
    let terms = reaction.terms();
    let substance_of = |term: &Term| counted.leader_of(term.substance.id());
    // A change of phase is no reaction here, since phases settle by themselves.
    let is_change_of_phase = terms.iter().all(|term| substance_of(term) == substance_of(&terms[0]));
    let is_aqueous = terms.iter().any(|term| term.substance.phase() == Phase::Aqueous);
    !is_change_of_phase && !is_aqueous && !reaction.is_deprecated()
}

fn has_reactants(reaction: &Reaction, counted: &CountedSubstances<'_>, present: &BTreeSet<SubstanceId>) -> bool {
    let is_present = |term: &Term| present.contains(&counted.leader_of(term.substance.id()));
    reaction.terms().iter().all(|term| term.coefficient > 0.0 || is_present(term))
}
