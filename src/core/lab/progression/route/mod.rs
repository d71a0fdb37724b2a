//! "How do I get this?": the cheapest way to an item or a substance, and the other ways.
//!
//! A route's cost is the rock to dig. Its tools are named, and not paid for. `docs/progression.md` has the method.

mod balance;
mod candidates;
mod error;
pub(crate) mod fuel;
mod others;
mod ranks;
pub(crate) mod result;
mod solve;
#[cfg(feature = "gui")]
pub(crate) mod trial;
mod work;

use serde::Serialize;

use self::candidates::Candidates;
use self::error::MOST_TIMES;
pub(crate) use self::error::{GREATEST_AMOUNT, LEAST_KILOGRAMS, RouteError};
use self::others::other_plans;
use self::ranks::Ranks;
use self::result::{Route, RouteWriter};
use self::solve::{Plan, cheapest};
use self::work::Work;
use super::moves::{Deed, Flow};
use super::named::{Named, Quantity, units_in_one};
use crate::core::cancellation::IsCancelled;
use crate::core::progression::graph::NodeIndex;
use crate::core::progression::reach::Reach;
use crate::core::progression::reasons::{Reasons, by_key};
use crate::core::progression::search::Search;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct RouteRequest {
    pub kind: Kind,
    pub key: String,
    /// A count of an item, or the kilograms of a substance.
    pub amount: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct Routes {
    pub target: Quantity,
    /// The cheapest in the age in which the target can first be had.
    #[serde(flatten)]
    pub first: Route,
    /// The cheapest come first. They may be of later ages.
    pub others: Vec<Route>,
    /// Whether the search for the others has met its bound on work, so that there may be more.
    pub is_cut_short: bool,
}

impl RouteRequest {
    pub fn answer(&self, snapshot: &Snapshot, is_cancelled: IsCancelled<'_>) -> Result<Routes, RouteError> {
        self.check_amount()?;
        let reach = snapshot.reach()?;
        let definition = snapshot.find(self.kind, &self.key)?;
        let key = self.key.clone();
        let Some(thing) = reach.graph.find(self.kind, &key) else { return Err(RouteError::Deprecated { key }) };
        if !reach.has_reached(thing) {
            return Err(RouteError::Unreachable { key, reason: Reasons { reach, naming: by_key }.why_not(thing) });
        }
        let wanted = Flow { thing, units: self.amount * units_in_one(definition) };
        let candidates = Candidates::leading_to(thing, reach, snapshot.grade_field()?)?;
        let first = first_plan(reach, &candidates, wanted, &Work::new(is_cancelled))?;
        check_playable(&first, reach, &candidates)?;
        let writer = RouteWriter { reach, candidates: &candidates, snapshot };
        let work = Work::new(is_cancelled);
        let others = other_plans(&candidates, wanted, &first, &work);
        Ok(Routes {
            target: Quantity { thing: Named::of(definition), amount: self.amount },
            others: others.iter().map(|other| writer.route(other, Some(&first))).collect(),
            first: writer.route(&first, None),
            is_cut_short: work.is_used_up(),
        })
    }

    fn check_amount(&self) -> Result<(), RouteError> {
        match self.kind {
            Kind::Item if self.amount.fract() == 0.0 && (1.0..=GREATEST_AMOUNT).contains(&self.amount) => Ok(()),
            Kind::Item => Err(RouteError::BadCount),
            Kind::Substance if (LEAST_KILOGRAMS..=GREATEST_AMOUNT).contains(&self.amount) => Ok(()),
            Kind::Substance => Err(RouteError::BadMass),
            other => Err(RouteError::WrongKind(other)),
        }
    }
}

/// If it can, it uses nothing of a later age, and nothing that a player would need the target for.
fn first_plan(reach: &Reach, candidates: &Candidates, wanted: Flow, work: &Work<'_>) -> Result<Plan, RouteError> {
    let withheld = if reach.graph.is_given(wanted.thing) { None } else { Some(wanted.thing) };
    let without_it = Search::run(&reach.graph, withheld);
    let is_open_by_then = |step: NodeIndex| {
        without_it.arrivals[step.index()].is_some_and(|arrival| Some(arrival.age) <= reach.age(wanted.thing))
    };
    match cheapest(candidates, wanted, work, is_open_by_then) {
        Ok(plan) if plan.lack_at_the_start(candidates).is_none() => Ok(plan),
        // What first gave the target may give none at a typical grade, or too little.
        Ok(_) | Err(RouteError::NoYield) => match cheapest(candidates, wanted, work, |_| true) {
            Err(RouteError::NoYield) => Err(why_no_yield(reach, candidates, wanted)),
            outcome => outcome,
        },
        Err(error) => Err(error),
    }
}

/// A player reaches all that a block could give, but a route counts only on what it typically does.
fn why_no_yield(reach: &Reach, candidates: &Candidates, wanted: Flow) -> RouteError {
    let graph = &reach.graph;
    let ranks = Ranks::of(&candidates.moves, &Vec::from_iter(0..candidates.moves.len()));
    let made = candidates.moves.iter().filter(|made| made.deed != Deed::Unpack);
    let needed = made.flat_map(|made| &made.takes).chain([&wanted]).map(|flow| flow.thing);
    for lacked in needed.filter(|&thing| !ranks.can_have(thing)) {
        let mut givers = graph.before(lacked).map(|giver| giver.node);
        if let Some(block) = givers.find(|&giver| graph.occurs(giver) && reach.has_reached(giver))
            && let Some(block) = graph.definition(block)
            && let Some(thing) = graph.definition(lacked)
        {
            let block = block.key().to_owned();
            return match thing.at.kind {
                Kind::Item => RouteError::NoItemOf { block },
                _ => RouteError::NoneAtItsGrade { substance: thing.key().to_owned(), block },
            };
        }
    }
    RouteError::NoYield
}

fn check_playable(plan: &Plan, reach: &Reach, candidates: &Candidates) -> Result<(), RouteError> {
    if let Some(lack) = plan.lack_at_the_start(candidates)
        && let Some(item) = reach.graph.definition(lack.thing)
    {
        return Err(RouteError::TooFewAtTheStart { key: item.key().to_owned(), count: lack.units });
    }
    let is_counted = |index: &usize| !matches!(candidates.moves[*index].deed, Deed::React | Deed::Take);
    if plan.moves().filter(is_counted).any(|index| plan.times[index] > MOST_TIMES) {
        return Err(RouteError::TooManyTimes);
    }
    Ok(())
}
