//! Reads one RON value. A slip whose meaning is plain is noted and read past; any other error ends the value.

use super::cursor::{Ahead, Parsed, Parser};
use super::phrase::quoted;
use super::span::{Span, Splice};
use super::syntax_error::{MAX_DEPTH, MAX_VALUES, SyntaxError, SyntaxErrorKind};
use super::tree::{Makeup, RawNode, Shape, Tree};
use super::trivia::SearchBudget;
#[cfg(feature = "authoring")]
use super::trivia::comment_at;
use super::word::ascii_word_length;

/// Parses a whole text as one value, with the slips that were read past.
pub(crate) fn parse_value(text: &str) -> Result<(Tree, Vec<SyntaxError>), Box<SyntaxError>> {
    let mut tree = Tree::default();
    let mut budget = SearchBudget::for_text(text);
    let mut parser = Parser::new(text, &mut budget);
    parser.preamble()?;
    if parser.at < text.len() {
        parser.root_value(&mut tree)?;
        parser.skip_trivia()?;
    }
    if parser.at < text.len() {
        return Err(parser.unexpected("nothing more"));
    }
    Ok((tree, parser.slips))
}

/// The extensions that the start of `text` enables.
#[cfg(feature = "authoring")]
pub(crate) fn extensions_of(text: &str) -> super::preamble::Extensions {
    let mut budget = SearchBudget::for_text(text);
    Parser::new(text, &mut budget).preamble().unwrap_or_default()
}

/// The offset of the next thing from `at` that is not white space or a whole comment.
#[cfg(feature = "authoring")]
pub(crate) fn next_token(text: &str, at: usize) -> usize {
    let mut budget = SearchBudget::for_text(text);
    let mut parser = Parser::new(text, &mut budget);
    parser.at = at;
    match parser.skip_trivia() {
        Ok(()) => parser.at,
        Err(unclosed_comment) => unclosed_comment.span.start(),
    }
}

/// Where the line ends, if there is nothing but white space and comments between `at` and there.
#[cfg(feature = "authoring")]
pub(crate) fn trailing_trivia_end(text: &str, mut at: usize) -> Option<usize> {
    loop {
        let rest = text[at..].trim_start_matches([' ', '\t', '\r']);
        at = text.len() - rest.len();
        if rest.starts_with('\n') {
            let before = &text[..at];
            return Some(before.strip_suffix('\r').unwrap_or(before).len());
        }
        at = comment_at(text, at, &mut SearchBudget::for_text(text)).end()?;
    }
}

/// A record, a list or a map that is being read.
struct OpenSequence {
    /// The offset of its opening bracket.
    start: usize,
    /// The bracket that will close it.
    closer: u8,
    /// Whether a named field has been read, so that all the rest must be named too.
    has_labels: bool,
}

impl OpenSequence {
    fn is_record(&self) -> bool {
        self.closer == b')'
    }

    fn is_list(&self) -> bool {
        self.closer == b']'
    }

    fn is_map(&self) -> bool {
        self.closer == b'}'
    }
}

