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

use serde::Serialize;

use self::candidates::Candidates;
pub(crate) use self::error::{GREATEST_AMOUNT, LEAST_KILOGRAMS, RouteError};
use self::others::other_plans;
use self::result::{Route, RouteWriter};
use self::solve::{Plan, cheapest};
use super::moves::Flow;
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
        let first = first_plan(reach, &candidates, wanted)?;
        let writer = RouteWriter { reach, candidates: &candidates, snapshot };
        let others = other_plans(&candidates, wanted, &first, is_cancelled);
        Ok(Routes {
            target: Quantity { thing: Named::of(definition), amount: self.amount },
            others: others.iter().map(|other| writer.route(other, Some(&first))).collect(),
            first: writer.route(&first, None),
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

/// It uses nothing that a player would need the target for, unless they start with that.
fn first_plan(reach: &Reach, candidates: &Candidates, wanted: Flow) -> Result<Plan, RouteError> {
    let withheld = if reach.graph.is_given(wanted.thing) { None } else { Some(wanted.thing) };
    let without_it = Search::run(&reach.graph, withheld);
    let is_open_by_then = |step: NodeIndex| {
        without_it.arrivals[step.index()].is_some_and(|arrival| Some(arrival.age) <= reach.age(wanted.thing))
    };
    match cheapest(candidates, wanted, is_open_by_then) {
        Err(RouteError::NoYield) => cheapest(candidates, wanted, |_| true),
        outcome => outcome,
    }
}
