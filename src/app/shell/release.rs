//! The dialog that records the new ids in `ids.lock`.

use eframe::egui::Ui;

use super::loose_ends::LooseEndRemarks;
use crate::app::kit::{self, DialogAnswer, DialogState};
use crate::app::view::View;
use crate::core::edit::intent::Intent;
use crate::core::text::phrase::counted;

pub(in crate::app) struct ReleaseDialog {
    unreleased_count: usize,
    loose_ends: LooseEndRemarks,
}

impl ReleaseDialog {
    pub fn new(unreleased_count: usize) -> Self {
        Self { unreleased_count, loose_ends: LooseEndRemarks::default() }
    }

    pub fn show(&mut self, ui: &Ui, view: &mut View<'_>) -> DialogState {
        kit::ask(ui, "Release ids", 440.0, |ui| {
            let records = counted(self.unreleased_count, "new record");
            let words = format!(
                "{records} will be recorded in `ids.lock` when you next save. From then on each can be deprecated, \
                 but never deleted, renumbered or reused."
            );
            kit::prose(ui, &words, kit::palette(ui).text);
            self.loose_ends.show(ui, view);
            let obstacle = if self.unreleased_count == 0 { Some("Every id has been released") } else { None };
            let answer = kit::confirm(ui, "Release", obstacle, &[]);
            if answer == Some(DialogAnswer::Confirmed) {
                view.edit(Intent::Release);
            }
            DialogState::after(answer)
        })
    }
}
