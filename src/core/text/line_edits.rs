//! Applies edits that are placed by line and column, as a text editor sends them.
//!
//! Each speaks of the text that the one before it has left. One message may hold thousands, in either order, so the
//! whole text is copied only once for all of them.

use std::sync::Arc;

use super::document::{Document, Encoding};
use super::lines::{ColumnUnit, LineColumn};
use super::span::{Span, common_ends};

#[derive(Debug, Clone)]
pub(crate) struct LineEdit {
    /// It is not after `end`.
    pub start: LineColumn,
    pub end: LineColumn,
    pub text: String,
}

pub(crate) fn with_line_edits(document: &Arc<Document>, edits: &[LineEdit], unit: ColumnUnit) -> Arc<Document> {
    let text = document.text();
    let Some(reach) = reach_of(document, edits) else { return document.clone() };
    let mut lines = LineStacks::new(reach.of(text), document.locate(reach.start(), unit).line);
    for edit in edits {
        lines.apply(edit, unit);
    }
    let new_part = lines.into_text();
    let ends = common_ends(reach.of(text), &new_part);
    let changed = Span::new(reach.start() + ends.prefix, reach.end() - ends.suffix);
    Arc::new(document.revised([&text[..reach.start()], &new_part, &text[reach.end()..]].concat(), changed))
}

/// Whole lines, outside which no edit changes anything.
fn reach_of(document: &Document, edits: &[LineEdit]) -> Option<Span> {
    let start_of = |line: u32| document.offset(LineColumn { line, column: 0 }, ColumnUnit::Bytes);
    let last_of_text = document.locate(document.text().len(), ColumnUnit::Bytes).line;
    let first = edits.iter().map(|edit| edit.start.line).min()?.min(last_of_text);
    let last = edits.iter().map(|edit| edit.end.line).max()?;
    // Each line that an edit removes brings a later one within the reach of the next.
    let removed = edits.iter().map(|edit| edit.end.line - edit.start.line).fold(0, u32::saturating_add);
    Some(Span::new(start_of(first), start_of(last.saturating_add(removed).saturating_add(1))))
}

/// Lines without their line feeds, parted at the latest edit. The next one is seldom far from that.
struct LineStacks {
    /// The number in the whole text of the first line.
    first_line: u32,
    above: Vec<String>,
    /// The nearest is last.
    below: Vec<String>,
}

impl LineStacks {
    fn new(text: &str, first_line: u32) -> Self {
        Self { first_line, above: text.split('\n').map(str::to_owned).collect(), below: Vec::new() }
    }

    fn apply(&mut self, edit: &LineEdit, unit: ColumnUnit) {
        let last = self.above.len() + self.below.len() - 1;
        let index_of = |place: LineColumn| last.min((place.line - self.first_line) as usize);
        let start = index_of(edit.start);
        let end = index_of(edit.end);
        self.part_after(end);

        // With its line feed, the last line's carriage return is known to be no part of it.
        let line_feed = if end < last { "\n" } else { "" };
        let touched = Document::new(self.above.split_off(start).join("\n") + line_feed, Encoding::Utf8);
        let offset_of = |place: LineColumn| {
            touched.offset(LineColumn { line: place.line - self.first_line - start as u32, ..place }, unit)
        };
        let text = &touched.text()[..touched.text().len() - line_feed.len()];
        let edited = [&text[..offset_of(edit.start)], &edit.text, &text[offset_of(edit.end)..]].concat();
        self.above.extend(edited.split('\n').map(str::to_owned));
    }

    fn part_after(&mut self, index: usize) {
        while self.above.len() > index + 1 {
            self.below.extend(self.above.pop());
        }
        while self.above.len() < index + 1 {
            self.above.extend(self.below.pop());
        }
    }

    fn into_text(mut self) -> String {
        self.above.extend(self.below.into_iter().rev());
        self.above.join("\n")
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::tests::fixture::seeded;

    const ANY_TEXT: &str = "([ab🪟]{0,3}(\n|\r\n)?){0,8}";

    fn edits() -> impl Strategy<Value = Vec<LineEdit>> {
        let place = || (0..8_u32, 0..5_u32).prop_map(|(line, column)| LineColumn { line, column });
        let edit = (place(), place(), "(x|\n){0,2}").prop_map(|(one, other, text)| LineEdit {
            start: one.min(other),
            end: one.max(other),
            text,
        });
        prop::collection::vec(edit, 0..5)
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn edits_at_once_give_what_they_give_in_turn(text in ANY_TEXT, edits in edits()) {
            let mut expected = text.clone();
            for edit in &edits {
                let so_far = Document::new(&expected, Encoding::Utf8);
                let offset = |place| so_far.offset(place, ColumnUnit::Utf16);
                expected.replace_range(offset(edit.start)..offset(edit.end), &edit.text);
            }
            let edited = with_line_edits(&Arc::new(Document::new(text, Encoding::Utf8)), &edits, ColumnUnit::Utf16);
            prop_assert_eq!(edited.text(), &expected);
            let end = expected.len();
            prop_assert_eq!(edited.position(end), Document::new(expected, Encoding::Utf8).position(end));
        }
    }
}
