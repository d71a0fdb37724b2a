//! A NIST-JANAF table in its text form.

use super::fit::{Point, fit};
use super::{Candidate, PhaseData, key_for, number};
use crate::core::chemistry::formula::Formula;
use crate::core::chemistry::substance::Phase;
use crate::core::chemistry::units::Kelvin;
use crate::core::exchange::import::ImportError;
use crate::core::text::phrase::quoted;

/// A `ref` table with no transition is a gas if its S(298.15) is above this.
const LEAST_GAS_ENTROPY: f64 = 100.0;
const MAX_ROWS: usize = 2000;
const STANDARD: f64 = Kelvin::STANDARD.get();

struct Row {
    /// Its H is still H − H(298.15).
    point: Point,
    formation: Option<f64>,
    mark: String,
}

pub(crate) struct Table {
    name: String,
    formula: Formula,
    charge: i32,
    tag: String,
    rows: Vec<Row>,
}

fn malformed(problem: impl std::fmt::Display) -> ImportError {
    ImportError::Malformed(format!("this NIST-JANAF table is damaged or cut short: {problem}"))
}

fn cells(line: &str) -> Vec<&str> {
    let separator = ['\t', ';'].into_iter().find(|&separator| line.contains(separator));
    separator.map_or_else(
        || line.split_whitespace().collect(),
        |separator| line.split(separator).map(|cell| cell.trim().trim_matches('"')).collect(),
    )
}

impl Table {
    pub(super) fn read(text: &str) -> Option<Result<Self, ImportError>> {
        let is_heading = |line: &str| matches!(cells(line)[..], [first, second, ..] if first.replace(' ', "").eq_ignore_ascii_case("T(K)") && second.eq_ignore_ascii_case("Cp"));
        let heading = text.lines().take(20).position(is_heading)?;
        let title = text.lines().take(heading).filter(|line| line.contains('(')).last();
        Some(
            title
                .ok_or_else(|| malformed("the line with its name and formula is missing"))
                .and_then(|title| Self::parse(title, text, heading + 1)),
        )
    }

    fn parse(title: &str, text: &str, first_row: usize) -> Result<Self, ImportError> {
        let unreadable =
            || malformed(format!("{} does not end in a formula and a phase, such as `Cu1(cr)`", quoted(title)));
        let (name, id) =
            title.trim_end_matches(['\t', ';', ' ', '"']).rsplit_once(['\t', ';', ' ']).ok_or_else(unreadable)?;
        let (formula, tag) =
            id.trim_matches('"').strip_suffix(')').and_then(|id| id.rsplit_once('(')).ok_or_else(unreadable)?;
        let charge = formula.matches('+').count().min(99) as i32 - formula.matches('-').count().min(99) as i32;
        let formula = Formula::parse(formula.trim_end_matches(['+', '-'])).map_err(|_| unreadable())?;
        // The name ends in the formula as chemists write it, which is nicer than the index form.
        let name = name.trim().trim_matches('"');
        let (name, usual) = name.strip_suffix(')').and_then(|name| name.rsplit_once(" (")).unwrap_or((name, ""));
        let usual =
            Formula::parse(usual.trim_end_matches(['+', '-'])).ok().filter(|usual| usual.has_atoms_of(&formula));
        let lines: Vec<_> = text
            .lines()
            .zip(1..)
            .skip(first_row)
            .filter(|(line, _)| cells(line).iter().any(|cell| !cell.is_empty()))
            .take(MAX_ROWS + 1)
            .collect();
        if lines.len() > MAX_ROWS {
            return Err(malformed(format!("it has more than {MAX_ROWS} rows, which is the limit")));
        }
        if let Some((_, number)) =
            lines.last().filter(|(line, _)| cells(line).len() < 8 && !line.ends_with(char::is_alphabetic))
        {
            return Err(malformed(format!("line {number} is not a whole row")));
        }
        let rows = lines.into_iter().filter_map(|(line, number)| {
            row(line).map_err(|()| malformed(format!("line {number} is not a row of numbers"))).transpose()
        });
        Ok(Self {
            name: name.to_owned(),
            formula: usual.unwrap_or(formula),
            charge,
            tag: tag.to_owned(),
            rows: rows.collect::<Result<_, _>>()?,
        })
    }

