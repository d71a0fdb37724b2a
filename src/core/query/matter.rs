//! The substances and elements that a definition holds.

use crate::core::chemistry::element::Element;
use crate::core::chemistry::formula::Formula;
use crate::core::index::definition::Definition;
use crate::core::schema::kind::Kind;
use crate::core::schema::links::{Link, Reference, links_of};
use crate::core::snapshot::Snapshot;

/// The other English spellings of the elements' names.
const OTHER_SPELLINGS: [(&str, &str); 3] = [("aluminium", "Al"), ("sulphur", "S"), ("caesium", "Cs")];

/// The element with this whole name, in any letter case.
pub(super) fn element_named(word: &str) -> Option<Element> {
    if let Some((_, symbol)) = OTHER_SPELLINGS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)) {
        return Element::from_symbol(symbol);
    }
    Element::all().find(|element| element.name().eq_ignore_ascii_case(word))
}

pub(super) fn formula_of(definition: Definition<'_>) -> Option<&Formula> {
    definition.entry.as_substance()?.formula.as_ref()
}

pub(super) fn has_element(substance: Definition<'_>, element: Element) -> bool {
    formula_of(substance).is_some_and(|formula| formula.count(element) > 0.0)
}

/// Whether `is_wanted` accepts a substance that `holder` names in a built-in field. An item also holds what the block
/// that it places does, and a scenario what its blocks do.
pub(super) fn holds(snapshot: &Snapshot, holder: Definition<'_>, is_wanted: &impl Fn(Definition<'_>) -> bool) -> bool {
    let leads_to_it = |reference: &Reference| {
        let find = || snapshot.definitions(reference.kind).find(&reference.key, None);
        match reference.kind {
            Kind::Substance => find().is_some_and(is_wanted),
            Kind::Block if is_made_of_block(holder, &reference.key) => {
                find().is_some_and(|block| holds(snapshot, block, is_wanted))
            }
            _ => false,
        }
    };
    let mut found = holder.references().filter(|reference| leads_to_it(reference)).peekable();
    if found.peek().is_none() {
        return false;
    }
    // An own field may mean anything by a substance. Links keep no paths, so the own ones are counted off.
    let own_links = holder.custom.as_deref().map(links_of).unwrap_or_default();
    let is_found = |link: &&Link| matches!(link, Link::Definition(reference) if leads_to_it(reference));
    let own_count = own_links.iter().filter(is_found).count();
    found.nth(own_count).is_some()
}

fn is_made_of_block(holder: Definition<'_>, key: &str) -> bool {
    let placed = holder.as_item().and_then(|item| item.places.as_deref());
    holder.at.kind == Kind::Scenario || placed == Some(key)
}
