//! Reads a catalog folder out of a [`Checkout`], by the rules by which `listing` finds its files on disk.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::checkout::{Checkout, Destination, Stored};
use super::gap::{Gap, NoHistory};
use super::repository::GitFailure;
use super::tree::Version;
use crate::core::index::images::ImageHeader;
use crate::core::index::sources::{FileRole, MAX_FILE_MEBIBYTES, catalog_holding};
use crate::core::index::unreadable::Unreadable;
use crate::core::text::phrase::quoted;
use crate::core::workspace::bytes::{read_bytes, text_content};
use crate::core::workspace::file_content::{FileContent, ReadFile};
use crate::core::workspace::image::check_image_file;
use crate::core::workspace::listing::{Listing, MAX_FOLDER_DEPTH, may_be_folder};

#[derive(Default)]
pub(super) struct FoundFiles {
    pub files: Vec<ReadFile>,
    pub gaps: Vec<Gap>,
}

/// A text that is still to be fetched from git.
struct WantedText {
    relative: String,
    stored: Stored,
}

struct Walk<'a> {
    checkout: &'a mut Checkout,
    /// From the catalog folder down to the folder that is being read.
    ancestors: Vec<PathBuf>,
    /// Each link is followed once, so that links among folders cannot multiply the walk.
    followed_links: HashSet<PathBuf>,
    wanted: Vec<WantedText>,
    found: FoundFiles,
}

pub(super) fn read_folder(checkout: &mut Checkout, folder: PathBuf) -> Result<FoundFiles, GitFailure> {
    let mut walk = Walk {
        checkout,
        ancestors: Vec::new(),
        followed_links: HashSet::new(),
        wanted: Vec::new(),
        found: FoundFiles::default(),
    };
    walk.add_folder(folder, "")?;
    walk.fetch_texts()?;
    Ok(walk.found)
}

impl Walk<'_> {
    fn add_folder(&mut self, folder: PathBuf, prefix: &str) -> Result<(), GitFailure> {
        if self.ancestors.contains(&folder) {
            return Ok(());
        }
        self.ancestors.push(folder.clone());
        for name in self.checkout.names_in(&folder) {
            let shown_name = name.to_string_lossy();
            if !shown_name.starts_with('.') {
                self.add_entry(&folder, Path::new(&name), format!("{prefix}{shown_name}"))?;
            }
        }
        self.ancestors.pop();
        Ok(())
    }

    fn add_entry(&mut self, folder: &Path, name: &Path, relative: String) -> Result<(), GitFailure> {
        let path = folder.join(name);
        let link_target = self.checkout.link_at(&path).map(Path::to_owned);
        match self.checkout.follow(folder, name)? {
            Destination::File(stored) => self.add_stored(relative, stored, &path),
            Destination::Folder(_) if self.ancestors.len() == MAX_FOLDER_DEPTH => {
                let reason = format!("folders are nested more than {MAX_FOLDER_DEPTH} deep, which is the limit");
                self.add_unreadable(relative, reason);
            }
            Destination::Folder(inner) => {
                if link_target.is_none() || self.followed_links.insert(path) {
                    self.add_folder(inner, &format!("{relative}/"))?;
                }
            }
            Destination::Disk(on_disk, reason) => self.add_from_disk(relative, &on_disk, reason),
            Destination::Nothing => {
                let target = quoted(&link_target.unwrap_or_default().to_string_lossy());
                self.add_unreadable(relative, format!("it is a link to {target}, which git does not have"));
            }
        }
        Ok(())
    }

    fn add_stored(&mut self, relative: String, stored: Stored, on_disk: &Path) {
        match FileRole::of(&relative) {
            Some(role) if is_text(role) => self.wanted.push(WantedText { relative, stored }),
            Some(role) => self.add_other(relative, role, on_disk),
            None => {}
        }
    }

    /// Images are never fetched: there may be gigabytes of them, on an LFS server. Those that are staged are judged by
    /// their files on disk, and a comparison needs only their names.
    fn add_other(&mut self, relative: String, role: FileRole, on_disk: &Path) {
        if role == FileRole::Stray {
            return self.add(relative, FileContent::Stray);
        }
        let is_staged = matches!(self.checkout.trees[0].version, Version::Staged);
        let fault = if is_staged && on_disk.is_file() { check_image_file(on_disk).err() } else { None };
        self.add(relative, FileContent::Image(ImageHeader { fault, version: 0 }));
    }

    fn add_from_disk(&mut self, relative: String, on_disk: &Path, reason: NoHistory) {
        let mut has_texts = false;
        if on_disk.is_dir() {
            match Listing::of(on_disk) {
                Ok(listing) => {
                    for file in listing.files {
                        has_texts |= self.add_file_from_disk(format!("{relative}/{}", file.relative), &file.path);
                    }
                }
                Err(error) => self.add_unreadable(relative.clone(), error.to_string()),
            }
        } else if on_disk.exists() {
            has_texts = self.add_file_from_disk(relative.clone(), on_disk);
        }
        // What is ignored is all on disk. Anything else may have had definitions that are not there now.
        let may_hide_texts = reason != NoHistory::Ignored && may_hold_texts(&relative);
        if has_texts || may_hide_texts {
            self.found.gaps.push(Gap::TakenAsItIsNow { path: relative, reason });
        }
    }

    /// Gives whether it is a text.
    fn add_file_from_disk(&mut self, relative: String, on_disk: &Path) -> bool {
        let Some(role) = FileRole::of(&relative) else { return false };
        if is_text(role) {
            self.add(relative, FileContent::Text(text_content(read_bytes(on_disk, MAX_FILE_MEBIBYTES))));
        } else {
            self.add_other(relative, role, on_disk);
        }
        is_text(role)
    }

    /// Outside the catalogs, what cannot be read is no concern of ours.
    fn add_unreadable(&mut self, relative: String, reason: String) {
        if may_hold_texts(&relative) {
            self.add(relative, FileContent::Text(Err(Unreadable::System(reason))));
        }
    }

    fn add(&mut self, relative: String, content: FileContent) {
        self.found.files.push(ReadFile { path: relative.into(), content });
    }

    fn fetch_texts(&mut self) -> Result<(), GitFailure> {
        for (index, tree) in self.checkout.trees.iter().enumerate() {
            let wanted: Vec<_> = self.wanted.iter().filter(|text| text.stored.tree == index).collect();
            let objects: Vec<_> = wanted.iter().map(|text| &text.stored.object).collect();
            for (text, bytes) in wanted.iter().zip(tree.contents(&objects)?) {
                let content = FileContent::Text(text_content(bytes));
                self.found.files.push(ReadFile { path: text.relative.as_str().into(), content });
            }
        }
        Ok(())
    }
}

fn is_text(role: FileRole) -> bool {
    matches!(role, FileRole::Catalog(_) | FileRole::Settings | FileRole::IdLock)
}

/// Whether something of this name would be a text of the folder, or a folder of a catalog.
fn may_hold_texts(relative: &str) -> bool {
    match FileRole::of(relative) {
        Some(role) => is_text(role),
        None => catalog_holding(relative).is_some() && may_be_folder(relative),
    }
}
