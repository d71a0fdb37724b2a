//! Finds the circle that is to blame for a knot of things which all wait for each other.
//!
//! A knot also holds harmless loops, such as CO₂ to CO and back, and other ways that never mattered. So each likely step
//! is tried as if the player were handed it. The one that frees the most is the cause, and the shortest way from it
//! back to itself is its circle.

use std::cmp::Reverse;
use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::{GameGraph, NodeIndex, Tie};
use super::knots::knots;
use super::search::Search;
use crate::core::schema::kind::Kind;

/// Of the steps of one knot, and of its items. Each trial follows all its edges, so this keeps the work linear.
const MOST_TRIED: usize = 32;

/// One circle of each knot that nothing else holds up. The game is played on past each, before the next is judged.
///
/// Each node of a circle needs the next, and the last needs the first.
pub(super) fn circles(graph: &GameGraph, search: &mut Search<'_>, caught: &[NodeIndex]) -> Vec<Vec<NodeIndex>> {
    let latest_first = |nodes: &[NodeIndex]| {
        let edges = nodes.iter().flat_map(|&node| graph.after(node).map(move |next| (node, next.node)));
        knots(nodes, edges).into_iter().rev().filter(|knot| knot.len() > 1).collect::<Vec<_>>()
    };
    let mut circles = Vec::new();
    let mut pending = latest_first(caught);
    while let Some(nodes) = pending.pop() {
        let still_caught: Vec<_> = nodes.iter().copied().filter(|&node| !search.has_reached(node)).collect();
        if still_caught.len() < nodes.len() {
            pending.extend(latest_first(&still_caught));
            continue;
        }
        circles.extend(Knot { graph, search, members: nodes.iter().copied().collect() }.circle_to_blame());
        for node in nodes {
            search.arrive(node, None);
        }
        search.play_on();
    }
    circles
}

struct Knot<'a> {
    graph: &'a GameGraph,
    search: &'a Search<'a>,
    members: FxHashSet<NodeIndex>,
}

/// For each node that a play comes to, the node from which it came.
type Trail = FxHashMap<NodeIndex, NodeIndex>;

#[derive(Clone, Copy, PartialEq)]
enum Passage {
    /// A step is passed once all its needs are met, as in the game.
    ByAllNeeds,
    /// This finds the shortest way to each node.
    ByAnyNeed,
}

impl Knot<'_> {
    fn circle_to_blame(&self) -> Option<Vec<NodeIndex>> {
        let freed_by = |suspect: &NodeIndex| self.play_from(*suspect, Passage::ByAllNeeds).len();
        let suspects = self.likeliest_steps().into_iter().chain(self.equipment());
        // Of those that free as much, this takes the first.
        let cause = suspects.min_by_key(|suspect| Reverse(freed_by(suspect)))?;
        circle_in(&self.play_from(cause, Passage::ByAnyNeed), cause)
    }

    /// First those that lack the least, and of them those that lack a tool, the heat or a kept item.
    fn likeliest_steps(&self) -> Vec<NodeIndex> {
        let graph = self.graph;
        let lacks_equipment = |step: NodeIndex| {
            graph.before(step).any(|need| need.tie != Tie::Takes && self.members.contains(&need.node))
        };
        let is_block = |step: NodeIndex| graph.kind(step) == Some(Kind::Block);
        let mut steps: Vec<_> = self.members.iter().copied().filter(|&node| graph.is_step(node)).collect();
        // A placed block that lacks only its item is never the one to change.
        steps.retain(|&step| !is_block(step) || lacks_equipment(step));
        steps.sort_by_cached_key(|&step| (self.search.open_needs(step), !lacks_equipment(step), !is_block(step), step));
        steps.truncate(MOST_TRIED);
        steps
    }

    /// The tools and the apparatus. The recipe of one may lack too much to be among the likeliest steps, and still free all.
    fn equipment(&self) -> Vec<NodeIndex> {
        let graph = self.graph;
        let grants =
            |&item: &NodeIndex| graph.is_definition(item) && graph.after(item).any(|next| next.tie == Tie::Grants);
        let mut items: Vec<_> = self.members.iter().copied().filter(grants).collect();
        items.sort_unstable();
        items.truncate(MOST_TRIED);
        items
    }

    /// `start` is in the trail only if the play comes back to it.
    fn play_from(&self, start: NodeIndex, passage: Passage) -> Trail {
        let mut trail = Trail::default();
        let mut needs_met = FxHashMap::<NodeIndex, u32>::default();
        let mut queue = VecDeque::from([start]);
        while let Some(node) = queue.pop_front() {
            for next in self.graph.after(node).map(|tied| tied.node).filter(|next| self.members.contains(next)) {
                let met = needs_met.entry(next).or_default();
                *met += 1;
                let needed = if passage == Passage::ByAllNeeds { self.search.open_needs(next) } else { 1 };
                if *met == needed {
                    trail.insert(next, node);
                    if next != start {
                        queue.push_back(next);
                    }
                }
            }
        }
        trail
    }
}

fn circle_in(trail: &Trail, start: NodeIndex) -> Option<Vec<NodeIndex>> {
    let mut circle = vec![start];
    let mut node = *trail.get(&start)?;
    while node != start {
        circle.push(node);
        node = *trail.get(&node)?;
    }
    Some(circle)
}
