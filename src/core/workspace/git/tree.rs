//! What one repository holds in one version: the list of its files, and their contents.

use std::hash::{BuildHasher, RandomState};
use std::process::Command;

use super::repository::{GitFailure, Repository, output_for, text_from};
use crate::core::index::sources::MAX_FILE_MEBIBYTES;
use crate::core::index::unreadable::Unreadable;
use crate::core::workspace::bytes::MAX_FILE_BYTES;

const LINK_MODE: &str = "120000";
const SUBMODULE_MODE: &str = "160000";
/// In the index, a file in conflict is also at stage 1 for the base, and at stage 3 for the other branch.
const OWN_STAGES: [&str; 2] = ["0", "2"];

#[derive(Debug, Clone)]
pub(super) enum Version {
    /// The id of a tree.
    Committed(String),
    Staged,
}

#[derive(Debug, Clone)]
pub(super) struct Tree {
    pub repository: Repository,
    pub version: Version,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum ObjectKind {
    File,
    Link,
    Submodule,
}

#[derive(Debug, Clone)]
pub(super) struct Object {
    pub kind: ObjectKind,
    pub id: String,
    /// From the top of its repository, with `/` between its parts.
    pub path: String,
}

impl Object {
    fn new(mode: &str, id: &str, path: &str) -> Self {
        let kind = match mode {
            LINK_MODE => ObjectKind::Link,
            SUBMODULE_MODE => ObjectKind::Submodule,
            _ => ObjectKind::File,
        };
        Self { kind, id: id.to_owned(), path: path.to_owned() }
    }
}

pub(super) type Bytes = Result<Vec<u8>, Unreadable>;

impl Tree {
    fn git(&self) -> Command {
        let mut command = self.repository.git();
        if matches!(self.version, Version::Staged)
            && let Some(index) = self.repository.callers_index()
        {
            command.env("GIT_INDEX_FILE", index);
        }
        command
    }

    /// Everything in the repository, since a link may lead anywhere in it.
    pub fn objects(&self) -> Result<Vec<Object>, GitFailure> {
        let listing = match &self.version {
            Version::Committed(tree) => text_from(self.git().args(["ls-tree", "-r", "-z", tree]))?,
            Version::Staged => text_from(self.git().args(["ls-files", "--stage", "-z"]))?,
        };
        let mut objects = Vec::new();
        for line in listing.split_terminator('\0') {
            let (columns, path) = line.split_once('\t').ok_or(GitFailure::Garbled)?;
            let columns: Vec<_> = columns.split(' ').collect();
            match (&self.version, &columns[..]) {
                (Version::Committed(_), [mode, _type, id]) => objects.push(Object::new(mode, id, path)),
                (Version::Staged, [mode, id, stage]) => {
                    if OWN_STAGES.contains(stage) {
                        objects.push(Object::new(mode, id, path));
                    }
                }
                _ => return Err(GitFailure::Garbled),
            }
        }
        Ok(objects)
    }

    /// The files on disk that git ignores. A folder of nothing else is listed in their place.
    pub fn ignored_paths(&self) -> Result<Vec<String>, GitFailure> {
        let arguments = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];
        let listing = text_from(self.git().args(arguments))?;
        Ok(listing.split_terminator('\0').map(|path| path.trim_end_matches('/').to_owned()).collect())
    }

    /// The files that a checkout passes over, as a sparse one does.
    pub fn skipped_paths(&self) -> Result<Vec<String>, GitFailure> {
        let listing = text_from(self.git().args(["ls-files", "-z", "-t"]))?;
        Ok(listing.split_terminator('\0').filter_map(|line| line.strip_prefix("S ")).map(str::to_owned).collect())
    }

    /// The name that this version's `.gitmodules` gives the submodule at `path`.
    pub fn submodule_name(&self, path: &str) -> Option<String> {
        let file = match &self.version {
            Version::Committed(tree) => format!("{tree}:.gitmodules"),
            Version::Staged => ":.gitmodules".to_owned(),
        };
        let settings = text_from(self.git().args(["config", "-z", "--list", "--blob", &file])).ok()?;
        let ending = format!(".path\n{path}");
        let name = settings.split('\0').find_map(|line| line.strip_prefix("submodule.")?.strip_suffix(&ending))?;
        // Git itself refuses a name that would lead out of its folder of submodules.
        let leads_out = name.split(['/', '\\']).any(|part| part == ".." || part.is_empty());
        if leads_out { None } else { Some(name.to_owned()) }
    }

