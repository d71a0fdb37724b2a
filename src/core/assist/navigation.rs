//! From a key to its definition, and to every place that uses it.

use std::sync::Arc;

use super::passage::{Part, Passage};
use crate::core::chemistry::substance::Phase;
use crate::core::index::definition::Definition;
use crate::core::index::id_lock::Released;
use crate::core::index::marks::{Mark, Marks};
use crate::core::index::roster::ListedChunk;
use crate::core::index::sources::ID_LOCK_FILE;
use crate::core::kinds::own::declarations::path_of_declaration;
use crate::core::schema::common::{CUSTOM, KEY, NAME};
use crate::core::schema::kind::Kind;
use crate::core::schema::links::image_path;
use crate::core::schema::path::FieldPath;
use crate::core::schema::types::{TextKind, Type};
use crate::core::snapshot::Snapshot;
use crate::core::text::span::Span;

/// A part of a file.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Location {
    pub file: Arc<str>,
    pub span: Span,
}

/// A key, as it is written in one place.
#[derive(Debug, Clone)]
pub(crate) struct Mention {
    pub kind: Kind,
    pub key: String,
    phase: Option<Phase>,
    /// Between the quotes.
    pub place: Location,
    /// If this is a definition's own key, the index of that.
    own_index: Option<u32>,
}

impl Mention {
    pub fn at(snapshot: &Snapshot, path: &str, offset: usize) -> Option<Self> {
        if path == ID_LOCK_FILE {
            return snapshot.index.id_lock.lines.iter().find(|line| line.line.touches(offset)).map(Self::in_id_lock);
        }
        let passage = Passage::at(snapshot, path, offset)?;
        Self::in_part(&passage, &passage.part_at(offset)?)
    }

    fn in_part(passage: &Passage<'_>, part: &Part<'_>) -> Option<Self> {
        let (key, span) = part.as_text()?;
        let place = Location { file: passage.path.clone(), span };
        match *part.ty {
            Type::Text(TextKind::Reference(kind)) => {
                let phase = if part.owner?.field.has_phase_beside { part.phase_beside() } else { None };
                Some(Self { kind, key: key.into(), phase, place, own_index: None })
            }
            Type::Text(TextKind::Key) => {
                let own = passage.definition?.at;
                Some(Self { kind: own.kind, key: key.into(), phase: None, place, own_index: Some(own.index) })
            }
            _ => None,
        }
    }

    fn in_id_lock(line: &Released) -> Self {
        let place = Location { file: ID_LOCK_FILE.into(), span: line.key_span };
        Self { kind: line.kind, key: line.key.to_string(), phase: line.phase, place, own_index: None }
    }

    /// `snapshot` is the one that it was found in.
    pub fn definition<'a>(&self, snapshot: &'a Snapshot) -> Option<Definition<'a>> {
        let catalog = snapshot.definitions(self.kind);
        match self.own_index {
            Some(index) => Some(catalog.get(index)),
            None => catalog.closest(&self.key, self.phase),
        }
    }

    /// Where definitions and the settings name it, also those that do not parse.
    pub fn uses(&self, snapshot: &Snapshot) -> Vec<Location> {
        let marks = Marks::from_iter([Mark::Names(self.kind, &self.key)]);
        let mut passages = Vec::from_iter(Passage::of_settings(snapshot));
        for catalog in Kind::AS_LISTED.map(|kind| snapshot.definitions(kind)) {
            // A broken definition bears no marks.
            let may_use_it = |listed: &&ListedChunk| catalog.is_marked(listed, &marks) || !listed.chunk.is_reusable;
            for user in catalog.in_chunks(catalog.chunks.iter().filter(may_use_it)) {
                let is_hidden_in_it = user.is_broken() && user.text().contains(&self.key);
                if is_hidden_in_it || user.references().any(|used| *used.key == *self.key) {
                    passages.push(Passage::of(snapshot, user));
                }
            }
        }
        let mut uses = Vec::new();
        for passage in &passages {
            let mentions = passage.parts().into_iter().filter_map(|part| Self::in_part(passage, &part));
            let of_this = mentions.filter(|found| found.kind == self.kind && found.key == self.key);
            uses.extend(of_this.filter(|found| found.own_index.is_none()).map(|found| found.place));
        }
        uses
    }

    /// The key in each of its own records, and in `ids.lock`.
    pub fn declarations(&self, snapshot: &Snapshot) -> Vec<Location> {
        let records = snapshot.definitions(self.kind).first_with_key(&self.key);
        let lines = snapshot.index.id_lock.lines.iter().filter(|line| line.kind == self.kind && *line.key == *self.key);
        let in_id_lock = lines.map(|line| Self::in_id_lock(line).place);
        records.map(|record| key_of(snapshot, record)).chain(in_id_lock).collect()
    }
}

/// Where a definition's key is written, or else where the definition starts.
pub(super) fn key_of(snapshot: &Snapshot, definition: Definition<'_>) -> Location {
    let passage = Passage::of(snapshot, definition);
    let key = passage.parts().into_iter().find(|part| part.path.is(KEY)).and_then(|part| part.as_text());
    let span = key.map_or(Span::empty(definition.span.start()), |(_, span)| span);
    Location { file: passage.path.clone(), span }
}

/// Where the thing at a cursor comes from: a key's definition, an image's file, or an own field's declaration.
pub(crate) fn origin(snapshot: &Snapshot, path: &str, offset: usize) -> Option<Location> {
    if let Some(mention) = Mention::at(snapshot, path, offset) {
        return Some(key_of(snapshot, mention.definition(snapshot)?));
    }
    let passage = Passage::at(snapshot, path, offset)?;
    if let Some(field) = passage.field_at(offset) {
        let (kind, _) = passage.catalog?;
        return declaration_of(snapshot, kind, &field.path);
    }
    let part = passage.part_at(offset).filter(|part| matches!(part.ty, Type::Text(TextKind::Image)))?;
    let (written, _) = part.as_text()?;
    let (file, _) = snapshot.index.images.headers.get_key_value(image_path(&written)?.as_str())?;
    Some(Location { file: file.clone(), span: Span::default() })
}

fn declaration_of(snapshot: &Snapshot, kind: Kind, field: &FieldPath) -> Option<Location> {
    let mut names = field.fields();
    if names.next() != Some(CUSTOM) {
        return None;
    }
    let wanted = path_of_declaration(&snapshot.settings.value, kind, names.next()?)?.join(NAME);
    let settings = Passage::of_settings(snapshot)?;
    let (_, span) = settings.parts().into_iter().find(|part| part.path == wanted)?.as_text()?;
    Some(Location { file: settings.path.clone(), span })
}
