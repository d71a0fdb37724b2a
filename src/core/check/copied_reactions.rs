//! The rule about a reaction that is in the catalog twice.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::twins::earlier_twins;
use crate::core::chemistry::substance::Phase;
use crate::core::index::definition::Definition;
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

/// The key of the first of a record's twins, by the record's own key and phase.
type FirstTwins<'a> = FxHashMap<(&'a str, Phase), &'a str>;

fn first_twins(substances: &KindIndex) -> FirstTwins<'_> {
    let earlier = earlier_twins(substances);
    let mut first_twins = FirstTwins::default();
    let mut in_file_order = Vec::from_iter(earlier);
    in_file_order.sort_unstable();
    for (own, twin) in in_file_order {
        let own = substances.get(own).entry;
        let twin = substances.get(twin).entry.key();
        let Some(phase) = own.identity.phase else { continue };
        let first = first_twins.get(&(twin, phase)).copied().unwrap_or(twin);
        first_twins.insert((own.key(), phase), first);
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
    fn of(definition: Definition<'a>, first_twins: &FirstTwins<'a>) -> Option<Self> {
        let reaction = definition.entry.as_reaction()?;
        let has_faulty_terms = !definition.diagnostics.is_empty() && definition.has_error_at(terms_path().top_field()?);
        if definition.is_deprecated || has_faulty_terms || definition.silences(&DUPLICATE_REACTION) {
            return None;
        }
        let mut terms = SmallVec::<[NetTerm<'a>; 6]>::new();
        for term in &reaction.terms {
            let (key, phase) = term.record.get()?;
            let key = first_twins.get(&(key, phase)).copied().unwrap_or(key);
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
pub(super) struct Original {
    index: u32,
    /// The later one's coefficients over its own.
    multiple: f64,
}

/// By the index of the later reaction.
pub(super) type Originals = FxHashMap<u32, Original>;

pub(super) fn originals(reactions: &KindIndex, substances: &KindIndex) -> Originals {
    let first_twins = first_twins(substances);
    // Only hashes are kept, since the terms of every reaction would take more time to store than to compare.
    let mut first_by_hash = FxHashMap::with_capacity_and_hasher(reactions.len(), FxBuildHasher);
    let mut originals = Originals::default();
    for reaction in reactions.iter() {
        let Some(equation) = Equation::of(reaction, &first_twins) else { continue };
        let proportions = equation.proportions();
        let first = *first_by_hash.entry(FxBuildHasher.hash_one(&proportions)).or_insert(reaction.at.index);
        if first != reaction.at.index
            && let Some(original) = Equation::of(reactions.get(first), &first_twins)
            && original.proportions() == proportions
        {
            originals.insert(reaction.at.index, Original { index: first, multiple: equation.size() / original.size() });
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
