//! The ways to begin, offered when there is no folder to open. The built-in starter is open behind it.

use eframe::egui::Ui;

use crate::app::actions::Action;
use crate::app::command::Command;
use crate::app::kit::{self, DialogState, Icon};
use crate::app::view::View;

pub(super) fn show(ui: &Ui, view: &mut View<'_>) -> DialogState {
    kit::ask(ui, "Welcome to Voxel Workshop", 540.0, |ui| {
        kit::weak(ui, "Design the blocks, ores and chemistry of your game, and try them out before the game does.");
        ui.add_space(kit::theme::SMALL_GAP);
        let starter = kit::choice_card(
            ui,
            Icon::CUBE,
            "Explore the starter",
            "A small working game with ores and smelting. Save a copy when you like.",
        );
        kit::focus_first(&starter);
        let empty = kit::choice_card(ui, Icon::SHEET, "Start an empty game", "A new folder with nothing in it yet.");
        let folder =
            kit::choice_card(ui, Icon::FOLDER, "Open a folder", "Catalogs that you or your team have already.");
        ui.add_space(kit::theme::SMALL_GAP);
        let tutorial = kit::link(ui, "New here? Follow the tutorial, from an empty game to a smelted ore.");

        if empty.clicked() {
            view.send(Command::Do(Action::NewEmptyGame));
        } else if folder.clicked() {
            view.send(Command::Do(Action::OpenFolder));
        } else if tutorial.clicked() {
            view.send(Command::Do(Action::Tutorial));
        }
        DialogState::closed_by(&[starter, empty, folder, tutorial])
    })
}
