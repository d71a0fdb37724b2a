//! What each command does.

use std::path::Path;

use eframe::egui::{Theme, ViewportCommand};

use super::Workshop;
use crate::app::actions::Action;
use crate::app::chrome::dialogs::Dialog;
use crate::app::command::{Command, Departure, Module};
use crate::app::editor;
use crate::app::kit::Tone;
use crate::app::project::Project;
use crate::core::catalog::shelf::DefinitionRef;
use crate::core::edit::intent::Intent;
use crate::core::workspace::folder::require_catalogs;
use crate::core::workspace::{journal, save, starter};

impl Workshop {
    pub(super) fn apply(&mut self, command: Command) {
        // A notice is about the last thing that the user did.
        if matches!(command, Command::Edit(..) | Command::Show(..) | Command::Do(_)) {
            self.notice.take_if(|notice| notice.has_been_read());
        }
        match command {
            Command::Do(action) => self.act(action),
            Command::Show(module, at) => self.go_to(module, at),
            Command::OpenFolder(folder) => match require_catalogs(&folder) {
                Ok(()) => self.ask_to_depart(Departure::Open(folder)),
                Err(error) => self.tell(Tone::Error, error),
            },
            Command::CopyStarterTo(folder) => self.copy_starter(&folder),
            Command::OpenInEditor(place) => match &self.project.folder {
                None => self.act(Action::CopyStarter),
                Some(folder) => {
                    if let Err(error) =
                        editor::open(&self.preferences.editor, &folder.join(&*place.file), place.position)
                    {
                        self.tell(
                            Tone::Error,
                            format!("No editor could be started ({error}). Name yours in File › Preferences."),
                        );
                    }
                }
            },
            Command::SetScale(scale) => self.preferences.scale = scale,
            Command::Tell(tone, message) => self.tell(tone, message),
            Command::Edit(intent, gesture) => self.edit(&intent, gesture),
            Command::Abandon(gesture) => self.project.edit(|session| session.abandon(gesture)),
            Command::Import { revision, .. } if revision != self.project.current.number => {
                self.tell(Tone::Error, "The catalogs changed just then, so nothing was imported.")
            }
            Command::Import { change, substance, .. } => {
                match self.project.edit(|session| session.apply("the import", None, &change)) {
                    Ok(()) => {
                        let added = substance.and_then(|key| {
                            Some(self.project.current.snapshot.find(crate::Kind::Substance, &key).ok()?.at)
                        });
                        added.inspect(|&at| self.go_to(Module::Chemistry, at));
                        self.tell(Tone::Good, "Imported. One undo takes it all back.");
                    }
                    Err(error) => self.tell(Tone::Error, error),
                }
            }
            Command::SendToVessel(recipe) => {
                self.preferences.module = Module::Vessel;
                self.panels.vessel.take(recipe);
            }
            Command::ImportFile(path) => {
                self.preferences.module = Module::Import;
                self.panels.import.take_file(path, self.context.cumulative_pass_nr());
            }
            Command::Rescue(text) => self.dialog = Some(Dialog::Rescue(text)),
            Command::Save(departure) => {
                if let (true, Some(departure)) = (self.save(), departure) {
                    self.depart(departure);
                }
            }
            Command::Depart(departure) => self.depart(departure),
            Command::Resolve(conflict, choices) => {
                self.project.edit(|session| session.resolve(&conflict, &choices));
                self.project.has_new_conflict = true;
            }
            Command::Recover(work, restores) => {
                if restores {
                    self.project.edit(|session| session.restore(work.files));
                    self.project.has_new_conflict = true;
                }
                journal::discard(&work.journal);
            }
        }
    }

    pub(super) fn go_to(&mut self, module: Module, at: DefinitionRef) {
        self.preferences.module = module;
        self.panels.select(module, self.project.current.snapshot.definition(at), self.project.current.number);
    }

    pub(super) fn edit(&mut self, intent: &Intent, gesture: Option<u64>) {
        let before = self.project.current.snapshot.clone();
        if let Err(error) = intent
            .plan(&before)
            .and_then(|change| self.project.edit(|session| session.apply(&intent.label(), gesture, &change)))
        {
            return self.tell(Tone::Error, error);
        }
        if let Some(made) = intent.made(&self.project.current.snapshot) {
            self.go_to(Module::Library, made);
        }
    }

    /// Says whether all is now on disk.
    pub(super) fn save(&mut self) -> bool {
        if self.project.folder.is_none() {
            self.act(Action::CopyStarter);
            return false;
        }
        self.project.has_new_conflict = self.project.session.has_conflict();
        !self.project.has_new_conflict && self.project.save().inspect_err(|error| self.tell(Tone::Error, error)).is_ok()
    }

    /// The copy of the built-in starter takes along what was edited in it.
    fn copy_starter(&mut self, folder: &Path) {
        let edits = if self.project.folder.is_none() { self.project.session.unsaved() } else { Vec::new() };
        match starter::write(folder)
            .map_err(|error| error.to_string())
            .and_then(|()| save::save(folder, &edits).map_err(|error| error.to_string()))
        {
            Ok(()) if self.project.folder.is_none() => self.depart(Departure::Open(folder.to_owned())),
            Ok(()) => self.ask_to_depart(Departure::Open(folder.to_owned())),
            Err(error) => self.tell(Tone::Error, error),
        }
    }

    /// Leaves the folder. Anything unsaved has been given up by now.
    pub(super) fn depart(&mut self, departure: Departure) {
        let Departure::Open(folder) = departure else {
            self.project.forget_unsaved();
            self.may_close = true;
            return self.context.send_viewport_cmd(ViewportCommand::Close);
        };
        match std::path::absolute(&folder)
            .and_then(|folder| Ok((Project::open(&self.context, folder.clone(), self.journals.as_deref())?, folder)))
        {
            Ok((project, folder)) => {
                std::mem::replace(&mut self.project, project).forget_unsaved();
                (self.panels, self.trail, self.selected) = Default::default();
                self.preferences.remember_folder(&folder);
                self.context
                    .send_viewport_cmd(ViewportCommand::Title(format!("{} — Voxel Workshop", folder.display())));
            }
            Err(error) => self.tell(Tone::Error, format!("{} cannot be opened: {error}", folder.display())),
        }
    }

    pub(super) fn apply_theme(&self) {
        self.context.set_theme(if self.preferences.is_light { Theme::Light } else { Theme::Dark });
    }
}
