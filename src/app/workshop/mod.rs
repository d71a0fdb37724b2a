//! The window's state and layout. `apply` and `act` are the one place where commands take effect.

mod act;
mod apply;

use std::path::PathBuf;

use eframe::egui::{Context, PointerButton, Ui, ViewportCommand};

use super::actions::{self, Action};
use super::chrome::dialogs::Dialog;
use super::chrome::{bars, notice::Notice};
use super::command::{Command, Departure};
use super::kit::{self, Tone};
use super::panels::Panels;
use super::preferences::Preferences;
use super::project::Project;
use super::trail::{Stop, Trail};
use super::view::View;
use crate::core::catalog::kind::Kind;
use crate::core::catalog::shelf::DefinitionRef;
use crate::core::workspace::folder::require_catalogs;

pub(super) struct Workshop {
    context: Context,
    pub preferences: Preferences,
    pub project: Project,
    /// Where unsaved work is kept.
    journals: Option<PathBuf>,
    panels: Panels,
    dialog: Option<Dialog>,
    notice: Option<Notice>,
    commands: Vec<Command>,
    trail: Trail,
    /// What the module on show has selected, and the revision in which it did.
    selected: Option<(DefinitionRef, u64)>,
    wants_search: bool,
    /// Whether the definition from the last run is still to be selected.
    restores_place: bool,
    may_close: bool,
}

impl Workshop {
    pub fn new(
        context: &Context,
        preferences: Preferences,
        folder: Option<PathBuf>,
        journals: Option<PathBuf>,
    ) -> Self {
        kit::theme::install(context);
        let mut workshop = Self {
            context: context.clone(),
            preferences,
            project: Project::starter(context, journals.as_deref()),
            journals,
            panels: Panels::default(),
            dialog: None,
            notice: None,
            commands: Vec::new(),
            trail: Trail::default(),
            selected: None,
            wants_search: false,
            restores_place: true,
            may_close: false,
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
        self.raise_what_is_due();
        let asked = self.take_input(ui);
        let mut from_bars = Vec::new();
        bars::menu_bar(ui, &self.project, &self.preferences, &|action| self.obstacle(action), &mut from_bars);
        bars::status_bar(ui, &self.project, &mut from_bars);
        bars::rail(ui, self.preferences.module, &mut from_bars);
        if self.project.folder.is_none() {
            bars::starter_offer(ui, &mut from_bars);
        }
        self.show_panels(ui);
        self.notice.take_if(|notice| notice.show(ui));
        // What a field commits on losing the focus comes before the command that took it away.
        let commands: Vec<_> = self.commands.drain(..).chain(from_bars).chain(asked).collect();
        let seen = self.project.current.clone();
        for command in commands {
            command.follow(&seen, &self.project.current).into_iter().for_each(|command| self.apply(command));
            ui.ctx().request_repaint();
        }
    }

    fn show_panels(&mut self, ui: &mut Ui) {
        if self.project.is_loading {
            return bars::loading(ui, self.project.progress());
        }
        let Project { current, last_good, images, edited, folder, .. } = &mut self.project;
        let wants_search = std::mem::take(&mut self.wants_search);
        let (snapshot, revision, scale) = (&current.snapshot, current.number, self.preferences.scale);
        let mut view = View {
            snapshot,
            revision,
            last_good,
            edited,
            folder: folder.as_deref(),
            scale,
            wants_search,
            images,
            commands: &mut self.commands,
        };
        let module = self.preferences.module;
        self.panels.show(ui, &mut view, &self.preferences);
        let shown = self.panels.selected(module, &view);
        let is_same_place =
            shown.zip(self.selected).is_some_and(|(shown, (at, then))| shown.at == at && then != revision);
        self.trail.note(
            Stop { module, definition: shown.map(|shown| (shown.at.kind, shown.identity.clone())) },
            is_same_place,
        );
        self.selected = shown.map(|shown| (shown.at, revision));
        if let Some(shown) = shown {
            self.preferences.last_definition = Some((shown.at.kind.name().to_owned(), shown.key().to_owned()));
        }
        self.dialog.take_if(|dialog| dialog.show(ui, &mut view, &mut self.preferences));
    }

    /// Shortcuts, drops and the close button.
    fn take_input(&mut self, ui: &Ui) -> Option<Command> {
        let mouse = [(PointerButton::Extra1, Action::Back), (PointerButton::Extra2, Action::Forward)];
        let clicked = || {
            mouse
                .into_iter()
                .find(|(button, _)| ui.input(|input| input.pointer.button_pressed(*button)))
                .map(|(_, action)| action)
        };
        let action = self.dialog.is_none().then(|| actions::pressed(ui.ctx()).or_else(clicked)).flatten();
        let dropped = ui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
        let closes = ui.input(|input| input.viewport().close_requested()) && !self.may_close;
        if closes {
            ui.ctx().send_viewport_cmd(ViewportCommand::CancelClose);
        }
        let command =
            closes.then_some(Action::Quit).or(action).map(Command::Do).or(dropped.map(Self::command_for_drop))?;
        ui.memory_mut(|memory| memory.stop_text_input());
        Some(command)
    }

    /// A dropped folder is opened, and so is the folder around a dropped catalog file. Any other file is imported.
    fn command_for_drop(path: PathBuf) -> Command {
        if path.is_file() && path.extension().is_none_or(|extension| extension != "ron") {
            return Command::ImportFile(path);
        }
        Command::OpenFolder(
            path.ancestors().find(|folder| require_catalogs(folder).is_ok()).unwrap_or(&path).to_owned(),
        )
    }

    /// Brings up what was waiting for the folder to load, or for a dialog to close.
    fn raise_what_is_due(&mut self) {
        if self.project.is_loading {
            return;
        }
        if std::mem::take(&mut self.restores_place) {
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
        if let Some(export) = kit::take_export(&self.context) {
            self.dialog = Some(Dialog::save_file(export));
        }
        if let Some(failure) = self.project.new_journal_failure() {
            self.tell(Tone::Warning, format!("Unsaved work would not survive a crash, so save often: {failure}"));
        }
        if self.dialog.is_none() || matches!(self.dialog, Some(Dialog::Conflict(..))) {
            let conflict = std::mem::take(&mut self.project.has_new_conflict)
                .then(|| self.project.session.first_conflict())
                .flatten();
            self.dialog = conflict
                .map(Dialog::conflict)
                .or(self.dialog.take())
                .or_else(|| self.project.left_behind.take().map(Dialog::recover));
        }
    }

    fn tell(&mut self, tone: Tone, message: impl ToString) {
        self.notice = Some(Notice::new(tone, message.to_string()));
    }

    /// Leaves the folder, after asking about anything unsaved.
    fn ask_to_depart(&mut self, departure: Departure) {
        if self.project.session.has_unsaved() {
            self.dialog = Some(Dialog::unsaved(&self.project.session.unsaved(), Some(departure)));
        } else {
            self.depart(departure);
        }
    }
}
