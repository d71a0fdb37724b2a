//! What a process is taken to be for, even while it gives none of that.

use super::ProcessResult;
use super::yields::{Goal, Yield};
use crate::core::chemistry::element::Element;
use crate::core::chemistry::substance::Substance;
use crate::core::kinds::scenario::stage::Solver;
use crate::core::snapshot::Snapshot;
use crate::core::vessel::elements::elements_of;

/// What a process gives, and what it is for.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Returns {
    /// The purpose first, if it is among them.
    pub yields: Vec<Yield>,
    /// What its scenario wants, or else the metal of its ore, or else the main thing that it makes.
    pub purpose: Option<Yield>,
}

impl Returns {
    /// What it is for, if it gives next to none.
    pub fn unmet(&self) -> Option<&Yield> {
        self.purpose.as_ref().filter(|purpose| !self.yields.contains(purpose))
    }

    /// What its fuel is spent on. The silver that comes out of a failed lead smelt is not that.
    pub fn main(&self) -> Option<&Yield> {
        if self.unmet().is_some() { None } else { self.yields.first() }
    }

    pub fn with_the_unmet(&self) -> impl Iterator<Item = &Yield> {
        self.unmet().into_iter().chain(&self.yields)
    }
}

impl ProcessResult {
    /// `wanted` is the key of a substance, if a scenario says what the process is for.
    pub fn returns(&self, wanted: Option<&str>, snapshot: &Snapshot) -> Returns {
        let mut yields = self.main_yields();
        if let Some(phases) = wanted.and_then(|key| snapshot.phases(key).ok()) {
            let purpose = self.yield_of(Goal::of(&phases[0]));
            if purpose.counts() {
                yields.retain(|found| matches!(found.goal, Goal::Metal(_)) && found.goal != purpose.goal);
                yields.insert(0, purpose.clone());
            }
            return Returns { yields, purpose: Some(purpose) };
        }
        let records = snapshot.substances().map(|table| table.records()).unwrap_or_default();
        let purpose = self.metal_sought(&yields, records).or_else(|| yields.first().cloned());
        yields.sort_by_key(|found| Some(found) != purpose.as_ref());
        Returns { yields, purpose }
    }

    /// Of the metals of its ore, the one that it gives. With none, the heaviest that the catalog has a record of.
    fn metal_sought(&self, yields: &[Yield], records: &[Substance]) -> Option<Yield> {
        let metals = self.ore_metals();
        let is_of_the_ore = |found: &&Yield| match found.goal {
            Goal::Metal(metal) | Goal::Dissolved(metal) => metals.contains(&metal),
            Goal::Substance(_) => false,
        };
        if let Some(given) = yields.iter().find(is_of_the_ore) {
            return Some(given.clone());
        }
        let as_goal = if self.last.solver == Solver::Vat { Goal::Dissolved } else { Goal::Metal };
        let can_be_had = |goal: &Goal| records.iter().any(|record| !record.is_deprecated() && goal.is_met_by(record));
        let goal = metals.into_iter().map(as_goal).find(can_be_had)?;
        Some(self.yield_of(goal))
    }

    /// The metals of its blocks' primary ore, the heaviest first. With no such block, all the wanted ones.
    fn ore_metals(&self) -> Vec<Element> {
        let ore: Vec<_> = self.stages().flat_map(|stage| stage.primary_ore.iter().cloned()).collect();
        let mut totals = if ore.is_empty() { self.added_elements() } else { elements_of(&ore) };
        let wanted = self.wanted_metals();
        totals.retain(|total| wanted.contains(&total.element));
        totals.sort_by(|one, other| other.grams().total_cmp(&one.grams()));
        totals.into_iter().map(|total| total.element).collect()
    }
}
