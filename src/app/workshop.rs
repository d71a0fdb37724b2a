//! The window's state, its layout, and the one place where commands are applied.

use std::path::{Path, PathBuf};

use eframe::egui::{Context, Theme, Ui, ViewportCommand};

use super::actions::{self, Action};
use super::chrome::dialogs::Dialog;
use super::chrome::{bars, notice::Notice};
use super::command::Command;
use super::editor;
use super::kit::{self, Tone};
use super::panels::Panels;
use super::preferences::Preferences;
use super::project::Project;
use super::view::View;
use crate::core::catalog::kind::Kind;
use crate::core::workspace::folder::require_catalogs;
use crate::core::workspace::starter;

pub(super) struct Workshop {
    context: Context,
    pub preferences: Preferences,
    pub project: Project,
    panels: Panels,
    dialog: Option<Dialog>,
    notice: Option<Notice>,
    commands: Vec<Command>,
    wants_search: bool,
    /// Whether the definition from the last run is still to be selected.
    restores_place: bool,
}

impl Workshop {
    pub fn new(context: &Context, preferences: Preferences, folder: Option<PathBuf>) -> Self {
        kit::theme::install(context);
        let (project, panels) = (Project::starter(context), Panels::default());
        let mut workshop = Self {
            context: context.clone(),
            preferences,
            project,
            panels,
            dialog: None,
            notice: None,
            commands: Vec::new(),
            wants_search: false,
            restores_place: true,
        };
        workshop.apply_theme();
        if let Some(folder) = folder {
            workshop.apply(Command::OpenFolder(folder));
        }
        workshop
    }

    pub fn show(&mut self, ui: &mut Ui) {
        if !kit::theme::is_installed(ui.ctx()) {
            return ui.ctx().request_repaint();
        }
        self.project.receive();
        self.restore_place();
        self.commands.extend(actions::pressed(ui.ctx()).filter(|_| self.dialog.is_none()).map(Command::Do));
        self.take_dropped(ui);
        bars::menu_bar(ui, &self.project, &self.preferences, &mut self.commands);
        bars::status_bar(ui, &self.project, &mut self.commands);
        bars::rail(ui, self.preferences.module, &mut self.commands);
        if self.project.folder.is_none() {
            bars::starter_offer(ui, &mut self.commands);
        }
        let Project { current, last_good, images, is_loading, .. } = &mut self.project;
        let wants_search = std::mem::take(&mut self.wants_search);
        let (snapshot, revision, scale) = (&current.snapshot, current.number, self.preferences.scale);
        let mut view =
            View { snapshot, revision, last_good, scale, wants_search, images, commands: &mut self.commands };
        if *is_loading {
            bars::loading(ui);
        } else {
            self.panels.show(ui, &mut view, &mut self.preferences);
        }
        self.dialog.take_if(|dialog| dialog.show(ui, &mut view, &mut self.preferences));
        self.notice.take_if(|notice| notice.show(ui));
        for command in std::mem::take(&mut self.commands) {
            self.apply(command);
            ui.ctx().request_repaint();
        }
    }

    fn restore_place(&mut self) {
        if !self.project.is_loading && std::mem::take(&mut self.restores_place) {
            let snapshot = &self.project.current.snapshot;
            let last = self
                .preferences
                .last_definition
                .as_ref()
                .and_then(|(kind, key)| snapshot.find(Kind::from_name(kind)?, key).ok());
            if let Some(definition) = last {
                self.apply(Command::Show(self.preferences.module, definition.at));
            }
        }
    }

    /// A dropped folder is opened, and so is the catalog folder around a dropped file.
    fn take_dropped(&mut self, ui: &Ui) {
        if let Some(path) = ui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned())) {
            let folder = path.ancestors().find(|folder| require_catalogs(folder).is_ok()).unwrap_or(&path);
            self.commands.push(Command::OpenFolder(folder.to_owned()));
        }
    }

    fn tell(&mut self, tone: Tone, message: impl ToString) {
        self.notice = Some(Notice::new(tone, message.to_string()));
    }

    fn apply(&mut self, command: Command) {
        match command {
            Command::Do(action) => self.act(action),
            Command::Show(module, at) => {
                self.preferences.module = module;
                self.panels.select(module, self.project.current.snapshot.definition(at), self.project.current.number);
            }
            Command::OpenFolder(folder) => self.open(&folder),
            Command::CopyStarterTo(folder) => match starter::write(&folder) {
                Ok(()) => self.open(&folder),
                Err(error) => self.tell(Tone::Error, error),
            },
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
        }
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::OpenFolder => self.dialog = Some(Dialog::open_folder()),
            Action::CopyStarter => self.dialog = Some(Dialog::copy_starter()),
            Action::Preferences => self.dialog = Some(Dialog::Preferences),
            Action::Quit => self.context.send_viewport_cmd(ViewportCommand::Close),
            Action::Go(module) => self.preferences.module = module,
            Action::Find => self.wants_search = true,
            Action::ToggleIssues => self.preferences.hides_issues ^= true,
            Action::NextIssue => {
                self.preferences.hides_issues = false;
                self.panels.issues.wants_next = true;
            }
            Action::ToggleTheme => {
                self.preferences.is_light ^= true;
                self.apply_theme();
            }
        }
    }

    fn apply_theme(&self) {
        self.context.set_theme(if self.preferences.is_light { Theme::Light } else { Theme::Dark });
    }

    fn open(&mut self, folder: &Path) {
        if let Err(error) = require_catalogs(folder) {
            return self.tell(Tone::Error, error);
        }
        match std::path::absolute(folder).and_then(|folder| Ok((Project::open(&self.context, folder.clone())?, folder)))
        {
            Ok((project, folder)) => {
                (self.project, self.panels) = (project, Panels::default());
                self.preferences.remember_folder(&folder);
                self.context
                    .send_viewport_cmd(ViewportCommand::Title(format!("{} — Voxel Workshop", folder.display())));
            }
            Err(error) => self.tell(Tone::Error, format!("{} cannot be opened: {error}", folder.display())),
        }
    }
}
