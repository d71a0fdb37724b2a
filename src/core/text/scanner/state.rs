//! The scanner's state, and its moves through the text between entries.

use super::recovery::{self, DamagedStretch};
use super::sink::{EntrySink, Outline};
use crate::core::text::cursor::Parser;
use crate::core::text::span::Span;
use crate::core::text::syntax_error::SyntaxError;
use crate::core::text::tree::Tree;
use crate::core::text::trivia::SearchBudget;

/// More errors than this between a file's entries say nothing new.
const MOST_ERRORS: usize = 10_000;

pub(super) struct Scanner<'a, S> {
    pub text: &'a str,
    pub at: usize,
    pub budget: SearchBudget,
    /// The entry that was parsed last.
    pub tree: Tree,
    pub outline: Outline,
    /// How far the text after sound entries has been searched for more of them. None is searched twice.
    pub measured_to: usize,
    pub sink: &'a mut S,
}

impl<'a, S: EntrySink> Scanner<'a, S> {
    pub fn new(text: &'a str, sink: &'a mut S) -> Self {
        Self {
            text,
            at: 0,
            budget: SearchBudget::for_text(text),
            tree: Tree::default(),
            outline: Outline::default(),
            measured_to: 0,
            sink,
        }
    }

    /// Reports an error that belongs to no entry.
    pub fn report(&mut self, error: SyntaxError) {
        if self.outline.errors.len() < MOST_ERRORS {
            self.outline.errors.push(error);
        } else {
            self.outline.has_more_errors = true;
        }
    }

    /// Takes over from a parser that has read as far as `at`.
    pub fn catch_up(&mut self, at: usize, slips: Vec<SyntaxError>) {
        self.at = at;
        for slip in slips {
            self.report(slip);
        }
    }

    pub fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    pub fn parser_at(&mut self, at: usize) -> Parser<'_> {
        let mut parser = Parser::new(self.text, &mut self.budget);
        parser.at = at;
        parser
    }

    pub fn starts_entry(&mut self, at: usize) -> bool {
        recovery::starts_entry(self.text, at, self.sink, &mut self.budget)
    }

    pub fn measure_damage(&mut self, start: usize) -> DamagedStretch {
        recovery::measure(self.text, start, self.sink, &mut self.budget)
    }

    /// Moves past trivia, and gives the next byte that matters.
    pub fn advance(&mut self) -> Option<u8> {
        let mut parser = self.parser_at(self.at);
        let skipped = parser.skip_trivia();
        let Parser { at, slips, .. } = parser;
        self.catch_up(at, slips);
        if let Err(error) = skipped {
            self.skip_damage(*error);
        }
        self.peek()
    }

    /// Reports an error between entries, and moves past it. An entry that it has run into still counts as existing.
    pub fn skip_damage(&mut self, error: SyntaxError) {
        let start = self.at;
        let damage = self.measure_damage(start);
        if damage.last_field.is_some() {
            let entry = Span::new(start, damage.end);
            let in_entry = Span::new(error.span.start().saturating_sub(start), error.span.end().saturating_sub(start));
            self.sink.broken(entry, entry.of(self.text), SyntaxError::new(error.kind, in_entry, error.message));
        } else {
            self.report(error);
        }
        self.at = damage.resume;
    }

    pub fn skip_unexpected(&mut self, expected: &str) {
        let error = self.parser_at(self.at).unexpected(expected);
        self.skip_damage(*error);
    }
}
