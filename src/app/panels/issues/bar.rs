//! The drawer's bar, which is always on show. While the drawer is closed it tells the counts and the newest issue.

use eframe::egui::{CursorIcon, Id, Sense, Ui, vec2};

use super::filter::IssueFilter;
use super::line::IssueLine;
use crate::app::actions::Action;
use crate::app::command::Command;
use crate::app::kit::{self, Icon, Tone};
use crate::app::view::View;
use crate::core::index::issue::Issue;
use crate::core::text::phrase::counted;

pub(super) const HEIGHT: f32 = 26.0;

pub(super) fn all_is_well(ui: &mut Ui) {
    row(ui, |ui| {
        kit::tone_mark(ui, Tone::Good);
        kit::weak(ui, "No issues. Every save is checked.");
    });
}

pub(super) fn open(ui: &mut Ui, view: &mut View<'_>, filter: &mut IssueFilter) {
    row(ui, |ui| {
        filter.controls(ui, view.snapshot);
        kit::from_right(ui, |ui| buttons(ui, view, Icon::DOWN, "Hide the issues"));
    });
}

/// A click anywhere on it opens the drawer.
pub(super) fn closed(ui: &mut Ui, view: &mut View<'_>, newest: &Issue) {
    let whole = ui.interact(ui.max_rect(), Id::unique("issues bar"), Sense::CLICK);
    if whole.on_hover_cursor(CursorIcon::PointingHand).clicked() {
        view.send(Command::Do(Action::ToggleIssues));
    }
    row(ui, |ui| {
        count(ui, Tone::Error, view.snapshot.error_count(), "error");
        count(ui, Tone::Warning, view.snapshot.warning_count(), "warning");
        ui.separator();
        kit::from_right(ui, |ui| {
            buttons(ui, view, Icon::UP, "Show the issues");
            let line = IssueLine::of(view.snapshot, newest);
            let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
            line.paint(ui, rect);
            kit::describe(&response, &line.label());
        });
    });
}

fn row(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.set_height(HEIGHT);
        ui.label(kit::strong("Issues"));
        content(ui);
    });
}

fn count(ui: &mut Ui, tone: Tone, count: usize, noun: &str) {
    if count > 0 {
        kit::tone_mark(ui, tone);
        ui.label(counted(count, noun));
    }
}

fn buttons(ui: &mut Ui, view: &mut View<'_>, toggle_icon: Icon, toggle_label: &str) {
    // With one id in both bars, the button keeps the focus.
    if kit::with_id(ui, "issues toggle", |ui| kit::icon_button(ui, toggle_icon, toggle_label)).clicked() {
        view.send(Command::Do(Action::ToggleIssues));
    }
    let safe_fixes = view.snapshot.safe_fix_count();
    if safe_fixes > 0 && ui.button(format!("Fix all that are safe ({safe_fixes})")).clicked() {
        view.send(Command::Do(Action::FixAll));
    }
}
