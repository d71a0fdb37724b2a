//! Makes the graph of a game from its catalogs, which have no errors.

use std::collections::BTreeMap;
use std::sync::Arc;

use petgraph::graph::DiGraph;
use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::{GameGraph, Gap, Node, NodeIndex, Tie, WorkingTemperatures};
use crate::core::chemistry::units::Kelvin;
use crate::core::chemistry::working::ROOM_HEAT;
use crate::core::index::catalog_index::CatalogIndex;
use crate::core::index::definition::Definition;
use crate::core::kinds::Body;
use crate::core::kinds::block::BlockDef;
use crate::core::kinds::progression::Given;
use crate::core::kinds::reaction::ReactionDef;
use crate::core::kinds::recipe::RecipeDef;
use crate::core::matter::tool::NamedTool;
use crate::core::schema::kind::Kind;

impl GameGraph {
    pub fn new(index: &CatalogIndex, given: &[Given], working: WorkingTemperatures) -> Self {
        let mut graph = Self {
            index: index.clone(),
            network: DiGraph::new(),
            first_nodes: Default::default(),
            gaps: FxHashMap::default(),
            given: FxHashSet::default(),
            working,
        };
        for kind in Kind::WITH_IDS {
            graph.add_nodes_of(kind, index);
        }
        graph.given = given.iter().filter_map(|given| graph.find(given.kind, &given.key)).collect();
        let mut builder = Builder { graph, tools: BTreeMap::new(), heats: Vec::new(), placers: FxHashMap::default() };
        builder.add_items(index);
        for kind in [Kind::Block, Kind::Reaction, Kind::Recipe] {
            for step in live(index, kind) {
                builder.add_step(step);
            }
        }
        builder.graph
    }

    fn add_nodes_of(&mut self, kind: Kind, index: &CatalogIndex) {
        self.first_nodes[kind as usize] = self.len();
        let catalog = index.definitions(kind);
        for definition in catalog.iter() {
            let first_live = || catalog.first_with_key(definition.key()).find(|record| !record.is_deprecated);
            let is_further_phase = catalog.may_repeat_key_or_id(definition.at.index)
                && first_live().is_some_and(|first| first.at != definition.at);
            let takes_part = !definition.is_deprecated && !is_further_phase;
            self.network.add_node(if takes_part { Node::Definition(definition.at) } else { Node::Unused });
        }
    }
}

fn live(index: &CatalogIndex, kind: Kind) -> impl Iterator<Item = Definition<'_>> {
    index.definitions(kind).iter().filter(|definition| !definition.is_deprecated)
}

/// One level of a means, such as a tier or a heat.
struct Rung<T> {
    level: T,
    node: NodeIndex,
}

/// The lowest rung that is enough. `ladder` rises.
fn rung_for<T: PartialOrd>(ladder: &[Rung<T>], needed: &T) -> Option<NodeIndex> {
    let position = ladder.partition_point(|rung| rung.level < *needed);
    Some(ladder.get(position)?.node)
}

struct Builder {
    graph: GameGraph,
    /// A ladder for each kind of tool.
    tools: BTreeMap<Arc<str>, Vec<Rung<u8>>>,
    heats: Vec<Rung<Kelvin>>,
    /// The item that places each block.
    placers: FxHashMap<NodeIndex, NodeIndex>,
}

impl Builder {
    fn add_items(&mut self, index: &CatalogIndex) {
        let mut tools = BTreeMap::<_, Vec<_>>::new();
        let mut heats = Vec::new();
        for definition in live(index, Kind::Item) {
            let Some(item) = definition.as_item() else { continue };
            let node = self.graph.place_of(definition.at);
            if let Some(tool) = &item.tool {
                tools.entry(tool.kind.clone()).or_default().push(Rung { level: tool.tier, node });
            }
            heats.extend(item.heat.map(|level| Rung { level, node }));
            if let Some(block) = item.places.as_ref().and_then(|key| self.graph.find(Kind::Block, key)) {
                self.placers.insert(block, node);
            }
        }
        for (kind, mut items) in tools {
            items.sort_by_key(|item| item.level);
            let ladder = self.ladder_of(&items, |tier| Node::Tool(NamedTool { kind: kind.clone(), tier }));
            self.tools.insert(kind, ladder);
        }
        heats.sort_by(|one, other| one.level.get().total_cmp(&other.level.get()));
        self.heats = self.ladder_of(&heats, Node::Heat);
    }

