//! What a change does in the game: to the yield and the rarity of a block, and to the temperatures at which a reaction goes.

use std::collections::BTreeMap;
use std::num::NonZeroU32;

use super::difference::OldAndNew;
use crate::core::chemistry::element::Element;
use crate::core::chemistry::reaction::{Reaction, Term};
use crate::core::chemistry::substance::SubstanceTable;
use crate::core::chemistry::transitions::{Favourability, Followed, Turning};
use crate::core::index::definition::Definition;
use crate::core::lab::progression::named::shown;
use crate::core::matter::audit::Audit;
use crate::core::matter::block::Block;
use crate::core::matter::composition::Grade;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::{listed, rounded};
use crate::core::vessel::charge::ChargeError;
use crate::core::vessel::elements::ElementAmount;

/// A smaller change in a yield, as a share of it, is rounding error.
const LEAST_YIELD_CHANGE: f64 = 1e-9;
const PERCENT_DIGITS: usize = 3;
const GRADE_DIGITS: usize = 3;

/// `None` if nothing follows, or if errors keep either side from being baked.
pub(super) fn consequence_of(
    definitions: OldAndNew<Definition<'_>>,
    snapshots: OldAndNew<&Snapshot>,
    grade: Grade,
) -> Option<String> {
    let words = match definitions.new.at.kind {
        Kind::Block => {
            let changes = [yield_change(definitions, snapshots, grade), rarity_change(definitions)];
            changes.into_iter().flatten().reduce(|first, second| format!("{first}; {second}"))?
        }
        Kind::Reaction => turning_shift(definitions, snapshots)?,
        _ => return None,
    };
    Some(format!("{}: {words}", definitions.new.title()))
}

fn rarity_change(definitions: OldAndNew<Definition<'_>>) -> Option<String> {
    let rarity_of = |definition: Definition<'_>| Some(definition.as_block()?.occurrence.as_ref()?.rarity());
    let old = rarity_of(definitions.old)?;
    let new = rarity_of(definitions.new)?;
    if old == new {
        return None;
    }
    Some(format!("a player digs {} blocks to find one, and dug {}", shown(new), shown(old)))
}

fn yield_change(
    definitions: OldAndNew<Definition<'_>>,
    snapshots: OldAndNew<&Snapshot>,
    grade: Grade,
) -> Option<String> {
    let old = snapshots.old.bake_one_block(definitions.old.at).ok()?;
    let new = snapshots.new.bake_one_block(definitions.new.at).ok()?;
    match (elements_in(&old, grade), elements_in(&new, grade)) {
        (Ok(old), Ok(new)) => element_changes(OldAndNew { old, new }, grade),
        (Ok(_), Err(error)) => Some(format!("its yield can no longer be calculated: {error}")),
        (Err(error), Ok(_)) => Some(format!("its earlier yield cannot be calculated: {error}")),
        // It has a yield on neither side, so none has changed.
        (Err(_), Err(_)) => None,
    }
}

/// Each element's change, the metals first.
fn element_changes(elements: OldAndNew<Vec<ElementAmount>>, grade: Grade) -> Option<String> {
    let mut moles_by_element: BTreeMap<Element, OldAndNew<f64>> = BTreeMap::new();
    for amount in elements.old {
        moles_by_element.entry(amount.element).or_default().old = amount.moles;
    }
    for amount in elements.new {
        moles_by_element.entry(amount.element).or_default().new = amount.moles;
    }
    let mut metals_first: Vec<_> = moles_by_element.into_iter().collect();
    metals_first.sort_by_key(|(element, _)| !element.is_metal());

    let mut changes = Vec::new();
    for (element, moles) in metals_first {
        if (moles.new - moles.old).abs() > LEAST_YIELD_CHANGE * moles.old {
            changes.push(format!("{element} {}", percent_change(moles)));
        }
    }
    if changes.is_empty() {
        return None;
    }
    Some(format!("{} (at grade {})", changes.join(", "), rounded(grade.get(), GRADE_DIGITS)))
}

/// What one block yields.
fn elements_in(block: &Block, grade: Grade) -> Result<Vec<ElementAmount>, ChargeError> {
    match Audit::new(block.composition(), grade, NonZeroU32::MIN, usize::MAX) {
        Ok(audit) => Ok(audit.elements),
        Err(ChargeError::NoComposition(_)) => Ok(Vec::new()),
        Err(error) => Err(error),
    }
}

fn percent_change(OldAndNew { old, new }: OldAndNew<f64>) -> String {
    if old == 0.0 {
        return "new".to_owned();
    }
    let sign = if new > old { "+" } else { "−" };
    let percent = (new / old - 1.0).abs() * 100.0;
    format!("{sign}{}%", rounded(percent, PERCENT_DIGITS))
}

fn turning_shift(definitions: OldAndNew<Definition<'_>>, snapshots: OldAndNew<&Snapshot>) -> Option<String> {
    let reactions = OldAndNew {
        old: snapshots.old.reaction(definitions.old.key()).ok()?,
        new: snapshots.new.reaction(definitions.new.key()).ok()?,
    };
    let substances = OldAndNew { old: snapshots.old.substances().ok()?, new: snapshots.new.substances().ok()? };
    // The search for turnings is slow, and nearly all reactions are untouched.
    if have_same_thermochemistry(reactions, substances) {
        return None;
    }
    let old = Followed { reaction: reactions.old, substances: substances.old }.favourability();
    let new = Followed { reaction: reactions.new, substances: substances.new }.favourability();
    let was = in_words(&old);
    let now = in_words(&new);
    if was == now {
        return None;
    }
    let mut words = format!("favourable {now}, and was {was}");
    if let Some(old_turning) = old.turnings().first()
        && let Some(new_turning) = new.turnings().first()
    {
        let shift = new_turning.at.get() - old_turning.at.get();
        words += &format!(" ({shift:+.0} K)").replace('-', "−");
    }
    Some(words)
}

fn have_same_thermochemistry(reactions: OldAndNew<&Reaction>, substances: OldAndNew<&SubstanceTable>) -> bool {
    let is_same_term = |old: &Term, new: &Term| {
        let old_curves = substances.old.phases(old.substance.id()).iter().map(|record| record.shomate());
        let new_curves = substances.new.phases(new.substance.id()).iter().map(|record| record.shomate());
        old.coefficient == new.coefficient
            && old.substance.phase() == new.substance.phase()
            && old_curves.eq(new_curves)
    };
    let terms = reactions.map(Reaction::terms);
    terms.old.len() == terms.new.len() && terms.old.iter().zip(terms.new).all(|(old, new)| is_same_term(old, new))
}

/// `above 1156 K`, or `throughout`.
fn in_words(favourability: &Favourability) -> String {
    match favourability {
        Favourability::Turns(turnings) => {
            let bound = |turning: &Turning| format!("{} {:.0} K", turning.favourable_side(), turning.at.get());
            listed(turnings.iter().map(bound), "and")
        }
        Favourability::Throughout => "throughout".to_owned(),
        Favourability::Nowhere => "nowhere".to_owned(),
        Favourability::NoData => "nowhere that has data".to_owned(),
    }
}
