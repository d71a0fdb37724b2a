//! The one row of tabs over a module.

use eframe::egui::{Align2, Context, Frame, Id, Margin, Panel, Role, Sense, Ui, WidgetInfo, vec2};

use super::focus::focus_ring;
use super::layout::from_right;
use super::regions::{Region, Step, begin_region, make_entrance};
use super::text::{paint_line, text_width};
use super::theme::{body_font, palette};

const HEIGHT: f32 = 34.0;
/// What a tab adds to the width of its text.
const PADDING: f32 = 26.0;
const UNDERLINE_THICKNESS: f32 = 2.0;
const FOCUS_RING_INSET: f32 = 4.0;

/// Spans the list and the page, so show it before both. It says whether the tab changed.
pub(crate) fn tab_bar<T: PartialEq + Copy>(ui: &mut Ui, current: &mut T, tabs: &[(T, &str)]) -> bool {
    tab_bar_with(ui, current, tabs, |_| {})
}

/// A [`tab_bar`] with controls at its right end.
pub(crate) fn tab_bar_with<T: PartialEq + Copy>(
    ui: &mut Ui,
    current: &mut T,
    tabs: &[(T, &str)],
    controls: impl FnOnce(&mut Ui),
) -> bool {
    let before = *current;
    if let Some(step) = wanted_step(ui.ctx())
        && let Some(index) = tabs.iter().position(|&(value, _)| value == before)
    {
        let places_on = if step == Step::Next { 1 } else { tabs.len() - 1 };
        (*current, _) = tabs[(index + places_on) % tabs.len()];
    }
    let shown = *current;
    begin_region(ui, Region::Tabs);
    let frame = Frame::new().fill(palette(ui).panel).inner_margin(Margin::symmetric(10, 0));
    Panel::top("tabs").frame(frame).resizable(false).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for &(value, text) in tabs {
                if is_tab_clicked(ui, text, value == shown) {
                    *current = value;
                }
            }
            from_right(ui, controls);
        });
    });
    *current != before
}

#[derive(Clone, Copy)]
struct TabRequest {
    step: Step,
    /// A module with no tabs must not leave the request for the next one that has some.
    for_pass: u64,
}

/// Has the tab bar of the next frame go to another tab.
pub(crate) fn step_through_tabs(context: &Context, step: Step) {
    let request = TabRequest { step, for_pass: context.cumulative_pass_nr() + 1 };
    context.data_mut(|data| data.insert_temp(request_slot(), request));
}

fn wanted_step(context: &Context) -> Option<Step> {
    let request: TabRequest = context.data(|data| data.get_temp(request_slot()))?;
    if request.for_pass == context.cumulative_pass_nr() { Some(request.step) } else { None }
}

fn request_slot() -> Id {
    Id::unique("tab request")
}

fn is_tab_clicked(ui: &mut Ui, text: &str, is_selected: bool) -> bool {
    let colours = palette(ui);
    let size = vec2(text_width(ui, text, body_font()) + PADDING, HEIGHT);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    let colour = if is_selected || response.hovered() { colours.text } else { colours.weak };
    paint_line(ui, rect, Align2::CENTER_CENTER, text, body_font(), colour);
    if is_selected {
        let underline = rect.with_min_y(rect.bottom() - UNDERLINE_THICKNESS);
        ui.painter().rect_filled(underline, 0.0, colours.accent);
        make_entrance(&response);
    }
    focus_ring(ui, &response, rect.shrink(FOCUS_RING_INSET));
    response.widget_info(|| WidgetInfo::selected(Role::Tab, true, is_selected, text));
    response.clicked()
}
