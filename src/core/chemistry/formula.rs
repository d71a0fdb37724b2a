//! Chemical formulas: `Cu2CO3(OH)2`, `K4[Fe(CN)6]`, `CuSO4·5H2O`, `Fe0.947O`, `Cu₂O`.

use std::ops::{Add, Mul};
use std::sync::Arc;

use super::element::Element;

/// The longest formula, in characters. It also bounds the parser's recursion.
pub(crate) const MAX_FORMULA_LENGTH: usize = 256;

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
        let atoms = count_atoms(text, |digits| digits.parse::<f64>().ok())?;
        let formula = Self { text: text.trim().into(), atoms: atoms.into() };
        if formula.molar_mass().is_normal() { Ok(formula) } else { Err(FormulaError::BadCount(text.to_owned())) }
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
        self.atoms.iter().find(|(own, _)| *own == element).map_or(0.0, |(_, count)| *count)
    }

    /// The sum of the atomic weights, g/mol.
    pub fn molar_mass(&self) -> f64 {
        self.atoms.iter().map(|(element, count)| element.atomic_weight() * count).sum()
    }

    /// Whether the two hold the same atoms, however they are spelled.
    pub(crate) fn has_atoms_of(&self, other: &Self) -> bool {
        self.atoms.len() == other.atoms.len()
            && self.atoms.iter().zip(other.atoms.iter()).all(|(a, b)| a.0 == b.0 && (a.1 - b.1).abs() <= 1e-12 * a.1)
    }

    /// The formula with real subscripts and `charge` as a superscript: `SO₄²⁻`.
    pub fn typeset(&self, charge: i32) -> String {
        let mut typeset = String::new();
        let mut in_multiplier = true;
        for character in self.text.chars() {
            match plain_digit(character) {
                Some(digit) if !in_multiplier => typeset.push(SUBSCRIPTS[usize::from(digit as u8 - b'0')]),
                Some(digit) => typeset.push(digit),
                None if is_hydrate_dot(character) => {
                    typeset.push('·');
                    in_multiplier = true;
                }
                None => {
                    typeset.push(character);
                    in_multiplier &= character == '.' || character == ' ';
                }
            }
        }
        if charge.unsigned_abs() > 1 {
            typeset.push_str(&superscript(charge.unsigned_abs()));
        }
        typeset.extend((charge != 0).then_some(if charge > 0 { '⁺' } else { '⁻' }));
        typeset
    }
}

pub(crate) fn superscript(number: u32) -> String {
    number.to_string().bytes().map(|digit| SUPERSCRIPTS[usize::from(digit - b'0')]).collect()
}

/// The value of a superscript digit.
pub(crate) fn superscript_digit(character: char) -> Option<u32> {
    SUPERSCRIPTS.iter().position(|&digit| digit == character).map(|value| value as u32)
}

/// Spellings of `text` that differ only in letter case and are formulas, the likeliest first.
pub(crate) fn recased(text: &str) -> Vec<Formula> {
    /// Bounds the search, which doubles with each ambiguous pair of letters.
    const MOST_STEPS: usize = 2048;
    if text.len() > MAX_FORMULA_LENGTH {
        return Vec::new();
    }
    let mut found = Vec::new();
    let mut pending = vec![String::new()];
    for _ in 0..MOST_STEPS {
        let Some(done) = pending.pop() else { break };
        let rest = &text[done.len()..];
        match rest.chars().next() {
            None => found.extend(Formula::parse(&done).ok().filter(|_| done != text)),
            Some(next) if !next.is_ascii_alphabetic() => pending.push(format!("{done}{next}")),
            Some(_) => {
                let symbols =
                    [2, 1].into_iter().filter_map(|length| Element::from_symbol_in_any_case(rest.get(..length)?));
                pending.extend(symbols.map(|element| format!("{done}{element}")));
            }
        }
    }
    found.sort_by_key(|formula| formula.text.bytes().zip(text.bytes()).filter(|(a, b)| a != b).count());
    found
}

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

/// Counts the atoms in any arithmetic, so that balancing can be exact. `number` reads a plain decimal.
pub(crate) fn count_atoms<N>(text: &str, number: fn(&str) -> Option<N>) -> Result<Vec<(Element, N)>, FormulaError>
where
    N: Clone + Add<Output = N> + Mul<Output = N>,
{
    let length = text.chars().count();
    if length > MAX_FORMULA_LENGTH {
        return Err(FormulaError::TooLong(length));
    }
    let one = number("1").ok_or(FormulaError::Empty)?;
    let mut parser = Parser { rest: text.trim(), number, one, atoms: Vec::new() };
    parser.parts(None)?;
    let mut atoms = parser.atoms;
    atoms.sort_by_key(|(element, _)| *element);
    atoms.dedup_by(|later, kept| {
        let same = later.0 == kept.0;
        if same {
            kept.1 = kept.1.clone() + later.1.clone();
        }
        same
    });
    Ok(atoms)
}

struct Parser<'a, N> {
    rest: &'a str,
    number: fn(&str) -> Option<N>,
    one: N,
    atoms: Vec<(Element, N)>,
}

