//! The markers that a merge leaves behind.

use std::iter;

use memchr::memchr_iter;

use super::span::{Span, Splice};
use super::syntax_error::{SyntaxError, SyntaxErrorKind};

const OURS_MARKER: &str = "<<<<<<<";
/// Git's `diff3` style shows the common ancestor after this marker.
const BASE_MARKER: &str = "|||||||";
const THEIRS_MARKER: &str = "=======";
const END_MARKER: &str = ">>>>>>>";
pub(super) const MARKER_LENGTH: usize = OURS_MARKER.len();

pub(crate) fn is_marker(text: &str) -> bool {
    matches!(text.get(..MARKER_LENGTH), Some(OURS_MARKER | BASE_MARKER | THEIRS_MARKER | END_MARKER))
}

/// A merge conflict as it is written in a file.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct MarkedConflict {
    /// From the start of its first marker to the end of its last marker's line.
    pub whole: Span,
    pub ours: Span,
    pub theirs: Span,
}

impl MarkedConflict {
    pub fn to_error(self, text: &str) -> SyntaxError {
        let marker = Span::new(self.whole.start(), self.whole.start() + MARKER_LENGTH);
        let ours = self.ours.of(text);
        let theirs = self.theirs.of(text);
        let message = "a merge conflict starts here, and nobody has resolved it";
        SyntaxError::new(SyntaxErrorKind::MergeConflict, marker, message)
            .with_guessed_fix("Keep the first side", [Splice::new(self.whole, ours)])
            .with_guessed_fix("Keep the second side", [Splice::new(self.whole, theirs)])
            .with_guessed_fix("Keep both sides", [Splice::new(self.whole, format!("{ours}{theirs}"))])
    }
}

/// A conflict whose last marker has not come yet.
#[derive(Clone, Copy)]
struct OpenConflict {
    first_line: Span,
    ours_end: Option<usize>,
    theirs_start: Option<usize>,
}

impl OpenConflict {
    fn closed_by(self, last_line: Span) -> Option<MarkedConflict> {
        Some(MarkedConflict {
            whole: Span::new(self.first_line.start(), last_line.end()),
            ours: Span::new(self.first_line.end(), self.ours_end?),
            theirs: Span::new(self.theirs_start?, last_line.start()),
        })
    }
}

/// Whether the marker that opens a conflict reaches into this `part` of the text.
pub(crate) fn has_opening_marker(text: &str, part: Span) -> bool {
    let start = part.start().saturating_sub(MARKER_LENGTH);
    let end = text.len().min(part.end() + MARKER_LENGTH);
    let bytes = &text.as_bytes()[start..end];
    memchr_iter(b'<', bytes).any(|offset| bytes[offset..].starts_with(OURS_MARKER.as_bytes()))
}

/// The complete conflicts in `text`. The parser reports a marker that stands alone.
pub(crate) fn find_conflicts(text: &str) -> Vec<MarkedConflict> {
    let mut conflicts = Vec::new();
    if !has_opening_marker(text, Span::new(0, text.len())) {
        return conflicts;
    }
    let mut current = None;
    let mut line = Span::default();
    for written in text.split_inclusive('\n') {
        line = Span::new(line.end(), line.end() + written.len());
        let marker = written.get(..MARKER_LENGTH);
        if marker == Some(OURS_MARKER) {
            current = Some(OpenConflict { first_line: line, ours_end: None, theirs_start: None });
            continue;
        }
        let Some(open) = &mut current else { continue };
        match marker {
            Some(BASE_MARKER) if open.theirs_start.is_none() => open.ours_end = Some(line.start()),
            Some(THEIRS_MARKER) if open.theirs_start.is_none() => {
                open.ours_end = open.ours_end.or(Some(line.start()));
                open.theirs_start = Some(line.end());
            }
            Some(END_MARKER) => {
                if let Some(conflict) = open.closed_by(line) {
                    conflicts.push(conflict);
                    current = None;
                }
            }
            _ => {}
        }
    }
    conflicts
}

/// `text` with the markers and the second sides blanked, so that the rest reads as usual at its own offsets.
pub(crate) fn first_sides(text: &str, conflicts: &[MarkedConflict]) -> String {
    let mut masked = String::with_capacity(text.len());
    let mut blank = |start: usize, end: usize| {
        masked.push_str(&text[masked.len()..start]);
        masked.extend(iter::repeat_n(' ', end - start));
    };
    for conflict in conflicts {
        blank(conflict.whole.start(), conflict.ours.start());
        blank(conflict.ours.end(), conflict.whole.end());
    }
    masked.push_str(&text[masked.len()..]);
    masked
}
