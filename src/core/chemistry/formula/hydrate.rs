//! Finds the full stops that were probably typed for a hydrate's dot, as in `CaSO4.2H2O`.
//!
//! A full stop is always read as a decimal point. What is found here is only ever offered.

use super::{Formula, MAX_FORMULA_LENGTH, is_hydrate_dot, plain_digit};
use crate::core::chemistry::element::Element;

/// What a crystal holds as whole molecules.
const SOLVENTS: [&str; 4] = ["H2O", "D2O", "H2O2", "NH3"];
/// The elements that end both parts of a double oxide or a double salt, as in `Al2O3·2SiO2` and `AlF3·3NaF`.
const ANIONS: [&str; 6] = ["O", "S", "F", "Cl", "Br", "I"];

impl Formula {
    /// The hydrate that this formula would be with `·` for its full stops, if it looks like one.
    pub(crate) fn hydrate_reading(&self) -> Option<Self> {
        hydrate_spelling(self.as_str())
    }
}

/// As [`Formula::hydrate_reading`], and also for a text that is no formula as it stands, such as `Na2CO3.H2O`.
pub(crate) fn hydrate_spelling(text: &str) -> Option<Formula> {
    if !text.contains('.') || text.chars().count() > MAX_FORMULA_LENGTH {
        return None;
    }
    let mut spelling = text.to_owned();
    // From the right, so that the end of the part after each stop is already known.
    for (stop, _) in text.rmatch_indices('.') {
        if joins_parts(&spelling[..stop], &spelling[stop + 1..]) {
            spelling.replace_range(stop..=stop, "·");
        }
    }
    if spelling == text {
        return None;
    }
    Formula::parse(&spelling).ok()
}

/// Whether a full stop between these two texts stands between two compounds, and not within a number.
fn joins_parts(before: &str, after: &str) -> bool {
    if !after.starts_with(is_digit) {
        return true;
    }
    let has_leading_zero = after.starts_with('0') && !after.starts_with("0.");
    if has_leading_zero || is_within_multiplier(before) {
        return false;
    }
    let part = first_part(after.trim_start_matches(|character| is_digit(character) || character == '.'));
    let Ok(compound) = Formula::parse(part) else { return false };
    is_solvent(&compound) || repeats_anion(before, &compound)
}

fn is_digit(character: char) -> bool {
    plain_digit(character).is_some()
}

/// As the last stop is in `CaSO4·0.5H2O` and in `CaSO4.0.5H2O`.
fn is_within_multiplier(before: &str) -> bool {
    let before_number = before.trim_end_matches(is_digit);
    let is_one_digit = before[before_number.len()..].chars().count() == 1;
    let before_number = before_number.trim_end();
    before_number.ends_with(is_hydrate_dot) || (is_one_digit && before_number.ends_with('.'))
}

/// Up to the next hydrate's dot, or to the end of the bracket that `text` starts in.
fn first_part(text: &str) -> &str {
    let mut depth = 0;
    for (at, character) in text.char_indices() {
        match character {
            '(' | '[' => depth += 1,
            ')' | ']' if depth > 0 => depth -= 1,
            ')' | ']' => return &text[..at],
            _ if depth == 0 && is_hydrate_dot(character) => return &text[..at],
            _ => {}
        }
    }
    text
}

fn is_solvent(compound: &Formula) -> bool {
    SOLVENTS.iter().any(|solvent| Formula::parse(solvent).is_ok_and(|solvent| solvent.has_atoms_of(compound)))
}

/// A formula with a true decimal count, such as `YBa2Cu3O6.5`, does not go on to a compound of the same anion.
fn repeats_anion(before: &str, compound: &Formula) -> bool {
    let before_count = before.trim_end_matches(is_digit);
    let count: String = before[before_count.len()..].chars().filter_map(plain_digit).collect();
    // Nobody writes a count of 0 or 1 but as the start of a decimal.
    if count == "0" || count == "1" {
        return false;
    }
    let written = compound.as_str();
    // In `Si4O10.5(OH)1.5` and `ZrO2.5OH` the rest is more anions, and no compound.
    if written.contains('.') || written.starts_with(['(', '[', 'O']) {
        return false;
    }
    let Some(symbol) = ANIONS.into_iter().find(|symbol| before_count.ends_with(symbol)) else { return false };
    Element::from_symbol(symbol).is_some_and(|anion| compound.count(anion) > 0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spelling(text: &str) -> Option<String> {
        hydrate_spelling(text).map(|hydrate| hydrate.as_str().to_owned())
    }

    #[test]
    fn a_stop_before_a_whole_compound_is_offered_as_a_dot() {
        for meant in [
            "CaSO4·2H2O",
            "CuSO₄·5H₂O",
            "Na2CO3·10H2O",
            "NaCl·2H2O",
            "Ca(NO3)2·4H2O",
            "CaSO4·2(H2O)",
            "CaCl2·8NH3",
            "Al2O3·2SiO2",
            "Al2O3·2SiO2·2H2O",
            "CuSO4·3Cu(OH)2",
            "AlF3·3NaF",
            "(CaSO4·2H2O)2",
        ] {
            let typed = Formula::parse(&meant.replace('·', ".")).unwrap();
            assert_eq!(typed.hydrate_reading(), Some(Formula::parse(meant).unwrap()));
        }
    }

    #[test]
    fn so_is_a_stop_that_cannot_be_a_decimal_point() {
        for meant in ["Na2CO3·H2O", "CaSO4·0.5H2O", "K2CO3·1.5H2O", "KCl·MgCl2·6H2O", "CaSO4 · 2 H2O"] {
            assert_eq!(spelling(&meant.replace('·', ".")).as_deref(), Some(meant));
        }
    }

    #[test]
    fn true_decimals_beside_a_hydrates_stop_stay() {
        for meant in ["Na0.33Al2.33Si3.67O10(OH)2·2H2O", "Ca1.67SiO3.67·2H2O"] {
            assert_eq!(spelling(&meant.replace('·', ".")).as_deref(), Some(meant));
        }
    }

    #[test]
    fn true_decimals_are_not_questioned() {
        for text in [
            "Fe0.947O",
            "Fe.947O",
            "YBa2Cu3O6.5",
            "Mg0.2Fe1.8SiO4",
            "Fe2.5Ti0.5O4",
            "CH1.8O0.5N0.2",
            "C7.2H13.6",
            "KAl3Si3O10.5(OH)1.5",
            "CaSO4·0.5H2O",
            "Al2(SO4)3 * 16.5H2O",
            "Na0.5H2O",
            "H2O",
            "H2O.",
        ] {
            assert_eq!(spelling(text), None, "{text}");
        }
    }
}
