//! Why a data file is refused, and why one species of it cannot be read.

use std::ops::RangeInclusive;

use super::options::EnergyUnit;
use crate::core::chemistry::formula::FormulaError;
use crate::core::chemistry::substance::Phase;
use crate::core::text::phrase::{did_you_mean, exact, listed, quoted};
use crate::core::text::syntax_error::MAX_DEPTH;

/// The YAML parser's message may quote the file, at any length.
const MAX_YAML_MESSAGE_CHARACTERS: usize = 300;

/// The file is sound, but the options are not enough for it, or do not fit it.
#[derive(Debug, thiserror::Error)]
pub(crate) enum DataChoiceError {
    #[error("a {format} has no species to choose")]
    NoSpeciesToChoose { format: &'static str },
    #[error("a {format} has no columns or calories to choose")]
    NoColumnsToChoose { format: &'static str },
    #[error("there is no column {number}. Choose among the columns:\n{}", .labels.join("\n"))]
    UnknownColumn { number: usize, labels: Vec<String> },
    #[error(
        "the {phase} columns overlap, so they are different forms of the substance. Choose among the columns:\n{}",
        .labels.join("\n")
    )]
    ColumnsOverlap { phase: Phase, labels: Vec<String> },
    #[error(
        "there are several tables, and no heading names their phases. Choose among their columns:\n{}",
        .labels.join("\n")
    )]
    SeveralTables { labels: Vec<String> },
    #[error("the table at line {line} does not name its phase: give it{}", if *.lacks_formula { ", and the formula" } else { "" })]
    PhaseMissing { line: usize, lacks_formula: bool },
    #[error("there are tables of {} to choose columns from: give the phase", listed(.phases, "and"))]
    ColumnsOfWhichPhase { phases: Vec<Phase> },
    #[error("line {line} speaks of calories, and the table has no legend that settles its unit: say which it is in")]
    UnclearUnit { line: usize },
    #[error("the legend at line {line} says that the table is in {stated}: give that unit, or none")]
    UnitContradicted { line: usize, stated: EnergyUnit },
    #[error("the table does not name its formula: give it")]
    FormulaMissing,
    #[error("the file has no species {}{}", quoted(.name), did_you_mean(.nearest.as_deref()))]
    UnknownSpecies { name: String, nearest: Option<String> },
    #[error("a key, a name or a formula is for one substance, and this is {count}: choose a species")]
    SeveralSubstances { count: usize },
    #[error("{} is not a formula: {error}", quoted(.written))]
    BadFormula { written: String, error: FormulaError },
    #[error(
        "{} looks like a hydrate, but a full stop is a decimal point: write {}, or `*` for the dot",
        quoted(.written),
        quoted(.hydrate)
    )]
    HydrateWithFullStop { written: String, hydrate: String },
    #[error("there is no data for the phase {asked}, only for {}", listed(.found, "and"))]
    NoDataForPhase { asked: Phase, found: Vec<Phase> },
    #[error("the key {} belongs to another substance: choose a new one", quoted(.key))]
    KeyTaken { key: String },
}

#[derive(Debug, Clone, thiserror::Error)]
pub(crate) enum WebBookError {
    #[error("the table at line {line}: its ranges must read like `298. to 847.`, and be followed by row A")]
    BadRanges { line: usize },
    #[error(
        "the table at line {line}: row {row} must have one number for each of the {range_count} ranges, but {}",
        instead(.found.as_deref())
    )]
    BadRow { line: usize, row: &'static str, range_count: usize, found: Option<String> },
    #[error("it has more than {limit} tables, which is the limit")]
    TooManyTables { limit: usize },
    #[error("it holds the pages of {} and {}: import one at a time", quoted(.first), quoted(.second))]
    SeveralFormulas { first: String, second: String },
}

