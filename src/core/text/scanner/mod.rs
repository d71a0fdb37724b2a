//! Splits a catalog file into its entries, so that a syntax error costs only the entry that it is in.
//!
//! This file reads the list around the entries, [`entries`] reads each one, and [`recovery`] finds the next after an
//! error.

mod entries;
mod recovery;
pub(crate) mod sink;
mod state;

use self::entries::EntryOutcome;
use self::sink::{EntrySink, Outline};
use self::state::Scanner;
use super::cursor::Parser;
use super::parser::parse_value;
use super::span::{Span, Splice};
use super::syntax_error::{SyntaxError, SyntaxErrorKind};

pub(crate) fn scan(text: &str, sink: &mut impl EntrySink) -> Outline {
    let mut scanner = Scanner::new(text, sink);
    scanner.opening();
    scanner.list();
    scanner.outline
}

impl<S: EntrySink> Scanner<'_, S> {
    /// Reads as far as the first entry.
    fn opening(&mut self) {
        let mut parser = self.parser_at(0);
        let preamble = parser.preamble();
        let Parser { at, slips, .. } = parser;
        self.catch_up(at, slips);
        match preamble {
            Ok(extensions) => self.outline.extensions = extensions,
            Err(error) => {
                self.skip_damage(*error);
                return;
            }
        }
        match self.peek() {
            None => self.outline.is_blank = true,
            Some(b'[') => {
                self.outline.list_start = Some(self.at);
                self.at += 1;
            }
            Some(_) => self.missing_list(),
        }
    }

    fn missing_list(&mut self) {
        let is_ron = parse_value(self.text).is_ok_and(|(_, slips)| slips.is_empty());
        let kind = if is_ron { SyntaxErrorKind::NotAList } else { SyntaxErrorKind::Syntax };
        let error = SyntaxError::new(kind, Span::empty(self.at), "a catalog file is one list, and must start with `[`");
        if self.starts_entry(self.at) {
            self.report(error.with_guessed_fix("Open the list", [Splice::insert(self.at, "[")]));
        } else if is_ron {
            self.report(error);
            self.outline.is_unread = true;
            self.at = self.text.len();
        } else {
            self.skip_unexpected("a list of definitions, which starts with `[`");
        }
    }

    /// Reads from the first entry to the end of the file.
    fn list(&mut self) {
        let mut open_bracket = self.outline.list_start;
        let mut last_entry = EntryOutcome::Parsed;
        while let Some(next) = self.advance() {
            if self.sink.is_full() {
                return;
            }
            match next {
                b']' => {
                    open_bracket = None;
                    self.closing();
                }
                b',' => self.spare_comma(),
                _ => match self.sink.keep_known_chunk(self.at) {
                    Some(next_entry) => self.at = next_entry,
                    None => last_entry = self.entry(),
                },
            }
        }
        // A broken last entry may have swallowed the closing bracket, and that is no second error.
        if last_entry == EntryOutcome::Broken || self.sink.is_full() {
            return;
        }
        if let Some(bracket) = open_bracket {
            self.report(unclosed_list(self.text, bracket));
        }
    }

    fn spare_comma(&mut self) {
        let comma = Span::of_byte(self.at);
        let error = SyntaxError::syntax(comma, "this comma is one too many");
        self.report(error.with_safe_fix("Remove the comma", [Splice::new(comma, "")]));
        self.at += 1;
    }

    /// Reads a `]` between entries, which should be the last thing in the file.
    fn closing(&mut self) {
        let bracket = self.at;
        let mut parser = self.parser_at(bracket + 1);
        let is_followed_by_text = parser.skip_trivia().is_ok() && parser.peek().is_some();
        if is_followed_by_text {
            let message = "this bracket closes the list, but more text follows it";
            self.skip_damage(SyntaxError::syntax(Span::of_byte(bracket), message));
            // The damage reaches to the list's last bracket.
            if self.peek() == Some(b']') {
                self.at = self.text.len();
            }
            return;
        }
        self.at += 1;
        if self.advance().is_none() {
            self.outline.list_end = Some(bracket);
        }
    }
}

fn unclosed_list(text: &str, bracket: usize) -> SyntaxError {
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let closer = if text.ends_with('\n') { format!("]{line_end}") } else { format!("{line_end}]{line_end}") };
    let error = SyntaxError::syntax(Span::of_byte(bracket), "this list's bracket `[` is never closed");
    // The file may have been cut short, so closing it is a guess.
    error.with_guessed_fix("Close the list", [Splice::insert(text.len(), closer)])
}
