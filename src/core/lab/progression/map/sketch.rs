//! Chooses the cards and the lines of one band.

use rustc_hash::FxHashMap;

use super::Look;
use super::caption::{caption_of_echo, caption_of_step, caption_of_thing};
use crate::core::chemistry::substance::Phase;
use crate::core::progression::graph::{NodeIndex, Tie, Tied};
use crate::core::progression::knots::knots;
use crate::core::progression::reach::Reach;
use crate::core::schema::identity::DefinitionRef;
use crate::core::schema::kind::Kind;

/// What this many steps take gets no line to each. A metal goes into many recipes, but those lines are the map's point.
const TAKERS_OF_A_STAPLE: usize = 5;
/// On each side of a step.
const MOST_LINES: usize = 4;
/// Of a hub's neighbours, no more than this are looked at.
const MOST_COUNTED: usize = 64;

pub(super) struct SketchedCard {
    pub at: DefinitionRef,
    pub look: Look,
    pub title: String,
    pub caption: String,
}

#[derive(Default)]
pub(super) struct Sketch {
    pub cards: Vec<SketchedCard>,
    /// Between cards, by their indices. They make no circle.
    pub edges: Vec<(usize, usize)>,
}

impl Sketch {
    /// `members` are all of `age`.
    pub fn of(reach: &Reach, members: &[NodeIndex], age: Option<u32>) -> Self {
        let sketcher = Sketcher { reach, age };
        let mut ties = Vec::new();
        for &step in members.iter().filter(|&&node| reach.graph.is_step(node)) {
            ties.extend(sketcher.drawn_inputs(step).into_iter().map(|thing| (thing, step)));
            ties.extend(sketcher.drawn_outputs(step).into_iter().map(|thing| (step, thing)));
        }
        let mut nodes: Vec<_> = members.iter().copied().chain(ties.iter().flat_map(|&(from, to)| [from, to])).collect();
        nodes.sort_by_key(|&node| sketcher.rank(node));
        nodes.dedup();
        let ties = sketcher.without_circles(&nodes, ties);
        let mut sketch = Self::default();
        let mut indices = FxHashMap::default();
        for node in nodes {
            if let Some(card) = sketcher.card(node, &ties) {
                indices.insert(node, sketch.cards.len());
                sketch.cards.push(card);
            }
        }
        sketch.edges = ties.iter().map(|(from, to)| (indices[from], indices[to])).collect();
        sketch
    }
}

struct Sketcher<'a> {
    reach: &'a Reach,
    age: Option<u32>,
}

