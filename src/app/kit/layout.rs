//! The regions of a module, and ways to arrange what is in them.

use std::fmt::Debug;
use std::hash::Hash;
use std::mem;

use eframe::egui::{
    Align, CentralPanel, Frame, Id, Label, LayerId, Layout, Margin, Panel, ScrollArea, Ui, UiBuilder, vec2,
};

use super::focus::{following_focus, scroll_by_page_keys};
use super::regions::{Region, begin_region};
use super::text::strong;
use super::theme::{GAP, SMALL_GAP, palette};

/// The column beside the rail.
pub(crate) fn sidebar<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
    const SHARE_OF_WIDTH: f32 = 0.2;
    const LEAST_WIDTH: f32 = 260.0;
    const MOST_WIDTH: f32 = 284.0;
    const MARGIN: Margin = Margin { left: 10, right: 10, top: 10, bottom: 0 };

    let frame = Frame::new().fill(palette(ui).panel).inner_margin(MARGIN);
    let width = (ui.available_width() * SHARE_OF_WIDTH).clamp(LEAST_WIDTH, MOST_WIDTH);
    begin_region(ui, Region::List);
    Panel::left("sidebar").frame(frame).resizable(false).exact_size(width).show(ui, content).inner
}

/// A sidebar of controls, which scrolls in a low window.
pub(crate) fn scrolling_sidebar<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
    const CLEAR_OF_SCROLL_BAR: Margin = Margin { right: 8, bottom: 10, ..Margin::ZERO };

    let area = ScrollArea::vertical().content_margin(CLEAR_OF_SCROLL_BAR);
    sidebar(ui, |ui| following_focus(ui, area, content).inner)
}

/// The scrolling area that fills what is left. It starts at its top whenever its `subject` changes.
pub(crate) fn page<R>(ui: &mut Ui, subject: impl Hash + Debug, content: impl FnOnce(&mut Ui) -> R) -> R {
    const MARGIN: Margin = Margin::symmetric(18, 14);

    let subject = Some(Id::unique(subject));
    let slot = ui.make_persistent_id("subject of the page");
    let subject_before = ui.data_mut(|data| mem::replace(data.get_temp_mut_or_default(slot), subject));
    let mut area = ScrollArea::vertical().id_salt("page").auto_shrink(false).content_margin(MARGIN);
    if subject != subject_before {
        area = area.vertical_scroll_offset(0.0);
    }
    let frame = Frame::new().fill(palette(ui).canvas);
    let with_page_keys = |ui: &mut Ui| {
        let inner = content(ui);
        scroll_by_page_keys(ui);
        inner
    };
    begin_region(ui, Region::Page);
    CentralPanel::default().frame(frame).show(ui, |ui| following_focus(ui, area, with_page_keys).inner).inner
}

/// A page with no margin, for content that scrolls by itself.
pub(crate) fn filled_page<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
    begin_region(ui, Region::Page);
    CentralPanel::default().frame(Frame::new().fill(palette(ui).canvas)).show(ui, content).inner
}

/// Lays out `count` cells of equal width, with as many in a row as fit at `least_width`.
pub(crate) fn grid(ui: &mut Ui, count: usize, least_width: f32, mut cell: impl FnMut(&mut Ui, usize)) {
    // Each cell is counted with the gap after it, and the last one's gap lies beyond the edge.
    let room = ui.available_width() + GAP;
    let most_that_fit = (room / (least_width + GAP)) as usize;
    let per_row = most_that_fit.clamp(1, count.max(1));
    let width = room / per_row as f32 - GAP;
    for first in (0..count).step_by(per_row) {
        // Cards bring their own gap below them.
        let usual_spacing = mem::take(&mut ui.spacing_mut().item_spacing.y);
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for index in first..count.min(first + per_row) {
                ui.add_space(if index > first { GAP } else { 0.0 });
                column(ui, width, |ui| ui.push_id(index, |ui| cell(ui, index)));
            }
        });
        ui.spacing_mut().item_spacing.y = usual_spacing;
    }
}

/// A column of exactly this width.
pub(crate) fn column<R>(ui: &mut Ui, width: f32, content: impl FnOnce(&mut Ui) -> R) -> R {
    let shown = ui.allocate_ui_with_layout(vec2(width, 0.0), Layout::top_down(Align::Min), |ui| {
        ui.set_width(width);
        ui.spacing_mut().item_spacing = ui.ctx().global_style().spacing.item_spacing;
        content(ui)
    });
    shown.inner
}

/// The rest of a row, filled from its right end.
pub(crate) fn from_right<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
    ui.with_layout(Layout::right_to_left(Align::Center), content).inner
}

/// A card's heading, with controls at its right.
pub(crate) fn heading_row<R>(ui: &mut Ui, heading: &str, controls: impl FnOnce(&mut Ui) -> R) -> R {
    let row = ui.horizontal(|ui| {
        from_right(ui, |ui| {
            let outcome = controls(ui);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(strong(heading)).truncate()));
            outcome
        })
    });
    row.inner
}

/// Starts a part of a sidebar.
pub(crate) fn section(ui: &mut Ui, heading: &str) {
    ui.add_space(SMALL_GAP);
    ui.separator();
    ui.label(strong(heading));
}

/// Gives `content` an id that does not depend on where it is drawn. Its focus and its open list then move with it.
pub(crate) fn with_id<R>(ui: &mut Ui, id: impl Hash + Debug, content: impl FnOnce(&mut Ui) -> R) -> R {
    ui.scope_builder(UiBuilder::new().scope_id(Id::unique(id)), content).inner
}

/// Keeps the popup that `ui` draws in front of the dialog that `opener` is. A click lifts a dialog, and a quick one
/// would lift it over the popup that it opens.
pub(crate) fn keep_in_front_of(ui: &Ui, opener: LayerId) {
    if opener.order == ui.layer_id().order {
        ui.ctx().set_sublayer(opener, ui.layer_id());
    }
}

/// In a row that wraps, starts a new line unless this much is left. Only a single widget wraps by itself.
pub(crate) fn wrap_unless_room_for(ui: &mut Ui, width: f32) {
    if ui.available_size_before_wrap().x < width {
        ui.end_row();
    }
}
