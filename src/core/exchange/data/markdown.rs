//! Data that was kept in a Markdown page. Every line stays in its place, so that messages can give its number.

use std::borrow::Cow;

const FENCES: [&str; 2] = ["```", "~~~"];
/// What sets text off in a cell or a heading.
const EMPHASIS: [char; 3] = ['*', '_', '`'];

/// A fence in a YAML note is indented, so only one at the margin counts.
fn is_fence(line: &str) -> bool {
    FENCES.into_iter().any(|fence| line.starts_with(fence))
}

/// What stands between code fences, or the whole text if it has none.
pub(super) fn code_blocks(text: &str) -> Cow<'_, str> {
    if !text.lines().any(is_fence) {
        return Cow::Borrowed(text);
    }
    let mut code = String::new();
    let mut is_in_block = false;
    for line in text.lines() {
        if is_fence(line) {
            is_in_block = !is_in_block;
        } else if is_in_block {
            code += line;
        }
        code.push('\n');
    }
    Cow::Owned(code)
}

/// The text with tabs between the cells of its pipe tables, and without fences or the marks of headings.
pub(super) fn with_plain_tables(text: &str) -> String {
    let mut plain = String::new();
    for line in text.lines() {
        if line.contains('|') {
            plain += &plain_row(line);
        } else if line.starts_with(['#', '*']) {
            plain += line.trim_start_matches('#').trim().trim_matches(EMPHASIS).trim_start();
        } else if !is_fence(line) {
            plain += line;
        }
        plain.push('\n');
    }
    plain
}

/// Empty for the rule below the header.
fn plain_row(line: &str) -> String {
    if line.chars().all(|character| character.is_whitespace() || "|-:+".contains(character)) {
        return String::new();
    }
    let line = line.trim();
    let line = line.strip_prefix('|').unwrap_or(line);
    let line = line.strip_suffix('|').unwrap_or(line);
    let cells: Vec<_> = line.split('|').map(|cell| cell.trim().trim_matches(EMPHASIS).replace('\\', "")).collect();
    cells.join("\t")
}
