//! Picks the value of a field out of text that does not parse.

/// What may stand between a field's name and its value, even in damaged text.
const SIGNS: [char; 3] = [':', '=', '"'];
const OPENING_QUOTES: [char; 4] = ['"', '\'', '“', '„'];

/// The word or number after the first `field:` outside line comments.
pub(crate) fn salvage_word<'a>(text: &'a str, field: &str) -> Option<&'a str> {
    salvage(text, field, is_in_word)
}

/// The same, for a value that may have several words.
pub(crate) fn salvage_words<'a>(text: &'a str, field: &str) -> Option<&'a str> {
    salvage(text, field, |character| is_in_word(character) || character == ' ')
}

pub(crate) fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn salvage<'a>(text: &'a str, field: &str, is_in_value: fn(char) -> bool) -> Option<&'a str> {
    for line in text.lines() {
        let code = line.split_once("//").map_or(line, |(code, _comment)| code);
        for (start, _) in code.match_indices(field) {
            let is_tail_of_another_name = code[..start].ends_with(is_in_word);
            if is_tail_of_another_name {
                continue;
            }
            if let Some(value) = value_at(&code[start + field.len()..], is_in_value) {
                return Some(value);
            }
        }
    }
    None
}

fn value_at(after_name: &str, is_in_value: fn(char) -> bool) -> Option<&str> {
    let after_sign = after_name.trim_start().strip_prefix(SIGNS)?;
    let unquoted = after_sign.trim_start().trim_start_matches(OPENING_QUOTES);
    let length = unquoted.find(|next| !is_in_value(next)).unwrap_or(unquoted.len());
    let value = unquoted[..length].trim_end();
    if value.is_empty() { None } else { Some(value) }
}
