//! Choosing some of a list, with a checkbox for each.

use eframe::egui::{Response, Ui};

use crate::app::kit;

/// A checkbox for whether `item` is among the `chosen`.
pub(super) fn toggle<T: PartialEq>(ui: &mut Ui, label: &str, chosen: &mut Vec<T>, item: T) -> Response {
    let mut is_chosen = chosen.contains(&item);
    let checkbox = kit::checkbox(ui, &mut is_chosen, label);
    if checkbox.changed() {
        chosen.retain(|other| *other != item);
        if is_chosen {
            chosen.push(item);
        }
    }
    checkbox
}

/// It also gives the count, since a search can hide what is ticked.
pub(super) fn untick_all<T>(ui: &mut Ui, chosen: &mut Vec<T>) {
    if !chosen.is_empty() && ui.button(format!("Untick all ({})", chosen.len())).clicked() {
        chosen.clear();
    }
}
