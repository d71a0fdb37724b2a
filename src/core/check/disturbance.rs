//! How far an edit reaches in one catalog: which of its definitions may now get another answer from a rule.
//!
//! A rule that crosses entries reads only the definitions that share a key, an id or a family with its own, and those
//! that its own names. A new rule that reads any other must be provided for here.

use super::phases::has_sound_formula_and_mass;
use crate::core::chemistry::formula::Formula;
use crate::core::chemistry::units::TemperatureRange;
use crate::core::index::catalog_index::RuleInputs;
use crate::core::index::entry::Entry;
use crate::core::index::kind_index::KindIndex;
use crate::core::index::marks::{Mark, Marks};
use crate::core::matter::composition::Role;
use crate::core::schema::kind::Kind;

pub(super) struct Disturbance {
    /// Whatever bears one of these must be checked again.
    pub marks: Marks,
    /// Of the definitions that were removed or added, in any catalog that is read.
    pub families: Marks,
    /// Whether a look-up by key or id may give another answer, or another index. A diagnostic holds such answers: the
    /// nearest key, and the definition that it relates to.
    pub has_moved_names: bool,
}

impl Disturbance {
    /// `None` if more than entries has changed, so that everything must be checked again.
    pub fn between(kind: Kind, earlier: &RuleInputs, now: &RuleInputs) -> Option<Self> {
        if !now.differ_only_in_entries_from(earlier) {
            return None;
        }
        let mut marks = Vec::new();
        let mut families = Vec::new();
        let mut has_moved_names = false;
        for (old, new) in earlier.catalogs.iter().zip(&now.catalogs) {
            if std::ptr::eq::<KindIndex>(&**old, &**new) {
                continue;
            }
            let replacement = new.replacement_since(old);
            let has_same_names = new.has_the_names_of(old);
            let concerns_users = !has_same_names || !replacement.is_like_for_like(are_alike_to_users);
            has_moved_names |= !has_same_names;

            for changed in replacement.removed.iter().chain(&replacement.added) {
                let key = changed.entry.identity.key.as_deref();
                families.extend(Mark::of_family(new.kind, changed));
                if concerns_users {
                    marks.extend(key.map(|key| Mark::Names(new.kind, key)));
                }
                if new.kind == kind {
                    marks.extend(Mark::of_rivalry(kind, changed.entry));
                    marks.extend(ids_of_namesakes(old, key).chain(ids_of_namesakes(new, key)));
                }
            }
        }
        Some(Self { marks: marks.into_iter().collect(), families: families.into_iter().collect(), has_moved_names })
    }
}

/// Whether a released id has gone to a stranger depends on the definitions with the key that it was released under.
fn ids_of_namesakes<'a>(catalog: &'a KindIndex, key: Option<&'a str>) -> impl Iterator<Item = Mark<'a>> {
    let namesakes = key.into_iter().flat_map(|key| catalog.first_with_key(key));
    namesakes.filter_map(|namesake| namesake.identity.id).map(|id| Mark::HasId(catalog.kind, id))
}

/// All that the rules read of a definition which another names, beside its key and its phase.
#[derive(PartialEq)]
struct SeenByUsers<'a> {
    is_deprecated: bool,
    is_ore: bool,
    has_sound_formula: bool,
    formula: Option<&'a Formula>,
    charge: Option<i32>,
    temperatures: Option<TemperatureRange>,
}

impl<'a> SeenByUsers<'a> {
    fn of(entry: &'a Entry) -> Self {
        let substance = entry.as_substance();
        Self {
            is_deprecated: entry.is_deprecated,
            is_ore: entry.as_block().is_some_and(|block| block.has_role(Role::PrimaryOre)),
            has_sound_formula: has_sound_formula_and_mass(entry),
            formula: substance.and_then(|substance| substance.formula.as_ref()),
            charge: substance.and_then(|substance| substance.charge),
            temperatures: substance.and_then(|substance| Some(substance.shomate.as_ref()?.span())),
        }
    }
}

fn are_alike_to_users(old: &Entry, new: &Entry) -> bool {
    SeenByUsers::of(old) == SeenByUsers::of(new)
}
