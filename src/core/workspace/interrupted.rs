//! Works out what an interrupted save has left, without writing. [`super::undo`] acts on it.

use std::io;
use std::path::Path;
use std::sync::Arc;

use super::bytes::text_content;
use super::commit::{
    BACKUP_SUFFIX, RECORD, REPLAY_RECORD, RecordEntry, STAGED_SUFFIX, UndoRecord, content_at, digest_at, is_saved_file,
    replay_paths,
};
use super::shown_path::shown;
use crate::core::index::leftover::{Interruption, KeptText, Leftover};
use crate::core::index::sources::Sources;
use crate::core::index::unreadable::Unreadable;

/// How far a save had come with one file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum FileState {
    /// Old, just as the save left it.
    Waiting,
    /// Old, but not as the save left it: someone may have restored it.
    Old,
    /// New, with the old content beside it.
    Replaced,
    /// New, and the old content is not to be had.
    New,
    /// Neither old nor new.
    Edited,
}

fn state_of(root: &Path, entry: &RecordEntry) -> FileState {
    let site = entry.site(root);
    let holds = |path: &Path, expected: &Option<String>| digest_at(path).is_ok_and(|found| found == *expected);
    let Ok(present) = digest_at(&site.target) else {
        return FileState::Edited;
    };
    if present == entry.old {
        let is_waiting = match entry.new {
            Some(_) => holds(&site.staged, &entry.new),
            None => holds(&site.backup, &None),
        };
        return if is_waiting { FileState::Waiting } else { FileState::Old };
    }
    if present == entry.new {
        return if holds(&site.backup, &entry.old) { FileState::Replaced } else { FileState::New };
    }
    FileState::Edited
}

/// A save whose record is still there.
#[derive(Debug)]
pub(super) struct InterruptedSave {
    pub entries: Vec<RecordEntry>,
    pub state: Interruption,
    states: Vec<FileState>,
}

impl InterruptedSave {
    pub fn find(root: &Path) -> io::Result<Option<Self>> {
        let Some(bytes) = content_at(&root.join(RECORD))? else {
            return Ok(None);
        };
        let record = UndoRecord::parse(&String::from_utf8_lossy(&bytes));
        let states: Vec<_> = record.entries.iter().map(|entry| state_of(root, entry)).collect();
        let all_are = |allowed: [FileState; 2]| states.iter().all(|state| allowed.contains(state));
        let state = if all_are([FileState::Waiting, FileState::Old]) {
            Interruption::AllOld
        } else if all_are([FileState::Replaced, FileState::New]) {
            Interruption::AllNew
        } else if all_are([FileState::Waiting, FileState::Replaced]) && record.is_whole {
            Interruption::HalfWritten
        } else {
            Interruption::Unclear
        };
        Ok(Some(Self { entries: record.entries, state, states }))
    }

    /// The files to put back. There are none unless it is clear that the save stopped half way.
    pub fn to_undo(&self) -> Vec<&RecordEntry> {
        let mut entries = Vec::new();
        if self.state != Interruption::HalfWritten {
            return entries;
        }
        for (entry, state) in self.entries.iter().zip(&self.states) {
            if *state == FileState::Replaced {
                entries.push(entry);
            }
        }
        entries
    }
}

/// The files of a save by an earlier release, if its record is still there.
pub(super) fn find_replay_record(root: &Path) -> io::Result<Option<Vec<String>>> {
    let Some(bytes) = content_at(&root.join(REPLAY_RECORD))? else {
        return Ok(None);
    };
    Ok(Some(replay_paths(&String::from_utf8_lossy(&bytes))))
}

/// What a reader must know of the records in a folder.
#[derive(Debug, Default)]
pub(super) struct Records {
    notices: Vec<Leftover>,
    backups: Vec<Backup>,
}

/// What a file held before a save that stopped half way.
#[derive(Debug)]
struct Backup {
    path: Arc<str>,
    content: io::Result<Option<Vec<u8>>>,
}

