//! What the window shows, as cells that a spreadsheet reads as they were meant.

use super::numbers::{MINUS, NO_NUMBER, NONE_OF_IT, SUPERSCRIPT_DIGITS, SUPERSCRIPT_MINUS, THIN_SPACE, TIMES_TEN};

/// A spreadsheet takes a cell that starts with one of these for a formula.
const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];

/// Text that no spreadsheet will run.
pub(super) fn text_cell(text: &str) -> String {
    let looks_like_formula = text.trim_start().starts_with(FORMULA_STARTS) && !is_number(text);
    if looks_like_formula { format!("'{text}") } else { text.to_owned() }
}

/// A number with no thin spaces, a plain minus and `e` for its power of ten. What is no number stays text.
pub(super) fn number_cell(shown: &str) -> String {
    if shown == NONE_OF_IT || shown == NO_NUMBER {
        return String::new();
    }
    let plain: String = shown.replace(TIMES_TEN, "e").replace(THIN_SPACE, "").chars().map(plain_character).collect();
    if is_number(&plain) { plain } else { text_cell(shown) }
}

fn plain_character(character: char) -> char {
    if character == MINUS || character == SUPERSCRIPT_MINUS {
        return '-';
    }
    match SUPERSCRIPT_DIGITS.iter().position(|&digit| digit == character) {
        Some(value) => char::from(b'0' + value as u8),
        None => character,
    }
}

/// Rust also reads `-inf` as a number, which to a spreadsheet is a formula.
fn is_number(text: &str) -> bool {
    text.parse::<f64>().is_ok() && text.ends_with(|last: char| last.is_ascii_digit())
}

/// No cell spills into the next: a tab or a line break in one becomes a space.
pub(super) fn tab_separated_line(cells: impl Iterator<Item = String>) -> String {
    let cells: Vec<_> = cells.map(|cell| quoted_if_needed(cell.replace(char::is_control, " "))).collect();
    cells.join("\t") + "\n"
}

/// A spreadsheet takes an opening quotation mark for the start of a quoted cell, and drops it.
fn quoted_if_needed(cell: String) -> String {
    if cell.starts_with('"') { format!("\"{}\"", cell.replace('"', "\"\"")) } else { cell }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::kit::{amount, fixed, power_of_ten};

    #[test]
    fn a_shown_number_becomes_a_plain_one() {
        assert_eq!(number_cell(&fixed(-68_988.07, 1)), "-68988.1");
        assert_eq!(number_cell(&amount(-1.234e-16, 2)), "-1.23e-16");
        assert_eq!(number_cell(&power_of_ten(400.5)), "3.16e400");
        assert_eq!(number_cell(NONE_OF_IT), "");
        assert_eq!(number_cell("2 of 8"), "2 of 8");
    }

    #[test]
    fn a_name_stays_one_cell_of_text() {
        let names = ["=1+1", " @sum", "-inf", "-5", "a\tb\n=c", "\"=1\" ore"];
        let line = tab_separated_line(names.into_iter().map(text_cell));
        assert_eq!(line, "'=1+1\t' @sum\t'-inf\t-5\ta b =c\t\"\"\"=1\"\" ore\"\n");
    }
}
