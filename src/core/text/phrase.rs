//! Users' text and numbers, made fit for a message.

use std::borrow::Cow;

/// Characters that a terminal would obey, or that reorder the text around them.
fn is_unprintable(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// `text` with each control character replaced by a visible sign.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return Cow::Borrowed(text);
    }
    text.chars().map(|character| if is_unprintable(character) { '\u{FFFD}' } else { character }).collect()
}

/// `text` in backticks, cut when long.
pub(crate) fn quoted(text: &str) -> String {
    let kept = &text[..text.floor_char_boundary(80)];
    format!("`{}{}`", printable(kept), if kept.len() < text.len() { "…" } else { "" })
}

/// `a, b or c`, with `joint` before the last.
pub(crate) fn listed(items: impl IntoIterator<Item = impl ToString>, joint: &str) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.as_slice() {
        [all @ .., last] if !all.is_empty() => format!("{} {joint} {last}", all.join(", ")),
        _ => items.concat(),
    }
}

/// `1 error`, `2 errors`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The shortest text that reads back as exactly `value`.
pub(crate) fn exact(value: f64) -> String {
    let plain = value == 0.0 || (1e-4..1e6).contains(&value.abs());
    let (decimal, scientific) = (value.to_string(), format!("{value:e}"));
    if plain || decimal.len() <= scientific.len() { decimal } else { scientific }
}

/// `value` rounded to `digits` significant digits.
pub(crate) fn significant(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}

/// `value` to at most `digits` significant digits.
pub(crate) fn rounded(value: f64, digits: usize) -> String {
    exact(significant(value, digits))
}

/// `text` with its first letter in upper case.
pub(crate) fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}
