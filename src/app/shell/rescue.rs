//! The dialog that hands back typed text that could not be applied.

use eframe::egui::{Label, ScrollArea, Ui};

use crate::app::kit::{self, DialogAnswer, DialogState};

pub(in crate::app) struct RescueDialog {
    /// What the text was typed in: `Malachite Ore › Source`.
    pub place: String,
    /// In whole sentences.
    pub reason: String,
    pub text: String,
}

impl RescueDialog {
    pub(super) fn show(&self, ui: &Ui) -> DialogState {
        kit::ask(ui, "Your text was not applied", 640.0, |ui| {
            let words = format!("{} Here is what you wrote in {}.", self.reason, self.place);
            kit::prose(ui, &words, kit::palette(ui).weak);
            let text = Label::new(kit::code(&self.text)).selectable(true);
            ScrollArea::vertical().max_height(300.0).show(ui, |ui| ui.add(text));
            let answer = kit::confirm(ui, "Copy it", None, &[]);
            if answer == Some(DialogAnswer::Confirmed) {
                ui.ctx().copy_text(self.text.clone());
            }
            DialogState::after(answer)
        })
    }
}
