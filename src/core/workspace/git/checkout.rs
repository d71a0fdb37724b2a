//! The files that a checkout would leave on disk, worked out without writing any.

use std::collections::{BTreeSet, HashMap};
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Component, Path, PathBuf};

use super::gap::NoHistory;
use super::repository::{GitFailure, Repository};
use super::tree::{Object, ObjectKind, Tree, Version};

/// The most links that are followed for one path, as on Linux.
const MOST_LINKS: usize = 40;

/// An object, and the index of the tree that has it.
#[derive(Debug, Clone)]
pub(super) struct Stored {
    pub tree: usize,
    pub object: Object,
}

#[derive(Debug, Clone)]
enum Entry {
    Folder,
    File(Stored),
    Link(PathBuf),
    /// It is opened when a path first leads into it.
    Submodule(Stored),
    Unknown(NoHistory),
}

/// Where a path leads, once every link in it has been followed.
pub(super) enum Destination {
    Folder(PathBuf),
    File(Stored),
    /// Git cannot say what is there.
    Disk(PathBuf, NoHistory),
    Nothing,
}

/// Paths are absolute, and have no links in them.
pub(super) struct Checkout {
    top: PathBuf,
    /// The repository's, and then those of the submodules that have been opened.
    pub trees: Vec<Tree>,
    entries: HashMap<PathBuf, Entry>,
    names_in_folder: HashMap<PathBuf, BTreeSet<OsString>>,
}

impl Checkout {
    pub fn of(tree: Tree) -> Result<Self, GitFailure> {
        let top = tree.repository.top.clone();
        let entries = HashMap::from([(top.clone(), Entry::Folder)]);
        let mut checkout = Self { top: top.clone(), trees: Vec::new(), entries, names_in_folder: HashMap::new() };
        checkout.add_tree(tree, &top)?;
        Ok(checkout)
    }

    pub fn names_in(&self, folder: &Path) -> BTreeSet<OsString> {
        self.names_in_folder.get(folder).cloned().unwrap_or_default()
    }

    pub fn link_at(&self, path: &Path) -> Option<&Path> {
        match self.entries.get(path)? {
            Entry::Link(target) => Some(target),
            _ => None,
        }
    }

    /// Follows `path` from `folder` as the system would, but through the links of the checkout.
    pub fn follow(&mut self, folder: &Path, path: &Path) -> Result<Destination, GitFailure> {
        let mut reached = folder.to_owned();
        let mut rest = path.to_owned();
        let mut links_followed = 0;
        loop {
            let mut components = rest.components();
            let Some(component) = components.next() else { break };
            let after = components.as_path().to_owned();
            step(&mut reached, component);
            rest = after;
            if !reached.starts_with(&self.top) {
                reached = reached.canonicalize().unwrap_or(reached);
                continue;
            }
            match self.entries.get(&reached).cloned() {
                Some(Entry::Folder) => {}
                Some(Entry::File(stored)) if rest.as_os_str().is_empty() => return Ok(Destination::File(stored)),
                Some(Entry::Link(target)) if links_followed < MOST_LINKS => {
                    links_followed += 1;
                    reached.pop();
                    rest = joined(&target, &rest);
                }
                Some(Entry::Submodule(stored)) => {
                    if let Some(reason) = self.open_submodule(&stored, &reached)? {
                        return Ok(Destination::Disk(joined(&reached, &rest), reason));
                    }
                }
                Some(Entry::Unknown(reason)) => return Ok(Destination::Disk(joined(&reached, &rest), reason)),
                Some(Entry::File(_) | Entry::Link(_)) | None => return Ok(Destination::Nothing),
            }
        }
        if reached.starts_with(&self.top) {
            Ok(Destination::Folder(reached))
        } else {
            Ok(Destination::Disk(reached, NoHistory::Outside))
        }
    }

