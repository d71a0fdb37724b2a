//! Runs the scenarios of each new revision and its search for free matter off the UI thread, so that its other issues
//! need not wait for them.

use eframe::egui::Context;

use crate::app::kit::Job;
use crate::app::revision::Revision;
use crate::core::index::issue::Issue;
use crate::core::lab::slow_checks::{has_slow_checks, run_slow_checks};

pub(super) struct SlowCheckRunner {
    context: Context,
    /// Its input is the number of a revision.
    job: Job<u64, Vec<Issue>>,
    /// The revision whose failures are not known yet.
    awaited: Option<Revision>,
}

impl SlowCheckRunner {
    pub fn new(context: &Context) -> Self {
        Self { context: context.clone(), job: Job::default(), awaited: None }
    }

    /// The run starts at the next [`Self::take_failures`], and takes the place of any that is under way.
    pub fn ask_for(&mut self, revision: &Revision) {
        self.awaited = if has_slow_checks(&revision.snapshot) { Some(revision.clone()) } else { None };
    }

    pub fn is_awaited(&self) -> bool {
        self.awaited.is_some()
    }

    /// The failures of a run that has just ended. At any other time there are none.
    pub fn take_failures(&mut self) -> Vec<Issue> {
        let Some(revision) = &self.awaited else { return Vec::new() };
        let snapshot = revision.snapshot.clone();
        let latest = self
            .job
            .get(&self.context, revision.number, move |_, is_cancelled| run_slow_checks(&snapshot, is_cancelled))
            .cloned();
        if self.job.is_running() {
            return Vec::new();
        }
        self.awaited = None;
        latest.unwrap_or_default()
    }
}
