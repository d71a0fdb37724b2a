//! White space and comments.

use super::document::line_end;

/// A text may be read in vain this many times over.
const SPARE_READINGS: usize = 4;
/// How many bytes a search may read once the budget is spent.
const SHORT_SEARCH: usize = 512;

/// Limits the bytes spent looking for closers that never come.
///
/// Without it, a file with an unclosed `/*` on every line takes quadratic time.
#[derive(Debug, Clone)]
pub(super) struct SearchBudget {
    bytes_left: usize,
}

impl SearchBudget {
    pub fn for_text(text: &str) -> Self {
        Self { bytes_left: text.len() * SPARE_READINGS }
    }

    /// Runs `search` on as much of `bytes` as may be read, and charges for it if it fails.
    pub fn search(&mut self, bytes: &[u8], search: impl FnOnce(&[u8]) -> Option<usize>) -> Option<usize> {
        let reach = self.bytes_left.max(SHORT_SEARCH);
        let allowed = &bytes[..bytes.len().min(reach)];
        let found = search(allowed);
        if found.is_none() {
            self.charge(allowed.len());
        }
        found
    }

    /// Accounts for bytes that were read in vain, and will be read again.
    pub fn charge(&mut self, bytes: usize) {
        self.bytes_left = self.bytes_left.saturating_sub(bytes);
    }

    pub fn is_spent(&self) -> bool {
        self.bytes_left == 0
    }
}

/// Whether a comment starts at some offset, and how far it reaches.
#[derive(Debug, Clone, Copy)]
pub(super) enum Comment {
    Absent,
    Unclosed,
    EndsAt(usize),
}

#[cfg(feature = "authoring")]
impl Comment {
    pub fn end(self) -> Option<usize> {
        match self {
            Self::EndsAt(end) => Some(end),
            Self::Absent | Self::Unclosed => None,
        }
    }
}

pub(super) fn comment_at(text: &str, start: usize, budget: &mut SearchBudget) -> Comment {
    let rest = &text.as_bytes()[start..];
    match rest {
        [b'/', b'/', ..] => Comment::EndsAt(line_end(text, start)),
        [b'/', b'*', ..] => match budget.search(rest, block_comment_length) {
            Some(length) => Comment::EndsAt(start + length),
            None => Comment::Unclosed,
        },
        _ => Comment::Absent,
    }
}

/// `bytes` start with `/*`. Block comments nest.
fn block_comment_length(bytes: &[u8]) -> Option<usize> {
    let mut depth = 0;
    let mut length = 0;
    loop {
        match bytes[length..] {
            [b'/', b'*', ..] => {
                depth += 1;
                length += "/*".len();
            }
            [b'*', b'/', ..] => {
                depth -= 1;
                length += "*/".len();
                if depth == 0 {
                    return Some(length);
                }
            }
            [_, ..] => length += 1,
            [] => return None,
        }
    }
}

#[inline]
pub(super) fn is_ascii_space(byte: u8) -> bool {
    byte == b' ' || (b'\t'..=b'\r').contains(&byte)
}

/// White space that RON accepts, beyond ASCII's.
pub(super) fn is_rare_space(character: char) -> bool {
    matches!(character, '\u{85}' | '\u{200E}' | '\u{200F}' | '\u{2028}' | '\u{2029}')
}

/// Characters that look like a space or like nothing, and that RON refuses.
pub(super) fn is_false_space(character: char) -> bool {
    matches!(character, '\u{A0}' | '\u{2000}'..='\u{200B}' | '\u{202F}' | '\u{2060}' | '\u{3000}' | '\u{FEFF}')
}
