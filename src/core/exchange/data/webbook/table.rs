//! The figures of one Shomate table, as it is copied from the NIST Chemistry WebBook.

use crate::core::chemistry::formula::superscript_digit;
use crate::core::chemistry::shomate::ShomateRange;
use crate::core::exchange::data::candidate::parse_number;
use crate::core::exchange::data::error::WebBookError;
use crate::core::text::literal::MINUS_SIGNS;

const COEFFICIENT_ROWS: [&str; 8] = ["A", "B", "C", "D", "E", "F", "G", "H"];
const MAX_COLUMNS: usize = 64;
/// A range takes three words, as in `298. to 847.`, and one more is allowed for.
const MAX_HEADING_WORDS: usize = 4 * MAX_COLUMNS;
/// How far after the words "Temperature (K)" the first range is looked for, in bytes.
const FIRST_RANGE_REACH: usize = 200;

#[derive(Clone)]
pub(super) struct WebBookColumn {
    pub range: ShomateRange,
    pub reference: Option<String>,
    pub comment: Option<String>,
}

/// Whether `figures`, which follow the words "Temperature (K)", start with a range. In a legend or a sheet they do not.
pub(super) fn starts_with_range(figures: &str) -> bool {
    let start = normalised(&figures[..figures.floor_char_boundary(FIRST_RANGE_REACH)]);
    let mut words = start.split(|character: char| character.is_whitespace() || "-,".contains(character));
    words.find(|word| !word.is_empty()).and_then(parse_number).is_some()
}

/// `figures` run from the first range to the next table. `line` is where they start.
pub(super) fn read(figures: &str, line: usize) -> Result<Vec<WebBookColumn>, WebBookError> {
    let ranges = read_columns(&normalised(figures), line)?;
    let references = cells_of_row(figures, "Reference");
    let comments = cells_of_row(figures, "Comment");
    let has_comment_for_each = comments.len() == ranges.len();
    let mut columns = Vec::new();
    for (index, range) in ranges.into_iter().enumerate() {
        // Where the tabs were lost, one cell holds the references of all columns.
        let reference = references.get(index).or(references.last()).cloned();
        let comment = if has_comment_for_each { Some(comments[index].clone()) } else { None };
        columns.push(WebBookColumn { range, reference, comment });
    }
    Ok(columns)
}

/// Writes each `×10⁻⁸` as `e-8`, and each separator as a space.
fn normalised(text: &str) -> String {
    let spaced = text.replace(MINUS_SIGNS, "-").replace([';', '"', '|'], " ");
    let mut text: String = spaced.chars().map(on_the_baseline).collect();
    let is_comma_separated = text.contains("\nA,");
    if is_comma_separated {
        text = text.replace(',', " ");
    }
    for times_ten in [" × 10", "×10", " x 10", "x10"] {
        text = text.replace(times_ten, "e");
    }
    text.replace("e^", "e")
}

/// The plain digit or minus for a superscript one.
fn on_the_baseline(character: char) -> char {
    if character == '⁻' {
        return '-';
    }
    superscript_digit(character).and_then(|digit| char::from_digit(digit, 10)).unwrap_or(character)
}

fn cells_of_row(table: &str, name: &str) -> Vec<String> {
    // A page goes on to a section that is headed "References".
    let mut rows = table.lines().filter_map(|line| line.trim_start().strip_prefix(name));
    let row = rows.find(|cells| !cells.starts_with('s')).unwrap_or_default();
    row.split('\t').map(str::trim).filter(|cell| !cell.is_empty()).map(str::to_owned).collect()
}

/// Goes by words and not by lines, since browsers differ in where they break a copied table.
fn read_columns(figures: &str, line: usize) -> Result<Vec<ShomateRange>, WebBookError> {
    let mut words = figures.split_whitespace().peekable();
    let mut heading = Vec::new();
    while heading.len() < MAX_HEADING_WORDS
        && let Some(word) = words.next_if(|word| *word != COEFFICIENT_ROWS[0])
    {
        heading.push(word);
    }
    let mut columns = read_ranges(&heading).ok_or(WebBookError::BadRanges { line })?;
    let range_count = columns.len();
    for (index, row) in COEFFICIENT_ROWS.into_iter().enumerate() {
        let bad_row =
            |found: Option<&str>| WebBookError::BadRow { line, row, range_count, found: found.map(str::to_owned) };
        let label = words.next();
        if label != Some(row) {
            return Err(bad_row(label));
        }
        for column in &mut columns {
            let word = words.next();
            column.coefficients[index] = word.and_then(parse_number).ok_or_else(|| bad_row(word))?;
        }
    }
    Ok(columns)
}

/// The ranges in words such as `298. to 847.` or `298-847`, with no coefficients yet.
fn read_ranges(heading: &[&str]) -> Option<Vec<ShomateRange>> {
    let mut edges = Vec::new();
    for word in heading.iter().flat_map(|word| word.split('-')) {
        if !word.is_empty() && !word.eq_ignore_ascii_case("to") {
            edges.push(parse_number(word)?);
        }
    }
    let (pairs, unpaired) = edges.as_chunks();
    if !unpaired.is_empty() || !(1..=MAX_COLUMNS).contains(&pairs.len()) {
        return None;
    }
    Some(pairs.iter().map(|&[t_min, t_max]| ShomateRange { t_min, t_max, coefficients: [0.0; 8] }).collect())
}
