//! A message about the last command, in the window's corner.

use std::time::{Duration, Instant};

use eframe::egui::{Align2, Area, Frame, Id, Key, Order, Ui, Vec2, vec2};

use crate::app::kit::{self, Icon, Tone};
use crate::core::text::phrase::capitalised;

/// How long good news stays. Anything else stays until it is dismissed or the user moves on.
const GOOD_NEWS_TIME: Duration = Duration::from_secs(4);
/// A notice stays this long even if the user moves on.
const READING_TIME: Duration = Duration::from_secs(2);
/// From the window's corner. It clears the status bar, the Issues bar and the buttons at the foot of the map.
const CORNER_OFFSET: Vec2 = vec2(-16.0, -132.0);

pub(in crate::app) struct Notice {
    tone: Tone,
    message: String,
    since: Instant,
}

impl Notice {
    pub fn new(tone: Tone, message: &str) -> Self {
        Self { tone, message: capitalised(message), since: Instant::now() }
    }

    pub fn has_been_read(&self) -> bool {
        self.since.elapsed() > READING_TIME
    }

    /// Says whether the notice is over.
    pub fn show(&self, ui: &Ui) -> bool {
        let area = Area::new(Id::unique("notice")).order(Order::Tooltip).anchor(Align2::RIGHT_BOTTOM, CORNER_OFFSET);
        let is_dismissed = area.show(ui.ctx(), |ui| self.show_card(ui)).inner;
        if self.tone != Tone::Good {
            return is_dismissed;
        }
        let time_left = GOOD_NEWS_TIME.saturating_sub(self.since.elapsed());
        ui.ctx().request_repaint_after(time_left);
        is_dismissed || time_left.is_zero()
    }

    /// Says whether the user has dismissed it.
    fn show_card(&self, ui: &mut Ui) -> bool {
        let mut is_dismissed = ui.input(|input| input.key_pressed(Key::Escape));
        let frame = Frame::popup(ui.style()).fill(kit::palette(ui).tint(self.tone)).inner_margin(12);
        frame.show(ui, |ui| {
            ui.horizontal_top(|ui| {
                kit::column(ui, 360.0, |ui| kit::remark(ui, self.tone, &self.message));
                if kit::icon_button(ui, Icon::CLOSE, "Dismiss").clicked() {
                    is_dismissed = true;
                }
            });
        });
        is_dismissed
    }
}
