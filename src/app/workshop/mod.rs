//! The window's state, and the order of one frame. Its submodules are the one place where commands take effect.

mod act;
mod apply;
mod due;
mod editing;
mod exporting;
mod input;
mod leaving;
mod navigating;
mod receiving;
mod saving;
mod tables;
mod typing;

use std::collections::VecDeque;
use std::path::PathBuf;

use eframe::egui::{Context, Popup, Theme, Ui};

use super::actions::Action;
use super::command::Command;
use super::editor::Editors;
use super::kit::{self, DialogState, Regions, Tone};
use super::module::Module;
use super::nav_history::{NavHistory, Stop};
use super::panels::{Circumstances, Panels};
use super::preferences::Preferences;
use super::project::Project;
use super::shell::dialogs::Dialog;
use super::shell::help::reader::ManualReader;
use super::shell::notice::Notice;
use super::shell::rescue::RescueDialog;
use super::shell::status_bar::StatusBar;
use super::shell::{banners, loading, menu_bar, rail};
use crate::core::edit::identity::handles::Handle;

pub(super) struct Workshop {
    context: Context,
    pub preferences: Preferences,
    pub project: Project,
    /// The folder in which the journals of unsaved work are kept.
    journal_store: Option<PathBuf>,
    panels: Panels,
    manual: ManualReader,
    status_bar: StatusBar,
    regions: Regions,
    editors: Editors,
    dialog: Option<Dialog>,
    /// The dialogs that have asked for another first. Each comes back with all that was typed in it.
    interrupted: Vec<Dialog>,
    /// Typed text that could not be applied, waiting for its turn to be shown.
    rescues: VecDeque<RescueDialog>,
    notice: Option<Notice>,
    nav_history: NavHistory,
    /// What the module on show has selected.
    selected: Option<Handle>,
    wants_search: bool,
    /// Whether the definition from the last run is still to be selected.
    is_last_definition_due: bool,
    /// Whether the ways to begin are still to be offered, since there was no folder to open.
    is_welcome_due: bool,
    /// Whether the user has been asked about unsaved work, so that nothing stands in the way of closing.
    may_close: bool,
}

impl Workshop {
    pub fn new(
        context: &Context,
        preferences: Preferences,
        folder: Option<PathBuf>,
        journal_store: Option<PathBuf>,
    ) -> Self {
        kit::theme::install(context);
        context.add_plugin(kit::Tabbing::default());
        let mut workshop = Self {
            context: context.clone(),
            preferences,
            project: Project::starter(context, journal_store.as_deref()),
            journal_store,
            panels: Panels::default(),
            manual: ManualReader::default(),
            status_bar: StatusBar::default(),
            regions: Regions::default(),
            editors: Editors::new(),
            dialog: None,
            interrupted: Vec::new(),
            rescues: VecDeque::new(),
            notice: None,
            nav_history: NavHistory::default(),
            selected: None,
            wants_search: false,
            is_last_definition_due: true,
            is_welcome_due: folder.is_none(),
            may_close: false,
        };
        workshop.apply_theme();
        if let Some(folder) = folder {
            workshop.apply(Command::OpenFolder(folder));
        }
        workshop
    }

    /// One frame: takes in what other threads have finished, draws everything from one revision, and then applies
    /// what was asked for.
    pub fn show(&mut self, ui: &mut Ui) {
        if !kit::theme::is_installed(ui.ctx()) {
            ui.ctx().request_repaint();
            return;
        }
        self.receive_from_other_threads();
        self.project.refresh_unsaved();
        self.raise_what_is_due();
        self.follow_issues();
        self.regions.begin_frame(ui.ctx());

        let from_input = self.take_input(ui);
        let from_bars = self.show_bars(ui);
        let mut commands = self.show_panels(ui);
        self.show_notice(ui);
        kit::ring_the_focus(ui);

        commands.extend(from_bars);
        if let Some(command) = from_input {
            // The input loses the focus only now, so that what was typed just before the shortcut has reached it.
            if !matches!(command, Command::Do(Action::Save)) && ui.ctx().text_edit_focused() {
                ui.memory_mut(|memory| memory.stop_text_input());
            }
            commands.push(command);
        }
        self.apply_all(ui, commands);
    }

    fn follow_issues(&mut self) {
        let circumstances = Circumstances {
            author: self.project.latest_author,
            is_user_at_work: self.is_user_at_work(),
            awaits_slow_checks: self.project.awaits_slow_checks(),
            may_open_by_itself: !self.preferences.hides_issues,
        };
        self.panels.issues.follow(&self.project.current, &circumstances);
    }

    /// Whether the user is typing, dragging or choosing. A cursor that was left behind for another program is not that.
    fn is_user_at_work(&self) -> bool {
        let context = &self.context;
        let is_choosing = self.dialog.is_some() || Popup::is_any_open(context);
        let is_pressing = context.input(|input| input.pointer.any_down());
        context.input(|input| input.focused) && (context.text_edit_focused() || is_pressing || is_choosing)
    }

    fn show_bars(&mut self, ui: &mut Ui) -> Vec<Command> {
        let mut commands = Vec::new();
        menu_bar::show(
            ui,
            &self.project,
            &self.preferences,
            &|action| self.obstacle(action),
            self.table().is_some(),
            &mut commands,
        );
        self.status_bar.show(ui, &self.project, &mut commands);
        rail::show(ui, self.preferences.module, &mut commands);
        banners::show(ui, &self.project, &mut commands);
        commands
    }

    /// Shows the current revision in the panels, and in the dialog if one is open.
    fn show_panels(&mut self, ui: &mut Ui) -> Vec<Command> {
        let mut commands = Vec::new();
        let project = &mut self.project;
        if project.is_loading {
            loading::show(ui, project);
            return commands;
        }
        let mut view = project.view(self.preferences.scale, &mut commands);
        view.wants_search = std::mem::take(&mut self.wants_search);
        self.manual.show(ui, view.commands);
        if !self.manual.covers_the_panels() {
            self.panels.show(ui, &mut view, &self.preferences);
        }

        let module = self.preferences.module;
        let selected = self.panels.selected(module, &view);
        self.selected = selected.map(|definition| view.handles.of(definition.at));
        let is_in_table = module == Module::Library && self.panels.library.table().is_some();
        self.nav_history.note(Stop { module, definition: self.selected, is_in_table });
        if let Some(definition) = selected {
            self.preferences.remember_definition(definition);
        }

        if let Some(dialog) = &mut self.dialog {
            let state = dialog.show(ui, &mut view, &mut self.preferences);
            if state == DialogState::Closed {
                self.dialog = self.interrupted.pop();
            }
        }
        commands
    }

    fn interrupt_with(&mut self, dialog: Dialog) {
        self.interrupted.extend(self.dialog.replace(dialog));
    }

    fn show_notice(&mut self, ui: &Ui) {
        let Some(notice) = &self.notice else { return };
        let is_over = notice.show(ui);
        if is_over {
            self.notice = None;
        }
    }

    fn tell(&mut self, tone: Tone, message: impl ToString) {
        self.notice = Some(Notice::new(tone, &message.to_string()));
    }

    fn apply_theme(&self) {
        let theme = if self.preferences.is_light { Theme::Light } else { Theme::Dark };
        self.context.set_theme(theme);
    }

    /// A number that no earlier frame has had, to tell one request from another.
    fn frame_number(&self) -> u64 {
        self.context.cumulative_pass_nr()
    }
}
