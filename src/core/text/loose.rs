//! Reads RON that someone is in the middle of typing. It reports nothing, and makes the best of whatever is there.

use std::borrow::Cow;

use super::cursor::{Ahead, Parser};
use super::document::line_end;
use super::literal::unescape;
use super::span::Span;
use super::syntax_error::MAX_DEPTH;
use super::tree::{Makeup, Shape};
use super::trivia::{Comment, SearchBudget, comment_at};
use super::word::bare_name;

/// Of one record. No schema has as many, and looking each up among all the others would take quadratic time.
const MOST_FIELDS: usize = 1000;
/// Where a string with no closing quote is taken to end.
const ENDS_OPEN_STRING: [char; 5] = [',', ')', ']', '\r', '\n'];

/// A value, or what there is of one. Its spans count from the start of the whole text.
#[derive(Debug)]
pub(crate) struct LooseValue {
    /// The field's name before it.
    pub label: Option<Span>,
    pub span: Span,
    pub form: Form,
}

#[derive(Debug)]
pub(crate) enum Form {
    /// A field's name has no value yet. The span is the room for one.
    Missing,
    /// A variant, a boolean, or a field's name that has no colon yet.
    Word,
    Number,
    Text(LooseText),
    Record(Brackets),
    List(Brackets),
}

#[derive(Debug)]
pub(crate) struct LooseText {
    /// Between the quotes.
    pub content: Span,
    pub is_closed: bool,
    has_escapes: bool,
}

#[derive(Debug)]
pub(crate) struct Brackets {
    /// The word before a record's bracket.
    pub name: Option<Span>,
    /// From after the opening bracket to the closing one, or to where that is missed.
    pub inside: Span,
    pub items: Vec<LooseValue>,
}

impl LooseText {
    pub fn value<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let written = self.content.of(text);
        if self.has_escapes { unescape(written).into() } else { written.into() }
    }
}

impl LooseValue {
    /// The field's name, without any `r#`.
    pub fn label_in<'a>(&self, text: &'a str) -> Option<&'a str> {
        self.label.map(|label| bare_name(label.of(text)))
    }

    /// The brackets of `Some(…)`, if this is that.
    pub fn as_some(&self, text: &str) -> Option<&Brackets> {
        match &self.form {
            Form::Record(brackets) if brackets.name.is_some_and(|name| name.of(text) == "Some") => Some(brackets),
            _ => None,
        }
    }
}

/// The values that stand side by side in one part of a text, and the comments anywhere in it.
#[derive(Debug)]
pub(crate) struct LooseReading {
    pub values: Vec<LooseValue>,
    pub comments: Vec<Span>,
}

pub(crate) fn read_loosely(text: &str, part: Span) -> LooseReading {
    let mut budget = SearchBudget::for_text(part.of(text));
    let mut parser = Parser::new(&text[..part.end()], &mut budget);
    parser.at = part.start();
    let mut reader = LooseReader { parser, comments: Vec::new() };
    let mut values = Vec::new();
    while reader.next_byte().is_some() {
        values.extend(reader.value(None, Within::Nothing));
    }
    LooseReading { values, comments: reader.comments }
}

/// Where the value of a whole text starts, after any attributes.
pub(crate) fn value_start(text: &str) -> usize {
    let mut budget = SearchBudget::for_text(text);
    let mut parser = Parser::new(text, &mut budget);
    // After an error the parser stands at its start, which is as good a place as any.
    let _extensions = parser.preamble();
    parser.at
}

#[derive(Clone, Copy, PartialEq)]
enum Within {
    Nothing,
    List,
    Record,
    /// A record that is a row of a list.
    Row,
}

struct LooseReader<'a> {
    parser: Parser<'a>,
    comments: Vec<Span>,
}

