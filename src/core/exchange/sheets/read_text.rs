//! Finds the tables in a text, which may be Markdown or delimited.

use super::sheet::SheetSet;
use super::{read_csv, read_markdown};
use crate::core::exchange::error::ImportError;

const CODE_FENCE: &str = "```";

/// If the text has no table, the set has no sheet and says what came nearest.
pub(in crate::core::exchange) fn read(text: &str, name: &str) -> Result<SheetSet, ImportError> {
    let text = without_fence(text);
    let markdown = read_markdown::read(text, name)?;
    if !markdown.sheets.is_empty() {
        return Ok(markdown);
    }
    let delimited = read_csv::read(text, name)?;
    let has_markdown_tables = !markdown.passed_over.is_empty();
    if delimited.sheets.is_empty() && has_markdown_tables { Ok(markdown) } else { Ok(delimited) }
}

/// A table that is copied from a chat often comes in a code fence. Its first line stays, empty, so that rows keep their
/// numbers.
fn without_fence(text: &str) -> &str {
    let Some(opened) = text.strip_prefix(CODE_FENCE) else { return text };
    let Some(inside) = opened.trim_end().strip_suffix(CODE_FENCE) else { return text };
    match inside.find(['\r', '\n']) {
        Some(first_line_end) if !inside.contains(CODE_FENCE) => &inside[first_line_end..],
        _ => text,
    }
}
