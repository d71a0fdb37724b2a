//! A route as it is shown. Its fields are the JSON of `route`.

use serde::Serialize;

use super::candidates::Candidates;
use super::fuel::{Fuel, NoFuel, fuel_for};
use super::solve::Plan;
use crate::core::chemistry::units::Kelvin;
use crate::core::chemistry::working::ROOM_HEAT;
use crate::core::lab::progression::moves::{Deed, Flow};
use crate::core::lab::progression::named::{Named, Quantity, shown};
use crate::core::progression::graph::{NodeIndex, Tie};
use crate::core::progression::reach::Reach;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::listed_up_to;

/// A count that is over a whole number by less than this share is the solver's rounding.
const ROUNDING: f64 = 1e-9;

const MOST_NAMED: usize = 2;

pub(crate) const NOT_EXACT: &str =
    "Its recipes could not be tried in every mix, so it may cost a little more than it must.";
pub(crate) const CUT_SHORT: &str = "The search for other routes has met its bound on work, so there may be more.";

#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct Route {
    /// The latest age of its steps.
    pub age: u32,
    pub steps: Vec<RouteStep>,
    pub blocks: Vec<MinedBlock>,
    /// All the blocks that a player digs to find those, on average.
    pub rock: f64,
    /// The hottest of its steps, and at least 300 K.
    pub heat_k: f64,
    /// The items that it needs, and does not use up.
    pub tools: Vec<Named>,
    /// The ambient substances and the starting items that it uses up.
    pub given: Vec<Quantity>,
    #[serde(serialize_with = "super::fuel::as_fuel_or_null")]
    pub fuel: Result<Fuel, NoFuel>,
    /// Its steps that the first route does not have.
    pub by_way_of: Vec<Named>,
    /// Whether its recipes are known to be mixed in the cheapest way. Otherwise it may cost a little more than it must.
    pub is_exact: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct RouteStep {
    #[serde(flatten)]
    pub step: Named,
    /// For a reaction, the moles of it as it is written.
    pub times: f64,
    /// The steps of one loop share a number, from 1. They run together, round by round.
    #[serde(rename = "loop")]
    pub loop_number: Option<usize>,
    pub heat_k: Option<f64>,
    pub takes: Vec<Quantity>,
    pub gives: Vec<Quantity>,
    #[serde(skip)]
    pub deed: Deed,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct MinedBlock {
    pub key: String,
    pub name: String,
    /// The whole blocks that hold what is needed.
    pub count: u64,
    pub needed: f64,
    /// `None` for a block that is the same at every grade.
    pub grade: Option<f64>,
    /// The blocks that a player digs to find what is needed, on average.
    pub rock: f64,
    /// As it would stand inside a sentence.
    pub depths: String,
}

impl RouteStep {
    /// `Mine Tin Ore`. A reaction or a recipe goes by its name.
    pub fn in_words(&self) -> String {
        match self.deed {
            Deed::Mine => format!("Mine {}", self.step.name),
            Deed::Unpack => format!("Place and mine {}", self.step.name),
            Deed::React | Deed::Craft | Deed::Take => self.step.name.clone(),
        }
    }

    /// `7.87 mol`, or `× 2`.
    pub fn times_in_words(&self) -> String {
        let times = shown(self.times);
        if self.deed == Deed::React { format!("{times} mol") } else { format!("× {times}") }
    }
}

impl Route {
    /// What sets it apart from the first route. Steps that none of the `others` has are named first.
    pub fn way_in_words(&self, others: &[Self]) -> String {
        let mut steps: Vec<_> = self.by_way_of.iter().collect();
        steps.sort_by_key(|step| others.iter().filter(|other| other.by_way_of.contains(step)).count());
        listed_up_to(MOST_NAMED, steps.iter().map(|step| &step.name))
    }
}

pub(super) fn whole_blocks(needed: f64) -> f64 {
    (needed * (1.0 - ROUNDING)).ceil()
}

pub(super) struct RouteWriter<'a> {
    pub snapshot: &'a Snapshot,
    pub reach: &'a Reach,
    pub candidates: &'a Candidates,
}

