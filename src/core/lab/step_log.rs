//! A designer's moves from vein to vessel, and what came of each. Moves name definitions by key, so that they can be
//! played again on any snapshot.

use std::num::NonZeroU32;

use super::grade::{GradeError, GradeRequest};
use super::sample::in_any_phase;
use crate::core::chemistry::substance::Phase;
use crate::core::chemistry::units::{Grams, QuantityError};
use crate::core::matter::assay::{Method, Reading, SampleId};
use crate::core::matter::batch::{Batch, BatchError, Origin};
use crate::core::matter::block::Block;
use crate::core::matter::composition::Grade;
use crate::core::matter::playthrough::{PlayError, PlayStep, Playthrough};
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::core::snapshot::error::{Blocked, LookupError};

/// Its numbers are as they were typed, and are checked when the move is made. Piles are counted from 0.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Move {
    Mine(Mining),
    Mix(Vec<MixtureRow>),
    Split {
        grams: f64,
    },
    Drop,
    PickUp {
        pile: usize,
    },
    /// A pile joins the one before it.
    Merge {
        pile: usize,
    },
    Assay {
        target: String,
        method: Method,
        grams: f64,
        sample: SampleId,
    },
    Charge(Phase),
}

impl Move {
    /// Refuses if anything that the move reads has errors: a definition that it names, or the assay settings.
    pub fn require_sound(&self, snapshot: &Snapshot) -> Result<(), Blocked> {
        match self {
            Self::Mine(mining) => snapshot.require_sound_key(Kind::Block, &mining.block),
            Self::Mix(rows) => {
                rows.iter().try_for_each(|row| snapshot.require_sound_key(Kind::Substance, &row.substance))
            }
            Self::Assay { target, .. } => {
                snapshot.instruments()?;
                snapshot.require_sound_key(Kind::Substance, target)
            }
            Self::Split { .. } | Self::Drop | Self::PickUp { .. } | Self::Merge { .. } | Self::Charge(_) => Ok(()),
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Mining {
    pub block: String,
    pub count: NonZeroU32,
    pub grade: GradeSource,
    /// A name of the designer's choice. A blank one gives no origin.
    pub vein: String,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum GradeSource {
    Given(f64),
    Field(GradeRequest),
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct MixtureRow {
    pub substance: String,
    pub grams: f64,
}

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub(crate) enum MoveError {
    #[error(transparent)]
    Blocked(#[from] Blocked),
    #[error(transparent)]
    Lookup(#[from] LookupError),
    #[error(transparent)]
    Grade(#[from] GradeError),
    #[error(transparent)]
    Quantity(#[from] QuantityError),
    #[error(transparent)]
    Batch(#[from] BatchError),
    #[error(transparent)]
    Play(#[from] PlayError),
    #[error("{name} is found only {depths}")]
    NotAtDepth { name: String, depths: String },
}

/// What a move did in one snapshot.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum MoveEffect {
    Mined { block_name: String, count: NonZeroU32, grade: Grade, origin: Origin },
    Mixed(Grams),
    Split(Grams),
    Dropped,
    PickedUp { pile: usize },
    Merged { pile: usize },
    Assayed { target_name: String, mass: Grams },
    Charged(Phase),
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct LoggedStep {
    pub effect: MoveEffect,
    /// Only an assay has one.
    pub reading: Option<Reading>,
    /// After the move.
    pub carried: Grams,
}

#[derive(Debug, Clone)]
pub(crate) struct StepLog {
    pub play: Playthrough,
    /// One for each move. A move that is no longer possible is passed over, and the later ones are still made.
    pub steps: Vec<Result<LoggedStep, MoveError>>,
    /// The name of each origin, from origin 1.
    veins: Vec<String>,
}

/// A move with its keys looked up.
struct ResolvedMove {
    step: PlayStep,
    effect: MoveEffect,
}

impl StepLog {
    pub fn new(moves: &[Move], vessel_capacity: usize, snapshot: &Snapshot) -> Self {
        let mut log = Self { play: Playthrough::new(vessel_capacity), steps: Vec::new(), veins: Vec::new() };
        for next in moves {
            let step = log.make(next, snapshot);
            log.steps.push(step);
        }
        log
    }

    /// Whether a move could be made after those in the log.
    pub fn try_out(&self, next: &Move, snapshot: &Snapshot) -> Result<(), MoveError> {
        self.clone().make(next, snapshot)?;
        Ok(())
    }

    /// `None` for matter that is mixed, or from no vein.
    pub fn vein_name(&self, origin: Origin) -> Option<&str> {
        let index = origin.0.checked_sub(1)?;
        self.veins.get(index as usize).map(String::as_str)
    }

    fn origin_of(&mut self, vein: &str) -> Origin {
        if vein.is_empty() {
            return Origin::MIXED;
        }
        if let Some(index) = self.veins.iter().position(|known| known == vein) {
            return Origin(index as u64 + 1);
        }
        self.veins.push(vein.to_owned());
        Origin(self.veins.len() as u64)
    }

    fn make(&mut self, next: &Move, snapshot: &Snapshot) -> Result<LoggedStep, MoveError> {
        let ResolvedMove { step, effect } = self.resolve(next, snapshot)?;
        let reading = self.play.take(&step, snapshot.substances()?)?;
        Ok(LoggedStep { effect, reading, carried: self.play.inventory.bulk().mass() })
    }

    fn resolve(&mut self, next: &Move, snapshot: &Snapshot) -> Result<ResolvedMove, MoveError> {
        let resolved = match *next {
            Move::Mine(ref mining) => self.resolve_mining(mining, snapshot)?,
            Move::Mix(ref rows) => resolve_mixture(rows, snapshot)?,
            Move::Split { grams } => {
                let mass = Grams::new(grams)?;
                ResolvedMove { step: PlayStep::Split(mass), effect: MoveEffect::Split(mass) }
            }
            Move::Drop => ResolvedMove { step: PlayStep::Drop, effect: MoveEffect::Dropped },
            Move::PickUp { pile } => {
                ResolvedMove { step: PlayStep::PickUp { pile }, effect: MoveEffect::PickedUp { pile } }
            }
            Move::Merge { pile } => {
                ResolvedMove { step: PlayStep::Merge { pile }, effect: MoveEffect::Merged { pile } }
            }
            Move::Assay { ref target, method, grams, sample } => {
                let record = in_any_phase(target, snapshot)?.clone();
                let target_name = record.name().to_owned();
                let mass = Grams::new(grams)?;
                let instruments = snapshot.instruments()?;
                ResolvedMove {
                    step: PlayStep::Assay { instruments, target: record, method, mass, sample },
                    effect: MoveEffect::Assayed { target_name, mass },
                }
            }
            Move::Charge(phase) => ResolvedMove { step: PlayStep::Charge(phase), effect: MoveEffect::Charged(phase) },
        };
        Ok(resolved)
    }

    fn resolve_mining(&mut self, mining: &Mining, snapshot: &Snapshot) -> Result<ResolvedMove, MoveError> {
        let block = snapshot.block(&mining.block)?;
        let grade = match mining.grade {
            GradeSource::Given(grade) => Grade::new(grade)?,
            GradeSource::Field(request) => grade_of_deposit(&block, request, snapshot)?,
        };
        let origin = self.origin_of(mining.vein.trim());
        let batch = Batch::mined(block.composition(), grade, mining.count, origin)?;
        Ok(ResolvedMove {
            step: PlayStep::Gain(batch),
            effect: MoveEffect::Mined { block_name: block.name().to_owned(), count: mining.count, grade, origin },
        })
    }
}

/// A block that says nothing of where it occurs can be mined anywhere.
fn grade_of_deposit(block: &Block, request: GradeRequest, snapshot: &Snapshot) -> Result<Grade, MoveError> {
    let found = request.answer_for(block, snapshot)?;
    match block.occurrence() {
        Some(occurrence) if found.occurs == Some(false) => {
            Err(MoveError::NotAtDepth { name: block.name().to_owned(), depths: occurrence.depths_in_words() })
        }
        _ => Ok(found.grade),
    }
}

fn resolve_mixture(rows: &[MixtureRow], snapshot: &Snapshot) -> Result<ResolvedMove, MoveError> {
    let mut components = Vec::new();
    for row in rows {
        let substance = in_any_phase(&row.substance, snapshot)?;
        components.push((substance.id(), Grams::new(row.grams)?));
    }
    let batch = Batch::new(components, Origin::MIXED)?;
    let effect = MoveEffect::Mixed(batch.mass());
    Ok(ResolvedMove { step: PlayStep::Gain(batch), effect })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::fixture::STARTER;

    fn mine(block: &str, vein: &str) -> Move {
        let grade = GradeSource::Given(0.5);
        Move::Mine(Mining { block: block.to_owned(), count: NonZeroU32::MIN, grade, vein: vein.to_owned() })
    }

    #[test]
    fn a_move_that_is_no_longer_possible_keeps_its_reason_and_is_passed_over() {
        let moves = [mine("malachite_ore", "North"), mine("gone", "South"), mine("malachite_ore", " North ")];
        let log = StepLog::new(&moves, 8, &STARTER);
        assert!(matches!(log.steps[..], [Ok(_), Err(MoveError::Lookup(LookupError::Unknown(_))), Ok(_)]));
        assert_eq!(log.vein_name(log.play.inventory.bulk().origin()), Some("North"));
    }
}
