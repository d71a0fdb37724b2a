//! Everything that follows from one state of the sources: definitions, issues and baked tables.

mod bake;
pub(crate) mod error;
mod ids;
#[cfg(feature = "authoring")]
mod images;
mod issues;
mod lookup;
#[cfg(feature = "authoring")]
pub(crate) mod reach;
#[cfg(feature = "cli")]
mod reads;
mod second_pass;
mod settings;
#[cfg(feature = "gui")]
mod sound_charge;
#[cfg(feature = "gui")]
mod sound_part;
#[cfg(all(test, feature = "authoring"))]
mod tests;
#[cfg(feature = "gui")]
pub(crate) mod uses;

use std::sync::{Arc, OnceLock};

use self::bake::Baked;
use self::error::{NextIdError, UnknownKey};
use self::issues::AllIssues;
use self::second_pass::SecondPass;
use crate::core::check::defaults;
use crate::core::index::catalog_index::CatalogIndex;
use crate::core::index::definition::Definition;
use crate::core::index::kind_index::KindIndex;
use crate::core::index::progress::Progress;
use crate::core::index::settings::Settings;
use crate::core::index::sources::Sources;
use crate::core::schema::common::NAME;
use crate::core::schema::identity::DefinitionRef;
use crate::core::schema::kind::Kind;

type ForEachKind<T> = [T; Kind::ALL.len()];

/// The definitions, issues and baked tables of a catalog folder at one moment. It never changes.
#[derive(Debug)]
pub struct Snapshot {
    pub(crate) sources: Sources,
    pub(crate) settings: Settings,
    pub(crate) index: CatalogIndex,
    /// Snapshots share each for as long as nothing that it reads changes.
    second_passes: ForEachKind<Arc<SecondPass>>,
    all_issues: OnceLock<AllIssues>,
    #[cfg(feature = "authoring")]
    known_reach: reach::KnownReach,
    baked: Baked,
    /// For a working copy, the catalogs as they are saved. Their ids are still in use there.
    saved: Option<CatalogIndex>,
    next_ids: ForEachKind<OnceLock<Result<u32, NextIdError>>>,
    #[cfg(feature = "gui")]
    users: OnceLock<rustc_hash::FxHashMap<DefinitionRef, Vec<DefinitionRef>>>,
}

impl Snapshot {
    /// Analyses `sources`. `previous` only saves work: the result is the same without it.
    pub(crate) fn new(sources: Sources, previous: Option<&Self>) -> Self {
        let snapshot = Self::unchecked(sources, previous);
        snapshot.check();
        snapshot
    }

    /// The same, but the rules that cross entries run only when an issue is asked for. That saves their time for a
    /// snapshot that is only merged, and never shown.
    pub(crate) fn unchecked(sources: Sources, previous: Option<&Self>) -> Self {
        Self::unchecked_with_progress(sources, previous, &Progress::default())
    }

    pub(crate) fn unchecked_with_progress(sources: Sources, previous: Option<&Self>, progress: &Progress) -> Self {
        let documents = sources.texts.values().flatten();
        progress.start(documents.map(|document| document.text().len()).sum());
        let mut settings = Settings::read(&sources);
        // The files of a later format would be misread, so none is read.
        let readable = if settings.is_too_new { &Sources::default() } else { &sources };
        let index = CatalogIndex::new(readable, &settings, previous.map(|previous| &previous.index), progress);
        defaults::check(&mut settings, &index, &sources);
        let second_passes = Kind::ALL.map(|kind| match previous {
            Some(previous) => previous.second_pass_for(kind, &index),
            None => Arc::default(),
        });
        Self {
            #[cfg(feature = "authoring")]
            known_reach: previous
                .map(|previous| reach::KnownReach::kept_from(previous, &index, &settings))
                .unwrap_or_default(),
            sources,
            settings,
            index,
            second_passes,
            all_issues: OnceLock::new(),
            baked: Baked::default(),
            saved: None,
            next_ids: Default::default(),
            #[cfg(feature = "gui")]
            users: OnceLock::new(),
        }
    }

    fn second_pass_for(&self, kind: Kind, later: &CatalogIndex) -> Arc<SecondPass> {
        let own = &self.second_passes[kind as usize];
        if later.is_unchanged_for(kind, &self.index) { own.clone() } else { Arc::new(SecondPass::after(own)) }
    }

    /// The game's name, from `workshop.ron`.
    pub fn name(&self) -> Option<&str> {
        self.settings.value.get(NAME).as_text().map(|name| &**name)
    }

    /// How many records a catalog has, broken ones included.
    pub fn count(&self, kind: Kind) -> usize {
        self.definitions(kind).len()
    }

    pub(crate) fn definitions(&self, kind: Kind) -> &KindIndex {
        self.index.definitions(kind)
    }

    #[cfg(feature = "authoring")]
    pub(crate) fn schema(&self, kind: Kind) -> &Arc<crate::core::schema::types::Schema> {
        &self.definitions(kind).schema
    }

    /// A file that has the name of a catalog which this game does not read. It may be the studio's own.
    #[cfg(feature = "authoring")]
    pub(crate) fn unread_file_of(&self, kind: Kind) -> Option<&Arc<str>> {
        if self.settings.reads(kind) {
            return None;
        }
        self.sources.files_of(kind).map(|(path, _)| path).next()
    }

    pub(crate) fn definition(&self, at: DefinitionRef) -> Definition<'_> {
        self.definitions(at.kind).get(at.index)
    }

    /// The first definition with `key`.
    pub(crate) fn find(&self, kind: Kind, key: &str) -> Result<Definition<'_>, UnknownKey> {
        self.definitions(kind).find(key, None).ok_or_else(|| self.unknown_key(kind, key))
    }

    fn unknown_key(&self, kind: Kind, key: &str) -> UnknownKey {
        let nearest = self.definitions(kind).nearest_key(key).map(str::to_owned);
        UnknownKey { kind, key: key.to_owned(), nearest }
    }
}
