//! What a change of a declaration would do, found by making it in a copy of the catalogs.

use std::sync::Arc;

use eframe::egui::{ScrollArea, Ui};

use crate::app::kit::{self, Job, Tone};
use crate::app::refusal;
use crate::app::view::View;
use crate::core::edit::EditError;
use crate::core::edit::change::{Change, new_issues};
use crate::core::edit::intent::Intent;
use crate::core::edit::own::effects::{Effects, Loss};
use crate::core::edit::own::redeclare::FieldChange;
use crate::core::edit::own::tool_kinds::ToolKindChange;
use crate::core::index::issue::Issue;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::{capitalised, counted, in_words, printable};
use crate::core::words::{self, issue::IssueWords};

const LOSSES_HEIGHT: f32 = 170.0;
const STILL_WORKING: &str = "What this does to the values is still being worked out.";

#[derive(Clone, PartialEq)]
pub(super) enum Proposal {
    Field(Box<FieldChange>),
    ToolKind(ToolKindChange),
}

impl Proposal {
    pub fn into_intent(self) -> Intent {
        match self {
            Self::Field(change) => Intent::Redeclare(change),
            Self::ToolKind(change) => Intent::ChangeToolKinds(change),
        }
    }

    fn plan(&self, snapshot: &Snapshot, change: &mut Change) -> Result<Effects, EditError> {
        match self {
            Self::Field(field) => field.plan(snapshot, change),
            Self::ToolKind(tool_kind) => tool_kind.plan(snapshot, change),
        }
    }

    /// An addition touches no value, so nobody need wait for its outlook.
    fn only_adds(&self) -> bool {
        match self {
            Self::Field(field) => field.old.is_none(),
            Self::ToolKind(tool_kind) => matches!(tool_kind, ToolKindChange::Add(_)),
        }
    }
}

/// The whole catalog is read again with the new declaration, which is too slow for a frame.
#[derive(Default)]
pub(super) struct Outlook(Job<(u64, Proposal), Result<Foreseen, Refusal>>);

struct Refusal(String);

/// It holds words alone, since it may be on show after the catalogs have changed.
struct Foreseen {
    rewritten_count: usize,
    new_default_count: usize,
    losses: Vec<[String; 4]>,
    new_error_count: usize,
    first_new_error: Option<String>,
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
        match (self.0.is_running(), proposal.only_adds()) {
            (true, true) => None,
            (true, false) => Some(STILL_WORKING.to_owned()),
            (false, _) => obstacle,
        }
    }
}

impl Foreseen {
    fn of(proposal: &Proposal, before: &Snapshot) -> Result<Self, EditError> {
        let mut change = Change::default();
        let effects = proposal.plan(before, &mut change)?;
        let after = Snapshot::new(change.apply(&before.sources)?, Some(before));
        let mut new_errors = new_issues(before, &after);
        new_errors.retain(|issue| issue.is_error());
        Ok(Self {
            rewritten_count: effects.rewritten_count,
            new_default_count: effects.new_default_count,
            losses: effects.losses.iter().map(|loss| cells_of(loss, before)).collect(),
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
                for cell in &self.losses[row.index] {
                    row.text(cell);
                }
            });
        });
    }
}

fn cells_of(loss: &Loss, snapshot: &Snapshot) -> [String; 4] {
    let definition = snapshot.definition(loss.at);
    let on_one_line = |ron: &str| printable(&ron.split_whitespace().collect::<Vec<_>>().join(" ")).into_owned();
    [
        words::with_phase(definition.title(), definition.identity.phase),
        capitalised(&in_words(&loss.name)),
        on_one_line(&loss.was),
        on_one_line(loss.becomes.as_deref().unwrap_or("Nothing")),
    ]
}

fn error_in_words(issue: &Issue, snapshot: &Snapshot) -> String {
    let message = IssueWords::new(snapshot, issue).message();
    match issue.subject {
        Some(at) => format!("In {}: {message}", snapshot.definition(at).title()),
        None => message,
    }
}
