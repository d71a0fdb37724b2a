//! Damaged formulas and equations. What is accepted must be sound, and a refusal must blame what is really there.

use std::collections::{BTreeMap, BTreeSet};

use nalgebra::DMatrix;
use proptest::prelude::*;

use crate::core::chemistry::balance::{BalanceError, Species, balance, parse_equation};
use crate::core::chemistry::element::Element;
use crate::core::chemistry::equation::EquationSide;
use crate::core::chemistry::formula::{Formula, FormulaError, recased};
use crate::tests::damage::{CaseOutcome, check_both_outcomes, damaged, damages};

const FORMULA: &str = "K4[Fe(CN)6]·3H₂O";
const EQUATION: &str = "MnO4^- + Fe²⁺(aq) + H+ -> Mn^2+ + Fe^{3+} + 4 H2O(l)";

fn assert_sound(formula: &Formula) {
    assert!(formula.molar_mass() > 0.0);
    assert!(Formula::parse(formula.as_str()).unwrap().has_atoms_of(formula));
}

fn is_part_of_charge(character: char) -> bool {
    "+-−^⁺⁻⁰¹²³⁴⁵⁶⁷⁸⁹".contains(character)
}

/// Whether the formula, a bracket or the part after a hydrate's dot ends before it has begun.
fn has_empty_part(text: &str) -> bool {
    let is_filler = |character: char| character.is_whitespace() || character.is_numeric() || character == '.';
    let skeleton: Vec<_> = format!("({text})").replace(is_filler, "").chars().collect();
    skeleton.array_windows().any(|&[before, after]| "([·*•⋅∙".contains(before) && ")]".contains(after))
}

fn do_brackets_nest(text: &str) -> bool {
    let mut brackets = text.replace(|character| !"()[]".contains(character), "");
    while brackets.contains("()") || brackets.contains("[]") {
        brackets = brackets.replace("()", "").replace("[]", "");
    }
    brackets.is_empty()
}

fn has_bad_count(text: &str, count: &str) -> bool {
    let mut on_the_line = text.to_owned();
    for (subscript, digit) in ('₀'..='₉').zip('0'..='9') {
        on_the_line = on_the_line.replace(subscript, &digit.to_string());
    }
    let is_above_zero = count.parse().is_ok_and(|value: f64| value > 0.0);
    on_the_line.contains(count) && (!is_above_zero || count.ends_with('.'))
}

fn assert_blames_a_part_of(text: &str, error: &FormulaError) {
    let is_in_text = match error {
        FormulaError::UnknownElement(symbol) => text.contains(symbol) && Element::from_symbol(symbol).is_none(),
        FormulaError::UnmatchedBracket(bracket) => text.contains(*bracket) && !do_brackets_nest(text),
        FormulaError::Unexpected(character) => text.contains(*character) && !is_part_of_charge(*character),
        FormulaError::TooLong(length) => text.chars().count() == *length,
        FormulaError::BadCount(count) => has_bad_count(text, count),
        FormulaError::Empty => has_empty_part(text),
        FormulaError::Charge => text.contains(is_part_of_charge),
    };
    assert!(is_in_text, "{text:?}: {error}");
}

#[test]
fn a_damaged_formula_is_sound_or_is_refused_for_what_it_holds() {
    assert!(!has_empty_part(FORMULA) && do_brackets_nest(FORMULA));
    check_both_outcomes(300, damages(), |damages| {
        let text = damaged(FORMULA, &damages);
        for suggestion in recased(&text) {
            assert_sound(&suggestion);
        }
        match Formula::parse(&text) {
            Ok(formula) => {
                assert_sound(&formula);
                CaseOutcome::Accepted
            }
            Err(error) => {
                assert_blames_a_part_of(&text, &error);
                CaseOutcome::Refused
            }
        }
    });
}

/// Slips that leave the equation readable, so that the solver has its say.
fn equations_with_other_numbers() -> impl Strategy<Value = String> {
    (1..9, 1..9, 1..9).prop_map(|(oxygen, manganese_charge, iron_charge)| {
        format!("MnO{oxygen}^- + Fe²⁺(aq) + H+ -> Mn^{manganese_charge}+ + Fe^{iron_charge}+ + H2O(l)")
    })
}

