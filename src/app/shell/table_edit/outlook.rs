//! What an edit of a selection would do: to the yields, to the scenarios and to each value.

use std::sync::Arc;

use eframe::egui::{ScrollArea, Ui};

use crate::app::kit::{self, Tone};
use crate::app::refusal;
use crate::app::widgets::change_list;
use crate::core::edit::change::Change;
use crate::core::matter::composition::Grade;
use crate::core::snapshot::Snapshot;
use crate::core::table::plan::Plan;
use crate::core::table::preview::Preview;
use crate::core::table::refusal::Refusal;
use crate::core::table::sequel::Sequel;
use crate::core::text::phrase::counted;

const MOST_SHARE_OF_WINDOW: f32 = 0.3;
const MOST_CONSEQUENCES_LISTED: usize = 200;

pub(super) enum Outlook {
    Ready { label: String, change: Change, sequel: Sequel, preview: Preview, after: Arc<Snapshot> },
    Unchanged,
    Refused { reason: String },
}

impl Outlook {
    pub fn of(
        snapshot: &Snapshot,
        planned: Result<Plan, Refusal>,
        grade: Grade,
        is_cancelled: impl Fn() -> bool,
    ) -> Self {
        match planned {
            // Nobody sees what a cancelled job gives.
            Ok(plan) if plan.change.is_empty() || is_cancelled() => Self::Unchanged,
            Ok(plan) => {
                let preview = plan.preview(snapshot, grade);
                Self::Ready {
                    preview,
                    label: plan.label,
                    change: plan.change,
                    sequel: plan.sequel,
                    after: Arc::new(plan.after),
                }
            }
            Err(refused) => Self::Refused { reason: refusal::of_table(snapshot, &refused) },
        }
    }
}

pub(super) fn obstacle(outlook: Option<&Outlook>) -> Option<&'static str> {
    match outlook {
        Some(Outlook::Ready { .. }) => None,
        Some(Outlook::Unchanged) => Some("Nothing would change"),
        Some(Outlook::Refused { .. }) | None => Some("That cannot be done"),
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Part {
    Yields,
    Changes,
}

/// An outlook that is not current stays on show, faded, so that the dialog does not jump at each key.
/// `part` is `None` until the user has chosen one.
pub(super) fn show(ui: &mut Ui, outlook: Option<&Outlook>, is_current: bool, part: &mut Option<Part>) {
    ui.separator();
    ui.add_enabled_ui(is_current, |ui| match outlook {
        None => {
            kit::weak(ui, "Working out what would change…");
        }
        Some(Outlook::Unchanged) => kit::remark(ui, Tone::Note, "Nothing would change."),
        Some(Outlook::Refused { reason }) => kit::banner(ui, Tone::Error, &format!("This cannot be done. {reason}")),
        Some(Outlook::Ready { preview, .. }) => show_preview(ui, preview, part),
    });
}

fn show_preview(ui: &mut Ui, preview: &Preview, part: &mut Option<Part>) {
    let changes = format!("Changes in {}", counted(preview.definition_count, "definition"));
    let mut shown = Part::Changes;
    if preview.consequences.is_empty() {
        ui.label(kit::strong(changes));
    } else {
        shown = part.unwrap_or(Part::Yields);
        if kit::segmented(ui, &mut shown, &[(Part::Yields, "Yields and reactions"), (Part::Changes, &changes)]) {
            *part = Some(shown);
        }
    }
    let most_height = ui.ctx().content_rect().height() * MOST_SHARE_OF_WINDOW;
    let area = ScrollArea::vertical().max_height(most_height).min_scrolled_height(most_height);
    area.id_salt(shown == Part::Yields).auto_shrink([false, true]).show(ui, |ui| match shown {
        Part::Yields => {
            for consequence in preview.consequences.iter().take(MOST_CONSEQUENCES_LISTED) {
                ui.label(consequence);
            }
            tell_of_more(ui, preview.consequences.len().saturating_sub(MOST_CONSEQUENCES_LISTED));
        }
        Part::Changes => {
            change_list::table_of_definitions(ui, &preview.changes);
            tell_of_more(ui, preview.unworded_count);
        }
    });
    if preview.new_error_count > 0 {
        let errors = counted(preview.new_error_count, "error");
        kit::remark(
            ui,
            Tone::Warning,
            &format!("It adds {errors}, until you make the copies differ from their originals."),
        );
    } else if preview.is_incomplete {
        kit::remark(ui, Tone::Note, "Some yields cannot be worked out until the errors in the catalogs are mended.");
    } else if preview.consequences.is_empty() && preview.changes_values {
        kit::weak(ui, "No block's yield changes, and no reaction turns at another temperature.");
    }
    for warning in &preview.new_warnings {
        kit::remark(ui, Tone::Warning, &format!("It adds a warning to {warning}"));
    }
    tell_of_more(ui, preview.new_warning_count - preview.new_warnings.len());
}

/// `failures` is `None` while the scenarios run.
pub(super) fn show_scenarios(ui: &mut Ui, failures: Option<&[String]>) {
    match failures {
        None => kit::remark(ui, Tone::Note, "Running the scenarios…"),
        Some([]) => kit::remark(ui, Tone::Good, "Every scenario that passes now still does."),
        Some(all @ [first, ..]) => {
            kit::remark(ui, Tone::Warning, &format!("{} would fail. {first}", counted(all.len(), "scenario")));
        }
    }
}

fn tell_of_more(ui: &mut Ui, count: usize) {
    if count > 0 {
        kit::weak(ui, format!("And {count} more."));
    }
}
