//! Shows where the keyboard is: with a ring, and by scrolling to it.

use std::mem;

use eframe::egui::scroll_area::ScrollAreaOutput;
use eframe::egui::style::ScrollAnimation;
use eframe::egui::{Id, Key, Modifiers, Painter, Rect, Response, ScrollArea, Stroke, StrokeKind, Ui, vec2};

use super::theme::{GAP, HAIRLINE, RADIUS, palette};

const RING_WIDTH: f32 = 2.0;
/// How much of what is in sight Page Up and Page Down move by. The rest stays, for the eye to hold on to.
const SHARE_OF_A_PAGE: f32 = 0.85;

/// Rings a control that has the focus. It is for those whose ring does not belong around their edge.
pub(crate) fn focus_ring(ui: &Ui, response: &Response, rect: Rect) {
    if response.has_focus() {
        paint_ring(ui, ui.painter(), rect);
        ui.data_mut(|data| data.insert_temp(ringed_slot(), true));
    }
}

/// Call it after everything is drawn. It rings the control with the focus, unless that has done so itself.
pub(crate) fn ring_the_focus(ui: &Ui) {
    /// A link or a tick box has no padding, and the ring would touch its text.
    const CLEARANCE: f32 = 2.0;

    let is_ringed = ui.data_mut(|data| data.remove_temp(ringed_slot())).unwrap_or(false);
    let Some(focused) = ui.memory(|memory| memory.focused()) else { return };
    let Some(control) = ui.ctx().viewport(|viewport| viewport.this_pass.widgets.get(focused).copied()) else { return };
    if is_ringed || !control.interact_rect.is_positive() {
        return;
    }
    let painter = ui.ctx().layer_painter(control.layer_id).with_clip_rect(control.interact_rect.expand(CLEARANCE));
    paint_ring(ui, &painter, control.rect.expand(CLEARANCE));
}

fn paint_ring(ui: &Ui, painter: &Painter, rect: Rect) {
    painter.rect_stroke(rect, RADIUS, Stroke::new(RING_WIDTH, palette(ui).accent), StrokeKind::Inside);
}

fn ringed_slot() -> Id {
    Id::unique("focus is ringed")
}

/// Shows `area`, and scrolls it to a control that the keyboard has reached out of sight, which egui does not do.
pub(crate) fn following_focus<R>(
    ui: &mut Ui,
    area: ScrollArea,
    content: impl FnOnce(&mut Ui) -> R,
) -> ScrollAreaOutput<R> {
    area.show(ui, |ui| {
        let inner = content(ui);
        if let Some(focused) = newly_focused_by_keyboard(ui)
            && let Some(rect) = place_if_out_of_sight(ui, focused)
        {
            ui.scroll_to_rect(rect.expand(2.0 * GAP), None);
        }
        inner
    })
}

/// It notes the focus for the next frame, so it must be called in every frame.
fn newly_focused_by_keyboard(ui: &Ui) -> Option<Id> {
    let focused = ui.memory(|memory| memory.focused());
    let slot = ui.make_persistent_id("followed focus");
    let focused_before = ui.data_mut(|data| mem::replace(data.get_temp_mut_or_default(slot), focused));
    let is_by_pointer = ui.input(|input| input.pointer.any_down() || input.pointer.any_released());
    if focused == focused_before || is_by_pointer { None } else { focused }
}

/// Where a control is, if it stands in `ui` and is at least partly scrolled out of sight.
fn place_if_out_of_sight(ui: &Ui, control: Id) -> Option<Rect> {
    let control = ui.ctx().read_response(control)?;
    let is_here = control.layer_id == ui.layer_id() && ui.min_rect().intersects(control.rect.shrink(HAIRLINE));
    let is_in_sight = control.interact_rect.contains_rect(control.rect.shrink(HAIRLINE));
    if is_here && !is_in_sight { Some(control.rect) } else { None }
}

/// Lets Page Up and Page Down scroll the area that `ui` is in, unless a list or a dialog has them.
pub(crate) fn scroll_by_page_keys(ui: &Ui) {
    if !ui.memory(|memory| memory.allows_interaction(ui.layer_id())) {
        return;
    }
    let take_presses = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)) as f32;
    let pages_up = take_presses(Key::PageUp) - take_presses(Key::PageDown);
    if pages_up != 0.0 {
        let distance = pages_up * ui.clip_rect().height() * SHARE_OF_A_PAGE;
        ui.scroll_with_delta_animation(vec2(0.0, distance), ScrollAnimation::none());
    }
}
