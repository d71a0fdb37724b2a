//! The rules about a substance's formula, and about the molar mass that must fit it.

use super::{FORMULA, MASS_DIGITS, MOLAR_MASS, molar_mass_of};
use crate::core::chemistry::formula::{Formula, FormulaError, hydrate_spelling, recased};
use crate::core::schema::diagnostic::{Diagnostics, Fix, FixAction};
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::schema::rule::{RuleInfo, error, warning};
use crate::core::schema::value::Value;
use crate::core::text::phrase::{exact, quoted, rounded};

/// How far the molar mass may be from the formula's, as a share of it.
const MASS_TOLERANCE: f64 = 0.01;

pub(super) fn read_formula(written: &str, molar_mass: Option<f64>, diagnostics: &mut Diagnostics) -> Option<Formula> {
    let formula = match Formula::parse(written) {
        Ok(formula) => formula,
        Err(error) => {
            report_bad_formula(written, &error, molar_mass, diagnostics);
            return None;
        }
    };
    if let Some(molar_mass) = molar_mass {
        check_molar_mass(&formula, molar_mass, diagnostics);
    }
    check_full_stops(&formula, molar_mass, diagnostics);
    Some(formula)
}

pub(super) static BAD_FORMULA: RuleInfo = error(
    "bad-formula",
    "The formula cannot be read. Write element symbols, each followed by its count, as in `CaCO3`, and mind the \
     capitals: `Co` is cobalt, but `CO` is carbon and oxygen. You may use nested `()` and `[]`, decimal counts, \
     subscripts, and a crystal's water after `·` or `*`, in at most 256 characters. An electric charge goes in a \
     field of its own.",
)
.shown_by(Kind::Substance, demo!(r#"formula: "«NACl¦NaCl»", molar_mass: 58.44, source: "Made up""#));

fn report_bad_formula(written: &str, error: &FormulaError, molar_mass: Option<f64>, diagnostics: &mut Diagnostics) {
    let message = if written.trim().is_empty() {
        "the formula is blank".to_owned()
    } else {
        format!("{} is not a formula: {error}", quoted(written))
    };
    let diagnostic = diagnostics.add(&BAD_FORMULA, FieldPath::of(FORMULA), message);
    let mut spellings = recased(written);
    spellings.extend(hydrate_spelling(written));
    let fitting = spellings.iter().find(|formula| molar_mass.is_some_and(|mass| fits(formula, mass)));
    if let Some(meant) = fitting.or(spellings.first()) {
        diagnostic.suggest(Value::text(meant.as_str()));
    }
}

pub(super) static MOLAR_MASS_MISMATCH: RuleInfo = error(
    "molar-mass-mismatch",
    "The molar mass is more than 1% away from what the formula's atoms weigh, so one of the two is mistyped, and \
     masses would come out wrong. Check the formula, and then correct the molar mass. A full stop in a formula is \
     always a decimal point, so write a crystal's water after `·` or `*`.",
)
.shown_by(Kind::Substance, demo!(r#"formula: "NaCl", molar_mass: «85.44¦58.44», source: "Made up""#));

fn fits(formula: &Formula, molar_mass: f64) -> bool {
    (molar_mass - formula.molar_mass()).abs() <= MASS_TOLERANCE * formula.molar_mass()
}

/// The issue goes to the formula if another reading of that fits the mass, and otherwise to the mass.
fn check_molar_mass(formula: &Formula, molar_mass: f64, diagnostics: &mut Diagnostics) {
    if fits(formula, molar_mass) {
        return;
    }
    let written = formula.as_str();
    let percent_apart = (molar_mass / formula.molar_mass() - 1.0).abs() * 100.0;
    let message = format!(
        "the molar mass is {} g/mol, but {} weighs {} g/mol: {}% apart, and the limit is 1%",
        exact(molar_mass),
        quoted(written),
        rounded(formula.molar_mass(), MASS_DIGITS),
        rounded(percent_apart, 3)
    );
    if let Some(hydrate) = read_as_hydrates(written).find(|hydrate| fits(hydrate, molar_mass)) {
        diagnostics
            .add(&MOLAR_MASS_MISMATCH, FieldPath::of(FORMULA), message)
            .help(format!("a full stop is a decimal point; the mass fits the hydrate {}", quoted(hydrate.as_str())))
            .correct_to(Value::text(hydrate.as_str()));
    } else if let Some(meant) = recased(written).iter().find(|other| fits(other, molar_mass)) {
        diagnostics.add(&MOLAR_MASS_MISMATCH, FieldPath::of(FORMULA), message).suggest(Value::text(meant.as_str()));
    } else {
        diagnostics
            .add(&MOLAR_MASS_MISMATCH, FieldPath::of(MOLAR_MASS), message)
            .offer(Value::Real(molar_mass_of(formula)));
    }
}

/// The formulas that `written` would be, with a hydrate's dot for those full stops that look like one, or for any one.
fn read_as_hydrates(written: &str) -> impl Iterator<Item = Formula> {
    let with_one_dot = written.match_indices('.').filter_map(|(at, _)| {
        let dotted = format!("{}·{}", &written[..at], &written[at + 1..]);
        Formula::parse(&dotted).ok()
    });
    hydrate_spelling(written).into_iter().chain(with_one_dot)
}

pub(super) static HYDRATE_WITH_FULL_STOP: RuleInfo = warning(
    "hydrate-with-full-stop",
    "The formula looks like a hydrate, a crystal with water in it, but is written with a full stop. That is always a \
     decimal point, so `CaSO4.2H2O` has 4.2 oxygen atoms and then one water. Write `·` or `*` instead. Check the \
     molar mass too, since one that was worked out from this formula has the same slip.",
)
.shown_by(Kind::Substance, demo!(r#"formula: "«NaCl.2H2O¦NaCl·2H2O»", molar_mass: «48.1¦94.47», source: "Made up""#));

fn check_full_stops(formula: &Formula, molar_mass: Option<f64>, diagnostics: &mut Diagnostics) {
    let Some(hydrate) = formula.hydrate_reading() else { return };
    let is_exposed_by_mass = molar_mass.is_some_and(|mass| fits(&hydrate, mass) && !fits(formula, mass));
    if is_exposed_by_mass {
        return;
    }
    let message = format!(
        "a full stop is a decimal point, so {} weighs {} g/mol",
        quoted(formula.as_str()),
        rounded(formula.molar_mass(), MASS_DIGITS)
    );
    let meant = quoted(hydrate.as_str());
    let hydrate_mass = molar_mass_of(&hydrate);
    let fields = vec![
        (FieldPath::of(FORMULA), Value::text(hydrate.as_str())),
        (FieldPath::of(MOLAR_MASS), Value::Real(hydrate_mass)),
    ];
    diagnostics
        .add(&HYDRATE_WITH_FULL_STOP, FieldPath::of(FORMULA), message)
        .help(format!("did you mean the hydrate {meant}, of {} g/mol?", exact(hydrate_mass)))
        .fix(Fix::guess(&format!("Write {meant} and its molar mass"), FixAction::Set(fields)));
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The rule and the help of each issue.
    fn issues(written: &str, molar_mass: f64) -> Vec<String> {
        let mut diagnostics = Diagnostics::default();
        read_formula(written, Some(molar_mass), &mut diagnostics);
        let said = diagnostics.list.iter();
        said.map(|issue| format!("{}: {}", issue.rule.name, issue.help.as_deref().unwrap_or_default())).collect()
    }

    fn mass_of(written: &str) -> f64 {
        molar_mass_of(&Formula::parse(written).unwrap())
    }

    #[test]
    fn a_mass_that_was_worked_out_from_the_slip_does_not_hide_it() {
        let hydrate_mass = mass_of("CaSO4·2H2O");
        let expected =
            format!("hydrate-with-full-stop: did you mean the hydrate `CaSO4·2H2O`, of {hydrate_mass} g/mol?");
        assert_eq!(issues("CaSO4.2H2O", mass_of("CaSO4.2H2O")), [expected]);
        assert!(issues("Fe0.947O", mass_of("Fe0.947O")).is_empty());
    }

    #[test]
    fn a_mass_that_exposes_the_slip_makes_one_issue() {
        let expected =
            "molar-mass-mismatch: a full stop is a decimal point; the mass fits the hydrate `Al2O3·2SiO2·2H2O`";
        assert_eq!(issues("Al2O3.2SiO2.2H2O", mass_of("Al2O3·2SiO2·2H2O")), [expected]);
    }

    #[test]
    fn a_stop_that_makes_no_formula_gets_the_dot_offered() {
        assert_eq!(issues("CaSO4.0.5H2O", mass_of("CaSO4·0.5H2O")), ["bad-formula: did you mean `CaSO4·0.5H2O`?"]);
    }
}
