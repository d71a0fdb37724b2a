//! All that a panel can ask for.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::actions::Action;
use super::kit::{Icon, Tone};
use super::preferences::TemperatureScale;
use super::project::Revision;
use crate::core::catalog::issue::Place;
use crate::core::catalog::shelf::DefinitionRef;
use crate::core::edit::intent::Intent;
use crate::core::edit::merge::Choice;
use crate::core::edit::session::Conflict;
use crate::core::workspace::journal::LeftBehind;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Module {
    #[default]
    Library,
    Chemistry,
    Assay,
    Bulk,
    Vessel,
    Import,
    Changes,
}

impl Module {
    /// Each module with its icon, its caption on the rail and its full name.
    pub const ALL: [(Self, Icon, &str, &str); 7] = [
        (Self::Library, Icon::CUBE, "Library", "Library"),
        (Self::Chemistry, Icon::FLASK, "Chemistry", "Chemistry Lab"),
        (Self::Assay, Icon::BALANCE, "Assay", "Assay Lab"),
        (Self::Bulk, Icon::HEAP, "Bulk", "Bulk Matter"),
        (Self::Vessel, Icon::CRUCIBLE, "Vessel", "Vessel Lab"),
        (Self::Import, Icon::IMPORT, "Import", "Import"),
        (Self::Changes, Icon::BRANCH, "Changes", "Changes"),
    ];

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].3
    }
}

#[derive(Debug, Clone)]
pub(super) enum Command {
    Do(Action),
    /// Goes to a module, and selects a definition there.
    Show(Module, DefinitionRef),
    OpenFolder(PathBuf),
    CopyStarterTo(PathBuf),
    OpenInEditor(Place),
    SetScale(TemperatureScale),
    Tell(Tone, String),
    /// Edits that name the same gesture are one undo step.
    Edit(Intent, Option<u64>),
    Abandon(u64),
    /// Applies a change that was planned for `revision`, and then shows the substance that it added, if any.
    Import {
        change: crate::core::edit::change::Change,
        revision: u64,
        substance: Option<String>,
    },
    ImportFile(PathBuf),
    SendToVessel(crate::core::catalog::recipe::Recipe),
    /// Shows typed text that could not be applied.
    Rescue(String),
    Save(Option<Departure>),
    /// Leaves, and gives up whatever is unsaved.
    Depart(Departure),
    Resolve(Box<Conflict>, Vec<Choice>),
    /// Restores, or else discards, work that was left behind.
    Recover(LeftBehind, bool),
}

#[derive(Debug, Clone)]
pub(super) enum Departure {
    Quit,
    Open(PathBuf),
}

impl Command {
    /// The command as it applies to `now`, given that it was made while `seen` was on show. An earlier command of
    /// the same frame may have edited the text in between.
    pub fn follow(mut self, seen: &Revision, now: &Revision) -> Option<Self> {
        let subject = match &mut self {
            _ if seen.number == now.number => None,
            Self::Edit(Intent::Fix(issue, _), _) => {
                **issue = now
                    .snapshot
                    .issues()
                    .iter()
                    .find(|same| same.finding == issue.finding && same.key == issue.key)?
                    .clone();
                None
            }
            Self::Edit(intent, _) => intent.subject_mut(),
            Self::Show(_, at) => Some(at),
            _ => None,
        };
        if let Some(at) = subject {
            *at = now.snapshot.shelf(at.kind).follow(&seen.snapshot.definition(*at).identity)?.at;
        }
        Some(self)
    }
}
