//! Why a run gives less of a product than equilibrium does.

use super::analysis::{kilograms_of, moles_of};
use super::charge::Amount;
use super::notable::Notability;
use super::run::Run;
use super::twins::{CountedTwin, as_counted, stand_in};
use crate::core::chemistry::reaction::Reaction;
use crate::core::chemistry::substance::{Substance, SubstanceId};

/// A run is short of a product when it lacks this share of it,
const SHORT: f64 = 0.05;
/// and the product holds this share of one of the charge's elements.
const NOTABLE: f64 = 0.01;
/// A reaction has stopped when it makes less than this share of the product in a second.
const STOPPED: f64 = 1e-18;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Shortfall {
    pub product: Substance,
    /// In all its phases.
    pub kilograms_at_equilibrium: f64,
    pub reason: ShortfallReason,
}

/// Each reaction is given by its name.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum ShortfallReason {
    UsedUp,
    NeverMade,
    CannotStart { reaction: String },
    Barred { reaction: String },
    TooSlow { reaction: String, moles_per_second: f64 },
    Paused { reaction: String },
    Stopped { reaction: String },
}

/// One for each substance that the run is short of.
pub(crate) fn shortfalls(
    charge: &[Amount],
    equilibrium: &[Amount],
    run: &Run,
    reactions: &[Reaction],
) -> Vec<Shortfall> {
    let notability = Notability::new(charge, NOTABLE);
    let charge = as_counted(charge, &run.twins);
    let mut found: Vec<Shortfall> = Vec::new();
    for amount in equilibrium {
        if !notability.is_notable(amount) {
            continue;
        }
        let id = amount.substance.id();
        let at_equilibrium = moles_of(equilibrium, id);
        let has_enough = moles_of(&run.amounts, id) >= (1.0 - SHORT) * at_equilibrium;
        let is_known = found.iter().any(|shortfall| shortfall.product.id() == id);
        if has_enough || is_known {
            continue;
        }
        let reason = if moles_of(&charge, id) >= at_equilibrium {
            ShortfallReason::UsedUp
        } else {
            why_not_made(id, at_equilibrium, run, reactions)
        };
        let kilograms_at_equilibrium = kilograms_of(equilibrium, |record| record.id() == id);
        found.push(Shortfall { product: amount.substance.clone(), kilograms_at_equilibrium, reason });
    }
    found
}

struct FinalRate<'a> {
    reaction: &'a Reaction,
    moles_per_second: f64,
}

fn why_not_made(product: SubstanceId, wanted_moles: f64, run: &Run, reactions: &[Reaction]) -> ShortfallReason {
    let makers: Vec<_> = reactions.iter().filter(|reaction| makes(reaction, product, &run.twins)).collect();
    let Some(first_maker) = makers.first() else { return ShortfallReason::NeverMade };
    let Some(fastest) = fastest_at_end(&makers, run) else {
        if let Some(barred) = makers.iter().find(|maker| run.barred.iter().any(|barred| barred.reaction == maker.key()))
        {
            return ShortfallReason::Barred { reaction: barred.name().to_owned() };
        }
        return ShortfallReason::CannotStart { reaction: first_maker.name().to_owned() };
    };
    let reaction = fastest.reaction.name().to_owned();
    if fastest.moles_per_second > STOPPED * wanted_moles {
        return ShortfallReason::TooSlow { reaction, moles_per_second: fastest.moles_per_second };
    }
    let lasting_pause = run.pauses.iter().find(|pause| pause.lasts_to_end);
    match lasting_pause.and_then(|pause| reactions.iter().find(|reaction| reaction.key() == pause.reaction)) {
        Some(paused) => ShortfallReason::Paused { reaction: paused.name().to_owned() },
        None => ShortfallReason::Stopped { reaction },
    }
}

fn makes(reaction: &Reaction, product: SubstanceId, twins: &[CountedTwin]) -> bool {
    let is_product = |record: &Substance| stand_in(record, twins).id() == product;
    let has_product = reaction.terms().iter().any(|term| term.coefficient > 0.0 && is_product(&term.substance));
    has_product && !reaction.is_deprecated()
}

/// `None` if the run's charge can reach none of `reactions`.
fn fastest_at_end<'a>(reactions: &[&'a Reaction], run: &Run) -> Option<FinalRate<'a>> {
    let mut rates = Vec::new();
    for &reaction in reactions {
        if let Some(&moles_per_second) = run.final_rates.get(&reaction.id()) {
            rates.push(FinalRate { reaction, moles_per_second });
        }
    }
    rates.into_iter().max_by(|one, other| one.moles_per_second.total_cmp(&other.moles_per_second))
}
