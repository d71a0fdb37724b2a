//! Chemical formulas: `Cu2CO3(OH)2`, `K4[Fe(CN)6]`, `CuSO4·5H2O`, `Fe0.947O`, `Cu₂O`.

mod hydrate;
pub(super) mod parser;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub(crate) use self::hydrate::hydrate_spelling;
use self::parser::count_atoms;
use super::element::Element;

/// The longest formula, in characters. It also bounds the parser's recursion.
const MAX_FORMULA_LENGTH: usize = 256;
/// How far two counts of an element may differ, relative to their size. Sums of decimal counts are rounded.
const COUNT_TOLERANCE: f64 = 1e-12;
/// Bounds the search for other letter cases, which doubles with each ambiguous pair of letters.
const MOST_RECASING_STEPS: usize = 2048;

const SUBSCRIPTS: [char; 10] = ['₀', '₁', '₂', '₃', '₄', '₅', '₆', '₇', '₈', '₉'];
const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// Why a text is not a formula.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FormulaError {
    /// The formula, a bracket or one side of a hydrate's dot holds no element.
    #[error("an element is missing")]
    Empty,
    /// The text has this many characters, which is over the limit.
    #[error("it has {0} characters, and the limit is {MAX_FORMULA_LENGTH}")]
    TooLong(usize),
    /// This is not the symbol of an element.
    #[error("`{0}` is not an element")]
    UnknownElement(String),
    /// This bracket has no partner.
    #[error("the bracket `{0}` has no partner to close or open it")]
    UnmatchedBracket(char),
    /// This count is zero, malformed or too large.
    #[error("`{0}` is not a count above zero")]
    BadCount(String),
    /// The text holds a charge, which is a field of its own.
    #[error("a charge belongs in the `charge` field")]
    Charge,
    /// This character has no place here.
    #[error("{0:?} has no place there")]
    Unexpected(char),
}

/// A parsed formula.
#[derive(Debug, Clone, PartialEq)]
pub struct Formula {
    text: Arc<str>,
    atoms: Arc<[(Element, f64)]>,
}

impl Formula {
    /// Reads a formula. Symbols are case-sensitive, and a full stop is always a decimal point.
    pub fn parse(text: &str) -> Result<Self, FormulaError> {
        let atoms = count_atoms::<f64>(text)?;
        let formula = Self { text: text.trim().into(), atoms: atoms.into() };
        // Counts that are sound one by one may still overflow or underflow together.
        if !formula.molar_mass().is_normal() {
            return Err(FormulaError::BadCount(text.to_owned()));
        }
        Ok(formula)
    }

    /// The formula as it was written.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Each element and its count, in order of atomic number.
    pub fn atoms(&self) -> &[(Element, f64)] {
        &self.atoms
    }

    /// The number of atoms of `element`.
    pub fn count(&self, element: Element) -> f64 {
        match self.atoms.iter().find(|(own, _)| *own == element) {
            Some(&(_, count)) => count,
            None => 0.0,
        }
    }

    /// The sum of the atomic weights, g/mol.
    pub fn molar_mass(&self) -> f64 {
        self.atoms.iter().map(|(element, count)| element.atomic_weight() * count).sum()
    }

    /// Whether the two hold the same atoms, however they are spelled.
    pub(crate) fn has_atoms_of(&self, other: &Self) -> bool {
        if self.atoms.len() != other.atoms.len() {
            return false;
        }
        let mut pairs = self.atoms.iter().zip(other.atoms.iter());
        pairs.all(|(&(element, count), &(other_element, other_count))| {
            element == other_element && (count - other_count).abs() <= COUNT_TOLERANCE * count
        })
    }

    /// The formula with real subscripts and `charge` as a superscript: `SO₄²⁻`.
    pub fn typeset(&self, charge: i32) -> String {
        let mut typeset = String::new();
        // The number that opens a part of a hydrate stays on the line.
        let mut is_in_multiplier = true;
        for character in self.text.chars() {
            if let Some(digit) = plain_digit(character) {
                typeset.push(if is_in_multiplier { digit } else { subscript(digit) });
            } else if is_hydrate_dot(character) {
                typeset.push('·');
                is_in_multiplier = true;
            } else {
                typeset.push(character);
                if !matches!(character, '.' | ' ') {
                    is_in_multiplier = false;
                }
            }
        }
        push_charge(&mut typeset, charge);
        typeset
    }
}

fn push_charge(typeset: &mut String, charge: i32) {
    if charge == 0 {
        return;
    }
    let size = charge.unsigned_abs();
    if size > 1 {
        typeset.extend(size.to_string().chars().map(superscript));
    }
    typeset.push(if charge > 0 { '⁺' } else { '⁻' });
}

fn subscript(ascii_digit: char) -> char {
    SUBSCRIPTS[usize::from(ascii_digit as u8 - b'0')]
}

fn superscript(ascii_digit: char) -> char {
    SUPERSCRIPTS[usize::from(ascii_digit as u8 - b'0')]
}

/// The value of a superscript digit.
pub(crate) fn superscript_digit(character: char) -> Option<u32> {
    let value = SUPERSCRIPTS.iter().position(|&digit| digit == character)?;
    Some(value as u32)
}

/// The ASCII digit for a digit on the line or in a subscript.
fn plain_digit(character: char) -> Option<char> {
    match character {
        '0'..='9' => Some(character),
        '₀'..='₉' => char::from_digit(character as u32 - '₀' as u32, 10),
        _ => None,
    }
}

fn is_hydrate_dot(character: char) -> bool {
    matches!(character, '·' | '*' | '•' | '⋅' | '∙')
}

/// Spellings of `text` that differ only in letter case and are formulas, the likeliest first.
///
/// It is a depth-first search over the ways to cut the letters into symbols.
pub(crate) fn recased(text: &str) -> Vec<Formula> {
    if text.len() > MAX_FORMULA_LENGTH {
        return Vec::new();
    }
    let mut spellings = Vec::new();
    let mut prefixes = vec![String::new()];
    for _ in 0..MOST_RECASING_STEPS {
        let Some(prefix) = prefixes.pop() else { break };
        let rest = &text[prefix.len()..];
        match rest.chars().next() {
            Some(next) if next.is_ascii_alphabetic() => {
                for symbol_length in [2, 1] {
                    if let Some(element) = rest.get(..symbol_length).and_then(Element::from_symbol_in_any_case) {
                        prefixes.push(format!("{prefix}{element}"));
                    }
                }
            }
            Some(next) => prefixes.push(format!("{prefix}{next}")),
            None if prefix == text => {}
            None => {
                if let Ok(formula) = Formula::parse(&prefix) {
                    spellings.push(formula);
                }
            }
        }
    }
    spellings.sort_by_key(|formula| changed_letters(text, formula.as_str()));
    spellings
}

fn changed_letters(written: &str, spelling: &str) -> usize {
    written.bytes().zip(spelling.bytes()).filter(|(old, new)| old != new).count()
}
