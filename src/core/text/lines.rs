//! Between offsets, and lines and columns, at a cost that does not grow with the text or with the length of a line.

use std::ops::{Add, Sub};

use memchr::memchr_iter;

use super::span::CommonEnds;

/// Checkpoints are at least this many bytes apart, and under twice as many.
const SPACING: usize = if cfg!(test) { 16 } else { 512 };

/// What a column counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only text editors count in anything but characters"))]
pub(crate) enum ColumnUnit {
    Characters,
    Bytes,
    Utf16,
}

/// A line and a column, both from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct LineColumn {
    pub line: u32,
    pub column: u32,
}

/// How much a stretch of text holds. A character counts where its first byte is, so a stretch may end inside one.
#[derive(Debug, Clone, Copy, Default)]
struct Extent {
    bytes: u32,
    line_feeds: u32,
    characters: u32,
    /// Those that take two units in UTF-16.
    wide_characters: u32,
}

impl Extent {
    fn of(bytes: &[u8]) -> Self {
        let line_feeds = memchr_iter(b'\n', bytes).count() as u32;
        let length = bytes.len() as u32;
        if bytes.is_ascii() {
            return Self { bytes: length, line_feeds, characters: length, wide_characters: 0 };
        }
        let characters = bytes.iter().filter(|&&byte| starts_character(byte)).count() as u32;
        let wide_characters = bytes.iter().filter(|&&byte| starts_wide_character(byte)).count() as u32;
        Self { bytes: length, line_feeds, characters, wide_characters }
    }

    fn end(self) -> usize {
        self.bytes as usize
    }

    fn length_in(self, unit: ColumnUnit) -> u32 {
        match unit {
            ColumnUnit::Characters => self.characters,
            ColumnUnit::Bytes => self.bytes,
            ColumnUnit::Utf16 => self.characters + self.wide_characters,
        }
    }

    fn combined(self, other: Self, combine: fn(u32, u32) -> u32) -> Self {
        Self {
            bytes: combine(self.bytes, other.bytes),
            line_feeds: combine(self.line_feeds, other.line_feeds),
            characters: combine(self.characters, other.characters),
            wide_characters: combine(self.wide_characters, other.wide_characters),
        }
    }
}

impl Add for Extent {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.combined(other, u32::add)
    }
}

impl Sub for Extent {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combined(other, u32::sub)
    }
}

/// In UTF-8, each later byte of a character starts with the bits 10.
fn starts_character(byte: u8) -> bool {
    byte & 0b1100_0000 != 0b1000_0000
}

/// The characters that take four bytes in UTF-8 are those that take two units in UTF-16.
fn starts_wide_character(byte: u8) -> bool {
    byte >= 0b1111_0000
}

/// The lines of one text. Each method must be given that text.
#[derive(Debug)]
pub(super) struct Lines {
    /// The extent of the text before each of some offsets. The first is its start, and the last its end.
    checkpoints: Vec<Extent>,
}

impl Lines {
    pub fn of(text: &str) -> Self {
        let mut lines = Self { checkpoints: vec![Extent::default()] };
        lines.measure_up_to(text, text.len());
        lines
    }

    /// The lines of `text`, which has these `ends` in common with the text of `self`. Only the rest is measured.
    pub fn after_edit(&self, text: &str, ends: CommonEnds) -> Self {
        let old_length = self.last().end();
        // The checkpoint at the text's end is never kept, or each character that is typed there would add one.
        let kept = self.checkpoints.partition_point(|checkpoint| checkpoint.end() < ends.prefix).max(1);
        let first_moved = self.checkpoints.partition_point(|checkpoint| checkpoint.end() < old_length - ends.suffix);
        let moved = &self.checkpoints[first_moved..];

        let mut lines = Self { checkpoints: Vec::with_capacity(self.checkpoints.len() + 2) };
        lines.checkpoints.extend_from_slice(&self.checkpoints[..kept]);
        let old_anchor = moved[0];
        lines.measure_up_to(text, text.len() - (old_length - old_anchor.end()));
        let new_anchor = lines.last();
        lines.checkpoints.extend(moved[1..].iter().map(|&checkpoint| new_anchor + (checkpoint - old_anchor)));
        lines
    }

    fn last(&self) -> Extent {
        self.checkpoints.last().copied().unwrap_or_default()
    }

    fn measure_up_to(&mut self, text: &str, end: usize) {
        let mut reached = self.last();
        while reached.end() < end {
            let rest = &text.as_bytes()[reached.end()..end];
            let step = if rest.len() < 2 * SPACING { rest } else { &rest[..SPACING] };
            reached = reached + Extent::of(step);
            self.checkpoints.push(reached);
        }
    }