impl Parser<'_> {
    /// Reads a value that stands in no bracket into `tree`.
    pub fn root_value(&mut self, tree: &mut Tree) -> Parsed {
        self.value(tree, Span::NONE, None)
    }

    fn value(&mut self, tree: &mut Tree, label: Span, parent: Option<&OpenSequence>) -> Parsed {
        let start = self.at;
        let index = tree.nodes.len();
        if index >= MAX_VALUES {
            let message = format!("this definition holds more than {MAX_VALUES} values, which is the limit");
            return Err(SyntaxError::new(SyntaxErrorKind::OverLimit, Span::empty(start), message).into());
        }
        if let Some(Makeup { shape, inner }) = self.scalar(label)? {
            tree.nodes.push(RawNode { shape, span: self.since(start), label, inner, next: index as u32 + 1 });
            return Ok(());
        }
        // A node stands before its children, but is known only once they are read.
        tree.nodes.push(RawNode::PLACEHOLDER);
        let makeup = match self.peek() {
            Some(b'(') => {
                self.sequence(tree, b')')?;
                Makeup::plain(Shape::Record)
            }
            Some(b'[') => {
                self.sequence(tree, b']')?;
                Makeup::plain(Shape::List)
            }
            Some(b'{') => {
                self.sequence(tree, b'}')?;
                Makeup::plain(Shape::Other)
            }
            _ => self.named_value(tree, parent)?,
        };
        let next = tree.nodes.len() as u32;
        tree.nodes[index] = RawNode { shape: makeup.shape, span: self.since(start), label, inner: makeup.inner, next };
        Ok(())
    }

    /// Reads a bare word, or a record with its name.
    fn named_value(&mut self, tree: &mut Tree, parent: Option<&OpenSequence>) -> Parsed<Makeup> {
        let Ahead { word, follower } = self.look_ahead();
        if word.is_empty() {
            return Err(self.unexpected("a value"));
        }
        let name = Span::new(self.at, self.at + word.len());
        if follower != Some(b'(') {
            self.at = name.end();
            let is_number = word.starts_with("inf") || word.starts_with("NaN");
            if is_number && self.skip_rest_of_range() {
                return Ok(Makeup::plain(Shape::Other));
            }
            return Ok(Makeup::plain(Shape::Word));
        }
        if let Some(parent) = parent
            && self.is_entry_name(word)
        {
            self.met_entry_as_value = true;
            return Err(self.unclosed(parent));
        }
        self.at = name.end();
        self.skip_trivia()?;
        self.sequence(tree, b')')?;
        Ok(Makeup { shape: Shape::Record, inner: name })
    }

    fn unclosed(&self, sequence: &OpenSequence) -> Box<SyntaxError> {
        let bracket = Span::of_byte(sequence.start);
        SyntaxError::syntax(bracket, format!("this bracket `{}` is never closed", bracket.of(self.text))).into()
    }

    /// Reads from an opening bracket to its `closer`.
    fn sequence(&mut self, tree: &mut Tree, closer: u8) -> Parsed {
        let mut sequence = OpenSequence { start: self.at, closer, has_labels: false };
        self.at += 1;
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            let message = format!("brackets are nested more than {MAX_DEPTH} deep, which is the limit");
            return Err(SyntaxError::new(SyntaxErrorKind::OverLimit, self.since(sequence.start), message).into());
        }
        let mut first_unnamed = None;
        loop {
            self.skip_trivia()?;
            match self.peek() {
                Some(next) if next == closer => break,
                None | Some(b')' | b']' | b'}') => return Err(self.unclosed(&sequence)),
                _ => {}
            }
            let label = self.label(&sequence)?;
            if label.is_empty() {
                first_unnamed = first_unnamed.or(Some(self.at));
            } else if let Some(unnamed) = first_unnamed {
                self.at = unnamed;
                return Err(self.unexpected("a field's name and `:`"));
            } else {
                sequence.has_labels = true;
            }
            self.value(tree, label, Some(&sequence))?;
            self.separator(&sequence)?;
        }
        self.at += 1;
        self.depth -= 1;
        Ok(())
    }

    /// Reads `name:` where there is one, and gives [`Span::NONE`] where there is none.
    fn label(&mut self, sequence: &OpenSequence) -> Parsed<Span> {
        if sequence.is_record()
            && let Some(name) = self.plain_field_name()
        {
            self.skip_trivia()?;
            return Ok(name);
        }
        if sequence.is_list() && self.peek() == Some(b'(') {
            return Ok(Span::NONE);
        }
        let ahead = self.look_ahead();
        if !ahead.word.is_empty() {
            match ahead.follower {
                Some(b':' | b'=') if sequence.is_record() => return self.field_name(ahead.word),
                // A list holds no fields, so this one belongs to the record around it.
                Some(b':') if sequence.is_list() => return Err(self.unclosed(sequence)),
                _ => {}
            }
        }
        if sequence.has_labels {
            return self.missing_label(&ahead, sequence);
        }
        Ok(Span::NONE)
    }

    /// Reads a name in ASCII with its `:` straight after it, if that comes next. Nearly every field starts so.
    #[inline]
    fn plain_field_name(&mut self) -> Option<Span> {
        let rest = &self.text.as_bytes()[self.at..];
        let length = ascii_word_length(rest);
        if length == 0 || rest[0].is_ascii_digit() || rest.get(length) != Some(&b':') {
            return None;
        }
        let name = Span::new(self.at, self.at + length);
        self.at = name.end() + ":".len();
        Some(name)
    }

    /// Reads `word` and the `:` or `=` that is known to follow it.
    #[inline]
    fn field_name(&mut self, word: &str) -> Parsed<Span> {
        let name = Span::new(self.at, self.at + word.len());
        self.at = name.end();
        self.skip_trivia()?;
        if self.peek() == Some(b'=') {
            self.slip(equals_sign(name, Span::of_byte(self.at)));
        }
        self.at += 1;
        self.skip_trivia()?;
        Ok(name)
    }

    /// Fails with the likeliest reason why no field starts here, among fields.
    fn missing_label(&mut self, ahead: &Ahead<'_>, record: &OpenSequence) -> Parsed<Span> {
        let word = ahead.word;
        let may_be_next_entry = ahead.follower == Some(b'(') && (word.is_empty() || self.is_entry_name(word));
        if may_be_next_entry {
            return Err(self.unclosed(record));
        }
        if word.is_empty() {
            return Err(self.unexpected("a field's name"));
        }
        let name = Span::new(self.at, self.at + word.len());
        self.at = name.end();
        self.skip_trivia()?;
        Err(SyntaxError::syntax(name, format!("expected `:` after {}", quoted(word))).into())
    }

    /// Reads what follows a value in `sequence`, up to the next value or a closing bracket.
    fn separator(&mut self, sequence: &OpenSequence) -> Parsed {
        if self.skip_byte(b',') {
            return Ok(());
        }
        let value_end = self.at;
        self.skip_trivia()?;
        match self.peek() {
            Some(b',') => self.at += 1,
            Some(b':') if sequence.is_map() => self.at += 1,
            None | Some(b')' | b']' | b'}') => {}
            _ => self.missing_separator(sequence, value_end)?,
        }
        Ok(())
    }

    /// A missing comma is only a slip where it is plain that the next field or row starts.
    fn missing_separator(&mut self, sequence: &OpenSequence, value_end: usize) -> Parsed {
        let Ahead { word, follower } = self.look_ahead();
        let starts_field = sequence.has_labels && !word.is_empty() && follower == Some(b':');
        let starts_row = sequence.is_list() && word.is_empty() && matches!(follower, Some(b'(' | b'"'));
        if starts_field || starts_row {
            self.slip(SyntaxError::missing_comma(value_end));
            return Ok(());
        }
        if follower == Some(b'(') && self.is_entry_name(word) {
            return Err(self.unclosed(sequence));
        }
        Err(self.unexpected(&format!("a comma or `{}`", char::from(sequence.closer))))
    }
}

fn equals_sign(name: Span, sign: Span) -> SyntaxError {
    let colon = Splice::new(Span::new(name.end(), sign.end()), ":");
    SyntaxError::syntax(sign, "a field's name is followed by `:`, not `=`").with_safe_fix("Use a colon", [colon])
}