    fn first_phase(&self, standard: &Row) -> Result<Phase, ImportError> {
        let first_change = self.rows.iter().find(|row| becomes(&row.mark).is_some()).map(|row| row.mark.as_str());
        Ok(match (self.tag.as_str(), first_change) {
            ("cr" | "cr,l", _) => Phase::Solid,
            ("l" | "l,g", _) => Phase::Liquid,
            ("g", _) => Phase::Gas,
            ("ref", Some(mark)) => {
                if mark.starts_with("LIQ") {
                    Phase::Liquid
                } else {
                    Phase::Solid
                }
            }
            ("ref", None) => {
                if standard.point.s > LEAST_GAS_ENTROPY {
                    Phase::Gas
                } else {
                    Phase::Solid
                }
            }
            (other, _) => {
                return Err(ImportError::Malformed(format!(
                    "{} is not a phase tag that can be imported",
                    quoted(other)
                )));
            }
        })
    }

    /// The stretches between jumps from 298.15 K up, each with its phase.
    fn stretches(&self, first: Phase, formation: f64) -> Vec<(Phase, Vec<Point>)> {
        let changes_phase = self.tag.contains(',') || self.tag == "ref";
        let point =
            |row: &Row| (row.point.kelvin >= STANDARD).then_some(Point { h: row.point.h + formation, ..row.point });
        let (mut stretches, mut phase, mut points) = (Vec::new(), first, Vec::new());
        for same in self.rows.chunk_by(|a, b| a.point.kelvin == b.point.kelvin) {
            points.extend(point(&same[0]));
            if let [_, .., after] = same {
                stretches.push((phase, std::mem::replace(&mut points, Vec::from_iter(point(after)))));
                phase = same.iter().find_map(|row| becomes(&row.mark)).filter(|_| changes_phase).unwrap_or(phase);
            }
        }
        stretches.into_iter().chain([(phase, points)]).filter(|(_, points)| points.len() > 1).collect()
    }

    pub(super) fn candidate(&self, origin: &str) -> Result<Candidate, ImportError> {
        if let Some([_, later]) = self.rows.array_windows().find(|[a, b]| b.point.kelvin < a.point.kelvin) {
            return Err(malformed(format!("the row for {} K is out of order", later.point.kelvin)));
        }
        let standard =
            self.rows.iter().find_map(|row| Some((row, row.formation?)).filter(|_| row.point.kelvin == STANDARD));
        let (standard, formation) = standard.ok_or_else(|| malformed("it has no enthalpy of formation at 298.15 K"))?;
        // NIST names each file for its table, as in Cu-002.txt.
        let stem = origin.split('.').next().unwrap_or_default();
        let is_table_number = stem
            .split_once('-')
            .is_some_and(|(element, number)| element.len() <= 2 && number.len() == 3 && number.parse::<u32>().is_ok());
        let table = if is_table_number { stem.to_owned() } else { format!("{}({})", self.formula.as_str(), self.tag) };
        let source = format!(
            "Chase (1998), NIST-JANAF Thermochemical Tables, 4th ed., table {table}; Shomate form fitted to the table"
        );
        let mut phases = Vec::new();
        for of_phase in self.stretches(self.first_phase(standard)?, formation).chunk_by(|a, b| a.0 == b.0) {
            let mut fitted = Default::default();
            let unfit = |kelvin| malformed(format!("its Cp, S and H disagree with each other above {kelvin} K"));
            of_phase.iter().try_for_each(|(_, points)| fit(points, formation, &mut fitted)).map_err(unfit)?;
            phases.push(PhaseData {
                label: self.name.clone(),
                phase: of_phase[0].0,
                source: source.clone(),
                ranges: fitted.0,
                points: fitted.1,
            });
        }
        if phases.is_empty() {
            return Err(malformed("it has no rows above 298.15 K"));
        }
        Ok(Candidate {
            key: key_for(&self.name, self.charge),
            name: self.name.clone(),
            formula: Some(self.formula.clone()),
            charge: self.charge,
            phases,
        })
    }
}

/// `None` for a row that has a temperature and no data.
fn row(line: &str) -> Result<Option<Row>, ()> {
    let cells = cells(line);
    let value = |index: usize| cells.get(index).copied().and_then(number);
    let kelvin = value(0).ok_or(())?;
    let Some(((cp, s), h)) = value(1).zip(value(2)).zip(value(4)) else {
        return if kelvin < STANDARD || cells[1..].iter().all(|cell| cell.is_empty()) { Ok(None) } else { Err(()) };
    };
    Ok(Some(Row { point: Point { kelvin, cp, s, h }, formation: value(5), mark: cells[5..].join(" ").to_uppercase() }))
}

/// The phase that a row's mark announces.
fn becomes(mark: &str) -> Option<Phase> {
    let (before, after) = mark.split_once("<-->")?;
    [("LIQ", Phase::Liquid), ("GAS", Phase::Gas)]
        .into_iter()
        .find(|(word, _)| after.contains(word) && !before.contains("GLASS"))
        .map(|(_, phase)| phase)
}
