//! What the other threads tell the main one.

use std::path::PathBuf;
use std::sync::mpsc::Sender;

use super::wire::Incoming;
use crate::core::index::issue::Issue;
use crate::core::workspace::watch_thread::DiskFiles;

pub(super) enum Event {
    Message(Incoming),
    InputEnded,
    DiskChanged { folder: PathBuf, files: DiskFiles },
    SlowChecksEnded { folder: PathBuf, run: RunNumber, issues: Vec<Issue> },
    SlowChecksFailed { folder: PathBuf },
}

/// Tells one run of the slow checks from every other, in any folder.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct RunNumber(pub u64);

pub(super) fn send(sender: &Sender<Event>, event: Event) {
    // Sending fails only once the server has ended, and then no one is left to tell.
    let _ = sender.send(event);
}
