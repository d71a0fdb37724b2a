//! Issues as annotations for a GitHub workflow.

use std::env;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use crate::core::index::issue::Issue;
use crate::core::workspace::git::outermost_top;

/// GitHub finds an annotation's file from the repository's root, whatever a step's working directory is.
pub(super) struct Annotator<'a> {
    folder: &'a Path,
    /// Canonical. `None` if the folder is in no repository, workspace or working directory.
    root: Option<PathBuf>,
}

impl<'a> Annotator<'a> {
    pub fn new(folder: &'a Path) -> Self {
        Self { folder, root: outermost_top(folder).or_else(|| root_without_git(folder)) }
    }

    /// The issue as a workflow command.
    pub fn annotation(&self, issue: &Issue) -> String {
        let file = escaped_property(&self.path_of(issue.file()).to_string_lossy().replace(MAIN_SEPARATOR, "/"));
        let message = match issue.help() {
            Some(help) => format!("{}\n{help}", issue.message()),
            None => issue.message().to_owned(),
        };
        let properties = format!("file={file},line={},col={},title={}", issue.line(), issue.column(), issue.rule());
        format!("::{} {properties}::{}", issue.severity(), escaped_data(&message))
    }

    /// A pull request shows the lines of the file that a link leads to, so that is named if it is in the repository.
    fn path_of(&self, file: &str) -> PathBuf {
        let written = self.folder.join(file);
        let behind_links = written.canonicalize();
        let in_real_folder = self.folder.canonicalize().map(|folder| folder.join(file));
        for path in [behind_links, in_real_folder].into_iter().flatten() {
            if let Some(root) = &self.root
                && let Ok(relative) = path.strip_prefix(root)
            {
                return relative.to_owned();
            }
        }
        written
    }
}

/// A job's container may have the files, but no git or no `.git`.
fn root_without_git(folder: &Path) -> Option<PathBuf> {
    let folder = folder.canonicalize().ok()?;
    let workspace = env::var_os("GITHUB_WORKSPACE").map(PathBuf::from);
    let candidates = [workspace, env::current_dir().ok()].into_iter().flatten();
    candidates.filter_map(|root| root.canonicalize().ok()).find(|root| folder.starts_with(root))
}

/// A workflow command is one line.
fn escaped_data(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

/// A comma would end the property, and colons the list of them.
fn escaped_property(text: &str) -> String {
    escaped_data(text).replace(':', "%3A").replace(',', "%2C")
}
