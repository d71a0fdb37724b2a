//! Finds the splice between two texts, and applies splices to one.

use crate::core::text::span::{CommonEnds, Span, Splice, common_ends};

/// The one splice that turns `old` into `new`, if they differ.
pub(super) fn difference(old: &str, new: &str) -> Option<Splice> {
    if old == new {
        return None;
    }
    let CommonEnds { prefix, suffix } = common_ends(old, new);
    let replaced = Span::new(prefix, old.len() - suffix);
    Some(Splice::new(replaced, &new[prefix..new.len() - suffix]))
}

pub(crate) struct Spliced {
    pub text: String,
    /// The part of the old text from the first splice to the last.
    pub changed: Span,
    /// The splices that lead from `text` back.
    pub inverse: Vec<Splice>,
}

/// Applies splices that may come in any order. `None` if two overlap.
pub(crate) fn spliced(old: &str, splices: &[Splice]) -> Option<Spliced> {
    let mut ordered: Vec<_> = splices.iter().collect();
    ordered.sort_by_key(|splice| splice.span);
    let added_bytes: usize = splices.iter().map(|splice| splice.text.len()).sum();
    let mut text = String::with_capacity(old.len() + added_bytes);
    let mut inverse = Vec::new();
    let first_change = ordered.first().map_or(0, |first| first.span.start());
    let mut copied_up_to = 0;
    for splice in ordered {
        text += old.get(copied_up_to..splice.span.start())?;
        let replaced = old.get(splice.span.range())?;
        let new_span = Span::new(text.len(), text.len() + splice.text.len());
        inverse.push(Splice::new(new_span, replaced));
        text += &splice.text;
        copied_up_to = splice.span.end();
    }
    text += &old[copied_up_to..];
    Some(Spliced { text, changed: Span::new(first_change, copied_up_to), inverse })
}
