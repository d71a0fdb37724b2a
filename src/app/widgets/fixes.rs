//! An issue's fixes as buttons, and the button that allows a warning.

use eframe::egui::Ui;

use super::links::tone_of;
use crate::app::kit;
use crate::app::view::View;
use crate::core::edit::intent::Intent;
use crate::core::index::issue::Issue;
use crate::core::schema::common::ALLOW;
use crate::core::schema::identity::DefinitionRef;
use crate::core::words::issue::IssueWords;

/// It lines the buttons up with the message above them, which follows a tone's mark.
const BUTTON_INDENT: f32 = 24.0;

pub(in crate::app) fn buttons(ui: &mut Ui, view: &mut View<'_>, issue: &Issue) {
    for (index, fix) in issue.fixes().iter().enumerate() {
        let title = IssueWords::new(view.snapshot, issue).fix_title(&fix.title);
        let button = if fix.is_safe {
            kit::primary_button(ui, &title)
        } else {
            ui.button(title).on_hover_text("A guess: look before you take it")
        };
        if button.clicked() {
            view.edit(Intent::Fix { issue: Box::new(issue.clone()), fix_index: index });
        }
    }
    allow_button(ui, view, issue);
}

/// The definition in which `issue` can be silenced. An error never can.
fn place_to_allow(view: &View<'_>, issue: &Issue) -> Option<DefinitionRef> {
    let definition = view.snapshot.definition(issue.subject?);
    let takes_a_rule = !definition.is_broken() && !definition.has_error_at(ALLOW);
    let is_allowed_already = definition.silences(issue.rule_info());
    if !issue.is_error() && takes_a_rule && !is_allowed_already { Some(definition.at) } else { None }
}

fn allow_button(ui: &mut Ui, view: &mut View<'_>, issue: &Issue) {
    let Some(at) = place_to_allow(view, issue) else { return };
    let help = format!("It is meant to be so. This {} will get no more warnings of this sort.", at.kind);
    if ui.button("Allow this here").on_hover_text(help).clicked() {
        view.edit(Intent::Allow { at, rule: issue.rule() });
    }
}

/// An issue beside its field.
pub(in crate::app) fn inline(ui: &mut Ui, view: &mut View<'_>, issue: &Issue) {
    kit::remark(ui, tone_of(issue), &as_sentences(view, issue));
    if !issue.fixes().is_empty() || place_to_allow(view, issue).is_some() {
        ui.horizontal_wrapped(|ui| {
            ui.add_space(BUTTON_INDENT);
            buttons(ui, view, issue);
        });
    }
}

fn as_sentences(view: &View<'_>, issue: &Issue) -> String {
    let words = IssueWords::new(view.snapshot, issue);
    let mut text = match words.row() {
        Some(row) => format!("{row}. {}", words.message()),
        None => words.message(),
    };
    // A suggested spelling is left out, because its fix has a button that says the same.
    if let Some(help) = words.help()
        && !help.starts_with("Did you mean")
    {
        text.push_str(&format!(" {help}"));
    }
    text
}
