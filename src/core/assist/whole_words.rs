//! Splices as an editor should get them.

use crate::core::text::salvage::is_in_word;
use crate::core::text::span::{Span, Splice};

/// The same splices in order, but with no end inside a word or between the two characters of a line end. An editor's
/// preview then shows `glas` becoming `glass`, and not a lone `s`.
pub(crate) fn in_whole_words(text: &str, splices: &[Splice]) -> Vec<Splice> {
    let mut ordered: Vec<_> = splices.iter().collect();
    ordered.sort_by_key(|splice| splice.span);
    let mut widened: Vec<Splice> = Vec::new();
    for (number, splice) in ordered.iter().enumerate() {
        let free_from = widened.last().map_or(0, |earlier| earlier.span.end());
        let free_until = ordered.get(number + 1).map_or(text.len(), |later| later.span.start());
        let before = &text[free_from.min(splice.span.start())..splice.span.start()];
        let after = &text[splice.span.end()..free_until.max(splice.span.end())];

        let mut head = &before[before.trim_end_matches(is_in_word).len()..];
        if before.ends_with('\r') {
            head = "\r";
        }
        let mut tail = &after[..after.len() - after.trim_start_matches(is_in_word).len()];
        if text[..splice.span.end()].ends_with('\r') && after.starts_with('\n') {
            tail = "\n";
        }
        let span = Span::new(splice.span.start() - head.len(), splice.span.end() + tail.len());
        widened.push(Splice::new(span, [head, &splice.text, tail].concat()));
    }
    widened
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::edit::splicing::spliced;

    #[test]
    fn splices_grow_to_whole_words_and_never_into_each_other() {
        let text = "(glas, abc\r\n)";
        let splices =
            [Splice::insert(9, "2"), Splice::insert(5, "s"), Splice::insert(8, "1"), Splice::insert(11, "\n\r")];
        let widened = in_whole_words(text, &splices);
        assert_eq!(Vec::from_iter(widened.iter().map(|splice| splice.span.of(text))), ["glas", "ab", "c", "\r\n"]);
        assert_eq!(spliced(text, &widened).unwrap().text, spliced(text, &splices).unwrap().text);
    }
}
