//! A NIST table that was kept in a Markdown page. Every line stays in its place, so that messages can give its number.

use crate::core::exchange::fences::is_fence;

/// What sets text off in a cell or a heading.
const EMPHASIS: [char; 3] = ['*', '_', '`'];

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
