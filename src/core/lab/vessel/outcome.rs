//! What a run comes to, and which of its differences from equilibrium would change that.

use super::side_by_side::SideBySide;
use crate::core::chemistry::reaction::Reaction;
use crate::core::chemistry::substance::{Phase, Substance};
use crate::core::chemistry::units::GRAMS_PER_KILOGRAM;
use crate::core::vessel::analysis::{MetalRecovery, moles_of, recoveries};
use crate::core::vessel::charge::Amount;
use crate::core::vessel::notable::is_metal;
use crate::core::vessel::shortfall::{Shortfall, shortfalls};
use crate::core::vessel::twins::as_counted;

/// Less of a metal than this, in percent of what was charged, does not count as freed.
const LEAST_FREED_PERCENT: f64 = 0.5;
/// Less of a substance than this share of the charge's mass does not count as made.
const LEAST_MADE_SHARE: f64 = 1e-3;

/// What a designer takes for the point of a charge.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Answer {
    /// The heaviest first. There is at least one.
    Metals(Vec<MetalRecovery>),
    /// No metal is freed, and this is the main thing that is made.
    Made(Gain),
    Unchanged,
}

/// How much more of a substance there is than was charged.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Gain {
    pub substance: Substance,
    pub kilograms: f64,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Outcome {
    pub answer: Answer,
    /// The shortfalls of what the answer is about, or would be about at equilibrium.
    pub decisive: Vec<Shortfall>,
    /// The shortfalls of by-products.
    pub incidental: Vec<Shortfall>,
}

impl Outcome {
    /// `None` while the run has no result.
    pub fn of(sides: SideBySide<'_>, reactions: &[Reaction]) -> Option<Self> {
        let run = sides.run?;
        let charge = as_counted(sides.charge, &run.twins);
        let answer = Answer::of(&charge, &run.amounts);
        let Some(equilibrium) = sides.equilibrium else {
            return Some(Self { answer, decisive: Vec::new(), incidental: Vec::new() });
        };
        let at_equilibrium = Answer::of(&charge, equilibrium);
        let is_decisive =
            |short: &Shortfall| answer.is_about(&short.product) || at_equilibrium.is_about(&short.product);
        let all = shortfalls(sides.charge, equilibrium, run, reactions);
        let (decisive, incidental) = all.into_iter().partition(is_decisive);
        Some(Self { answer, decisive, incidental })
    }
}

impl Answer {
    fn of(charge: &[Amount], products: &[Amount]) -> Self {
        let mut metals = recoveries(charge, products);
        metals.retain(|recovery| recovery.percent >= LEAST_FREED_PERCENT);
        metals.sort_by(|one, other| other.kilograms.total_cmp(&one.kilograms));
        if !metals.is_empty() {
            return Self::Metals(metals);
        }
        main_gain(charge, products).map_or(Self::Unchanged, Self::Made)
    }

    fn is_about(&self, substance: &Substance) -> bool {
        match self {
            Self::Metals(_) => is_metal(substance),
            Self::Made(gain) => gain.substance.id() == substance.id(),
            Self::Unchanged => false,
        }
    }
}

/// The heaviest thing that is made. What stays in the vessel comes before a gas.
fn main_gain(charge: &[Amount], products: &[Amount]) -> Option<Gain> {
    let least_grams = LEAST_MADE_SHARE * charge.iter().map(Amount::grams).sum::<f64>();
    let mut gains = Vec::new();
    for Amount { substance, .. } in products {
        let moles = moles_of(products, substance.id()) - moles_of(charge, substance.id());
        let grams = moles * substance.molar_mass();
        if grams > least_grams {
            gains.push(Gain { substance: substance.clone(), kilograms: grams / GRAMS_PER_KILOGRAM });
        }
    }
    let stays = |gain: &Gain| gain.substance.phase() != Phase::Gas;
    gains.into_iter().max_by(|one, other| stays(one).cmp(&stays(other)).then(one.kilograms.total_cmp(&other.kilograms)))
}
