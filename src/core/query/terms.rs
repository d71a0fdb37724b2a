//! Splits a filter into its terms, with no knowledge of any schema.

use super::error::{FilterError, Problem};
use crate::core::text::span::Span;

const SIGN_CHARACTERS: [char; 5] = ['=', '!', '<', '>', '~'];
/// A word processor or a chat program curls the quotation marks of a pasted filter.
const QUOTES: [char; 3] = ['"', '“', '”'];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Sign {
    Equal,
    Unequal,
    Below,
    AtMost,
    Above,
    AtLeast,
    Contains,
}

impl Sign {
    const ALL: [Self; 7] =
        [Self::Equal, Self::Unequal, Self::Below, Self::AtMost, Self::Above, Self::AtLeast, Self::Contains];

    pub fn spelling(self) -> &'static str {
        match self {
            Self::Equal => "=",
            Self::Unequal => "!=",
            Self::Below => "<",
            Self::AtMost => "<=",
            Self::Above => ">",
            Self::AtLeast => ">=",
            Self::Contains => "~",
        }
    }

    fn spelled(text: &str) -> Option<Self> {
        if text == "==" {
            return Some(Self::Equal);
        }
        Self::ALL.into_iter().find(|sign| sign.spelling() == text)
    }

    pub fn is_equality(self) -> bool {
        matches!(self, Self::Equal | Self::Unequal)
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Word {
    /// Without its quotation marks.
    pub text: String,
    pub span: Span,
    pub is_quoted: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Compared {
    pub field: Word,
    pub sign: Sign,
    pub sign_span: Span,
    /// Empty and not quoted where the text ends after the sign.
    pub value: Word,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Term {
    Bare(Word),
    Compared(Compared),
}

/// Each term in turn. A fault spoils its own term, and no other.
pub(super) struct Terms<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Terms<'a> {
    pub fn of(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn skip_spaces(&mut self) {
        self.at = self.text.len() - self.rest().trim_start().len();
    }

    /// A lone `!` is no sign, so that a name may end in one.
    fn is_at_sign(&self) -> bool {
        let rest = self.rest();
        rest.starts_with("!=") || rest.starts_with(['=', '<', '>', '~'])
    }

    fn word(&mut self) -> Result<Word, FilterError> {
        if self.rest().starts_with(QUOTES) {
            return self.quoted_word();
        }
        let start = self.at;
        while let Some(next) = self.rest().chars().next()
            && !next.is_whitespace()
            && !self.is_at_sign()
        {
            self.at += next.len_utf8();
        }
        let span = Span::new(start, self.at);
        Ok(Word { text: span.of(self.text).to_owned(), span, is_quoted: false })
    }

    /// A backslash before a quotation mark keeps it in the word.
    fn quoted_word(&mut self) -> Result<Word, FilterError> {
        let start = self.at;
        let mut text = String::new();
        let mut characters = self.rest().char_indices().skip(1).peekable();
        while let Some((offset, character)) = characters.next() {
            if QUOTES.contains(&character) {
                self.at = start + offset + character.len_utf8();
                return Ok(Word { text, span: Span::new(start, self.at), is_quoted: true });
            }
            let escaped = characters.next_if(|(_, next)| character == '\\' && QUOTES.contains(next));
            text.push(escaped.map_or(character, |(_, quote)| quote));
        }
        self.at = self.text.len();
        Err(Problem::UnclosedQuote.at(Span::new(start, self.at)))
    }

    fn term(&mut self) -> Result<Term, FilterError> {
        let field = self.word()?;
        self.skip_spaces();
        if !self.is_at_sign() {
            return Ok(Term::Bare(field));
        }
        let sign_start = self.at;
        self.at = self.text.len() - self.rest().trim_start_matches(SIGN_CHARACTERS).len();
        let sign_span = Span::new(sign_start, self.at);
        self.skip_spaces();
        let value = self.word()?;

        let written_sign = sign_span.of(self.text);
        let Some(sign) = Sign::spelled(written_sign) else {
            return Err(Problem::UnknownSign { sign: written_sign.to_owned() }.at(sign_span));
        };
        if field.text.is_empty() {
            return Err(Problem::NoField { sign: sign.spelling() }.at(sign_span));
        }
        Ok(Term::Compared(Compared { field, sign, sign_span, value }))
    }
}

impl Iterator for Terms<'_> {
    type Item = Result<Term, FilterError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.skip_spaces();
        if self.rest().is_empty() { None } else { Some(self.term()) }
    }
}
