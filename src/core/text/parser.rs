//! Reads one RON value. A slip whose meaning is plain is noted and read past; any other ends the value.

use super::conflict::is_marker;
use super::fault::{Fault, FaultKind, MAX_DEPTH, MAX_VALUES};
use super::literal::{MINUS_SIGNS, escape};
use super::phrase::quoted;
use super::span::{Span, Splice};
use super::tree::{RawNode, Shape, Tree};
use super::trivia::{SearchBudget, comment_end, is_false_space, is_rare_space};

const CURLY_QUOTES: [char; 5] = ['“', '”', '„', '«', '»'];
/// How far a string's other end is looked for once one end is a curly quote.
const CURLY_REACH: usize = 2048;

type Parsed<T = ()> = Result<T, Box<Fault>>;

/// Parses a whole text as one value, with the slips that were read past.
pub(crate) fn parse_value(text: &str) -> Result<(Tree, Vec<Fault>), Box<Fault>> {
    let (mut tree, mut budget) = (Tree::default(), SearchBudget::for_text(text));
    let mut parser = Parser::new(text, "", &mut budget);
    parser.skip_preamble()?;
    if parser.at < text.len() {
        parser.value(&mut tree, Span::default(), None)?;
        parser.skip_trivia()?;
    }
    if parser.at < text.len() {
        return Err(parser.unexpected("nothing more"));
    }
    Ok((tree, parser.slips))
}

/// The offset of the next thing from `at` that is not white space or a comment.
pub(crate) fn next_token(text: &str, at: usize) -> usize {
    let mut budget = SearchBudget::for_text(text);
    let mut parser = Parser { at, ..Parser::new(text, "", &mut budget) };
    let _ = parser.skip_trivia();
    parser.at
}

/// Where the line ends, if there is nothing but white space and comments between `at` and there.
pub(crate) fn trailing_trivia_end(text: &str, mut at: usize) -> Option<usize> {
    loop {
        at = text.len() - text[at..].trim_start_matches([' ', '\t', '\r']).len();
        if text[at..].starts_with('\n') {
            return Some(at - usize::from(text[..at].ends_with('\r')));
        }
        at = comment_end(text, at, &mut SearchBudget::for_text(text))??;
    }
}

