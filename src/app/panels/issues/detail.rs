//! The selected issue in full, beside the list: its words, its fixes and its source.

use eframe::egui::{Margin, ScrollArea, Ui};

use crate::app::command::Command;
use crate::app::kit::{self, Tone, palette};
use crate::app::manual::Address;
use crate::app::view::View;
use crate::app::widgets::links::tone_of;
use crate::app::widgets::{excerpt, fixes};
use crate::core::index::issue::{Issue, Place};
use crate::core::text::phrase::{capitalised, printable};
use crate::core::words::issue::IssueWords;

const MARGIN: Margin = Margin { left: 12, right: 6, top: 4, bottom: 0 };

/// Gives the height that it needs.
pub(super) fn show(ui: &mut Ui, view: &mut View<'_>, issue: &Issue) -> f32 {
    let area = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).content_margin(MARGIN);
    kit::following_focus(ui, area, |ui| explain(ui, view, issue)).content_size.y
}

fn explain(ui: &mut Ui, view: &mut View<'_>, issue: &Issue) {
    kit::prose(ui, &in_full(&IssueWords::new(view.snapshot, issue)), palette(ui).text);
    ui.horizontal_wrapped(|ui| {
        fixes::buttons(ui, view, issue);
        if ui.button("Open in editor").clicked() {
            view.send(Command::OpenInEditor(issue.place.clone()));
        }
        rule_button(ui, view, issue);
        kit::caption(ui, in_words(&issue.place));
    });
    // The cause of a text that cannot be read is often in the line before.
    let is_readable = issue.subject.is_some_and(|at| !view.snapshot.definition(at).is_broken());
    let lines_around = if is_readable { 0 } else { 1 };
    excerpt::show(ui, view.snapshot, &issue.place, tone_of(issue), lines_around);

    if let Some((place, note)) = issue.related() {
        if kit::link(ui, format!("{}: {}", capitalised(note), in_words(place))).clicked() {
            view.send(Command::OpenInEditor(place.clone()));
        }
        excerpt::show(ui, view.snapshot, place, Tone::Note, 0);
    }
}

fn in_full(words: &IssueWords<'_>) -> String {
    let row = words.row().map(|row| format!("{row}."));
    let sentences: Vec<_> = [row, Some(words.message()), words.help()].into_iter().flatten().collect();
    sentences.join(" ")
}

fn rule_button(ui: &mut Ui, view: &mut View<'_>, issue: &Issue) {
    let explain_rule = |ui: &mut Ui| {
        kit::prose(ui, issue.rule_info().explanation, palette(ui).text);
    };
    if ui.button("Explain").on_hover_ui(explain_rule).clicked() {
        view.send(Command::ReadManual(Address::of_rule(issue.rule_info())));
    }
}

fn in_words(place: &Place) -> String {
    format!("{}, line {}", printable(&place.file), place.position.line)
}
