//! The groups of nodes that all lead to each other.

use std::hash::Hash;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;
use rustc_hash::FxHashMap;

/// Every node is in one knot, which may hold it alone. A knot comes after all that lead to it, and keeps the order that
/// its members have in `nodes`. An edge with an end that is not among `nodes` is passed over.
pub(crate) fn knots<N: Copy + Eq + Hash>(nodes: &[N], edges: impl IntoIterator<Item = (N, N)>) -> Vec<Vec<N>> {
    let mut graph = DiGraph::<N, ()>::new();
    let places: FxHashMap<_, _> = nodes.iter().map(|&node| (node, graph.add_node(node))).collect();
    for (from, to) in edges {
        if let Some(&from) = places.get(&from)
            && let Some(&to) = places.get(&to)
        {
            graph.add_edge(from, to, ());
        }
    }
    // Unlike Tarjan's algorithm in this crate, it does not recurse, and so takes a chain of any length.
    let mut found = kosaraju_scc(&graph);
    found.reverse();
    let members_of = |mut places: Vec<_>| {
        places.sort_unstable();
        places.into_iter().map(|place| graph[place]).collect()
    };
    found.into_iter().map(members_of).collect()
}
