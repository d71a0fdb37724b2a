//! The files of one catalog folder: as they are on disk, and the buffers that stand in for some of them.

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use lsp_types::Uri;

use super::buffer::Buffer;
use super::error::RequestError;
use super::event::{self, Event};
use super::uri::FolderUri;
use crate::core::index::file_rules::check_encoding;
use crate::core::index::sources::Sources;
use crate::core::workspace::discovery::real_path;
use crate::core::workspace::watch::Watch;
use crate::core::workspace::watch_thread::DiskFiles;

/// How long the whole server waits for another program's save to end.
const PATIENCE_AT_START: Duration = Duration::from_secs(10);
const PATIENCE_WHILE_TYPING: Duration = Duration::from_millis(500);

/// Files go by their paths in the folder.
pub(super) struct Files {
    root: PathBuf,
    uri: FolderUri,
    watch: Watch,
    disk: Sources,
    disk_read_at: Instant,
    /// Where the files on disk are, once all links are followed.
    by_real_path: OnceCell<HashMap<PathBuf, Arc<str>>>,
    buffers: BTreeMap<Arc<str>, Buffer>,
    /// It is set by any change of the disk or of a buffer, for the owner to clear.
    pub may_have_changed: bool,
}

impl Files {
    pub fn open(root: &Path, uri: FolderUri, events: Sender<Event>) -> io::Result<Self> {
        let folder = root.to_owned();
        let on_files = move |files| event::send(&events, Event::DiskChanged { folder: folder.clone(), files });
        let mut opened = Self {
            root: root.to_owned(),
            uri,
            disk: Sources::default(),
            disk_read_at: Instant::now(),
            watch: Watch::start_reading(root, on_files)?,
            by_real_path: OnceCell::new(),
            buffers: BTreeMap::new(),
            may_have_changed: true,
        };
        // If the folder stays locked, its watcher says so.
        if let Some(files) = opened.watch.read_now(PATIENCE_AT_START) {
            opened.take_disk_files(files);
        }
        Ok(opened)
    }

    /// For when the watcher's next word would come too late.
    pub fn read_disk(&mut self) -> Result<(), RequestError> {
        let files = self.watch.read_now(PATIENCE_WHILE_TYPING).ok_or(RequestError::Busy)?;
        self.take_disk_files(files);
        Ok(())
    }

    pub fn take_disk_files(&mut self, files: DiskFiles) {
        if files.read_at < self.disk_read_at {
            return;
        }
        self.disk_read_at = files.read_at;
        if files.sources == self.disk {
            return;
        }
        for (path, buffer) in &mut self.buffers {
            buffer.follow_disk(self.disk.document(path), files.sources.document(path));
        }
        self.disk = files.sources;
        self.by_real_path.take();
        self.may_have_changed = true;
    }

    pub fn disk(&self) -> &Sources {
        &self.disk
    }

    /// With each buffer in place of its file.
    pub fn sources(&self) -> Sources {
        let mut sources = self.disk.clone();
        sources.texts.extend(self.buffers.iter().map(|(path, buffer)| (path.clone(), buffer.content())));
        sources
    }

    pub fn buffer(&self, path: &str) -> Option<&Buffer> {
        self.buffers.get(path)
    }

    pub fn buffer_paths(&self) -> impl Iterator<Item = &Arc<str>> {
        self.buffers.keys()
    }

    pub fn buffers_mut(&mut self) -> impl Iterator<Item = &mut Buffer> {
        self.buffers.values_mut()
    }

    pub fn first_outdated_buffer(&self) -> Option<&Arc<str>> {
        self.buffers.iter().find(|(_, buffer)| buffer.is_outdated).map(|(path, _)| path)
    }

    pub fn put_buffer(&mut self, path: Arc<str>, buffer: Buffer) {
        self.buffers.insert(path, buffer);
        self.may_have_changed = true;
    }

    pub fn take_buffer(&mut self, path: &str) -> Option<Buffer> {
        self.may_have_changed = true;
        self.buffers.remove(path)
    }

    pub fn uri_of(&self, path: &str) -> Uri {
        match self.buffer(path) {
            Some(buffer) => buffer.uri.clone(),
            None => self.uri.join(path),
        }
    }

    /// The file here that is the one at `real`, which is a path with no link in it.
    pub fn leading_to(&self, real: &Path) -> Option<&Arc<str>> {
        let with_real_path = |path: &Arc<str>| (self.real_path_of(path), path.clone());
        self.by_real_path.get_or_init(|| self.disk.texts.keys().map(with_real_path).collect()).get(real)
    }

    pub fn real_path_of(&self, path: &str) -> PathBuf {
        real_path(&self.root.join(path))
    }

    /// Whether the file on disk is in an encoding that an editor may guess wrongly.
    pub fn is_stored_badly(&self, path: &str) -> bool {
        self.disk.texts.get(path).and_then(check_encoding).is_some()
    }
}
