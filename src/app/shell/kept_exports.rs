//! The part of the Export dialog that lists the exports on save, each with its state and a way to stop it.

use eframe::egui::{ScrollArea, Ui};

use super::export_status::{Standing, StatusWords};
use crate::app::command::Command;
use crate::app::kit;
use crate::app::project::export_on_save::KeptExport;
use crate::app::view::View;
use crate::core::workspace::shown_path::shown;

/// The height that the rest of the dialog may need. The list scrolls within what the window has beyond it.
const ROOM_FOR_THE_FORM: f32 = 465.0;
const LEAST_HEIGHT: f32 = 100.0;

pub(super) fn show(ui: &mut Ui, view: &mut View<'_>) {
    let kept_exports = view.kept_exports;
    if kept_exports.is_empty() {
        return;
    }
    kit::weak(ui, "These are exported after each save.");
    let height = (ui.ctx().content_rect().height() - ROOM_FOR_THE_FORM).max(LEAST_HEIGHT);
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
        for kept in kept_exports {
            kit::with_id(ui, &kept.request.out, |ui| show_one(ui, view, kept));
        }
    });
    kit::section(ui, "Another export");
}

fn show_one(ui: &mut Ui, view: &mut View<'_>, kept: &KeptExport) {
    let request = &kept.request;
    let words = StatusWords::of(kept);
    let description = request.target.description();
    ui.spacing_mut().item_spacing.y = 0.0;
    kit::heading_row(ui, description, |ui| {
        // The scroll bar lies over the list's edge.
        ui.add_space(kit::theme::GAP);
        if ui.button("Stop").accessible_name(format!("Stop exporting {description}")).clicked() {
            view.send(Command::StopExportOnSave(request.out.clone()));
        }
        if matches!(words.standing, Standing::Altered | Standing::Failed)
            && ui.button("Export now").accessible_name(format!("Export now: {description}")).clicked()
        {
            view.send(Command::ExportNow(request.clone()));
        }
        kit::caption(ui, words.standing.name());
        kit::tone_mark(ui, words.standing.tone());
    });
    kit::caption_line(ui, &shown(&request.out));
    if let Some(images) = &request.images {
        kit::caption_line(ui, &format!("Images: {}", shown(images)));
    }
    if !matches!(words.standing, Standing::Exported | Standing::Exporting) {
        ui.add_space(kit::theme::SMALL_GAP);
        kit::prose(ui, &words.full, kit::palette(ui).text);
    }
    ui.add_space(kit::theme::TEXT_INSET);
}