impl<N: Clone + Mul<Output = N>> Parser<'_, N> {
    fn peek(&self) -> Option<char> {
        self.rest.chars().next()
    }

    fn bump(&mut self, character: char) {
        self.rest = &self.rest[character.len_utf8()..];
    }

    /// The parts of a hydrate, up to the end of the text or the partner of `open`.
    fn parts(&mut self, open: Option<char>) -> Result<(), FormulaError> {
        self.units()?;
        while let Some(dot) = self.rest.trim_start().chars().next().filter(|&next| is_hydrate_dot(next)) {
            self.rest = self.rest.trim_start()[dot.len_utf8()..].trim_start();
            let (first, multiplier) = (self.atoms.len(), self.count()?);
            self.rest = self.rest.trim_start();
            self.units()?;
            self.multiply(first, &multiplier);
        }
        match (open, self.peek()) {
            (None, None) => Ok(()),
            (Some('('), Some(close @ ')')) | (Some('['), Some(close @ ']')) => {
                self.bump(close);
                Ok(())
            }
            (Some(bracket), None | Some(')' | ']')) | (None, Some(bracket @ (')' | ']'))) => {
                Err(FormulaError::UnmatchedBracket(bracket))
            }
            (_, Some(other)) => Err(unexpected(other)),
        }
    }

    fn units(&mut self) -> Result<(), FormulaError> {
        let start = self.atoms.len();
        loop {
            let first = self.atoms.len();
            match self.peek() {
                Some(open @ ('(' | '[')) => {
                    self.bump(open);
                    self.parts(Some(open))?;
                }
                Some(letter) if letter.is_ascii_alphabetic() => {
                    let length = 1 + self.rest.bytes().skip(1).take_while(u8::is_ascii_lowercase).count();
                    let (symbol, rest) = self.rest.split_at(length);
                    let element =
                        Element::from_symbol(symbol).ok_or_else(|| FormulaError::UnknownElement(symbol.into()))?;
                    self.atoms.push((element, self.one.clone()));
                    self.rest = rest;
                }
                _ if first > start => return Ok(()),
                None | Some(')' | ']') => return Err(FormulaError::Empty),
                Some(other) => return Err(unexpected(other)),
            }
            let count = self.count()?;
            self.multiply(first, &count);
        }
    }

    fn count(&mut self) -> Result<N, FormulaError> {
        let end = self.rest.find(|next| next != '.' && plain_digit(next).is_none()).unwrap_or(self.rest.len());
        if end == 0 {
            return Ok(self.one.clone());
        }
        let (written, rest) = self.rest.split_at(end);
        self.rest = rest;
        let digits: String = written.chars().map(|character| plain_digit(character).unwrap_or('.')).collect();
        let well_formed = !digits.ends_with('.') && digits.bytes().any(|digit| digit > b'0');
        (self.number)(&digits).filter(|_| well_formed).ok_or(FormulaError::BadCount(digits))
    }

    fn multiply(&mut self, first: usize, factor: &N) {
        for (_, count) in &mut self.atoms[first..] {
            *count = count.clone() * factor.clone();
        }
    }
}

fn unexpected(character: char) -> FormulaError {
    let is_charge = matches!(character, '+' | '-' | '−' | '^' | '⁺' | '⁻') || superscript_digit(character).is_some();
    if is_charge { FormulaError::Charge } else { FormulaError::Unexpected(character) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn atoms(text: &str) -> String {
        Formula::parse(text).unwrap().atoms().iter().map(|(element, count)| format!("{element}{count} ")).collect()
    }

    #[test]
    fn counts_atoms_in_every_spelling() {
        assert_eq!(atoms("Cu2CO3(OH)2"), "H2 C1 O5 Cu2 ");
        assert_eq!(atoms("K4[Fe(CN)6]"), "C6 N6 K4 Fe1 ");
        assert_eq!(atoms("CuSO4·5H2O"), "H10 O9 S1 Cu1 ");
        assert_eq!(atoms("CuSO4 * 5 H2O"), atoms("CuSO₄·5H₂O"));
        assert_eq!(atoms("Fe0.947O"), "O1 Fe0.947 ");
        assert_eq!(atoms("CuSO4.5H2O"), "H2 O5.5 S1 Cu1 ");
        assert_eq!(atoms("DTO"), "O1 D1 T1 ");
        assert_ne!(atoms("Co"), atoms("CO"));
    }

    #[test]
    fn names_what_is_wrong() {
        use FormulaError::*;
        for (text, error) in [
            ("", Empty),
            ("Cu()", Empty),
            ("Cx2", UnknownElement("Cx".into())),
            ("Cu(OH", UnmatchedBracket('(')),
            ("Cu(OH]2", UnmatchedBracket('(')),
            ("CuO)", UnmatchedBracket(')')),
            ("H0", BadCount("0".into())),
            ("H1.2.3", BadCount("1.2.3".into())),
            ("Cu2+", Charge),
            ("2H", Unexpected('2')),
            (&"H".repeat(257), TooLong(257)),
        ] {
            assert_eq!(Formula::parse(text), Err(error), "{text}");
        }
    }

    #[test]
    fn offers_other_letter_cases() {
        assert_eq!(recased("NACl")[0].as_str(), "NaCl");
        let both: Vec<_> = recased("co").iter().map(|formula| formula.as_str().to_owned()).collect();
        assert_eq!(both, ["Co", "CO"]);
    }

    #[test]
    fn typesets_counts_but_not_multipliers() {
        assert_eq!(Formula::parse("CaSO4*2H2O").unwrap().typeset(0), "CaSO₄·2H₂O");
        assert_eq!(Formula::parse("SO4").unwrap().typeset(-2), "SO₄²⁻");
    }
}
