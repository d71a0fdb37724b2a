//! Finds the causes among all that cannot be reached.
//!
//! First come those that lack something which nothing could give. The game is then played on as if they had it. Whatever
//! still cannot be reached is caught in a circle, or stands behind one.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::{GameGraph, NodeIndex, Tie, Tied};
use super::knots::knots;
use super::search::Search;
use crate::core::schema::kind::Kind;

/// In a knot, no more members than this are tried as the start of its shortest circle.
const MOST_TRIED_STARTS: usize = 16;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Cause {
    pub node: NodeIndex,
    pub fault: Fault,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Fault {
    /// A step with gaps, or that takes substances for which there is no source.
    Lacks,
    /// An item that no step gives.
    NoSource,
    /// Each of these nodes needs the next, and the last needs the first, which is the cause.
    Circle(Vec<NodeIndex>),
}

impl GameGraph {
    /// Whether it is worth a warning that it cannot be reached.
    fn is_meant_to_be_reached(&self, node: NodeIndex) -> bool {
        matches!(self.kind(node), Some(Kind::Item | Kind::Reaction | Kind::Recipe)) || self.occurs(node)
    }

    /// Whether it is out of reach whatever else is mended, and gets no warning of its own.
    pub fn is_sourceless(&self, node: NodeIndex) -> bool {
        match self.kind(node) {
            Some(Kind::Block) => !self.occurs(node) && !self.gaps(node).is_empty(),
            Some(Kind::Substance) => {
                !self.is_given(node) && self.before(node).all(|from| self.is_sourceless(from.node))
            }
            _ => false,
        }
    }
}

/// `search` has been played to its end. The causes are in the order of the graph.
pub(super) fn causes(graph: &GameGraph, mut search: Search<'_>) -> Vec<Cause> {
    let unreached: Vec<_> = graph.network.node_indices().filter(|&node| !search.has_reached(node)).collect();
    let sourceless: FxHashSet<_> = unreached.iter().copied().filter(|&node| graph.is_sourceless(node)).collect();
    let mut causes = Vec::new();
    for &node in unreached.iter().filter(|&&node| graph.is_meant_to_be_reached(node)) {
        let lacks = graph.gaps(node).len() + graph.before(node).filter(|need| sourceless.contains(&need.node)).count();
        if lacks > 0 {
            causes.push(Cause { node, fault: Fault::Lacks });
            for _ in 0..lacks {
                search.meet_a_need(node, None);
            }
        } else if graph.before(node).next().is_none() {
            causes.push(Cause { node, fault: Fault::NoSource });
            search.arrive(node, None);
        }
    }
    search.play_on();
    let is_caught = |node: &NodeIndex| !search.has_reached(*node) && !sourceless.contains(node);
    let caught: Vec<_> = unreached.into_iter().filter(is_caught).collect();
    causes.extend(circles(graph, &mut search, &caught));
    causes.sort_by_key(|cause| cause.node);
    causes
}

/// One circle of each knot that nothing else holds up. The game is played on past each, before the next is judged.
fn circles(graph: &GameGraph, search: &mut Search<'_>, caught: &[NodeIndex]) -> Vec<Cause> {
    let latest_first = |nodes: &[NodeIndex]| {
        let edges = nodes.iter().flat_map(|&node| graph.after(node).map(move |next| (node, next.node)));
        knots(nodes, edges).into_iter().rev().filter(|knot| knot.len() > 1).collect::<Vec<_>>()
    };
    let mut causes = Vec::new();
    let mut pending = latest_first(caught);
    while let Some(knot) = pending.pop() {
        let still_caught: Vec<_> = knot.iter().copied().filter(|&node| !search.has_reached(node)).collect();
        if still_caught.len() < knot.len() {
            pending.extend(latest_first(&still_caught));
            continue;
        }
        if let Some(circle) = plainest_circle(graph, &knot) {
            causes.push(Cause { node: circle[0], fault: Fault::Circle(circle) });
        }
        for node in knot {
            search.arrive(node, None);
        }
        search.play_on();
    }
    causes
}

/// A knot also holds harmless loops, such as CO₂ to CO and back. So a circle through a tool, the heat or a kept item
/// is preferred, and of those the shortest.
fn plainest_circle(graph: &GameGraph, knot: &[NodeIndex]) -> Option<Vec<NodeIndex>> {
    let members: FxHashSet<_> = knot.iter().copied().collect();
    let mut starts = Vec::new();
    for &step in knot.iter().filter(|&&node| graph.is_step(node) && graph.is_meant_to_be_reached(node)) {
        starts.extend(graph.before(step).filter(|need| members.contains(&need.node)).map(|need| (step, need)));
    }
    let is_used_up = |need: &Tied| need.tie == Tie::Takes;
    if !starts.iter().all(|(_, need)| is_used_up(need)) {
        starts.retain(|(_, need)| !is_used_up(need));
    }
    let tried = starts.into_iter().take(MOST_TRIED_STARTS);
    tried.filter_map(|(step, need)| circle_through(graph, &members, step, need.node)).min_by_key(Vec::len)
}

/// The shortest way back from `step` to itself that starts with `need`.
fn circle_through(
    graph: &GameGraph,
    members: &FxHashSet<NodeIndex>,
    step: NodeIndex,
    need: NodeIndex,
) -> Option<Vec<NodeIndex>> {
    let mut needed_by = FxHashMap::from_iter([(need, step)]);
    let mut queue = VecDeque::from([need]);
    while !needed_by.contains_key(&step) {
        let node = queue.pop_front()?;
        for earlier in graph.before(node).map(|tied| tied.node) {
            if members.contains(&earlier) && !needed_by.contains_key(&earlier) {
                needed_by.insert(earlier, node);
                queue.push_back(earlier);
            }
        }
    }
    let mut circle = Vec::new();
    let mut node = step;
    while circle.last() != Some(&step) {
        node = needed_by[&node];
        circle.push(node);
    }
    circle.reverse();
    Some(circle)
}
