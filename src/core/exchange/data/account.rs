//! What an import of data tells besides its records: what it left out, and what it had to take for granted.

use super::error::SpeciesError;
use crate::core::chemistry::substance::Phase;
use crate::core::text::phrase::{counted, quoted};

#[derive(Debug, Default)]
pub(crate) struct DataAccount {
    pub skipped: Vec<Skipped>,
    pub passed_over: Vec<PassedOverPart>,
    pub notes: Vec<DataNote>,
}

impl DataAccount {
    pub(super) fn skip(&mut self, name: &str, reason: SkipReason) {
        self.skipped.push(Skipped { name: name.to_owned(), reason });
    }
}

#[derive(Debug)]
pub(crate) struct Skipped {
    pub name: String,
    pub reason: SkipReason,
}

/// Why a species or a phase is left out of an import that goes ahead.
#[derive(Debug, thiserror::Error)]
pub(crate) enum SkipReason {
    #[error(transparent)]
    Unreadable(SpeciesError),
    #[error("it is an ion, and only neutral species were asked for")]
    Ion,
    #[error("its phase is {phase}, which is not the one asked for")]
    OtherPhase { phase: Phase },
    #[error(
        "it is another form of {} whose range does not adjoin that one's; import it alone, under a key of its own",
        quoted(.other_form)
    )]
    NotAdjoining { other_form: String },
    #[error("no Shomate form fits it above {kelvin:.0} K")]
    NoFit { kelvin: f64 },
    #[error("{} already has a {phase} record", quoted(.key))]
    AlreadyThere { key: String, phase: Phase },
    #[error("it is the twin of {} ({phase}): their figures agree", quoted(.key))]
    Twin { key: String, phase: Phase },
    #[error(
        "{} has its formula and a {phase} record, with other figures; to have both, import it under a key of its own",
        quoted(.key)
    )]
    SameFormula { key: String, phase: Phase },
}

/// A part of a file that is no species, and is not read. Each is worded to follow "Passed over".
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub(crate) enum PassedOverPart {
    #[error("line {line}, {}, which is no row of the table", quoted(.text))]
    StrayLine { line: usize, text: String },
    #[error("the rows below 298.15 K")]
    ColdRows,
    #[error("the {phase} table at line {line}")]
    TableOfPhase { line: usize, phase: Phase },
    #[error("the table at line {line}, which has no heading that names its phase")]
    UnheadedTable { line: usize },
    #[error("column {label}")]
    Column { label: String },
    #[error("{}, since a rate is tuned for play and not imported", counted(*.count, "reaction"))]
    Reactions { count: usize },
    #[error("the species that come from {}, which is another file", quoted(.file))]
    SpeciesElsewhere { file: String },
    #[error("the code block at line {line}")]
    CodeBlock { line: usize },
    #[error("lines {first} to {last}, which hold no thermochemical data")]
    OtherLines { first: usize, last: usize },
}

/// Something about the records that the user may not expect.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub(crate) enum DataNote {
    #[error("the table names no unit, so it was read in joules and not in calories")]
    JoulesAssumed,
    #[error("{} was taken for {}, the one substance with its formula", quoted(.name), quoted(.key))]
    TakenFor { name: String, key: String },
    #[error("the library has {} only as a vapour; its solid can be estimated from a handbook", quoted(.name))]
    OnlyVapour { name: String },
    #[error("the starter has deprecated {}; see its notes there before you build on it", quoted(.name))]
    DeprecatedInStarter { name: String },
    #[error(
        "the heat capacity is low for a solid; if the handbook gives calories, multiply all three figures by 4.184"
    )]
    MayBeCalories,
}
