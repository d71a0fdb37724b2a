//! Finds the tables in a text, which may be Markdown or delimited.

use std::sync::Arc;

use super::passed_over::PassedOver;
use super::sheet::SheetSet;
use super::table::SheetTable;
use super::{read_csv, read_markdown};
use crate::core::exchange::error::ImportError;
use crate::core::exchange::fences::FencedText;

/// If the text has no table, the set has no sheet and says what came nearest.
pub(in crate::core::exchange) fn read(
    text: &str,
    name: &str,
    tables: &[Arc<SheetTable>],
) -> Result<SheetSet, ImportError> {
    let Some(fenced) = FencedText::find(text)? else { return read_without_fences(text, name, tables) };
    let mut set = read_markdown::read(text, name, tables)?;
    // A fence below the header of a delimited table is in one of its cells, as in a note.
    if set.sheets.is_empty() && read_csv::has_header(fenced.above_first_block(), tables) {
        return read_csv::read(text, name, tables);
    }
    for block in &fenced.blocks {
        let in_block = read_without_fences(&block.in_place(), name, tables)?;
        if in_block.sheets.is_empty() && !in_block.has_near_miss() {
            set.passed_over.push(PassedOver::CodeBlock { sheet: name.into(), line: block.line });
        } else {
            set.extend(in_block);
        }
    }
    Ok(set)
}

fn read_without_fences(text: &str, name: &str, tables: &[Arc<SheetTable>]) -> Result<SheetSet, ImportError> {
    let markdown = read_markdown::read(text, name, tables)?;
    if !markdown.sheets.is_empty() {
        return Ok(markdown);
    }
    let delimited = read_csv::read(text, name, tables)?;
    let has_markdown_tables = !markdown.passed_over.is_empty();
    if delimited.sheets.is_empty() && has_markdown_tables { Ok(markdown) } else { Ok(delimited) }
}
