//! What a player can do, with its amounts. An item is counted, and a substance is in moles.

use super::named::units_in_one;
use crate::core::kinds::Body;
use crate::core::kinds::block::BlockDef;
use crate::core::kinds::reaction::ReactionDef;
use crate::core::kinds::recipe::{ItemCountDef, RecipeDef};
use crate::core::matter::composition::Role;
use crate::core::progression::graph::{GameGraph, NodeIndex};
use crate::core::progression::knots::knots;
use crate::core::schema::kind::Kind;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Flow {
    pub thing: NodeIndex,
    pub units: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Deed {
    /// Mining a block where it occurs.
    Mine,
    /// Placing a block, and mining it for its composition.
    Unpack,
    React,
    Craft,
    /// Taking an ambient substance or a starting item.
    Take,
}

/// Doing something once. No thing is in either of its lists twice.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Move {
    /// The step, or the thing that is taken.
    pub node: NodeIndex,
    pub deed: Deed,
    pub takes: Vec<Flow>,
    pub gives: Vec<Flow>,
}

fn add(flows: &mut Vec<Flow>, thing: Option<NodeIndex>, units: f64) {
    let Some(thing) = thing else { return };
    match flows.iter_mut().find(|flow| flow.thing == thing) {
        Some(flow) => flow.units += units,
        None if units > 0.0 => flows.push(Flow { thing, units }),
        None => {}
    }
}

impl Move {
    fn new(node: NodeIndex, deed: Deed) -> Self {
        Self { node, deed, takes: Vec::new(), gives: Vec::new() }
    }

    pub fn taking(thing: NodeIndex) -> Self {
        Self { gives: vec![Flow { thing, units: 1.0 }], ..Self::new(thing, Deed::Take) }
    }

    /// A block gives its composition if it has one, and else the item that places it.
    pub fn mining(graph: &GameGraph, node: NodeIndex, share_of: impl Fn(Role) -> f64) -> Option<Self> {
        let block = graph.definition(node)?.entry.as_block()?;
        let mut mining = Self { gives: yields(graph, block, share_of), ..Self::new(node, Deed::Mine) };
        if block.composition.is_empty() {
            add(&mut mining.gives, graph.placer(node), 1.0);
        }
        Some(mining)
    }

    /// `None` for a block with no composition, which only gives its item back.
    pub fn unpacking(graph: &GameGraph, node: NodeIndex, share_of: impl Fn(Role) -> f64) -> Option<Self> {
        let block = graph.definition(node)?.entry.as_block()?;
        if block.composition.is_empty() {
            return None;
        }
        let takes = vec![Flow { thing: graph.placer(node)?, units: 1.0 }];
        Some(Self { node, deed: Deed::Unpack, takes, gives: yields(graph, block, share_of) })
    }

    /// `None` unless the node is a reaction or a recipe.
    pub fn making(graph: &GameGraph, node: NodeIndex) -> Option<Self> {
        match &graph.definition(node)?.body {
            Body::Reaction(reaction) => Some(Self::reacting(graph, node, reaction)),
            Body::Recipe(recipe) => Some(Self::crafting(graph, node, recipe)),
            _ => None,
        }
    }

    fn reacting(graph: &GameGraph, node: NodeIndex, reaction: &ReactionDef) -> Self {
        let mut reacting = Self::new(node, Deed::React);
        for term in &reaction.terms {
            let side = if term.is_product() { &mut reacting.gives } else { &mut reacting.takes };
            add(side, substance(graph, term.record.key.as_deref()), term.coefficient.unwrap_or_default().abs());
        }
        reacting
    }

    fn crafting(graph: &GameGraph, node: NodeIndex, recipe: &RecipeDef) -> Self {
        let add_items = |flows: &mut Vec<Flow>, row: &ItemCountDef| {
            let item = row.key.as_ref().and_then(|key| graph.find(Kind::Item, key));
            add(flows, item, row.count.map_or(0.0, |count| count.get().into()));
        };
        let mut crafting = Self::new(node, Deed::Craft);
        for ingredient in &recipe.items {
            add_items(&mut crafting.takes, ingredient);
        }
        for portion in &recipe.matter {
            let thing = substance(graph, portion.key.as_deref());
            let moles_in_a_kilogram = thing.and_then(|thing| graph.definition(thing)).map_or(0.0, units_in_one);
            add(&mut crafting.takes, thing, portion.kilograms.unwrap_or_default() * moles_in_a_kilogram);
        }
        add_items(&mut crafting.gives, &recipe.makes);
        crafting
    }

    /// Whether it cannot be done by halves.
    pub fn is_whole(&self) -> bool {
        matches!(self.deed, Deed::Craft | Deed::Unpack)
    }

    /// What it gives, and as negative amounts what it takes. A thing that is on both sides comes once.
    pub fn net_flows(&self) -> Vec<Flow> {
        let mut net = self.gives.clone();
        for taken in &self.takes {
            match net[..self.gives.len()].iter_mut().find(|given| given.thing == taken.thing) {
                Some(given) => given.units -= taken.units,
                None => net.push(Flow { units: -taken.units, ..*taken }),
            }
        }
        net
    }
}

fn substance(graph: &GameGraph, key: Option<&str>) -> Option<NodeIndex> {
    graph.find(Kind::Substance, key?)
}

fn yields(graph: &GameGraph, block: &BlockDef, share_of: impl Fn(Role) -> f64) -> Vec<Flow> {
    let mut flows = Vec::new();
    for component in &block.composition {
        let moles = component.moles.unwrap_or_default() * component.role.map_or(0.0, &share_of);
        add(&mut flows, substance(graph, component.record.key.as_deref()), moles);
    }
    flows
}

/// Moves that all lead to each other, or one move alone.
pub(super) struct Tangle {
    /// Indices of the moves, in the order in which they were chosen.
    pub moves: Vec<usize>,
    /// What goes round in it. There is nothing for a move that leads to no loop.
    pub things: Vec<NodeIndex>,
}

/// Each of the `chosen` moves is in one tangle, which comes after all that lead to it.
pub(super) fn tangles(moves: &[Move], chosen: &[usize]) -> Vec<Tangle> {
    #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
    enum Member {
        Move(usize),
        Thing(NodeIndex),
    }
    let mut things = Vec::new();
    let mut edges = Vec::new();
    for &index in chosen {
        edges.extend(moves[index].takes.iter().map(|flow| (Member::Thing(flow.thing), Member::Move(index))));
        edges.extend(moves[index].gives.iter().map(|flow| (Member::Move(index), Member::Thing(flow.thing))));
        things.extend(moves[index].takes.iter().map(|flow| Member::Thing(flow.thing)));
    }
    things.sort_unstable();
    things.dedup();
    let members: Vec<_> = chosen.iter().copied().map(Member::Move).chain(things).collect();
    let mut tangles = Vec::new();
    for knot in knots(&members, edges) {
        let mut tangle = Tangle { moves: Vec::new(), things: Vec::new() };
        for member in knot {
            match member {
                Member::Move(index) => tangle.moves.push(index),
                Member::Thing(thing) => tangle.things.push(thing),
            }
        }
        if !tangle.moves.is_empty() {
            tangles.push(tangle);
        }
    }
    tangles
}

impl Tangle {
    pub fn is_loop(&self) -> bool {
        !self.things.is_empty()
    }

    pub fn holds(&self, thing: NodeIndex) -> bool {
        self.things.binary_search(&thing).is_ok()
    }
}
