//! The rule about a reaction that is in the catalog twice.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::twins::EarlierTwins;
use crate::core::chemistry::substance::Phase;
use crate::core::index::definition::Definition;
use crate::core::index::entry::Entry;
use crate::core::index::kind_index::KindIndex;
use crate::core::kinds::reaction::terms_path;
use crate::core::schema::diagnostic::Diagnostics;
use crate::core::schema::kind::Kind::Reaction;
use crate::core::schema::rule::{RuleInfo, warning};
use crate::core::text::phrase::{quoted, rounded};

/// The significant digits of the multiple that a message gives.
const DIGITS: usize = 6;

pub(super) static RULES: &[&RuleInfo] = &[&DUPLICATE_REACTION];

pub(crate) static DUPLICATE_REACTION: RuleInfo = warning(
    "duplicate-reaction",
    "This reaction has the same reactants and products as another, in the same proportions, counting twin gases and \
     dissolved substances as one. Both would run, so their rates would add up. Delete or deprecate one. If you mean \
     them as two routes to the same result, allow this warning on either.",
)
.shown_by(
    Reaction,
    r#"Reaction(id: 900, key: "kiln", name: "Kiln", arrhenius: (a: 1e6, ea_kj_per_mol: 180)«¦, deprecated: true», terms: [
    (substance: "lime", coefficient: 2),
    (substance: "carbon_dioxide", phase: Gas, coefficient: 2),
    (substance: "calcite", coefficient: -2),
]),"#,
);

/// The key of the first of a record's twins, by the record's own phase and key.
#[derive(Debug, Default, PartialEq)]
pub(super) struct FirstTwins(FxHashMap<Phase, FxHashMap<Arc<str>, Arc<str>>>);

impl FirstTwins {
    /// A record with no earlier twin stands for itself.
    fn key_for<'a>(&'a self, key: &'a str, phase: Phase) -> &'a str {
        let first = self.0.get(&phase).and_then(|of_phase| of_phase.get(key));
        first.map_or(key, |first| first)
    }
}

pub(super) fn first_twins(substances: &KindIndex, earlier: &EarlierTwins) -> FirstTwins {
    let mut first_twins = FirstTwins::default();
    let mut in_file_order = Vec::from_iter(earlier);
    in_file_order.sort_unstable();
    for (&own, &twin) in in_file_order {
        let own = substances.get(own).entry;
        let Some(phase) = own.identity.phase else { continue };
        let first = first_twins.key_for(substances.get(twin).entry.key(), phase).into();
        first_twins.0.entry(phase).or_default().insert(own.key().into(), first);
    }
    first_twins
}

/// What a reaction does, however it is written.
struct Equation<'a> {
    /// Sorted, with one for each record.
    terms: SmallVec<[NetTerm<'a>; 6]>,
}

struct NetTerm<'a> {
    record: (&'a str, Phase),
    coefficient: f64,
}

/// A term's coefficient over the first one's, as bits that can be hashed.
#[derive(PartialEq, Eq, Hash)]
struct Proportion<'a> {
    record: (&'a str, Phase),
    share_bits: u32,
}

impl<'a> Equation<'a> {
    /// None for a reaction that does not run, or whose terms have an issue of their own.
    fn of(definition: &'a Entry, first_twins: &'a FirstTwins) -> Option<Self> {
        let reaction = definition.as_reaction()?;
        let has_faulty_terms = !definition.diagnostics.is_empty() && definition.has_error_at(terms_path().top_field()?);
        if definition.is_deprecated || has_faulty_terms || definition.silences(&DUPLICATE_REACTION) {
            return None;
        }
        let mut terms = SmallVec::<[NetTerm<'a>; 6]>::new();
        for term in &reaction.terms {
            let (key, phase) = term.record.get()?;
            let key = first_twins.key_for(key, phase);
            terms.push(NetTerm { record: (key, phase), coefficient: term.coefficient? });
        }
        terms.sort_by_key(|term| term.record);
        terms.dedup_by(|later, earlier| {
            let is_repeat = later.record == earlier.record;
            if is_repeat {
                earlier.coefficient += later.coefficient;
            }
            is_repeat
        });
        terms.retain(|term| term.coefficient != 0.0);
        if terms.is_empty() { None } else { Some(Self { terms }) }
    }

    fn size(&self) -> f64 {
        self.terms[0].coefficient.abs()
    }

    /// Equal for every positive multiple. Single precision lets 0.333333333 pass for a third.
    fn proportions(&self) -> SmallVec<[Proportion<'a>; 6]> {
        let share = |term: &NetTerm<'_>| (term.coefficient / self.size()) as f32;
        self.terms.iter().map(|term| Proportion { record: term.record, share_bits: share(term).to_bits() }).collect()
    }
}

/// The first reaction with the terms of a later one.
#[derive(Debug)]
pub(super) struct Original {
    index: u32,
    /// The later one's coefficients over its own.
    multiple: f64,
}

/// By the index of the later reaction.
pub(super) type Originals = FxHashMap<u32, Original>;

pub(super) fn originals<'a>(reactions: impl Iterator<Item = Definition<'a>>, first_twins: &'a FirstTwins) -> Originals {
    // Only hashes are kept, since the terms of every reaction would take more time to store than to compare.
    let mut first_by_hash = FxHashMap::<u64, (u32, &Entry)>::default();
    let mut originals = Originals::default();
    for reaction in reactions {
        let Some(equation) = Equation::of(reaction.entry, first_twins) else { continue };
        let proportions = equation.proportions();
        let hash = FxBuildHasher.hash_one(&proportions);
        let (index, first) = *first_by_hash.entry(hash).or_insert((reaction.at.index, reaction.entry));
        if index != reaction.at.index
            && let Some(original) = Equation::of(first, first_twins)
            && original.proportions() == proportions
        {
            originals.insert(reaction.at.index, Original { index, multiple: equation.size() / original.size() });
        }
    }
    originals
}

pub(super) fn check(own: Definition<'_>, reactions: &KindIndex, originals: &Originals, diagnostics: &mut Diagnostics) {
    let Some(original) = originals.get(&own.at.index) else { return };
    let first = reactions.get(original.index);
    // A reaction that was pasted twice has its error already.
    if first.identity.id == own.identity.id || first.identity.key == own.identity.key {
        return;
    }
    let mut message = format!("{} has the terms of {}", quoted(own.key()), quoted(first.key()));
    let multiple = rounded(original.multiple, DIGITS);
    if multiple != "1" {
        message.push_str(&format!(", times {multiple}"));
    }
    diagnostics
        .add(&DUPLICATE_REACTION, terms_path(), message)
        .related(first.at, terms_path(), "they are first written here")
        .help("both run, so their rates add up; delete or deprecate one, or allow this warning for a second pathway");
}
