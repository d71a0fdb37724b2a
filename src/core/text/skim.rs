//! Finds one value in a text that is known to parse, and builds no tree of the rest.
//!
//! Passing over a value takes only its brackets and strings, which is far less work than parsing it. Whatever is
//! rare is left to the parser. On a text that does not parse, the answers mean nothing, but nothing panics.

use super::cursor::Parser;
use super::parser::next_token;
use super::tree::{Node, Tree};
use super::trivia::SearchBudget;
use super::word::{bare_name, first_word};

/// The start of a value.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Skim<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Skim<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0 }.at_token()
    }

    /// The value of a record's field.
    pub fn field(self, name: &str) -> Option<Self> {
        let mut next = self.without_some().inside(b'(')?;
        loop {
            let label = next.word();
            let value = next.after(label.len()).past(b':')?;
            if bare_name(label) == name {
                return Some(value);
            }
            next = value.after_value()?.past(b',')?;
        }
    }

    /// The rows of a list. Any other value has none.
    pub fn rows(self) -> SkimmedRows<'a> {
        SkimmedRows { first: self.without_some().past(b'['), previous: None }
    }

    pub fn is_none(self) -> bool {
        self.word() == "None"
    }

    /// The value as it is written, if it is a number or a word of plain ASCII.
    pub fn plain_token(self) -> Option<&'a str> {
        let rest = &self.text[self.at..];
        let is_in_token = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'-' | b'+' | b'_');
        let length = rest.bytes().position(|byte| !is_in_token(byte))?;
        let is_whole_value = matches!(self.after(length).peek()?, b',' | b')' | b']');
        if is_whole_value { Some(&rest[..length]) } else { None }
    }

    /// Parses this value alone.
    pub fn with_node<T>(self, read: impl FnOnce(Node<'_>) -> T) -> Option<T> {
        let mut tree = Tree::default();
        self.parse_into(&mut tree)?;
        tree.root(self.text).map(read)
    }

    /// Gives what follows the value.
    fn parse_into(self, tree: &mut Tree) -> Option<Self> {
        let mut budget = SearchBudget::for_text(self.text);
        let mut parser = Parser::new(self.text, &mut budget);
        parser.at = self.at;
        parser.root_value(tree).ok()?;
        Some(Self { at: parser.at, ..self }.at_token())
    }

    fn peek(self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    fn word(self) -> &'a str {
        first_word(&self.text[self.at..])
    }

    /// Moves past white space and comments.
    #[inline]
    fn at_token(mut self) -> Self {
        loop {
            match self.peek() {
                Some(b' ' | b'\t'..=b'\r') => self.at += 1,
                Some(b'/' | 0x80..) => return Self { at: next_token(self.text, self.at), ..self },
                _ => return self,
            }
        }
    }

    /// The next token after this many bytes.
    fn after(self, length: usize) -> Self {
        Self { at: self.at + length, ..self }.at_token()
    }

    /// The token that follows `sign`, if that comes next.
    fn past(self, sign: u8) -> Option<Self> {
        if self.peek() == Some(sign) { Some(self.after(1)) } else { None }
    }

    /// The first token inside a bracket, which may have a name before it.
    fn inside(self, bracket: u8) -> Option<Self> {
        self.after(self.word().len()).past(bracket)
    }

    fn without_some(self) -> Self {
        if bare_name(self.word()) != "Some" {
            return self;
        }
        let Some(inner) = self.inside(b'(') else { return self };
        // With `unwrap_variant_newtypes`, the brackets of `Some` are the record's own.
        let has_fields = inner.after(inner.word().len()).peek() == Some(b':');
        if has_fields { self } else { inner }
    }

    /// The comma or the closing bracket that follows this value.
    fn after_value(self) -> Option<Self> {
        let bytes = self.text.as_bytes();
        let mut depth = 0_usize;
        let mut at = self.at;
        loop {
            match *bytes.get(at)? {
                b',' | b')' | b']' if depth == 0 => return Some(Self { at, ..self }),
                b'(' | b'[' => depth += 1,
                b')' | b']' => depth -= 1,
                b'"' => match plain_string_end(bytes, at) {
                    Some(closing_quote) => at = closing_quote,
                    None => break,
                },
                // A comment, a character, a raw string or a map.
                b'/' | b'\'' | b'#' | b'{' => break,
                _ => {}
            }
            at += 1;
        }
        self.parse_into(&mut Tree::default())
    }
}

/// The closing quote of the string that opens at `start`, unless it holds a backslash.
fn plain_string_end(bytes: &[u8], start: usize) -> Option<usize> {
    let content = start + 1;
    let end = content + bytes[content..].iter().position(|byte| matches!(byte, b'"' | b'\\'))?;
    if bytes[end] == b'"' { Some(end) } else { None }
}

/// A row is passed over only when the next one is asked for.
pub(crate) struct SkimmedRows<'a> {
    first: Option<Skim<'a>>,
    previous: Option<Skim<'a>>,
}

impl<'a> Iterator for SkimmedRows<'a> {
    type Item = Skim<'a>;

    fn next(&mut self) -> Option<Skim<'a>> {
        let row = match self.first.take() {
            Some(first) => first,
            None => self.previous.take()?.after_value()?.past(b',')?,
        };
        if row.peek()? == b']' {
            return None;
        }
        self.previous = Some(row);
        Some(row)
    }
}
