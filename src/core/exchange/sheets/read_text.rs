//! Finds the tables in a text, which may be Markdown or delimited.

use super::sheet::SheetSet;
use super::{read_csv, read_markdown};
use crate::core::exchange::error::ImportError;

/// If the text has no table, the set has no sheet and says what came nearest.
pub(in crate::core::exchange) fn read(text: &str, name: &str) -> Result<SheetSet, ImportError> {
    let markdown = read_markdown::read(text, name)?;
    if !markdown.sheets.is_empty() {
        return Ok(markdown);
    }
    let delimited = read_csv::read(text, name)?;
    let has_markdown_tables = !markdown.passed_over.is_empty();
    if delimited.sheets.is_empty() && has_markdown_tables { Ok(markdown) } else { Ok(delimited) }
}
