//! Writes files so that they are wholly old or wholly new. [`super::commit`] has the protocol.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use super::commit::{COMMIT, RECORD, record_line, recover, settle, sync_folder, target_and_staged};
use super::folder::read_bytes;
use crate::core::catalog::sources::MAX_FILE_MEBIBYTES;
use crate::core::edit::change::Version;
use crate::core::edit::session::Unsaved;
use crate::core::text::phrase::quoted;

#[derive(Debug, thiserror::Error)]
pub(crate) enum SaveError {
    #[error("{0} has changed on disk, so nothing was saved")]
    ChangedOnDisk(String),
    #[error("{0} is read-only, so nothing was saved")]
    ReadOnly(String),
    #[error("nothing was saved: {0}")]
    Failed(#[from] io::Error),
    #[error("the save was cut off ({0}), and will be finished when the folder is next opened")]
    Unfinished(io::Error),
}

pub(crate) fn save(root: &Path, files: &[Unsaved]) -> Result<(), SaveError> {
    recover(root)?;
    clean_up(root, attempt(root, files, &mut || Ok(())))
}

fn clean_up(root: &Path, attempted: Result<(), SaveError>) -> Result<(), SaveError> {
    match (attempted, recover(root)) {
        (Err(SaveError::Unfinished(_)), Ok(())) => Ok(()),
        (attempted, _) => attempted,
    }
}

fn bytes_of(version: &Version) -> io::Result<Option<Vec<u8>>> {
    version.as_ref().map(|document| document.encode().map_err(io::Error::other)).transpose()
}

/// Leaves everything where it is on a failure, just as a kill would. `checkpoint` is called before each step.
fn attempt(root: &Path, files: &[Unsaved], checkpoint: &mut dyn FnMut() -> io::Result<()>) -> Result<(), SaveError> {
    if files.is_empty() {
        return Ok(());
    }
    checkpoint()?;
    let mut record = File::create_new(root.join(RECORD))?;
    let _ = record.lock();
    let mut lines = String::new();
    for file in files {
        let (path, expected) = (root.join(&*file.path), bytes_of(&file.saved)?);
        let is_as_expected = expected.as_ref().map_or(path.symlink_metadata().is_err(), |expected| {
            read_bytes(&path, MAX_FILE_MEBIBYTES).as_ref() == Ok(expected)
        });
        if !is_as_expected {
            return Err(SaveError::ChangedOnDisk(quoted(&file.path)));
        }
        if path.metadata().is_ok_and(|metadata| metadata.permissions().readonly()) {
            return Err(SaveError::ReadOnly(quoted(&file.path)));
        }
        lines += &record_line(&file.path, expected.as_deref(), file.current.is_none());
    }
    checkpoint()?;
    record.write_all(lines.as_bytes())?;
    for file in files {
        checkpoint()?;
        bytes_of(&file.current)?.map_or(Ok(()), |bytes| stage(&root.join(&*file.path), &bytes))?;
    }
    checkpoint()?;
    record.write_all(COMMIT.as_bytes())?;
    let mut finish = || {
        record.sync_all()?;
        sync_folder(root);
        settle(root, &format!("{lines}{COMMIT}"), checkpoint)?;
        checkpoint()?;
        record.set_len(0)?;
        let _ = fs::remove_file(root.join(RECORD));
        Ok(())
    };
    finish().map_err(SaveError::Unfinished)
}

/// Writes the new content beside the file, with the file's permissions and owner.
fn stage(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let (target, staged) = target_and_staged(path);
    fs::create_dir_all(target.parent().unwrap_or(Path::new(".")))?;
    // Whatever has this name is a leftover, and if it is a link it must not be written through.
    let _ = fs::remove_file(&staged);
    let mut file = File::create_new(&staged)?;
    if let Ok(old) = target.metadata() {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away, and anyone else's save should still work.
            let _ = fchown(&file, Some(old.uid()), Some(old.gid()));
        }
        file.set_permissions(old.permissions())?;
    }
    file.write_all(bytes).and_then(|()| file.sync_all())
}

