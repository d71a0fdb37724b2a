//! Saves and readings under failures, kills and other programs. This file has the folder that they all use.

mod exports;
mod kills;
#[cfg(unix)]
mod links;
mod live_exports;
mod other_programs;
mod saving;

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::io;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::commit::{RECORD, REPLAY_RECORD, digest};
use super::disk::trade_names;
use super::export::{ExportWriteError, write_exports};
use super::folder::{FolderError, FolderReader, load};
use super::lock::PATIENCE;
use super::save::{SaveError, Writer, save};
use crate::core::edit::session::Unsaved;
use crate::core::index::leftover::{Interruption, Leftover};
use crate::core::index::sources::Sources;
use crate::core::schema::rule::RuleInfo;
use crate::core::text::document::{Document, Encoding};

/// Texts by their path within the folder.
type Texts = BTreeMap<String, String>;

const OLD: &str = "[] // old";
const NEW: &str = "[] // new";
const THEIRS: &str = "[] // theirs";
const SHORT_PATIENCE: Duration = Duration::from_millis(300);

fn files(texts: &[(&str, &str)]) -> Texts {
    texts.iter().map(|(path, text)| (path.to_string(), text.to_string())).collect()
}

fn before() -> Texts {
    files(&[("blocks.ron", OLD), ("reactions.ron", OLD), ("substances.ron", OLD)])
}

/// One file is made, one is removed, and two are replaced.
fn after() -> Texts {
    files(&[("blocks.ron", NEW), ("items/more.ron", NEW), ("substances.ron", NEW)])
}

fn unsaved(path: &str, saved: Option<&str>, current: Option<&str>) -> Unsaved {
    let document = |text| Arc::new(Document::new(text, Encoding::Utf8));
    Unsaved { path: path.into(), saved: saved.map(document), current: current.map(document) }
}

fn edits() -> Vec<Unsaved> {
    vec![
        unsaved("blocks.ron", Some(OLD), Some(NEW)),
        unsaved("items/more.ron", None, Some(NEW)),
        unsaved("reactions.ron", Some(OLD), None),
        unsaved("substances.ron", Some(OLD), Some(NEW)),
    ]
}

struct Folder {
    scratch: tempfile::TempDir,
    root: PathBuf,
}

impl Folder {
    fn new() -> Self {
        let scratch = tempfile::tempdir().unwrap();
        let folder = Self { root: scratch.path().join("catalogs"), scratch };
        folder.restore();
        folder
    }

    /// The save is killed just after it has replaced its first file.
    fn half_saved() -> Self {
        let folder = Self::new();
        let mut checkpoint = || if folder.text("blocks.ron") == NEW { Err(disk_full()) } else { Ok(()) };
        assert!(folder.writer().save_with(&edits(), &mut checkpoint).is_err());
        folder
    }

    fn writer(&self) -> Writer {
        Writer::begin(&self.root).unwrap()
    }

    fn text(&self, path: &str) -> String {
        fs::read_to_string(self.root.join(path)).unwrap()
    }

    fn write(&self, path: &str, text: &str) {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// Writes as git and most editors do, with a new file in place of the old.
    fn replace(&self, path: &str, text: &str) {
        self.write("temporary", text);
        fs::rename(self.root.join("temporary"), self.root.join(path)).unwrap();
    }

    fn restore(&self) {
        let _ = fs::remove_file(self.root.join("items/more.ron"));
        for (path, text) in before() {
            self.replace(&path, &text);
        }
    }

    /// Every file, hidden ones too.
    fn on_disk(&self) -> Texts {
        let mut found = Texts::new();
        let mut pending = vec![self.root.clone()];
        while let Some(path) = pending.pop() {
            if path.is_dir() {
                pending.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
                continue;
            }
            let relative = path.strip_prefix(&self.root).unwrap().to_string_lossy().replace('\\', "/");
            found.insert(relative, fs::read_to_string(&path).unwrap());
        }
        found
    }

    /// Reads the folder, and checks that reading wrote nothing.
    fn read(&self) -> Sources {
        let on_disk = self.on_disk();
        let sources = load(&self.root).unwrap().sources;
        assert_eq!(self.on_disk(), on_disk);
        sources
    }

    fn as_read(&self) -> Texts {
        let texts = self.read().texts.into_iter();
        texts.map(|(path, content)| (path.to_string(), content.unwrap().text().to_owned())).collect()
    }

    fn interruption(&self) -> Option<Interruption> {
        self.read().leftovers.into_iter().find_map(|leftover| match leftover {
            Leftover::Record { state, .. } => Some(state),
            Leftover::Copy { .. } => None,
        })
    }

    /// The files that have an issue of `rule`.
    fn reported(&self, rule: &RuleInfo) -> Vec<String> {
        let snapshot = load(&self.root).unwrap();
        let issues = snapshot.issues().iter().filter(|issue| issue.rule_info() == rule);
        issues.map(|issue| issue.file().to_owned()).collect()
    }

    /// Saves the edits, and calls `act` with the number of each step.
    fn save_acting(&self, mut act: impl FnMut(usize) -> io::Result<()>) -> Result<(), SaveError> {
        let mut steps = 0..;
        self.writer().save_with(&edits(), &mut || act(steps.next().unwrap()))
    }

    /// A kill is a failure of one step and of all that follow, those that would clean up among them.
    fn save_killed_at(&self, fatal: usize) {
        let _ = self.save_acting(|step| if step >= fatal { Err(disk_full()) } else { Ok(()) });
    }

    fn export(&self, path: &str) -> Result<(), ExportWriteError> {
        write_exports(Some(&self.root), &[(self.scratch.path().join(path), b"exported".to_vec())])
    }

    #[track_caller]
    fn assert_export_refused(&self, path: &str) {
        assert!(matches!(self.export(path), Err(ExportWriteError::OntoCatalog { .. })), "{path}");
    }
}

fn disk_full() -> io::Error {
    io::ErrorKind::StorageFull.into()
}

fn can_trade_names() -> bool {
    let folder = Folder::new();
    trade_names(&folder.root.join("blocks.ron"), &folder.root.join("reactions.ron")).is_ok()
}

fn steps_of_a_save() -> Range<usize> {
    let mut count = 0;
    let saved = Folder::new().save_acting(|_| {
        count += 1;
        Ok(())
    });
    saved.unwrap();
    0..count
}
