//! All that a panel can ask for.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::actions::Action;
use super::kit::{Icon, Tone};
use super::preferences::TemperatureScale;
use crate::core::catalog::issue::Place;
use crate::core::catalog::shelf::DefinitionRef;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Module {
    #[default]
    Library,
    Chemistry,
    Assay,
    Bulk,
}

impl Module {
    /// Each module with its icon, its caption on the rail and its full name.
    pub const ALL: [(Self, Icon, &str, &str); 4] = [
        (Self::Library, Icon::CUBE, "Library", "Library"),
        (Self::Chemistry, Icon::FLASK, "Chemistry", "Chemistry Lab"),
        (Self::Assay, Icon::BALANCE, "Assay", "Assay Lab"),
        (Self::Bulk, Icon::HEAP, "Bulk", "Bulk Matter"),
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
}
