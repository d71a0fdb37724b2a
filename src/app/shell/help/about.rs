//! The dialog that gives the program's version.

use eframe::egui::Ui;

use crate::app::kit::{self, DialogState};

const VERSION: &str = env!("CARGO_PKG_VERSION");

pub(in crate::app::shell) fn show(ui: &Ui) -> DialogState {
    kit::ask(ui, "Voxel Workshop", 400.0, |ui| {
        ui.label(format!("Version {VERSION}"));
        kit::weak(ui, concat!(env!("CARGO_PKG_DESCRIPTION"), "."));
        kit::dialog_buttons(ui, |ui| {
            let close_button = kit::primary_button(ui, "Close");
            kit::focus_first(&close_button);
            if ui.button("Copy the version").clicked() {
                ui.ctx().copy_text(format!("Voxel Workshop {VERSION} on {}", std::env::consts::OS));
            }
            DialogState::closed_by(&[close_button])
        })
    })
}
