//! What every preview tells besides its changes.

use eframe::egui::{ScrollArea, Ui};

use crate::app::kit::{self, Tone};
use crate::core::text::phrase::sentence;

const MOST_LISTED: usize = 12;
const MOST_WARNINGS: usize = 5;
const MOST_SKIPPED: usize = 100;
const SKIPPED_HEIGHT: f32 = 240.0;

pub(super) fn show(ui: &mut Ui, notes: &[impl ToString], passed_over: &[impl ToString]) {
    show_list(ui, "Good to know", notes);
    show_list(ui, "Passed over", passed_over);
}

pub(super) fn show_warnings(ui: &mut Ui, warnings: &[String]) {
    for warning in warnings.iter().take(MOST_WARNINGS) {
        kit::remark(ui, Tone::Warning, warning);
    }
    offer_the_rest(ui, warnings, MOST_WARNINGS);
}

/// A card with what is skipped, each with its reason. With nothing skipped there is no card.
pub(super) fn show_skipped(ui: &mut Ui, skipped: &[impl ToString]) {
    if skipped.is_empty() {
        return;
    }
    kit::card(ui, &format!("{} skipped", skipped.len()), |ui| {
        let scroll = ScrollArea::vertical().id_salt("skipped").max_height(SKIPPED_HEIGHT).auto_shrink([false, true]);
        scroll.show(ui, |ui| sentences(ui, skipped, MOST_SKIPPED));
    });
}

pub(super) fn show_harms(ui: &mut Ui, harms: &[String]) {
    if !harms.is_empty() {
        kit::banner_with(ui, Tone::Warning, "This would break saves", |ui| sentences(ui, harms, MOST_LISTED));
    }
}

/// A banner with one line for each of `items`. With none there is no banner.
pub(super) fn show_list(ui: &mut Ui, heading: &str, items: &[impl ToString]) {
    if items.is_empty() {
        return;
    }
    kit::banner_with(ui, Tone::Note, heading, |ui| sentences(ui, items, MOST_LISTED));
}

fn sentences(ui: &mut Ui, items: &[impl ToString], most: usize) {
    for item in items.iter().take(most) {
        kit::prose(ui, &sentence(&item.to_string()), kit::palette(ui).text);
    }
    offer_the_rest(ui, items, most);
}

fn offer_the_rest(ui: &mut Ui, items: &[impl ToString], shown_count: usize) {
    if items.len() <= shown_count {
        return;
    }
    ui.horizontal(|ui| {
        kit::weak(ui, format!("There are {} more.", items.len() - shown_count));
        if ui.button("Copy the whole list").clicked() {
            let lines: Vec<_> = items.iter().map(|item| sentence(&item.to_string())).collect();
            ui.ctx().copy_text(lines.join("\n"));
        }
    });
}
