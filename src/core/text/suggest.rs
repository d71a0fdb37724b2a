//! Finds the word that was most likely meant, for "did you mean".

use std::cmp::Ordering;
use std::sync::Arc;

/// Longer words are not typing slips, and comparing them is quadratic.
const LONGEST_WORD: usize = 96;
/// A word may have one edit for this many of its bytes, but always one and never more than [`MOST_EDITS`].
const BYTES_PER_EDIT: usize = 3;
const MOST_EDITS: usize = 4;
/// A dictionary of no more words than this is searched whole.
const SMALL_DICTIONARY: usize = 256;
/// In a larger one, this many words are tried on each side of where a word would sort.
const NEIGHBOURS: usize = 6;

/// The candidate that `word` is most likely a slip for. Of equals, the first wins.
pub(crate) fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if word.len() > LONGEST_WORD {
        return None;
    }
    let word = word.trim().to_ascii_lowercase().replace([' ', '-'], "_");
    let word_letters = letter_set(&word);
    let allowed_edits = (word.len() / BYTES_PER_EDIT).clamp(1, MOST_EDITS);
    let mut best = None;
    let mut distance_to_beat = allowed_edits + 1;
    for candidate in candidates {
        // Each edit changes the length by at most one, and adds or removes at most one letter on each side.
        let unshared_letters = (word_letters ^ letter_set(candidate)).count_ones() as usize;
        let least_distance = word.len().abs_diff(candidate.len()).max(unshared_letters.div_ceil(2));
        if least_distance >= distance_to_beat {
            continue;
        }
        let distance = edit_distance(&word, &candidate.to_ascii_lowercase());
        let shares_anything = distance < word.len().max(candidate.len());
        if distance < distance_to_beat && shares_anything {
            best = Some(candidate);
            distance_to_beat = distance;
        }
    }
    best
}

/// A bit for each letter in `word`. Letters that share a bit only make two words seem nearer than they are.
fn letter_set(word: &str) -> u64 {
    let mut set = 0;
    for byte in word.bytes() {
        let bit = u32::from(byte.to_ascii_lowercase()) % u64::BITS;
        set |= 1 << bit;
    }
    set
}

/// What both words start and end with costs nothing, and is most of a slip, so it is cut off first.
fn edit_distance(one: &str, other: &str) -> usize {
    let start = shared_bytes(one.chars(), other.chars());
    let one = &one[start..];
    let other = &other[start..];
    let end = shared_bytes(one.chars().rev(), other.chars().rev());
    strsim::osa_distance(&one[..one.len() - end], &other[..other.len() - end])
}

fn shared_bytes(one: impl Iterator<Item = char>, other: impl Iterator<Item = char>) -> usize {
    let shared = one.zip(other).take_while(|(one, other)| one == other);
    shared.map(|(character, _)| character.len_utf8()).sum()
}

/// A set of words that answers [`nearest`] without reading them all.
#[derive(Debug, Default)]
pub(crate) struct Dictionary {
    by_start: Vec<Arc<str>>,
    by_end: Vec<Arc<str>>,
}

impl Dictionary {
    pub fn new(words: impl IntoIterator<Item = Arc<str>>) -> Self {
        let words: Vec<_> = words.into_iter().collect();
        let by_start = sorted(&words, |word| leading_bytes(word.bytes()), str::cmp);
        let by_end = sorted(&words, |word| leading_bytes(word.bytes().rev()), compare_backwards);
        Self { by_start, by_end }
    }

    /// Sorted, each once.
    #[cfg(feature = "cli")]
    pub fn words(&self) -> &[Arc<str>] {
        &self.by_start
    }

    /// A slip leaves the start or the end of a word whole, so a large set is searched only where `word` would sort.
    pub fn nearest(&self, word: &str) -> Option<&str> {
        if self.by_start.len() <= SMALL_DICTIONARY {
            return nearest(word, self.by_start.iter().map(Arc::as_ref));
        }
        let lower_case = word.to_ascii_lowercase();
        let place_by_start = self.by_start.partition_point(|known| **known < *lower_case);
        let place_by_end = self.by_end.partition_point(|known| compare_backwards(known, &lower_case).is_lt());
        let alike_at_start = neighbours(&self.by_start, place_by_start);
        let alike_at_end = neighbours(&self.by_end, place_by_end);
        nearest(word, alike_at_start.chain(alike_at_end))
    }
}

/// `rank` must agree with `compare` wherever two ranks differ. Numbers sort several times faster than words.
fn sorted(words: &[Arc<str>], rank: fn(&str) -> u128, compare: fn(&str, &str) -> Ordering) -> Vec<Arc<str>> {
    let mut ranked: Vec<_> = words.iter().map(|word| (rank(word), word)).collect();
    ranked.sort_unstable_by_key(|&(rank, _)| rank);
    for equals in ranked.chunk_by_mut(|(one, _), (other, _)| one == other) {
        equals.sort_unstable_by(|(_, one), (_, other)| compare(one, other));
    }
    ranked.dedup();
    ranked.into_iter().map(|(_, word)| word.clone()).collect()
}

/// As many of the first bytes as fit, as a number that sorts as they do.
fn leading_bytes(bytes: impl Iterator<Item = u8>) -> u128 {
    let mut leading = [0; size_of::<u128>()];
    for (slot, byte) in leading.iter_mut().zip(bytes) {
        *slot = byte;
    }
    u128::from_be_bytes(leading)
}

fn compare_backwards(one: &str, other: &str) -> Ordering {
    one.bytes().rev().cmp(other.bytes().rev())
}

fn neighbours(words: &[Arc<str>], place: usize) -> impl Iterator<Item = &str> {
    let start = place.saturating_sub(NEIGHBOURS);
    let end = words.len().min(place + NEIGHBOURS);
    words[start..end].iter().map(Arc::as_ref)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suggests_slips_and_not_strangers() {
        let words = ["kind", "tier", "max_stack", "a"];
        assert_eq!(nearest("teir", words), Some("tier"));
        assert_eq!(nearest("Max Stack", words), Some("max_stack"));
        assert_eq!(nearest("colour", words), None);
        assert_eq!(nearest("z", words), None);
    }

    fn words_of_at_most(length: usize) -> Vec<String> {
        let mut words = vec![String::new()];
        if length == 0 {
            return words;
        }
        for shorter in words_of_at_most(length - 1) {
            for letter in ['a', 'b', 'é'] {
                words.push(format!("{letter}{shorter}"));
            }
        }
        words
    }

    #[test]
    fn cutting_shared_ends_keeps_the_distance() {
        let words = words_of_at_most(4);
        for one in &words {
            for other in &words {
                assert_eq!(edit_distance(one, other), strsim::osa_distance(one, other), "{one} {other}");
            }
        }
    }

    #[test]
    fn a_large_dictionary_finds_slips_at_either_end() {
        let mut words: Vec<Arc<str>> = (0..5000).map(|number| format!("word_{number}").into()).collect();
        words.push("malachite".into());
        let dictionary = Dictionary::new(words);
        assert_eq!(dictionary.nearest("zalachite"), Some("malachite"));
        assert_eq!(dictionary.nearest("malachit"), Some("malachite"));
    }
}
