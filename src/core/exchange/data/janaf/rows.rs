//! The heading and the rows of a NIST-JANAF table.

use crate::core::chemistry::substance::Phase;
use crate::core::chemistry::units::Kelvin;
use crate::core::exchange::data::account::PassedOverPart;
use crate::core::exchange::data::candidate::parse_number;
use crate::core::exchange::data::error::{JanafDamage, JanafError};
use crate::core::exchange::data::fit::ThermoPoint;

const MAX_ROWS: usize = 2000;
/// What stands between two phases or forms in the mark of a transition.
const ARROW: &str = "<-->";

const KELVIN_COLUMN: usize = 0;
const CP_COLUMN: usize = 1;
const ENTROPY_COLUMN: usize = 2;
const ENTHALPY_COLUMN: usize = 4;
/// At a transition, words stand in place of this column and those after it.
const FORMATION_COLUMN: usize = 5;
const COLUMN_COUNT: usize = 8;

pub(super) struct JanafRow {
    /// Its H is still H − H(298.15).
    pub point: ThermoPoint,
    pub formation_enthalpy: Option<f64>,
    /// The words at a transition, in upper case: `CRYSTAL <--> LIQUID`.
    pub mark: String,
}

impl JanafRow {
    /// The phase that the row's mark announces.
    pub fn next_phase(&self) -> Option<Phase> {
        let (before, after) = self.mark.split_once(ARROW)?;
        // A glass is in the liquid's table already.
        if before.contains("GLASS") {
            None
        } else if after.contains("LIQ") {
            Some(Phase::Liquid)
        } else if after.contains("GAS") {
            Some(Phase::Gas)
        } else {
            None
        }
    }
}

fn cells_of(line: &str) -> Vec<&str> {
    match ['\t', ';'].into_iter().find(|&separator| line.contains(separator)) {
        Some(separator) => line.split(separator).map(|cell| cell.trim().trim_matches('"')).collect(),
        None => line.split_whitespace().collect(),
    }
}

pub(super) fn is_heading(line: &str) -> bool {
    let [first, second, ..] = cells_of(line)[..] else { return false };
    first.replace(' ', "").eq_ignore_ascii_case("T(K)") && second.eq_ignore_ascii_case("Cp")
}

/// The columns are read by their places, so a table whose columns were moved must not pass for NIST's.
pub(super) fn check_heading(line: &str) -> Result<(), JanafError> {
    // Spaces alone do not tell where a heading such as `delta-f H` ends.
    if !line.contains(['\t', ';']) {
        return Ok(());
    }
    let cells = cells_of(line);
    let expectations =
        [(ENTROPY_COLUMN, 'S', "S"), (ENTHALPY_COLUMN, 'H', "H-H(Tr)"), (FORMATION_COLUMN, 'H', "delta-f H")];
    for (index, symbol, expected) in expectations {
        let found = cells.get(index).copied().unwrap_or_default();
        let heading = found.to_uppercase();
        if !heading.contains(symbol) || heading.contains('G') || heading.contains("CAL") {
            return Err(JanafError::OtherColumn { column: index + 1, found: found.to_owned(), expected });
        }
    }
    Ok(())
}

struct JanafLine<'a> {
    /// From 1.
    number: usize,
    text: &'a str,
    cells: Vec<&'a str>,
}

/// Stray lines go into `passed_over`.
pub(super) fn read_rows(
    text: &str,
    lines_above: usize,
    passed_over: &mut Vec<PassedOverPart>,
) -> Result<Vec<JanafRow>, JanafDamage> {
    let mut lines = Vec::new();
    for (number, text) in (1..).zip(text.lines()).skip(lines_above) {
        let cells = cells_of(text);
        if cells.iter().all(|cell| cell.is_empty()) {
            continue;
        }
        if lines.len() + passed_over.len() == MAX_ROWS {
            return Err(JanafDamage::TooManyRows { limit: MAX_ROWS });
        }
        if is_stray(text) {
            passed_over.push(PassedOverPart::StrayLine { line: number, text: text.trim().to_owned() });
        } else {
            lines.push(JanafLine { number, text, cells });
        }
    }
    // Only a row that ends in the words of a transition may be short.
    if let Some(last) = lines.last()
        && last.cells.len() < COLUMN_COUNT
        && !last.text.ends_with(char::is_alphabetic)
    {
        return Err(JanafDamage::PartialRow { line: last.number });
    }
    let mut rows = Vec::new();
    for line in &lines {
        if let Some(row) = read_row(line)? {
            rows.push(row);
        }
    }
    Ok(rows)
}

/// Whether nothing is lost without the line. NIST's own files have a lone `+` inside many a transition.
fn is_stray(line: &str) -> bool {
    !line.contains(char::is_numeric) && !line.contains(ARROW)
}

/// `None` for a row that has a temperature and no data, or that is incomplete and too cold to be used.
fn read_row(line: &JanafLine<'_>) -> Result<Option<JanafRow>, JanafDamage> {
    let number_in = |column: usize| line.cells.get(column).copied().and_then(parse_number);
    let kelvin = number_in(KELVIN_COLUMN).ok_or(JanafDamage::BadRow { line: line.number })?;
    if let Some(cp) = number_in(CP_COLUMN)
        && let Some(s) = number_in(ENTROPY_COLUMN)
        && let Some(h) = number_in(ENTHALPY_COLUMN)
    {
        return Ok(Some(JanafRow {
            point: ThermoPoint { kelvin, cp, s, h },
            formation_enthalpy: number_in(FORMATION_COLUMN),
            mark: line.cells[FORMATION_COLUMN..].join(" ").to_uppercase(),
        }));
    }
    let has_no_data = line.cells[CP_COLUMN..].iter().all(|cell| cell.is_empty());
    if has_no_data || kelvin < Kelvin::STANDARD.get() {
        Ok(None)
    } else {
        Err(JanafDamage::BadRow { line: line.number })
    }
}
