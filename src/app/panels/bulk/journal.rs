//! The designer's moves, by key, and what came of each.

use std::num::NonZeroU32;

use crate::app::kit;
use crate::core::matter::playthrough::{Step, World};
use crate::{Batch, Grade, Grams, Method, Origin, SampleId, Snapshot, WorldPosition};

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Move {
    Mine {
        block: String,
        count: NonZeroU32,
        site: Site,
        vein: String,
    },
    Mix(Vec<(String, f64)>),
    Assay {
        target: String,
        method: Method,
        grams: f64,
        id: u32,
    },
    /// A step that names no definition.
    Plain(Step),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Site {
    Grade(f64),
    Coordinate([f64; 3]),
}

#[derive(Clone)]
pub(super) struct Journal {
    pub world: World,
    /// What each move did and what is carried after it, or why it no longer works.
    pub lines: Vec<Result<(String, Grams), String>>,
    /// Each origin's name, from origin 1.
    veins: Vec<String>,
}

impl Journal {
    pub fn play(moves: &[Move], snapshot: &Snapshot, capacity: usize) -> Self {
        let mut journal = Self { world: World::new(capacity), lines: Vec::new(), veins: Vec::new() };
        for one in moves {
            let line = journal.make(one, snapshot).map(|words| (words, journal.world.inventory.bulk().mass()));
            journal.lines.push(line);
        }
        journal
    }

    pub fn origin_name(&self, origin: Origin) -> &str {
        origin
            .0
            .checked_sub(1)
            .and_then(|index| self.veins.get(index as usize))
            .map_or("mixed or unknown", String::as_str)
    }

    fn origin_of(&mut self, vein: &str) -> Origin {
        if !vein.is_empty() && !self.veins.iter().any(|known| known == vein) {
            self.veins.push(vein.to_owned());
        }
        self.veins.iter().position(|known| known == vein).map_or(Origin::MIXED, |index| Origin(index as u64 + 1))
    }

    /// Makes a move, and says what it did or why it was refused.
    pub fn make(&mut self, one: &Move, snapshot: &Snapshot) -> Result<String, String> {
        self.attempt(one, snapshot).map_err(|error| error.to_string())
    }

    fn attempt(&mut self, one: &Move, snapshot: &Snapshot) -> Result<String, Box<dyn std::error::Error>> {
        let (step, words) = match one {
            Move::Mine { block, count, site, vein } => {
                let grade = match *site {
                    Site::Grade(grade) => Grade::new(grade)?,
                    Site::Coordinate([x, y, z]) => snapshot.grade_field()?.grade_at(WorldPosition::new(x, y, z)?),
                };
                let (block, origin) = (snapshot.block(block)?, self.origin_of(vein.trim()));
                let words = format!(
                    "Mined {count} × {} at grade {:.2} (origin: {})",
                    block.name(),
                    grade.get(),
                    self.origin_name(origin)
                );
                (Step::Gain(Batch::mined(block.composition(), grade, *count, origin)?), words)
            }
            Move::Mix(parts) => {
                let part = |(key, grams): &(String, f64)| Ok((snapshot.phases(key)?[0].id(), Grams::new(*grams)?));
                let batch = Batch::new(
                    parts.iter().map(part).collect::<Result<Vec<_>, Box<dyn std::error::Error>>>()?,
                    Origin::MIXED,
                )?;
                let words = format!("Added a mixture of {} g", kit::amount(batch.mass().get(), 1));
                (Step::Gain(batch), words)
            }
            Move::Assay { target, method, grams, id } => {
                let step = Step::Assay(
                    snapshot.phases(target)?[0].clone(),
                    *method,
                    Grams::new(*grams)?,
                    SampleId((*id).into()),
                );
                (step, format!("Assayed {grams} g for {target}."))
            }
            Move::Plain(step) => (
                step.clone(),
                match step {
                    Step::Split(mass) => format!("Split {} g off into a pile", mass.get()),
                    Step::PickUp(pile) => format!("Picked up pile {}", pile + 1),
                    Step::Merge(pile) => format!("Merged pile {} into pile {pile}", pile + 1),
                    Step::Charge(phase) => format!("Charged the vessel, as {}", phase.name().to_lowercase()),
                    _ => "Dropped all that was carried".to_owned(),
                },
            ),
        };
        let narrative = self.world.take(&step, snapshot.substances()?)?;
        Ok(narrative.map_or(words.clone(), |narrative| format!("{words} {narrative}")))
    }
}
