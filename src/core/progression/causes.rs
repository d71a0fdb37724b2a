//! Finds the causes among all that cannot be reached.
//!
//! First come those that lack something which nothing could give. The game is then played on as if they had it. Whatever
//! still cannot be reached is caught in a circle, or stands behind one.

use rustc_hash::FxHashSet;

use super::circles::circles;
use super::graph::{GameGraph, Gap, NodeIndex};
use super::search::Search;
use crate::core::schema::kind::Kind;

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

pub(super) struct Findings {
    /// In the order of the graph. A node may lack something and be in a circle too.
    pub causes: Vec<Cause>,
    /// The blocks and substances that are out of reach whatever else is mended, and get no warning of their own.
    pub sourceless: FxHashSet<NodeIndex>,
}

/// `search` has been played to its end.
pub(super) fn find_causes(graph: &GameGraph, mut search: Search<'_>) -> Findings {
    let unreached: Vec<_> = graph.network.node_indices().filter(|&node| !search.has_reached(node)).collect();
    let wanted: Vec<_> = unreached.iter().copied().filter(|&node| is_worth_a_warning(graph, &search, node)).collect();
    let sourceless = sourceless_among(graph, &unreached, &wanted);
    let mut causes = Vec::new();
    for node in wanted {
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
    for circle in circles(graph, &mut search, &caught) {
        causes.push(Cause { node: circle[0], fault: Fault::Circle(circle) });
    }
    causes.sort_by_key(|cause| cause.node);
    Findings { causes, sourceless }
}

/// A block that only players place need not be mined again, unless it holds something that the game is short of.
fn is_worth_a_warning(graph: &GameGraph, search: &Search<'_>, node: NodeIndex) -> bool {
    let is_missed = |thing: NodeIndex| !search.has_reached(thing) && graph.after(thing).next().is_some();
    match graph.kind(node) {
        Some(Kind::Item | Kind::Reaction | Kind::Recipe) => true,
        Some(Kind::Block) if graph.occurs(node) => true,
        Some(Kind::Block) => {
            !graph.gaps(node).contains(&Gap::Nowhere) && graph.after(node).any(|held| is_missed(held.node))
        }
        _ => false,
    }
}

/// `wanted` is sorted.
fn sourceless_among(graph: &GameGraph, unreached: &[NodeIndex], wanted: &[NodeIndex]) -> FxHashSet<NodeIndex> {
    let of_kind = |kind: Kind| unreached.iter().copied().filter(move |&node| graph.kind(node) == Some(kind));
    let is_never_mined = |block: &NodeIndex| !graph.gaps(*block).is_empty() && wanted.binary_search(block).is_err();
    let blocks: FxHashSet<_> = of_kind(Kind::Block).filter(is_never_mined).collect();
    let has_no_giver = |substance: &NodeIndex| graph.before(*substance).all(|giver| blocks.contains(&giver.node));
    of_kind(Kind::Substance).filter(has_no_giver).chain(blocks.iter().copied()).collect()
}
