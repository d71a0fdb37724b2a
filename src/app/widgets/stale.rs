//! What a lab says while something that it reads has errors.

use eframe::egui::Ui;

use super::links::tone_of;
use crate::app::command::Command;
use crate::app::kit::{self, Tone};
use crate::app::revision::Revision;
use crate::app::revision::sound_parts::Reads;
use crate::app::view::View;
use crate::core::index::issue::Issue;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::error::Blocked;
use crate::core::text::phrase::counted;

/// The most errors that are listed above an earlier result, which must stay in sight.
const MOST_ERRORS_ABOVE_A_RESULT: usize = 2;
const MOST_ERRORS_ALONE: usize = 12;

/// The revision to calculate with, under a banner if that is not the current one.
pub(in crate::app) fn good_revision<'a>(ui: &mut Ui, view: &mut View<'a>, kind: Kind) -> Option<&'a Revision> {
    let latest_good = view.good(kind);
    let Err(blocked) = view.snapshot.bake_catalog(kind) else { return latest_good };
    // The current revision passes for good if the rules let through what the bake refuses.
    let earlier = latest_good.filter(|good| good.number != view.revision);
    banner(ui, view, &blocked, earlier.is_some());
    earlier
}

/// The same for a page that reads only a part of the catalogs. Its tables may lack anything else.
pub(in crate::app) fn revision_for<'a>(ui: &mut Ui, view: &mut View<'a>, reads: Reads<'_>) -> Option<&'a Revision> {
    let sound_parts = &view.last_good.sound_parts;
    let blocked = match sound_parts.current_for(reads) {
        Ok(current) => return current,
        Err(blocked) => blocked,
    };
    let earlier = sound_parts.earlier_for(reads);
    banner(ui, view, &blocked, earlier.is_some());
    earlier
}

pub(in crate::app) fn banner(ui: &mut Ui, view: &mut View<'_>, blocked: &Blocked, has_earlier_result: bool) {
    let errors = blocked.errors();
    let count = counted(errors.len(), "error");
    if has_earlier_result {
        let message = format!("Out of date: this is the last good result, because what it reads now has {count}.");
        kit::banner_with(ui, Tone::Warning, &message, |ui| error_lines(ui, view, errors, MOST_ERRORS_ABOVE_A_RESULT));
    } else {
        let message = format!("There is no result yet, because what this reads has {count}.");
        kit::banner_with(ui, Tone::Error, &message, |ui| error_lines(ui, view, errors, MOST_ERRORS_ALONE));
    }
}

fn error_lines(ui: &mut Ui, view: &mut View<'_>, errors: &[Issue], most: usize) {
    for error in errors.iter().take(most) {
        issue_line(ui, view, error);
    }
    if errors.len() > most {
        kit::weak(ui, format!("and {} more, under Issues", errors.len() - most));
    }
}

/// One issue, with its place as a link.
fn issue_line(ui: &mut Ui, view: &mut View<'_>, issue: &Issue) {
    ui.horizontal_top(|ui| {
        kit::tone_mark(ui, tone_of(issue));
        if kit::link(ui, format!("{}:{}", issue.file(), issue.line())).clicked() {
            match issue.subject {
                Some(at) => view.reveal(at),
                None => view.send(Command::OpenInEditor(issue.place.clone())),
            }
        }
        kit::prose(ui, issue.message(), kit::palette(ui).text);
    });
}