    /// The last checkpoint that `is_passed`, or else the first.
    fn last_where(&self, is_passed: impl Fn(&Extent) -> bool) -> Extent {
        self.checkpoints[self.checkpoints.partition_point(is_passed).saturating_sub(1)]
    }

    fn extent_before(&self, text: &str, offset: usize) -> Extent {
        let checkpoint = self.last_where(|checkpoint| checkpoint.end() <= offset);
        checkpoint + Extent::of(&text.as_bytes()[checkpoint.end()..offset])
    }

    /// `None` if the text has no such line.
    fn line_start(&self, text: &str, line: u32) -> Option<usize> {
        if line == 0 {
            return Some(0);
        }
        let checkpoint = self.last_where(|checkpoint| checkpoint.line_feeds < line);
        let mut line_feeds = memchr_iter(b'\n', &text.as_bytes()[checkpoint.end()..]);
        let distance = line_feeds.nth((line - checkpoint.line_feeds - 1) as usize)?;
        Some(checkpoint.end() + distance + 1)
    }

    /// An offset past the end stands for the end.
    pub fn locate(&self, text: &str, offset: usize, unit: ColumnUnit) -> LineColumn {
        let before = self.extent_before(text, offset.min(text.len()));
        let line_start = self.line_start(text, before.line_feeds).unwrap_or_default();
        let in_line = before - self.extent_before(text, line_start);
        LineColumn { line: before.line_feeds, column: in_line.length_in(unit) }
    }

    /// A place past the end of its line, or of the text, stands for that end. One inside a character stands for the
    /// character's start.
    #[cfg(feature = "cli")]
    pub fn offset(&self, text: &str, place: LineColumn, unit: ColumnUnit) -> usize {
        let Some(start) = self.line_start(text, place.line) else { return text.len() };
        let line = &text[start..self.line_start(text, place.line.saturating_add(1)).unwrap_or(text.len())];
        let content = line.strip_suffix("\r\n").or(line.strip_suffix('\n')).unwrap_or(line);

        let wanted = self.extent_before(text, start).length_in(unit).saturating_add(place.column);
        let mut reached = self.last_where(|checkpoint| checkpoint.length_in(unit) <= wanted);
        for byte in text.as_bytes()[reached.end()..].chunks(1) {
            let next = reached + Extent::of(byte);
            if next.length_in(unit) > wanted {
                break;
            }
            reached = next;
        }
        text.floor_char_boundary(reached.end()).min(start + content.len())
    }
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::core::text::span::common_ends;
    use crate::tests::fixture::seeded;

    const ANY_TEXT: &str = "([a-c]{0,30}(é|€|🪟|\n|\r\n)){0,8}";

    fn by_counting(text: &str, offset: usize, unit: ColumnUnit) -> LineColumn {
        let in_line = text[..offset].rsplit('\n').next().unwrap();
        let column = match unit {
            ColumnUnit::Characters => in_line.chars().count(),
            ColumnUnit::Bytes => in_line.len(),
            ColumnUnit::Utf16 => in_line.encode_utf16().count(),
        };
        LineColumn { line: text[..offset].matches('\n').count() as u32, column: column as u32 }
    }

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn an_edited_text_is_measured_as_by_counting(parts in [ANY_TEXT; 4]) {
            let [start, removed, added, end] = parts;
            let old = [&*start, &removed, &end].concat();
            let text = [&*start, &added, &end].concat();
            let lines = Lines::of(&old).after_edit(&text, common_ends(&old, &text));
            for offset in (0..=text.len()).filter(|&offset| text.is_char_boundary(offset)) {
                for unit in [ColumnUnit::Characters, ColumnUnit::Bytes, ColumnUnit::Utf16] {
                    let place = lines.locate(&text, offset, unit);
                    prop_assert_eq!(place, by_counting(&text, offset, unit));
                    prop_assert_eq!(lines.offset(&text, place, unit), text[..offset].trim_end_matches('\r').len());
                }
            }
        }
    }

    #[test]
    fn a_place_that_is_not_in_the_text_stands_for_the_nearest_before_it() {
        let text = "a🪟\r\nb";
        let offset = |line, column| Lines::of(text).offset(text, LineColumn { line, column }, ColumnUnit::Utf16);
        assert_eq!(offset(0, 2), 1);
        assert_eq!(offset(0, u32::MAX), 5);
        assert_eq!(offset(1, 9), text.len());
        assert_eq!(offset(u32::MAX, 0), text.len());
    }

    #[test]
    fn typing_does_not_crowd_the_checkpoints() {
        let mut text = String::new();
        let mut lines = Lines::of(&text);
        for _ in 0..20 * SPACING {
            let ends = CommonEnds { prefix: text.len(), suffix: 0 };
            text.push('a');
            lines = lines.after_edit(&text, ends);
        }
        assert_eq!(lines.checkpoints.len(), 21);
    }
}
