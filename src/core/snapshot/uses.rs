//! Which definitions name which.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Snapshot;
use crate::core::schema::identity::DefinitionRef;
use crate::core::schema::kind::Kind;
use crate::core::schema::links::{Link, links_in};

impl Snapshot {
    /// The definitions that `at` names, each once.
    pub(crate) fn uses(&self, at: DefinitionRef) -> Vec<DefinitionRef> {
        let mut used = Vec::new();
        for reference in self.definition(at).references() {
            if let Some(found) = self.definitions(reference.kind).find(&reference.key, reference.phase) {
                used.push(found.at);
            }
        }
        used.sort_unstable();
        used.dedup();
        used
    }

    /// The definitions that name `at`.
    pub(crate) fn used_by(&self, at: DefinitionRef) -> &[DefinitionRef] {
        let users = self.users.get_or_init(|| self.users_of_each());
        users.get(&at).map(Vec::as_slice).unwrap_or_default()
    }

    /// The kind and the name of each own field whose default names `at`.
    pub(crate) fn fields_defaulting_to(&self, at: DefinitionRef) -> Vec<(Kind, Arc<str>)> {
        let key = self.definition(at).entry.key();
        let is_it = |link: &Link| matches!(link, Link::Definition(used) if used.kind == at.kind && *used.key == *key);
        let mut fields = Vec::new();
        for default in self.settings.declarations.defaults(&self.settings.value) {
            if links_in(&default.value, &default.ty).iter().any(is_it) {
                fields.push((default.kind, default.field_name));
            }
        }
        fields.dedup();
        fields
    }

    fn users_of_each(&self) -> FxHashMap<DefinitionRef, Vec<DefinitionRef>> {
        let mut users = FxHashMap::<_, Vec<_>>::default();
        for user in Kind::ALL.into_iter().flat_map(|kind| self.definitions(kind).iter()) {
            for used in self.uses(user.at) {
                users.entry(used).or_default().push(user.at);
            }
        }
        users
    }
}
