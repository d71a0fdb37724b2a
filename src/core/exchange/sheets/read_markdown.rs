//! Finds the pipe tables in Markdown. A cell is the text that it renders as.

use std::ops::Range;
use std::sync::Arc;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::cell::Cell;
use super::error::SheetFileError;
use super::find::sheets_in;
use super::grid::{Grid, GridFormat, MAX_CELLS, SheetRow};
use super::passed_over::{PassedOver, RowNumbers};
use super::sheet::SheetSet;
use super::table::SheetTable;
use crate::core::exchange::error::ImportError;

pub(super) fn read(text: &str, name: &str, tables: &[Arc<SheetTable>]) -> Result<SheetSet, ImportError> {
    let mut set = SheetSet::default();
    if !text.split(['\r', '\n']).any(is_rule_row) {
        return Ok(set);
    }
    if text.bytes().filter(|byte| matches!(byte, b'|' | b'\n')).count() > MAX_CELLS {
        return Err(SheetFileError::TooManyCells { limit: MAX_CELLS }.into());
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut reader = TableReader { source: &text, name, ..TableReader::default() };
    for (event, range) in Parser::new_ext(&text, Options::ENABLE_TABLES).into_offset_iter() {
        reader.take(event, range);
    }
    for grid in reader.grids {
        set.extend(sheets_in(grid, tables)?);
    }
    for line in reader.html_tables {
        set.passed_over.push(PassedOver::HtmlTable { sheet: name.into(), line });
    }
    if !reader.stray_rows.is_empty() {
        set.passed_over.push(PassedOver::OutsideTables { sheet: name.into(), rows: RowNumbers(reader.stray_rows) });
    }
    Ok(set)
}

/// The row below a table's header, such as `|---|--:|`.
fn is_rule_row(line: &str) -> bool {
    line.chars().all(|character| "|-:> \t".contains(character)) && line.contains('|') && line.contains('-')
}

#[derive(Default)]
struct TableReader<'a> {
    source: &'a str,
    name: &'a str,
    grids: Vec<Grid>,
    /// The lines of prose that look like rows. A blank line or a faulty rule row leaves them out of their table.
    stray_rows: Vec<u64>,
    /// The lines at which one starts.
    html_tables: Vec<u64>,
    /// The last heading so far.
    title: String,
    rows: Vec<SheetRow>,
    cells: Vec<Cell>,
    /// The text of the cell or the heading that is being read.
    text: String,
    /// Where the row that is being read ends, less the space and the line end after it.
    row_end: usize,
    last_cell_end: usize,
    /// How many lines end before `counted_to`.
    line_ends: u64,
    counted_to: usize,
}

impl TableReader<'_> {
    fn take(&mut self, event: Event<'_>, range: Range<usize>) {
        match event {
            Event::Start(Tag::Heading { .. } | Tag::TableCell) => self.text.clear(),
            Event::Text(text) | Event::Code(text) => self.text.push_str(&text),
            Event::InlineHtml(html) => self.text.push_str(text_of_html(&html)),
            Event::End(TagEnd::Heading(_)) => self.title = std::mem::take(&mut self.text),
            Event::Html(html) if html.to_ascii_lowercase().contains("<table") => {
                let line = self.line_at(range.start);
                self.html_tables.push(line);
            }
            Event::Start(Tag::Paragraph) => self.note_stray_rows(range),
            Event::Start(Tag::TableHead | Tag::TableRow) => {
                self.last_cell_end = range.start;
                self.row_end = range.start + self.source[range].trim_end().len();
            }
            Event::End(TagEnd::TableCell) => self.end_cell(range),
            Event::End(TagEnd::TableHead | TagEnd::TableRow) => self.end_row(range),
            Event::End(TagEnd::Table) => {
                let grid = Grid::new(self.name, GridFormat::Text, std::mem::take(&mut self.rows));
                self.grids.push(Grid { title: self.title.clone(), ..grid });
            }
            _ => {}
        }
    }

    fn end_cell(&mut self, range: Range<usize>) {
        // The parser fills a short row up with cells that nobody wrote.
        if range.start >= self.row_end {
            return;
        }
        self.cells.push(Cell::Text(std::mem::take(&mut self.text)));
        self.last_cell_end = range.end;
    }

    fn end_row(&mut self, range: Range<usize>) {
        // The parser drops what a long row has past the header. It is kept, so that the row is refused.
        let surplus = self.source.get(self.last_cell_end..self.row_end).unwrap_or_default().replace('|', " ");
        if !surplus.trim().is_empty() {
            self.cells.push(Cell::Text(surplus));
        }
        let number = self.line_at(range.start);
        self.rows.push(SheetRow::new(number, std::mem::take(&mut self.cells)));
    }

    fn note_stray_rows(&mut self, paragraph: Range<usize>) {
        let first_line = self.line_at(paragraph.start);
        for (number, line) in (first_line..).zip(self.source[paragraph].lines()) {
            if line.trim_start().starts_with('|') {
                self.stray_rows.push(number);
            }
        }
    }

    /// Each `offset` is past the one before, so the text is counted through only once.
    fn line_at(&mut self, offset: usize) -> u64 {
        let passed = self.source.get(self.counted_to..offset).unwrap_or_default();
        self.line_ends += passed.matches('\n').count() as u64;
        self.counted_to = offset;
        self.line_ends + 1
    }
}

/// Any other tag stays as it is written, since `<rare>` in a name is more likely text than markup.
fn text_of_html(html: &str) -> &str {
    if html.starts_with("<!--") {
        return "";
    }
    let tag_name = html.trim_matches(['<', '>', '/', ' ']);
    if tag_name.eq_ignore_ascii_case("br") { "\n" } else { html }
}
