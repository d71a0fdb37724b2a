//! What a change of a declaration would do, in words.

use std::sync::Arc;

use eframe::egui::{ScrollArea, Ui};

use crate::app::kit::{self, Job, Tone};
use crate::app::refusal;
use crate::app::view::View;
use crate::core::edit::EditError;
use crate::core::edit::own::effects::Loss;
use crate::core::edit::own::proposal::{Foresight, Proposal};
use crate::core::index::issue::Issue;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::{capitalised, counted, in_words, printable};
use crate::core::words::{self, issue::IssueWords};

const LOSSES_HEIGHT: f32 = 170.0;
const STILL_WORKING: &str = "What this does to the values is still being worked out.";

/// The whole catalog is read again with the new declaration, which is too slow for a frame.
#[derive(Default)]
pub(super) struct Outlook(Job<(u64, Proposal), Result<Foreseen, Refusal>>);

struct Refusal(String);

/// It holds words alone, since it may be on show after the catalogs have changed.
struct Foreseen {
    rewritten_count: usize,
    new_default_count: usize,
    losses: Vec<WordedLoss>,
    new_error_count: usize,
    first_new_error: Option<String>,
}

struct WordedLoss {
    definition: String,
    field: String,
    was: String,
    becomes: String,
}

impl Outlook {
    /// Gives the reason if `proposal` cannot be confirmed yet.
    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>, proposal: &Proposal) -> Option<String> {
        let snapshot = Arc::clone(view.snapshot);
        let work = move |(_, proposal): (u64, Proposal), _: &(dyn Fn() -> bool + Sync)| {
            Foreseen::of(&proposal, &snapshot).map_err(|error| Refusal(refusal::of_edit(&snapshot, &error)))
        };
        let mut obstacle = None;
        match self.0.get(ui.ctx(), (view.revision, proposal.clone()), work) {
            Some(Ok(foreseen)) => foreseen.show(ui, proposal),
            Some(Err(Refusal(reason))) => {
                kit::remark(ui, Tone::Error, reason);
                obstacle = Some(reason.clone());
            }
            None => obstacle = Some(STILL_WORKING.to_owned()),
        }
        // Nobody need wait for the outlook of an addition.
        match (self.0.is_running(), proposal.only_adds()) {
            (true, true) => None,
            (true, false) => Some(STILL_WORKING.to_owned()),
            (false, _) => obstacle,
        }
    }
}

impl Foreseen {
    fn of(proposal: &Proposal, before: &Snapshot) -> Result<Self, EditError> {
        let Foresight { effects, after, new_errors } = proposal.foresee(before)?;
        Ok(Self {
            rewritten_count: effects.rewritten_count,
            new_default_count: effects.new_default_count,
            losses: effects.losses.iter().map(|loss| loss_in_words(loss, before)).collect(),
            new_error_count: new_errors.len(),
            first_new_error: new_errors.first().map(|issue| error_in_words(issue, &after)),
        })
    }

    fn show(&self, ui: &mut Ui, proposal: &Proposal) {
        if let Some(first) = &self.first_new_error {
            let errors = counted(self.new_error_count, "error");
            kit::remark(ui, Tone::Warning, &format!("This leaves {errors} for you to mend. {first}"));
        }
        if self.new_default_count > 0 {
            let definitions = counted(self.new_default_count, "definition");
            kit::remark(
                ui,
                Tone::Warning,
                &format!("Another default will hold for {definitions} with no value written."),
            );
        }
        if self.losses.is_empty() {
            if self.rewritten_count > 0 {
                kit::weak(
                    ui,
                    format!("No value is lost. It rewrites {}.", counted(self.rewritten_count, "definition")),
                );
            } else if !proposal.only_adds() {
                kit::weak(ui, "No value is lost or rewritten.");
            }
            return;
        }
        let values = capitalised(&counted(self.losses.len(), "value"));
        kit::remark(ui, Tone::Warning, &format!("{values} would be lost or changed. Undo brings everything back."));
        let columns = [("Definition", 1.4), ("Field", 1.0), ("Was", 1.5), ("Becomes", 1.0)];
        let columns = columns.map(|(heading, share)| kit::text_column(heading, share));
        ScrollArea::vertical().id_salt("losses").max_height(LOSSES_HEIGHT).show(ui, |ui| {
            kit::table(ui, &columns, self.losses.len(), |row| {
                let WordedLoss { definition, field, was, becomes } = &self.losses[row.index];
                for cell in [definition, field, was, becomes] {
                    row.text(cell);
                }
            });
        });
    }
}

fn loss_in_words(loss: &Loss, snapshot: &Snapshot) -> WordedLoss {
    let definition = snapshot.definition(loss.at);
    let on_one_line = |ron: &str| printable(&ron.split_whitespace().collect::<Vec<_>>().join(" ")).into_owned();
    WordedLoss {
        definition: words::with_phase(definition.title(), definition.identity.phase),
        field: capitalised(&in_words(&loss.name)),
        was: on_one_line(&loss.was),
        becomes: on_one_line(loss.becomes.as_deref().unwrap_or("Nothing")),
    }
}

fn error_in_words(issue: &Issue, snapshot: &Snapshot) -> String {
    let message = IssueWords::new(snapshot, issue).message();
    match issue.subject {
        Some(at) => format!("In {}: {message}", snapshot.definition(at).title()),
        None => message,
    }
}
