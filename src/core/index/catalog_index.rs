//! The first pass: every file of every catalog, with the images and `ids.lock`. It is all that a rule may look up.

use std::cmp::Reverse;
use std::sync::Arc;

use rayon::prelude::*;

use super::collector::Reading;
use super::file::CatalogFile;
use super::id_lock::IdLock;
use super::images::Images;
use super::kind_index::KindIndex;
use super::progress::Progress;
use super::settings::Settings;
use super::sources::{ID_LOCK_FILE, Sources};
use crate::core::kinds::grade_field::bake_grade_field;
use crate::core::kinds::own::declarations::Declarations;
use crate::core::kinds::schema_of;
use crate::core::matter::grade_field::GradeField;
use crate::core::schema::kind::Kind;

/// Each part is shared with the previous index for as long as its sources stay the same.
#[derive(Debug, Clone)]
pub(crate) struct CatalogIndex {
    /// In the order of [`Kind::ALL`].
    kinds: Vec<Arc<KindIndex>>,
    declarations: Arc<Declarations>,
    pub images: Arc<Images>,
    pub id_lock: Arc<IdLock>,
    /// The game's, if it can be used.
    pub grade_field: Option<GradeField>,
    pub reads_recipes: bool,
}

impl CatalogIndex {
    pub fn new(sources: &Sources, settings: &Settings, previous: Option<&Self>, progress: &Progress) -> Self {
        let (kinds, id_lock) =
            rayon::join(|| index_all_kinds(sources, settings, previous, progress), || read_id_lock(sources, previous));
        let images = match previous {
            Some(previous) if previous.images == sources.images => previous.images.clone(),
            _ => sources.images.clone(),
        };
        let grade_field = bake_grade_field(&settings.value).ok();
        Self {
            kinds,
            declarations: settings.declarations.clone(),
            images,
            id_lock,
            grade_field,
            reads_recipes: settings.reads(Kind::Recipe),
        }
    }

    pub fn definitions(&self, kind: Kind) -> &KindIndex {
        &self.kinds[kind as usize]
    }

    pub fn shared_definitions(&self, kind: Kind) -> Arc<KindIndex> {
        self.kinds[kind as usize].clone()
    }

    pub fn inputs_of(&self, kind: Kind) -> RuleInputs {
        let schema = &self.definitions(kind).schema;
        let kinds_read = Kind::ALL.into_iter().filter(|&other| other == kind || schema.refers_to(other));
        RuleInputs {
            catalogs: kinds_read.map(|read| self.shared_definitions(read)).collect(),
            images: self.images.clone(),
            id_lock: self.id_lock.clone(),
            grade_field: if kind == Kind::Block { self.grade_field } else { None },
            is_read: kind != Kind::Recipe || self.reads_recipes,
        }
    }

    /// Whether all that the rules of `kind` read is as it was in `earlier`.
    pub fn is_unchanged_for(&self, kind: Kind, earlier: &Self) -> bool {
        let inputs = self.inputs_of(kind);
        let earlier_inputs = earlier.inputs_of(kind);
        inputs.differ_only_in_entries_from(&earlier_inputs)
            && inputs.catalogs.iter().zip(&earlier_inputs.catalogs).all(|(now, then)| Arc::ptr_eq(now, then))
    }
}

/// All that the rules of one kind read.
#[derive(Debug)]
pub(crate) struct RuleInputs {
    /// Its own, and those that it can refer to.
    pub catalogs: Vec<Arc<KindIndex>>,
    images: Arc<Images>,
    id_lock: Arc<IdLock>,
    grade_field: Option<GradeField>,
    is_read: bool,
}

impl RuleInputs {
    pub fn differ_only_in_entries_from(&self, earlier: &Self) -> bool {
        let kind_of = |catalog: &Arc<KindIndex>| catalog.kind;
        self.catalogs.iter().map(kind_of).eq(earlier.catalogs.iter().map(kind_of))
            && Arc::ptr_eq(&self.images, &earlier.images)
            && Arc::ptr_eq(&self.id_lock, &earlier.id_lock)
            && self.grade_field == earlier.grade_field
            && self.is_read == earlier.is_read
    }
}

/// One file is read by one thread. So the largest catalog starts first, or the other threads would end up waiting for it.
fn index_all_kinds(
    sources: &Sources,
    settings: &Settings,
    previous: Option<&CatalogIndex>,
    progress: &Progress,
) -> Vec<Arc<KindIndex>> {
    let declarations = &settings.declarations;
    let unread = Sources::default();
    let mut largest_first = Kind::ALL;
    largest_first.sort_by_cached_key(|&kind| Reverse(bytes_of(kind, sources)));
    let index_one_kind = |kind: Kind| {
        let built_in = schema_of(kind);
        // What was read with another schema is of no use.
        let reusable = previous.filter(|previous| previous.declarations.agree_with(declarations, kind, built_in));
        let previous = reusable.map(|previous| &previous.kinds[kind as usize]);
        let schema = previous.map_or_else(|| declarations.extend(kind, built_in), |previous| previous.schema.clone());
        let readable = if settings.reads(kind) { sources } else { &unread };
        index_kind(Reading { kind, schema: &schema, progress }, readable, previous)
    };
    // The bridge hands out the kinds in their order, and gives the results in any.
    let mut kinds: Vec<_> = largest_first.into_iter().par_bridge().map(index_one_kind).collect();
    kinds.sort_by_key(|index| index.kind);
    kinds
}

fn bytes_of(kind: Kind, sources: &Sources) -> usize {
    let documents = sources.files_of(kind).filter_map(|(_, content)| content.as_ref().ok());
    documents.map(|document| document.text().len()).sum()
}

fn index_kind(reading: Reading<'_>, sources: &Sources, previous: Option<&Arc<KindIndex>>) -> Arc<KindIndex> {
    let Reading { kind, schema, .. } = reading;
    let listed: Vec<_> = sources.files_of(kind).collect();
    // Files differ greatly in size, so a thread takes one at a time.
    let one_by_one = listed.into_par_iter().with_max_len(1);
    let files: Vec<_> = one_by_one
        .map(|(path, content)| match previous.and_then(|previous| previous.file(path)) {
            Some(earlier) if earlier.content == *content => earlier.clone(),
            earlier => Arc::new(CatalogFile::read(reading, path, content, earlier.map(Arc::as_ref))),
        })
        .collect();
    match previous {
        Some(previous) if previous.is_made_from(&files) => previous.clone(),
        _ => Arc::new(KindIndex::new(kind, schema.clone(), files, previous.map(Arc::as_ref))),
    }
}

fn read_id_lock(sources: &Sources, previous: Option<&CatalogIndex>) -> Arc<IdLock> {
    let content = sources.texts.get(ID_LOCK_FILE);
    match previous {
        Some(previous) if previous.id_lock.content.as_ref() == content => previous.id_lock.clone(),
        _ => Arc::new(IdLock::read(content)),
    }
}
