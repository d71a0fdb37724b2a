//! Definitions from another game: its catalog folder, or its JSON export.
//!
//! 1. [`other_game`] holds the source as a snapshot, which `from_json` makes of an export.
//! 2. [`choice`] finds what was chosen in it, and all that this uses.
//! 3. `verdicts` compares each of those with what is here, by `meaning` and by `substances`.
//! 4. `additions` gives the new ones their ids, references and [`images`].
//! 5. [`plan`] tries the change, leaves out whatever adds an error, and writes the [`report`].

mod additions;
pub(crate) mod choice;
mod declarations;
pub(crate) mod error;
mod from_json;
pub(crate) mod images;
mod meaning;
pub(crate) mod other_game;
mod passed_over;
pub(crate) mod plan;
pub(crate) mod report;
mod stand_ins;
mod substances;
#[cfg(test)]
mod tests;
mod trial;
mod verdicts;
