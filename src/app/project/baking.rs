//! Bakes each revision that the user rests on, off the UI thread, to find the refusals that no rule foresaw.

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use eframe::egui::Context;

use crate::app::kit::Job;
use crate::app::revision::Revision;
use crate::core::index::issue::Issue;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;

/// A revision that is replaced sooner is never baked, so typing and reloading do not pay for the bake.
const QUIET_BEFORE_BAKING: Duration = Duration::from_millis(750);

pub(super) struct TrialBake {
    context: Context,
    /// Its input is the number of a revision.
    job: Job<u64, Vec<Issue>>,
    /// The revision whose refusals are not known yet.
    awaited: Option<Revision>,
}

impl TrialBake {
    pub fn new(context: &Context) -> Self {
        Self { context: context.clone(), job: Job::default(), awaited: None }
    }

    /// Cancels any bake that is under way. The new one starts at the next [`Self::take_refusals`].
    pub fn ask_for(&mut self, revision: &Revision) {
        self.job = Job::default();
        // Errors stop the bake, and are among the issues already.
        let is_clean = revision.snapshot.is_clean(&Kind::WITH_IDS);
        self.awaited = if is_clean { Some(revision.clone()) } else { None };
    }

    /// The refusals of a bake that has just ended. At any other time there are none.
    pub fn take_refusals(&mut self) -> Vec<Issue> {
        let Some(revision) = &self.awaited else { return Vec::new() };
        // A revision that has been replaced is not kept in memory for the sake of the wait.
        let snapshot = Arc::downgrade(&revision.snapshot);
        let bake_after_quiet = move |_, is_cancelled: &(dyn Fn() -> bool + Sync)| {
            thread::sleep(QUIET_BEFORE_BAKING);
            snapshot.upgrade().map(|snapshot| refusals_of(&snapshot, is_cancelled)).unwrap_or_default()
        };
        let latest = self.job.get(&self.context, revision.number, bake_after_quiet).cloned();
        if self.job.is_running() {
            return Vec::new();
        }
        self.awaited = None;
        latest.unwrap_or_default()
    }
}

/// One catalog after another, which leaves the other cores to the window and the watcher.
fn refusals_of(snapshot: &Snapshot, is_cancelled: &dyn Fn() -> bool) -> Vec<Issue> {
    for kind in Kind::WITH_IDS {
        if is_cancelled() {
            break;
        }
        if let Err(blocked) = snapshot.bake_catalog(kind) {
            return blocked.errors().to_vec();
        }
    }
    Vec::new()
}
