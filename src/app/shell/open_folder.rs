//! The dialog that opens another catalog folder.

use std::path::PathBuf;

use eframe::egui::Ui;

use crate::app::command::Command;
use crate::app::file_picker::{PathField, Pick};
use crate::app::kit::{self, DialogAnswer, DialogState, Tone};
use crate::app::view::View;
use crate::core::text::phrase::sentence;
use crate::core::workspace::folder::{FolderError, require_catalogs};
use crate::core::workspace::new_folder::is_empty_folder;
use crate::core::workspace::shown_path::shown;

#[derive(Default)]
pub(in crate::app) struct OpenFolderDialog {
    folder: PathField,
    /// Why the folder that was last tried cannot be opened.
    refusal: Option<FolderError>,
}

impl OpenFolderDialog {
    pub(super) fn show(&mut self, ui: &Ui, view: &mut View<'_>, recent_folders: &[PathBuf]) -> DialogState {
        kit::ask(ui, "Open a catalog folder", 520.0, |ui| {
            kit::weak(ui, "Type its path, browse for it, or drop it on the window.");
            let input = self.folder.show(ui, "Folder path", Pick::Folder);
            kit::focus_first(&input);
            if let Some(refusal) = &self.refusal {
                kit::remark(ui, Tone::Error, &sentence(&refusal.to_string()));
            }
            let recent = recent_links(ui, recent_folders);

            let typed = self.folder.path();
            let obstacle = if typed.is_none() { Some("Give a folder first") } else { None };
            let answer = kit::confirm(ui, "Open", obstacle, &[input]);
            let chosen = if answer == Some(DialogAnswer::Confirmed) { recent.or(typed) } else { recent };
            let Some(folder) = chosen else { return DialogState::after(answer) };
            if let Err(refusal) = require_catalogs(&folder)
                && !is_empty_folder(&folder)
            {
                self.refusal = Some(refusal);
                return DialogState::Open;
            }
            view.send(Command::OpenFolder(folder));
            DialogState::Closed
        })
    }
}

/// Gives the folder that was clicked.
fn recent_links(ui: &mut Ui, folders: &[PathBuf]) -> Option<PathBuf> {
    if !folders.is_empty() {
        kit::caption(ui, "Recent");
    }
    let mut clicked = None;
    for folder in folders {
        if kit::link(ui, shown(folder)).clicked() {
            clicked = Some(folder.clone());
        }
    }
    clicked
}
