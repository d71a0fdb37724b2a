//! Picks the words to offer where there are too many to offer all.

use memchr::memmem::Finder;

/// An editor narrows a list down by itself as the user types. A longer one would only slow each keystroke.
pub(super) const MOST_OFFERED: usize = 200;

pub(super) struct Matches<'a> {
    pub words: Vec<&'a str>,
    /// Whether some were left out, so that the editor must ask again after the next keystroke.
    pub are_partial: bool,
}

/// All the words if they are few. Otherwise those that start with what is `typed`, and then those that hold it.
pub(super) fn matches<'a>(words: impl ExactSizeIterator<Item = &'a str>, typed: &str) -> Matches<'a> {
    if words.len() <= MOST_OFFERED {
        return Matches { words: words.collect(), are_partial: false };
    }
    let finder = Finder::new(typed);
    let mut starting = Vec::new();
    let mut holding = Vec::new();
    for word in words {
        match finder.find(word.as_bytes()) {
            Some(0) => starting.push(word),
            Some(_) if holding.len() < MOST_OFFERED => holding.push(word),
            _ => {}
        }
        if starting.len() == MOST_OFFERED {
            break;
        }
    }
    starting.extend(holding);
    starting.truncate(MOST_OFFERED);
    Matches { words: starting, are_partial: true }
}
