//! What a panel is given for one frame.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use eframe::egui::TextureId;

use super::command::Command;
use super::draft::Draft;
use super::images::ImageCache;
use super::module::Module;
use super::preferences::TemperatureScale;
use super::project::export_on_save::KeptExport;
use super::revision::{LastGood, Revision};
use crate::core::edit::gesture::Gesture;
use crate::core::edit::identity::handles::{Handle, Handles, Spot};
use crate::core::edit::intent::Intent;
use crate::core::edit::session::Session;
use crate::core::index::definition::Definition;
use crate::core::schema::identity::DefinitionRef;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;

pub(super) struct View<'a> {
    /// The working copy: the folder as it was last read, with the unsaved edits.
    pub snapshot: &'a Arc<Snapshot>,
    /// Changes whenever the snapshot does.
    pub revision: u64,
    pub handles: &'a Handles,
    pub draft: Option<&'a Draft>,
    /// For what is saved, and what is in conflict.
    pub session: &'a Session,
    pub last_good: &'a LastGood,
    /// The definitions that have unsaved changes.
    pub edited: &'a HashSet<DefinitionRef>,
    /// `None` for the built-in starter.
    pub folder: Option<&'a Path>,
    /// The exports that follow each save.
    pub kept_exports: &'a [KeptExport],
    /// Whether the scenarios' failures are still to join the snapshot's issues.
    pub awaits_slow_checks: bool,
    pub scale: TemperatureScale,
    /// Whether the user has just asked for the search box.
    pub wants_search: bool,
    pub images: &'a mut ImageCache,
    pub commands: &'a mut Vec<Command>,
}

impl<'a> View<'a> {
    pub fn send(&mut self, command: Command) {
        self.commands.push(command);
    }

    /// Asks for an edit that is an undo step of its own.
    pub fn edit(&mut self, intent: Intent) {
        self.send(Command::Edit { intent, gesture: Gesture::begin() });
    }

    /// Shows a definition in the Library.
    pub fn reveal(&mut self, at: DefinitionRef) {
        self.send(Command::Show(Module::Library, at));
    }

    /// `None` while the definition is gone. It is found again if it comes back.
    pub fn definition(&self, handle: Handle) -> Option<Definition<'a>> {
        self.handles.find(handle).map(|at| self.snapshot.definition(at))
    }

    /// The text that is being typed at `spot`.
    pub fn draft_at(&self, spot: &Spot) -> Option<&'a str> {
        let draft = self.draft?;
        if draft.target.spot() == Some(spot) { Some(&draft.text) } else { None }
    }

    /// The texture of the image whose path is `written` in a definition, once it has been decoded.
    pub fn texture(&mut self, written: &str) -> Option<TextureId> {
        self.images.get(written, &self.snapshot.sources.images)
    }

    /// The revision that a lab should calculate with: this one, unless what it reads has errors.
    pub fn good(&self, kind: Kind) -> Option<&'a Revision> {
        self.last_good.get(kind)
    }
}
