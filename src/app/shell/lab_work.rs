//! The dialog that asks about the Vessel Lab's unkept work, before the folder is left.

use eframe::egui::Ui;

use crate::app::command::{Command, Departure};
use crate::app::kit::{self, DialogAnswer, DialogState};
use crate::app::view::View;

pub(super) fn show(ui: &Ui, view: &mut View<'_>, departure: &Departure) -> DialogState {
    kit::ask(ui, "Discard the work in the Vessel Lab?", 440.0, |ui| {
        let words = "The Vessel Lab has a process that is not kept in a scenario, and saving does not store it. To keep \
                     it, cancel, and update its scenario or add a new one.";
        kit::prose(ui, words, kit::palette(ui).text);
        let answer = kit::confirm(ui, "Discard it", None, &[]);
        if answer == Some(DialogAnswer::Confirmed) {
            view.send(Command::LeaveLabWork(departure.clone()));
        }
        DialogState::after(answer)
    })
}
