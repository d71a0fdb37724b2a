//! The unit that a heading gives, as in `Moles (mol)`. Nothing is converted, so it must be the field's own.

use crate::core::schema::field::Field;
use crate::core::schema::types::Type;

/// The catalogs' units, each with the other ways in which people write it, as [`spelling`] gives them.
const UNITS: [(&str, &[&str]); 5] = [
    ("mol", &["моль", "mols", "mole", "moles", "/block", "mol/block", "moles/block"]),
    ("K", &["kelvin", "kelvins", "°k"]),
    ("g/mol", &["g/mole", "gmol-1", "grams/mole"]),
    ("kJ/mol", &["kj/mole", "kjmol-1"]),
    ("J/mol·K", &["j/mol/k", "j/k/mol", "jmol-1k-1", "jk-1mol-1"]),
];

/// These tell a unit or a scale from a remark such as `(at grade 1)`.
const MEASURE_WORDS: &str = "g kg mg grams kilograms tons tonnes k j kj ev btu joules calories kcal celsius fahrenheit \
    percent dozen dozens hundreds thousand thousands millions stacks log ln";
/// How a word ends that is an amount of substance: `kmol`, `millimoles`.
const MOLE_ENDINGS: [&str; 4] = ["mol", "mols", "mole", "moles"];
const MEASURE_MARKS: [&str; 13] =
    ["%", "‰", "×", "°", "x10", "10^", "000s", "cal/", "/min", "min-1", "/h", "/ms", "log10"];
/// Any other lone word after a field that has a unit is taken for a unit, since there are more than can be listed.
const REMARKS: &str = "amount approx count current edit new number old optional quantity required total value";

/// What the heading gives as a unit, if that is not the field's.
pub(super) fn foreign_unit<'a>(heading: &'a str, field: &Field) -> Option<&'a str> {
    let written = annotation(heading)?;
    let is_unknown_word = !written.contains(' ') && !is_among(&spelling(written), REMARKS);
    let could_be_a_unit = is_measure(written) || (is_unknown_word && field.unit.is_some());
    if could_be_a_unit && !is_unit_of(written, field) { Some(written) } else { None }
}

/// Whether text that stands by a number, or above its heading, is surely a unit, and not the field's.
pub(super) fn is_foreign_measure(written: &str, field: &Field) -> bool {
    is_measure(written) && !is_unit_of(written, field)
}

fn is_unit_of(written: &str, field: &Field) -> bool {
    match (&field.ty, &field.unit) {
        (Type::Real(_) | Type::Whole(_), Some(unit)) => is_spelling_of(written, unit),
        (Type::Real(_) | Type::Whole(_), None) => false,
        // What follows the heading of a text says nothing of how to read it.
        _ => true,
    }
}

fn is_among(word: &str, words: &str) -> bool {
    words.split_whitespace().any(|known| known == word)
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

pub(super) fn is_measure(written: &str) -> bool {
    let lower = written.to_lowercase();
    let spelled = spelling(written);
    let mut words = lower.split(|character: char| !character.is_alphanumeric());
    let has_mark = MEASURE_MARKS.iter().any(|mark| lower.contains(mark) || spelled.contains(mark));
    has_mark
        || words.any(|word| is_among(word, MEASURE_WORDS) || MOLE_ENDINGS.iter().any(|ending| word.ends_with(ending)))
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
        for heading in ["x", "x ()", "x (kJ/mol)", "x [kJ mol⁻¹]", "x (in kJ per mole)", "x (new)", "x (at grade 1)"]
        {
            assert_eq!(foreign_unit(heading, &energy), None, "{heading}");
        }
        assert_eq!(foreign_unit("x (J/mol)", &energy), Some("J/mol"));
        assert_eq!(foreign_unit("x (hartree)", &energy), Some("hartree"));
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
        assert_eq!(foreign_unit("x (1/s)", &real()), None);
        assert_eq!(foreign_unit("x (cal/mol*K)", &real()), Some("cal/mol*K"));
        assert_eq!(foreign_unit("x (1/min)", &real()), Some("1/min"));
    }
}
