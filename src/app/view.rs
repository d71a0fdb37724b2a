//! What a panel is given for one frame.

use std::sync::Arc;

use eframe::egui::TextureId;

use super::command::{Command, Module};
use super::images::ImageCache;
use super::preferences::TemperatureScale;
use super::project::{LastGood, Revision};
use crate::core::catalog::entry::Identity;
use crate::core::catalog::kind::Kind;
use crate::core::catalog::shelf::{Definition, DefinitionRef};
use crate::core::catalog::snapshot::Snapshot;
use crate::core::edit::intent::Intent;

pub(super) struct View<'a> {
    pub snapshot: &'a Arc<Snapshot>,
    /// Changes whenever the snapshot does.
    pub revision: u64,
    pub last_good: &'a LastGood,
    /// The definitions that have unsaved changes.
    pub edited: &'a std::collections::HashSet<DefinitionRef>,
    /// `None` for the built-in starter.
    pub folder: Option<&'a std::path::Path>,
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

    pub fn edit(&mut self, intent: Intent) {
        self.send(Command::Edit(intent, None));
    }

    pub fn reveal(&mut self, at: DefinitionRef) {
        self.send(Command::Show(Module::Library, at));
    }

    pub fn texture(&mut self, written: &str) -> Option<TextureId> {
        self.images.get(written, &self.snapshot.sources.images)
    }

    /// The revision that a lab should calculate with: this one, unless what it reads has errors.
    pub fn good(&self, kind: Kind) -> Option<&'a Revision> {
        self.last_good.get(kind)
    }
}

/// A selection that stays on its definition while files change around it.
#[derive(Debug, Clone, Default)]
pub(super) struct Selection {
    identity: Identity,
    /// The index, and the revision in which it holds.
    found: Option<(u32, u64)>,
}

impl Selection {
    pub fn set(&mut self, definition: Definition<'_>, revision: u64) {
        *self = Self { identity: definition.identity.clone(), found: Some((definition.at.index, revision)) };
    }

    pub fn is_unset(&self) -> bool {
        self.found.is_none()
    }

    pub fn identity(&self) -> &Identity {
        &self.identity
    }

    /// The selected definition. One that is gone for now is found again if it comes back.
    pub fn get<'a>(&mut self, kind: Kind, view: &View<'a>) -> Option<Definition<'a>> {
        let (shelf, (index, revision)) = (view.snapshot.shelf(kind), self.found?);
        let in_place = ((index as usize) < shelf.len()).then(|| shelf.get(index));
        let is_nameless = |identity: &Identity| identity.id.is_none() && identity.key.is_none();
        let is_same = |other: &Definition<'_>| revision == view.revision || other.identity == self.identity;
        let found = in_place.filter(is_same).or_else(|| shelf.follow(&self.identity));
        let found = found.or(in_place.filter(|other| is_nameless(&other.identity) || is_nameless(&self.identity)))?;
        self.set(found, view.revision);
        Some(found)
    }
}
