//! A NIST-JANAF table in its text form.

mod rows;
mod title;

use self::rows::{JanafRow, check_heading, is_heading, read_rows};
use self::title::{JanafTitle, read_title};
use super::account::{DataAccount, PassedOverPart};
use super::candidate::{Candidate, Naming, PhaseBasis, PhaseData, key_for, parse_number};
use super::error::{JanafDamage, JanafError};
use super::fit::{ShomateFit, ThermoPoint};
use crate::core::chemistry::substance::Phase;
use crate::core::chemistry::units::Kelvin;

const STANDARD_KELVIN: f64 = Kelvin::STANDARD.get();
/// A `ref` table with no transition is a gas if its S(298.15) is above this, in J/(mol·K).
const LEAST_GAS_ENTROPY: f64 = 100.0;
/// The tag of an element's table, which follows it through all its phases.
const REFERENCE_TAG: &str = "ref";
const PRESSURE_UNITS: [&str; 4] = ["bar", "atm", "mpa", "kpa"];
/// The lines among which the heading is looked for.
const HEADING_REACH: usize = 20;

pub(crate) struct JanafTable {
    title: JanafTitle,
    rows: Vec<JanafRow>,
    stray_lines: Vec<PassedOverPart>,
}

/// Points with no jump between them.
struct SmoothStretch {
    phase: Phase,
    points: Vec<ThermoPoint>,
}

