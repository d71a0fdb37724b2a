//! The smallest whole coefficients of a typed equation, and the records that its species could be.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::core::chemistry::balance::{
    BalanceError, Species, balance, parse_equation, typeset, with_minus_before_arrow,
};
use crate::core::chemistry::substance::Substance;
#[cfg(feature = "gui")]
use crate::core::chemistry::units::Kelvin;
#[cfg(feature = "gui")]
use crate::core::snapshot::Snapshot;

/// The most records that are offered for one species.
#[cfg(feature = "gui")]
const MOST_CANDIDATES: usize = 50;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct BalanceRequest {
    pub equation: String,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct BalanceResult {
    /// In the order of the equation, and negative for reactants.
    coefficients: Vec<i64>,
    /// Typeset, with the coefficients.
    pub equation: String,
    warnings: Vec<PossibleHydrate>,
    #[serde(skip)]
    #[cfg_attr(not(feature = "gui"), expect(dead_code, reason = "only the window makes a reaction of them"))]
    pub terms: Vec<BalancedTerm>,
}

#[derive(Debug, Clone)]
#[cfg_attr(not(feature = "gui"), expect(dead_code, reason = "only the window makes a reaction of them"))]
pub(crate) struct BalancedTerm {
    pub species: Species,
    pub coefficient: i64,
    /// The records that the species could be. The one that is stable at 298.15 K comes first.
    pub candidates: Vec<Substance>,
}

/// A formula whose full stop was read as a decimal point, though it looks like a hydrate's dot.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct PossibleHydrate {
    pub written: String,
    pub hydrate: String,
}

impl fmt::Display for PossibleHydrate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { written, hydrate } = self;
        write!(f, "a full stop is a decimal point, also in `{written}`; did you mean the hydrate `{hydrate}`?")
    }
}

impl Serialize for PossibleHydrate {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A record with no data at 298.15 K counts as the least stable.
#[cfg(feature = "gui")]
fn standard_gibbs(record: &Substance) -> f64 {
    record.state_at(Kelvin::STANDARD).map_or(f64::INFINITY, |state| state.g)
}

impl BalanceRequest {
    /// They are worth asking about whether or not the equation balances, since one may be why it does not.
    pub fn possible_hydrates(&self) -> Vec<PossibleHydrate> {
        let species = parse_equation(&self.equation).unwrap_or_default();
        let mut found = Vec::new();
        for formula in species.iter().filter_map(|one| one.formula.as_ref()) {
            let Some(hydrate) = formula.hydrate_reading() else { continue };
            let possible =
                PossibleHydrate { written: formula.as_str().to_owned(), hydrate: hydrate.as_str().to_owned() };
            if !found.contains(&possible) {
                found.push(possible);
            }
        }
        found
    }

    /// An equation balances whatever the catalogs hold: while the substances have errors, no species has candidates.
    #[cfg(feature = "gui")]
    pub fn answer(&self, snapshot: &Snapshot) -> Result<BalanceResult, BalanceError> {
        let mut result = self.answer_without_catalogs()?;
        if let Ok(table) = snapshot.substances() {
            for term in &mut result.terms {
                let matching = table.records().iter().filter(|record| term.species.could_be(record));
                term.candidates = matching.take(MOST_CANDIDATES).cloned().collect();
                term.candidates.sort_by(|one, other| standard_gibbs(one).total_cmp(&standard_gibbs(other)));
            }
        }
        Ok(result)
    }

    /// The same answer with no candidates, for where there may be no catalog folder.
    pub fn answer_without_catalogs(&self) -> Result<BalanceResult, BalanceError> {
        match self.balance_as_written() {
            Err(_) if self.balances_with_minus_before_arrow() => Err(BalanceError::MinusOrArrow),
            outcome => outcome,
        }
    }

    fn balances_with_minus_before_arrow(&self) -> bool {
        let Some(equation) = with_minus_before_arrow(&self.equation) else { return false };
        Self { equation }.balance_as_written().is_ok()
    }

    fn balance_as_written(&self) -> Result<BalanceResult, BalanceError> {
        let species = parse_equation(&self.equation)?;
        let coefficients = balance(&species)?;
        let equation = typeset(&species, &coefficients);
        let mut terms = Vec::new();
        for (species, &coefficient) in species.into_iter().zip(&coefficients) {
            terms.push(BalancedTerm { species, coefficient, candidates: Vec::new() });
        }
        Ok(BalanceResult { coefficients, equation, warnings: self.possible_hydrates(), terms })
    }
}

#[cfg(all(test, feature = "gui"))]
mod tests {
    use super::*;
    use crate::core::chemistry::substance::Phase;
    use crate::tests::fixture::{STARTER, record};

    #[test]
    fn a_species_is_matched_by_its_atoms_and_its_phase() {
        let result = BalanceRequest { equation: "H2 + O2 -> OH2(g)".into() }.answer(&STARTER).unwrap();
        assert_eq!(result.terms[2].candidates, [record("water", Phase::Gas).clone()]);
        let json = serde_json::to_string(&result).unwrap();
        assert_eq!(json, r#"{"coefficients":[-2,-1,2],"equation":"2 H₂ + O₂ → 2 OH₂(g)","warnings":[]}"#);
    }

    fn request(equation: &str) -> BalanceRequest {
        BalanceRequest { equation: equation.to_owned() }
    }

    #[test]
    fn a_hydrate_with_a_full_stop_is_questioned_whether_or_not_it_balances() {
        let gypsum = [PossibleHydrate { written: "CaSO4.2H2O".into(), hydrate: "CaSO4·2H2O".into() }];
        let result = request("CaSO4.2H2O -> CaO + SO2 + O2 + H2O").answer_without_catalogs().unwrap();
        assert_eq!(result.coefficients, [-5, 5, 5, 3, 5]);
        assert_eq!(result.warnings, gypsum);

        let unbalanced = request("2 CaSO4.2H2O(s) -> CaSO4 + H2O");
        assert_eq!(unbalanced.answer_without_catalogs().unwrap_err(), BalanceError::NoSolution);
        assert_eq!(unbalanced.possible_hydrates(), gypsum);
        assert_eq!(request("Fe0.947O + O2 -> Fe2O3").possible_hydrates(), []);
    }

    #[test]
    fn an_arrow_that_swallows_a_charge_is_named() {
        for equation in ["Na++Cl-->NaCl", "Fe+3+e-->Fe+2"] {
            assert_eq!(request(equation).answer_without_catalogs().unwrap_err(), BalanceError::MinusOrArrow);
        }
        assert_eq!(request("Cu+2+Zn-->Cu+Zn+2").answer_without_catalogs().unwrap().coefficients, [-1, -1, 1, 1]);
    }
}