    /// A means for each level among `items`, which rise. Each grants the one below it.
    fn ladder_of<T: PartialEq + Copy>(&mut self, items: &[Rung<T>], means: impl Fn(T) -> Node) -> Vec<Rung<T>> {
        let network = &mut self.graph.network;
        let mut ladder: Vec<Rung<T>> = Vec::new();
        for equals in items.chunk_by(|one, next| one.level == next.level) {
            let level = equals[0].level;
            let node = network.add_node(means(level));
            if let Some(lesser) = ladder.last() {
                network.add_edge(node, lesser.node, Tie::Grants);
            }
            for item in equals {
                network.add_edge(item.node, node, Tie::Grants);
            }
            ladder.push(Rung { level, node });
        }
        ladder
    }

    fn add_step(&mut self, definition: Definition<'_>) {
        let step = self.graph.place_of(definition.at);
        match &definition.body {
            Body::Block(block) => self.add_block(step, block),
            Body::Reaction(reaction) => self.add_reaction(step, reaction),
            Body::Recipe(recipe) => self.add_recipe(step, recipe),
            _ => {}
        }
        if definition.at.kind == Kind::Reaction
            && let Err(hindrance) = self.graph.working[definition.at.index as usize]
        {
            self.add_gap(step, Gap::NeverWorks(hindrance));
        }
        if let Some(heat) = self.graph.heat_of_step(step) {
            self.ask_for_heat(step, heat);
        }
    }

    /// A block that only players place can give back only an item that they had, so that edge is left out.
    fn add_block(&mut self, step: NodeIndex, block: &BlockDef) {
        match (self.placers.get(&step).copied(), block.occurrence.is_some()) {
            (Some(item), true) => self.tie(step, item, Tie::Gives),
            (Some(item), false) => self.tie(item, step, Tie::Takes),
            (None, true) => {}
            (None, false) => self.add_gap(step, Gap::Nowhere),
        }
        if let Some(tool) = &block.tool {
            self.ask_for_tool(step, tool);
        }
        for component in &block.composition {
            self.give(step, Kind::Substance, component.record.key.as_deref());
        }
    }

    fn add_reaction(&mut self, step: NodeIndex, reaction: &ReactionDef) {
        for term in &reaction.terms {
            if term.is_product() {
                self.give(step, Kind::Substance, term.record.key.as_deref());
            } else {
                self.need(step, Kind::Substance, term.record.key.as_deref(), Tie::Takes);
            }
        }
    }

    fn add_recipe(&mut self, step: NodeIndex, recipe: &RecipeDef) {
        for ingredient in &recipe.items {
            self.need(step, Kind::Item, ingredient.key.as_deref(), Tie::Takes);
        }
        for portion in &recipe.matter {
            self.need(step, Kind::Substance, portion.key.as_deref(), Tie::Takes);
        }
        for kept in &recipe.needs {
            self.need(step, Kind::Item, kept.as_deref(), Tie::Keeps);
        }
        self.give(step, Kind::Item, recipe.makes.key.as_deref());
    }

    fn need(&mut self, step: NodeIndex, kind: Kind, key: Option<&str>, tie: Tie) {
        let Some(key) = key else { return };
        if let Some(thing) = self.graph.find(kind, key) {
            self.tie(thing, step, tie);
        } else if let Some(deprecated) = self.graph.index.definitions(kind).find(key, None) {
            self.add_gap(step, Gap::Deprecated(deprecated.at));
        }
    }

    fn give(&mut self, step: NodeIndex, kind: Kind, key: Option<&str>) {
        if let Some(thing) = key.and_then(|key| self.graph.find(kind, key)) {
            self.tie(step, thing, Tie::Gives);
        }
    }

    fn ask_for_tool(&mut self, step: NodeIndex, needed: &NamedTool) {
        let ladder = self.tools.get(&needed.kind).map(Vec::as_slice).unwrap_or_default();
        let best_tier = ladder.last().map(|rung| rung.level);
        match rung_for(ladder, &needed.tier) {
            Some(means) => self.tie(means, step, Tie::Asks),
            None => self.add_gap(step, Gap::Tool { needed: needed.clone(), best_tier }),
        }
    }

    fn ask_for_heat(&mut self, step: NodeIndex, needed: Kelvin) {
        if needed <= ROOM_HEAT {
            return;
        }
        let best = match self.heats.last() {
            Some(hottest) if hottest.level > ROOM_HEAT => hottest.level,
            _ => ROOM_HEAT,
        };
        match rung_for(&self.heats, &needed) {
            Some(means) => self.tie(means, step, Tie::Asks),
            None => self.add_gap(step, Gap::Heat { needed, best }),
        }
    }

    fn tie(&mut self, from: NodeIndex, to: NodeIndex, tie: Tie) {
        self.graph.network.add_edge(from, to, tie);
    }

    fn add_gap(&mut self, step: NodeIndex, gap: Gap) {
        self.graph.gaps.entry(step).or_default().push(gap);
    }
}
