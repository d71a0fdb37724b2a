//! The folder that is open, and its latest snapshot.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver};

use eframe::egui::Context;

use super::images::ImageCache;
use crate::core::catalog::kind::Kind;
use crate::core::catalog::snapshot::Snapshot;
use crate::core::catalog::sources::Sources;
use crate::core::matter::grade_field::GradeField;
use crate::core::workspace::starter;
use crate::core::workspace::watch::{Update, Watch};

/// A snapshot with a number that no other has, for caches to be keyed by.
#[derive(Clone)]
pub(super) struct Revision {
    pub number: u64,
    pub snapshot: Arc<Snapshot>,
}

impl Revision {
    fn new(snapshot: Arc<Snapshot>) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        Self { number: NEXT.fetch_add(1, Ordering::Relaxed), snapshot }
    }
}

/// The latest revision in which each catalog, and the substances that it reads, had no errors.
#[derive(Default)]
pub(super) struct LastGood {
    revisions: [Option<Revision>; Kind::ALL.len()],
    /// The revision with good blocks before the latest, for showing what a change did.
    pub earlier_blocks: Option<Revision>,
    pub grade_field: Option<GradeField>,
}

impl LastGood {
    fn note(&mut self, revision: &Revision) {
        for kind in Kind::ALL.into_iter().filter(|&kind| revision.snapshot.is_clean(&[kind, Kind::Substance])) {
            let earlier = self.revisions[kind as usize].replace(revision.clone());
            if kind == Kind::Block
                && earlier
                    .as_ref()
                    .is_some_and(|earlier| !revision.snapshot.library.is_unchanged_for(kind, &earlier.snapshot.library))
            {
                self.earlier_blocks = earlier;
            }
        }
        self.grade_field = revision.snapshot.grade_field().ok().or(self.grade_field);
    }

    pub fn get(&self, kind: Kind) -> Option<&Revision> {
        self.revisions[kind as usize].as_ref()
    }
}

pub(super) struct Project {
    /// `None` for the built-in starter.
    pub folder: Option<PathBuf>,
    pub current: Revision,
    pub last_good: LastGood,
    pub images: ImageCache,
    pub is_loading: bool,
    pub polling_because: Option<String>,
    watch: Option<(Watch, Receiver<Update>)>,
}

impl Project {
    fn new(context: &Context, folder: Option<PathBuf>, watch: Option<(Watch, Receiver<Update>)>) -> Self {
        let current = Revision::new(Arc::new(Snapshot::new(Sources::default(), None)));
        let images = ImageCache::new(context, folder.clone());
        Self { folder, current, last_good: LastGood::default(), images, is_loading: true, polling_because: None, watch }
    }

    pub fn starter(context: &Context) -> Self {
        let mut project = Self::new(context, None, None);
        project.adopt(Arc::new(Snapshot::new(starter::sources(), None)));
        project
    }

    pub fn open(context: &Context, folder: PathBuf) -> std::io::Result<Self> {
        let ((sender, updates), waker) = (mpsc::channel(), context.clone());
        let watch = Watch::start(&folder, move |update| {
            let _ = sender.send(update);
            waker.request_repaint();
        })?;
        Ok(Self::new(context, Some(folder), Some((watch, updates))))
    }

    /// Takes in what other threads have finished.
    pub fn receive(&mut self) {
        self.images.receive();
        while let Some(update) = self.watch.as_ref().and_then(|(_, updates)| updates.try_recv().ok()) {
            self.polling_because = update.polling_because;
            self.adopt(update.snapshot);
        }
    }

    fn adopt(&mut self, snapshot: Arc<Snapshot>) {
        self.current = Revision::new(snapshot);
        self.last_good.note(&self.current);
        self.is_loading = false;
    }
}