fn instead(found: Option<&str>) -> String {
    match found {
        Some(word) => format!("found {}", quoted(word)),
        None => "the table is cut short".to_owned(),
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum JanafError {
    #[error("this NIST-JANAF table is damaged or cut short: {0}")]
    Damaged(#[from] JanafDamage),
    #[error("{} is not a phase tag that can be imported", quoted(.tag))]
    UnknownPhaseTag { tag: String },
    #[error("this table is for {pressure}, and every record is for the standard pressure of 1 bar")]
    OtherPressure { pressure: String },
    #[error("column {column} is headed {}, where a NIST-JANAF table has `{expected}`", quoted(.found))]
    OtherColumn { column: usize, found: String, expected: &'static str },
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum JanafDamage {
    #[error("the line with its name and formula is missing")]
    NoTitle,
    #[error("{} does not end in a formula and a phase, such as `Cu1(cr)`", quoted(.title))]
    BadTitle { title: String },
    #[error("it has more than {limit} rows, which is the limit")]
    TooManyRows { limit: usize },
    #[error("line {line} is not a whole row")]
    PartialRow { line: usize },
    #[error("line {line} is not a row of numbers")]
    BadRow { line: usize },
    #[error("the row for {kelvin} K is out of order")]
    OutOfOrder { kelvin: f64 },
    #[error("its row for 298.15 K has no enthalpy of formation in a cell of its own")]
    NoFormationEnthalpy,
    #[error("its Cp, S and H disagree with each other above {kelvin} K")]
    Inconsistent { kelvin: f64 },
    #[error("its tag is `{tag}`, but no row marks the change of phase")]
    NoChangeOfPhase { tag: String },
    #[error("it has no rows above 298.15 K")]
    NoRows,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum CanteraError {
    #[error(
        "this YAML cannot be read: {}\nIt is damaged, cut short or over a limit ({max_values} values, {max_aliased} \
         through aliases, nested {} deep)",
        shortened(.error),
        MAX_DEPTH
    )]
    BadYaml { max_values: usize, max_aliased: usize, error: Box<serde_saphyr::Error> },
    #[error("this file is cut short: a phase lists {}, which it does not define", quoted(.name))]
    UndefinedSpecies { name: String },
    #[error("this YAML file holds no species{}", taken_from(.other_files))]
    NoSpecies { other_files: Vec<String> },
}

fn taken_from(files: &[String]) -> String {
    if files.is_empty() {
        return String::new();
    }
    format!(" of its own: import {} instead", listed(files.iter().map(|file| quoted(file)), "and"))
}

/// A fault in the layout of a NASA Glenn or CHEMKIN file.
#[derive(Debug, thiserror::Error)]
pub(crate) enum FixedWidthError {
    #[error(
        "line {line}: columns {} to {} must hold a number, but hold {}. This format goes by columns, so every space counts",
        .columns.start(),
        .columns.end(),
        if .written.is_empty() { "nothing".to_owned() } else { quoted(.written) }
    )]
    NoNumber { line: usize, columns: RangeInclusive<usize>, written: String },
    #[error("line {line} must have coefficients up to column {last_column}, but is shorter")]
    ShortLine { line: usize, last_column: usize },
    #[error("line {line} should be line {expected} of its record, so a line is missing or doubled")]
    OutOfTurn { line: usize, expected: u8 },
    #[error("the file is cut short in the record of {}, which starts at line {line}", quoted(.name))]
    CutShort { name: String, line: usize },
    #[error("its THERMO section holds no records")]
    NoRecords,
}

fn shortened(error: &serde_saphyr::Error) -> String {
    error.to_string().chars().take(MAX_YAML_MESSAGE_CHARACTERS).collect()
}

/// Figures from a handbook that cannot be right.
#[derive(Debug, thiserror::Error)]
pub(crate) enum HandbookError {
    #[error("the range starts at 298.15 K, so it must end above that")]
    EmptyRange,
    #[error("a solid or a liquid has no charge: an ion is aqueous, or a gas")]
    ChargedBulk,
    #[error("an enthalpy of formation of {} kJ/mol is too large for this formula: is it in J/mol?", exact(*.0))]
    Enthalpy(f64),
    #[error("the entropy of a solid, a liquid or a gas is above zero: give S°, and not an entropy of formation")]
    Entropy,
    #[error("a heat capacity of {} J/(mol·K) does not fit this formula: is it in kJ, in calories, or by mass?", exact(*.0))]
    HeatCapacity(f64),
}

/// Why one species of a file cannot be read. The others still can.
#[derive(Debug, Clone, thiserror::Error)]
pub(crate) enum SpeciesError {
    #[error("it has no name")]
    NoName,
    #[error("it sits on a surface, and a substance is a solid, a liquid, a gas or a solute")]
    OnSurface,
    #[error("the model of its phase is {}, which does not tell its state of matter", quoted(.model))]
    UnknownPhaseModel { model: String },
    #[error("its phase is {}, not G, L or S", quoted(.letter))]
    UnknownPhaseLetter { letter: String },
    #[error("it has no composition")]
    NoComposition,
    #[error("its composition has a count that is not a number")]
    BadCount,
    #[error("{} is not an element", quoted(.symbol))]
    UnknownElement { symbol: String },
    #[error("it has no atoms, and the bare electron is no substance")]
    NoAtoms,
    #[error("its charge is not a small whole number")]
    BadCharge,
    #[error("its composition is not a formula: {0}")]
    BadFormula(#[from] FormulaError),
    #[error("it has no thermo model")]
    NoModel,
    #[error("its model is {}, not Shomate, NASA7, NASA9 or constant-cp", quoted(.model))]
    UnknownModel { model: String },
    #[error("its temperature ranges are missing, do not rise or do not meet")]
    BadRanges,
    #[error("it needs one row of {width} numbers for each range")]
    BadRows { width: usize },
    #[error("its reference pressure cannot be read")]
    BadPressure,
    #[error("its `{field}` is not a number with a unit that can be read")]
    BadQuantity { field: &'static str },
    #[error("it has an enthalpy at one temperature, and no polynomial")]
    OneTemperature,
    #[error("its polynomial has other powers of T than the usual seven")]
    OtherExponents,
}
