//! Counts the atoms of a formula, by recursive descent:
//!
//! ```text
//! parts = units (dot count? units)*
//! units = ((symbol | "(" parts ")" | "[" parts "]") count?)+
//! ```

use std::borrow::Cow;
use std::ops::{Add, Mul};

use super::{FormulaError, MAX_FORMULA_LENGTH, is_hydrate_dot, plain_digit, superscript_digit};
use crate::core::chemistry::element::Element;

/// The arithmetic in which atoms are counted: `f64` in a formula, and exact fractions for balancing.
pub(crate) trait AtomCount: Clone + Add<Output = Self> + Mul<Output = Self> {
    fn one() -> Self;

    /// Reads ASCII digits, which may have a decimal point.
    fn from_decimal(digits: &str) -> Option<Self>;
}

impl AtomCount for f64 {
    fn one() -> Self {
        1.0
    }

    fn from_decimal(digits: &str) -> Option<Self> {
        digits.parse().ok()
    }
}

/// Each element and its count, in order of atomic number.
pub(crate) fn count_atoms<N: AtomCount>(text: &str) -> Result<Vec<(Element, N)>, FormulaError> {
    let length = text.chars().count();
    if length > MAX_FORMULA_LENGTH {
        return Err(FormulaError::TooLong(length));
    }
    let mut parser = FormulaParser { rest: text.trim(), atoms: Vec::with_capacity(length) };
    parser.parts(None)?;
    let mut atoms = parser.atoms;
    atoms.sort_by_key(|(element, _)| *element);
    add_up_repeats(&mut atoms);
    Ok(atoms)
}

fn add_up_repeats<N: AtomCount>(sorted_atoms: &mut Vec<(Element, N)>) {
    sorted_atoms.dedup_by(|(element, count), (kept_element, total)| {
        let is_repeat = element == kept_element;
        if is_repeat {
            *total = total.clone() + count.clone();
        }
        is_repeat
    });
}

struct FormulaParser<'a, N> {
    rest: &'a str,
    /// One entry for each symbol that has been read.
    atoms: Vec<(Element, N)>,
}

impl<N: AtomCount> FormulaParser<'_, N> {
    fn peek(&self) -> Option<char> {
        self.rest.chars().next()
    }

    fn bump(&mut self, character: char) {
        self.rest = &self.rest[character.len_utf8()..];
    }

    /// The parts of a hydrate, up to the end of the text or the partner of the bracket `open`.
    fn parts(&mut self, open: Option<char>) -> Result<(), FormulaError> {
        self.units()?;
        while let Some(after_dot) = self.rest.trim_start().strip_prefix(is_hydrate_dot) {
            self.rest = after_dot.trim_start();
            let multiplier = self.count()?;
            self.rest = self.rest.trim_start();
            let part_start = self.atoms.len();
            self.units()?;
            self.multiply_from(part_start, &multiplier);
        }
        match open {
            Some(open) => self.close_bracket(open),
            None => self.expect_end(),
        }
    }

    fn close_bracket(&mut self, open: char) -> Result<(), FormulaError> {
        let partner = if open == '(' { ')' } else { ']' };
        match self.peek() {
            Some(close) if close == partner => {
                self.bump(close);
                Ok(())
            }
            None | Some(')' | ']') => Err(FormulaError::UnmatchedBracket(open)),
            Some(other) => Err(unexpected(other)),
        }
    }

    fn expect_end(&self) -> Result<(), FormulaError> {
        match self.peek() {
            None => Ok(()),
            Some(close @ (')' | ']')) => Err(FormulaError::UnmatchedBracket(close)),
            Some(other) => Err(unexpected(other)),
        }
    }

    /// One or more symbols or brackets, each with its count.
    fn units(&mut self) -> Result<(), FormulaError> {
        let mut has_unit = false;
        loop {
            let unit_start = self.atoms.len();
            match self.peek() {
                Some(open @ ('(' | '[')) => {
                    self.bump(open);
                    self.parts(Some(open))?;
                }
                Some(letter) if letter.is_ascii_alphabetic() => self.symbol()?,
                _ if has_unit => return Ok(()),
                None | Some(')' | ']') => return Err(FormulaError::Empty),
                Some(other) => return Err(unexpected(other)),
            }
            let count = self.count()?;
            self.multiply_from(unit_start, &count);
            has_unit = true;
        }
    }

    /// The next letter, with all the small letters after it.
    fn symbol(&mut self) -> Result<(), FormulaError> {
        let small_letters = self.rest.bytes().skip(1).take_while(u8::is_ascii_lowercase).count();
        let (symbol, rest) = self.rest.split_at(1 + small_letters);
        let Some(element) = Element::from_symbol(symbol) else {
            return Err(FormulaError::UnknownElement(symbol.to_owned()));
        };
        self.atoms.push((element, N::one()));
        self.rest = rest;
        Ok(())
    }

    /// A count above zero, which is 1 if none is written.
    fn count(&mut self) -> Result<N, FormulaError> {
        let ends_count = |next: char| next != '.' && plain_digit(next).is_none();
        let length = self.rest.find(ends_count).unwrap_or(self.rest.len());
        if length == 0 {
            return Ok(N::one());
        }
        let (written, rest) = self.rest.split_at(length);
        self.rest = rest;
        let digits = in_plain_digits(written);
        let is_above_zero = digits.bytes().any(|digit| matches!(digit, b'1'..=b'9'));
        if !is_above_zero || digits.ends_with('.') {
            return Err(FormulaError::BadCount(digits.into_owned()));
        }
        N::from_decimal(&digits).ok_or_else(|| FormulaError::BadCount(digits.into_owned()))
    }

    fn multiply_from(&mut self, first_atom: usize, factor: &N) {
        for (_, count) in &mut self.atoms[first_atom..] {
            *count = count.clone() * factor.clone();
        }
    }
}

/// A count, with any subscripts as ordinary digits.
fn in_plain_digits(written: &str) -> Cow<'_, str> {
    if written.is_ascii() {
        return written.into();
    }
    written.chars().map(|character| plain_digit(character).unwrap_or('.')).collect()
}

fn unexpected(character: char) -> FormulaError {
    let is_charge = matches!(character, '+' | '-' | '−' | '^' | '⁺' | '⁻') || superscript_digit(character).is_some();
    if is_charge { FormulaError::Charge } else { FormulaError::Unexpected(character) }
}
