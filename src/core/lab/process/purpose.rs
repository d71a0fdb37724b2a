//! What a process is taken to be for, even while it gives none of that.

use std::num::NonZeroU32;

use super::ProcessResult;
use super::yields::{Goal, Yield};
use crate::core::chemistry::element::Element;
use crate::core::kinds::scenario::stage::Solver;
use crate::core::kinds::scenario::typed::Process;
use crate::core::matter::composition::Grade;
use crate::core::snapshot::Snapshot;
use crate::core::vessel::elements::elements_of;
use crate::core::vessel::notable::Notability;

/// A product is offered as a goal if it holds this share of one of the elements.
const LEAST_OFFERED_SHARE: f64 = 0.01;

impl Process {
    /// The metal that it frees or dissolves, or else the metal of its ore, or else the main thing that it makes.
    pub(super) fn purpose(&self, result: &ProcessResult, snapshot: &Snapshot) -> Option<Yield> {
        let main = result.main_yields().into_iter().next();
        if let Some(Yield { goal: Goal::Metal(_) | Goal::Dissolved(_), .. }) = main {
            return main;
        }
        let as_goal = if result.last.solver == Solver::Vat { Goal::Dissolved } else { Goal::Metal };
        let records = snapshot.substances().ok()?.records();
        let can_be_had = |goal: &Goal| records.iter().any(|record| !record.is_deprecated() && goal.is_met_by(record));
        let sought = self.ore_metals(result, snapshot).into_iter().map(as_goal).find(can_be_had);
        sought.map(|goal| result.yield_of(goal)).or(main)
    }

    /// The wanted metals that are not just in the waste rock, the heaviest first.
    fn ore_metals(&self, result: &ProcessResult, snapshot: &Snapshot) -> Vec<Element> {
        let mut ore = Vec::new();
        for mined in self.whole_charge().blocks {
            if let Ok(block) = snapshot.block(&mined.key) {
                ore.extend(block.composition().yields(Grade::PURE, NonZeroU32::MIN).unwrap_or_default());
            }
        }
        let mut totals = if ore.is_empty() { result.added_elements() } else { elements_of(&ore) };
        let wanted = result.wanted_metals();
        totals.retain(|total| wanted.contains(&total.element));
        totals.sort_by(|one, other| other.grams().total_cmp(&one.grams()));
        totals.into_iter().map(|total| total.element).collect()
    }

    /// All that it could be taken to be for, the likeliest first.
    pub(super) fn goals(&self, result: &ProcessResult, snapshot: &Snapshot) -> Vec<Goal> {
        let yields = self.purpose(result, snapshot).into_iter().chain(result.main_yields());
        let mut candidates: Vec<_> = yields.map(|found| found.goal).collect();
        if result.last.solver == Solver::Vat {
            candidates
                .extend(result.wanted_metals().into_iter().flat_map(|one| [Goal::Dissolved(one), Goal::Metal(one)]));
        }
        let notability = Notability::new(&result.added(), LEAST_OFFERED_SHARE);
        let products = result.last.amounts().iter().filter(|amount| notability.is_notable(amount));
        candidates.extend(products.map(|amount| Goal::Substance(amount.substance.clone())));

        let mut goals: Vec<Goal> = Vec::new();
        for candidate in candidates {
            if !goals.iter().any(|goal| goal.name().eq_ignore_ascii_case(&candidate.name())) {
                goals.push(candidate);
            }
        }
        goals
    }
}