impl LooseReader<'_> {
    /// Moves past white space and comments. A comment that is never closed ends with its line.
    fn next_byte(&mut self) -> Option<u8> {
        let text = self.parser.text;
        loop {
            let start = text.len() - self.parser.rest().trim_start().len();
            self.parser.at = start;
            self.parser.at = match comment_at(text, start, self.parser.budget) {
                Comment::EndsAt(end) => end,
                Comment::Unclosed => line_end(text, start),
                Comment::Absent => return self.parser.peek(),
            };
            self.comments.push(self.parser.since(start));
        }
    }

    /// Reads the value that comes next. If none does, it moves past one character.
    fn value(&mut self, label: Option<Span>, within: Within) -> Option<LooseValue> {
        let start = self.parser.at;
        let Some(form) = self.form(label, within) else {
            self.parser.at = self.parser.text.ceil_char_boundary(start + 1);
            return None;
        };
        Some(LooseValue { label, span: self.parser.since(start), form })
    }

    fn form(&mut self, label: Option<Span>, within: Within) -> Option<Form> {
        let start = self.parser.at;
        let record = if within == Within::List { Within::Row } else { Within::Record };
        match self.parser.peek()? {
            b'(' => return self.brackets(None, record).map(Form::Record),
            b'[' => return self.brackets(None, Within::List).map(Form::List),
            _ => {}
        }
        match self.parser.scalar(label.unwrap_or_default()) {
            Ok(Some(scalar)) => return Some(form_of(scalar)),
            Err(_) if self.parser.text[start..].starts_with('"') => return Some(self.open_string(start)),
            Ok(None) | Err(_) => self.parser.at = start,
        }
        let Ahead { word, follower } = self.parser.look_ahead();
        if word.is_empty() {
            return None;
        }
        self.parser.at += word.len();
        // A bracket on a later line is more likely to open the next row, unless the word starts a definition.
        let is_on_this_line = self.parser.rest().trim_start_matches(' ').starts_with('(');
        if follower == Some(b'(') && (is_on_this_line || within == Within::Nothing) {
            let name = self.parser.since(start);
            if self.next_byte() == Some(b'(') {
                return self
                    .brackets(Some(name), if word == "Some" { Within::Record } else { record })
                    .map(Form::Record);
            }
            self.parser.at = name.end();
        }
        Some(Form::Word)
    }

    fn open_string(&mut self, quote: usize) -> Form {
        self.parser.at = quote + 1;
        let rest = self.parser.rest();
        self.parser.at += rest.find(ENDS_OPEN_STRING).unwrap_or(rest.len());
        Form::Text(LooseText { content: self.parser.since(quote + 1), is_closed: false, has_escapes: false })
    }

    /// Reads from an opening bracket to its closer, or to the first thing that belongs to the brackets around it.
    fn brackets(&mut self, name: Option<Span>, within: Within) -> Option<Brackets> {
        if self.parser.depth >= MAX_DEPTH {
            return None;
        }
        self.parser.depth += 1;
        self.parser.at += 1;
        let start = self.parser.at;
        let mut items = Vec::new();
        while let Some(next) = self.next_byte() {
            let is_field = self.is_at_field();
            let belongs_outside = if within == Within::List { is_field } else { within == Within::Row && next == b'(' };
            if belongs_outside || matches!(next, b')' | b']') {
                break;
            }
            if is_field {
                items.push(self.field(within));
            } else {
                items.extend(self.value(None, within));
            }
        }
        if within != Within::List {
            items.truncate(MOST_FIELDS);
        }
        let inside = self.parser.since(start);
        self.parser.skip_byte(if within == Within::List { b']' } else { b')' });
        self.parser.depth -= 1;
        Some(Brackets { name, inside, items })
    }

    fn is_at_field(&mut self) -> bool {
        let Ahead { word, follower } = self.parser.look_ahead();
        !word.is_empty() && follower == Some(b':')
    }

    fn field(&mut self, within: Within) -> LooseValue {
        let start = self.parser.at;
        self.parser.at += self.parser.look_ahead().word.len();
        let label = Some(self.parser.since(start));
        self.next_byte();
        self.parser.skip_byte(b':');

        let after_colon = self.parser.at;
        let next = self.next_byte();
        let room = Span::new(after_colon, line_end(&self.parser.text[..self.parser.at], after_colon));
        // No value in a row starts on a later line with a bracket, and the next row does.
        let starts_next_row = within == Within::Row && next == Some(b'(') && room.end() < self.parser.at;
        let has_value = !matches!(next, None | Some(b',' | b')' | b']')) && !self.is_at_field() && !starts_next_row;
        if has_value && let Some(value) = self.value(label, Within::Record) {
            return value;
        }
        LooseValue { label, span: room, form: Form::Missing }
    }
}

fn form_of(scalar: Makeup) -> Form {
    match scalar.shape {
        Shape::Text | Shape::EscapedText => {
            let has_escapes = scalar.shape == Shape::EscapedText;
            Form::Text(LooseText { content: scalar.inner, is_closed: true, has_escapes })
        }
        _ => Form::Number,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outline(value: &LooseValue, text: &str) -> String {
        let items =
            |brackets: &Brackets| Vec::from_iter(brackets.items.iter().map(|item| outline(item, text))).join(" ");
        let form = match &value.form {
            Form::Missing => "?".to_owned(),
            Form::Word | Form::Number => value.span.of(text).to_owned(),
            Form::Text(string) => format!("<{}>", string.value(text)),
            Form::Record(brackets) => format!("({})", items(brackets)),
            Form::List(brackets) => format!("[{}]", items(brackets)),
        };
        value.label_in(text).map(|label| format!("{label}=")).unwrap_or_default() + &form
    }

    #[track_caller]
    fn assert_reads(text: &str, expected: &str) {
        assert_eq!(outline(&read_loosely(text, Span::new(0, text.len())).values[0], text), expected);
    }

    #[test]
    fn what_is_half_typed_costs_nothing_after_it() {
        assert_reads("B(a: 1, na\n b: \"x\\ty\")", "(a=1 na b=<x\ty>)");
        assert_reads("B(a: \n b: 2, c: )", "(a=? b=2 c=?)");
        assert_reads("B(a: [(s: \"sil\n (s: \"tin\")], b: 2)", "(a=[(s=<sil>) (s=<tin>)] b=2)");
        assert_reads("B(a: [(s: \n (s: 1)], b: 2)", "(a=[(s=?) (s=1)] b=2)");
        assert_reads("B(a: [\"x\", b: 2)", "(a=[<x>] b=2)");
        assert_reads("B(a: \"x, b: \"y\") /* ", "(a=<x> b=<y>)");
    }

    #[test]
    fn any_depth_of_brackets_is_read() {
        let text = "([".repeat(100_000);
        assert_eq!(read_loosely(&text, Span::new(0, text.len())).values[0].span.start(), 0);
    }
}
