//! The warnings `unreachable` and `dead-end-ore`, at their lines.

use rayon::prelude::*;

use super::causes::{Cause, Fault};
use super::graph::{Gap, Node, NodeIndex, Tie};
use super::reach::Reach;
use super::reasons::{Reasons, by_key};
use crate::core::check::progression_rules::{DEAD_END_ORE, UNREACHABLE};
use crate::core::index::definition::Definition;
use crate::core::index::issue::Issue;
use crate::core::kinds::heat::HEAT;
use crate::core::kinds::{block, tool};
use crate::core::matter::composition::Role;
use crate::core::schema::diagnostic::Diagnostics;
use crate::core::schema::kind::Kind;
use crate::core::schema::links::{Link, paths_of_links};
use crate::core::schema::path::FieldPath;
use crate::core::text::phrase::quoted;

pub(crate) fn issues_of(reach: &Reach) -> Vec<Issue> {
    let mut issues: Vec<_> = reach.causes.par_iter().flat_map_iter(|cause| unreachable(reach, cause)).collect();
    let is_taken = taken_things(reach);
    for (_, definition) in reach.graph.definitions_of(Kind::Block).filter(|&(node, _)| reach.has_reached(node)) {
        issues.extend(dead_ends(reach, definition, &is_taken));
    }
    issues
}

fn unreachable(reach: &Reach, cause: &Cause) -> Vec<Issue> {
    let Some(definition) = reach.graph.definition(cause.node) else { return Vec::new() };
    let reasons = Reasons { reach, naming: by_key };
    let message = format!("no player can reach {}: {}", quoted(definition.key()), reasons.fault_of(cause));
    let mut diagnostics = Diagnostics::default();
    let path = path_at_fault(reach, cause, definition);
    diagnostics.add(&UNREACHABLE, path, message).help(reasons.what_it_holds_up(cause.node));
    Issue::all_in(diagnostics, definition)
}

fn path_at_fault(reach: &Reach, cause: &Cause, definition: Definition<'_>) -> FieldPath {
    let graph = &reach.graph;
    let heat_path = || if definition.at.kind == Kind::Recipe { FieldPath::of(HEAT) } else { FieldPath::root() };
    let need = match (&cause.fault, graph.gaps(cause.node).first()) {
        (Fault::Circle(circle), _) => circle.get(1).map(|&need| graph.node(need).clone()),
        (_, Some(Gap::Tool { best_tier: None, .. })) => return tool::kind_path(),
        (_, Some(Gap::Tool { .. })) => return tool::tier_path(),
        (_, Some(Gap::Heat { .. })) => return heat_path(),
        (_, Some(&Gap::Deprecated(at))) => Some(Node::Definition(at)),
        (_, Some(Gap::NeverWorks(_) | Gap::Nowhere)) => None,
        (_, None) => {
            let mut needs = graph.before(cause.node).map(|tied| tied.node);
            needs.find(|&need| reach.is_sourceless(need)).map(|need| graph.node(need).clone())
        }
    };
    match need {
        Some(Node::Tool(_)) => tool::tier_path(),
        Some(Node::Heat(_)) => heat_path(),
        Some(Node::Definition(at)) => path_of_use(definition, graph.index.definitions(at.kind).get(at.index)),
        Some(Node::Unused) | None => FieldPath::root(),
    }
}

/// Where `user` first names `used`.
fn path_of_use(user: Definition<'_>, used: Definition<'_>) -> FieldPath {
    let is_it = |link: &Link| matches!(link, Link::Definition(named) if named.kind == used.at.kind && *named.key == *used.key());
    let position = user.links.iter().position(is_it);
    position.and_then(|position| paths_of_links(&user.value()).into_iter().nth(position)).unwrap_or_default()
}

/// For each node, whether a step that is reached uses it up.
fn taken_things(reach: &Reach) -> Vec<bool> {
    let is_taken =
        |node: NodeIndex| reach.graph.after(node).any(|taker| taker.tie == Tie::Takes && reach.has_reached(taker.node));
    (0..reach.graph.len()).map(NodeIndex::new).map(is_taken).collect()
}

fn dead_ends(reach: &Reach, definition: Definition<'_>, is_taken: &[bool]) -> Vec<Issue> {
    let Some(block) = definition.as_block() else { return Vec::new() };
    let reasons = Reasons { reach, naming: by_key };
    let mut diagnostics = Diagnostics::default();
    for (row, component) in block.composition.iter().enumerate() {
        if component.role == Some(Role::PrimaryOre)
            && let Some(key) = &component.record.key
            && let Some(ore) = reach.graph.find(Kind::Substance, key)
            && !is_taken[ore.index()]
        {
            let message = format!("a player can mine {}, and can do nothing with it", quoted(key));
            let help = match reach.graph.after(ore).next() {
                Some(taker) => format!("{} takes it, but is out of reach", reasons.name(taker.node)),
                None => "add a reaction or a recipe that takes it".to_owned(),
            };
            diagnostics.add(&DEAD_END_ORE, block::substance_path(row), message).help(help);
        }
    }
    Issue::all_in(diagnostics, definition)
}
