//! The input that is meant for the window as a whole: shortcuts, dropped files and the close button.

use std::path::PathBuf;

use eframe::egui::{PointerButton, Ui, ViewportCommand};

use super::Workshop;
use crate::app::actions::Action;
use crate::app::command::Command;
use crate::app::menus;
use crate::core::workspace::folder::require_catalogs;
use crate::core::workspace::import::holds_tables;

impl Workshop {
    pub(super) fn take_input(&self, ui: &Ui) -> Option<Command> {
        let is_closing = ui.input(|input| input.viewport().close_requested());
        if is_closing && !self.may_close {
            // Quitting closes the window itself, after it has asked about anything unsaved.
            ui.ctx().send_viewport_cmd(ViewportCommand::CancelClose);
            return Some(Command::Do(Action::Quit));
        }
        if self.dialog.is_none()
            && let Some(action) =
                menus::take_shortcut(ui.ctx(), self.table().is_some()).or_else(|| side_button_action(ui))
        {
            return Some(Command::Do(action));
        }
        let dropped = ui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
        dropped.map(command_for_drop)
    }
}

/// The side buttons of a mouse go back and forward, as in a browser.
fn side_button_action(ui: &Ui) -> Option<Action> {
    let is_pressed = |button| ui.input(|input| input.pointer.button_pressed(button));
    if is_pressed(PointerButton::Extra1) {
        Some(Action::Back)
    } else if is_pressed(PointerButton::Extra2) {
        Some(Action::Forward)
    } else {
        None
    }
}

/// A dropped folder is opened, and so is the folder around a dropped catalog file. Any other file is imported,
/// and so is a folder that has CSV tables and no catalogs.
fn command_for_drop(path: PathBuf) -> Command {
    let is_ron = path.extension().is_some_and(|extension| extension == "ron");
    let is_folder_of_tables = holds_tables(&path) && require_catalogs(&path).is_err();
    if (path.is_file() && !is_ron) || is_folder_of_tables {
        return Command::ImportFile(path);
    }
    let catalog_folder = path.ancestors().find(|folder| require_catalogs(folder).is_ok());
    Command::OpenFolder(catalog_folder.unwrap_or(&path).to_owned())
}