pub(super) struct Parser<'a> {
    pub text: &'a str,
    pub at: usize,
    /// The faults that were read past.
    pub slips: Vec<Fault>,
    /// The name that starts an entry. Meeting it inside a value means that a bracket was left open.
    entry_name: &'a str,
    budget: &'a mut SearchBudget,
    depth: usize,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str, entry_name: &'a str, budget: &'a mut SearchBudget) -> Self {
        Self { text, at: 0, slips: Vec::new(), entry_name, budget, depth: 0 }
    }

    pub fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn since(&self, start: usize) -> Span {
        Span::new(start, self.at)
    }

    fn slip(&mut self, fault: Fault) {
        if self.slips.len() < MAX_VALUES {
            self.slips.push(fault);
        }
    }

    #[inline]
    pub fn skip_trivia(&mut self) -> Parsed {
        loop {
            match self.peek() {
                Some(b' ' | b'\t'..=b'\r') => self.at += 1,
                Some(b'/' | 0x80..) if self.skip_rare_trivia()? => {}
                _ => return Ok(()),
            }
        }
    }

    fn skip_rare_trivia(&mut self) -> Parsed<bool> {
        let start = self.at;
        if let Some(end) = comment_end(self.text, start, self.budget) {
            let unclosed = || Fault::syntax(Span::new(start, start + 2), "this comment is never closed with `*/`");
            self.at = end.ok_or_else(unclosed)?;
            return Ok(true);
        }
        let false_spaces: Vec<char> = self.rest().chars().take_while(|&next| is_false_space(next)).take(256).collect();
        if let Some(&first) = false_spaces.first() {
            self.at += false_spaces.iter().map(|space| space.len_utf8()).sum::<usize>();
            let message =
                format!("this is a no-break or invisible space (U+{:04X}), not a plain space", u32::from(first));
            let plain = [Splice::new(self.since(start), " ".repeat(false_spaces.len()))];
            self.slip(Fault::new(FaultKind::Typographic, self.since(start), message).mended(
                "Use a plain space",
                true,
                plain,
            ));
        } else {
            self.at += self.rest().chars().next().filter(|&next| is_rare_space(next)).map_or(0, char::len_utf8);
        }
        Ok(self.at > start)
    }

    /// Skips what may come before a file's value: trivia, and attributes such as `#![enable(implicit_some)]`.
    pub fn skip_preamble(&mut self) -> Parsed {
        self.skip_trivia()?;
        while self.rest().starts_with("#!") {
            let unclosed = || Fault::syntax(Span::new(self.at, self.at + 2), "this attribute is never closed with `]`");
            self.at += self.rest().find(']').ok_or_else(unclosed)? + 1;
            self.skip_trivia()?;
        }
        Ok(())
    }

    pub fn unexpected(&self, expected: &str) -> Box<Fault> {
        let (rest, word) = (self.rest(), word_length(self.rest()));
        if is_marker(rest) {
            return Fault::new(
                FaultKind::MergeConflict,
                Span::new(self.at, self.at + 7),
                "this is a merge conflict marker",
            )
            .into();
        }
        let length = if word > 0 { word } else { rest.chars().next().map_or(0, char::len_utf8) };
        let found = if length == 0 { "the end of the file".to_owned() } else { quoted(&rest[..length]) };
        Fault::syntax(Span::new(self.at, self.at + length), format!("expected {expected}, but found {found}")).into()
    }

    /// The next word and the byte that follows it past any trivia, without moving.
    pub fn look_ahead(&mut self) -> (&'a str, Option<u8>) {
        let (start, slips) = (self.at, self.slips.len());
        let word = &self.rest()[..word_length(self.rest())];
        self.at += word.len();
        let follower = self.skip_trivia().ok().and_then(|()| self.peek());
        self.at = start;
        self.slips.truncate(slips);
        (word, follower)
    }

    /// Reads a value into `tree`. `open` is the offset of the bracket that it stands in.
    pub fn value(&mut self, tree: &mut Tree, label: Span, open: Option<usize>) -> Parsed {
        let (start, index) = (self.at, tree.nodes.len());
        if index >= MAX_VALUES {
            let message = format!("this definition holds more than {MAX_VALUES} values, which is the limit");
            return Err(Fault::new(FaultKind::OverLimit, Span::empty(start), message).into());
        }
        tree.nodes.push(RawNode { shape: Shape::Other, span: Span::default(), label, inner: Span::default(), next: 0 });
        let (shape, inner) = match self.peek() {
            Some(b'"') => self.string()?,
            Some(b'0'..=b'9' | b'-' | b'+' | b'.') => self.number(!label.is_empty()),
            Some(b'(') => (self.sequence(tree, b')')?, Span::default()),
            Some(b'[') => (self.sequence(tree, b']')?, Span::default()),
            Some(b'{') => (self.sequence(tree, b'}')?, Span::default()),
            Some(b'\'') => self.single_quoted()?,
            Some(b'r') if self.rest()[1..].trim_start_matches('#').starts_with('"') => self.raw_string()?,
            _ if self.rest().starts_with(MINUS_SIGNS) => self.number(!label.is_empty()),
            _ if self.rest().starts_with(CURLY_QUOTES) => {
                self.curly_string().ok_or_else(|| self.unexpected("a straight quote"))?
            }
            _ => match (self.look_ahead(), open) {
                (("", _), _) => return Err(self.unexpected("a value")),
                ((word, Some(b'(')), Some(open)) if word == self.entry_name => return Err(self.unclosed(open)),
                ((word, Some(b'(')), _) => {
                    self.at += word.len();
                    self.skip_trivia()?;
                    (self.sequence(tree, b')')?, Span::new(start, start + word.len()))
                }
                ((word, _), _) => {
                    self.at += word.len();
                    (Shape::Word, Span::default())
                }
            },
        };
        tree.nodes[index] = RawNode { shape, span: self.since(start), label, inner, next: tree.nodes.len() as u32 };
        Ok(())
    }

    fn unclosed(&self, open: usize) -> Box<Fault> {
        let bracket = Span::new(open, open + 1);
        Fault::syntax(bracket, format!("this bracket `{}` is never closed", bracket.of(self.text))).into()
    }

    fn sequence(&mut self, tree: &mut Tree, close: u8) -> Parsed<Shape> {
        let open = self.at;
        self.at += 1;
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            let message = format!("brackets are nested more than {MAX_DEPTH} deep, which is the limit");
            return Err(Fault::new(FaultKind::OverLimit, self.since(open), message).into());
        }
        let mut has_labels = false;
        loop {
            self.skip_trivia()?;
            match self.peek() {
                Some(next) if next == close => break,
                None | Some(b')' | b']' | b'}') => return Err(self.unclosed(open)),
                _ => {}
            }
            let label = self.label(open, close, has_labels)?;
            has_labels |= !label.is_empty();
            self.value(tree, label, Some(open))?;
            self.separator(open, close, has_labels)?;
        }
        self.at += 1;
        self.depth -= 1;
        Ok(match close {
            b')' => Shape::Record,
            b']' => Shape::List,
            _ => Shape::Other,
        })
    }

    /// Reads `name:` where there is one, and gives an empty span where there is none.
    fn label(&mut self, open: usize, close: u8, is_required: bool) -> Parsed<Span> {
        let start = self.at;
        match self.look_ahead() {
            (word, Some(b':')) if !word.is_empty() && close == b']' => Err(self.unclosed(open)),
            (word, Some(follower @ (b':' | b'='))) if !word.is_empty() && close == b')' => {
                self.at += word.len();
                self.skip_trivia()?;
                let sign = Span::new(self.at, self.at + 1);
                if follower == b'=' {
                    let fault = Fault::syntax(sign, "a field's name is followed by `:`, not `=`");
                    self.slip(fault.mended(
                        "Use a colon",
                        true,
                        [Splice::new(Span::new(start + word.len(), sign.end()), ":")],
                    ));
                }
                self.at += 1;
                self.skip_trivia()?;
                Ok(Span::new(start, start + word.len()))
            }
            (word, Some(b'(')) if is_required && (word.is_empty() || word == self.entry_name) => {
                Err(self.unclosed(open))
            }
            ("", _) if is_required => Err(self.unexpected("a field's name")),
            (word, _) if is_required => {
                self.at += word.len();
                self.skip_trivia()?;
                let message = format!("expected `:` after {}", quoted(word));
                Err(Fault::syntax(Span::new(start, start + word.len()), message).into())
            }
            _ => Ok(Span::default()),
        }
    }

    fn separator(&mut self, open: usize, close: u8, has_labels: bool) -> Parsed {
        let value_end = self.at;
        self.skip_trivia()?;
        match self.peek() {
            Some(b',') => self.at += 1,
            Some(b':') if close == b'}' => self.at += 1,
            None | Some(b')' | b']' | b'}') => {}
            _ => match self.look_ahead() {
                (word, Some(b':')) if !word.is_empty() && has_labels => self.slip(Fault::missing_comma(value_end)),
                ("", Some(b'(' | b'"')) if close == b']' => self.slip(Fault::missing_comma(value_end)),
                (word, Some(b'(')) if !word.is_empty() && word == self.entry_name => return Err(self.unclosed(open)),
                _ => return Err(self.unexpected(&format!("a comma or `{}`", char::from(close)))),
            },
        }
        Ok(())
    }

    fn skip_number(&mut self) {
        loop {
            match self.peek() {
                Some(b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' | b'.' | b'_' | b'-' | b'+') => self.at += 1,
                Some(0x80..) if self.rest().starts_with(MINUS_SIGNS) => {
                    let start = self.at;
                    self.at = self.text.ceil_char_boundary(start + 1);
                    let sign = self.since(start);
                    let message =
                        format!("`{}` is a typographic minus, and a number needs the plain `-`", sign.of(self.text));
                    self.slip(Fault::new(FaultKind::Typographic, sign, message).mended(
                        "Use a plain minus",
                        true,
                        [Splice::new(sign, "-")],
                    ));
                }
                _ => return,
            }
        }
    }

    fn number(&mut self, is_field: bool) -> (Shape, Span) {
        let start = self.at;
        self.skip_number();
        // No field name starts with a digit, so this comma cannot be a separator.
        let first_comma = self.at;
        while is_field && matches!(self.rest().as_bytes(), [b',', b'0'..=b'9', ..]) {
            self.at += 1;
            self.skip_number();
        }
        if self.at > first_comma {
            self.slip(decimal_comma(self.text, self.since(start)));
        }
        (Shape::Number, Span::default())
    }

    fn string(&mut self) -> Parsed<(Shape, Span)> {
        let (start, bytes, slips) = (self.at, self.text.as_bytes(), self.slips.len());
        let (mut shape, mut spans_lines, mut end) = (Shape::Text, false, start + 1);
        loop {
            match bytes.get(end) {
                Some(b'"') | None => break,
                Some(b'\\') => {
                    shape = Shape::EscapedText;
                    end += escape(&self.text[end + 1..]).map(|(_, length)| length).unwrap_or_else(|| {
                        let fault =
                            Fault::syntax(Span::new(end, end + 1), "a backslash in a string must be written twice");
                        self.slip(fault.mended("Double the backslash", true, [Splice::insert(end, "\\")]));
                        0
                    });
                }
                Some(byte) => spans_lines |= *byte == b'\n',
            }
            end += 1;
        }
        // When a closing quote is missing, the next string's opening quote stands in for it. What follows tells.
        let is_closed = end < bytes.len() && {
            let after = &bytes[end + 1..];
            match if spans_lines { after.trim_ascii_start() } else { after } {
                [] | [b',' | b')' | b']' | b'}' | b':' | b' ' | b'\t'..=b'\r', ..] | [b'/', b'/' | b'*', ..] => true,
                _ => !spans_lines && self.text[end + 1..].starts_with(is_false_space),
            }
        };
        if is_closed {
            self.at = end + 1;
            return Ok((shape, Span::new(start + 1, end)));
        }
        self.slips.truncate(slips);
        self.curly_string().ok_or_else(|| {
            let line = &self.text[start..end];
            let content_end = start + line.find([',', '\r', '\n']).unwrap_or(line.len());
            let fault = Fault::syntax(Span::new(start, content_end), "this string has no closing quote");
            fault.mended("Close the string", false, [Splice::insert(content_end, "\"")]).into()
        })
    }

    /// Reads a one-line string with a curly quote at one end or both.
    fn curly_string(&mut self) -> Option<(Shape, Span)> {
        let (start, rest) = (self.at, self.rest());
        let line = rest[..rest.floor_char_boundary(CURLY_REACH)].lines().next()?;
        let opening = line.chars().next()?;
        let ends_value =
            |after: &str| matches!(after.trim_ascii_start().bytes().next(), None | Some(b',' | b')' | b']' | b'/'));
        let (offset, closing) = line.char_indices().skip(1).find(|&(offset, quote)| {
            quote == '"' || (CURLY_QUOTES.contains(&quote) && ends_value(&line[offset + quote.len_utf8()..]))
        })?;
        if opening == '"' && closing == '"' {
            return None;
        }
        let inner = Span::new(start + opening.len_utf8(), start + offset);
        self.at = inner.end() + closing.len_utf8();
        let straight = [Span::new(start, inner.start()), self.since(inner.end())].map(|quote| Splice::new(quote, "\""));
        let fault = Fault::new(
            FaultKind::Typographic,
            self.since(start),
            "this string has curly quotes, and needs straight ones",
        );
        self.slip(fault.mended("Use straight quotes", true, straight));
        Some((Shape::EscapedText, inner))
    }

    /// Reads a character, or a string in the wrong quotes.
    fn single_quoted(&mut self) -> Parsed<(Shape, Span)> {
        let start = self.at;
        let length = self
            .rest()
            .bytes()
            .skip(1)
            .take(CURLY_REACH)
            .take_while(|&byte| byte != b'\n')
            .position(|byte| byte == b'\'');
        let inner = Span::new(start + 1, start + 1 + length.ok_or_else(|| self.unexpected("a value"))?);
        self.at = inner.end() + 1;
        let double = [Splice::new(self.since(start), super::literal::string_literal(inner.of(self.text)))];
        let fault = Fault::syntax(self.since(start), "a string needs double quotes, not single ones");
        self.slip(fault.mended("Use double quotes", !inner.of(self.text).contains('\\'), double));
        Ok((Shape::Text, inner))
    }

    fn raw_string(&mut self) -> Parsed<(Shape, Span)> {
        let start = self.at;
        let hashes = self.rest()[1..].bytes().take_while(|&byte| byte == b'#').count();
        let content = start + hashes + 2;
        let closes = |window: &[u8]| window[0] == b'"' && window[1..].iter().all(|&byte| byte == b'#');
        let length =
            self.budget.search(&self.text.as_bytes()[content..], |bytes| bytes.windows(hashes + 1).position(closes));
        let end = content
            + length.ok_or_else(|| Fault::syntax(Span::new(start, content), "this string has no closing quote"))?;
        self.at = end + hashes + 1;
        Ok((Shape::Text, Span::new(content, end)))
    }
}

