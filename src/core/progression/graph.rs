//! A game as a graph. Each edge leads from what is needed to what that helps to get.
//!
//! A *step* is a block, a reaction or a recipe, and needs all that leads to it. A *thing* is an item or a substance, and
//! needs any one step that gives it. A *means* is a tier of tool or a level of heat, and needs any one item that grants it.

use std::sync::Arc;

use petgraph::Direction::{Incoming, Outgoing};
use petgraph::graph::DiGraph;
pub(crate) use petgraph::graph::NodeIndex;
use petgraph::visit::EdgeRef;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::core::chemistry::units::Kelvin;
use crate::core::chemistry::working::Hindrance;
use crate::core::index::catalog_index::CatalogIndex;
use crate::core::index::definition::Definition;
use crate::core::matter::tool::NamedTool;
use crate::core::schema::identity::DefinitionRef;
use crate::core::schema::kind::Kind;

/// The working temperature of each reaction, in the order of their catalog.
pub(crate) type WorkingTemperatures = Arc<[Result<Kelvin, Hindrance>]>;

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Node {
    Definition(DefinitionRef),
    /// A tool of this kind, and of at least this tier.
    Tool(NamedTool),
    /// At least this much heat.
    Heat(Kelvin),
    /// It stands in for a definition that takes no part: one that is deprecated, or a further phase of a substance.
    Unused,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tie {
    /// From a thing to a step that uses it up. A block that is not found in the world takes the item that places it.
    Takes,
    /// From an item to a recipe that needs it, and gives it back.
    Keeps,
    /// From a means to a step.
    Asks,
    /// From a step to a thing.
    Gives,
    /// From an item to a means, and from a means to the next lesser one.
    Grants,
}

/// One end of an edge, seen from the other.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Tied {
    pub node: NodeIndex,
    pub tie: Tie,
}

/// What a step needs, and nothing in the game could give.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Gap {
    Tool {
        needed: NamedTool,
        best_tier: Option<u8>,
    },
    Heat {
        needed: Kelvin,
        best: Kelvin,
    },
    NeverWorks(Hindrance),
    Deprecated(DefinitionRef),
    /// A block that neither occurs nor has an item that places it.
    Nowhere,
}

#[derive(Debug)]
pub(crate) struct GameGraph {
    pub index: CatalogIndex,
    pub(super) network: DiGraph<Node, Tie>,
    /// The node of each kind's first definition. The others follow it in their order.
    pub(super) first_nodes: [usize; Kind::ALL.len()],
    pub(super) gaps: FxHashMap<NodeIndex, Vec<Gap>>,
    /// The starting items and the ambient substances.
    pub(super) given: FxHashSet<NodeIndex>,
    pub(super) working: WorkingTemperatures,
}

impl GameGraph {
    pub fn len(&self) -> usize {
        self.network.node_count()
    }

    pub fn node(&self, node: NodeIndex) -> &Node {
        &self.network[node]
    }

    /// The definitions that take part, by kind and then in the order of their files.
    pub fn definitions(&self) -> impl Iterator<Item = (NodeIndex, Definition<'_>)> {
        self.network.node_indices().filter_map(|node| Some((node, self.definition(node)?)))
    }

    /// It reads no definition of another kind, which in a large game would each be a miss of the processor's cache.
    pub fn definitions_of(&self, kind: Kind) -> impl Iterator<Item = (NodeIndex, Definition<'_>)> {
        let all = self.index.definitions(kind).iter().map(|definition| (self.place_of(definition.at), definition));
        all.filter(|&(node, _)| self.is_definition(node))
    }

    pub fn definition(&self, node: NodeIndex) -> Option<Definition<'_>> {
        let Node::Definition(at) = self.network[node] else { return None };
        Some(self.index.definitions(at.kind).get(at.index))
    }

    pub fn kind(&self, node: NodeIndex) -> Option<Kind> {
        if let Node::Definition(at) = self.network[node] { Some(at.kind) } else { None }
    }

    /// `None` unless a live definition has this key. A substance is known by its first live record.
    pub fn find(&self, kind: Kind, key: &str) -> Option<NodeIndex> {
        if kind == Kind::Scenario {
            return None;
        }
        let mut places = self.index.definitions(kind).first_with_key(key).map(|record| self.place_of(record.at));
        places.find(|&place| self.is_definition(place))
    }

    pub(super) fn place_of(&self, at: DefinitionRef) -> NodeIndex {
        NodeIndex::new(self.first_nodes[at.kind as usize] + at.index as usize)
    }

    pub fn is_definition(&self, node: NodeIndex) -> bool {
        self.kind(node).is_some()
    }

    pub fn is_step(&self, node: NodeIndex) -> bool {
        matches!(self.kind(node), Some(Kind::Block | Kind::Reaction | Kind::Recipe))
    }

    pub fn is_given(&self, node: NodeIndex) -> bool {
        self.given.contains(&node)
    }

    /// Whether it is a block that is found in the world.
    pub fn occurs(&self, node: NodeIndex) -> bool {
        let block = self.definition(node).and_then(|definition| definition.entry.as_block());
        block.is_some_and(|block| block.occurrence.is_some())
    }

    /// Whether it is a substance that takes no part in the game, since no step gives it or takes it.
    pub fn is_unused_substance(&self, node: NodeIndex) -> bool {
        let is_tied = self.network.neighbors_undirected(node).next().is_some();
        self.kind(node) == Some(Kind::Substance) && !is_tied && !self.is_given(node)
    }

    pub fn gaps(&self, node: NodeIndex) -> &[Gap] {
        self.gaps.get(&node).map(Vec::as_slice).unwrap_or_default()
    }

    /// What leads to `node`.
    pub fn before(&self, node: NodeIndex) -> impl Iterator<Item = Tied> {
        self.network.edges_directed(node, Incoming).map(|edge| Tied { node: edge.source(), tie: *edge.weight() })
    }

    /// What `node` leads to.
    pub fn after(&self, node: NodeIndex) -> impl Iterator<Item = Tied> {
        self.network.edges_directed(node, Outgoing).map(|edge| Tied { node: edge.target(), tie: *edge.weight() })
    }

    /// The next lower tier or heat. The rungs of one ladder are numbered from the lowest.
    pub fn lesser_means(&self, means: NodeIndex) -> Option<NodeIndex> {
        let lesser = NodeIndex::new(means.index().checked_sub(1)?);
        if self.are_on_one_ladder(lesser, means) { Some(lesser) } else { None }
    }

    /// Whether both are heats, or tiers of one kind of tool.
    pub fn are_on_one_ladder(&self, one: NodeIndex, other: NodeIndex) -> bool {
        match (self.node(one), self.node(other)) {
            (Node::Tool(one), Node::Tool(other)) => one.kind == other.kind,
            (Node::Heat(_), Node::Heat(_)) => true,
            _ => false,
        }
    }

    /// The item that places a block.
    pub fn placer(&self, block: NodeIndex) -> Option<NodeIndex> {
        let mut neighbours = self.before(block).chain(self.after(block)).map(|tied| tied.node);
        neighbours.find(|&node| self.kind(node) == Some(Kind::Item))
    }

    /// The working temperature of a reaction, or the heat that a recipe takes.
    pub fn heat_of_step(&self, step: NodeIndex) -> Option<Kelvin> {
        let definition = self.definition(step)?;
        match definition.at.kind {
            Kind::Reaction => self.working[definition.at.index as usize].ok(),
            _ => definition.as_recipe()?.heat,
        }
    }
}
