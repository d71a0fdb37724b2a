//! All that a panel can ask for.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use super::actions::Action;
use super::kit::Tone;
use super::manual::Address;
use super::module::Module;
use super::preferences::TemperatureScale;
use super::revision::Revision;
use crate::core::edit::change::Change;
use crate::core::edit::discard::Edited;
use crate::core::edit::gesture::Gesture;
use crate::core::edit::identity::handles::Spot;
use crate::core::edit::intent::Intent;
use crate::core::edit::merge::Choices;
use crate::core::exchange::catalogs::images::ImageCopy;
use crate::core::index::issue::{Issue, Place};
use crate::core::kinds::scenario::charge_spec::ChargeSpec;
use crate::core::kinds::scenario::typed::Process;
use crate::core::schema::identity::DefinitionRef;
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::table::sequel::Sequel;
use crate::core::workspace::exporter::ExportRequest;
use crate::core::workspace::image_intake::ImageIntake;
use crate::core::workspace::journal::LeftBehind;

#[derive(Debug, Clone)]
pub(super) enum Command {
    Do(Action),
    /// Goes to a module, and selects a definition there.
    Show(Module, DefinitionRef),
    OpenFolder(PathBuf),
    CopyStarterTo(PathBuf),
    StartEmptyGame(PathBuf),
    SaveAs(PathBuf),
    OpenInEditor(Place),
    ReadManual(Address),
    SetScale(TemperatureScale),
    Tell(Tone, String),
    /// Edits of the same gesture are one undo step.
    Edit {
        intent: Intent,
        gesture: Gesture,
    },
    /// An edit after which the user stays on the same page, even if it makes a definition.
    EditAndStay(Intent),
    /// Applies a change of a table's cells or rows that was planned for `revision`.
    EditTable {
        label: String,
        change: Change,
        sequel: Sequel,
        revision: u64,
    },
    /// The text of an input, after a keystroke in it.
    Type(Spot, String),
    /// Asks which image to copy in for a field. `home` is the folder to suggest for it.
    AskForImage {
        spot: Spot,
        home: String,
    },
    TakeImage(Spot, ImageIntake),
    /// The same for a field of `workshop.ron`.
    TypeSetting(FieldPath, String),
    /// Opens the New Substance dialog on a search of the library.
    FindSubstance(String),
    /// Opens the dialog for a declaration.
    Declare(Declaring),
    Discard(Edited),
    /// Applies a change that was planned for `revision`, and then shows the substance that it added, if any.
    Import {
        change: Change,
        /// The images that come with it from another game.
        copies: BTreeSet<ImageCopy>,
        revision: u64,
        substance: Option<String>,
    },
    ImportFile(PathBuf),
    SendToVessel(ChargeSpec),
    TryInVessel(Box<Process>),
    /// It takes the place of any other export on save to the same path.
    StartExportOnSave(ExportRequest),
    /// Stops the one that writes to this path.
    StopExportOnSave(PathBuf),
    /// Writes an export on save without waiting for a save.
    ExportNow(ExportRequest),
    /// Saves, and departs only if that worked.
    Save(Option<Departure>),
    /// Departs, and gives up whatever is unsaved.
    Depart(Departure),
    /// Goes on with a departure that the Vessel Lab's unkept work had held up.
    LeaveLabWork(Departure),
    Resolve(Choices),
    RestoreLeftBehind(LeftBehind),
    DiscardLeftBehind(LeftBehind),
}

/// What is to be done with one of the game's own fields or kinds of tool. Each is known by its name.
#[derive(Debug, Clone)]
pub(super) enum Declaring {
    NewField(Kind),
    ChangeField(Kind, Arc<str>),
    RemoveField(Kind, Arc<str>),
    NewToolKind,
    RenameToolKind(Arc<str>),
    RemoveToolKind(Arc<str>),
}

/// A way to leave the folder that is open.
#[derive(Debug, Clone)]
pub(super) enum Departure {
    Quit,
    Open(PathBuf),
}

impl Command {
    pub fn is_keystroke(&self) -> bool {
        matches!(self, Self::Type(..) | Self::TypeSetting(..))
    }

    /// The command as it applies to `now`, given that it was made while `seen` was on show. An earlier command of
    /// the same frame may have edited the text in between. `None` if what it is about cannot be found again.
    pub fn carried_over(self, seen: &Revision, now: &Revision) -> Option<Self> {
        if seen.number == now.number {
            return Some(self);
        }
        let relocate = |at: DefinitionRef, path: &FieldPath| now.handles.locate(&seen.handles.spot(at, path));
        match self {
            Self::Edit { intent: Intent::Fix { issue, fix_index }, gesture } => {
                let issue = Box::new(same_issue(&issue, seen, now)?.clone());
                Some(Self::Edit { intent: Intent::Fix { issue, fix_index }, gesture })
            }
            Self::Edit { intent, gesture } => Some(Self::Edit { intent: intent.relocated(relocate)?, gesture }),
            Self::Show(module, at) => {
                let (at, _) = relocate(at, &FieldPath::root())?;
                Some(Self::Show(module, at))
            }
            Self::Discard(_) => None,
            _ => Some(self),
        }
    }

    /// Whether the command is dropped when the draft that settles just before it is refused. Leaving the folder
    /// would hide the reason for the refusal. And a refused draft is taken back already, so an undo that was meant
    /// for `12x` in a number's input would take back the edit before it too.
    pub fn is_stopped_by_refused_draft(&self) -> bool {
        matches!(self, Self::Do(Action::Quit | Action::Undo | Action::Redo) | Self::OpenFolder(_))
    }
}

/// The issue of `now` that says the same as an issue of `seen`, if there is exactly one.
fn same_issue<'a>(issue: &Issue, seen: &Revision, now: &'a Revision) -> Option<&'a Issue> {
    let subject = issue.subject.and_then(|at| now.handles.find(seen.handles.of(at)));
    let is_same = |other: &&Issue| {
        other.subject == subject && other.file() == issue.file() && other.diagnostic.says_the_same_as(&issue.diagnostic)
    };
    let candidates: Vec<_> = now.snapshot.issues().iter().filter(is_same).collect();
    match candidates[..] {
        [only] => Some(only),
        _ => None,
    }
}
