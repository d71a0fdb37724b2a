//! Where new text goes and how it looks, so that it follows its neighbours and no comment moves.
//!
//! New text is written with `\n` between its lines and `\t` for each level of indentation, and [`Style`] turns those
//! into the file's own. Strings are escaped, so they hold neither.

use crate::core::index::file::CatalogFile;
use crate::core::text::document::line_start;
use crate::core::text::parser::{next_token, trailing_trivia_end};
use crate::core::text::span::{Span, Splice};

const BLANKS: [char; 2] = [' ', '\t'];
const DEFAULT_INDENT: &str = "    ";
/// The first entry may share its line with the list's bracket, so the second is asked for its indentation too.
const ENTRIES_THAT_SHOW_THE_INDENT: usize = 2;

#[derive(Debug, Clone)]
pub(super) struct Style {
    line_end: &'static str,
    /// One level of indentation.
    unit: String,
}

impl Default for Style {
    fn default() -> Self {
        Self { line_end: "\n", unit: DEFAULT_INDENT.to_owned() }
    }
}

impl Style {
    pub fn of(file: &CatalogFile) -> Self {
        Self { line_end: file.document.line_end(), unit: indent_unit(file).to_owned() }
    }

    pub fn with_line_end(line_end: &'static str) -> Self {
        Self { line_end, ..Self::default() }
    }

    /// The reverse of [`Self::dress`].
    pub fn undress(&self, written: &str, indent: &str) -> String {
        let mut lines = Vec::new();
        for line in written.lines() {
            let line = line.strip_prefix(indent).unwrap_or(line);
            let content = line.trim_start_matches(&self.unit);
            let depth = (line.len() - content.len()) / self.unit.len();
            lines.push("\t".repeat(depth) + content);
        }
        lines.join("\n")
    }

    /// `new` as it is written on a line that has this indentation.
    pub fn dress(&self, new: &str, indent: &str) -> String {
        let new_line = format!("{}{indent}", self.line_end);
        new.replace('\t', &self.unit).replace('\n', &new_line)
    }

    /// Puts `items`, which are already dressed, after the list item or field at `anchor`.
    pub fn insert_after(&self, text: &str, anchor: Span, items: &[String]) -> Vec<Splice> {
        let has_comma = comma_after(text, anchor.end()).is_some();
        let new_line = self.dress("\n", indent_at(text, anchor.start()));
        if let Some(rest_of_line) = rest_of_own_line(text, anchor) {
            // The new lines go behind the anchor's comments. The last of them has a comma if the anchor had one.
            let separator = format!(",{new_line}");
            let lines = format!("{new_line}{}", items.join(&separator));
            if has_comma {
                return vec![Splice::insert(rest_of_line.end(), lines + ",")];
            }
            return vec![Splice::insert(anchor.end(), ","), Splice::insert(rest_of_line.end(), lines)];
        }
        let is_dense = text[..anchor.start()].ends_with(',');
        let gap = if starts_line(text, anchor.start()) && !has_comma {
            &new_line
        } else if is_dense {
            ""
        } else {
            " "
        };
        let inserted: String = items.iter().map(|item| format!(",{gap}{item}")).collect();
        vec![Splice::insert(anchor.end(), inserted)]
    }

    /// Puts the first `items` into the empty list or record that closes at `close`, each on a line of its own.
    pub fn fill(&self, text: &str, close: usize, items: &[String]) -> Splice {
        let mut lines = String::new();
        if !starts_line(text, close) {
            lines += "\n";
        }
        lines += &indented_lines(items);
        Splice::insert(close, self.dress(&lines, indent_at(text, close)))
    }
}

/// Each of `items` one level deeper, with a comma and a line end after it.
pub(super) fn indented_lines(items: &[String]) -> String {
    let mut lines = String::new();
    for item in items {
        lines += &format!("\t{},\n", item.replace('\n', "\n\t"));
    }
    lines
}

/// One level of a file's indentation.
pub(crate) fn indent_unit(file: &CatalogFile) -> &str {
    first_indent(file).unwrap_or(DEFAULT_INDENT)
}