/// The length of the identifier that `text` starts with.
pub(super) fn word_length(text: &str) -> usize {
    let ascii = text.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_').count();
    match text.as_bytes() {
        [b'0'..=b'9', ..] => 0,
        bytes if bytes.get(ascii).is_none_or(u8::is_ascii) => ascii,
        _ => text.find(|next: char| !next.is_alphanumeric() && next != '_').unwrap_or(text.len()),
    }
}

fn decimal_comma(text: &str, number: Span) -> Fault {
    let written = number.of(text);
    let (whole, fraction) = written.split_once(',').unwrap_or_default();
    let digits = whole.trim_start_matches(['-', '+']);
    let has_thousands = fraction.bytes().take_while(u8::is_ascii_digit).count() == 3
        && (1..=3).contains(&digits.len())
        && !digits.starts_with('0')
        && !digits.contains('.');
    let is_decimal = !written.contains('.') && !fraction.contains(',');
    let message = if has_thousands {
        format!("{} has a decimal comma or a thousands separator, and a number takes neither", quoted(written))
    } else {
        format!("{} has a decimal comma, and a number needs a full stop", quoted(written))
    };
    let mut fault = Fault::new(FaultKind::DecimalComma, number, message);
    for (applies, with) in [(is_decimal, "."), (has_thousands, "")] {
        if applies {
            let mended = written.replace(',', with);
            fault = fault.mended(format!("Write {}", quoted(&mended)), !has_thousands, [Splice::new(number, mended)]);
        }
    }
    fault
}
