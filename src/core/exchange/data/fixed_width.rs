//! The lines of the NASA Glenn and CHEMKIN formats, whose fields are known by their columns.

use std::ops::RangeInclusive;

use super::candidate::parse_number;
use super::error::{FixedWidthError, SpeciesError};
use super::species::composition::AtomCount;

#[derive(Clone, Copy)]
pub(super) struct FixedLine<'a> {
    /// From 1.
    pub number: usize,
    pub text: &'a str,
}

/// The lines that are neither blank nor comments.
pub(super) fn data_lines(text: &str) -> Vec<FixedLine<'_>> {
    let mut lines = Vec::new();
    for (number, text) in (1..).zip(text.lines()) {
        let content = text.trim_start();
        if !content.is_empty() && !content.starts_with(['!', '#']) {
            lines.push(FixedLine { number, text });
        }
    }
    lines
}

impl<'a> FixedLine<'a> {
    /// What stands in these columns, counted from 1, without the blanks around it.
    pub fn field(self, columns: RangeInclusive<usize>) -> &'a str {
        let offset_of =
            |index: usize| self.text.char_indices().nth(index).map_or(self.text.len(), |(offset, _)| offset);
        self.text[offset_of(columns.start() - 1)..offset_of(*columns.end())].trim()
    }

    pub fn first_word(self) -> &'a str {
        self.text.split_whitespace().next().unwrap_or_default()
    }

    pub fn starts_with_keyword(self, keyword: &str) -> bool {
        self.first_word().eq_ignore_ascii_case(keyword)
    }

    pub fn number(self, columns: RangeInclusive<usize>) -> Result<f64, FixedWidthError> {
        let written = self.field(columns.clone());
        fortran_number(written).ok_or_else(|| FixedWidthError::NoNumber {
            line: self.number,
            columns,
            written: written.to_owned(),
        })
    }

    /// The `count` numbers that stand side by side from `first_column`, each filling `width` columns.
    pub fn coefficients(self, first_column: usize, width: usize, count: usize) -> Result<Vec<f64>, FixedWidthError> {
        // What is left of a number that was cut short would still be a number.
        let last_column = first_column + count * width - 1;
        if self.text.chars().count() < last_column {
            return Err(FixedWidthError::ShortLine { line: self.number, last_column });
        }
        let starts = (first_column..=last_column).step_by(width);
        starts.map(|start| self.number(start..=start + width - 1)).collect()
    }

    /// An element's symbol in two columns, and its count up to `last_column`. `None` where the place is unused.
    pub fn atom_count(self, first_column: usize, last_column: usize) -> Result<Option<AtomCount<'a>>, SpeciesError> {
        let symbol = self.field(first_column..=first_column + 1);
        if !symbol.contains(char::is_alphabetic) {
            return Ok(None);
        }
        let count = fortran_number(self.field(first_column + 2..=last_column)).ok_or(SpeciesError::BadCount)?;
        Ok(Some(AtomCount { symbol, count }))
    }
}

/// Fortran writes an exponent with D as well as with E, and may leave a blank for its plus.
pub(super) fn fortran_number(written: &str) -> Option<f64> {
    parse_number(&written.replace(['D', 'd', 'e'], "E").replace("E ", "E+"))
}