/// The indentation of an entry, or of its second line where entries start at the margin.
fn first_indent(file: &CatalogFile) -> Option<&str> {
    let text = file.document.text();
    for entry in file.entries.spans().take(ENTRIES_THAT_SHOW_THE_INDENT) {
        let mut indent = indent_at(text, entry.start());
        if indent.is_empty()
            && let Some(line_feed) = entry.of(text).find('\n')
        {
            indent = indent_at(text, entry.start() + line_feed + 1);
        }
        if !indent.is_empty() {
            return Some(indent);
        }
    }
    None
}

/// The white space that the line holding `offset` starts with.
pub(super) fn indent_at(text: &str, offset: usize) -> &str {
    let line = &text[line_start(text, offset)..];
    let content = line.trim_start_matches(BLANKS);
    &line[..line.len() - content.len()]
}

pub(super) fn starts_line(text: &str, offset: usize) -> bool {
    text[..offset].trim_end_matches(BLANKS).ends_with('\n')
}

/// The offset of the next token, if that is a comma.
pub(crate) fn comma_after(text: &str, offset: usize) -> Option<usize> {
    let token = next_token(text, offset);
    if text[token..].starts_with(',') { Some(token) } else { None }
}

/// The end of `item` together with its comma, if it has one.
pub(super) fn end_with_comma(text: &str, item: Span) -> usize {
    match comma_after(text, item.end()) {
        Some(comma) => comma + 1,
        None => item.end(),
    }
}

/// The blanks and comments from an item's comma to the end of the line. `None` if the item shares its lines.
pub(super) fn rest_of_own_line(text: &str, item: Span) -> Option<Span> {
    if !starts_line(text, item.start()) {
        return None;
    }
    let start = end_with_comma(text, item);
    let end = trailing_trivia_end(text, start)?;
    Some(Span::new(start, end))
}

/// Takes out the item or field at `item` with its comma. Comments beside it stay.
pub(super) fn removal(text: &str, item: Span) -> Vec<Splice> {
    if let Some(comma) = comma_after(text, item.end()) {
        let has_comment_before_comma = !text[item.end()..comma].trim().is_empty();
        if has_comment_before_comma {
            return vec![Splice::new(item, ""), Splice::new(Span::new(comma, comma + 1), "")];
        }
    }
    vec![Splice::new(with_comma_and_blanks(text, item), "")]
}

/// `item` with one comma, and with the white space that would be left over without it.
fn with_comma_and_blanks(text: &str, item: Span) -> Span {
    let end = end_with_comma(text, item);
    let before = text[..item.start()].trim_end_matches(BLANKS);
    let after = text[end..].trim_start_matches(BLANKS);
    if let Some(later_lines) = after.strip_prefix("\r\n").or(after.strip_prefix('\n')) {
        if before.ends_with('\n') {
            // The item has its line to itself, so the whole line goes.
            return Span::new(before.len(), text.len() - later_lines.len());
        }
        return Span::new(before.len(), end);
    }
    let has_own_comma = end > item.end();
    if !has_own_comma && let Some(before_comma) = before.strip_suffix(',') {
        return Span::new(before_comma.len(), end);
    }
    Span::new(item.start(), text.len() - after.len())
}

/// Exchanges two rows. If each has a line to itself, the comments above them and at their ends go with them.
pub(super) fn swap(text: &str, first: Span, second: Span) -> Vec<Splice> {
    let mut splices = exchange(text, first, second);
    if let Some(first_comments) = rest_of_own_line(text, first)
        && let Some(second_comments) = rest_of_own_line(text, second)
    {
        splices.extend(exchange(text, first_comments, second_comments));
        splices.extend(exchange(text, comment_lines_above(text, first), comment_lines_above(text, second)));
    }
    splices
}

/// The lines right above `item` that hold nothing but a line comment.
fn comment_lines_above(text: &str, item: Span) -> Span {
    let end = line_start(text, item.start());
    let is_comment = |line: &&str| line.trim_start().starts_with("//") && !line.contains("*/");
    let length: usize = text[..end].split_inclusive('\n').rev().take_while(is_comment).map(str::len).sum();
    Span::new(end - length, end)
}

fn exchange(text: &str, first: Span, second: Span) -> Vec<Splice> {
    vec![Splice::new(first, second.of(text)), Splice::new(second, first.of(text))]
}
