//! What sets each age of a game apart.

use super::graph::{GameGraph, Node, NodeIndex, Tie};
use super::search::Arrival;
use crate::core::chemistry::units::Kelvin;
use crate::core::chemistry::working::ROOM_HEAT;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Age {
    /// The items of the age before, whose tier or heat one of its steps needs. The first age has none.
    pub opened_by: Vec<NodeIndex>,
    /// The most that a player has throughout it.
    pub heat: Kelvin,
}

/// From the first age to the last that has a definition in it.
pub(super) fn ages_of(graph: &GameGraph, arrivals: &[Option<Arrival>]) -> Vec<Age> {
    let arrival_of = |node: NodeIndex| Some((node, arrivals[node.index()]?));
    let reached = || graph.network.node_indices().filter(|&node| graph.is_definition(node)).filter_map(arrival_of);
    let count = reached().map(|(_, arrival)| arrival.age).max().unwrap_or(1);
    let mut ages = vec![Age { opened_by: Vec::new(), heat: ROOM_HEAT }; count as usize];
    for (node, arrival) in reached().filter(|(_, arrival)| arrival.age > 1) {
        let means = graph.before(node).filter(|need| need.tie == Tie::Asks);
        let new_means = means.filter_map(|need| arrivals[need.node.index()]).filter(|new| new.age == arrival.age);
        ages[arrival.age as usize - 1].opened_by.extend(new_means.filter_map(|new| new.through));
    }
    for node in graph.network.node_indices() {
        if let &Node::Heat(heat) = graph.node(node)
            && let Some(arrival) = arrivals[node.index()]
            && let Some(age) = ages.get_mut(arrival.age as usize - 1)
        {
            age.heat = age.heat.max(heat);
        }
    }
    let mut heat_so_far = ROOM_HEAT;
    for age in &mut ages {
        age.opened_by.sort_unstable();
        age.opened_by.dedup();
        heat_so_far = heat_so_far.max(age.heat);
        age.heat = heat_so_far;
    }
    ages
}
