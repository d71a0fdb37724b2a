//! Equations that can be balanced, and the reasons why others cannot.

use proptest::prelude::*;

use super::error::BalanceError;
use super::parse::parse_equation;
use super::solve::balance;
use crate::core::chemistry::conservation::{TallyTerm, tally};
use crate::tests::fixture::seeded;

fn balanced(text: &str) -> Result<Vec<i64>, BalanceError> {
    balance(&parse_equation(text)?)
}

#[test]
fn balancing_is_exact() {
    assert_eq!(balanced("3Fe0.947O+O2=Fe2O3"), Ok(vec![-4000, -841, 1894]));
    assert_eq!(balanced("Cu²⁺(aq) + e- → Cu(s)"), Ok(vec![-1, -2, 1]));
    assert_eq!(balanced("H^++OH^- -> H2O"), Ok(vec![-1, -1, 1]));
}

#[test]
fn balancing_says_why_it_cannot() {
    assert_eq!(balanced("C + O2 -> CO + CO2"), Err(BalanceError::Several(2)));
    assert_eq!(balanced("H2O -> H2O2"), Err(BalanceError::NoSolution));
    assert_eq!(balanced("H2O + O2 -> H2"), Err(BalanceError::OneSided("O")));
    assert!(matches!(balanced("CO + C -> CO2"), Err(BalanceError::Misplaced(_))));
    assert!(matches!(balanced("Fe2+ -> Fe"), Err(BalanceError::Charge(_))));
}

fn charges(text: &str) -> Vec<i32> {
    parse_equation(text).unwrap().iter().map(|species| species.charge).collect()
}

#[test]
fn a_charge_may_follow_its_sign_with_or_without_spaces() {
    let equations: [(&str, &[i32]); 9] = [
        ("SrSO4 = Sr+2 + SO4-2", &[0, 2, -2]),
        ("Ca+2 + 2 Cl- = CaCl2", &[2, -1, 0]),
        ("Fe+++ + e- = Fe++", &[3, -1, 2]),
        ("Ba++ + SO4-- = BaSO4", &[2, -2, 0]),
        ("Ca+2(aq) + CO3−2 (aq) -> CaCO3(s)", &[2, -2, 0]),
        ("CaCO3 + H+ = Ca+2 + HCO3-", &[0, 1, 2, -1]),
        ("VO2+ + 2 H+ + e- = VO+2 + H2O", &[1, 1, -1, 2, 0]),
        ("NH4+ + NO3- = N2O + H2O", &[1, -1, 0, 0]),
        ("Hg2+2 + I3-1 = Hg⁺² + I-", &[2, -1, 2, -1]),
    ];
    for (equation, expected) in equations {
        assert_eq!(charges(equation), expected, "{equation}");
        assert_eq!(parse_equation(&equation.replace(' ', "")), parse_equation(equation), "{equation}");
    }
}

#[test]
fn a_number_before_a_formula_is_still_a_coefficient() {
    assert_eq!(balanced("CH4+2O2=CO2+2H2O"), Ok(vec![-1, -2, 1, 2]));
    assert_eq!(charges("Ca+2 HCl=CaCl2+H2"), [0, 0, 0, 0]);
    assert_eq!(charges("CaO+2(NH4)Cl=CaCl2+2NH3+H2O"), [0, 0, 0, 0, 0]);
}

#[test]
fn a_digit_that_could_be_a_count_or_a_charge_is_refused() {
    for unclear in ["Fe2+", "O2-", "SO42-", "[Fe(CN)6]3-", "Fe-+", "Fe+0", "Fe+300", "Fe++2"] {
        let refusal = Err(BalanceError::Charge(unclear.to_owned()));
        assert_eq!(parse_equation(&format!("{unclear} + Ce+4 = Ce+3")), refusal);
    }
    assert_eq!(parse_equation("VO2+ = V"), Err(BalanceError::Charge("VO2+".to_owned())));
}

#[test]
fn a_hydrate_that_is_no_formula_gets_its_dot_offered() {
    let message = balanced("Na2CO3.H2O -> Na2CO3 + H2O").unwrap_err().to_string();
    assert!(message.ends_with("did you mean `Na2CO3·H2O`?"), "{message}");
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn balanced_equations_conserve_atoms_and_charge(c in 1..20, h in 1..40, o in 1..9, charge in 1..4) {
        let species = parse_equation(&format!("C{c}H{h}O0.{o}^{charge}- + O2 + H^+ -> CO2 + H2O")).unwrap();
        let coefficients = balance(&species).unwrap();
        let terms = species.iter().zip(&coefficients).map(|(one, &coefficient)| TallyTerm {
            coefficient: coefficient as f64,
            formula: one.formula.as_ref().unwrap(),
            charge: one.charge,
        });
        let tallies = tally(terms);
        prop_assert_eq!(tallies.len(), 4);
        prop_assert!(tallies.iter().all(|tally| tally.balances()));

        let is_common_factor = |factor: i64| coefficients.iter().all(|coefficient| coefficient % factor == 0);
        prop_assert!(!(2..50).any(is_common_factor));
    }
}
