//! The parser's state, and the small moves through the text from which its grammar is built.

use super::conflict::{MARKER_LENGTH, is_marker};
use super::phrase::quoted;
use super::span::{Span, Splice};
use super::syntax_error::{MAX_VALUES, SyntaxError, SyntaxErrorKind};
use super::trivia::{Comment, SearchBudget, comment_at, is_ascii_space, is_false_space, is_rare_space};
use super::word::{bare_name, first_word};

/// One slip covers no more false spaces than this, which bounds the size of its fix.
const MOST_FALSE_SPACES: usize = 256;

const USUAL_INDENT: &[u8] = b"    ";

/// The error is boxed so that the usual result stays small.
pub(super) type Parsed<T = ()> = Result<T, Box<SyntaxError>>;

/// What comes next in the text.
pub(super) struct Ahead<'a> {
    /// Empty if no identifier comes next.
    pub word: &'a str,
    /// The byte after the word and any trivia. `None` at the end of the text, or at a comment that is never closed.
    pub follower: Option<u8>,
}

pub(super) struct Parser<'a> {
    pub text: &'a str,
    pub at: usize,
    /// The syntax errors whose meaning is plain, and that were read past.
    pub slips: Vec<SyntaxError>,
    /// The name that starts an entry. Meeting it inside a value means that a bracket was left open.
    entry_name: Option<&'a str>,
    /// Whether the parser gave up at that name in a place where any value may stand, so that it may be wrong.
    pub met_entry_as_value: bool,
    pub budget: &'a mut SearchBudget,
    /// How many brackets are open.
    pub depth: usize,
}

impl<'a> Parser<'a> {
    /// A parser of any RON.
    pub fn new(text: &'a str, budget: &'a mut SearchBudget) -> Self {
        Self { text, at: 0, slips: Vec::new(), entry_name: None, met_entry_as_value: false, budget, depth: 0 }
    }

    /// A parser of one entry, which gives up where it runs into the next.
    pub fn for_entry(text: &'a str, entry_name: &'a str, budget: &'a mut SearchBudget) -> Self {
        let mut parser = Self::new(text, budget);
        parser.entry_name = Some(entry_name);
        parser
    }

    #[inline]
    pub fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    /// Moves past `byte` if it comes next, and says whether it did.
    #[inline]
    pub fn skip_byte(&mut self, byte: u8) -> bool {
        let is_next = self.peek() == Some(byte);
        if is_next {
            self.at += 1;
        }
        is_next
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub fn since(&self, start: usize) -> Span {
        Span::new(start, self.at)
    }

    pub fn is_entry_name(&self, word: &str) -> bool {
        self.entry_name == Some(bare_name(word))
    }

    pub fn slip(&mut self, error: SyntaxError) {
        if self.slips.len() < MAX_VALUES {
            self.slips.push(error);
        }
    }

    /// Moves past white space and comments. At a comment that is never closed, it stops and fails.
    #[inline(always)]
    pub fn skip_trivia(&mut self) -> Parsed {
        // Most often there is one space, or nothing.
        self.skip_byte(b' ');
        match self.peek() {
            Some(next) if next.is_ascii_graphic() && next != b'/' => Ok(()),
            _ => self.skip_longer_trivia(),
        }
    }

    fn skip_longer_trivia(&mut self) -> Parsed {
        loop {
            self.skip_byte(b'\n');
            while self.text.as_bytes()[self.at..].starts_with(USUAL_INDENT) {
                self.at += USUAL_INDENT.len();
            }
            let rest = &self.text.as_bytes()[self.at..];
            self.at += rest.iter().position(|&byte| !is_ascii_space(byte)).unwrap_or(rest.len());
            if !matches!(self.peek(), Some(b'/' | 0x80..)) {
                return Ok(());
            }
            let start = self.at;
            self.skip_rare_trivia()?;
            if self.at == start {
                return Ok(());
            }
        }
    }

    /// Moves past a comment, or past space that is not ASCII, if either comes next.
    fn skip_rare_trivia(&mut self) -> Parsed {
        match comment_at(self.text, self.at, self.budget) {
            Comment::EndsAt(end) => self.at = end,
            Comment::Unclosed => {
                let opener = Span::new(self.at, self.at + "/*".len());
                return Err(SyntaxError::syntax(opener, "this comment is never closed with `*/`").into());
            }
            Comment::Absent => match self.rest().chars().next() {
                Some(next) if is_false_space(next) => self.skip_false_spaces(next),
                Some(next) if is_rare_space(next) => self.at += next.len_utf8(),
                _ => {}
            },
        }
        Ok(())
    }

    fn skip_false_spaces(&mut self, first: char) {
        let start = self.at;
        let mut plain_spaces = String::new();
        for space in self.rest().chars().take_while(|&next| is_false_space(next)).take(MOST_FALSE_SPACES) {
            self.at += space.len_utf8();
            plain_spaces.push(' ');
        }
        let spaces = self.since(start);
        let message = format!("this is a no-break or invisible space (U+{:04X}), not a plain space", u32::from(first));
        let error = SyntaxError::new(SyntaxErrorKind::Typographic, spaces, message);
        self.slip(error.with_safe_fix("Use a plain space", [Splice::new(spaces, plain_spaces)]));
    }

    /// The next word and the byte that follows it, without moving.
    pub fn look_ahead(&mut self) -> Ahead<'a> {
        let start = self.at;
        let slip_count = self.slips.len();
        let word = first_word(self.rest());
        self.at += word.len();
        let follower = match self.skip_trivia() {
            Ok(()) => self.peek(),
            Err(_) => None,
        };
        self.at = start;
        self.slips.truncate(slip_count);
        Ahead { word, follower }
    }

    /// The error for finding the next word or character where `expected` should stand.
    pub fn unexpected(&self, expected: &str) -> Box<SyntaxError> {
        let rest = self.rest();
        if is_marker(rest) {
            let marker = Span::new(self.at, self.at + MARKER_LENGTH);
            return SyntaxError::new(SyntaxErrorKind::MergeConflict, marker, "this is a merge conflict marker").into();
        }
        let token = match first_word(rest) {
            "" => &rest[..rest.ceil_char_boundary(1)],
            word => word,
        };
        let found = if token.is_empty() { "the end of the file".to_owned() } else { quoted(token) };
        let span = Span::new(self.at, self.at + token.len());
        SyntaxError::syntax(span, format!("expected {expected}, but found {found}")).into()
    }
}
