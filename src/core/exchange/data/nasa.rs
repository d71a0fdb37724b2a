//! The NASA Glenn database, `thermo.inp`, or records copied from it.
//!
//! The columns are those of McBride, Zehe and Gordon (2002), NASA/TP-2002-211556. A record has a line with its name,
//! one with its formula, and three for each range.

use super::error::{FixedWidthError, SpeciesError};
use super::fixed_width::{FixedLine, data_lines, fortran_number};
use super::species::composition::ChargedFormula;
use super::species::file::{ListedSpecies, Species, SpeciesFile, SpeciesFormat, note_from};
use super::species::name::SpeciesName;
use super::species::piece::{ThermoModel, ThermoPiece};
use crate::core::chemistry::substance::Phase;
use crate::core::chemistry::units::{JOULES_PER_KILOJOULE, Kelvin};
use crate::core::exchange::data::candidate::PhaseBasis;

/// The powers of T in the heat capacity. Every range lists them, which tells this format from any other.
const EXPONENTS: [f64; 7] = [-2.0, -1.0, 0.0, 1.0, 2.0, 3.0, 4.0];
const LINES_PER_RANGE: usize = 3;
const COEFFICIENT_WIDTH: usize = 16;
/// Where many records start, in K, although they were fitted through their heat of formation at 298.15 K.
const ROUNDED_STANDARD_KELVIN: f64 = 300.0;
/// How near to that heat a polynomial must come to count as holding at 298.15 K, in kJ/mol.
const FORMATION_TOLERANCE: f64 = 0.01;

/// `None` if the text is no such file.
pub(super) fn read(text: &str) -> Result<Option<SpeciesFile>, FixedWidthError> {
    if !text.lines().any(lists_exponents) {
        return Ok(None);
    }
    let lines = data_lines(text);
    let mut rest = &lines[..];
    let mut species = Vec::new();
    while let [line, after @ ..] = rest {
        if is_between_records(*line) {
            rest = after;
            continue;
        }
        let record = NasaRecord::split_off(&mut rest)?;
        species.push(record.read()?);
    }
    if species.is_empty() {
        return Ok(None);
    }
    Ok(Some(SpeciesFile { format: SpeciesFormat::NasaGlenn, species, passed_over: Vec::new() }))
}

/// It goes by words, so that a record whose columns have slipped is still known for one, and gets its own message.
fn lists_exponents(line: &str) -> bool {
    let words: Vec<_> = line.split_whitespace().collect();
    words.windows(3).any(|three| three == ["-2.0", "-1.0", "0.0"])
}

/// The keywords that open and close the sections, and the line of usual temperatures after the first.
fn is_between_records(line: FixedLine<'_>) -> bool {
    let is_temperatures = line.text.split_whitespace().take(3).filter_map(fortran_number).count() == 3;
    line.starts_with_keyword("thermo")
        || line.starts_with_keyword("end")
        || (is_temperatures && !has_coefficients(line))
}

fn has_coefficients(line: FixedLine<'_>) -> bool {
    lists_exponents(line.text) || line.text.contains(['D', 'E'])
}

struct NasaRecord<'a> {
    name_line: FixedLine<'a>,
    formula_line: FixedLine<'a>,
    ranges: &'a [[FixedLine<'a>; LINES_PER_RANGE]],
}

impl<'a> NasaRecord<'a> {
    /// Takes the first record from `lines`, which is not empty.
    fn split_off(lines: &mut &'a [FixedLine<'a>]) -> Result<Self, FixedWidthError> {
        let first = lines[0];
        let cut_short = || FixedWidthError::CutShort { name: first.first_word().to_owned(), line: first.number };
        let [name_line, formula_line, rest @ ..] = *lines else { return Err(cut_short()) };
        let range_count = formula_line.number(1..=2)? as usize;
        // A record with no range has one line, with the one temperature that it is for.
        let line_count = (LINES_PER_RANGE * range_count).max(1);
        let (own, later) = rest.split_at_checked(line_count).ok_or_else(cut_short)?;
        *lines = later;
        Ok(Self { name_line: *name_line, formula_line: *formula_line, ranges: own.as_chunks().0 })
    }

    /// A fault in the layout spoils the file, since the next record's place is then in doubt too.
    fn read(&self) -> Result<ListedSpecies, FixedWidthError> {
        let name = self.name_line.first_word();
        let is_gas = self.formula_line.number(51..=52)? == 0.0;
        let phase = if is_gas { Phase::Gas } else { SpeciesName::parse(name).condensed_phase() };
        let mut pieces = Vec::new();
        for range in self.ranges {
            pieces.extend(read_range(range)?);
        }
        if let Some(coldest) = pieces.first_mut() {
            let formation_enthalpy = self.formula_line.number(66..=80)? / JOULES_PER_KILOJOULE;
            start_at_298(coldest, formation_enthalpy);
        }
        Ok(ListedSpecies { name: name.to_owned(), data: self.species(phase, pieces) })
    }

    fn species(&self, phase: Phase, pieces: Vec<ThermoPiece>) -> Result<Species, SpeciesError> {
        if self.ranges.is_empty() {
            return Err(SpeciesError::OneTemperature);
        }
        if !self.ranges.iter().all(|[heading, ..]| has_usual_exponents(*heading)) {
            return Err(SpeciesError::OtherExponents);
        }
        if pieces.is_empty() || pieces.array_windows().any(|[colder, hotter]| colder.t_max != hotter.t_min) {
            return Err(SpeciesError::BadRanges);
        }
        let name = self.name_line.first_word();
        let mut counts = Vec::new();
        for first_column in (11..=43).step_by(8) {
            counts.extend(self.formula_line.atom_count(first_column, first_column + 7)?);
        }
        Ok(Species {
            name: name.to_owned(),
            composition: ChargedFormula::from_counts(&counts, name)?,
            phase,
            phase_basis: PhaseBasis::Stated,
            model: ThermoModel::Nasa9,
            note: note_from(&self.name_line.text.trim_start()[name.len()..]),
            pieces,
            exported: None,
        })
    }
}

/// `None` for a range that holds no temperature. Raising the lower limits to 300 K left the database with several.
fn read_range(
    [heading, first, second]: &[FixedLine<'_>; LINES_PER_RANGE],
) -> Result<Option<ThermoPiece>, FixedWidthError> {
    let t_min = heading.number(1..=11)?;
    let t_max = heading.number(12..=22)?;
    let mut row = first.coefficients(1, COEFFICIENT_WIDTH, 5)?;
    row.extend(second.coefficients(1, COEFFICIENT_WIDTH, 2)?);
    row.extend(second.coefficients(49, COEFFICIENT_WIDTH, 2)?);
    Ok(ThermoPiece::new(ThermoModel::Nasa9, t_min, t_max, &row))
}

fn has_usual_exponents(heading: FixedLine<'_>) -> bool {
    heading.field(23..=23) == "7"
        && heading.coefficients(24, 5, EXPONENTS.len()).is_ok_and(|listed| listed == EXPONENTS)
}

/// Takes a range from 300 K down to 298.15 K, if the record's own heat of formation shows that it holds there.
fn start_at_298(coldest: &mut ThermoPiece, formation_enthalpy: f64) {
    let standard = Kelvin::STANDARD.get();
    let holds_there = (coldest.point_at(standard).h - formation_enthalpy).abs() <= FORMATION_TOLERANCE;
    if coldest.t_min == ROUNDED_STANDARD_KELVIN && holds_there {
        coldest.t_min = standard;
    }
}
