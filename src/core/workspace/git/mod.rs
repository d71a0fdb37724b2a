//! A catalog folder as a checkout of a git revision would show it, or as it is staged.
//!
//! [`repository`] finds the repository, and [`tree`] asks git what one version of it holds. [`checkout`] puts that
//! together with its submodules and links, and [`walk`] reads the folder out of it. What git cannot know is taken from
//! the disk, so that it shows as no change, and is told as a [`Gap`].

mod checkout;
mod gap;
pub(super) mod repository;
mod tree;
mod walk;

use std::path::{self, Path, PathBuf};

use self::checkout::{Checkout, Destination};
use self::gap::{Gap, NoHistory};
use self::repository::{GitFailure, Repository};
use self::tree::{Tree, Version};
use self::walk::{FoundFiles, read_folder};
use super::file_content::gather;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::quoted;

const MOST_NOTES: usize = 10;

#[derive(Debug, Clone, thiserror::Error)]
pub(crate) enum GitError {
    #[error("this folder is not in a git repository, so it has no earlier versions")]
    NotUnderGit,
    #[error("git finds no repository for this folder: {0}")]
    NoRepository(GitFailure),
    #[error("the repository has no commit yet, so there is no `HEAD`")]
    NoCommit,
    #[error("git knows no revision {}", quoted(.0))]
    UnknownRevision(String),
    #[error("git knows no revision {} in this shallow clone; `git fetch --unshallow` may bring it", quoted(.0))]
    BeyondShallowClone(String),
    #[error("git has no history of this folder, which {0}")]
    NoHistory(NoHistory),
    #[error("git cannot give the catalogs: {0}")]
    Failed(#[from] GitFailure),
}

/// The catalogs as git has them.
pub(crate) struct FromGit {
    pub snapshot: Snapshot,
    gaps: Vec<Gap>,
}

impl FromGit {
    /// What git could not tell, in words.
    pub fn notes(&self) -> Vec<String> {
        let mut notes: Vec<_> = self.gaps.iter().take(MOST_NOTES).map(Gap::to_string).collect();
        if self.gaps.len() > MOST_NOTES {
            notes.push(format!("{} more are taken as they are now on disk", self.gaps.len() - MOST_NOTES));
        }
        notes
    }
}

/// If `folder` is in a submodule, `revision` is first looked for in the repository that holds `asked_from`.
pub(crate) fn load_revision(folder: &Path, revision: &str, asked_from: &Path) -> Result<FromGit, GitError> {
    let repositories = repositories_holding(folder, asked_from)?;
    for repository in &repositories {
        if let Some(tree) = repository.tree_of(revision) {
            return load(folder, Tree { repository: repository.clone(), version: Version::Committed(tree) });
        }
    }
    if revision == "HEAD" {
        Err(GitError::NoCommit)
    } else if repositories.iter().any(Repository::is_shallow) {
        Err(GitError::BeyondShallowClone(revision.to_owned()))
    } else {
        Err(GitError::UnknownRevision(revision.to_owned()))
    }
}

/// What the next commit would hold.
pub(crate) fn load_staged(folder: &Path, asked_from: &Path) -> Result<FromGit, GitError> {
    let repository = repositories_holding(folder, asked_from)?.swap_remove(0);
    load(folder, Tree { repository, version: Version::Staged })
}

/// The canonical top of the repository that holds `folder`, or of the one that has that as a submodule.
pub(crate) fn outermost_top(folder: &Path) -> Option<PathBuf> {
    let outermost = Repository::holding(folder).ok()?.with_superprojects().pop()?;
    Some(outermost.top)
}

/// At least one. That of `asked_from` comes first, and then the others from the inside out.
fn repositories_holding(folder: &Path, asked_from: &Path) -> Result<Vec<Repository>, GitError> {
    let innermost = Repository::holding(folder).map_err(|failure| why_no_repository(folder, failure))?;
    let mut repositories = innermost.with_superprojects();
    let asked_from = asked_from.canonicalize().unwrap_or_default();
    if let Some(index) = repositories.iter().position(|repository| asked_from.starts_with(&repository.top)) {
        repositories[..=index].rotate_right(1);
    }
    Ok(repositories)
}

/// Git's own words are kept for a repository that is there and cannot be used, such as one of another user.
fn why_no_repository(folder: &Path, failure: GitFailure) -> GitError {
    let Ok(folder) = folder.canonicalize() else { return GitError::NoRepository(failure) };
    let is_under_git = folder.ancestors().any(|ancestor| ancestor.join(".git").exists());
    if is_under_git { GitError::NoRepository(failure) } else { GitError::NotUnderGit }
}

fn load(folder: &Path, tree: Tree) -> Result<FromGit, GitError> {
    let mut checkout = Checkout::of(tree)?;
    let FoundFiles { files, mut gaps } = match find_folder(&mut checkout, folder)? {
        Destination::Folder(found) => read_folder(&mut checkout, found)?,
        Destination::Disk(_, reason) => return Err(GitError::NoHistory(reason)),
        Destination::File(_) | Destination::Nothing => FoundFiles::default(),
    };
    let sources = gather(files);
    if sources.texts.is_empty() {
        gaps.push(Gap::NoCatalogs);
    }
    Ok(FromGit { snapshot: Snapshot::new(sources, None), gaps })
}

/// A link on the way to the folder counts as it was then. If git does not have it, it counts as it is now.
fn find_folder(checkout: &mut Checkout, folder: &Path) -> Result<Destination, GitFailure> {
    let as_written = path::absolute(folder).unwrap_or_else(|_| folder.to_owned());
    if let found @ Destination::Folder(_) = checkout.follow(Path::new(""), &as_written)? {
        return Ok(found);
    }
    checkout.follow(Path::new(""), &folder.canonicalize().unwrap_or(as_written))
}
