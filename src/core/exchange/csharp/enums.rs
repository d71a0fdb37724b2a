//! The enums, and the way to each from the word that the export has.

use std::collections::BTreeSet;

use super::code::Code;
use super::model::{Enum, Model};
use super::spelling::{enum_member, string_literal};

pub(super) const WORDS_CLASS: &str = "CatalogWords";

/// The name of the method that turns a word into a member of this enum.
pub(super) fn reader_of(enum_name: &str) -> String {
    format!("To{enum_name}")
}

pub(super) fn write(model: &Model) -> Code {
    let mut code = Code::new();
    for enumeration in &model.enums {
        write_enum(enumeration, &mut code);
    }
    code.gap();
    code.summary("Turns the words of the export into enums.");
    code.open(&format!("public static class {WORDS_CLASS}"));
    for enumeration in &model.enums {
        write_reader(enumeration, &mut code);
    }
    code.close();
    code
}

fn write_enum(enumeration: &Enum, code: &mut Code) {
    code.gap();
    code.summary("Each number follows from its word, and so stays when other words are added or moved.");
    code.open(&format!("public enum {}", enumeration.name));
    code.summary("No value, or a word that was added after this code was written.");
    code.line("None = 0,");
    let mut taken = BTreeSet::from([0]);
    for word in &enumeration.words {
        let mut number = number_of(word);
        while !taken.insert(number) {
            number += 1;
        }
        code.line(&format!("{} = {number},", enum_member(word)));
    }
    code.close();
}

/// Unity stores an enum in scenes and assets by its number, so that must not be a position in the declaration. This is
/// 30 bits of the word's 32-bit FNV-1a hash, which leaves room to step past a number that is taken.
pub(super) fn number_of(word: &str) -> u32 {
    const OFFSET_BASIS: u32 = 0x811C_9DC5;
    const PRIME: u32 = 0x0100_0193;

    let mut hash = OFFSET_BASIS;
    for byte in word.bytes() {
        hash = (hash ^ u32::from(byte)).wrapping_mul(PRIME);
    }
    hash >> 2
}

fn write_reader(enumeration: &Enum, code: &mut Code) {
    let name = &enumeration.name;
    code.gap();
    code.summary(&format!("The {name} with this word, or None."));
    code.open(&format!("public static {name} {}(string word)", reader_of(name)));
    code.open("switch (word)");
    for word in &enumeration.words {
        code.line(&format!("case {}: return {name}.{};", string_literal(word), enum_member(word)));
    }
    code.line(&format!("default: return {name}.None;"));
    code.close();
    code.close();
}
