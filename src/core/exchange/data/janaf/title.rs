//! The first line of a NIST-JANAF table.

use crate::core::chemistry::formula::Formula;
use crate::core::exchange::data::candidate::{CHARGE_SIGNS, MAX_CHARGE};

/// What a line such as `Copper (Cu)  Cu1(cr,l)` says.
pub(super) struct JanafTitle {
    pub name: String,
    pub formula: Formula,
    pub charge: i32,
    /// The phase or phases: `cr,l`.
    pub tag: String,
}

pub(super) fn read_title(line: &str) -> Option<JanafTitle> {
    let (name, identifier) = line.trim_end_matches(['\t', ';', ' ', '"']).rsplit_once(['\t', ';', ' '])?;
    let (index_form, tag) = identifier.trim_matches('"').strip_suffix(')')?.rsplit_once('(')?;
    let count_of = |sign: char| index_form.matches(sign).count().min(MAX_CHARGE.into()) as i32;
    let charge = count_of('+') - count_of('-');
    let mut formula = Formula::parse(index_form.trim_end_matches(CHARGE_SIGNS)).ok()?;

    // The name ends in the formula as chemists write it, which is nicer than the index form.
    let mut name = name.trim().trim_matches('"');
    if let Some((bare_name, usual_form)) = name.strip_suffix(')').and_then(|name| name.rsplit_once(" (")) {
        name = bare_name;
        if let Ok(usual) = Formula::parse(usual_form.trim_end_matches(CHARGE_SIGNS))
            && usual.has_atoms_of(&formula)
        {
            formula = usual;
        }
    }
    Some(JanafTitle { name: name.to_owned(), formula, charge, tag: tag.to_owned() })
}
