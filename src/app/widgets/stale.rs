//! What a lab says while something that it reads has errors.

use eframe::egui::Ui;

use super::definition_row;
use super::links::{self, tone_of};
use crate::app::command::Command;
use crate::app::kit::{self, Memo, Tone};
use crate::app::revision::Revision;
use crate::app::revision::sound_parts::Reads;
use crate::app::view::View;
use crate::core::index::issue::Issue;
use crate::core::kinds::scenario::charge_spec::ChargeSpec;
use crate::core::matter::instruments::Instruments;
use crate::core::schema::identity::DefinitionRef;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::error::Blocked;
use crate::core::text::phrase::counted;
use crate::core::text::phrase::listed_up_to;
use crate::core::words::issue::IssueWords;

/// The most errors that are listed above an earlier result, which must stay in sight.
const MOST_ERRORS_ABOVE_A_RESULT: usize = 2;
const MOST_ERRORS_ALONE: usize = 12;
const MOST_NAMED_PRODUCTS: usize = 4;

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

/// The instruments to assay with, under a banner if they are not those that the settings have now.
pub(in crate::app) fn instruments(ui: &mut Ui, view: &mut View<'_>) -> Option<Instruments> {
    let last_good = view.last_good.instruments;
    if let Err(blocked) = view.snapshot.instruments() {
        banner(ui, view, &blocked, last_good.is_some());
    }
    last_good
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

/// One issue, after a link to its definition, or else to its file.
fn issue_line(ui: &mut Ui, view: &mut View<'_>, issue: &Issue) {
    let snapshot = view.snapshot;
    let words = IssueWords::new(snapshot, issue);
    let message = match words.row() {
        Some(row) => format!("{row}: {}", words.message()),
        None => words.message(),
    };
    ui.horizontal_top(|ui| {
        kit::tone_mark(ui, tone_of(issue));
        match issue.subject {
            Some(at) => links::to_definition(ui, view, snapshot.definition(at)),
            None => {
                if kit::link(ui, format!("{}:{}", issue.file(), issue.line())).clicked() {
                    view.send(Command::OpenInEditor(issue.place.clone()));
                }
            }
        }
        kit::prose(ui, &message, kit::palette(ui).text);
    });
}

/// Names the substances that a vessel's result goes without, since they have errors.
#[derive(Default)]
pub(in crate::app) struct UnsoundProducts {
    /// By the revision and the charge.
    records: Memo<(u64, ChargeSpec), Vec<DefinitionRef>>,
}

impl UnsoundProducts {
    pub fn show(&mut self, ui: &mut Ui, good: &Revision, charge: &ChargeSpec) {
        let snapshot = &good.snapshot;
        let records = self.records.get((good.number, charge.clone()), || snapshot.unsound_products(charge));
        if records.is_empty() {
            return;
        }
        let names = records.iter().map(|&at| definition_row::name(snapshot, snapshot.definition(at)));
        let products = listed_up_to(MOST_NAMED_PRODUCTS, names);
        let message = format!("{products} cannot form here until the errors under Issues are mended.");
        kit::banner(ui, Tone::Note, &message);
    }
}
