//! `export --watch`.

use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;

use super::context::Context;
use super::export_report::{ExportJson, print_export};
use super::failure::{Failure, Outcome, described_errors};
use super::loose_ends::print_loose_ends;
use super::output::Output;
use super::watch::{WatchEvent, WatchedFolder};
use crate::core::lab::loose_ends::LooseEnds;
use crate::core::lab::scenario::run_scenarios;
use crate::core::snapshot::Snapshot;
use crate::core::snapshot::error::Blocked;
use crate::core::workspace::exporter::{ExportReport, ExportRequest, Exporter, NotExported, RETRY_PAUSE};

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
enum EventJson<'a> {
    Exported(ExportJson<'a>),
    Unchanged(ExportJson<'a>),
    Blocked { errors: usize, messages: &'a [String] },
    Failed { message: &'a str },
    Checked(&'a LooseEnds),
}

/// Exports after each change, until no one reads the output any more.
pub(super) fn run(request: ExportRequest, context: &mut Context) -> Outcome {
    let mut live = LiveExport {
        folder: WatchedFolder::start(&context.folder)?,
        exporter: Exporter::new(request, Some(&context.folder)),
        unwritten: None,
    };
    let first = live.folder.next_event();
    if let WatchEvent::Changed(snapshot) = &first {
        live.exporter.request.set_up(snapshot, &context.folder).map_err(NotExported::from)?;
    }
    live.take(first, &mut context.out)?;
    while context.out.flush() {
        live.take_next_event(&mut context.out)?;
    }
    Ok(ExitCode::SUCCESS)
}

struct LiveExport {
    folder: WatchedFolder,
    exporter: Exporter,
    unwritten: Option<FailedWrite>,
}

/// A save that is still to be exported.
struct FailedWrite {
    snapshot: Arc<Snapshot>,
    /// What was last said about it. The same failure is not reported at every try.
    message: String,
}

impl LiveExport {
    fn take_next_event(&mut self, out: &mut Output) -> Result<(), Failure> {
        let event = match &self.unwritten {
            None => self.folder.next_event(),
            Some(failed) => match self.folder.event_within(RETRY_PAUSE) {
                Some(event) => event,
                None => return self.export(failed.snapshot.clone(), out),
            },
        };
        self.take(event, out)
    }

    fn take(&mut self, event: WatchEvent, out: &mut Output) -> Result<(), Failure> {
        match event {
            WatchEvent::Changed(mut snapshot) => {
                // Of the saves that came during the last export, only the latest is exported.
                while let Some(WatchEvent::Changed(later)) = self.folder.event_within(Duration::ZERO) {
                    snapshot = later;
                }
                self.unwritten = None;
                self.export(snapshot, out)
            }
            WatchEvent::SlowChecksEnded { snapshot, failures } => {
                let loose_ends = LooseEnds::of(&snapshot, &failures);
                out.either(&EventJson::Checked(&loose_ends), |out| print_loose_ends(&loose_ends, out));
                Ok(())
            }
        }
    }

    fn export(&mut self, snapshot: Arc<Snapshot>, out: &mut Output) -> Result<(), Failure> {
        let earlier_try = self.unwritten.take();
        match self.exporter.bring_up_to_date(&snapshot) {
            Ok(report) => {
                print_exported(&self.exporter.request, &report, out);
                self.folder.start_slow_checks(snapshot, run_scenarios)?;
            }
            Err(NotExported::Blocked(blocked)) => print_blocked(&blocked, out),
            Err(NotExported::Making(error)) => print_failed(&error.to_string(), "The next save will try again.", out),
            Err(reason) if reason.may_pass() => {
                let message = reason.to_string();
                if earlier_try.is_none_or(|earlier| earlier.message != message) {
                    print_failed(&message, "Trying again until it works.", out);
                }
                self.unwritten = Some(FailedWrite { snapshot, message });
            }
            // No save will make a refused place right.
            Err(refusal) => return Err(refusal.into()),
        }
        Ok(())
    }
}

fn print_exported(request: &ExportRequest, report: &ExportReport, out: &mut Output) {
    let json = ExportJson::new(report);
    let event = if report.has_changed_anything() { EventJson::Exported(json) } else { EventJson::Unchanged(json) };
    out.either(&event, |out| print_export(request, report, out));
}

fn print_blocked(blocked: &Blocked, out: &mut Output) {
    let messages = described_errors(blocked);
    out.either(&EventJson::Blocked { errors: blocked.errors().len(), messages: &messages }, |out| {
        out.line(format!("Not exported: {blocked}. The last export stays as it is."));
        for message in &messages {
            out.line(format!("  {message}"));
        }
    });
}

fn print_failed(message: &str, outlook: &str, out: &mut Output) {
    out.either(&EventJson::Failed { message }, |out| out.line(format!("Not exported: {message}. {outlook}")));
}
