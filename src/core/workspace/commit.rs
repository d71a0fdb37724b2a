//! The record that makes a save of several files atomic, and what to do on finding one.
//!
//! A save lists its files in the record, writes each one's new content beside it, and then adds a `commit` line.
//! Only after that does it replace any file. So a record without that line is rolled back, and one with it is
//! rolled forward. The saver holds a lock on the record, which makes readers wait for a save that is under way.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::folder::read_bytes;
use crate::core::catalog::sources::{FileRole, MAX_FILE_MEBIBYTES, image_path};

pub(super) const RECORD: &str = ".workshop-save";
pub(super) const COMMIT: &str = "commit\n";
const MAX_RECORD_BYTES: u64 = 1 << 26;

/// FNV-1a, which unlike the standard hasher is the same in every release.
pub(super) fn digest(bytes: &[u8]) -> String {
    format!(
        "{:016x}",
        bytes
            .iter()
            .fold(0xCBF2_9CE4_8422_2325u64, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3))
    )
}

/// A line of the record: whether the file is removed, a digest of what it held, and its path.
pub(super) fn record_line(path: &str, old: Option<&[u8]>, removes: bool) -> String {
    format!("{} {} {path}\n", if removes { "remove" } else { "write" }, old.map_or("none".to_owned(), digest))
}

/// The real file behind any symlink, and the hidden name beside it for its new content.
pub(super) fn target_and_staged(path: &Path) -> (PathBuf, PathBuf) {
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let staged =
        target.with_file_name(format!(".{}.workshop-new", target.file_name().unwrap_or_default().to_string_lossy()));
    (target, staged)
}

/// Makes renames in a folder durable. Not every system can, and there it is not needed.
pub(super) fn sync_folder(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}

/// Finishes or undoes a save that was cut off, after waiting for one that is still going on.
pub(super) fn recover(root: &Path) -> io::Result<()> {
    let path = root.join(RECORD);
    let opened = path.is_file().then(|| File::open(&path));
    let file = match opened {
        Some(Ok(file)) => file,
        Some(Err(error)) if error.kind() != io::ErrorKind::NotFound => return Err(error),
        _ => return Ok(()),
    };
    // On a file system without locks there is nothing better to do than go on.
    let _ = file.lock();
    let mut record = Vec::new();
    (&file).take(MAX_RECORD_BYTES).read_to_end(&mut record)?;
    // A saver empties its record when it is done, and by now the path may be another save's.
    if record.is_empty() && path.metadata().map_or(true, |now| now.len() > 0) {
        return Ok(());
    }
    settle(root, &String::from_utf8_lossy(&record), &mut || Ok(()))?;
    fs::remove_file(path).or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

/// Carries out a record. `checkpoint` is called before each file, for tests to fail it there.
pub(super) fn settle(root: &Path, record: &str, checkpoint: &mut dyn FnMut() -> io::Result<()>) -> io::Result<()> {
    let is_committed = record.ends_with(&format!("\n{COMMIT}"));
    for line in record.lines() {
        let [action, old, path] = line.splitn(3, ' ').collect::<Vec<_>>()[..] else { continue };
        // A record can arrive with a cloned folder, so it is trusted with catalog files alone.
        if image_path(path).as_deref() != Some(path)
            || matches!(FileRole::of(path), None | Some(FileRole::Image | FileRole::Stray))
        {
            continue;
        }
        checkpoint()?;
        let (target, staged) = target_and_staged(&root.join(path));
        let is_untouched =
            read_bytes(&target, MAX_FILE_MEBIBYTES).map_or("none".to_owned(), |bytes| digest(&bytes)) == old;
        match (is_committed, action) {
            (true, "remove") if is_untouched && old != "none" => fs::remove_file(root.join(path))?,
            _ if !staged.is_file() => {}
            (false, _) => fs::remove_file(&staged)?,
            (true, _) if is_untouched => fs::rename(&staged, &target)?,
            // Someone has edited the file since the save was cut off. Both texts are kept.
            (true, _) => fs::rename(&staged, target.with_added_extension("interrupted"))?,
        }
        sync_folder(target.parent().unwrap_or(root));
    }
    Ok(())
}
