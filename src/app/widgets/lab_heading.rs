//! The first line of a lab's page about one definition.

use eframe::egui::{Align, Layout, Ui};

use crate::app::kit;
use crate::app::view::View;
use crate::core::index::definition::Definition;

/// The name, and at the right the way to its form and any more `buttons`. There is no `definition` once it is deleted.
pub(in crate::app) fn show(
    ui: &mut Ui,
    view: &mut View<'_>,
    name: &str,
    definition: Option<Definition<'_>>,
    buttons: impl FnOnce(&mut Ui, &mut View<'_>),
) {
    ui.horizontal(|ui| {
        kit::from_right(ui, |ui| {
            buttons(ui, view);
            if let Some(definition) = definition
                && ui.button("Open in Library").clicked()
            {
                view.reveal(definition.at);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| kit::title(ui, name));
        });
    });
}
