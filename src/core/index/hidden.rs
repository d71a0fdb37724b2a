//! The keys and ids that no readable entry of a catalog has, but that count as existing.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::lost_keys::LostKeys;
use super::roster::Roster;
use crate::core::schema::identity::{is_key, key_from};

#[derive(Debug, Default, PartialEq)]
pub(super) struct Hidden {
    mentioned_keys: FxHashSet<Arc<str>>,
    mentioned_ids: FxHashSet<u32>,
    lost_keys: LostKeys,
}

impl Hidden {
    pub fn in_catalog(roster: &Roster) -> Self {
        let mut hidden = Self::default();
        let faulty = roster.chunks.iter().filter(|listed| listed.chunk.issue_count > 0 || !listed.chunk.is_reusable);
        for definition in roster.in_chunks(faulty) {
            if let Some(key) = &definition.identity.key
                && !is_key(key)
            {
                hidden.mentioned_keys.insert(key_from(key).into());
            }
            if !definition.diagnostics.is_empty() {
                hidden.lost_keys.note(definition.entry, definition.text());
            }
        }
        for mention in roster.files.iter().flat_map(|file| &file.mentions) {
            hidden.mentioned_keys.extend(mention.key.clone());
            hidden.mentioned_ids.extend(mention.id);
        }
        hidden
    }

    pub fn may_hold_key(&self, key: &str) -> bool {
        self.mentioned_keys.contains(key) || self.lost_keys.may_hold(key)
    }

    pub fn holds_id(&self, id: u32) -> bool {
        self.mentioned_ids.contains(&id)
    }
}
