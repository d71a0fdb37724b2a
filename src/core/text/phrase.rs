//! Users' text and numbers, made fit for a message.

use std::borrow::Cow;
use std::ops::Range;

const REPLACEMENT_SIGN: &str = "\u{FFFD}";
/// A longer quotation would bury the message that it stands in.
const MOST_QUOTED_BYTES: usize = 80;
/// Numbers of these sizes read better with no exponent, even where one would be shorter.
const EVERYDAY_SIZES: Range<f64> = 1e-4..1e6;

/// Characters that a terminal would obey, or that reorder the text around them.
fn is_unprintable(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// `text` with each control character replaced by a visible sign.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return Cow::Borrowed(text);
    }
    Cow::Owned(text.replace(is_unprintable, REPLACEMENT_SIGN))
}

/// `text` in backticks, cut when long.
pub(crate) fn quoted(text: &str) -> String {
    let kept = &text[..text.floor_char_boundary(MOST_QUOTED_BYTES)];
    let ellipsis = if kept.len() < text.len() { "…" } else { "" };
    format!("`{}{ellipsis}`", printable(kept))
}

/// The end of a message about an unknown word. It is empty if no known word is near.
pub(crate) fn did_you_mean(nearest: Option<&str>) -> String {
    match nearest {
        Some(word) => format!("; did you mean {}?", quoted(word)),
        None => String::new(),
    }
}

/// `a, b or c`, with `joint` before the last.
pub(crate) fn listed(items: impl IntoIterator<Item = impl ToString>, joint: &str) -> String {
    let mut items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() {
        return last;
    }
    format!("{} {joint} {last}", items.join(", "))
}

/// `a, b and 3 more`, with at most `most` by name.
pub(crate) fn listed_up_to(most: usize, items: impl ExactSizeIterator<Item = impl ToString>) -> String {
    let unnamed = items.len().saturating_sub(most);
    let mut names: Vec<_> = items.take(most).map(|item| item.to_string()).collect();
    if unnamed > 0 {
        names.push(format!("{unnamed} more"));
    }
    listed(names, "and")
}

/// `1 error`, `2 errors`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    let ending = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{ending}")
}

/// The shortest text that reads back as exactly `value`.
pub(crate) fn exact(value: f64) -> String {
    let decimal = value.to_string();
    if value == 0.0 || EVERYDAY_SIZES.contains(&value.abs()) {
        return decimal;
    }
    let scientific = format!("{value:e}");
    if decimal.len() <= scientific.len() { decimal } else { scientific }
}

/// `value` rounded to `digits` significant digits.
pub(crate) fn significant(value: f64, digits: usize) -> f64 {
    let decimals = digits - 1;
    format!("{value:.decimals$e}").parse().unwrap_or(value)
}

/// `value` to at most `digits` significant digits.
pub(crate) fn rounded(value: f64, digits: usize) -> String {
    exact(significant(value, digits))
}

/// `text` with its first letter in upper case.
pub(crate) fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    match characters.next() {
        Some(first) => first.to_uppercase().chain(characters).collect(),
        None => String::new(),
    }
}

/// A name from the files as words for a sentence: `primary ore` for `PrimaryOre`, `primary_ore` or `primary-ore`.
pub(crate) fn in_words(name: &str) -> String {
    let mut words = String::new();
    let mut follows_lower_case = false;
    for letter in name.chars() {
        if letter.is_uppercase() && follows_lower_case {
            words.push(' ');
        }
        match letter {
            '_' | '-' => words.push(' '),
            _ => words.extend(letter.to_lowercase()),
        }
        follows_lower_case = letter.is_lowercase();
    }
    words
}

/// A message as a whole sentence, with its capital and its closing mark.
#[cfg(feature = "gui")]
pub(crate) fn sentence(message: &str) -> String {
    let mut sentence = capitalised(message.trim_end());
    if !sentence.ends_with(['.', '?', '!', ':', '…']) {
        sentence.push('.');
    }
    sentence
}