    /// Where each of `links` points.
    pub fn link_targets(&self, links: &[&Object]) -> Result<Vec<Bytes>, GitFailure> {
        self.read(links, self.git(), Conversion::None)
    }

    /// Each of `files` as a checkout would write it: with its line ends, in its encoding, and through filters.
    pub fn contents(&self, files: &[&Object]) -> Result<Vec<Bytes>, GitFailure> {
        let mut command = self.git();
        if let Version::Committed(tree) = &self.version {
            // Before 2.40, git does not know this and takes today's attributes.
            command.env("GIT_ATTR_SOURCE", tree);
        }
        self.read(files, command, Conversion::AsCheckedOut)
    }

    /// Two runs of git, however many objects there are.
    fn read(&self, objects: &[&Object], mut git: Command, conversion: Conversion) -> Result<Vec<Bytes>, GitFailure> {
        if objects.is_empty() {
            return Ok(Vec::new());
        }
        let obstacles = self.obstacles(objects)?;
        let mut requests = String::new();
        for (object, obstacle) in objects.iter().zip(&obstacles) {
            if obstacle.is_none() {
                requests += &conversion.request_for(object);
            }
        }
        // Git gives a file's size from before its conversion, so only a line that no file holds can part them.
        let separator = format!("next file {:016x}", RandomState::new().hash_one(&requests));
        git.args(["cat-file", &format!("--batch={separator}")]);
        if conversion == Conversion::AsCheckedOut {
            git.arg("--filters");
        }
        let mut contents = split_contents(&output_for(&mut git, &requests)?, &separator).into_iter();
        let mut answers = Vec::new();
        for obstacle in obstacles {
            match obstacle {
                Some(obstacle) => answers.push(Err(obstacle)),
                None => answers.push(Ok(contents.next().ok_or(GitFailure::Garbled)?)),
            }
        }
        Ok(answers)
    }

    /// For each object, why it is not to be read.
    fn obstacles(&self, objects: &[&Object]) -> Result<Vec<Option<Unreadable>>, GitFailure> {
        let requests: String = objects.iter().map(|object| Conversion::None.request_for(object)).collect();
        let sizes = output_for(self.git().args(["cat-file", "--batch-check=%(objectsize)"]), &requests)?;
        let mut obstacles = Vec::new();
        for size in String::from_utf8_lossy(&sizes).lines() {
            obstacles.push(match size.parse::<u64>() {
                Ok(size) if size > MAX_FILE_BYTES => Some(Unreadable::TooLarge(MAX_FILE_MEBIBYTES)),
                Ok(_) => None,
                Err(_) => Some(Unreadable::System("this clone does not have its content".to_owned())),
            });
        }
        if obstacles.len() == objects.len() { Ok(obstacles) } else { Err(GitFailure::Garbled) }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Conversion {
    None,
    AsCheckedOut,
}

impl Conversion {
    /// One line for `git cat-file`. The path serves only to find the file's attributes.
    fn request_for(self, object: &Object) -> String {
        match self {
            Self::None => format!("{}\n", object.id),
            Self::AsCheckedOut => format!("{} {}\n", object.id, object.path.replace('\n', " ")),
        }
    }
}

/// Git prints the separator on a line before each content, and a line end after it.
fn split_contents(printed: &[u8], separator: &str) -> Vec<Vec<u8>> {
    let mut contents: Vec<Vec<u8>> = Vec::new();
    for line in printed.split_inclusive(|&byte| byte == b'\n') {
        if line.strip_suffix(b"\n") == Some(separator.as_bytes()) {
            contents.push(Vec::new());
        } else if let Some(content) = contents.last_mut() {
            content.extend_from_slice(line);
        }
    }
    for content in &mut contents {
        content.pop();
    }
    contents
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn contents_come_apart_byte_for_byte() {
        let contents = split_contents(b"--\n[]\r\n\n--\n\n--\n\xFF\xFE\n\0\n", "--");
        assert_eq!(contents, [&b"[]\r\n"[..], b"", b"\xFF\xFE\n\0"]);
    }
}
