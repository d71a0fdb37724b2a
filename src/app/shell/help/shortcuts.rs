//! The dialog that lists the keys: those of the menus, and those that work in any list or form.

use eframe::egui::{Align2, ScrollArea, Sense, Ui, vec2};

use crate::app::kit::theme::{GAP, body_font, small_font};
use crate::app::kit::{self, DialogState, palette};
use crate::app::menus::{MENUS, Menu};

const WIDTH: f32 = 900.0;
const LEAST_COLUMN_WIDTH: f32 = 260.0;
const LINE_HEIGHT: f32 = 21.0;
/// What the heading, the button and the margins take of the window's height.
const HEIGHT_AROUND_THE_LIST: f32 = 150.0;

/// The purpose of each key that belongs to the controls, and so stands in no menu.
const KEYS_OF_CONTROLS: [(&str, &str); 6] = [
    ("Next or previous control", "Tab, Shift+Tab"),
    ("Move in a list", "↑, ↓"),
    ("Scroll the page", "Page Up, Page Down"),
    ("Press a button", "Enter, Space"),
    ("Keep what is typed", "Enter"),
    ("Take it back, or close", "Escape"),
];

const KEYS_OF_TABLES: [(&str, &str); 12] = [
    ("Move", "Arrows, Tab, Page Up or Down"),
    ("To the ends of the row", "Home, End"),
    ("As far as it goes", "Ctrl with those"),
    ("Select a range", "Shift with those"),
    ("Select the rows", "Shift+Space"),
    ("Select the columns", "Ctrl+Space"),
    ("Select everything", "Ctrl+A"),
    ("Edit the cell", "Enter, F2, or just type"),
    ("Clear cells, or delete rows", "Delete"),
    ("Copy and paste", "Ctrl+C, Ctrl+V"),
    ("Context menu", "Shift+F10"),
    ("Leave the table", "F6"),
];

pub(in crate::app::shell) fn show(ui: &Ui) -> DialogState {
    kit::ask(ui, "Keyboard shortcuts", WIDTH, |ui| {
        let height = ui.ctx().content_rect().height() - HEIGHT_AROUND_THE_LIST;
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            kit::grid(ui, MENUS.len() + 2, LEAST_COLUMN_WIDTH, |ui, index| {
                ui.spacing_mut().item_spacing.y = 0.0;
                match MENUS.get(index) {
                    Some(menu) => keys_of_menu(ui, menu),
                    None if index == MENUS.len() => other_keys(ui, "Lists, forms and dialogs", &KEYS_OF_CONTROLS),
                    None => other_keys(ui, "The Library's table", &KEYS_OF_TABLES),
                }
                ui.add_space(GAP);
            });
            kit::scroll_by_page_keys(ui);
        });
        let close_button = kit::dialog_buttons(ui, |ui| kit::primary_button(ui, "Close"));
        kit::focus_first(&close_button);
        DialogState::closed_by(&[close_button])
    })
}

fn keys_of_menu(ui: &mut Ui, menu: &Menu) {
    ui.label(kit::strong(menu.title));
    for item in menu.groups.iter().flatten().filter(|item| !item.shortcuts.is_empty()) {
        let keys = item.every_shortcut_text(ui.ctx());
        line(ui, item.label.trim_end_matches('…'), &keys);
    }
}

fn other_keys(ui: &mut Ui, heading: &str, keys: &[(&str, &str)]) {
    ui.label(kit::strong(heading));
    for (purpose, keys) in keys {
        line(ui, purpose, keys);
    }
}

fn line(ui: &mut Ui, purpose: &str, keys: &str) {
    let colours = palette(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width() - GAP, LINE_HEIGHT), Sense::hover());
    let keys_rect = kit::paint_line(ui, rect, Align2::RIGHT_BOTTOM, keys, small_font(), colours.weak);
    kit::paint_line(ui, rect.with_max_x(keys_rect.left()), Align2::LEFT_BOTTOM, purpose, body_font(), colours.text);
    kit::describe(&response, &format!("{purpose}: {keys}"));
}
