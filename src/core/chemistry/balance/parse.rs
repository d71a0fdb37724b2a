//! Reads the species of a typed equation, such as `Cu^2+(aq) + 2 e- -> Cu(s)`.

use super::charge::{ChargedText, Notation, split_charge};
use super::error::{BalanceError, MAX_SPECIES};
use super::species::Species;
use crate::core::chemistry::equation::EquationSide;
use crate::core::chemistry::formula::{Formula, FormulaError, hydrate_spelling, recased};
use crate::core::chemistry::substance::Phase;

/// Longer ones first, since `=` is a part of several.
const ARROWS: [&str; 10] = ["<=>", "<->", "-->", "->", "=>", "→", "⟶", "⇌", "↔", "="];
/// The most characters of a term that an error quotes.
const QUOTED_CHARACTERS: usize = 40;

pub(crate) fn parse_equation(text: &str) -> Result<Vec<Species>, BalanceError> {
    let (left, right) = ARROWS.iter().find_map(|arrow| text.split_once(arrow)).ok_or(BalanceError::Shape)?;
    let has_second_arrow = ARROWS.iter().any(|arrow| left.contains(arrow) || right.contains(arrow));
    if has_second_arrow {
        return Err(BalanceError::Shape);
    }
    let reactants = split_terms(left)?;
    let products = split_terms(right)?;
    if reactants.len() + products.len() > MAX_SPECIES {
        return Err(BalanceError::TooLong);
    }
    let notation = Notation::of(reactants.iter().chain(&products).map(|term| split_phase(term).0));
    let mut species = Vec::new();
    for term in reactants {
        species.push(parse_species(term, EquationSide::Reactants, notation)?);
    }
    for term in products {
        species.push(parse_species(term, EquationSide::Products, notation)?);
    }
    Ok(species)
}

/// The other reading of an equation such as `Na++Cl-->NaCl`, whose arrow may have swallowed a charge.
pub(crate) fn with_minus_before_arrow(text: &str) -> Option<String> {
    let (left, right) = text.split_once("-->")?;
    if left.ends_with(char::is_whitespace) {
        return None;
    }
    Some(format!("{left}- -> {right}"))
}

/// Splits one side at each `+` that is not a charge.
fn split_terms(side: &str) -> Result<Vec<&str>, BalanceError> {
    let mut terms = Vec::new();
    let mut start = 0;
    for (plus, _) in side.match_indices('+') {
        if is_charge_sign(&side[..plus], &side[plus + 1..]) {
            continue;
        }
        if terms.len() == MAX_SPECIES {
            return Err(BalanceError::TooLong);
        }
        terms.push(&side[start..plus]);
        start = plus + 1;
    }
    terms.push(&side[start..]);
    Ok(terms)
}

/// Whether the `+` between these two texts is the sign of a charge, as in `Cu^2+`, `Ca+2` or `H+(aq)`.
fn is_charge_sign(before: &str, after: &str) -> bool {
    let before_size = before.trim_end_matches(|character: char| character.is_ascii_digit() || character == '{');
    if before_size.ends_with('^') {
        return true;
    }
    // A number with no formula after it is no coefficient.
    let after = after.trim_start_matches(|character: char| character.is_ascii_digit()).trim_start();
    let precedes_phase = Phase::ALL.iter().any(|phase| after.starts_with(phase.tag()));
    let ends_term = after.is_empty() || after.starts_with('+') || precedes_phase;
    ends_term && !before.ends_with(' ')
}

/// A term without its phase, and that phase.
fn split_phase(term: &str) -> (&str, Option<Phase>) {
    let term = term.trim();
    for phase in Phase::ALL {
        if let Some(rest) = term.strip_suffix(phase.tag()) {
            return (rest.trim_end(), Some(phase));
        }
    }
    (term, None)
}

fn parse_species(term: &str, side: EquationSide, notation: Notation) -> Result<Species, BalanceError> {
    let excerpt = || term.trim().chars().take(QUOTED_CHARACTERS).collect::<String>();

    let (text, phase) = split_phase(term);
    // A coefficient that is already written is passed over.
    let text = text.trim_start_matches(|character| matches!(character, '0'..='9' | '.' | '/' | ' '));
    let Some(ChargedText { formula, charge }) = split_charge(text, notation) else {
        return Err(BalanceError::Charge(excerpt()));
    };
    if formula.is_empty() {
        return Err(BalanceError::Shape);
    }
    if formula == "e" && charge == -1 {
        return Ok(Species { formula: None, charge, phase, side });
    }
    match Formula::parse(formula) {
        Ok(formula) => Ok(Species { formula: Some(formula), charge, phase, side }),
        Err(FormulaError::Charge) => Err(BalanceError::Charge(excerpt())),
        Err(error) => {
            let meant = hydrate_spelling(formula).or_else(|| recased(formula).into_iter().next());
            let meant = meant.map(|meant| meant.as_str().to_owned());
            Err(BalanceError::Formula { written: excerpt(), error, meant })
        }
    }
}
