//! CHEMKIN's thermochemical data: `therm.dat`, the THERMO section of a mechanism, or records copied from either.
//!
//! A record has four lines, which are numbered in column 80. The first has the name, the formula, the phase and the
//! temperatures. The others have seven coefficients for the hotter range, and then seven for the colder.

use super::account::PassedOverPart;
use super::candidate::PhaseBasis;
use super::error::{FixedWidthError, SpeciesError};
use super::fixed_width::{FixedLine, data_lines, fortran_number};
use super::species::composition::{AtomCount, ChargedFormula};
use super::species::file::{ListedSpecies, Species, SpeciesFile, SpeciesFormat, note_from};
use super::species::name::SpeciesName;
use super::species::piece::{ThermoModel, ThermoPiece};
use crate::core::chemistry::substance::Phase;

const COEFFICIENT_WIDTH: usize = 15;
const COEFFICIENTS_PER_RANGE: usize = 7;
/// In columns. It leaves room for twenty more elements.
const WIDEST_HEADING: usize = 280;
/// The keywords that end the section. CHEMKIN takes the first four letters for the whole.
const CLOSING_KEYWORDS: [&str; 3] = ["END", "REACTIONS", "REAC"];

/// `None` if the text is no such file.
pub(super) fn read(text: &str) -> Result<Option<SpeciesFile>, FixedWidthError> {
    let lines = data_lines(text);
    let Some(start) = start_of_section(&lines) else { return Ok(None) };
    let mut passed_over = Vec::from_iter(other_lines(&lines[..start]));
    let mut rest = &lines[start..];
    if is_opening(rest[0]) {
        rest = &rest[1..];
    }
    let usual_joint = rest.first().copied().and_then(middle_of_three_temperatures);
    if usual_joint.is_some() {
        rest = &rest[1..];
    }
    let mut species = Vec::new();
    while rest.first().is_some_and(|line| !is_closing(*line)) {
        species.push(ChemkinRecord::split_off(&mut rest)?.read(usual_joint)?);
    }
    if rest.first().is_some_and(|line| line.starts_with_keyword("END")) {
        rest = &rest[1..];
    }
    passed_over.extend(other_lines(rest));
    if species.is_empty() {
        return Err(FixedWidthError::NoRecords);
    }
    Ok(Some(SpeciesFile { format: SpeciesFormat::Chemkin, species, passed_over }))
}

