//! The keys that damaged definitions may have had, so that those who use them get no issue of their own.

use rustc_hash::FxHashSet;

use super::entry::Entry;
use crate::core::schema::identity::is_key;

/// How many of a definition's strings are tried as its key. It bounds the work on a file that is one long fault.
const MOST_GUESSES: usize = 32;
/// A longer key is matched only as a whole, since trying each of its letters takes quadratic time.
const LONGEST_KEY: usize = 256;

/// What is left of each such key once the stray marks are taken out. A mark may have replaced one of its letters.
#[derive(Debug, Default, PartialEq)]
pub(super) struct LostKeys {
    remains: FxHashSet<String>,
}

impl LostKeys {
    /// Takes note of `entry`, which is written as `text`, if its key is in doubt.
    pub fn note(&mut self, entry: &Entry, text: &str) {
        match &entry.identity.key {
            Some(key) if !is_key(key) => self.add(key),
            Some(key) if !entry.is_broken() || is_plainly_written(key, text) => {}
            _ => self.add_strings(text),
        }
    }

    fn add(&mut self, damaged: &str) {
        let is_key_character = |next: &char| next.is_ascii_alphanumeric() || *next == '_';
        let remains: String = damaged.chars().filter(is_key_character).collect();
        if !remains.is_empty() {
            self.remains.insert(remains);
        }
    }

    fn add_strings(&mut self, text: &str) {
        let pieces = text.split([' ', '\t', '\n', ',', ':']);
        for piece in pieces.filter(|piece| piece.contains('"')).take(MOST_GUESSES) {
            // A quote may be the slip, or it may be where the key ends.
            self.add(piece);
            for part in piece.split('"').take(MOST_GUESSES) {
                self.add(part);
            }
        }
    }

    pub fn may_hold(&self, key: &str) -> bool {
        if self.remains.contains(key) {
            return true;
        }
        if self.remains.is_empty() || key.len() > LONGEST_KEY {
            return false;
        }
        key.char_indices().any(|(at, _)| {
            let mut shortened = key.to_owned();
            shortened.remove(at);
            self.remains.contains(&shortened)
        })
    }
}

fn is_plainly_written(key: &str, text: &str) -> bool {
    text.contains(&format!("key: \"{key}\","))
}