impl RouteWriter<'_> {
    /// `first` is the route that this one stands beside.
    pub fn route(&self, plan: &Plan, first: Option<&Plan>) -> Route {
        let graph = &self.reach.graph;
        let node_of = |index: usize| self.candidates.moves[index].node;
        let (taken, made): (Vec<_>, Vec<_>) = plan.moves().partition(|&index| self.deed_of(index) == Deed::Take);
        let nodes: Vec<_> = made.iter().copied().map(node_of).collect();
        let is_new = |index: &usize| first.is_some_and(|first| first.times[*index] == 0.0);
        let steps = self.steps(plan);
        Route {
            age: nodes.iter().filter_map(|&node| self.reach.age(node)).max().unwrap_or(1),
            blocks: made.iter().filter_map(|&index| self.mined_block(index, plan.times[index])).collect(),
            rock: plan.rock(self.candidates),
            heat_k: nodes.iter().filter_map(|&node| graph.heat_of_step(node)).fold(ROOM_HEAT, Kelvin::max).get(),
            tools: Named::all(graph, self.tools(&nodes)),
            given: taken
                .iter()
                .flat_map(|&index| self.amounts(&self.candidates.moves[index].gives, plan.times[index]))
                .collect(),
            fuel: fuel_for(&steps, self.snapshot),
            by_way_of: Named::all(graph, made.iter().copied().filter(is_new).map(node_of)),
            is_exact: plan.is_cheapest,
            steps,
        }
    }

    fn deed_of(&self, index: usize) -> Deed {
        self.candidates.moves[index].deed
    }

    fn steps(&self, plan: &Plan) -> Vec<RouteStep> {
        let graph = &self.reach.graph;
        let mut steps = Vec::new();
        let mut loops = 0;
        for stage in &plan.stages {
            let mut loop_number = None;
            if stage.is_loop {
                loops += 1;
                loop_number = Some(loops);
            }
            for &index in stage.moves.iter().filter(|&&index| self.deed_of(index) != Deed::Take) {
                let made = &self.candidates.moves[index];
                let Some(definition) = graph.definition(made.node) else { continue };
                let times = plan.times[index];
                steps.push(RouteStep {
                    step: Named::of(definition),
                    times,
                    loop_number,
                    heat_k: graph.heat_of_step(made.node).map(Kelvin::get),
                    takes: self.amounts(&made.takes, times),
                    gives: self.amounts(&made.gives, times),
                    deed: made.deed,
                });
            }
        }
        steps
    }

    fn amounts(&self, flows: &[Flow], times: f64) -> Vec<Quantity> {
        let amount_of = |flow: &Flow| Some(Quantity::of(self.reach.graph.definition(flow.thing)?, flow.units * times));
        flows.iter().filter_map(amount_of).collect()
    }

    fn mined_block(&self, index: usize, needed: f64) -> Option<MinedBlock> {
        if self.deed_of(index) != Deed::Mine {
            return None;
        }
        let node = self.candidates.moves[index].node;
        let block = self.reach.graph.definition(node)?;
        let occurrence = block.as_block()?.occurrence.as_ref()?;
        Some(MinedBlock {
            key: block.key().to_owned(),
            name: block.title().to_owned(),
            count: whole_blocks(needed) as u64,
            needed,
            grade: self.candidates.grades.get(&node).map(|grade| grade.get()),
            rock: needed * self.candidates.costs[index],
            depths: occurrence.depths_in_words(),
        })
    }

    /// The kept items, and for the heat and each kind of tool the first item that is good enough for every step.
    fn tools(&self, steps: &[NodeIndex]) -> Vec<NodeIndex> {
        let graph = &self.reach.graph;
        let needs = || steps.iter().flat_map(|&step| graph.before(step));
        let mut means: Vec<_> = needs().filter(|need| need.tie == Tie::Asks).map(|need| need.node).collect();
        // The rungs of one ladder are numbered from the lowest.
        means.sort_unstable_by(|one, other| other.cmp(one));
        means.dedup_by(|lesser, greater| graph.are_on_one_ladder(*lesser, *greater));
        let mut items: Vec<_> = means.into_iter().filter_map(|means| self.reach.arrival(means)?.through).collect();
        items.extend(needs().filter(|need| need.tie == Tie::Keeps).map(|need| need.node));
        items.sort_by_key(|&item| self.reach.arrival(item).map(|arrival| arrival.order));
        items.dedup();
        items
    }
}
