//! Why something cannot be reached, in words.

use super::causes::{Cause, Fault};
use super::graph::{Gap, Node, NodeIndex};
use super::reach::Reach;
use crate::core::chemistry::working::ROOM_HEAT;
use crate::core::index::definition::Definition;
use crate::core::matter::tool::NamedTool;
use crate::core::schema::kind::Kind;
use crate::core::text::phrase::{exact, in_words, listed, listed_up_to, quoted};

const MOST_NAMED: usize = 3;
const MOST_LINKS_SPELLED_OUT: usize = 20;

/// How a definition is named inside a sentence.
pub(crate) type Naming = fn(Definition<'_>) -> String;

/// For someone who has the files before them: ``the block `tin_ore` ``.
pub(crate) fn by_key(definition: Definition<'_>) -> String {
    format!("the {} {}", definition.at.kind, quoted(definition.key()))
}

pub(crate) fn by_name(definition: Definition<'_>) -> String {
    definition.title().to_owned()
}

/// `a pickaxe of tier 2`.
fn a_tool(tool: &NamedTool) -> String {
    let kind = in_words(&tool.kind);
    let article = match kind.chars().next() {
        _ if kind.ends_with('s') => "",
        Some('a' | 'e' | 'i' | 'o' | 'u') => "an ",
        _ => "a ",
    };
    if tool.tier == 0 { format!("{article}{kind}") } else { format!("{article}{kind} of tier {}", tool.tier) }
}

/// One link of a circle.
enum Link {
    Needs { step: NodeIndex, need: NodeIndex },
    ComesFrom(NodeIndex),
}

#[derive(Clone, Copy)]
pub(crate) struct Reasons<'a> {
    pub reach: &'a Reach,
    pub naming: Naming,
}

