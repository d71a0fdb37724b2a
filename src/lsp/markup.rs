//! A hover's cards as Markdown or as plain text. What users have written stays text in either.

use lsp_types::{MarkupContent, MarkupKind};

use crate::core::assist::card::{Card, Paragraph};
use crate::core::text::phrase::printable;

/// A longer paragraph would hide the text that the hover is about.
const LONGEST_PARAGRAPH: usize = 1000;

pub(super) fn markup(cards: &[Card], shows_markdown: bool) -> MarkupContent {
    let shown = |text: &str| if shows_markdown { escaped(&one_line(text)) } else { one_line(text) };
    let mut blocks = Vec::new();
    for card in cards {
        if shows_markdown && !blocks.is_empty() {
            blocks.push("---".to_owned());
        }
        let title = shown(&card.title);
        blocks.push(if shows_markdown { format!("**{title}**") } else { title });
        for paragraph in &card.paragraphs {
            match paragraph {
                Paragraph::Prose(prose) => blocks.push(shown(prose)),
                Paragraph::List(lines) => {
                    let items: Vec<_> = lines.iter().map(|line| format!("- {}", shown(line))).collect();
                    blocks.push(items.join("\n"));
                }
            }
        }
    }
    let kind = if shows_markdown { MarkupKind::Markdown } else { MarkupKind::PlainText };
    MarkupContent { kind, value: blocks.join("\n\n") }
}

fn one_line(text: &str) -> String {
    let kept = &text[..text.floor_char_boundary(LONGEST_PARAGRAPH)];
    let ellipsis = if kept.len() < text.len() { "…" } else { "" };
    let words: Vec<_> = kept.split_whitespace().collect();
    printable(&words.join(" ")).into_owned() + ellipsis
}

/// Some editors show the backslashes, so there is one only where a character could be taken for markup.
fn escaped(line: &str) -> String {
    let mut safe = String::new();
    for (offset, character) in line.char_indices() {
        if could_be_markup(&line[..offset], character, &line[offset + character.len_utf8()..]) {
            safe.push('\\');
        }
        safe.push(character);
    }
    safe
}

fn could_be_markup(before: &str, character: char, after: &str) -> bool {
    let follows_list_number = !before.is_empty() && before.bytes().all(|byte| byte.is_ascii_digit());
    let follows_www = before.get(before.len().saturating_sub(3)..).is_some_and(|end| end.eq_ignore_ascii_case("www"));
    match character {
        '\\' | '`' | '*' | '[' | ']' | '<' | '>' | '|' | '~' | '$' | '@' => true,
        '&' => !after.starts_with(' '),
        '_' => !(before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric)),
        '#' | '-' | '+' | '=' => before.is_empty(),
        ':' => after.starts_with("//"),
        '.' | ')' => (follows_list_number && !after.starts_with(char::is_numeric)) || follows_www,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

    use super::*;
    use crate::tests::fixture::seeded;

    proptest! {
        #![proptest_config(seeded(1000))]

        #[test]
        fn any_text_reads_back_as_one_plain_paragraph(text in "([ -/:-@\\[-`{-~\n]|a|1|&lt;|<b>|\\[a\\]\\(b\\)|    ){1,12}a") {
            let markdown = escaped(&one_line(&text));
            let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_MATH;
            let mut read = String::new();
            for event in Parser::new_ext(&markdown, options) {
                match event {
                    Event::Text(words) => read += &words,
                    Event::Start(Tag::Paragraph) | Event::End(TagEnd::Paragraph) => {}
                    markup => prop_assert!(false, "{markdown} has {markup:?}"),
                }
            }
            prop_assert_eq!(read, one_line(&text));
        }
    }

    #[test]
    fn an_address_becomes_no_link_and_a_key_gets_no_backslash() {
        assert_eq!(escaped("https://a.example www.b.example tin_ore"), r"https\://a.example www\.b.example tin_ore");
    }
}
