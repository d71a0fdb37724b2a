//! Tells the parts of RON text apart, to colour them. Unlike the parser, it goes on through any fault.

use super::document::line_end;
use super::span::Span;
use super::trivia::{Comment, SearchBudget, comment_at};
use super::word::first_word;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum TokenKind {
    Comment,
    Text,
    Number,
    FieldName,
    /// A variant, a struct's name, `true` or `false`.
    Word,
    /// Brackets, commas, space, and whatever is not RON.
    Other,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Token {
    pub kind: TokenKind,
    pub span: Span,
}

/// The tokens follow one another with no gap, and cover all of `text`.
pub(crate) fn tokens(text: &str) -> Vec<Token> {
    let mut budget = SearchBudget::for_text(text);
    let mut tokens = Vec::new();
    let mut start = 0;
    while start < text.len() {
        let token = match comment_at(text, start, &mut budget) {
            Comment::EndsAt(end) => Token { kind: TokenKind::Comment, span: Span::new(start, end) },
            Comment::Unclosed => Token { kind: TokenKind::Comment, span: Span::new(start, text.len()) },
            Comment::Absent => token_at(text, start),
        };
        start = token.span.end();
        tokens.push(token);
    }
    tokens
}

fn token_at(text: &str, start: usize) -> Token {
    let rest = &text[start..];
    let token = |kind: TokenKind, length: usize| Token { kind, span: Span::new(start, start + length) };
    match rest.as_bytes() {
        [b'"', ..] => token(TokenKind::Text, string_length(rest)),
        [b'r', b'"', ..] | [b'r', b'#', b'"' | b'#', ..] => token(TokenKind::Text, raw_string_length(rest)),
        [b'0'..=b'9', ..] | [b'-' | b'+' | b'.', b'0'..=b'9', ..] => token(TokenKind::Number, number_length(rest)),
        _ => match first_word(rest) {
            "" => token(TokenKind::Other, rest.ceil_char_boundary(1)),
            word if rest[word.len()..].trim_start().starts_with(':') => token(TokenKind::FieldName, word.len()),
            word => token(TokenKind::Word, word.len()),
        },
    }
}

/// A string that is never closed ends with its line.
fn string_length(text: &str) -> usize {
    let mut is_escaped = false;
    for (offset, byte) in text.bytes().enumerate().skip(1) {
        if byte == b'"' && !is_escaped {
            return offset + 1;
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    line_end(text, 0)
}

fn raw_string_length(text: &str) -> usize {
    let hash_count = text["r".len()..].bytes().take_while(|byte| *byte == b'#').count();
    let closer = format!("\"{}", "#".repeat(hash_count));
    let inside = text.ceil_char_boundary("r".len() + closer.len());
    text[inside..].find(&closer).map_or(text.len(), |offset| inside + offset + closer.len())
}

fn number_length(text: &str) -> usize {
    text.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || b"._+-".contains(byte)).count()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::tests::fixture::seeded;

    #[test]
    fn each_part_is_told_by_what_it_is() {
        let text = r##"Item(name: "a \" // b", a: -1.5e-3, /* c */ b: r#"x"y"#) "open"##;
        let of_kind = |kind: TokenKind| -> Vec<_> {
            tokens(text).iter().filter(|token| token.kind == kind).map(|token| token.span.of(text)).collect()
        };
        assert_eq!(of_kind(TokenKind::Word), ["Item"]);
        assert_eq!(of_kind(TokenKind::FieldName), ["name", "a", "b"]);
        assert_eq!(of_kind(TokenKind::Number), ["-1.5e-3"]);
        assert_eq!(of_kind(TokenKind::Comment), ["/* c */"]);
        assert_eq!(of_kind(TokenKind::Text), [r#""a \" // b""#, r##"r#"x"y"#"##, "\"open"]);
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn the_tokens_of_any_text_add_up_to_it(text in "[r#\"\\\\/*1.e:é“ \n-]{0,24}") {
            let joined: String = tokens(&text).iter().map(|token| token.span.of(&text)).collect();
            prop_assert_eq!(joined, text);
        }
    }
}