    fn add_tree(&mut self, tree: Tree, place: &Path) -> Result<(), GitFailure> {
        let objects = tree.objects()?;
        let links: Vec<_> = objects.iter().filter(|object| object.kind == ObjectKind::Link).collect();
        for (link, target) in links.iter().zip(tree.link_targets(&links)?) {
            let target = target.map_err(|_| GitFailure::Garbled)?;
            self.insert(place.join(&link.path), Entry::Link(String::from_utf8_lossy(&target).into_owned().into()));
        }
        for object in objects {
            let path = place.join(&object.path);
            let stored = Stored { tree: self.trees.len(), object };
            match stored.object.kind {
                ObjectKind::File => self.insert(path, Entry::File(stored)),
                ObjectKind::Submodule => self.insert(path, Entry::Submodule(stored)),
                ObjectKind::Link => {}
            }
        }
        let is_checked_out_there = tree.repository.top == place;
        if is_checked_out_there {
            self.add_what_a_checkout_leaves_alone(&tree, place)?;
        }
        self.trees.push(tree);
        Ok(())
    }

    fn add_what_a_checkout_leaves_alone(&mut self, tree: &Tree, place: &Path) -> Result<(), GitFailure> {
        for path in tree.ignored_paths()? {
            self.add_ignored(place.join(path));
        }
        // What is staged is committed whether or not it is on disk.
        if matches!(tree.version, Version::Staged) {
            return Ok(());
        }
        for path in tree.skipped_paths()? {
            let path = place.join(path);
            if path.symlink_metadata().is_err() {
                self.insert(path, Entry::Unknown(NoHistory::Sparse));
            }
        }
        Ok(())
    }

    /// What git ignores today, it may have held then.
    fn add_ignored(&mut self, path: PathBuf) {
        match self.entries.get(&path) {
            None => self.insert(path, Entry::Unknown(NoHistory::Ignored)),
            Some(Entry::Folder) => {
                for entry in fs::read_dir(&path).into_iter().flatten().flatten() {
                    self.add_ignored(entry.path());
                }
            }
            Some(_) => {}
        }
    }

    /// Also makes the folders above `path`.
    fn insert(&mut self, path: PathBuf, entry: Entry) {
        if let (Some(folder), Some(name)) = (path.parent(), path.file_name()) {
            self.add_name(folder, name);
        }
        self.entries.insert(path, entry);
    }

    fn add_name(&mut self, folder: &Path, name: &OsStr) {
        if !self.entries.contains_key(folder) {
            self.insert(folder.to_owned(), Entry::Folder);
        }
        self.names_in_folder.entry(folder.to_owned()).or_default().insert(name.to_owned());
    }

    /// Gives the reason if it cannot be opened.
    fn open_submodule(&mut self, stored: &Stored, place: &Path) -> Result<Option<NoHistory>, GitFailure> {
        match self.tree_of_submodule(stored, place) {
            Ok(tree) => {
                self.entries.insert(place.to_owned(), Entry::Folder);
                self.add_tree(tree, place)?;
                Ok(None)
            }
            Err(reason) => {
                self.entries.insert(place.to_owned(), Entry::Unknown(reason));
                Ok(Some(reason))
            }
        }
    }

    fn tree_of_submodule(&self, stored: &Stored, place: &Path) -> Result<Tree, NoHistory> {
        let outer = &self.trees[stored.tree];
        let is_empty_on_disk = fs::read_dir(place).is_ok_and(|mut entries| entries.next().is_none());
        // Its definitions would all seem to have been removed.
        if is_empty_on_disk && matches!(outer.version, Version::Committed(_)) {
            return Err(NoHistory::SubmoduleNotCheckedOut);
        }
        let at_commit = |repository: Repository| {
            let version = Version::Committed(repository.tree_of(&stored.object.id)?);
            Some(Tree { repository, version })
        };
        if let Ok(repository) = Repository::found_from(place)
            && repository.top == place
            && let Some(tree) = at_commit(repository)
        {
            return Ok(tree);
        }
        if let Some(name) = outer.submodule_name(&stored.object.path)
            && let Some(tree) = at_commit(outer.repository.stored_submodule(&name))
        {
            return Ok(tree);
        }
        if is_empty_on_disk { Err(NoHistory::SubmoduleNotCheckedOut) } else { Err(NoHistory::SubmoduleNotFetched) }
    }
}

fn step(reached: &mut PathBuf, component: Component<'_>) {
    match component {
        Component::CurDir => {}
        Component::ParentDir => {
            reached.pop();
        }
        Component::Prefix(_) | Component::RootDir | Component::Normal(_) => reached.push(component),
    }
}

/// Joining an empty path would leave a slash at the end, which a file's path may not have.
fn joined(start: &Path, rest: &Path) -> PathBuf {
    if rest.as_os_str().is_empty() { start.to_owned() } else { start.join(rest) }
}
