//! The single steps that change the disk, from which saves and exports are made.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use super::commit::SaveSite;
use super::lock::{PATIENCE, PAUSE};
use super::shown_path::shown;

/// Called before each step, so that a test can fail the step or act as another program.
pub(super) type Checkpoint<'a> = dyn FnMut() -> io::Result<()> + 'a;

const ERROR_ACCESS_DENIED: i32 = 5;
const ERROR_SHARING_VIOLATION: i32 = 32;
const ERROR_LOCK_VIOLATION: i32 = 33;

#[derive(Debug, thiserror::Error)]
#[error("{} cannot be written: {error}", shown(.path))]
pub(crate) struct WriteError {
    path: PathBuf,
    error: io::Error,
}

/// Whether `error` may mean only that another program has the file open, as a virus scanner does for a moment.
pub(super) fn is_held(error: &io::Error) -> bool {
    let code = error.raw_os_error();
    if cfg!(windows) && matches!(code, Some(ERROR_ACCESS_DENIED | ERROR_SHARING_VIOLATION | ERROR_LOCK_VIOLATION)) {
        return true;
    }
    error.kind() == io::ErrorKind::ResourceBusy
}

/// Steps that share one allowance of time for files that are held.
pub(super) struct Steps<'a> {
    checkpoint: &'a mut Checkpoint<'a>,
    patience: Duration,
    waited: Duration,
}

impl<'a> Steps<'a> {
    pub fn new(patience: Duration, checkpoint: &'a mut Checkpoint<'a>) -> Self {
        Self { checkpoint, patience, waited: Duration::ZERO }
    }

    pub fn renew_patience(&mut self) {
        self.waited = Duration::ZERO;
    }

    /// Does `step`, and does it again for as long as it fails on a held file.
    pub fn run<T>(&mut self, mut step: impl FnMut(&mut Checkpoint) -> io::Result<T>) -> io::Result<T> {
        loop {
            let start = Instant::now();
            let outcome = (self.checkpoint)().and_then(|()| step(self.checkpoint));
            match outcome {
                Err(error) if is_held(&error) && self.waited < self.patience => thread::sleep(PAUSE),
                outcome => return outcome,
            }
            self.waited += start.elapsed();
        }
    }
}

/// Fails while another program has the file open in a way that forbids replacing it.
#[cfg(windows)]
pub(super) fn require_free(path: &Path) -> io::Result<()> {
    use std::os::windows::fs::OpenOptionsExt;

    const DELETE: u32 = 0x0001_0000;
    match File::options().access_mode(DELETE).open(path) {
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => Err(error),
        _ => Ok(()),
    }
}

/// Only Windows refuses to replace a file that is open.
#[cfg(not(windows))]
pub(super) fn require_free(_path: &Path) -> io::Result<()> {
    Ok(())
}

pub(super) fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

pub(super) fn remove_if_present(path: &Path) -> io::Result<()> {
    if !exists(path) {
        return Ok(());
    }
    fs::remove_file(path)
}

/// Makes the renames beside `path` durable. Not every system can, and there it is not needed.
pub(super) fn sync_folder_of(path: &Path) {
    if let Some(folder) = path.parent()
        && let Ok(folder) = File::open(folder)
    {
        let _ = folder.sync_all();
    }
}

/// Writes a file that does not exist yet, with the permissions and the owner of `model` if there is one.
pub(super) fn create_like(path: &Path, bytes: &[u8], model: &Path) -> io::Result<()> {
    let mut file = File::create_new(path)?;
    if let Ok(model) = model.metadata() {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away, and anyone else's save should still work.
            let _ = fchown(&file, Some(model.uid()), Some(model.gid()));
        }
        file.set_permissions(model.permissions())?;
    }
    file.write_all(bytes)?;
    file.sync_all()
}

/// Writes the new content beside the file.
pub(super) fn stage(site: &SaveSite, bytes: &[u8]) -> io::Result<()> {
    // Whatever has this name is a leftover, and if it is a link it must not be written through.
    remove_if_present(&site.staged)?;
    create_like(&site.staged, bytes, &site.target)
}

