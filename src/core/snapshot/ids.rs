//! The ids that are free for new definitions.

use super::Snapshot;
use super::error::NextIdError;
use crate::core::kinds::max_id;
use crate::core::schema::kind::Kind;

impl Snapshot {
    /// The lowest id from 1 that is neither in use nor released. A broken definition's id counts as in use.
    pub fn next_id(&self, kind: Kind) -> Result<u32, NextIdError> {
        let lowest = || self.free_ids(kind)?.next().ok_or(NextIdError::Exhausted(kind));
        self.next_ids[kind as usize].get_or_init(lowest).clone()
    }

    pub(crate) fn free_ids(&self, kind: Kind) -> Result<impl Iterator<Item = u32>, NextIdError> {
        if max_id(kind) == 0 {
            return Err(NextIdError::NoIds(kind));
        }
        if self.definitions(kind).is_incomplete || self.is_unread() || self.index.id_lock.is_unreadable() {
            return Err(NextIdError::Unreadable(kind));
        }
        Ok((1..=max_id(kind)).filter(move |&id| !self.is_id_taken(kind, id)))
    }

    #[cfg(feature = "authoring")]
    pub(crate) fn is_id_free(&self, kind: Kind, id: u32) -> bool {
        (1..=max_id(kind)).contains(&id) && !self.is_id_taken(kind, id)
    }

    fn is_id_taken(&self, kind: Kind, id: u32) -> bool {
        let is_saved = self.saved.as_ref().is_some_and(|saved| saved.definitions(kind).uses_id(id));
        is_saved || self.definitions(kind).uses_id(id) || self.index.id_lock.reserves(kind, id)
    }

    /// Makes this a working copy of `saved`. The id of a deleted definition is then free only once that is saved.
    #[cfg(feature = "authoring")]
    pub(crate) fn into_working_copy_of(self, saved: &Self) -> Self {
        Self { saved: Some(saved.index.clone()), next_ids: Default::default(), ..self }
    }
}
