//! `check --watch`.
//!
//! The watcher and each run of the scenarios have a thread of their own. All send their news down one channel to the
//! main thread, which alone prints.

use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::thread;

use super::context::Context;
use super::failure::{Failure, MessageLevel, Outcome, tell};
use super::issues::print_issues;
use super::summary::{SlowChecks, print_summary};
use crate::core::index::issue::Issue;
use crate::core::lab::slow_checks::{has_slow_checks, run_slow_checks};
use crate::core::snapshot::Snapshot;
use crate::core::workspace::folder::require_catalogs;
use crate::core::workspace::watch::{DiskState, Watch};

enum News {
    FolderChanged(DiskState),
    /// `failures` holds the panic, if the run ended in one.
    SlowChecksEnded {
        run: Arc<SlowCheckRun>,
        failures: thread::Result<Vec<Issue>>,
    },
}

/// The scenarios of one snapshot and its search for free matter, while they run.
struct SlowCheckRun {
    snapshot: Arc<Snapshot>,
    is_cancelled: AtomicBool,
}

impl SlowCheckRun {
    fn start(snapshot: Arc<Snapshot>, sender: Sender<News>) -> Result<Arc<Self>, Failure> {
        let run = Arc::new(Self { snapshot, is_cancelled: AtomicBool::new(false) });
        let for_thread = run.clone();
        let started = thread::Builder::new().name("scenarios".to_owned()).spawn(move || {
            let failures = panic::catch_unwind(AssertUnwindSafe(|| for_thread.failures()));
            send(&sender, News::SlowChecksEnded { run: for_thread, failures });
        });
        match started {
            Ok(_) => Ok(run),
            Err(error) => Err(Failure::refused(format!("the scenarios cannot be started: {error}"))),
        }
    }

    fn failures(&self) -> Vec<Issue> {
        run_slow_checks(&self.snapshot, &|| self.is_cancelled())
    }

    fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }
}

fn send(sender: &Sender<News>, news: News) {
    // Sending fails only once the command has ended, and then no one is left to tell.
    let _ = sender.send(news);
}

/// Checks after each change, until no one reads the output any more.
pub(super) fn run(context: &mut Context) -> Outcome {
    require_catalogs(&context.folder)?;
    let (sender, inbox) = mpsc::channel();
    let for_watcher = sender.clone();
    let on_disk_state = move |disk_state| send(&for_watcher, News::FolderChanged(disk_state));
    let _watch = Watch::start(&context.folder, on_disk_state).map_err(Failure::refused)?;

    let mut checker = LiveChecker { sender, running: None, has_told_of_polling: false };
    for news in inbox {
        match news {
            News::FolderChanged(disk_state) => checker.check(disk_state, context)?,
            News::SlowChecksEnded { run, failures: Ok(failures) } => print_failures(&run, &failures, context),
            // It ends the command as it would without `--watch`, so that no one waits for a result that never comes.
            News::SlowChecksEnded { failures: Err(panic), .. } => panic::resume_unwind(panic),
        }
        let is_still_read = context.out.flush();
        if !is_still_read {
            break;
        }
    }
    Ok(ExitCode::SUCCESS)
}

struct LiveChecker {
    sender: Sender<News>,
    running: Option<Arc<SlowCheckRun>>,
    has_told_of_polling: bool,
}

impl LiveChecker {
    /// Prints the issues at once, and starts the scenarios.
    fn check(&mut self, disk_state: DiskState, context: &mut Context) -> Result<(), Failure> {
        if let Some(reason) = &disk_state.polling_because
            && !self.has_told_of_polling
        {
            tell(MessageLevel::Warning, &format!("the system cannot watch the folder ({reason}), so it is polled"));
            self.has_told_of_polling = true;
        }
        if let Some(previous) = self.running.take() {
            previous.cancel();
        }
        let snapshot = disk_state.snapshot;
        print_issues(snapshot.issues(), &snapshot, context);
        if !has_slow_checks(&snapshot) {
            print_summary(&snapshot, SlowChecks::Finished { failures: &[] }, &mut context.out);
        } else {
            print_summary(&snapshot, SlowChecks::Running, &mut context.out);
            self.running = Some(SlowCheckRun::start(snapshot, self.sender.clone())?);
        }
        Ok(())
    }
}

fn print_failures(run: &SlowCheckRun, failures: &[Issue], context: &mut Context) {
    // The folder has changed since, and the run may have been cut short.
    if run.is_cancelled() {
        return;
    }
    print_issues(failures, &run.snapshot, context);
    print_summary(&run.snapshot, SlowChecks::Finished { failures }, &mut context.out);
}