impl JanafTable {
    /// `None` if the text is no such table.
    pub(super) fn read(text: &str) -> Result<Option<Self>, JanafError> {
        let mut first_lines = text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()).take(HEADING_REACH);
        let Some((heading, heading_line)) = first_lines.find(|(_, line)| is_heading(line)) else { return Ok(None) };
        check_heading(heading_line)?;
        let title_line = text.lines().take(heading).filter(|line| line.contains('(')).last();
        let title_line = title_line.ok_or(JanafDamage::NoTitle)?;
        let title = read_title(title_line).ok_or_else(|| JanafDamage::BadTitle { title: title_line.to_owned() })?;
        let mut stray_lines = Vec::new();
        let rows = read_rows(text, heading + 1, &mut stray_lines)?;
        let table = Self { title, rows, stray_lines };
        table.check_pressure()?;
        Ok(Some(table))
    }

    /// Water has tables at several pressures. Their names say so, and so does the row at which it boils.
    fn check_pressure(&self) -> Result<(), JanafError> {
        let marks = self.rows.iter().map(|row| &row.mark);
        match [&self.title.name].into_iter().chain(marks).find_map(|text| other_pressure_in(text)) {
            Some(pressure) => Err(JanafError::OtherPressure { pressure }),
            None => Ok(()),
        }
    }

    /// `origin` is the file's name.
    pub(super) fn candidate(&self, origin: &str, account: &mut DataAccount) -> Result<Candidate, JanafError> {
        for [earlier, later] in self.rows.array_windows() {
            if later.point.kelvin < earlier.point.kelvin {
                return Err(JanafDamage::OutOfOrder { kelvin: later.point.kelvin }.into());
            }
        }
        let standard = self.standard_point().ok_or(JanafDamage::NoFormationEnthalpy)?;
        let stretches = self.stretches(self.first_phase(standard)?, standard.h);
        self.check_phase_changes()?;
        let mut phases = Vec::new();
        for of_phase in stretches.chunk_by(|a, b| a.phase == b.phase) {
            let mut fit = ShomateFit::default();
            for stretch in of_phase {
                let fitted = fit.extend_over(&stretch.points, standard.h);
                fitted.map_err(|no_fit| JanafDamage::Inconsistent { kelvin: no_fit.kelvin })?;
            }
            let data = PhaseData::new(&self.title.name, of_phase[0].phase, self.citation(origin), fit.ranges);
            phases.push(PhaseData { basis: self.phase_basis(), points: fit.points, ..data });
        }
        if phases.is_empty() {
            return Err(JanafDamage::NoRows.into());
        }
        account.passed_over.extend(self.stray_lines.iter().cloned());
        if self.rows.iter().any(|row| row.point.kelvin < STANDARD_KELVIN) {
            account.passed_over.push(PassedOverPart::ColdRows);
        }
        Ok(Candidate {
            key: key_for(&self.title.name, self.title.charge),
            name: self.title.name.clone(),
            naming: Naming::FromSource,
            formula: Some(self.title.formula.clone()),
            charge: self.title.charge,
            phases,
        })
    }

    fn changes_phase(&self) -> bool {
        self.rows.iter().any(|row| row.next_phase().is_some())
    }

    /// Without its mark, the second phase would go in as a range of the first.
    fn check_phase_changes(&self) -> Result<(), JanafDamage> {
        if self.title.tag.contains(',') && !self.changes_phase() {
            return Err(JanafDamage::NoChangeOfPhase { tag: self.title.tag.clone() });
        }
        Ok(())
    }

    fn phase_basis(&self) -> PhaseBasis {
        if self.title.tag == REFERENCE_TAG && !self.changes_phase() { PhaseBasis::Inferred } else { PhaseBasis::Stated }
    }

    /// The state at 298.15 K, where H is the enthalpy of formation.
    fn standard_point(&self) -> Option<ThermoPoint> {
        let mut rows = self.rows.iter().filter(|row| row.point.kelvin == STANDARD_KELVIN);
        rows.find_map(|row| Some(ThermoPoint { h: row.formation_enthalpy?, ..row.point }))
    }

    fn first_phase(&self, standard: ThermoPoint) -> Result<Phase, JanafError> {
        match self.title.tag.as_str() {
            "cr" | "cr,l" => Ok(Phase::Solid),
            "l" | "l,g" => Ok(Phase::Liquid),
            "g" => Ok(Phase::Gas),
            REFERENCE_TAG => Ok(self.first_phase_of_element(standard)),
            tag => Err(JanafError::UnknownPhaseTag { tag: tag.to_owned() }),
        }
    }

    fn first_phase_of_element(&self, standard: ThermoPoint) -> Phase {
        match self.rows.iter().find(|row| row.next_phase().is_some()) {
            Some(first_change) if first_change.mark.starts_with("LIQ") => Phase::Liquid,
            None if standard.s > LEAST_GAS_ENTROPY => Phase::Gas,
            _ => Phase::Solid,
        }
    }

    /// The stretches from 298.15 K up. A jump is written as several rows at one temperature.
    fn stretches(&self, first_phase: Phase, formation_enthalpy: f64) -> Vec<SmoothStretch> {
        let has_several_phases = self.title.tag.contains(',') || self.title.tag == REFERENCE_TAG;
        let point_of = |row: &JanafRow| ThermoPoint { h: row.point.h + formation_enthalpy, ..row.point };
        let mut stretches = Vec::new();
        let mut current = SmoothStretch { phase: first_phase, points: Vec::new() };
        for at_one_temperature in self.rows.chunk_by(|a, b| a.point.kelvin == b.point.kelvin) {
            current.points.push(point_of(&at_one_temperature[0]));
            let [_, .., after_jump] = at_one_temperature else { continue };
            let phase = match at_one_temperature.iter().find_map(JanafRow::next_phase) {
                Some(next) if has_several_phases => next,
                _ => current.phase,
            };
            stretches.push(current);
            current = SmoothStretch { phase, points: vec![point_of(after_jump)] };
        }
        stretches.push(current);
        for stretch in &mut stretches {
            stretch.points.retain(|point| point.kelvin >= STANDARD_KELVIN);
        }
        stretches.retain(|stretch| stretch.points.len() > 1);
        stretches
    }

    fn citation(&self, origin: &str) -> String {
        let stem = origin.split('.').next().unwrap_or_default();
        let table = if is_table_number(stem) {
            stem.to_owned()
        } else {
            format!("{}({})", self.title.formula.as_str(), self.title.tag)
        };
        format!(
            "Chase (1998), NIST-JANAF Thermochemical Tables, 4th ed., table {table}; Shomate form fitted to the table"
        )
    }
}

/// A pressure other than 1 bar that `text` speaks of, such as `100 bar`.
fn other_pressure_in(text: &str) -> Option<String> {
    let text = text.to_lowercase();
    let words: Vec<_> = text.split([' ', ',', '=']).filter(|word| !word.is_empty()).collect();
    for &[size, unit] in words.array_windows() {
        let Some(number) = parse_number(size) else { continue };
        let is_standard = number == 1.0 && unit == "bar";
        if PRESSURE_UNITS.contains(&unit) && !is_standard {
            return Some(format!("{size} {unit}"));
        }
    }
    None
}

/// NIST names each file for its table, as in `Cu-002.txt`.
fn is_table_number(file_stem: &str) -> bool {
    let Some((element, number)) = file_stem.split_once('-') else { return false };
    element.len() <= 2 && number.len() == 3 && number.parse::<u32>().is_ok()
}
