//! All the folders that are being served, and which of them each open file belongs to.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

use lsp_types::{DidChangeTextDocumentParams, InlayHintRefreshRequest, TextDocumentItem, Uri};

use super::buffer::Buffer;
use super::client::Client;
use super::diagnostics::Published;
use super::error::RequestError;
use super::event::Event;
use super::folder::Folder;
use super::outbox::Outbox;
use super::uri::{FolderUri, path_of};
use super::view::{FileView, FolderView, RealPaths};
use crate::core::workspace::discovery::{FileInFolder, USUAL_FOLDER, folder_in, folder_of, real_path};
use crate::core::workspace::shown_path::shown;

pub(super) struct Workspace {
    pub client: Client,
    events: Sender<Event>,
    /// The folders that the editor has opened. A catalog folder in one stays served after its last file is closed.
    projects: Vec<PathBuf>,
    served: BTreeMap<PathBuf, Served>,
    /// For each open file of a served folder.
    homes: HashMap<PathBuf, FileInFolder>,
    /// The other open files. One may join a folder once it has a definition, or is saved.
    others: HashMap<PathBuf, Buffer>,
    real_paths: RealPaths,
}

struct Served {
    folder: Folder,
    published: Published,
}

impl Workspace {
    pub fn new(client: Client, events: Sender<Event>) -> Self {
        Self {
            client,
            events,
            projects: Vec::new(),
            served: BTreeMap::new(),
            homes: HashMap::new(),
            others: HashMap::new(),
            real_paths: RealPaths::new(),
        }
    }

    pub fn add_project(&mut self, uri: &Uri, outbox: &mut Outbox) {
        let Some(project) = path_of(uri) else { return };
        if let Some(root) = folder_in(&project) {
            let of_project = FolderUri::of(uri);
            let uri = if root == project { of_project } else { FolderUri::of(&of_project.join(USUAL_FOLDER)) };
            self.serve(&root, uri, outbox);
        }
        self.projects.push(project);
        self.find_homes(outbox);
    }

    pub fn remove_project(&mut self, uri: &Uri, outbox: &mut Outbox) {
        let removed = path_of(uri);
        self.projects.retain(|project| Some(project) != removed.as_ref());
        self.drop_unused_folders(outbox);
    }

    fn serve(&mut self, root: &Path, uri: FolderUri, outbox: &mut Outbox) {
        if self.served.contains_key(root) {
            return;
        }
        match Folder::open(root, uri, &self.events) {
            Ok(folder) => {
                self.served.insert(root.to_owned(), Served { folder, published: Published::default() });
            }
            Err(error) => outbox.show_error(&format!("{} cannot be watched: {error}", shown(root))),
        }
    }

    fn drop_unused_folders(&mut self, outbox: &mut Outbox) {
        let is_unused = |root: &PathBuf, served: &mut Served| {
            served.folder.files.buffer_paths().next().is_none()
                && !self.projects.iter().any(|project| root.starts_with(project))
        };
        for (_, unused) in self.served.extract_if(.., is_unused) {
            unused.published.withdraw(outbox);
        }
    }

    pub fn open(&mut self, item: TextDocumentItem, outbox: &mut Outbox) {
        let Some(file) = path_of(&item.uri) else { return };
        self.take_buffer(&file);
        self.real_paths.insert(file.clone(), real_path(&file));
        self.others.insert(file, Buffer::new(item));
        self.find_homes(outbox);
    }

    pub fn change(&mut self, params: DidChangeTextDocumentParams, outbox: &mut Outbox) {
        let Some(file) = path_of(&params.text_document.text_document_identifier.uri) else { return };
        let home = self.homes.get(&file).cloned();
        let Some(mut buffer) = self.take_buffer(&file) else { return };
        buffer.version = params.text_document.version;
        buffer.apply(params.content_changes, self.client.column_unit);
        match home {
            Some(home) => self.put_buffer(file, home, buffer),
            None => {
                self.others.insert(file, buffer);
                self.find_homes(outbox);
            }
        }
    }

    pub fn close(&mut self, uri: &Uri, outbox: &mut Outbox) {
        let Some(file) = path_of(uri) else { return };
        // It may have been saved a moment ago, and its old text must not come back in between. If the folder is
        // busy, its watcher will tell of the new text.
        let _read_or_busy = self.read_disk_for(uri);
        self.take_buffer(&file);
        self.real_paths.remove(&file);
        self.find_homes(outbox);
        self.drop_unused_folders(outbox);
    }

