//! What every preview tells besides its changes.

use eframe::egui::Ui;

use crate::app::kit::{self, Tone};
use crate::core::index::issue::Issue;
use crate::core::text::phrase::capitalised;

const MOST_LISTED: usize = 12;
const MOST_WARNINGS: usize = 5;

pub(super) fn show(ui: &mut Ui, notes: &[impl ToString], passed_over: &[impl ToString]) {
    show_list(ui, "Good to know", notes);
    show_list(ui, "Passed over", passed_over);
}

pub(super) fn show_warnings(ui: &mut Ui, warnings: &[Issue]) {
    for issue in warnings.iter().take(MOST_WARNINGS) {
        let key = issue.definition().unwrap_or_default();
        kit::remark(ui, Tone::Warning, &format!("`{key}`: {}", issue.message()));
    }
    if warnings.len() > MOST_WARNINGS {
        kit::weak(ui, format!("And {} more.", warnings.len() - MOST_WARNINGS));
    }
}

/// A banner with one line for each of `items`. With none there is no banner.
pub(super) fn show_list(ui: &mut Ui, heading: &str, items: &[impl ToString]) {
    if items.is_empty() {
        return;
    }
    kit::banner_with(ui, Tone::Note, heading, |ui| {
        for item in items.iter().take(MOST_LISTED) {
            kit::prose(ui, &format!("{}.", capitalised(&item.to_string())), kit::palette(ui).text);
        }
        if items.len() > MOST_LISTED {
            kit::weak(ui, format!("And {} more.", items.len() - MOST_LISTED));
        }
    });
}
