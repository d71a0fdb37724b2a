//! Reads an equation, and finds its smallest whole coefficients in exact arithmetic.

use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::formula::{Formula, FormulaError, count_atoms, recased, superscript_digit};
use super::reaction::{Conserved, typeset_equation};
use super::substance::{Phase, Substance};

const MAX_SPECIES: usize = 32;
/// Longer ones first, since `=` is a part of several.
const ARROWS: [&str; 10] = ["<=>", "<->", "-->", "->", "=>", "→", "⟶", "⇌", "↔", "="];

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub(crate) enum BalanceError {
    #[error("an equation has one arrow, `->`, `→` or `=`, with species on both sides and `+` between them")]
    Shape,
    #[error("it has more than {MAX_SPECIES} species, which is the limit")]
    TooLong,
    #[error("`{0}` is not a formula: {1}{hint}", hint = .2.as_ref().map(|meant| format!("; did you mean `{meant}`?")).unwrap_or_default())]
    Formula(String, FormulaError, Option<String>),
    #[error("the charge of `{0}` is unclear: write it after `^`, as in `Cu^2+` or `NH4^+`")]
    Charge(String),
    #[error("there is no solution: {0} is on one side only")]
    OneSided(&'static str),
    #[error("there is no solution: no coefficients conserve every element and the charge")]
    NoSolution,
    #[error("there is no solution unless `{0}` is left out or changes sides")]
    Misplaced(String),
    #[error("there is more than one solution: this is {0} independent reactions in one, so leave a species out")]
    Several(usize),
    #[error("the coefficients are too large to write")]
    TooLarge,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Species {
    /// `None` for the electron.
    pub formula: Option<Formula>,
    pub charge: i32,
    pub phase: Option<Phase>,
    pub is_product: bool,
}

impl Species {
    pub fn symbol(&self) -> String {
        self.formula.as_ref().map_or("e⁻".to_owned(), |formula| formula.typeset(self.charge))
            + self.phase.map_or("", Phase::tag)
    }

    pub fn could_be(&self, record: &Substance) -> bool {
        let is_in_phase = self.phase.is_none_or(|phase| phase == record.phase());
        is_in_phase
            && !record.is_deprecated()
            && record.charge() == self.charge
            && self.formula.as_ref().is_some_and(|formula| formula.has_atoms_of(record.formula()))
    }

    /// A coefficient that is already written is passed over.
    fn parse(written: &str, is_product: bool) -> Result<Self, BalanceError> {
        let shown = || written.trim().chars().take(40).collect::<String>();
        let text = written.trim().trim_start_matches(|next: char| next.is_ascii_digit() || "./ ".contains(next));
        let tagged =
            Phase::ALL.into_iter().find_map(|phase| Some((text.strip_suffix(phase.tag())?.trim_end(), Some(phase))));
        let (text, phase) = tagged.unwrap_or((text, None));
        let (text, charge) = split_charge(text).ok_or_else(|| BalanceError::Charge(shown()))?;
        let formula = match text {
            "" => return Err(BalanceError::Shape),
            "e" if charge == -1 => None,
            _ => Some(Formula::parse(text).map_err(|error| {
                BalanceError::Formula(shown(), error, recased(text).first().map(|meant| meant.as_str().to_owned()))
            })?),
        };
        Ok(Self { formula, charge, phase, is_product })
    }
}

/// `None` where a digit could be a count or a charge, as in `Fe2+`.
fn split_charge(text: &str) -> Option<(&str, i32)> {
    let sign_of = |sign: char| {
        if matches!(sign, '+' | '⁺') { Some(1) } else { matches!(sign, '-' | '−' | '⁻').then_some(-1) }
    };
    if let Some((formula, charge)) = text.split_once('^') {
        let charge = charge.trim_matches(['{', '}']);
        let (sign, digits) = (
            charge.chars().filter_map(sign_of).collect::<Vec<_>>(),
            charge.trim_matches(|next| sign_of(next).is_some()),
        );
        let size = if digits.is_empty() { 1 } else { digits.parse::<u8>().ok()? };
        return (sign.len() == 1).then(|| (formula, sign[0] * i32::from(size)));
    }
    let Some((last, sign)) = text.chars().next_back().and_then(|last| Some((last, sign_of(last)?))) else {
        return Some((text, 0));
    };
    let signless = &text[..text.len() - last.len_utf8()];
    let formula = signless.trim_end_matches(|digit| superscript_digit(digit).is_some());
    let size = signless[formula.len()..]
        .chars()
        .filter_map(superscript_digit)
        .try_fold(0u8, |size, digit| size.checked_mul(10)?.checked_add(digit as u8))?;
    (matches!(last, '⁺' | '⁻') || !formula.ends_with(|digit: char| digit.is_ascii_digit()))
        .then_some((formula, sign * i32::from(size.max(1))))
}

/// Splits one side at each `+` that is not a charge.
fn terms(side: &str) -> impl Iterator<Item = &str> {
    let separators = side.match_indices('+').map(|(at, _)| at).filter(|&at| {
        let follows_caret =
            side[..at].trim_end_matches(|digit: char| digit.is_ascii_digit() || digit == '{').ends_with('^');
        let after = side[at + 1..].trim_start();
        let ends_term =
            after.is_empty() || after.starts_with('+') || Phase::ALL.iter().any(|phase| after.starts_with(phase.tag()));
        !(follows_caret || ends_term && !side[..at].ends_with(' '))
    });
    separators.chain([side.len()]).scan(0, |start, end| Some(&side[std::mem::replace(start, end + 1)..end]))
}

pub(crate) fn parse_equation(text: &str) -> Result<Vec<Species>, BalanceError> {
    let (left, right) = ARROWS.iter().find_map(|arrow| text.split_once(arrow)).ok_or(BalanceError::Shape)?;
    if ARROWS.iter().any(|arrow| left.contains(arrow) || right.contains(arrow)) {
        return Err(BalanceError::Shape);
    }
    let written: Vec<_> = terms(left)
        .map(|term| (term, false))
        .chain(terms(right).map(|term| (term, true)))
        .take(MAX_SPECIES + 1)
        .collect();
    if written.len() > MAX_SPECIES {
        return Err(BalanceError::TooLong);
    }
    written.into_iter().map(|(term, is_product)| Species::parse(term, is_product)).collect()
}

pub(crate) fn typeset(species: &[Species], coefficients: &[i64]) -> String {
    typeset_equation(
        &species
            .iter()
            .zip(coefficients)
            .map(|(one, &coefficient)| (coefficient as f64, one.symbol()))
            .collect::<Vec<_>>(),
    )
}

fn decimal(digits: &str) -> Option<BigRational> {
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    format!("{whole}{fraction}/1{}", "0".repeat(fraction.len())).parse().ok()
}

/// One row for each conserved quantity, and one column for each species.
fn conservation_matrix(species: &[Species]) -> Result<Vec<Vec<BigRational>>, BalanceError> {
    let mut rows = std::collections::BTreeMap::new();
    for (column, one) in species.iter().enumerate() {
        let atoms = one.formula.iter().flat_map(|formula| count_atoms(formula.as_str(), decimal).unwrap_or_default());
        let counts = atoms
            .map(|(element, count)| (Conserved::Atoms(element), count))
            .chain([(Conserved::Charge, BigRational::from_integer(one.charge.into()))]);
        for (conserved, count) in counts {
            rows.entry(conserved).or_insert_with(|| vec![BigRational::zero(); species.len()])[column] = count;
        }
    }
    for (conserved, row) in &rows {
        let is_on = |side: bool| row.iter().zip(species).any(|(count, one)| one.is_product == side && !count.is_zero());
        if let (Conserved::Atoms(element), false) = (conserved, is_on(false) && is_on(true)) {
            return Err(BalanceError::OneSided(element.symbol()));
        }
    }
    Ok(rows.into_values().collect())
}

/// The coefficients in the order of `species`, negative for reactants.
pub(crate) fn balance(species: &[Species]) -> Result<Vec<i64>, BalanceError> {
    if species.len() > MAX_SPECIES {
        return Err(BalanceError::TooLong);
    }
    let (mut rows, mut pivots, mut free) = (conservation_matrix(species)?, Vec::new(), Vec::new());
    for column in 0..species.len() {
        let Some(found) = (pivots.len()..rows.len()).find(|&row| !rows[row][column].is_zero()) else {
            free.push(column);
            continue;
        };
        rows.swap(pivots.len(), found);
        let pivot_row: Vec<_> = rows[pivots.len()].iter().map(|value| value / &rows[pivots.len()][column]).collect();
        for row in &mut rows {
            let factor = row[column].clone();
            row.iter_mut().zip(&pivot_row).for_each(|(value, pivot)| *value -= &factor * pivot);
        }
        rows[pivots.len()] = pivot_row;
        pivots.push(column);
        // Decimal counts of hundreds of digits would take minutes to eliminate, and never give a usable answer.
        if rows.iter().flatten().any(|value| value.numer().bits().max(value.denom().bits()) > 512) {
            return Err(BalanceError::TooLarge);
        }
    }
    let [free] = free[..] else {
        return Err(if free.is_empty() { BalanceError::NoSolution } else { BalanceError::Several(free.len()) });
    };
    let mut solution = vec![BigRational::one(); species.len()];
    pivots.iter().zip(&rows).for_each(|(&column, row)| solution[column] = -&row[free]);
    // With one coefficient at 1, clearing the denominators one by one leaves no common factor.
    for index in 0..solution.len() {
        let denominator = solution[index].denom().clone();
        solution.iter_mut().for_each(|value| *value *= &denominator);
    }
    let agreeing = solution
        .iter()
        .zip(species)
        .map(|(value, one)| value.signum().to_i64().unwrap_or(0) * if one.is_product { 1 } else { -1 });
    let direction = if agreeing.clone().sum::<i64>() < 0 { -1 } else { 1 };
    if let Some((_, misplaced)) = agreeing.zip(species).find(|(agrees, _)| *agrees != direction) {
        return Err(BalanceError::Misplaced(misplaced.symbol()));
    }
    solution
        .iter()
        .map(|value| {
            value
                .to_i64()
                .filter(|value| value.unsigned_abs() < 1 << 53)
                .map(|value| value * direction)
                .ok_or(BalanceError::TooLarge)
        })
        .collect()
}