impl Sketcher<'_> {
    /// The order of play. Of what is out of reach, the causes come first.
    fn rank(&self, node: NodeIndex) -> (u32, bool, NodeIndex) {
        let order = self.reach.arrival(node).map_or(u32::MAX, |arrival| arrival.order);
        (order, !self.reach.is_cause(node), node)
    }

    fn things(&self, ties: impl Iterator<Item = Tied>, wanted: Tie) -> Vec<NodeIndex> {
        let mut things: Vec<_> = ties.filter(|tied| tied.tie == wanted).map(|tied| tied.node).collect();
        things.sort_by_key(|&thing| self.rank(thing));
        things.dedup();
        things
    }

    /// A step that takes only staples gets a line from the one that is had last.
    fn drawn_inputs(&self, step: NodeIndex) -> Vec<NodeIndex> {
        let all = self.things(self.reach.graph.before(step), Tie::Takes);
        let drawn: Vec<_> =
            all.iter().rev().copied().filter(|&thing| !self.is_staple(thing)).take(MOST_LINES).collect();
        if drawn.is_empty() { Vec::from_iter(all.last().copied()) } else { drawn }
    }

    /// A by-product gets a line only from the step that gives it first.
    fn drawn_outputs(&self, step: NodeIndex) -> Vec<NodeIndex> {
        let all = self.things(self.reach.graph.after(step), Tie::Gives);
        let is_first_giver =
            |thing: NodeIndex| self.reach.arrival(thing).is_some_and(|first| first.through == Some(step));
        let is_drawn = |&thing: &NodeIndex| is_first_giver(thing) || !self.is_by_product(step, thing);
        let drawn: Vec<_> = all.iter().rev().copied().filter(is_drawn).take(MOST_LINES).collect();
        if drawn.is_empty() { Vec::from_iter(all.last().copied()) } else { drawn }
    }

    fn is_staple(&self, thing: NodeIndex) -> bool {
        let graph = &self.reach.graph;
        let is_substance = graph.kind(thing) == Some(Kind::Substance);
        let taker_kind = if is_substance { Kind::Reaction } else { Kind::Recipe };
        let takers = graph.after(thing).take(MOST_COUNTED).filter(|taker| taker.tie == Tie::Takes);
        let count = takers.filter(|taker| graph.kind(taker.node) == Some(taker_kind)).count();
        count >= TAKERS_OF_A_STAPLE || (is_substance && graph.is_given(thing))
    }

    /// A reaction's gas that holds no metal, and all of a block but its primary ore.
    fn is_by_product(&self, step: NodeIndex, thing: NodeIndex) -> bool {
        let graph = &self.reach.graph;
        let Some((step, thing)) = graph.definition(step).zip(graph.definition(thing)) else { return false };
        let Some(substance) = thing.as_substance() else { return false };
        if let Some(block) = step.as_block() {
            let main = block.composition.iter().min_by_key(|component| component.role);
            return main.is_some_and(|main| main.record.key != thing.identity.key);
        }
        let terms = step.as_reaction().map(|reaction| reaction.terms.as_slice()).unwrap_or_default();
        let is_gas = terms.iter().any(|term| term.record.get() == Some((thing.key(), Phase::Gas)));
        let mut atoms = substance.formula.iter().flat_map(|formula| formula.atoms());
        is_gas && !atoms.any(|(element, _)| element.is_metal())
    }

    /// Within each knot, only the ties that lead away from its earliest member are kept.
    fn without_circles(
        &self,
        nodes: &[NodeIndex],
        mut ties: Vec<(NodeIndex, NodeIndex)>,
    ) -> Vec<(NodeIndex, NodeIndex)> {
        for knot in knots(nodes, ties.clone()).into_iter().filter(|knot| knot.len() > 1) {
            let order = order_within(&knot, &ties);
            let position = |node: &NodeIndex| order.iter().position(|member| member == node);
            ties.retain(|(from, to)| position(from).zip(position(to)).is_none_or(|(from, to)| from < to));
        }
        ties
    }

    fn card(&self, node: NodeIndex, ties: &[(NodeIndex, NodeIndex)]) -> Option<SketchedCard> {
        let graph = &self.reach.graph;
        let definition = graph.definition(node)?;
        let look = self.look_of(node);
        let caption = if look == Look::Echo {
            caption_of_echo(self.reach, node)
        } else if graph.is_step(node) {
            let mut undrawn = self.things(graph.before(node), Tie::Takes);
            undrawn.retain(|&thing| !ties.contains(&(thing, node)));
            let is_dead_end = !ties.iter().any(|&(from, _)| from == node);
            let given_back = if is_dead_end { self.drawn_outputs(node) } else { Vec::new() };
            caption_of_step(self.reach, node, &undrawn, &given_back)
        } else {
            caption_of_thing(self.reach, node)
        };
        Some(SketchedCard { at: definition.at, look, title: definition.title().to_owned(), caption })
    }

    fn look_of(&self, node: NodeIndex) -> Look {
        if self.reach.age(node) != self.age {
            Look::Echo
        } else if self.reach.is_cause(node) {
            Look::Cause
        } else if self.reach.age_opened_by(node).is_some() {
            Look::Opener
        } else if matches!(self.reach.graph.kind(node), Some(Kind::Reaction | Kind::Recipe)) {
            Look::Step
        } else {
            Look::Thing
        }
    }
}

/// The members of a knot as its ties lead from the first, the nearest first.
fn order_within(knot: &[NodeIndex], ties: &[(NodeIndex, NodeIndex)]) -> Vec<NodeIndex> {
    let mut order = vec![knot[0]];
    let mut position = 0;
    while let Some(&node) = order.get(position) {
        for &(_, to) in ties.iter().filter(|(from, to)| *from == node && knot.contains(to)) {
            if !order.contains(&to) {
                order.push(to);
            }
        }
        position += 1;
    }
    order
}