impl Reasons<'_> {
    /// Nothing for a means, which is named only as [`Self::need_of`] a step.
    pub fn name(self, node: NodeIndex) -> String {
        self.reach.graph.definition(node).map(self.naming).unwrap_or_default()
    }

    /// A means stands for the least item that will do. What the step itself asks for may be less.
    pub fn need_of(self, step: NodeIndex, need: NodeIndex) -> String {
        let graph = &self.reach.graph;
        let words = match graph.node(need) {
            Node::Tool(_) => graph.definition(step).and_then(|block| block.as_block()?.tool.as_ref().map(a_tool)),
            Node::Heat(_) => graph.heat_of_step(step).map(|heat| format!("a heat of {} K", exact(heat.get()))),
            Node::Definition(_) | Node::Unused => Some(self.name(need)),
        };
        words.unwrap_or_default()
    }

    /// The same, with the best that a player gets in its place: `a heat of 1100 K (the furnace gives only 1000 K)`.
    fn unmet_need_of(self, step: NodeIndex, need: NodeIndex) -> String {
        let words = self.need_of(step, need);
        match self.best_below(need) {
            Some(best) => format!("{words} ({best})"),
            None => words,
        }
    }

    fn best_below(self, means: NodeIndex) -> Option<String> {
        let graph = &self.reach.graph;
        if graph.is_definition(means) {
            return None;
        }
        let best = self.reach.best_reached_below(means)?;
        let item = self.name(self.reach.arrival(best)?.through?);
        match graph.node(best) {
            Node::Tool(tool) => Some(format!("{item} has only tier {}", tool.tier)),
            Node::Heat(heat) => Some(format!("{item} gives only {} K", exact(heat.get()))),
            Node::Definition(_) | Node::Unused => None,
        }
    }

    /// A clause about a node that is not reached: `it needs a pickaxe of tier 43, and the best has tier 3`.
    pub fn why_not(self, node: NodeIndex) -> String {
        let graph = &self.reach.graph;
        let faults: Vec<_> = self.reach.causes_at(node).iter().map(|cause| self.fault_of(cause)).collect();
        if !faults.is_empty() {
            faults.join("; ")
        } else if !graph.gaps(node).is_empty() {
            self.lacks(node)
        } else if graph.before(node).next().is_none() {
            "no block holds it, and no reaction makes it".to_owned()
        } else {
            self.behind_a_cause(node)
        }
    }

    pub(super) fn fault_of(self, cause: &Cause) -> String {
        match &cause.fault {
            Fault::NoSource => self.no_source(cause.node),
            Fault::Circle(circle) => self.circle(circle),
            Fault::Lacks => self.lacks(cause.node),
        }
    }

    /// `it holds up 14 more: …`.
    pub fn what_it_holds_up(self, cause: NodeIndex) -> String {
        let held_up = self.reach.held_up_by(cause);
        let count = held_up.nodes.len();
        if count == 0 && held_up.is_complete {
            return "it holds up nothing else".to_owned();
        }
        let nearest = listed(held_up.nodes.iter().take(MOST_NAMED).map(|&node| self.name(node)), "and");
        match count {
            _ if !held_up.is_complete => format!("it holds up at least {count} more, among them {nearest}"),
            ..=MOST_NAMED => format!("it holds up {nearest}"),
            _ => format!("it holds up {count} more, among them {nearest}"),
        }
    }

    fn no_source(self, item: NodeIndex) -> String {
        let graph = &self.reach.graph;
        match graph.after(item).find(|next| graph.kind(next.node) == Some(Kind::Block)) {
            Some(block) => {
                format!(
                    "no recipe makes it, no player starts with it, and {} is not found in the world",
                    self.name(block.node)
                )
            }
            None => "no recipe makes it, no block gives it, and no player starts with it".to_owned(),
        }
    }

    fn lacks(self, step: NodeIndex) -> String {
        let graph = &self.reach.graph;
        let mut clauses: Vec<_> = graph.gaps(step).iter().take(MOST_NAMED).map(|gap| self.gap(gap)).collect();
        let is_lacked = |&need: &NodeIndex| self.reach.is_sourceless(need);
        for substance in self.sorted_needs(step).into_iter().filter(is_lacked).take(MOST_NAMED) {
            let whereabouts = match graph.before(substance).next() {
                Some(block) => {
                    format!("which is only in {}, and that is not found in the world", self.name(block.node))
                }
                None => "which no block holds and no reaction makes".to_owned(),
            };
            clauses.push(format!("it needs {}, {whereabouts}", self.name(substance)));
        }
        clauses.join("; ")
    }

    fn gap(self, gap: &Gap) -> String {
        match gap {
            Gap::Tool { needed, best_tier: Some(best) } => {
                format!("it needs {}, and the best has tier {best}", a_tool(needed))
            }
            Gap::Tool { needed, best_tier: None } => format!("it needs {}, and no item is such a tool", a_tool(needed)),
            Gap::Heat { needed, best } if *best == ROOM_HEAT => {
                format!("it needs {} K, and no item gives heat", exact(needed.get()))
            }
            Gap::Heat { needed, best } => {
                format!("it needs {} K, and the hottest item gives {} K", exact(needed.get()), exact(best.get()))
            }
            Gap::NeverWorks(hindrance) => hindrance.to_string(),
            Gap::Deprecated(at) => {
                let deprecated = self.reach.graph.index.definitions(at.kind).get(at.index);
                format!("it needs {}, which is deprecated", (self.naming)(deprecated))
            }
            Gap::Nowhere => "it is not found in the world, and no item places it".to_owned(),
        }
    }

    /// `it needs A, which comes from B, which needs C, which comes from` the start again.
    fn circle(self, circle: &[NodeIndex]) -> String {
        let graph = &self.reach.graph;
        let mut links = Vec::new();
        let round = circle.iter().copied().chain([circle[0]]);
        for (later, earlier) in circle.iter().copied().zip(round.skip(1)) {
            if graph.is_step(later) {
                links.push(Link::Needs { step: later, need: earlier });
            } else if graph.is_definition(earlier) {
                links.push(Link::ComesFrom(earlier));
            }
        }
        let rest = match links.len().saturating_sub(MOST_LINKS_SPELLED_OUT) {
            0 => String::new(),
            more => format!(", and so on through {more} more, back to itself"),
        };
        let in_words = |link: &Link| match *link {
            Link::Needs { step, need } => format!("needs {}", self.unmet_need_of(step, need)),
            Link::ComesFrom(source) => format!("comes from {}", self.name(source)),
        };
        let links: Vec<_> = links.iter().take(MOST_LINKS_SPELLED_OUT).map(in_words).collect();
        format!("it is caught in a circle: it {}{rest}", links.join(", which "))
    }

    fn behind_a_cause(self, node: NodeIndex) -> String {
        let mut missing = self.sorted_needs(node);
        missing.retain(|&need| !self.reach.has_reached(need));
        let verb = if self.reach.graph.is_step(node) { "needs" } else { "comes only from" };
        let mut words = format!(
            "it {verb} {}",
            listed_up_to(MOST_NAMED, missing.iter().map(|&need| self.unmet_need_of(node, need)))
        );
        if let Some(cause) = self.reach.blamed_for(node)
            && missing != [cause]
        {
            words += &format!("; the cause is {}", self.name(cause));
        }
        words
    }

    fn sorted_needs(self, node: NodeIndex) -> Vec<NodeIndex> {
        let mut needs: Vec<_> = self.reach.graph.before(node).map(|tied| tied.node).collect();
        needs.sort_unstable();
        needs.dedup();
        needs
    }
}
