//! The result of playing a game to its end.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::ages::{Age, ages_of};
use super::causes::{Cause, Findings, find_causes};
use super::graph::{GameGraph, NodeIndex};
use super::search::{Arrival, Search};

/// All causes together follow no more edges than this to count what they hold up, which keeps the work linear.
const EDGES_FOR_COUNTING: usize = 1_000_000;
const LEAST_EDGES_FOR_ONE_CAUSE: usize = 32;

/// As many as there are tiers. Every item could have a heat of its own.
const MOST_RUNGS_DESCENDED: usize = 256;

#[derive(Debug)]
pub(crate) struct Reach {
    pub graph: GameGraph,
    pub ages: Vec<Age>,
    pub causes: Vec<Cause>,
    sourceless: FxHashSet<NodeIndex>,
    arrivals: Vec<Option<Arrival>>,
    /// For each node that is not reached, the nearest cause that it stands behind.
    blamed: Vec<Option<NodeIndex>>,
}

/// The definitions that stand behind a cause, the nearest first.
pub(crate) struct HeldUp {
    pub nodes: Vec<NodeIndex>,
    pub is_complete: bool,
}

impl Reach {
    pub fn of(graph: GameGraph) -> Self {
        let search = Search::run(&graph, None);
        let arrivals = search.arrivals.clone();
        let Findings { causes, sourceless } = find_causes(&graph, search);
        let mut reach =
            Self { ages: ages_of(&graph, &arrivals), causes, sourceless, arrivals, blamed: Vec::new(), graph };
        reach.blamed = reach.nearest_causes();
        reach
    }

    pub fn arrival(&self, node: NodeIndex) -> Option<Arrival> {
        self.arrivals[node.index()]
    }

    pub fn has_reached(&self, node: NodeIndex) -> bool {
        self.arrival(node).is_some()
    }

    /// From 1. `None` for what is never reached.
    pub fn age(&self, node: NodeIndex) -> Option<u32> {
        self.arrival(node).map(|arrival| arrival.age)
    }

    /// The age that an item opens with its tier or its heat.
    pub fn age_opened_by(&self, item: NodeIndex) -> Option<u32> {
        let own_age = self.age(item)?;
        let next = self.ages.get(own_age as usize)?;
        if next.opened_by.binary_search(&item).is_ok() { Some(own_age + 1) } else { None }
    }

    /// Where to look first: at a cause, else at the item that opens the second age, else anywhere.
    #[cfg(feature = "gui")]
    pub fn first_of_interest(&self) -> Option<NodeIndex> {
        let cause = self.causes.first().map(|cause| cause.node);
        let opener = || self.ages.get(1)?.opened_by.first().copied();
        cause.or_else(opener).or_else(|| self.graph.definitions().next().map(|(node, _)| node))
    }

    /// The item whose route is shown first: one from the middle of the game has a route that is worth reading.
    #[cfg(feature = "gui")]
    pub fn tool_of_interest(&self) -> Option<NodeIndex> {
        self.ages.get(self.ages.len() / 2)?.opened_by.first().copied()
    }

    pub fn is_cause(&self, node: NodeIndex) -> bool {
        !self.causes_at(node).is_empty()
    }

    pub(super) fn causes_at(&self, node: NodeIndex) -> &[Cause] {
        let start = self.causes.partition_point(|cause| cause.node < node);
        let end = self.causes.partition_point(|cause| cause.node <= node);
        &self.causes[start..end]
    }

    /// Whether it is out of reach whatever else is mended, and gets no warning of its own.
    pub(super) fn is_sourceless(&self, node: NodeIndex) -> bool {
        self.sourceless.contains(&node)
    }

    /// Of the lesser tiers or heats than a means, the greatest that a player gets.
    pub(super) fn best_reached_below(&self, means: NodeIndex) -> Option<NodeIndex> {
        let next_lesser = |&greater: &NodeIndex| self.graph.lesser_means(greater);
        let lesser = std::iter::successors(self.graph.lesser_means(means), next_lesser);
        lesser.take(MOST_RUNGS_DESCENDED).find(|&lesser| self.has_reached(lesser))
    }

    /// The nearest cause that keeps a node out of reach, which may be that node.
    pub fn blamed_for(&self, node: NodeIndex) -> Option<NodeIndex> {
        self.blamed[node.index()]
    }

    fn nearest_causes(&self) -> Vec<Option<NodeIndex>> {
        let mut blamed = vec![None; self.graph.len()];
        let mut queue: VecDeque<_> = self.causes.iter().map(|cause| cause.node).collect();
        for &cause in &queue {
            blamed[cause.index()] = Some(cause);
        }
        while let Some(node) = queue.pop_front() {
            for next in self.graph.after(node).map(|tied| tied.node) {
                if !self.has_reached(next) && blamed[next.index()].is_none() {
                    blamed[next.index()] = blamed[node.index()];
                    queue.push_back(next);
                }
            }
        }
        blamed
    }

    pub fn held_up_by(&self, cause: NodeIndex) -> HeldUp {
        let mut edges_left = (EDGES_FOR_COUNTING / self.causes.len().max(1)).max(LEAST_EDGES_FOR_ONE_CAUSE);
        let mut held_up = HeldUp { nodes: Vec::new(), is_complete: false };
        let mut seen = FxHashSet::from_iter([cause]);
        let mut queue = VecDeque::from([cause]);
        while let Some(node) = queue.pop_front() {
            for next in self.graph.after(node).map(|tied| tied.node) {
                if edges_left == 0 {
                    return held_up;
                }
                edges_left -= 1;
                if self.has_reached(next) || !seen.insert(next) {
                    continue;
                }
                queue.push_back(next);
                if self.graph.is_definition(next) {
                    held_up.nodes.push(next);
                }
            }
        }
        HeldUp { is_complete: true, ..held_up }
    }
}
