//! Finds the repository that holds a folder, and runs git in it.

use std::env;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::thread;

use crate::core::workspace::shown_path::shown;

/// Git sets these for a hook or a merge driver. They describe the repository that called it, as seen from its top, and
/// would mislead git in any other folder.
const CALLERS_VARIABLES: [&str; 8] = [
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_IMPLICIT_WORK_TREE",
    "GIT_COMMON_DIR",
    "GIT_INDEX_FILE",
    "GIT_OBJECT_DIRECTORY",
    "GIT_QUARANTINE_PATH",
    "GIT_PREFIX",
];

/// Why one run of git gave no answer.
#[derive(Debug, Clone, thiserror::Error)]
pub(crate) enum GitFailure {
    #[error("it cannot be started ({0})")]
    NotStarted(Arc<io::Error>),
    #[error("{}", first_complaint(.stderr))]
    Refused { stderr: String },
    #[error("its answer cannot be understood")]
    Garbled,
}

impl From<io::Error> for GitFailure {
    fn from(error: io::Error) -> Self {
        Self::NotStarted(Arc::new(error))
    }
}

fn first_complaint(stderr: &str) -> &str {
    let fatal = stderr.lines().find_map(|line| line.strip_prefix("fatal: "));
    fatal.or(stderr.lines().next()).unwrap_or_default()
}

#[derive(Debug, Clone)]
pub(in crate::core::workspace) struct Repository {
    git_dir: PathBuf,
    /// As git spells it. On Windows it cannot take the canonical spelling.
    work_tree: PathBuf,
    /// The canonical path of the work tree.
    pub top: PathBuf,
}

impl Repository {
    /// The innermost repository whose work tree holds `folder`.
    pub fn holding(folder: &Path) -> Result<Self, GitFailure> {
        let found = Self::found_from(folder);
        let Some(named) = Self::named_by_environment(folder) else { return found };
        let Ok(found) = found else { return Ok(named) };
        // A hook may have left the folder that its variables are relative to.
        if named.git_dir == found.git_dir {
            return Ok(found);
        }
        // With GIT_DIR alone, git takes whatever the working directory is for the top.
        let names_work_tree = env::var_os("GIT_WORK_TREE").is_some();
        if names_work_tree && named.top.starts_with(&found.top) { Ok(named) } else { Ok(found) }
    }

    /// Goes by the `.git` in `folder` or above it, and by nothing else.
    pub(super) fn found_from(folder: &Path) -> Result<Self, GitFailure> {
        // On Windows, git cannot take the canonical spelling.
        let folder = if cfg!(windows) { PathBuf::from(shown(folder)) } else { folder.to_owned() };
        Self::reported_by(|| {
            let mut command = git_without_callers_variables();
            command.arg("-C").arg(&folder);
            command
        })
    }

    /// A work tree may have no `.git`, and be tied to its repository by `GIT_DIR` alone.
    fn named_by_environment(folder: &Path) -> Option<Self> {
        env::var_os("GIT_DIR")?;
        let named = Self::reported_by(git).ok()?;
        if folder.canonicalize().ok()?.starts_with(&named.top) { Some(named) } else { None }
    }

    fn reported_by(git: impl Fn() -> Command) -> Result<Self, GitFailure> {
        let git_dir = printed_path(git().args(["rev-parse", "--absolute-git-dir"]))?;
        let work_tree = printed_path(git().args(["rev-parse", "--show-toplevel"]))?;
        let top = work_tree.canonicalize().map_err(|_| GitFailure::Garbled)?;
        Ok(Self { git_dir, work_tree, top })
    }

    /// This repository, and then each that has the one before as a submodule.
    pub(super) fn with_superprojects(self) -> Vec<Self> {
        let mut repositories = vec![self];
        while let Some(outer) = repositories.last().and_then(Self::superproject) {
            repositories.push(outer);
        }
        repositories
    }

    fn superproject(&self) -> Option<Self> {
        let top = printed_path(self.git().args(["rev-parse", "--show-superproject-working-tree"])).ok()?;
        if top.as_os_str().is_empty() {
            return None;
        }
        let outer = Self::found_from(&top).ok()?;
        if self.top.parent()?.starts_with(&outer.top) { Some(outer) } else { None }
    }

    /// Git keeps a submodule's history under its name, also after it has been moved or removed.
    pub(super) fn stored_submodule(&self, name: &str) -> Self {
        Self { git_dir: self.git_dir.join("modules").join(name), ..self.clone() }
    }

    /// The index that a hook was given, if it is this repository's. `git commit -a` makes one of its own.
    pub(super) fn callers_index(&self) -> Option<PathBuf> {
        let index = self.work_tree.join(env::var_os("GIT_INDEX_FILE")?);
        let is_ours = index.parent()?.canonicalize().ok()? == self.git_dir.canonicalize().ok()?;
        if is_ours { Some(index) } else { None }
    }

    pub fn git(&self) -> Command {
        let mut command = git_without_callers_variables();
        command.current_dir(&self.work_tree);
        command.arg("--git-dir").arg(&self.git_dir);
        command.arg("--work-tree").arg(&self.work_tree);
        command
    }

    /// The id of the tree that `revision` names, if there is one.
    pub(super) fn tree_of(&self, revision: &str) -> Option<String> {
        let tree = format!("{revision}^{{tree}}");
        let printed = text_from(self.git().args(["rev-parse", "--verify", "--end-of-options", &tree])).ok()?;
        let id = printed.trim();
        // For `^main`, git prints the id with that mark before it.
        if id.starts_with('^') { None } else { Some(id.to_owned()) }
    }

    pub(super) fn is_shallow(&self) -> bool {
        text_from(self.git().args(["rev-parse", "--is-shallow-repository"])).is_ok_and(|said| said.trim() == "true")
    }
}

fn git() -> Command {
    #[cfg_attr(not(windows), expect(unused_mut, reason = "only Windows has a console to hide"))]
    let mut command = Command::new("git");
    #[cfg(windows)]
    {
        use std::os::windows::process::CommandExt;

        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        command.creation_flags(CREATE_NO_WINDOW);
    }
    command
}

fn git_without_callers_variables() -> Command {
    let mut command = git();
    for name in CALLERS_VARIABLES {
        command.env_remove(name);
    }
    command
}

fn printed_path(command: &mut Command) -> Result<PathBuf, GitFailure> {
    let mut printed = output_for(command, "")?;
    printed.pop_if(|last| *last == b'\n');
    #[cfg(unix)]
    let path = <std::ffi::OsString as std::os::unix::ffi::OsStringExt>::from_vec(printed);
    #[cfg(not(unix))]
    let path = String::from_utf8_lossy(&printed).into_owned();
    Ok(path.into())
}

pub(in crate::core::workspace) fn text_from(command: &mut Command) -> Result<String, GitFailure> {
    Ok(String::from_utf8_lossy(&output_for(command, "")?).into_owned())
}

/// Runs git with `input`, and gives what it prints.
pub(super) fn output_for(command: &mut Command, input: &str) -> Result<Vec<u8>, GitFailure> {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let stdin = child.stdin.take();
    let output = thread::scope(|scope| {
        // Git answers while it reads, so one thread for both would leave each side waiting on a full pipe.
        // If it stops reading, its exit status says why.
        scope.spawn(|| stdin.map(|mut stdin| stdin.write_all(input.as_bytes())));
        child.wait_with_output()
    })?;
    if !output.status.success() {
        return Err(GitFailure::Refused { stderr: String::from_utf8_lossy(&output.stderr).into_owned() });
    }
    Ok(output.stdout)
}