/// The index of the line THERMO, or else of the first record.
fn start_of_section(lines: &[FixedLine<'_>]) -> Option<usize> {
    // It goes by words, so that a record whose columns have slipped is still known for one, and gets its own message.
    let is_record = |four: &[FixedLine<'_>; 4]| {
        let last_words = four.map(|line| line.text.split_whitespace().last().unwrap_or_default());
        matches!(last_words, [_, "2", "3", "4"]) && four[1].text.contains(['E', 'e', 'D'])
    };
    let opening = lines.iter().position(|line| is_opening(*line));
    opening.or_else(|| lines.array_windows().position(is_record))
}

fn is_opening(line: FixedLine<'_>) -> bool {
    let before_comment = line.text.split('!').next().unwrap_or_default().to_ascii_uppercase();
    let words: Vec<_> = before_comment.split_whitespace().collect();
    matches!(words[..], ["THERMO" | "THER"] | ["THERMO" | "THER", "ALL"])
}

fn is_closing(line: FixedLine<'_>) -> bool {
    CLOSING_KEYWORDS.into_iter().any(|keyword| line.starts_with_keyword(keyword))
}

/// The line after THERMO gives the temperature at which ranges meet, for the records that state none.
fn middle_of_three_temperatures(line: FixedLine<'_>) -> Option<f64> {
    let temperatures: Vec<_> = line.text.split_whitespace().map_while(fortran_number).collect();
    let [_, middle, _] = temperatures[..] else { return None };
    Some(middle)
}

fn other_lines(lines: &[FixedLine<'_>]) -> Option<PassedOverPart> {
    Some(PassedOverPart::OtherLines { first: lines.first()?.number, last: lines.last()?.number })
}

struct ChemkinRecord<'a> {
    heading: FixedLine<'a>,
    /// The lines after each `&`, with more elements than the heading has room for.
    continuations: &'a [FixedLine<'a>],
    coefficient_lines: [FixedLine<'a>; 3],
}

impl<'a> ChemkinRecord<'a> {
    /// Takes the first record from `lines`, which is not empty.
    fn split_off(lines: &mut &'a [FixedLine<'a>]) -> Result<Self, FixedWidthError> {
        let heading = lines[0];
        let cut_short = || FixedWidthError::CutShort { name: heading.first_word().to_owned(), line: heading.number };
        let continued_count = lines.iter().take_while(|line| line.text.trim_end().ends_with('&')).count();
        let (continuations, rest) = lines[1..].split_at_checked(continued_count).ok_or_else(cut_short)?;
        let (coefficient_lines, later) = rest.split_first_chunk().ok_or_else(cut_short)?;
        for (expected, line) in (2..).zip(coefficient_lines) {
            if line.field(80..=80).parse().is_ok_and(|written: u8| written != expected) {
                return Err(FixedWidthError::OutOfTurn { line: line.number, expected });
            }
        }
        *lines = later;
        Ok(Self { heading, continuations, coefficient_lines: *coefficient_lines })
    }

    /// A fault in the layout spoils the file, since the next record's place is then in doubt too.
    fn read(&self, usual_joint: Option<f64>) -> Result<ListedSpecies, FixedWidthError> {
        let [second, third, fourth] = self.coefficient_lines;
        let mut coefficients = second.coefficients(1, COEFFICIENT_WIDTH, 5)?;
        coefficients.extend(third.coefficients(1, COEFFICIENT_WIDTH, 5)?);
        coefficients.extend(fourth.coefficients(1, COEFFICIENT_WIDTH, 4)?);
        let data = self.pieces(&coefficients, usual_joint).and_then(|pieces| self.species(pieces));
        Ok(ListedSpecies { name: self.name().to_owned(), data })
    }

    fn name(&self) -> &'a str {
        self.heading.field(1..=24).split_whitespace().next().unwrap_or_default()
    }

    fn has_fifth_element(&self) -> bool {
        self.heading.field(74..=75).starts_with(char::is_alphabetic)
    }

    fn pieces(&self, coefficients: &[f64], usual_joint: Option<f64>) -> Result<Vec<ThermoPiece>, SpeciesError> {
        let temperature = |written| fortran_number(written).ok_or(SpeciesError::BadRanges);
        let t_min = temperature(self.heading.field(46..=55))?;
        let t_max = temperature(self.heading.field(56..=65))?;
        // Many files let this number run on into the columns of the fifth element.
        let joint_field = self.heading.field(if self.has_fifth_element() { 66..=73 } else { 66..=75 });
        let joint = match joint_field.split_whitespace().next() {
            Some(written) => temperature(written)?,
            None => usual_joint.ok_or(SpeciesError::BadRanges)?,
        };
        let (hotter, colder) = coefficients.split_at(COEFFICIENTS_PER_RANGE);
        let mut pieces = Vec::new();
        pieces.extend(ThermoPiece::new(ThermoModel::Nasa7, t_min, joint.min(t_max), colder));
        pieces.extend(ThermoPiece::new(ThermoModel::Nasa7, joint.max(t_min), t_max, hotter));
        if pieces.is_empty() { Err(SpeciesError::BadRanges) } else { Ok(pieces) }
    }

    fn species(&self, pieces: Vec<ThermoPiece>) -> Result<Species, SpeciesError> {
        let name = self.name();
        let (phase, phase_basis) = match self.heading.field(45..=45).to_ascii_uppercase().as_str() {
            "G" => (Phase::Gas, PhaseBasis::Stated),
            "L" => (Phase::Liquid, PhaseBasis::Stated),
            "S" => (Phase::Solid, PhaseBasis::Stated),
            "C" => (SpeciesName::parse(name).condensed_phase(), PhaseBasis::Inferred),
            letter => return Err(SpeciesError::UnknownPhaseLetter { letter: letter.to_owned() }),
        };
        Ok(Species {
            name: name.to_owned(),
            composition: ChargedFormula::from_counts(&self.atom_counts()?, name)?,
            phase,
            phase_basis,
            model: ThermoModel::Nasa7,
            note: note_from(&self.heading.field(1..=24)[name.len()..]),
            pieces,
            exported: None,
        })
    }

    fn atom_counts(&self) -> Result<Vec<AtomCount<'a>>, SpeciesError> {
        let mut counts = Vec::new();
        // The lines that follow stand in place of the heading's elements.
        for line in self.continuations {
            let words: Vec<_> = line.text.trim_end().trim_end_matches('&').split_whitespace().collect();
            let (pairs, []) = words.as_chunks() else { return Err(SpeciesError::BadCount) };
            for &[symbol, count] in pairs {
                counts.push(AtomCount { symbol, count: fortran_number(count).ok_or(SpeciesError::BadCount)? });
            }
        }
        if !counts.is_empty() {
            return Ok(counts);
        }
        for first_column in (25..=40).step_by(5) {
            counts.extend(self.heading.atom_count(first_column, first_column + 4)?);
        }
        if self.has_fifth_element() {
            counts.extend(self.heading.atom_count(74, 78)?);
        }
        // Some programs write further elements past the line's number, each in ten columns.
        let width = self.heading.text.split('!').next().unwrap_or_default().trim_end().chars().count();
        for first_column in (81..=width.min(WIDEST_HEADING)).step_by(10) {
            counts.extend(self.heading.atom_count(first_column, first_column + 9)?);
        }
        Ok(counts)
    }
}
