//! "What is this for?": everything that a definition leads to.

use rustc_hash::FxHashSet;

use super::named::Named;
use crate::core::progression::graph::{GameGraph, NodeIndex, Tie, Tied};
use crate::core::progression::reach::Reach;

pub(crate) struct Purpose {
    /// The steps that use it, or for a step the things that it gives. Each comes with what follows next.
    pub first_uses: Vec<FirstUse>,
    /// All that it leads to, by age. What is out of reach comes last.
    pub ages: Vec<LeadsTo>,
}

pub(crate) struct FirstUse {
    pub named: Named,
    pub leads_to: Vec<Named>,
}

pub(crate) struct LeadsTo {
    pub age: Option<u32>,
    /// By kind, and then in the order of their files.
    pub definitions: Vec<Named>,
}

impl Purpose {
    pub fn of(reach: &Reach, start: NodeIndex) -> Self {
        let graph = &reach.graph;
        let mut first_uses = Vec::new();
        for node in next_definitions(reach, start) {
            let leads_to = Named::all(graph, next_definitions(reach, node));
            first_uses.extend(graph.definition(node).map(|first| FirstUse { named: Named::of(first), leads_to }));
        }
        let mut all = downstream(reach, start, |node| !graph.is_given(node));
        all.sort_by_key(|&node| (reach.age(node).unwrap_or(u32::MAX), node));
        let mut ages = Vec::new();
        for of_age in all.chunk_by(|&one, &next| reach.age(one) == reach.age(next)) {
            ages.push(LeadsTo { age: reach.age(of_age[0]), definitions: Named::all(graph, of_age.iter().copied()) });
        }
        Self { first_uses, ages }
    }

    pub fn count(&self) -> usize {
        self.ages.iter().map(|age| age.definitions.len()).sum()
    }
}

/// What it leads to at once, or through the tier or the heat that it grants.
fn next_definitions(reach: &Reach, start: NodeIndex) -> Vec<NodeIndex> {
    let mut next = downstream(reach, start, |node| !reach.graph.is_definition(node));
    next.sort_unstable();
    next
}

/// The definitions that follow from `start`, by way of the nodes that `leads_on` accepts.
///
/// What it is made into counts in any age. Past a tool or a heat, nothing counts that a player had in an earlier age.
fn downstream(reach: &Reach, start: NodeIndex, leads_on: impl Fn(NodeIndex) -> bool) -> Vec<NodeIndex> {
    let graph = &reach.graph;
    let mut walk = Walk { graph, found: vec![start], seen: FxHashSet::from_iter([start]) };
    let goes_on_from = |node: NodeIndex| node == start || leads_on(node);
    walk.follow(|node, next| goes_on_from(node) && next.tie != Tie::Grants);
    walk.follow(|node, next| goes_on_from(node) && is_opened_by(reach, next, node));
    walk.found.retain(|&node| node != start && graph.is_definition(node));
    walk.found
}

struct Walk<'a> {
    graph: &'a GameGraph,
    found: Vec<NodeIndex>,
    seen: FxHashSet<NodeIndex>,
}

impl Walk<'_> {
    /// Goes on from all that is found, along the edges that count.
    fn follow(&mut self, counts: impl Fn(NodeIndex, Tied) -> bool) {
        let mut position = 0;
        while let Some(&node) = self.found.get(position) {
            position += 1;
            for next in self.graph.after(node) {
                if counts(node, next) && self.seen.insert(next.node) {
                    self.found.push(next.node);
                }
            }
        }
    }
}

/// An iron pickaxe can dig stone, but it does not lead to stone: the player had that tier long before.
fn is_opened_by(reach: &Reach, next: Tied, node: NodeIndex) -> bool {
    let graph = &reach.graph;
    let Some(had_from) = reach.age(next.node) else { return true };
    let opens_the_next_age = next.tie == Tie::Grants && graph.is_definition(node) && !graph.is_given(node);
    reach.age(node).is_some_and(|age| had_from >= age + u32::from(opens_the_next_age))
}
