//! Plays a game forwards. Each node counts the needs that it still has, so each edge is followed once.

use std::collections::VecDeque;

use super::graph::{GameGraph, NodeIndex, Tie};

/// When and how a node was first reached.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Arrival {
    /// From 1.
    pub age: u32,
    /// What it rests on comes earlier in this order.
    pub order: u32,
    /// For a step its last need, for a thing the step that gave it, and for a means the item that granted it.
    pub through: Option<NodeIndex>,
}

/// A better tool or more heat, which has to wait for the next age.
#[derive(Clone, Copy)]
struct Grant {
    item: NodeIndex,
    means: NodeIndex,
}

pub(crate) struct Search<'a> {
    graph: &'a GameGraph,
    pub arrivals: Vec<Option<Arrival>>,
    open_needs: Vec<u32>,
    /// Those that are reached, and whose edges are still to be followed.
    queue: VecDeque<NodeIndex>,
    waiting: Vec<Grant>,
    withheld: Option<NodeIndex>,
    age: u32,
    next_order: u32,
}

impl<'a> Search<'a> {
    /// Plays to the end. A player who gets the `withheld` thing makes no use of it.
    pub fn run(graph: &'a GameGraph, withheld: Option<NodeIndex>) -> Self {
        let needs_of = |node: NodeIndex| {
            if graph.is_step(node) { (graph.before(node).count() + graph.gaps(node).len()) as u32 } else { 1 }
        };
        let mut search = Self {
            graph,
            arrivals: vec![None; graph.len()],
            open_needs: graph.network.node_indices().map(needs_of).collect(),
            queue: VecDeque::new(),
            waiting: Vec::new(),
            withheld,
            age: 1,
            next_order: 0,
        };
        for node in graph.network.node_indices() {
            if graph.is_given(node) || search.open_needs[node.index()] == 0 {
                search.arrive(node, None);
            }
        }
        search.play_on();
        search
    }

    pub fn has_reached(&self, node: NodeIndex) -> bool {
        self.arrivals[node.index()].is_some()
    }

    /// Goes through age after age, until one opens nothing.
    pub(super) fn play_on(&mut self) {
        self.follow_edges();
        while !self.waiting.is_empty() {
            self.age += 1;
            for Grant { item, means } in std::mem::take(&mut self.waiting) {
                self.meet_a_need(means, Some(item));
            }
            self.follow_edges();
        }
    }

    fn follow_edges(&mut self) {
        let graph = self.graph;
        while let Some(node) = self.queue.pop_front() {
            if self.withheld == Some(node) {
                continue;
            }
            for next in graph.after(node) {
                match next.tie {
                    Tie::Grants => self.grant(next.node, node),
                    _ => self.meet_a_need(next.node, Some(node)),
                }
            }
        }
    }

    /// A starting item serves at once, and any other from the next age. A means brings the lesser ones with it.
    fn grant(&mut self, means: NodeIndex, granter: NodeIndex) {
        if self.graph.is_given(granter) {
            self.meet_a_need(means, Some(granter));
        } else if self.graph.is_definition(granter) {
            self.waiting.push(Grant { item: granter, means });
        } else {
            let item = self.arrivals[granter.index()].and_then(|greater_means| greater_means.through);
            self.meet_a_need(means, item);
        }
    }

    pub(super) fn open_needs(&self, node: NodeIndex) -> u32 {
        self.open_needs[node.index()]
    }

    pub(super) fn meet_a_need(&mut self, node: NodeIndex, through: Option<NodeIndex>) {
        if self.has_reached(node) {
            return;
        }
        self.open_needs[node.index()] -= 1;
        if self.open_needs[node.index()] == 0 {
            self.arrive(node, through);
        }
    }

    /// Reaches a node, whatever it still needs.
    pub(super) fn arrive(&mut self, node: NodeIndex, through: Option<NodeIndex>) {
        if self.has_reached(node) {
            return;
        }
        self.arrivals[node.index()] = Some(Arrival { age: self.age, order: self.next_order, through });
        self.next_order += 1;
        self.queue.push_back(node);
    }
}
