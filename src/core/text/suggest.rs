//! "Did you mean".

use std::sync::Arc;

/// Longer words are not typing slips, and comparing them is quadratic.
const LONGEST_WORD: usize = 96;

fn letters(word: &str) -> u64 {
    word.bytes().fold(0, |set, byte| set | 1 << (byte.to_ascii_lowercase() % 64))
}

/// The edit distance. What both words start and end with costs nothing, and is most of a slip, so it is cut off first.
fn edits(one: &str, other: &str) -> usize {
    fn shared(pairs: impl Iterator<Item = (char, char)>) -> usize {
        pairs.take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
    }
    let start = shared(one.chars().zip(other.chars()));
    let (one, other) = (&one[start..], &other[start..]);
    let end = shared(one.chars().rev().zip(other.chars().rev()));
    strsim::osa_distance(&one[..one.len() - end], &other[..other.len() - end])
}

/// The candidate that `word` is most likely a slip for. Of equals, the first wins.
pub(crate) fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if word.len() > LONGEST_WORD {
        return None;
    }
    let word = word.trim().to_ascii_lowercase().replace([' ', '-'], "_");
    let (own_letters, mut best, mut to_beat) = (letters(&word), None, (word.len() / 3).clamp(1, 4) + 1);
    for candidate in candidates {
        // Each edit changes the length by at most one, and adds or removes at most one letter on each side.
        let differing = (own_letters ^ letters(candidate)).count_ones() as usize;
        if word.len().abs_diff(candidate.len()).max(differing.div_ceil(2)) < to_beat {
            let distance = edits(&word, &candidate.to_ascii_lowercase());
            if distance < to_beat && distance < word.len().max(candidate.len()) {
                (best, to_beat) = (Some(candidate), distance);
            }
        }
    }
    best
}

/// A set of words that answers [`nearest`] without reading them all.
#[derive(Debug, Default)]
pub(crate) struct Dictionary {
    by_start: Vec<Arc<str>>,
    by_end: Vec<Arc<str>>,
}

impl Dictionary {
    const SEARCHED_WHOLE: usize = 256;
    const NEIGHBOURS: usize = 6;

    pub fn new(words: impl IntoIterator<Item = Arc<str>>) -> Self {
        let mut by_start: Vec<_> = words.into_iter().collect();
        by_start.sort_unstable();
        let mut by_end = by_start.clone();
        by_end.sort_unstable_by(|a, b| a.bytes().rev().cmp(b.bytes().rev()));
        Self { by_start, by_end }
    }

    /// A slip leaves the start or the end of a word whole, so a large set is searched only where `word` would sort.
    pub fn nearest(&self, word: &str) -> Option<&str> {
        fn around(words: &[Arc<str>], index: usize) -> impl Iterator<Item = &str> {
            let neighbours =
                index.saturating_sub(Dictionary::NEIGHBOURS)..words.len().min(index + Dictionary::NEIGHBOURS);
            words[neighbours].iter().map(|word| &**word)
        }
        if self.by_start.len() <= Self::SEARCHED_WHOLE {
            return nearest(word, self.by_start.iter().map(|word| &**word));
        }
        let lower = word.to_ascii_lowercase();
        let start = self.by_start.partition_point(|known| **known < *lower);
        let end = self.by_end.partition_point(|known| known.bytes().rev().lt(lower.bytes().rev()));
        nearest(word, around(&self.by_start, start).chain(around(&self.by_end, end)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suggests_slips_and_not_strangers() {
        let words = ["kind", "tier", "max_stack", "a"];
        let found = ["teir", "Max Stack", "colour", "z"].map(|word| nearest(word, words));
        assert_eq!(found, [Some("tier"), Some("max_stack"), None, None]);
    }

    #[test]
    fn cutting_shared_ends_keeps_the_distance() {
        let word =
            |number: usize| (0..4).map(|place| ["", "a", "b", "é"][number >> (2 * place) & 3]).collect::<String>();
        for (one, other) in (0..256).flat_map(|one| (0..one).map(move |other| (word(one), word(other)))) {
            assert_eq!(edits(&one, &other), strsim::osa_distance(&one, &other), "{one} {other}");
        }
    }

    #[test]
    fn a_large_dictionary_finds_slips_at_either_end() {
        let words = (0..5000).map(|n| format!("word_{n}").into()).chain(["malachite".into()]);
        let dictionary = Dictionary::new(words);
        assert_eq!(["zalachite", "malachit"].map(|word| dictionary.nearest(word)), [Some("malachite"); 2]);
    }
}
