//! The regions of the window, between which the keyboard can jump, and its way back after it has lost the focus.

use std::collections::HashMap;
use std::mem;

use eframe::egui::{Context, FocusDirection, Id, InputState, Key, LayerId, Response, Ui, WidgetRects};

/// In the order in which the keyboard goes round them. It starts with the first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Region {
    List,
    Page,
    Issues,
    Manual,
    Menus,
    Banners,
    Rail,
    Tabs,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Step {
    Next,
    Previous,
}

#[derive(Clone, Copy)]
struct RegionStart {
    region: Region,
    /// How many widgets were drawn before it.
    position: usize,
    entrance: Option<Id>,
}

/// All that is drawn from here until the next region begins belongs to `region`.
pub(crate) fn begin_region(ui: &Ui, region: Region) {
    let position = ui.ctx().viewport(|viewport| viewport.this_pass.widgets.get_layer(LayerId::background()).count());
    with_starts(ui.ctx(), |starts| starts.push(RegionStart { region, position, entrance: None }));
}

/// The keyboard always enters the region that is being drawn at this control.
pub(crate) fn make_entrance(control: &Response) {
    with_starts(&control.ctx, |starts| {
        if let Some(start) = starts.last_mut() {
            start.entrance = Some(control.id);
        }
    });
}

fn with_starts<R>(context: &Context, work: impl FnOnce(&mut Vec<RegionStart>) -> R) -> R {
    context.data_mut(|data| work(data.get_temp_mut_or_default(Id::unique("region starts"))))
}

/// Remembers where the focus has been. egui drops it at Enter and Escape, and then starts Tab from the top again.
#[derive(Default)]
pub(crate) struct Regions {
    left_at: HashMap<Region, Id>,
    latest_region: Option<Region>,
    latest_in_dialog: Option<Id>,
    /// The step to take at the start of the next frame.
    pub wanted_step: Option<Step>,
}

impl Regions {
    /// Call it before anything is drawn, so that a control notices that it has gained the focus.
    pub fn begin_frame(&mut self, context: &Context) {
        let starts = with_starts(context, mem::take);
        let focused = context.memory(|memory| memory.focused());
        let is_tab_astray = focused.is_none() && context.input(is_tab_pressed);
        if let Some(dialog) = context.memory(|memory| memory.top_modal_layer()) {
            self.keep_in_dialog(context, dialog, focused, is_tab_astray);
            return;
        }
        self.latest_in_dialog = None;
        let jump = context.viewport(|viewport| {
            let frame = LastFrame { starts: &starts, widgets: &viewport.prev_pass.widgets };
            self.note(focused, &frame);
            match self.wanted_step.take() {
                Some(step) => self.take_step(step, &frame).map(Jump::To),
                None if is_tab_astray => self.resume(&frame),
                None => None,
            }
        });
        context.memory_mut(|memory| match jump {
            Some(Jump::To(control)) => {
                memory.request_focus(control);
                memory.move_focus(FocusDirection::None);
            }
            Some(Jump::OnFrom(control)) => memory.request_focus(control),
            None => {}
        });
    }

    /// An arrow key can take the focus to what lies behind the dialog.
    fn keep_in_dialog(&mut self, context: &Context, dialog: LayerId, focused: Option<Id>, is_tab_astray: bool) {
        let layer_of =
            |control| context.viewport(|viewport| viewport.prev_pass.widgets.order(control)).map(|(layer, _)| layer);
        let layer = focused.and_then(layer_of);
        if layer == Some(dialog) {
            self.latest_in_dialog = focused;
        } else if let Some(latest) = self.latest_in_dialog
            && layer_of(latest) == Some(dialog)
            && (is_tab_astray || layer == Some(LayerId::background()))
        {
            context.memory_mut(|memory| memory.request_focus(latest));
        }
    }

    fn note(&mut self, focused: Option<Id>, frame: &LastFrame<'_>) {
        if let Some(control) = focused
            && let Some(region) = frame.region_of(control)
        {
            self.left_at.insert(region, control);
            self.latest_region = Some(region);
        }
    }

    fn take_step(&self, step: Step, frame: &LastFrame<'_>) -> Option<Id> {
        let regions = frame.regions_after(self.latest_region, step);
        regions.into_iter().find_map(|region| self.entrance_to(region, frame))
    }

    /// Where Tab goes when nothing has the focus.
    fn resume(&self, frame: &LastFrame<'_>) -> Option<Jump> {
        if let Some(region) = self.latest_region {
            let controls = frame.controls_in(region);
            if let Some(&control) = self.left_at.get(&region).filter(|control| controls.contains(control)) {
                return Some(Jump::OnFrom(control));
            }
            if let Some(entrance) = self.entrance_to(region, frame) {
                return Some(Jump::To(entrance));
            }
        }
        self.take_step(Step::Next, frame).map(Jump::To)
    }

    /// `None` if the region has nothing to take the focus.
    fn entrance_to(&self, region: Region, frame: &LastFrame<'_>) -> Option<Id> {
        let controls = frame.controls_in(region);
        let fixed = frame.starts.iter().filter(|start| start.region == region).find_map(|start| start.entrance);
        let left_at = self.left_at.get(&region).filter(|control| controls.contains(control));
        fixed.or(left_at.or(controls.first()).copied())
    }
}

fn is_tab_pressed(input: &InputState) -> bool {
    input.key_pressed(Key::Tab) && (input.modifiers.is_none() || input.modifiers.shift_only())
}

enum Jump {
    To(Id),
    /// Tab goes on from this control, as if it still had the focus.
    OnFrom(Id),
}

struct LastFrame<'a> {
    starts: &'a [RegionStart],
    widgets: &'a WidgetRects,
}

impl LastFrame<'_> {
    fn region_of(&self, control: Id) -> Option<Region> {
        let (layer, position) = self.widgets.order(control)?;
        if layer != LayerId::background() {
            return None;
        }
        self.starts.iter().rfind(|start| start.position <= position).map(|start| start.region)
    }

    fn controls_in(&self, region: Region) -> Vec<Id> {
        let widgets = self.widgets.get_layer(LayerId::background());
        let controls = widgets.filter(|widget| widget.enabled && widget.sense.is_focusable()).map(|widget| widget.id);
        controls.filter(|&control| self.region_of(control) == Some(region)).collect()
    }

    /// The regions on show, in the order in which `step` comes to them.
    fn regions_after(&self, current: Option<Region>, step: Step) -> Vec<Region> {
        let mut regions: Vec<_> = self.starts.iter().map(|start| start.region).chain(current).collect();
        regions.sort();
        regions.dedup();
        if step == Step::Previous {
            regions.reverse();
        }
        if let Some(index) = regions.iter().position(|&region| Some(region) == current) {
            regions.rotate_left(index + 1);
        }
        regions
    }
}