/// Counts the atoms and the charge here, apart from the code that balanced them.
fn assert_conserves(species: &[Species], coefficients: &[i64]) {
    assert_eq!(coefficients.len(), species.len());
    let mut net_amounts = BTreeMap::<&str, f64>::new();
    for (one, &coefficient) in species.iter().zip(coefficients) {
        assert_ne!(coefficient, 0);
        *net_amounts.entry("charge").or_default() += coefficient as f64 * f64::from(one.charge);
        for (element, count) in one.formula.iter().flat_map(Formula::atoms) {
            *net_amounts.entry(element.symbol()).or_default() += coefficient as f64 * count;
        }
    }
    assert!(net_amounts.values().all(|net| net.abs() < 1e-6), "{net_amounts:?}");
}

/// Whether the text lacks its one arrow, or has a term without a letter.
fn is_misshapen(text: &str) -> bool {
    let mut plain = text.to_owned();
    for arrow in ["<=>", "<->", "-->", "->", "=>", "⟶", "⇌", "↔", "="] {
        plain = plain.replace(arrow, "→");
    }
    // What is left of these phases is no formula, and the signs of these charges part no terms.
    for (written, bare) in [("(aq)", ""), ("(l)", ""), ("H+ →", "H →"), ("^2+", ""), ("^{3+", "")] {
        plain = plain.replace(written, bare);
    }
    plain.matches('→').count() != 1 || plain.split(['→', '+']).any(|term| !term.contains(char::is_alphabetic))
}

fn assert_blames_a_part_of_equation(text: &str, error: &BalanceError) {
    let is_in_text = match error {
        BalanceError::Shape => is_misshapen(text),
        BalanceError::Formula { written, .. } => text.contains(written),
        BalanceError::Charge(written) => text.contains(written) && written.contains(is_part_of_charge),
        // The damage adds too few terms for the limit, and the other errors are the solver's.
        _ => false,
    };
    assert!(is_in_text, "{text:?}: {error}");
}

fn atoms_in(species: &Species, element: Element) -> f64 {
    species.formula.as_ref().map_or(0.0, |formula| formula.count(element))
}

/// A row for each element and one for the charge, and a column for each species.
fn conservation_matrix(species: &[Species]) -> DMatrix<f64> {
    let atoms = species.iter().flat_map(|one| &one.formula).flat_map(Formula::atoms);
    let elements: BTreeSet<_> = atoms.map(|&(element, _)| element).collect();
    let mut counts = Vec::new();
    for &element in &elements {
        counts.extend(species.iter().map(|one| atoms_in(one, element)));
    }
    counts.extend(species.iter().map(|one| f64::from(one.charge)));
    DMatrix::from_row_slice(elements.len() + 1, species.len(), &counts)
}

/// It finds the rank by singular values, and so apart from the solver's elimination.
fn assert_cannot_be_balanced(species: &[Species], error: &BalanceError) {
    let matrix = conservation_matrix(species);
    let independent_reactions = species.len() - matrix.rank(1e-9);
    let is_so = match error {
        BalanceError::OneSided(symbol) => {
            let element = Element::from_symbol(symbol).unwrap();
            let is_on = |side| species.iter().any(|one| one.side == side && atoms_in(one, element) > 0.0);
            is_on(EquationSide::Reactants) != is_on(EquationSide::Products)
        }
        BalanceError::NoSolution => independent_reactions == 0,
        BalanceError::Several(count) => *count > 1 && *count == independent_reactions,
        BalanceError::Misplaced(symbol) => {
            independent_reactions == 1 && species.iter().any(|one| one.symbol() == *symbol)
        }
        // A few species with small whole counts have small coefficients.
        BalanceError::TooLarge => matrix.iter().any(|count| count.abs() >= 100.0 || count.fract() != 0.0),
        BalanceError::Shape | BalanceError::TooLong | BalanceError::Formula { .. } => false,
        BalanceError::Charge(_) | BalanceError::MinusOrArrow => false,
    };
    assert!(is_so, "{species:?}: {error}");
}

#[test]
fn a_damaged_equation_is_conserved_or_is_refused_for_what_it_holds() {
    assert!(!is_misshapen(EQUATION));
    let garbled = damages().prop_map(|damages| damaged(EQUATION, &damages));
    check_both_outcomes(600, prop_oneof![garbled, equations_with_other_numbers()], |text| {
        let species = match parse_equation(&text) {
            Ok(species) => species,
            Err(error) => {
                assert_blames_a_part_of_equation(&text, &error);
                return CaseOutcome::Refused;
            }
        };
        match balance(&species) {
            Ok(coefficients) => {
                assert_conserves(&species, &coefficients);
                CaseOutcome::Accepted
            }
            Err(error) => {
                assert_cannot_be_balanced(&species, &error);
                CaseOutcome::Refused
            }
        }
    });
}