impl Records {
    pub fn read(root: &Path) -> Self {
        let mut records = Self::default();
        match InterruptedSave::find(root) {
            Ok(None) => {}
            Ok(Some(save)) => {
                for entry in save.to_undo() {
                    let content = content_at(&entry.site(root).backup);
                    records.backups.push(Backup { path: entry.path.as_str().into(), content });
                }
                let files = save.entries.into_iter().map(|entry| entry.path).collect();
                records.note(RECORD, files, save.state);
            }
            Err(_) => records.note(RECORD, Vec::new(), Interruption::Unreadable),
        }
        match find_replay_record(root) {
            Ok(None) => {}
            Ok(Some(files)) => records.note(REPLAY_RECORD, files, Interruption::EarlierRelease),
            Err(_) => records.note(REPLAY_RECORD, Vec::new(), Interruption::Unreadable),
        }
        records
    }

    fn note(&mut self, record: &str, files: Vec<String>, state: Interruption) {
        self.notices.push(Leftover::Record { path: record.into(), files, state });
    }

    /// Makes `sources` what the folder will hold once a writer has undone the save, and adds the notices.
    pub fn apply(self, sources: &mut Sources) {
        for backup in self.backups {
            let Some(bytes) = backup.content.map_err(Unreadable::from).transpose() else {
                sources.texts.remove(&backup.path);
                continue;
            };
            sources.texts.insert(backup.path, text_content(bytes));
        }
        if !self.notices.is_empty() {
            // A record speaks for its own hidden files.
            sources.leftovers.retain(|leftover| !is_hidden(leftover.path()));
        }
        sources.leftovers.extend(self.notices);
    }
}

fn is_hidden(path: &str) -> bool {
    path.rsplit('/').next().is_some_and(|name| name.starts_with('.'))
}

/// What follows a file's name in the name of a kept copy. A number may follow in turn.
pub(super) fn kept_suffix(text: KeptText) -> &'static str {
    match text {
        KeptText::New => ".interrupted",
        KeptText::Old => ".interrupted-old",
        KeptText::Outside => ".interrupted-outside",
    }
}

/// The copy that a file called `name` is, if it is one. `prefix` is the path of its folder.
pub(super) fn copy_named(prefix: &str, name: &str) -> Option<Leftover> {
    let copied = match name.strip_prefix('.') {
        Some(hidden) => hidden_original(hidden)?,
        None => kept_original(name)?,
    };
    let original = format!("{prefix}{}", copied.name);
    if !is_saved_file(&original) {
        return None;
    }
    Some(Leftover::Copy { path: format!("{prefix}{name}").into(), original, text: copied.text })
}

/// The file that a copy was made of, and which of its texts the copy holds.
struct CopiedFile<'a> {
    name: &'a str,
    text: KeptText,
}

fn hidden_original(name: &str) -> Option<CopiedFile<'_>> {
    if let Some(original) = name.strip_suffix(STAGED_SUFFIX) {
        return Some(CopiedFile { name: original, text: KeptText::New });
    }
    let original = name.strip_suffix(BACKUP_SUFFIX)?;
    Some(CopiedFile { name: original, text: KeptText::Old })
}

fn kept_original(name: &str) -> Option<CopiedFile<'_>> {
    let unnumbered = name.trim_end_matches(|character: char| character.is_ascii_digit() || character == '-');
    for text in [KeptText::New, KeptText::Old, KeptText::Outside] {
        if let Some(original) = unnumbered.strip_suffix(kept_suffix(text)) {
            return Some(CopiedFile { name: original, text });
        }
    }
    None
}

/// Earlier releases kept the copy of a linked file beside the real one, which may be outside the folder.
pub(super) fn copy_behind_link(link: &Path, original: &str) -> Option<Leftover> {
    if !is_saved_file(original) {
        return None;
    }
    let mut copy = link.canonicalize().ok()?.into_os_string();
    copy.push(kept_suffix(KeptText::New));
    if !Path::new(&copy).is_file() {
        return None;
    }
    Some(Leftover::Copy { path: shown(Path::new(&copy)).into(), original: original.to_owned(), text: KeptText::New })
}
