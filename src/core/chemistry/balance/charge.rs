//! Parts a species' charge from its formula: `Cu^2+`, `Cu²⁺`, `Cu+2`, `Cu++` or `Cl-`.

use crate::core::chemistry::formula::superscript_digit;

pub(super) struct ChargedText<'a> {
    pub formula: &'a str,
    pub charge: i32,
}

/// What an equation shows about a digit before a sign, as in `VO2+`.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Notation {
    /// Some charge in it is written as in `Ca+2` or `Ca++`, so such a digit is a count.
    SizeAfterSign,
    Unknown,
}

impl Notation {
    pub fn of<'a>(mut species: impl Iterator<Item = &'a str>) -> Self {
        let has_size_after_sign = species.any(|text| !text.contains('^') && from_first_sign(text).chars().count() > 1);
        if has_size_after_sign { Self::SizeAfterSign } else { Self::Unknown }
    }
}

/// `None` where the charge is unclear.
pub(super) fn split_charge(text: &str, notation: Notation) -> Option<ChargedText<'_>> {
    if let Some((formula, after_caret)) = text.split_once('^') {
        return Some(ChargedText { formula, charge: charge_after_caret(after_caret)? });
    }
    let written = from_first_sign(text);
    let signless = &text[..text.len() - written.len()];
    match written.chars().count() {
        0 => Some(ChargedText { formula: text, charge: 0 }),
        1 => before_lone_sign(signless, written.chars().next()?, notation),
        _ => Some(ChargedText { formula: signless, charge: sign_and_size(written)? }),
    }
}

/// The signs and digits that end `text`, from the first sign among them.
fn from_first_sign(text: &str) -> &str {
    let is_of_charge = |character| sign_of(character).is_some() || digit_of(character).is_some();
    let ending = &text[text.trim_end_matches(is_of_charge).len()..];
    ending.trim_start_matches(|character| digit_of(character).is_some())
}

fn before_lone_sign(signless: &str, sign: char, notation: Notation) -> Option<ChargedText<'_>> {
    let formula = signless.trim_end_matches(|character| superscript_digit(character).is_some());
    // In `NH4⁺` the digit is a count, since it is not raised like the sign.
    let is_sign_raised = matches!(sign, '⁺' | '⁻');
    let sign = sign_of(sign)?;
    let ends_in_digit = formula.ends_with(|character: char| character.is_ascii_digit());
    if ends_in_digit && !is_sign_raised && !is_last_digit_a_count(formula, sign, notation) {
        return None;
    }
    let size = number(&signless[formula.len()..])?.max(1);
    Some(ChargedText { formula, charge: sign * i32::from(size) })
}

/// It is in `HCO3-`. In `Fe2+`, `SO42-` and `[Fe(CN)6]3-` it may well be the size of the charge.
fn is_last_digit_a_count(formula: &str, sign: i32, notation: Notation) -> bool {
    let counted = formula.trim_end_matches(|character: char| character.is_ascii_digit());
    let is_one_digit = formula.len() - counted.len() == 1;
    let has_several_elements = counted.matches(char::is_uppercase).count() > 1;
    if !is_one_digit || !has_several_elements || counted.ends_with(']') {
        return false;
    }
    let is_oxyanion = sign < 0 && counted.ends_with('O');
    let is_ammonium = sign > 0 && formula == "NH4";
    is_oxyanion || is_ammonium || notation == Notation::SizeAfterSign
}

/// Reads `+2`, `++` or a sign alone.
fn sign_and_size(text: &str) -> Option<i32> {
    let mut characters = text.chars();
    let sign = sign_of(characters.next()?)?;
    let rest = characters.as_str();
    let is_repeated = rest.chars().all(|character| sign_of(character) == Some(sign));
    let size = if is_repeated { u8::try_from(text.chars().count()).ok()? } else { number(rest)? };
    if size == 0 {
        return None;
    }
    Some(sign * i32::from(size))
}

/// Reads `2+`, `+2`, `{2+}`, `++` or a sign alone.
fn charge_after_caret(text: &str) -> Option<i32> {
    let text = text.trim_matches(['{', '}']);
    let signs: Vec<_> = text.chars().filter_map(sign_of).collect();
    let [sign] = signs[..] else { return sign_and_size(text) };
    let digits = text.trim_matches(|character| sign_of(character).is_some());
    let size: u8 = if digits.is_empty() { 1 } else { digits.parse().ok()? };
    Some(sign * i32::from(size))
}

/// No digits read as 0. `None` if there is anything else, or the number is too large.
fn number(digits: &str) -> Option<u8> {
    let mut number: u8 = 0;
    for character in digits.chars() {
        number = number.checked_mul(10)?.checked_add(digit_of(character)? as u8)?;
    }
    Some(number)
}

/// On the line or raised.
fn digit_of(character: char) -> Option<u32> {
    character.to_digit(10).or(superscript_digit(character))
}

fn sign_of(character: char) -> Option<i32> {
    match character {
        '+' | '⁺' => Some(1),
        '-' | '−' | '⁻' => Some(-1),
        _ => None,
    }
}