    pub fn doubt_buffers(&mut self) {
        let of_folders = self.served.values_mut().flat_map(|served| served.folder.files.buffers_mut());
        for buffer in of_folders.chain(self.others.values_mut()) {
            buffer.may_have_missed_a_change = true;
        }
    }

    /// Moves each of the other files that has turned out to be a catalog's into its folder.
    pub fn find_homes(&mut self, outbox: &mut Outbox) {
        // A file with a definition makes its folder known, which may be the sign that the rest were waiting for.
        while let Some((file, home)) = self.next_to_move() {
            let Some(buffer) = self.others.remove(&file) else { return };
            self.serve(&home.folder, FolderUri::holding(&buffer.uri, &home.path), outbox);
            self.put_buffer(file, home, buffer);
        }
    }

    fn next_to_move(&self) -> Option<(PathBuf, FileInFolder)> {
        for (file, buffer) in &self.others {
            let home = self.home_of(file, buffer.document.text()).or_else(|| self.home_behind_a_link(file));
            // A file that is open by two paths has two texts, and only the first can stand in for it.
            if let Some(home) = home
                && !self.homes.values().any(|taken| *taken == home)
            {
                return Some((file.clone(), home));
            }
        }
        None
    }

    /// Some editors follow links before they name a file, which may then seem to lie outside its folder.
    fn home_behind_a_link(&self, file: &Path) -> Option<FileInFolder> {
        let real = self.real_paths.get(file)?;
        self.served.iter().find_map(|(root, served)| {
            Some(FileInFolder { folder: root.clone(), path: served.folder.files.leading_to(real)?.clone() })
        })
    }

    fn home_of(&self, file: &Path, text: &str) -> Option<FileInFolder> {
        folder_of(file, text, |folder| self.served.contains_key(folder))
    }

    fn put_buffer(&mut self, file: PathBuf, home: FileInFolder, buffer: Buffer) {
        if let Some(folder) = self.folder_mut(&home.folder) {
            folder.files.put_buffer(home.path.clone(), buffer);
            self.homes.insert(file, home);
        }
    }

    fn take_buffer(&mut self, file: &Path) -> Option<Buffer> {
        match self.homes.remove(file) {
            Some(home) => self.folder_mut(&home.folder)?.files.take_buffer(&home.path),
            None => self.others.remove(file),
        }
    }

    pub fn folder_mut(&mut self, root: &Path) -> Option<&mut Folder> {
        self.served.get_mut(root).map(|served| &mut served.folder)
    }

    /// A request may also be about a file that is not open.
    fn home_for(&self, uri: &Uri) -> Option<FileInFolder> {
        let file = path_of(uri)?;
        if self.others.contains_key(&file) {
            return None;
        }
        self.homes.get(&file).cloned().or_else(|| self.home_of(&file, ""))
    }

    /// Reads what has changed on disk in the folder of this file, without waiting for its watcher.
    pub fn read_disk_for(&mut self, uri: &Uri) -> Result<(), RequestError> {
        if let Some(home) = self.home_for(uri)
            && let Some(folder) = self.folder_mut(&home.folder)
        {
            folder.files.read_disk()?;
        }
        Ok(())
    }

    /// `None` for a file that belongs to no folder, or has no text.
    pub fn file(&mut self, uri: &Uri) -> Option<FileView<'_>> {
        let home = self.home_for(uri)?;
        let folder = &mut self.served.get_mut(&home.folder)?.folder;
        folder.check();
        let document = folder.snapshot().sources.document(&home.path)?;
        Some(FileView {
            view: FolderView { folder, client: &self.client, real_paths: &self.real_paths },
            path: home.path,
            document,
        })
    }

    pub fn folders(&mut self) -> Vec<FolderView<'_>> {
        let mut views = Vec::new();
        for Served { folder, .. } in self.served.values_mut() {
            folder.check();
            views.push(FolderView { folder, client: &self.client, real_paths: &self.real_paths });
        }
        views
    }

    /// Checks whatever has changed, and tells the editor.
    pub fn publish(&mut self, outbox: &mut Outbox) {
        for Served { folder, published } in self.served.values_mut() {
            folder.check();
            let news = folder.take_news();
            if news.may_have_other_issues {
                published.update(FolderView { folder, client: &self.client, real_paths: &self.real_paths }, outbox);
            }
            if news.has_other_substances && self.client.refreshes_hints {
                outbox.request::<InlayHintRefreshRequest>(());
            }
        }
    }
}
