//! The unit that a heading gives, as in `Moles (mol)`. Nothing is converted, so it must be the field's own.

use crate::core::schema::field::Field;
use crate::core::schema::types::Type;

/// The catalogs' units, each with the other ways in which people write it, as [`spelling`] gives them.
const UNITS: [(&str, &[&str]); 6] = [
    ("mol", &["mols", "mole", "moles", "/block", "mol/block", "moles/block"]),
    ("K", &["kelvin", "kelvins", "°k"]),
    ("g/mol", &["g/mole", "gmol-1", "grams/mole"]),
    ("kJ/mol", &["kj/mole", "kjmol-1"]),
    ("J/(mol·K)", &["j/mol/k", "j/k/mol", "jmol-1k-1", "jk-1mol-1"]),
    ("1/s", &["/s", "s-1", "/second"]),
];

/// Where a field states no unit, these tell a unit or a scale from a remark such as `(optional)`.
const MEASURE_WORDS: [&str; 21] = [
    "g",
    "kg",
    "mg",
    "grams",
    "k",
    "j",
    "kj",
    "ev",
    "btu",
    "percent",
    "dozen",
    "dozens",
    "hundreds",
    "thousand",
    "thousands",
    "millions",
    "stacks",
    "log",
    "ln",
    "calories",
    "kcal",
];
const MEASURE_MARKS: [&str; 14] =
    ["%", "‰", "×", "°", "x10", "10^", "000s", "mol", "cal/", "/min", "min-1", "/h", "/ms", "log10"];

/// What the heading gives as a unit, if that is not the field's.
pub(super) fn foreign_unit<'a>(heading: &'a str, field: &Field) -> Option<&'a str> {
    let written = annotation(heading)?;
    let is_own = match (&field.ty, &field.unit) {
        (Type::Real(_) | Type::Whole(_), Some(unit)) => is_spelling_of(written, unit),
        (Type::Real(_), None) => !is_measure(written) || UNITS.iter().any(|(unit, _)| is_spelling_of(written, unit)),
        (Type::Whole(_), None) => !is_measure(written),
        _ => true,
    };
    if is_own { None } else { Some(written) }
}

/// What follows the name in a heading, without the brackets around it.
fn annotation(heading: &str) -> Option<&str> {
    let rest = &heading[heading.find(['(', '[', '%', '‰'])?..];
    let inside = rest.strip_prefix(['(', '[']).and_then(|opened| opened.strip_suffix([')', ']']));
    let written = inside.unwrap_or(rest).trim();
    if written.is_empty() { None } else { Some(written) }
}

/// A unit without its case, spacing, brackets and signs of multiplication.
fn spelling(unit: &str) -> String {
    let lower = unit.to_lowercase().replace("per ", "/").replace("⁻¹", "-1").replace('−', "-");
    let bare = lower.strip_prefix("in ").unwrap_or(&lower);
    bare.chars().filter(|character| !character.is_whitespace() && !"()[]·⋅*^.:".contains(*character)).collect()
}

fn is_spelling_of(written: &str, unit: &str) -> bool {
    let written = spelling(written);
    let is_other_spelling = UNITS.iter().any(|(known, others)| *known == unit && others.contains(&written.as_str()));
    written == spelling(unit) || is_other_spelling
}

fn is_measure(written: &str) -> bool {
    let lower = written.to_lowercase();
    let spelled = spelling(written);
    let mut words = lower.split(|character: char| !character.is_alphanumeric());
    let has_mark = MEASURE_MARKS.iter().any(|mark| lower.contains(mark) || spelled.contains(mark));
    has_mark || words.any(|word| MEASURE_WORDS.contains(&word))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::schema::range::Limit;

    fn real() -> Field {
        Field::required("x", Type::real(Limit::Unlimited), "")
    }

    #[test]
    fn a_field_with_a_unit_takes_that_alone() {
        let energy = real().measured_in("kJ/mol");
        for heading in ["x", "x ()", "x (kJ/mol)", "x [kJ mol⁻¹]", "x (in kJ per mole)"] {
            assert_eq!(foreign_unit(heading, &energy), None, "{heading}");
        }
        assert_eq!(foreign_unit("x (J/mol)", &energy), Some("J/mol"));
        assert_eq!(foreign_unit("x [eV]", &energy), Some("eV"));
        assert_eq!(foreign_unit("x %", &energy), Some("%"));
        assert_eq!(foreign_unit("x (kJ/mol) ×1000", &energy), Some("(kJ/mol) ×1000"));
    }

    #[test]
    fn a_field_with_no_unit_takes_a_remark() {
        let count = Field::required("x", Type::whole(0, 9), "");
        for heading in ["x (optional)", "x (1-64)", "x (items/slot)", "x (do not edit)"] {
            assert_eq!(foreign_unit(heading, &count), None, "{heading}");
        }
        for heading in ["x (kg)", "x (dozens)", "x (x 1000)"] {
            assert!(foreign_unit(heading, &count).is_some(), "{heading}");
        }
        assert_eq!(foreign_unit("x (J/(mol·K))", &real()), None);
        assert_eq!(foreign_unit("x (cal/mol*K)", &real()), Some("cal/mol*K"));
        assert_eq!(foreign_unit("x (1/min)", &real()), Some("1/min"));
    }
}