/// Moves `incoming` to `target`, and what was there to `outgoing`. Without `incoming` the file is removed, and
/// without `outgoing` there must be none yet.
pub(super) fn swap(
    target: &Path,
    incoming: Option<&Path>,
    outgoing: Option<&Path>,
    checkpoint: &mut Checkpoint,
) -> io::Result<()> {
    if let Some(outgoing) = outgoing {
        remove_if_present(outgoing)?;
    }
    checkpoint()?;
    match (incoming, outgoing) {
        (Some(incoming), Some(outgoing)) => replace(target, incoming, outgoing, checkpoint),
        (Some(incoming), None) => move_to_free_name(incoming, target),
        (None, Some(outgoing)) => fs::rename(target, outgoing),
        (None, None) => Ok(()),
    }
}

fn replace(target: &Path, incoming: &Path, outgoing: &Path, checkpoint: &mut Checkpoint) -> io::Result<()> {
    // A link, unlike a copy, also catches what a program that has the file open writes from now on.
    if fs::hard_link(target, outgoing).is_err() {
        create_like(outgoing, &fs::read(target)?, target)?;
    }
    checkpoint()?;
    match trade_names(incoming, target) {
        Ok(()) => {}
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Err(error),
        Err(_) => return fs::rename(incoming, target),
    }
    // The file is replaced, whatever fails now. What came out may be a newer file than the one that was linked.
    let displaced = incoming;
    if checkpoint().is_ok() && fs::rename(displaced, outgoing).is_ok() {
        // Between two links to one file, a rename does nothing.
        let _ = remove_if_present(displaced);
    }
    Ok(())
}

/// Lets two files trade names in one step. Unlike a rename, that cannot destroy a file that has just been put there.
/// It fails on a system or a file system that cannot do it.
#[cfg(any(target_os = "linux", target_os = "macos"))]
pub(super) fn trade_names(first: &Path, second: &Path) -> io::Result<()> {
    use rustix::fs::{CWD, RenameFlags, renameat_with};

    Ok(renameat_with(CWD, first, CWD, second, RenameFlags::EXCHANGE)?)
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
pub(super) fn trade_names(_first: &Path, _second: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// A rename would replace a file that has just appeared, and a link does not.
fn move_to_free_name(from: &Path, to: &Path) -> io::Result<()> {
    if fs::hard_link(from, to).is_ok() {
        // The move has happened, and a name that stays is cleared with the other leftovers.
        let _ = fs::remove_file(from);
        return Ok(());
    }
    if exists(to) {
        return Err(io::ErrorKind::AlreadyExists.into());
    }
    fs::rename(from, to)
}

/// Writes files outside the catalogs. None is replaced until all are written.
pub(super) fn replace_files(files: &[(PathBuf, Vec<u8>)]) -> Result<(), WriteError> {
    let outcome = stage_and_rename(files);
    if outcome.is_err() {
        for (path, _) in files {
            let _ = fs::remove_file(SaveSite::behind_links(path).staged);
        }
    }
    outcome
}

fn stage_and_rename(files: &[(PathBuf, Vec<u8>)]) -> Result<(), WriteError> {
    let mut checkpoint = || Ok(());
    let mut steps = Steps::new(PATIENCE, &mut checkpoint);
    let failure = |path: &Path, error| WriteError { path: path.to_owned(), error };
    for (path, _) in files {
        if path.metadata().is_ok_and(|old| !old.is_file()) {
            return Err(failure(path, io::Error::other("it is not a regular file")));
        }
        steps.run(|_| require_free(path)).map_err(|error| failure(path, error))?;
    }
    for (path, bytes) in files {
        let site = SaveSite::behind_links(path);
        let folder = site.target.parent().unwrap_or(Path::new("."));
        fs::create_dir_all(folder).map_err(|error| failure(path, error))?;
        stage(&site, bytes).map_err(|error| failure(path, error))?;
    }
    for (path, _) in files {
        let site = SaveSite::behind_links(path);
        steps.run(|_| fs::rename(&site.staged, &site.target)).map_err(|error| failure(path, error))?;
    }
    Ok(())
}
