//! The values of RON's numbers and strings, and the way back.

use std::borrow::Cow;

/// The characters that word processors and web pages put for a minus.
pub(crate) const MINUS_SIGNS: [char; 5] = ['−', '–', '—', '‐', '‑'];

fn without_decoration(token: &str) -> Cow<'_, str> {
    if token.is_ascii() && !token.contains('_') {
        return Cow::Borrowed(token);
    }
    token.replace('_', "").replace(MINUS_SIGNS, "-").into()
}

/// An integer in any of RON's spellings. One too large to hold saturates.
pub(crate) fn whole_number(token: &str) -> Option<i128> {
    if let Ok(plain) = token.parse::<i64>() {
        return Some(plain.into());
    }
    let token = without_decoration(token);
    let unsigned = token.strip_prefix(['-', '+']).unwrap_or(&token);
    let suffixes = ["u8", "u16", "u32", "u64", "u128", "i8", "i16", "i32", "i64", "i128"];
    let unsigned = suffixes.iter().find_map(|suffix| unsigned.strip_suffix(suffix)).unwrap_or(unsigned);
    let prefixed = [("0x", 16), ("0o", 8), ("0b", 2)]
        .iter()
        .find_map(|&(prefix, radix)| Some((unsigned.strip_prefix(prefix)?, radix)));
    let (digits, radix) = prefixed.unwrap_or((unsigned, 10));
    if digits.is_empty() || !digits.chars().all(|digit| digit.is_digit(radix)) {
        return None;
    }
    let size = i128::from_str_radix(digits, radix).unwrap_or(i128::MAX);
    Some(if token.starts_with('-') { -size } else { size })
}

/// A real number in any of RON's spellings, or with a decimal comma. It need not be finite.
pub(crate) fn real_number(token: &str) -> Option<f64> {
    token.parse().ok().or_else(|| {
        let plain = without_decoration(token).replace(',', ".");
        let whole = whole_number(token).map(|whole| whole as f64);
        whole.or_else(|| plain.strip_suffix("f64").or(plain.strip_suffix("f32")).unwrap_or(&plain).parse().ok())
    })
}

/// The character that an escape stands for and the escape's length, given the text after the backslash.
pub(super) fn escape(after: &str) -> Option<(char, usize)> {
    let hexadecimal = |digits: &str| u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'));
    let simple = match after.bytes().next()? {
        b'n' => '\n',
        b'r' => '\r',
        b't' => '\t',
        b'0' => '\0',
        plain @ (b'\\' | b'"' | b'\'') => char::from(plain),
        b'x' => return Some((char::from_u32(hexadecimal(after.get(1..3)?)?).filter(char::is_ascii)?, 3)),
        b'u' => {
            let braced = after.strip_prefix("u{")?;
            let digits = braced.bytes().take(7).position(|byte| byte == b'}')?;
            return Some((char::from_u32(hexadecimal(&braced[..digits])?)?, digits + 3));
        }
        _ => return None,
    };
    Some((simple, 1))
}

/// The text between a string's quotes, with its escapes resolved. A backslash that starts none stays.
pub(super) fn unescape(mut written: &str) -> String {
    let mut text = String::with_capacity(written.len());
    while let Some((before, after)) = written.split_once('\\') {
        let (character, length) = escape(after).unwrap_or(('\\', 0));
        text += before;
        text.push(character);
        written = &after[length..];
    }
    text + written
}

/// `text` as a RON string on one line.
pub(crate) fn string_literal(text: &str) -> String {
    let mut literal = String::from('"');
    for character in text.chars() {
        if matches!(character, '"' | '\\') || character.is_control() {
            literal.extend(character.escape_default());
        } else {
            literal.push(character);
        }
    }
    literal + "\""
}
