//! Loads the catalogs to compare with, and finds the differences, both off the UI thread.

use std::path::PathBuf;
use std::sync::Arc;

use eframe::egui::{Event, Ui};

use crate::app::kit::Job;
use crate::app::view::View;
use crate::core::diff::difference::{Difference, OldAndNew};
use crate::core::diff::{differences, render};
use crate::core::snapshot::Snapshot;
use crate::core::snapshot::error::Blocked;
use crate::core::workspace::folder::{FolderError, load};
use crate::core::workspace::git::{GitError, load_revision};

#[derive(Clone, PartialEq)]
pub(super) enum Baseline {
    LastCommit(PathBuf),
    Folder(PathBuf),
}

struct LoadedBaseline {
    snapshot: Arc<Snapshot>,
    notes: Vec<String>,
}

impl Baseline {
    fn load(self) -> Result<LoadedBaseline, NoComparison> {
        match self {
            Self::LastCommit(folder) => {
                let from_git = load_revision(&folder, "HEAD", &folder).map_err(Arc::new)?;
                Ok(LoadedBaseline { notes: from_git.notes(), snapshot: Arc::new(from_git.snapshot) })
            }
            Self::Folder(folder) => {
                let snapshot = load(folder).map_err(Arc::new)?;
                Ok(LoadedBaseline { snapshot: Arc::new(snapshot), notes: Vec::new() })
            }
        }
    }
}

#[derive(Debug, Clone, thiserror::Error)]
pub(super) enum NoComparison {
    #[error("give the path of a catalog folder to compare with")]
    NoBaseline,
    #[error(transparent)]
    Git(#[from] Arc<GitError>),
    #[error(transparent)]
    Folder(#[from] Arc<FolderError>),
    /// A file went unread, so its definitions would seem to be gone.
    #[error("{}", first_error(.0))]
    Incomplete(#[from] Blocked),
}

fn first_error(blocked: &Blocked) -> String {
    blocked.errors().first().map(ToString::to_string).unwrap_or_default()
}

pub(super) struct Comparison {
    pub snapshots: OldAndNew<Arc<Snapshot>>,
    pub differences: Vec<Difference>,
    pub summary: String,
    /// What could not be compared.
    pub notes: Vec<String>,
}

impl Comparison {
    fn new(snapshots: OldAndNew<Arc<Snapshot>>, notes: Vec<String>) -> Self {
        let differences = differences(&snapshots.old, &snapshots.new);
        Self { snapshots, summary: render::summary(&differences), differences, notes }
    }
}

#[derive(Clone, PartialEq)]
struct BaselineInputs {
    baseline: Baseline,
    visit_began: u64,
}

#[derive(Clone, PartialEq)]
struct ComparedVersions {
    /// It tells one loading of the baseline from the next.
    baseline_address: usize,
    revision: u64,
}

/// A commit changes no file, so the baseline is read again on each visit to the panel.
#[derive(Default)]
pub(super) struct Comparing {
    /// The frame in which the panel last came into view, or the window into focus.
    visit_began: u64,
    last_frame: u64,
    baseline: Job<BaselineInputs, Result<Arc<LoadedBaseline>, NoComparison>>,
    comparison: Job<ComparedVersions, Arc<Comparison>>,
}

impl Comparing {
    /// Makes the next frame the start of a visit.
    pub fn read_again(&mut self) {
        self.last_frame = 0;
    }

    /// The latest comparison, or `None` while the first is on its way.
    pub fn poll(
        &mut self,
        ui: &Ui,
        view: &View<'_>,
        baseline: Option<Baseline>,
    ) -> Result<Option<Arc<Comparison>>, NoComparison> {
        self.note_frame(ui);
        let baseline = baseline.ok_or(NoComparison::NoBaseline)?;
        let inputs = BaselineInputs { baseline, visit_began: self.visit_began };
        let loaded = self.baseline.get(ui.ctx(), inputs, |inputs, _| inputs.baseline.load().map(Arc::new));
        let Some(loaded) = loaded else { return Ok(None) };

        let loaded = loaded.clone()?;
        let snapshots = OldAndNew { old: loaded.snapshot.clone(), new: view.snapshot.clone() };
        snapshots.old.require_whole()?;
        snapshots.new.require_whole()?;
        let inputs = ComparedVersions { baseline_address: Arc::as_ptr(&snapshots.old).addr(), revision: view.revision };
        let comparison = self
            .comparison
            .get(ui.ctx(), inputs, move |_, _| Arc::new(Comparison::new(snapshots, loaded.notes.clone())));
        Ok(comparison.cloned())
    }

    fn note_frame(&mut self, ui: &Ui) {
        let frame = ui.ctx().cumulative_pass_nr();
        let was_hidden = frame > self.last_frame + 1;
        let has_regained_focus = ui.input(|input| input.events.contains(&Event::WindowFocused(true)));
        if was_hidden || has_regained_focus {
            self.visit_began = frame;
        }
        self.last_frame = frame;
    }
}
