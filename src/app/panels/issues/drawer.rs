//! Whether the drawer is open, and how high. It fits its content, but never moves under the user's hands.

use eframe::egui::{CursorIcon, Id, Rect, Sense, Ui};

/// The body's height until its content has been measured, and the least that it can be dragged to.
const FIRST_HEIGHT: f32 = 96.0;
/// A longer list scrolls, unless the user drags the drawer higher.
const USUAL_SHARE_OF_HEIGHT: f32 = 0.3;
const MOST_SHARE_OF_HEIGHT: f32 = 0.7;
/// The height of the strip along the top edge by which the drawer is dragged.
const GRIP_HEIGHT: f32 = 5.0;

/// What is to become of the height. A later variant overrules an earlier one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Refit {
    #[default]
    Keep,
    /// After an edit in the window. To grow might cover what was edited.
    ShrinkWhenIdle,
    /// The user has asked for the drawer, or is working elsewhere.
    Now,
}

#[derive(Default)]
pub(super) struct Drawer {
    /// The height below the bar. `None` while the drawer is closed.
    body_height: Option<f32>,
    /// The height that the user has dragged it to.
    dragged_limit: Option<f32>,
    refit: Refit,
}

impl Drawer {
    pub fn is_open(&self) -> bool {
        self.body_height.is_some()
    }

    pub fn open(&mut self) {
        self.body_height.get_or_insert(FIRST_HEIGHT);
        self.ask_for(Refit::Now);
    }

    pub fn close(&mut self) {
        self.body_height = None;
    }

    pub fn ask_for(&mut self, refit: Refit) {
        self.refit = self.refit.max(refit);
    }

    /// `room` is the height that the drawer shares with the module.
    pub fn body_height(&self, room: f32) -> f32 {
        self.body_height.map_or(0.0, |height| height.min(room * MOST_SHARE_OF_HEIGHT))
    }

    /// Takes the height that the content was found to need, for the next frame.
    pub fn fit(&mut self, ui: &Ui, content_height: f32, room: f32, is_idle: bool) {
        let Some(height) = self.body_height else { return };
        let limit = self.dragged_limit.unwrap_or(room * USUAL_SHARE_OF_HEIGHT).max(FIRST_HEIGHT);
        let fitting = content_height.ceil().min(limit);
        let new_height = match self.refit {
            Refit::Now => fitting,
            Refit::ShrinkWhenIdle if is_idle => fitting.min(height),
            Refit::ShrinkWhenIdle | Refit::Keep => return,
        };
        self.refit = Refit::Keep;
        self.body_height = Some(new_height);
        ui.ctx().request_repaint();
    }

    /// Lets the user drag the top edge of `whole`, to see more or less of a long list.
    pub fn grip(&mut self, ui: &Ui, whole: Rect, bar_height: f32) {
        if !self.is_open() {
            return;
        }
        let edge = whole.with_max_y(whole.top() + GRIP_HEIGHT);
        let grip = ui.interact(edge, Id::unique("issues grip"), Sense::DRAG);
        let grip = grip.on_hover_and_drag_cursor(CursorIcon::ResizeVertical);
        if grip.dragged()
            && let Some(pointer) = grip.interact_pointer_pos()
        {
            self.dragged_limit = Some(whole.bottom() - pointer.y - bar_height);
            self.ask_for(Refit::Now);
        }
    }
}
