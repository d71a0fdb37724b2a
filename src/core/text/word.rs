//! Identifiers: the names of fields, structs and variants.

use unicode_ident::is_xid_continue;

const RAW_PREFIX: &str = "r#";

/// For each byte. One look-up costs less than four comparisons.
static IS_IN_ASCII_WORD: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0_u8;
    while byte.is_ascii() {
        table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
        byte += 1;
    }
    table
};

/// The identifier that `text` starts with, with any `r#`. It is empty if there is none.
#[inline]
pub(super) fn first_word(text: &str) -> &str {
    &text[..word_length(text)]
}

#[inline]
fn word_length(text: &str) -> usize {
    // Nearly every word is ASCII, which is measured without decoding characters.
    let ascii_length = ascii_word_length(text.as_bytes());
    match text.as_bytes() {
        [b'0'..=b'9', ..] => 0,
        [b'r', b'#', ..] => raw_word_length(text),
        bytes if bytes.get(ascii_length).is_none_or(u8::is_ascii) => ascii_length,
        _ => text.find(|next| !is_word_character(next)).unwrap_or(text.len()),
    }
}

/// How many ASCII letters, digits and underscores `bytes` start with.
#[inline]
pub(super) fn ascii_word_length(bytes: &[u8]) -> usize {
    bytes.iter().position(|&byte| !IS_IN_ASCII_WORD[usize::from(byte)]).unwrap_or(bytes.len())
}

fn raw_word_length(text: &str) -> usize {
    let name = &text[RAW_PREFIX.len()..];
    let ends_name = |next: char| !is_word_character(next) && !matches!(next, '.' | '+' | '-');
    match name.find(ends_name).unwrap_or(name.len()) {
        0 => "r".len(),
        length => RAW_PREFIX.len() + length,
    }
}

/// This is wider than ron by a few numerals such as `²`, which format 1 has always let through.
fn is_word_character(character: char) -> bool {
    is_xid_continue(character) || character.is_alphanumeric()
}

/// Whether `text` can be written bare as the name of a variant. Some words are values of their own.
pub(crate) fn is_variant_name(text: &str) -> bool {
    let is_value = ["None", "Some", "true", "false", "inf", "NaN"].contains(&text);
    text.starts_with(char::is_alphabetic) && text.chars().all(is_xid_continue) && !is_value
}

/// The name that an identifier stands for: `r#type` is `type`.
#[inline]
pub(super) fn bare_name(word: &str) -> &str {
    word.strip_prefix(RAW_PREFIX).unwrap_or(word)
}

/// The same as `==`. A cold check compares millions of short names, for which this is faster than a call to `memcmp`.
#[inline]
pub(crate) fn is_same_name(one: &str, other: &str) -> bool {
    one.len() == other.len() && one.bytes().zip(other.bytes()).all(|(own, theirs)| own == theirs)
}