/// Writes files outside the catalogs, such as exports. None is replaced until all are written.
pub(crate) fn write_files(files: &[(std::path::PathBuf, Vec<u8>)]) -> io::Result<()> {
    if let Some((path, _)) = files.iter().find(|(path, _)| path.metadata().is_ok_and(|old| !old.is_file())) {
        return Err(io::Error::other(format!("{} is not a regular file", path.display())));
    }
    let staged = files.iter().try_for_each(|(path, bytes)| stage(path, bytes));
    let places = || files.iter().map(|(path, _)| target_and_staged(path));
    let written = staged.and_then(|()| places().try_for_each(|(target, staged)| fs::rename(staged, target)));
    written.inspect_err(|_| places().for_each(|(_, staged)| drop(fs::remove_file(staged))))
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::core::text::document::{Document, Encoding};

    const BEFORE: [(&str, &str); 2] = [("blocks.ron", "[] // old"), ("items.ron", "[] // old")];
    const AFTER: [(&str, &str); 2] = [("blocks.ron", "[] // new"), ("ids.lock", "# new")];

    fn folder() -> (tempfile::TempDir, Vec<Unsaved>) {
        let root = tempfile::tempdir().unwrap();
        BEFORE.iter().for_each(|(name, text)| fs::write(root.path().join(name), text).unwrap());
        let version = |files: &[(&str, &str)], name| {
            files.iter().find(|file| file.0 == name).map(|file| Arc::new(Document::new(file.1, Encoding::Utf8)))
        };
        let files = ["blocks.ron", "ids.lock", "items.ron"].map(|name| Unsaved {
            path: name.into(),
            saved: version(&BEFORE, name),
            current: version(&AFTER, name),
        });
        (root, files.into())
    }

    fn holds(root: &Path, files: &[(&str, &str)]) -> bool {
        root.read_dir().unwrap().count() == files.len()
            && files.iter().all(|(name, text)| fs::read_to_string(root.join(name)).is_ok_and(|found| found == *text))
    }

    fn failing_at(step: usize) -> impl FnMut() -> io::Result<()> {
        let mut steps = 0..;
        move || if steps.next() == Some(step) { Err(io::ErrorKind::StorageFull.into()) } else { Ok(()) }
    }

    #[test]
    fn a_failure_or_a_kill_at_any_step_leaves_all_old_or_all_new() {
        let mut outcomes = Vec::new();
        for step in 0..12 {
            let (root, files) = folder();
            let saved = clean_up(root.path(), attempt(root.path(), &files, &mut failing_at(step)));
            assert!(holds(root.path(), if saved.is_ok() { &AFTER } else { &BEFORE }), "failure at {step}");
            let (root, files) = folder();
            let _killed = attempt(root.path(), &files, &mut failing_at(step));
            crate::load(root.path()).unwrap();
            assert!(holds(root.path(), if saved.is_ok() { &AFTER } else { &BEFORE }), "kill at {step}");
            outcomes.push(saved.is_ok());
        }
        assert!(outcomes.is_sorted() && !outcomes[5] && outcomes[6]);
    }

    #[test]
    fn an_edit_made_after_a_kill_is_not_overwritten() {
        let (root, files) = folder();
        assert!(attempt(root.path(), &files, &mut failing_at(6)).is_err());
        fs::write(root.path().join("blocks.ron"), "[] // by hand").unwrap();
        crate::load(root.path()).unwrap();
        assert!(holds(
            root.path(),
            &[("blocks.ron", "[] // by hand"), ("blocks.ron.interrupted", "[] // new"), AFTER[1]]
        ));
    }

    #[test]
    fn a_changed_or_read_only_file_stops_the_whole_save() {
        let (root, files) = folder();
        let items = root.path().join("items.ron");
        fs::write(&items, "[] // theirs").unwrap();
        assert!(matches!(save(root.path(), &files), Err(SaveError::ChangedOnDisk(_))));
        fs::write(&items, BEFORE[1].1).unwrap();
        let mut permissions = items.metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&items, permissions).unwrap();
        assert!(matches!(save(root.path(), &files), Err(SaveError::ReadOnly(_))));
        assert!(holds(root.path(), &BEFORE));
    }
}
