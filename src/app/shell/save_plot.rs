//! The dialog that writes a plot, its data or the map to a file.

use std::path::Path;

use eframe::egui::Ui;

use crate::app::command::Command;
use crate::app::file_picker::{PathField, Pick};
use crate::app::kit::{self, DialogAnswer, DialogState, Tone};
use crate::app::view::View;
use crate::core::workspace::export::write_exports;
use crate::core::workspace::shown_path::shown;

pub(in crate::app) struct SavePlotDialog {
    plot: kit::ChartFile,
    file: PathField,
}

impl SavePlotDialog {
    pub fn new(plot: kit::ChartFile) -> Self {
        Self { file: PathField::for_new_file(&plot.file_name), plot }
    }

    pub(super) fn show(&mut self, ui: &Ui, view: &mut View<'_>) -> DialogState {
        kit::ask(ui, &format!("Save the {}", self.plot.noun), 520.0, |ui| {
            let input = self.file.show(ui, "File path", Pick::NewFile);
            kit::focus_first(&input);

            let path = self.file.path();
            let verb = if path.as_deref().is_some_and(Path::exists) { "Replace the file" } else { "Save the file" };
            let obstacle = if path.is_none() { Some("Give a path first") } else { None };
            let answer = kit::confirm(ui, verb, obstacle, &[input]);
            if answer == Some(DialogAnswer::Confirmed)
                && let Some(path) = path
            {
                self.write(view, &path);
            }
            DialogState::after(answer)
        })
    }

    fn write(&self, view: &mut View<'_>, path: &Path) {
        match write_exports(view.folder, &[(path.to_owned(), self.plot.bytes.to_vec())]) {
            Ok(()) => view.send(Command::Tell(Tone::Good, format!("Saved {}.", shown(path)))),
            Err(error) => {
                view.send(Command::Tell(Tone::Error, format!("The {} was not saved: {error}.", self.plot.noun)))
            }
        }
    }
}
