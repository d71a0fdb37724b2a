//! The part of a large game that is shown around one definition.

use std::collections::VecDeque;

use crate::core::progression::graph::NodeIndex;
use crate::core::progression::reach::Reach;

/// On each side of the centre.
const MOST_DEFINITIONS: usize = 30;
/// Of one node. Without it, a hub such as oxygen would fill the map with its users alone.
const MOST_NEIGHBOURS: usize = 8;

pub(super) fn around(reach: &Reach, centre: NodeIndex) -> Vec<NodeIndex> {
    let graph = &reach.graph;
    let earlier = |node: NodeIndex| {
        let first_way = reach.arrival(node).and_then(|arrival| arrival.through);
        // The ladder of a tool or a heat is passed over, to the item that grants it.
        let other_ways = if graph.is_definition(node) || first_way.is_none() { MOST_NEIGHBOURS } else { 0 };
        first_way.into_iter().chain(graph.before(node).take(other_ways).map(|tied| tied.node)).collect()
    };
    let later = |node: NodeIndex| graph.after(node).take(MOST_NEIGHBOURS).map(|tied| tied.node).collect();
    let mut nodes = [nearest(centre, earlier), nearest(centre, later)].concat();
    nodes.extend(reach.blamed_for(centre));
    nodes.retain(|&node| graph.is_definition(node));
    nodes.sort_unstable();
    nodes.dedup();
    nodes
}

fn nearest(centre: NodeIndex, neighbours_of: impl Fn(NodeIndex) -> Vec<NodeIndex>) -> Vec<NodeIndex> {
    let mut found = vec![centre];
    let mut queue = VecDeque::from([centre]);
    while let Some(node) = queue.pop_front() {
        for neighbour in neighbours_of(node) {
            if found.len() <= MOST_DEFINITIONS && !found.contains(&neighbour) {
                found.push(neighbour);
                queue.push_back(neighbour);
            }
        }
    }
    found
}
