//! The rules. Each has its name, its explanation, its example and its check side by side.

pub(crate) mod block;
pub(crate) mod folder;
pub(crate) mod identity;
pub(crate) mod item;
pub(crate) mod manual;
pub(crate) mod reaction;
pub(crate) mod references;
pub(crate) mod released;
mod scenario;
pub(crate) mod substance;
pub(crate) mod text;

use super::definitions::Body;
use super::finding::Report;
use super::kind::Kind;
use super::link::Library;
use super::shelf::Definition;
use super::value::Value;

/// How much an issue matters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// Probably a slip. It blocks nothing, and `allow` can silence it.
    Warning,
    /// A fault that must be mended.
    Error,
}

impl std::fmt::Display for Severity {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(if *self == Self::Error { "error" } else { "warning" })
    }
}

#[derive(Debug)]
pub(crate) struct RuleInfo {
    /// Permanent: scripts and `allow` lists depend on it.
    pub name: &'static str,
    pub severity: Severity,
    pub explanation: &'static str,
    /// Text that breaks the rule and text that keeps it, written as one with `«bad¦good»` where they differ.
    example: Option<(Kind, &'static str)>,
}

impl PartialEq for RuleInfo {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

const fn error(name: &'static str, explanation: &'static str) -> RuleInfo {
    RuleInfo { name, severity: Severity::Error, explanation, example: None }
}

const fn warning(name: &'static str, explanation: &'static str) -> RuleInfo {
    RuleInfo { severity: Severity::Warning, ..error(name, explanation) }
}

impl RuleInfo {
    const fn shown_by(self, kind: Kind, example: &'static str) -> Self {
        Self { example: Some((kind, example)), ..self }
    }

    /// The catalog that the example belongs to, its faulty text, and its mended text.
    pub fn example(&self) -> Option<(Kind, String, String)> {
        let (kind, both) = self.example?;
        let side = |wanted: usize| {
            both.split(['«', '¦', '»'])
                .zip([0, 1, 2].into_iter().cycle())
                .filter(move |(_, side)| *side == 0 || *side == wanted)
        };
        Some((kind, side(1).map(|(text, _)| text).collect(), side(2).map(|(text, _)| text).collect()))
    }
}

/// The rules by topic, in the manual's order.
pub(crate) static TOPICS: &[(&str, &[&RuleInfo])] = &[
    ("Text", text::RULES),
    ("Files", folder::RULES),
    ("Identity", identity::RULES),
    ("Released ids", released::RULES),
    ("References", references::RULES),
    ("Substances", substance::RULES),
    ("Reactions", reaction::RULES),
    ("Blocks", block::RULES),
    ("Items", item::RULES),
    ("Scenarios", scenario::RULES),
];

pub(crate) fn all() -> impl Iterator<Item = &'static RuleInfo> {
    TOPICS.iter().flat_map(|(_, rules)| rules.iter().copied())
}

pub(crate) fn named(name: &str) -> Option<&'static RuleInfo> {
    all().find(|rule| rule.name == name)
}

/// The rules that need only the definition itself, beyond those that its schema holds.
pub(super) fn check_alone(value: &Value, body: &Body, report: &mut Report) {
    references::check_allow(value, report);
    match body {
        Body::Block(block) => block::check(block, report),
        Body::Item(item) => item::check(item, report),
        Body::Substance(substance) => substance::check(value, substance, report),
        Body::Reaction(reaction) => reaction::check(value, reaction, report),
        Body::Scenario(_) => scenario::check(value, report),
        Body::Broken => {}
    }
}

/// What the rules that cross entries read.
pub(super) struct Context<'a> {
    pub library: &'a Library,
    placers: item::Placers<'a>,
}

impl<'a> Context<'a> {
    pub fn new(kind: Kind, library: &'a Library) -> Self {
        Self { library, placers: item::first_placers(library.shelf(kind)) }
    }
}

pub(super) fn check_among_others(definition: Definition<'_>, context: &Context<'_>, report: &mut Report) {
    let library = context.library;
    identity::check_clashes(definition, library.shelf(definition.at.kind), report);
    released::check(definition, library.shelf(definition.at.kind), &library.ledger, report);
    references::check(definition, library, report);
    match &definition.body {
        Body::Item(item) => item::check_placement(definition, item, context, report),
        Body::Reaction(reaction) => reaction::check_chemistry(reaction, library.shelf(Kind::Substance), report),
        _ => {}
    }
}

/// Each row whose identity an earlier row has, with that earlier row.
fn repeats<K: std::hash::Hash + Eq>(
    identities: impl ExactSizeIterator<Item = Option<K>> + Clone,
) -> Vec<(usize, usize)> {
    let known = identities.clone().enumerate().filter_map(|(row, identity)| Some((row, identity?)));
    // Nearly all lists are a few rows long, and then comparing pairs is faster than hashing.
    if identities.len() <= 8 {
        return known
            .clone()
            .filter_map(|(row, own)| {
                Some((row, known.clone().take_while(|(earlier, _)| *earlier < row).find(|(_, other)| *other == own)?.0))
            })
            .collect();
    }
    let mut firsts = rustc_hash::FxHashMap::default();
    known
        .map(|(row, identity)| (row, *firsts.entry(identity).or_insert(row)))
        .filter(|(row, first)| row != first)
        .collect()
}
