//! The part of the parser that reads values with nothing inside them. [`super::string`] has the quoted ones.

use std::ops::RangeInclusive;

use super::cursor::{Parsed, Parser};
use super::literal::{MINUS_SIGNS, byte_literal};
use super::phrase::quoted;
use super::span::{Span, Splice};
use super::string::CURLY_QUOTES;
use super::syntax_error::{SyntaxError, SyntaxErrorKind};
use super::tree::{Makeup, Shape};

/// The digits between two thousands separators.
const GROUP_LENGTH: usize = 3;
/// The digits before the first thousands separator.
const FIRST_GROUP_LENGTHS: RangeInclusive<usize> = 1..=GROUP_LENGTH;

impl Parser<'_> {
    /// Reads a scalar, or gives `None` if none starts here. `label` is its field's name, and is empty outside a field.
    #[inline(always)]
    pub fn scalar(&mut self, label: Span) -> Parsed<Option<Makeup>> {
        let scalar = match self.peek() {
            Some(b'"') => self.string()?,
            Some(b'0'..=b'9' | b'-' | b'+' | b'.') => self.number(label),
            Some(b'\'') => self.single_quoted()?,
            Some(b'r') if self.starts_raw_string(self.at) => self.raw_string()?,
            Some(b'b') => return self.bytes(),
            Some(..0x80) => return Ok(None),
            _ if self.rest().starts_with(MINUS_SIGNS) => self.number(label),
            _ if self.rest().starts_with(CURLY_QUOTES) => {
                self.curly_string().ok_or_else(|| self.unexpected("a straight quote"))?
            }
            _ => return Ok(None),
        };
        Ok(Some(scalar))
    }

    /// Reads a number or a range.
    #[inline(always)]
    fn number(&mut self, label: Span) -> Makeup {
        let start = self.at;
        self.skip_number();
        if self.skip_rest_of_range() {
            return Makeup::plain(Shape::Other);
        }
        // No field name starts with a digit, so among fields such a comma cannot be a separator.
        let is_field = !label.is_empty();
        let first_comma = self.at;
        while is_field && matches!(self.text.as_bytes()[self.at..], [b',', b'0'..=b'9', ..]) {
            self.at += 1;
            self.skip_number();
        }
        if self.at > first_comma {
            self.slip(decimal_comma(self.text, self.since(start)));
        }
        Makeup::plain(Shape::Number)
    }

    /// Moves past all that a number may be spelled with. Whether that makes a number is found when it is decoded.
    fn skip_number(&mut self) {
        loop {
            let rest = &self.text.as_bytes()[self.at..];
            let digit_count = rest.iter().position(|byte| !byte.is_ascii_digit()).unwrap_or(rest.len());
            self.at += digit_count;
            match rest[digit_count..] {
                [b'.', b'.', ..] => return,
                [b'a'..=b'z' | b'A'..=b'Z' | b'.' | b'_' | b'-' | b'+', ..] => self.at += 1,
                [0x80..=0xFF, ..] if self.rest().starts_with(MINUS_SIGNS) => self.skip_typographic_minus(),
                _ => return,
            }
        }
    }

    fn skip_typographic_minus(&mut self) {
        let start = self.at;
        self.at = self.text.ceil_char_boundary(start + 1);
        let sign = self.since(start);
        let message = format!("`{}` is a typographic minus, and a number needs the plain `-`", sign.of(self.text));
        let error = SyntaxError::new(SyntaxErrorKind::Typographic, sign, message);
        self.slip(error.with_safe_fix("Use a plain minus", [Splice::new(sign, "-")]));
    }

    /// Moves past the `..`, `..5` or `..=5` of a range, and says whether there was one.
    #[inline]
    pub fn skip_rest_of_range(&mut self) -> bool {
        let is_range = matches!(self.text.as_bytes()[self.at..], [b'.', b'.', ..]);
        if is_range {
            self.skip_end_of_range();
        }
        is_range
    }

    fn skip_end_of_range(&mut self) {
        self.at += "..".len();
        self.skip_byte(b'=');
        match byte_literal(self.rest()) {
            Some(literal) => self.at += literal.length,
            None => self.skip_number(),
        }
    }

    /// Reads `b'a'`, `b"…"` or `br"…"`, if one comes next.
    fn bytes(&mut self) -> Parsed<Option<Makeup>> {
        if let Some(literal) = byte_literal(self.rest()) {
            self.at += literal.length;
            let shape = if self.skip_rest_of_range() { Shape::Other } else { Shape::Byte };
            return Ok(Some(Makeup::plain(shape)));
        }
        if self.rest().starts_with("b\"") {
            self.at += 1;
            self.byte_string()?;
        } else if self.starts_raw_string(self.at + 1) {
            self.at += 1;
            self.raw_string()?;
        } else {
            return Ok(None);
        }
        Ok(Some(Makeup::plain(Shape::Other)))
    }
}

/// The slip for a number with a comma in it.
fn decimal_comma(text: &str, number: Span) -> SyntaxError {
    let written = number.of(text);
    let (whole, fraction) = written.split_once(',').unwrap_or_default();
    let may_be_decimal = !written.contains('.') && !fraction.contains(',');
    let with_full_stop = written.replace(',', ".");
    let title = |respelled: &str| format!("Write {}", quoted(respelled));

    if !may_have_thousands(whole, fraction) {
        let message = format!("{} has a decimal comma, and a number needs a full stop", quoted(written));
        let mut error = SyntaxError::new(SyntaxErrorKind::DecimalComma, number, message);
        if may_be_decimal {
            error = error.with_safe_fix(title(&with_full_stop), [Splice::new(number, with_full_stop)]);
        }
        return error;
    }

    let message =
        format!("{} has a decimal comma or a thousands separator, and a number takes neither", quoted(written));
    let mut error = SyntaxError::new(SyntaxErrorKind::DecimalComma, number, message);
    if may_be_decimal {
        error = error.with_guessed_fix(title(&with_full_stop), [Splice::new(number, with_full_stop)]);
    }
    let without_commas = written.replace(',', "");
    error.with_guessed_fix(title(&without_commas), [Splice::new(number, without_commas)])
}

/// Whether the comma between `before` and `after` stands where a thousands separator would.
fn may_have_thousands(before: &str, after: &str) -> bool {
    let first_group = before.trim_start_matches(['-', '+']);
    let digits_after = after.bytes().take_while(u8::is_ascii_digit).count();
    digits_after == GROUP_LENGTH
        && FIRST_GROUP_LENGTHS.contains(&first_group.len())
        && !first_group.starts_with('0')
        && !first_group.contains('.')
}
