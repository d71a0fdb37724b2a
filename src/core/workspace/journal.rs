//! Unsaved work, kept outside the catalog folder so that it survives a crash.
//!
//! Each window has a journal of its own, and holds a lock beside it while it runs. A journal whose lock is free
//! was left behind.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::commit::digest;
use super::save::write_files;
use crate::core::edit::change::Version;
use crate::core::edit::session::Unsaved;
use crate::core::text::document::{Document, Encoding};

/// Keystrokes that come within this time are written together.
const GATHERING: Duration = Duration::from_millis(200);
/// A journal stores an encoding as its place in this list, so the order is permanent.
const ENCODINGS: [Encoding; 5] = [
    Encoding::Utf8,
    Encoding::Utf8WithBom,
    Encoding::Utf16LittleEndian,
    Encoding::Utf16BigEndian,
    Encoding::Windows1252,
];

#[derive(Serialize, Deserialize)]
struct StoredFile {
    path: String,
    saved: Option<(usize, String)>,
    current: Option<(usize, String)>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    format: u32,
    files: Vec<StoredFile>,
}

fn prefix(folder: Option<&Path>) -> String {
    folder.map_or("starter".to_owned(), |folder| {
        digest(folder.canonicalize().unwrap_or(folder.to_owned()).as_os_str().as_encoded_bytes())
    })
}

/// Writes on a thread of its own. Dropping it waits for the last write.
pub(crate) struct Journal {
    writer: Option<(Sender<Vec<Unsaved>>, JoinHandle<()>)>,
    failure: Arc<Mutex<Option<String>>>,
}

impl Journal {
    /// A journal in `store` for `folder`, or for the built-in starter.
    pub fn new(store: &Path, folder: Option<&Path>) -> Self {
        let started = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let path = store.join(format!("{}-{started}-{}.json", prefix(folder), std::process::id()));
        let ((sender, states), failure) = (mpsc::channel::<Vec<Unsaved>>(), Arc::new(Mutex::new(None)));
        let reported = failure.clone();
        let writer = std::thread::spawn(move || {
            let mut lock = None;
            while let Ok(first) = states.recv() {
                let written = write(&path, &states.try_iter().last().unwrap_or(first), &mut lock);
                reported
                    .lock()
                    .into_iter()
                    .for_each(|mut slot| *slot = written.as_ref().err().map(io::Error::to_string));
                std::thread::park_timeout(GATHERING);
            }
        });
        Self { writer: Some((sender, writer)), failure }
    }

    /// Replaces what the journal holds. With nothing unsaved it is removed.
    pub fn keep(&self, unsaved: Vec<Unsaved>) {
        self.writer.iter().for_each(|(sender, _)| drop(sender.send(unsaved.clone())));
    }

    /// Why the last write failed, if it did.
    pub fn failure(&self) -> Option<String> {
        self.failure.lock().ok()?.clone()
    }
}

impl Drop for Journal {
    fn drop(&mut self) {
        if let Some((sender, writer)) = self.writer.take() {
            drop(sender);
            writer.thread().unpark();
            let _ = writer.join();
        }
    }
}

fn write(path: &Path, unsaved: &[Unsaved], lock: &mut Option<File>) -> io::Result<()> {
    if unsaved.is_empty() {
        lock.take().inspect(|_| discard(path));
        return Ok(());
    }
    if lock.is_none() {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        let _ = lock.insert(File::create(path.with_extension("lock"))?).lock();
    }
    let stored = |version: &Version| {
        version.as_ref().map(|document| {
            (ENCODINGS.iter().position(|&known| known == document.encoding()).unwrap_or(0), document.text().to_owned())
        })
    };
    let files = unsaved.iter().map(|file| StoredFile {
        path: file.path.to_string(),
        saved: stored(&file.saved),
        current: stored(&file.current),
    });
    write_files(&[(path.to_owned(), serde_json::to_vec(&Stored { format: 1, files: files.collect() })?)])
}

/// Work that an earlier run never saved.
#[derive(Debug, Clone)]
pub(crate) struct LeftBehind {
    pub journal: PathBuf,
    pub files: Vec<Unsaved>,
}

/// The latest work that was left behind for `folder`.
pub(crate) fn left_behind(store: &Path, folder: Option<&Path>) -> Option<LeftBehind> {
    let prefix = prefix(folder);
    let names = store.read_dir().ok()?.flatten().map(|entry| entry.file_name().to_string_lossy().into_owned());
    let mut journals: Vec<_> = names
        .filter(|name| name.starts_with(&prefix) && name.ends_with(".json"))
        .map(|name| store.join(name))
        .collect();
    journals.sort();
    let is_in_use = |journal: &PathBuf| {
        File::open(journal.with_extension("lock"))
            .is_ok_and(|lock| matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock)))
    };
    journals.into_iter().rev().filter(|journal| !is_in_use(journal)).find_map(|journal| {
        let stored: Stored = serde_json::from_slice(&fs::read(&journal).ok()?).ok()?;
        let version = |stored: Option<(usize, String)>| {
            stored.map(|(encoding, text)| {
                Arc::new(Document::new(text, ENCODINGS.get(encoding).copied().unwrap_or_default()))
            })
        };
        let files = stored.files.into_iter().map(|file| Unsaved {
            path: file.path.into(),
            saved: version(file.saved),
            current: version(file.current),
        });
        (stored.format == 1).then(|| LeftBehind { journal, files: files.collect() })
    })
}

pub(crate) fn discard(journal: &Path) {
    let _ = fs::remove_file(journal);
    let _ = fs::remove_file(journal.with_extension("lock"));
}
