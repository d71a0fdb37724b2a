//! How a user's keys, words and texts are written in C#, so that any of them compiles.

use std::ops::RangeInclusive;

use crate::core::schema::identity::pascal_case;

/// The reserved words of C#, from "Keywords" in its language specification.
const KEYWORDS: &str = "abstract as base bool break byte case catch char checked class const continue decimal default \
    delegate do double else enum event explicit extern false finally fixed float for foreach goto if implicit in int \
    interface internal is lock long namespace new null object operator out override params private protected public \
    readonly ref return sbyte sealed short sizeof stackalloc static string struct switch this throw true try typeof \
    uint ulong unchecked unsafe ushort using virtual void volatile while";

/// The field in which an enum keeps its number, and so the one name that no member may have.
const ENUM_STORAGE: &str = "value__";

/// Letters that the oldest compiler in use knows: Latin, Greek, Cyrillic, kana, Han and Hangul. A later addition to
/// Unicode would be an error there.
const SAFE_LETTERS: [RangeInclusive<char>; 9] = [
    '\u{C0}'..='\u{217}',
    '\u{386}'..='\u{3CE}',
    '\u{400}'..='\u{481}',
    '\u{490}'..='\u{4BF}',
    '\u{3041}'..='\u{3094}',
    '\u{30A1}'..='\u{30FA}',
    '\u{30FC}'..='\u{30FC}',
    '\u{4E00}'..='\u{9FA5}',
    '\u{AC00}'..='\u{D7A3}',
];

/// Mono's compiler refuses an identifier of more than 512 characters.
const LONGEST_CONSTANT: usize = 400;

/// A field keeps the name that it has in the JSON, since JsonUtility goes by that.
pub(super) fn field_name(name: &str) -> String {
    let is_keyword = KEYWORDS.split(' ').any(|keyword| keyword == name);
    if is_keyword { format!("@{name}") } else { name.to_owned() }
}

/// No member may have the name of its class. No key starts with an underscore, so that makes no new clash.
pub(super) fn member_name(key: &str, class: &str) -> String {
    let name = pascal_case(key);
    if name == class { format!("_{name}") } else { name }
}

/// It follows from the key and the id alone, so a new definition never takes over the name of another.
pub(super) fn constant_name(key: &str, id: u32, class: &str) -> String {
    let name = member_name(key, class);
    if name.len() <= LONGEST_CONSTANT {
        return name;
    }
    format!("_{}_{id}", &name[..LONGEST_CONSTANT])
}

/// A word keeps its spelling where it can. Otherwise it starts with an underscore, as no word does.
pub(super) fn enum_member(word: &str) -> String {
    if word != ENUM_STORAGE && word.chars().all(is_safe_in_identifier) {
        return field_name(word);
    }
    let mut name = String::from("_");
    for character in word.chars() {
        if character != '_' && is_safe_in_identifier(character) {
            name.push(character);
        } else {
            name += &format!("_{:X}_", u32::from(character));
        }
    }
    name
}

fn is_safe_in_identifier(character: char) -> bool {
    let is_safe_letter = character.is_alphabetic() && SAFE_LETTERS.iter().any(|letters| letters.contains(&character));
    character == '_' || character.is_ascii_alphanumeric() || is_safe_letter
}

pub(super) fn string_literal(text: &str) -> String {
    let mut literal = String::from('"');
    for unit in text.encode_utf16() {
        match u8::try_from(unit) {
            Ok(plain @ b' '..=b'~') if !matches!(plain, b'"' | b'\\') => literal.push(plain.into()),
            _ => literal += &format!("\\u{unit:04X}"),
        }
    }
    literal + "\""
}

/// One line of a doc comment, which is XML.
pub(super) fn comment_text(line: &str) -> String {
    // C# ends a line at the two separators too, and XML has no place for the last two.
    let cannot_stand = |character: char| {
        character.is_control() || matches!(character, '\u{2028}' | '\u{2029}' | '\u{FFFE}' | '\u{FFFF}')
    };
    quick_xml::escape::partial_escape(line.replace(cannot_stand, " ")).into_owned()
}
