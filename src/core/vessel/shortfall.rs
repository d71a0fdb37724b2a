//! Why a run gives less of a product than equilibrium does.

use super::analysis::moles_of;
use super::charge::Amount;
use super::notable::Notability;
use super::run::Run;
use super::twins::{CountedTwin, stand_in};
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
    pub reason: ShortfallReason,
}

/// Each reaction is given by its key.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum ShortfallReason {
    UsedUp,
    NeverMade,
    CannotStart { reaction: String },
    TooSlow { reaction: String, moles_per_second: f64 },
    Paused { reaction: String },
    Stopped { reaction: String },
}

impl std::fmt::Display for ShortfallReason {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::UsedUp => {
                write!(f, "The authored reactions use up more of it than equilibrium would, and they only go forward")
            }
            Self::NeverMade => write!(f, "No authored reaction makes it"),
            Self::CannotStart { reaction } => {
                write!(f, "No reaction that makes it can start from this charge; see `{reaction}`")
            }
            Self::TooSlow { reaction, moles_per_second } => {
                write!(f, "Too slow at this heat: `{reaction}` ends at {moles_per_second:.1e} mol/s")
            }
            Self::Paused { reaction } => write!(f, "`{reaction}` is paused for lack of data, which may hold it up"),
            Self::Stopped { reaction } => {
                write!(f, "`{reaction}` has run out of a reactant, or is not favourable here")
            }
        }
    }
}

/// One for each substance that the run is short of.
pub(crate) fn shortfalls(
    charge: &[Amount],
    equilibrium: &[Amount],
    run: &Run,
    reactions: &[Reaction],
) -> Vec<Shortfall> {
    let notability = Notability::new(charge, NOTABLE);
    let as_counted = |amount: &Amount| Amount::new(stand_in(&amount.substance, &run.twins), amount.moles);
    let charge: Vec<_> = charge.iter().map(as_counted).collect();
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
        found.push(Shortfall { product: amount.substance.clone(), reason });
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
        return ShortfallReason::CannotStart { reaction: first_maker.key().to_owned() };
    };
    let reaction = fastest.reaction.key().to_owned();
    if fastest.moles_per_second > STOPPED * wanted_moles {
        return ShortfallReason::TooSlow { reaction, moles_per_second: fastest.moles_per_second };
    }
    match run.pauses.iter().find(|pause| pause.lasts_to_end) {
        Some(pause) => ShortfallReason::Paused { reaction: pause.reaction.clone() },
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
