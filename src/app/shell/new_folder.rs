//! The dialog that makes a new folder: a new game, or a copy of the catalogs that are open.

use std::path::{Path, PathBuf};

use eframe::egui::Ui;

use crate::app::command::Command;
use crate::app::file_picker::{PathField, Pick};
use crate::app::kit::{self, DialogAnswer, DialogState, Tone};
use crate::app::view::View;
use crate::core::workspace::shown_path::shown;

/// What a new game begins with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::app) enum Beginning {
    Starter,
    Empty,
}

/// Why the dialog is open.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    NewGame,
    /// The user has tried to open a folder that is empty.
    FillEmptyFolder,
    SaveStarter,
    SaveOpenFolder,
}

pub(in crate::app) struct NewFolderDialog {
    purpose: Purpose,
    beginning: Beginning,
    target: PathField,
}

impl NewFolderDialog {
    pub fn new_game(beginning: Beginning) -> Self {
        Self { purpose: Purpose::NewGame, beginning, target: PathField::for_new_file("catalogs") }
    }

    pub fn for_empty_folder(folder: &Path) -> Self {
        let folder = std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned());
        Self::at(Purpose::FillEmptyFolder, &folder)
    }

    pub fn copy_of_starter() -> Self {
        Self { purpose: Purpose::SaveStarter, ..Self::new_game(Beginning::Starter) }
    }

    /// Suggests a folder beside the one that is open.
    pub fn copy_of(open_folder: &Path) -> Self {
        let name = open_folder.file_name().unwrap_or_default().to_string_lossy();
        Self::at(Purpose::SaveOpenFolder, &open_folder.with_file_name(format!("{name} copy")))
    }

    fn at(purpose: Purpose, target: &Path) -> Self {
        Self { purpose, beginning: Beginning::Starter, target: PathField::starting_at(shown(target)) }
    }

    pub(super) fn show(&mut self, ui: &Ui, view: &mut View<'_>) -> DialogState {
        let heading = match self.purpose {
            Purpose::NewGame => "Start a game in a new folder",
            Purpose::FillEmptyFolder => "This folder is empty. Start a game in it?",
            Purpose::SaveStarter => "Save a copy of the starter catalogs",
            Purpose::SaveOpenFolder => "Save as a new folder",
        };
        kit::ask(ui, heading, 520.0, |ui| {
            match self.purpose {
                Purpose::NewGame | Purpose::FillEmptyFolder => self.choose_beginning(ui),
                Purpose::SaveOpenFolder => explain_what_is_copied(ui, view),
                Purpose::SaveStarter => {}
            }
            kit::weak(ui, "The folder is made if it does not exist. Nothing is overwritten.");
            let input = self.target.show(ui, "Folder path", Pick::Folder);
            kit::focus_first(&input);

            let target = self.target.path();
            let obstacle = if target.is_none() { Some("Give a folder first") } else { None };
            let answer = kit::confirm(ui, "Save and open", obstacle, &[input]);
            if answer == Some(DialogAnswer::Confirmed)
                && let Some(target) = target
            {
                view.send(self.command_for(target));
            }
            DialogState::after(answer)
        })
    }

    fn choose_beginning(&mut self, ui: &mut Ui) {
        let choices = [(Beginning::Starter, "The starter catalogs"), (Beginning::Empty, "An empty game")];
        kit::tabs(ui, &mut self.beginning, &choices);
        ui.label(match self.beginning {
            Beginning::Starter => "A small working game, with ores, tools and smelting routes to change as you like.",
            Beginning::Empty => "No blocks, items, substances or reactions yet. You add or import your own.",
        });
    }

    fn command_for(&self, target: PathBuf) -> Command {
        if self.purpose == Purpose::SaveOpenFolder {
            return Command::SaveAs(target);
        }
        match self.beginning {
            Beginning::Starter => Command::CopyStarterTo(target),
            Beginning::Empty => Command::StartEmptyGame(target),
        }
    }
}

fn explain_what_is_copied(ui: &mut Ui, view: &View<'_>) {
    ui.label("The copy gets your unsaved changes and the images. This folder stays as it is on disk.");
    if view.session.out_of_reach_because().is_some() {
        kit::remark(ui, Tone::Warning, "Images are copied from this folder, so any that are gone will be missing.");
    }
}
